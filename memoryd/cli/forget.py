import click

from memoryd.cli.common import example, json_option, open_workspace
from memoryd.cli.runs import show_outcome
from memoryd.ops import correct


@click.command(epilog=example('memoryd forget "old office address"'))
@click.argument("entry", nargs=-1, required=True)
@json_option
def forget(entry: tuple[str, ...], as_json: bool) -> None:
    """Stop loading an entry. ENTRY is its id, or words of it."""
    show_outcome(correct.forget(open_workspace(), " ".join(entry)), as_json)
