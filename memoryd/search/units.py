"""A unit is what one row of the index holds: a block of a note, or an entry."""

import re
import sqlite3
from collections.abc import Iterable
from typing import NamedTuple

from memoryd.core.words import short_id
from memoryd.search.database import POSITION_BITS, rows_of, write_meta
from memoryd.search.terms import searchable


class Unit(NamedTuple):
    """The columns of the `units` table. Dates are ISO 8601 text."""

    row: int = 0
    id: str = ""
    is_entry: bool = False
    line: int = 0
    end_line: int = 0
    text: str = ""
    shape: str = "bullet"
    headings: str = ""  # one on each line
    lead_in: str = ""
    date: str | None = None
    kind: str | None = None
    stamped: bool = False
    checked: bool | None = None
    until: str | None = None
    context: str | None = None
    agent: str | None = None
    pattern: int = 0  # the same for texts that differ only in their numbers
    wording: int = 0  # the same for equal passages, which share a vector

    @property
    def file(self) -> int:
        return self.row >> POSITION_BITS

    @property
    def heading(self) -> str:
        return self.headings.replace("\n", " > ")

    @property
    def topic(self) -> str:
        """The nearest heading and the lead-in, without dates and clock times."""
        nearest = self.headings.rpartition("\n")[2]
        return without_times(f"{nearest} {self.lead_in}").strip(" -–—·:|()[]")

    @property
    def passage(self) -> str:
        """What is embedded."""
        return f"{topic}: {self.text}" if (topic := self.topic) else self.text


def without_times(text: str) -> str:
    return re.sub(r"\d{4}-\d\d-\d\d|\b\d\d?:\d\d(?::\d\d)?\b", "", text)


def fetch_units(database: sqlite3.Connection, where: str, *values: object) -> list[Unit]:
    return list(map(Unit._make, database.execute(f"SELECT * FROM units WHERE {where}", values)))


def store_units(database: sqlite3.Connection, file: int, units: Iterable[Unit]) -> None:
    """Make these a file's units, writing only what differs. Lost text makes a scrub due."""
    first, last = rows_of(file)
    said_before = _said(database, first, last)
    end = first
    for row, unit in enumerate(units, first):
        unit = unit._replace(row=row, pattern=_pattern(unit), wording=_number(unit.passage))
        end = row + 1
        if said_before:
            if fetch_units(database, "row = ?", row) == [unit]:
                continue
            _delete(database, row, row)
        database.execute(f"INSERT INTO units VALUES ({','.join('?' * len(unit))})", unit)
        database.execute(
            "INSERT INTO words (rowid, text, heading) VALUES (?, ?, ?)", (row, *_words(unit))
        )
    if said_before:
        _delete(database, end, last)
        if said_before - _said(database, first, last):
            write_meta(database, "scrub", "due")


def _said(database: sqlite3.Connection, first: int, last: int) -> set[int]:
    columns = "wording, headings, lead_in, context"
    found = database.execute(
        f"SELECT {columns} FROM units WHERE row BETWEEN ? AND ?", (first, last)
    )
    return set(map(hash, found))


def _delete(database: sqlite3.Connection, first: int, last: int) -> None:
    database.execute("DELETE FROM units WHERE row BETWEEN ? AND ?", (first, last))
    database.execute("DELETE FROM words WHERE rowid BETWEEN ? AND ?", (first, last))


def _words(unit: Unit) -> tuple[str, str]:
    above = f"{without_times(unit.headings)} {unit.lead_in} {unit.context or ''}"
    return searchable(unit.text), searchable(above)


def _pattern(unit: Unit) -> int:
    # "Port: 5432" means another thing under each heading.
    words = re.findall(r"[^\W\d_]+", unit.text.casefold())
    says_little = len("".join(words).encode()) < 12
    return _number(" ".join([unit.topic * says_little, *words]))


def _number(text: str) -> int:
    return int(short_id(text), 16)
