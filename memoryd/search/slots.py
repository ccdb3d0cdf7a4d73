"""From scored units to the few hits shown: one slot for each fact, the current value first."""

from collections.abc import Container, Iterator
from typing import NamedTuple

from memoryd.search.facts import RETIRED, Fact, Facts
from memoryd.search.keywords import Matches
from memoryd.search.ranking import Scored
from memoryd.search.units import Unit

_MOST_OF_A_BLOCK = 0.6
_RETIRED_PENALTY = 0.2


class Slot(NamedTuple):
    fact: Fact
    score: float
    match: float
    repeats: int
    claims: frozenset[str]  # what it shows; a lesser slot that claims any of it is folded in


def fill_slots(
    facts: Facts,
    ranked: list[Scored],
    matches: Matches,
    *,
    allowed: Container[int] | None,
    limit: int,
    live: bool,
) -> list[Slot]:
    slots: list[Slot] = []
    holders: dict[str, int] = {}
    for scored in ranked:
        if len(slots) >= limit and sum(slot.score >= scored.score for slot in slots) >= limit:
            break
        for slot in _slots_for(facts, scored, matches, allowed, live):
            holder = next((holders[claim] for claim in slot.claims if claim in holders), None)
            if holder is None:
                holders.update(dict.fromkeys(slot.claims, len(slots)))
                slots.append(slot)
            else:
                slots[holder] = _folded(slots[holder], slot)
    return sorted(slots, key=lambda slot: -slot.score)[:limit]


def _slots_for(
    facts: Facts, scored: Scored, matches: Matches, allowed: Container[int] | None, live: bool
) -> Iterator[Slot]:
    unit = scored.unit
    entries = [] if unit.is_entry else facts.drawn_from(unit)
    fact = _shown_for(unit, entries, matches)
    parts = [] if fact else entries
    fact = fact or facts.of(unit)
    retired = [part for part in parts if part.status in RETIRED]
    match = max(matches.share(unit.row), matches.share(fact.unit.row))
    successor = facts.successor(fact)
    wanted = successor and (allowed is None or facts.passes(successor, allowed))
    if successor and wanted and successor.status not in RETIRED:
        yield Slot(successor, scored.score, match, 1, _claims(successor))
    if live and (fact.status in RETIRED or retired):
        return
    if retired:
        fact = fact._replace(replaced_by=retired[0].replaced_by)
    score = scored.score - _RETIRED_PENALTY * (fact.status in RETIRED)
    claims = _claims(fact) | {part.unit.id for part in parts if part.status not in RETIRED}
    yield Slot(fact, score, match, scored.repeats, claims)


def _claims(fact: Fact) -> frozenset[str]:
    unit = fact.unit
    said = " ".join(unit.text.casefold().split())
    # A short text, such as "Port: 5432", means another thing under each heading.
    return frozenset([unit.id, f"{unit.topic * (len(said.encode()) < 30)}\n{said}"])


def _folded(holder: Slot, other: Slot) -> Slot:
    """The same words twice: show the entry, or else the later of the two."""
    mine, theirs = holder.fact, other.fact
    match = max(holder.match, other.match)
    if mine.unit.id == theirs.unit.id or mine.unit.text != theirs.unit.text:
        return holder._replace(match=match)
    if mine.unit.is_entry or theirs.unit.is_entry:
        return holder._replace(fact=mine if mine.unit.is_entry else theirs, match=match)
    later = max(mine, theirs, key=lambda fact: fact.date or "")
    return holder._replace(fact=later, repeats=holder.repeats + other.repeats, match=match)


def _shown_for(block: Unit, entries: list[Fact], matches: Matches) -> Fact | None:
    """The entry to show in a block's place, unless the query is about another part of the block."""
    if not entries:
        return None
    best = max(entries, key=lambda e: (matches.share(e.unit.row), e.status == "current"))
    if len(best.unit.text) >= _MOST_OF_A_BLOCK * len(block.text):
        return best
    return best if matches.share(best.unit.row) >= matches.share(block.row) > 0.5 else None
