"""The few hundred units that are worth scoring, with each routine line among them only once."""

import json
from collections.abc import Container, Iterable, Sequence

from memoryd.search.index import AMONG, Index, as_date
from memoryd.search.keywords import Matches
from memoryd.search.periods import Period

# A line that recurs this much with other numbers is routine, rather than several facts.
_ROUTINE_DAYS, _ROUTINE_TIMES = 5, 20
_PAGE, _MOST_READ = 400, 12_000


class Candidates:
    def __init__(
        self, index: Index, matches: Matches, allowed: Container[int] | None, period: Period | None
    ) -> None:
        self._database = index.database
        self._matches, self._allowed, self._period = matches, allowed, period
        self.rows: set[int] = set()
        self.repeats: dict[int, int] = {}  # by pattern: how often a routine line recurs, else 1

    def take(self, rows: Sequence[int], wanted: int) -> list[int]:
        """Add the first `wanted` of these rows that are no repeats, and return them."""
        taken: dict[int, None] = {}
        for start in range(0, min(len(rows), _MOST_READ + wanted), _PAGE):
            page = [row for row in rows[start : start + _PAGE] if self._is_allowed(row)]
            patterns = dict(
                self._database.execute(
                    f"SELECT row, pattern FROM units WHERE row {AMONG}", (json.dumps(page),)
                )
            )
            for row in page:
                if row in patterns and (chosen := self._stand_in(row, patterns[row])) is not None:
                    taken[chosen] = None
                    self.rows.add(chosen)
                    if len(taken) == wanted:
                        return list(taken)
        return list(taken)

    def take_around(self, rows: Iterable[int], reach: int) -> None:
        around = [row + step for row in rows for step in range(-reach, reach + 1)]
        self.take(around, len(around))

    def _stand_in(self, row: int, pattern: int) -> int | None:
        """The row itself or, the first time that a routine line is met, the best of its repeats."""
        if pattern in self.repeats:
            return row if self.repeats[pattern] == 1 else None
        times, days = self._database.execute(
            "SELECT count(*), count(DISTINCT date) FROM units WHERE pattern = ?", (pattern,)
        ).fetchone()
        is_routine = days >= _ROUTINE_DAYS or times >= _ROUTINE_TIMES
        self.repeats[pattern] = times if is_routine else 1
        return self._best_repeat(row, pattern) if is_routine else row

    def _best_repeat(self, row: int, pattern: int) -> int:
        """The one from the time asked about, else the latest that holds as much of the query."""
        found = self._database.execute(
            "SELECT row, date FROM units WHERE pattern = ? ORDER BY date DESC, row DESC", (pattern,)
        )
        repeats = [(twin, date) for twin, date in found if self._is_allowed(twin)]
        share, period = self._matches.share, self._period
        if period and (timely := [r for r, date in repeats if period.nearness(as_date(date)) == 1]):
            return int(max(timely, key=share))
        least = share(row)
        return next((twin for twin, _ in repeats if share(twin) >= least), row)

    def _is_allowed(self, row: int) -> bool:
        return self._allowed is None or row in self._allowed
