import shlex
import tempfile
from pathlib import Path

import click

from memoryd.cli.common import example, json_option, print_json, say
from memoryd.cli.runs import show_change
from memoryd.ops import demo as operation


@click.command(epilog=example("memoryd demo"))
@click.argument("folder", required=False, type=click.Path(file_okay=False, path_type=Path))
@json_option
def demo(folder: Path | None, as_json: bool) -> None:
    """Replay six invented weeks in a scratch folder, or in FOLDER."""
    replayed = operation.demo((folder or Path(tempfile.mkdtemp(prefix="memoryd-demo-"))).resolve())
    if as_json:
        print_json(replayed)
        return
    _show_file("MEMORY.md, as its owner typed it", replayed.before)
    for run in (run for run in replayed.runs if run.changes or run.archived):
        say(f"memoryd {run.command}", label=f"{run.at:%Y-%m-%d} ", colour="yellow")
        for change in run.changes:
            show_change(change, with_place=False)
        for move in run.archived:
            say(f"{move.path} -> {move.to}", label=f"  {'archived':10} ")
        say()
    _show_file("MEMORY.md, six weeks later", replayed.after)
    where = shlex.quote(replayed.workspace)
    say("The folder is yours to explore or delete:")
    say(f"  git -C {where} log")
    say(f'  memoryd -C {where} recall "staging port"')


def _show_file(title: str, text: str) -> None:
    say(label=title, colour="yellow")
    say("".join(f"  {line}".rstrip() + "\n" for line in text.splitlines()))
