import datetime as dt

import click

from memoryd.cli.common import DATE, example, json_option, open_workspace, print_json, say
from memoryd.cli.runs import show_change
from memoryd.ops import log as operation


@click.command(epilog=example("memoryd log --forgotten --since 2026-03-01"))
@click.option(
    "--forgotten", is_flag=True, help="Only what was replaced, expired, demoted or forgotten."
)
@click.option("--since", type=DATE, metavar="DATE", help="Only runs from this day on.")
@json_option
def log(forgotten: bool, since: dt.datetime | None, as_json: bool) -> None:
    """List what each run changed and why, newest first."""
    runs = operation.log(
        open_workspace(), forgotten=forgotten, since=since.date() if since else None
    )
    if as_json:
        print_json({"runs": runs})
        return
    for number, run in enumerate(runs):
        heading = f"{chr(10) * bool(number)}{run.at:%Y-%m-%d %H:%M} "
        say(f"{run.command}: {run.summary()}", label=heading, colour="yellow")
        for change in run.changes:
            show_change(change)
    if not runs:
        say("Nothing has been forgotten." if forgotten and not since else "No run to show.")
