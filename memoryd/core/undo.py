"""Reverse the latest run as a new one, entry by entry, so that every edit made since is kept."""

from memoryd.core.draft import Draft
from memoryd.core.fit import move_back
from memoryd.core.ledger import Event, Ledger
from memoryd.core.reconcile import net_changes

_REVERSIBLE = ("move", "pin", "unpin", "fit", "archive")


def last_reversible_run(ledger: Ledger) -> list[Event]:
    """Its events. Repeated undos walk further back; an undo is not itself undone."""
    runs: dict[str, list[Event]] = {}
    for event in ledger.events:
        runs.setdefault(event.run, []).append(event)
    for run, events in reversed(runs.items()):
        own = [event for event in events if not event.data.get("hand")]
        if run in ledger.undone_runs or any(event.type in ("undo", "purge") for event in own):
            continue
        if net_changes(own) or any(event.type in _REVERSIBLE for event in own):
            return own
    return []


def undo(draft: Draft, events: list[Event]) -> None:
    run = events[0].run
    reason = f"run {run} was undone"
    draft.record("undo", reason=reason, run=run)
    reopened = _move_files_back(draft, events)
    for event in reversed(events):
        if event.type in ("pin", "unpin") and (pinned := draft.entry(event.entry)):
            draft.record("unpin" if event.type == "pin" else "pin", pinned, reason)
    changes = net_changes(events)
    entries = [entry for entry in map(draft.entry, changes) if entry]
    for entry in entries:
        if changes[entry.id] or entry.status == "current":
            continue
        if entry.file in reopened:
            draft.record("restore", entry, reason, value=entry.value)
        elif (successor := draft.latest(entry)).owner and successor.id != entry.id:
            draft.notices.append(
                f'Your edit "{successor.text}" stays, so {entry.id} was not restored.'
            )
        else:
            draft.restore(entry, reason, value=entry.value)
    for entry in entries:
        if changes[entry.id] and entry.status == "current":
            _take_back(draft, entry.id, events, reason)
    for event in reversed(events):
        moved = draft.entry(event.entry)
        if event.type == "move" and moved and moved.status == "current":
            path, section = event.data["was"]
            draft.move(moved, path, section, reason)
        elif event.type == "fit":
            move_back(draft, event.data)
    _drop_emptied_files(draft, events)


def _take_back(draft: Draft, entry_id: str, events: list[Event], reason: str) -> None:
    entry = draft.entry(entry_id)
    if entry and not entry.pinned:
        # What had only been restored goes back to being out of the way, not to being barred.
        restored = any(e.type == "restore" and e.entry == entry_id for e in events)
        draft.retire(entry, "demote" if restored else "forget", reason)


def _move_files_back(draft: Draft, events: list[Event]) -> set[str]:
    present = set(draft.snapshot.paths)
    moves = [move for event in events if event.type == "archive" for move in event.data["moves"]]
    back = [(new, old) for old, new in moves if new in present and old not in present]
    draft.move_files(back, "undone")
    return {old for _, old in back}


def _drop_emptied_files(draft: Draft, events: list[Event]) -> None:
    """A topic file that the run made, and that is down to its title again."""
    draft.settle()
    made = {event.data["file"] for event in events if event.type == "open"} - {
        draft.snapshot.curated
    }
    draft.rewrite(
        {
            path: document
            for path, document in draft.documents.items()
            if path not in made or document.data.strip()
        }
    )
