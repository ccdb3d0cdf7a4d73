import click

from memoryd.cli.common import example, json_option, open_workspace
from memoryd.cli.runs import show_outcome
from memoryd.ops import correct


@click.command(epilog=example("memoryd undo"))
@json_option
def undo(as_json: bool) -> None:
    """Reverse the latest run, keeping every edit made since.

    Run it again to go further back. What an undone run promoted is not learned again.
    """
    show_outcome(correct.undo(open_workspace()), as_json)


@click.command(epilog=example("memoryd log --forgotten", "memoryd restore 3f9a1c07be"))
@click.argument("entry", nargs=-1, required=True)
@json_option
def restore(entry: tuple[str, ...], as_json: bool) -> None:
    """Bring back an entry that left. ENTRY is its id, or words of it."""
    show_outcome(correct.restore(open_workspace(), " ".join(entry)), as_json)


@click.command(epilog=example('memoryd pin "allergic to penicillin"'))
@click.argument("entry", nargs=-1, required=True)
@click.option("--remove", is_flag=True, help="Take the pin off again.")
@json_option
def pin(entry: tuple[str, ...], remove: bool, as_json: bool) -> None:
    """Keep an entry for good. ENTRY is its id, or words of it."""
    show_outcome(correct.pin(open_workspace(), " ".join(entry), remove=remove), as_json)
