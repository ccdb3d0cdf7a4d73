"""Turn unconsidered blocks into proposals."""

import datetime as dt
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from memoryd.core.blocks import Block
from memoryd.core.curation.claims import claim_of
from memoryd.core.curation.dates import end_date
from memoryd.core.curation.endings import past_their_date
from memoryd.core.curation.plain import evidence, plain_relation
from memoryd.core.curation.standing import Standing
from memoryd.core.curation.statements import Statement, is_explicit, statements
from memoryd.core.curation.wording import dated, is_lasting, standalone
from memoryd.core.entries import Entry, new_entry, sources_of
from memoryd.core.proposals import Expire, Merge, Promote, Proposal
from memoryd.core.words import overlap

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
    standing = Standing(entries)
    proposals: list[Proposal] = []
    for block in blocks:
        if block.date and (block.kind or is_explicit(block)):
            for statement in statements(block):
                proposals += _consider(statement, block.date, standing)
    return Curation([*proposals, *past_their_date(entries, today)], [])


def explain(block: Block, note: Sequence[Block], embed: Embed | None = None) -> Verdict:
    """How a block of `note` is valued, for `why`."""
    if block.kind:
        return Verdict(1.0, (f"marked as a {block.kind}",))
    return Verdict(0.0, ("not marked",))


def _consider(statement: Statement, written: dt.date, standing: Standing) -> list[Proposal]:
    block, kind = statement.block, statement.kind or "fact"
    text = standalone(statement)
    claim = claim_of(text)
    near = [e for e in standing.nearest(claim.terms, 6) if e.status in ("current", "demoted")]
    if block.checked:
        twins = [e for e in near if overlap(set(claim.terms), set(standing.claim(e).terms)) > 0.7]
        return [Expire(e.id, "the task is done", sources_of([block])) for e in twins[:1]]
    related = [(plain_relation(claim, standing.claim(entry)), entry) for entry in near]
    if same := [entry for relation, entry in related if relation == "same"]:
        return [Merge(same[0].id, sources_of([block]))]
    end = None if block.until else end_date(text, written)
    end = None if end and kind == "task" and end.role != "until" else end
    entry = new_entry(
        f"{text} (until {block.until})" if block.until else dated(text, end, written),
        [block],
        kind=kind,
        until=block.until or (end and end.day),
        reasons=[f"marked as a {kind}"],
        lasting=is_lasting(text),
    )
    standing.add(entry)
    for relation, old in related:
        if relation == "replaces":
            standing.retire(old.id, "superseded")
            return [Promote(entry, block.context, (old.id,), evidence(claim, standing.claim(old)))]
    return [Promote(entry, block.context)]
