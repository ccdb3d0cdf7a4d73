"""A query, from its words to its hits."""

import datetime as dt
from typing import NamedTuple

from memoryd.search.facts import Facts
from memoryd.search.hit import Hit
from memoryd.search.index import Index
from memoryd.search.keywords import find_matches
from memoryd.search.ranking import rank
from memoryd.search.slots import fill_slots
from memoryd.search.terms import parse_query


class Filters(NamedTuple):
    since: dt.date | None = None
    until: dt.date | None = None
    kind: str | None = None
    context: str | None = None
    agent: str | None = None


_CONDITIONS = ("date >= ?", "date <= ?", "kind = ?", "context = ?", "agent = ?")


def search(
    index: Index,
    query: str,
    *,
    limit: int = 8,
    filters: Filters | None = None,
    semantic: bool = True,
    live: bool = False,
) -> list[Hit]:
    parsed = parse_query(query)
    if not parsed.terms:
        return []
    facts = Facts(index, index.workspace.now().date())
    matches = find_matches(index.database, parsed)
    ranked = rank(index, matches, _allowed_rows(index, filters or Filters()), limit)
    words = {term.text for term in parsed.terms}
    return [
        facts.hit(slot.fact, words=words, repeats=slot.repeats, match=slot.match)
        for slot in fill_slots(facts, ranked, matches, limit, live=live)
    ]


def _allowed_rows(index: Index, filters: Filters) -> set[int] | None:
    given = {c: str(v) for c, v in zip(_CONDITIONS, filters, strict=True) if v is not None}
    if not given:
        return None
    found = index.database.execute(
        f"SELECT row FROM units WHERE {' AND '.join(given)}", list(given.values())
    )
    return {row for (row,) in found}
