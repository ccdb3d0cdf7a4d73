"""Score the units that may answer a query."""

from collections.abc import Container
from typing import NamedTuple

from memoryd.search.index import Index
from memoryd.search.keywords import Matches
from memoryd.search.units import Unit


class Scored(NamedTuple):
    score: float
    unit: Unit


def rank(
    index: Index, matches: Matches, allowed: Container[int] | None, wanted: int
) -> list[Scored]:
    scores = matches.scores()
    rows = sorted((r for r in scores if allowed is None or r in allowed), key=lambda r: -scores[r])
    scored = [Scored(scores[unit.row], unit) for unit in index.units(rows[: 200 + 4 * wanted])]
    return sorted(scored, key=lambda s: (s.score, s.unit.date or ""), reverse=True)
