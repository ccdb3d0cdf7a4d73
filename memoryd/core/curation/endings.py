"""Entries whose own words say that their time is over."""

import datetime as dt
from collections.abc import Iterable, Iterator

from memoryd.core.curation.dates import end_date
from memoryd.core.curation.statements import sentences
from memoryd.core.entries import Entry
from memoryd.core.proposals import Expire

_LONG_BEFORE = dt.timedelta(days=120)


def past_their_date(entries: Iterable[Entry], today: dt.date) -> Iterator[Expire]:
    """The owner's lines and overdue tasks. The plan itself expires an entry that has `until`."""
    for entry in entries:
        if entry.status != "current" or entry.pinned or entry.until:
            continue
        if not entry.owner and entry.kind != "task":
            continue
        # The owner's line was written at some time before it was first seen.
        end = end_date(entry.text, entry.date - _LONG_BEFORE * entry.owner)
        if not end or end.relative or end.day >= today:
            continue
        if entry.owner and end.role == "event":
            continue
        if end.role == "until" and end.has_year and _says_one_thing(entry.text):
            yield Expire(entry.id, f"its end date, {end.day}, has passed", own_end_date=True)
        else:
            yield Expire(entry.id, f"it names a date that seems past ({end.day})", doubtful=True)


def _says_one_thing(text: str) -> bool:
    """ "Lived in Oslo until 2019-05-01" and "X until then, Y after" both stay true."""
    words = set(text.casefold().replace(",", " ").split())
    goes_on = words & {"then", "after", "afterwards", "now", "since", "was", "were", "had"}
    history = words & {"lived", "worked", "used", "served", "studied"}
    more = any(mark in text for mark in (";", "；", "\n", "之后", "以后", "曾"))
    return len(sentences(text)) == 1 and not (goes_on or history or more)
