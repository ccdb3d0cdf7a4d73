"""Turn unconsidered blocks into proposals."""

import datetime as dt
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from memoryd.core.blocks import Block
from memoryd.core.entries import Entry, new_entry
from memoryd.core.marks import split_label
from memoryd.core.proposals import Promote, Proposal

Embed = Callable[[Sequence[str]], Any]


class Curation(NamedTuple):
    proposals: list[Proposal]  # oldest first
    notices: list[str]


class Verdict(NamedTuple):
    value: float
    reasons: tuple[str, ...]


def curate(
    blocks: Sequence[Block], entries: Sequence[Entry], today: dt.date, embed: Embed | None = None
) -> Curation:
    """`blocks` are in the order written. `entries` has every status, and the owner's too."""
    proposals: list[Proposal] = []
    for block in blocks:
        if block.is_prose and (block.kind or block.context) and not block.checked:
            text = split_label(block.text)[1] + (f" (until {block.until})" if block.until else "")
            kind = block.kind or "fact"
            entry = new_entry(
                text, [block], kind=kind, until=block.until, reasons=[f"marked as a {kind}"]
            )
            proposals.append(Promote(entry, context=block.context))
    return Curation(proposals, [])


def explain(block: Block, note: Sequence[Block], embed: Embed | None = None) -> Verdict:
    """How a block of `note` is valued, for `why`."""
    if block.kind:
        return Verdict(1.0, (f"marked as a {block.kind}",))
    return Verdict(0.0, ("not marked",))
