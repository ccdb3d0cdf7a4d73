"""Three-way merge of lines that never conflicts: whatever either side added is kept."""

from collections import defaultdict
from difflib import SequenceMatcher

from memoryd.core.lines import Line, join_lines, split_lines


def merge_lines(base: bytes, ours: bytes, theirs: bytes) -> bytes:
    if theirs in (base, ours):
        return ours
    if ours == base:
        return theirs
    old = split_lines(base)
    our_kept, our_added = _changes(old, split_lines(ours))
    their_kept, their_added = _changes(old, split_lines(theirs))
    merged: list[Line] = []
    for at in range(len(old) + 1):
        shared = {line.text for line in our_added[at]}
        extra = [line for line in their_added[at] if line.text not in shared or not line.text]
        merged += our_added[at] + (extra if not shared or any(n.text for n in extra) else [])
        if at in our_kept and at in their_kept:
            merged.append(their_kept[at])
    return join_lines(merged)


def _changes(old: list[Line], new: list[Line]) -> tuple[dict[int, Line], dict[int, list[Line]]]:
    """The old positions that survive, and the lines added before each position."""
    before, after = [line.text for line in old], [line.text for line in new]
    kept: dict[int, Line] = {}
    added: dict[int, list[Line]] = defaultdict(list)
    for action, start, end, new_start, new_end in SequenceMatcher(
        None, before, after
    ).get_opcodes():
        if action == "equal":
            kept.update(zip(range(start, end), new[new_start:new_end], strict=True))
        else:
            added[start] += new[new_start:new_end]
    return kept, added
