"""When each scheduled job last succeeded on this machine, whoever started it."""

import datetime as dt
from contextlib import suppress

from memoryd.store import disk
from memoryd.store.workspace import Workspace


def record_success(workspace: Workspace, job: str, at: dt.datetime) -> None:
    disk.write(workspace.state_file(f"last-{job}"), at.isoformat().encode())


def last_success(workspace: Workspace, job: str) -> dt.datetime | None:
    with suppress(OSError, ValueError):
        return dt.datetime.fromisoformat((workspace.state / f"last-{job}").read_text())
    return None
