"""One memoryd process changes a workspace at a time. Agents and editors take no lock."""

from collections.abc import Iterator
from contextlib import contextmanager

import filelock

from memoryd.errors import MemorydError
from memoryd.store.workspace import Workspace

PATIENCE_SECONDS = 300


class BusyError(MemorydError):
    pass


@contextmanager
def locked(workspace: Workspace, wait: float = PATIENCE_SECONDS) -> Iterator[None]:
    """The system drops the lock when its holder dies, so a kill leaves none behind."""
    lock = filelock.FileLock(workspace.state_file("lock"))
    try:
        lock.acquire(timeout=wait)
    except filelock.Timeout:
        raise BusyError(
            f"Another memoryd command is still changing {workspace.root}.",
            "Try again when it has finished.",
        ) from None
    try:
        yield
    finally:
        lock.release()
