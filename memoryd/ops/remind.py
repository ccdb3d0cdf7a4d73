"""The few memories that clearly bear on a prompt. Usually there are none."""

from collections.abc import Set
from typing import NamedTuple

from memoryd.core.checkpoints import is_checkpoint
from memoryd.search.hit import Hit
from memoryd.search.index import Index, read_index
from memoryd.search.search import search
from memoryd.store.workspace import Workspace


class Reminders(NamedTuple):
    hits: list[Hit]
    ids: set[str]  # to add to `shown`


def remind(workspace: Workspace, prompt: str, *, shown: Set[str] = frozenset()) -> Reminders:
    def read(index: Index) -> Reminders:
        found = search(index, prompt, semantic=False, live=True)
        hits = [
            h for h in found if h.match >= 0.6 and h.id not in shown and not is_checkpoint(h.text)
        ]
        return Reminders(hits[:3], {hit.id for hit in hits[:3]})

    return read_index(workspace, read)
