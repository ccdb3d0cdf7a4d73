"""Let a command that only reads finish a run that was cut short. Cheap when there is none."""

from contextlib import suppress

from memoryd.errors import MemorydError
from memoryd.store.workspace import JOURNAL, Workspace


def finish_interrupted(workspace: Workspace) -> None:
    if not (workspace.state / JOURNAL).exists():
        return
    from memoryd.ops.transaction import up_to_date

    # A live run holds the lock, or the fault persists: the reader goes on with what is there.
    with suppress(MemorydError, OSError), up_to_date(workspace, wait=0):
        pass
