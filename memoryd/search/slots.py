"""From scored units to the few hits shown: one slot for each fact, the current value first."""

from collections.abc import Iterator
from dataclasses import dataclass

from memoryd.search.facts import RETIRED, Fact, Facts
from memoryd.search.keywords import Matches
from memoryd.search.ranking import Scored
from memoryd.search.units import Unit, without_times

# A line that recurs this much with other numbers is routine, rather than several facts.
_ROUTINE_DAYS, _ROUTINE_TIMES = 5, 20
_MOST_OF_A_BLOCK = 0.6


@dataclass
class Slot:
    fact: Fact
    score: float
    match: float
    repeats: int = 1


def fill_slots(
    facts: Facts, ranked: list[Scored], matches: Matches, limit: int, *, live: bool
) -> list[Slot]:
    slots: list[Slot] = []
    taken: set[object] = set()
    for slot, claims in _candidates(facts, ranked, matches, live):
        if taken.isdisjoint(claims):
            slots.append(slot)
            taken.update(claims)
        if len(slots) == limit:
            break
    return slots


def _candidates(
    facts: Facts, ranked: list[Scored], matches: Matches, live: bool
) -> Iterator[tuple[Slot, set[object]]]:
    """Slots in order, each with what it stands for. A later slot that claims the same is folded."""
    for score, unit in ranked:
        entries = [] if unit.is_entry else facts.drawn_from(unit)
        fact = _shown_for(unit, entries, matches) or facts.of(unit)
        match = max(matches.share(unit.row), matches.share(fact.unit.row))
        claims: set[object] = {
            fact.unit.id,
            *(entry.unit.id for entry in entries if fact.unit is unit),
        }
        successor = facts.successor(fact)
        if successor and successor.status not in RETIRED:
            yield Slot(successor, score, match), {successor.unit.id}
        if live and (
            fact.status in RETIRED
            or (fact.unit is unit and any(e.status in RETIRED for e in entries))
        ):
            continue
        repeats, likeness = _repeats(facts, unit)
        yield Slot(fact, score, match, repeats), claims | (set() if unit.is_entry else {likeness})


def _shown_for(block: Unit, entries: list[Fact], matches: Matches) -> Fact | None:
    """The entry to show in a block's place, unless the query is about another part of the block."""
    if not entries:
        return None
    best = max(entries, key=lambda e: (matches.share(e.unit.row), e.status == "current"))
    is_whole = len(best.unit.text) >= _MOST_OF_A_BLOCK * len(block.text)
    return best if is_whole or matches.share(best.unit.row) >= matches.share(block.row) else None


def _repeats(facts: Facts, unit: Unit) -> tuple[int, object]:
    times, days = facts.index.database.execute(
        "SELECT count(*), count(DISTINCT date) FROM units WHERE pattern = ?", (unit.pattern,)
    ).fetchone()
    if days >= _ROUTINE_DAYS or times >= _ROUTINE_TIMES:
        return times, unit.pattern
    return 1, (unit.topic, without_times(unit.text))
