"""A fresh view of the workspace, and the cheap reads that it offers."""

from __future__ import annotations

import datetime as dt
import json
import os
import sqlite3
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, TypeVar, cast

from memoryd.search.database import with_database
from memoryd.search.refresh import Progress, refresh
from memoryd.search.units import Unit, fetch_units
from memoryd.store.workspace import Workspace

if TYPE_CHECKING:
    from memoryd.core.blocks import Block
    from memoryd.core.entries import Entry

T = TypeVar("T")

AMONG = "IN (SELECT value FROM json_each(?))"  # takes a JSON list, of any length


def read_index(
    workspace: Workspace, read: Callable[[Index], T], progress: Progress | None = None
) -> T:
    """Update the index and call `read`, a second time if the index proves damaged meanwhile."""

    def work(database: sqlite3.Connection) -> T:
        return read(Index(database, workspace, refresh(database, workspace, progress)))

    return with_database(workspace, work)


class Index:
    def __init__(
        self, database: sqlite3.Connection, workspace: Workspace, notices: list[str]
    ) -> None:
        self.database = database
        self.workspace = workspace
        self.notices = notices  # of files that could not be read
        self._paths: dict[int, str] = {}

    def blocks_since(self, day: dt.date) -> list[Block]:
        """The blocks of the daily notes from that day on, in the order written."""
        return self._blocks("date >= ?", day.isoformat())

    def blocks_of_context(self, name: str) -> list[Block]:
        """The blocks written with `--context NAME`, in the order written."""
        return self._blocks("context = ?", name)

    def blocks_by_id(self, ids: Iterable[str]) -> list[Block]:
        return self._blocks(f"id {AMONG}", json.dumps(list(ids)))

    def entries(self, *, status: str | None = None, kind: str | None = None) -> list[Entry]:
        """The ledger's entries. One that was deleted by hand since the last run is forgotten."""
        from dataclasses import replace

        from memoryd.core.ledger import entry_from_record

        found = self.database.execute(
            "SELECT record, status, replaced_by FROM states"
            " WHERE (:kind IS NULL OR kind = :kind) AND (:status IS NULL OR status = :status)",
            {"status": status, "kind": kind},
        )
        return [
            replace(
                entry_from_record(record := json.loads(text)),
                status=state,
                replaced_by=replaced_by,
                pinned=record["pinned"],
                used=as_date(record["used"]),
                left=as_date(record["left"]),
            )
            for text, state, replaced_by in found
        ]

    def source_blocks(self, *statuses: str) -> set[str]:
        """Ids of the blocks behind the entries that have one of these statuses."""
        found = self.database.execute(
            f"SELECT block FROM states JOIN sources ON entry = states.id WHERE status {AMONG}",
            (json.dumps(statuses),),
        )
        return {block for (block,) in found}

    def retired_blocks(self) -> set[str]:
        """Ids of the blocks that state something replaced, expired, forgotten or deleted."""
        return self.source_blocks("superseded", "expired", "forgotten")

    def units(self, rows: Iterable[int]) -> list[Unit]:
        return fetch_units(self.database, f"row {AMONG}", json.dumps(list(rows)))

    def path_of(self, unit: Unit) -> str:
        """Empty for an entry that only the ledger holds."""
        if unit.file not in self._paths:
            found = self.database.execute("SELECT path FROM files WHERE number = ?", (unit.file,))
            self._paths[unit.file] = os.fsdecode((found.fetchone() or [b""])[0])
        return self._paths[unit.file]

    def _blocks(self, where: str, value: str) -> list[Block]:
        from memoryd.core.blocks import Block

        blocks = [
            Block(
                id=unit.id,
                path=self.path_of(unit),
                line=unit.line,
                end_line=unit.end_line,
                text=unit.text,
                shape=cast(Any, unit.shape),
                headings=tuple(unit.headings.split("\n")) if unit.headings else (),
                lead_in=unit.lead_in,
                date=as_date(unit.date),
                kind=cast(Any, unit.kind),
                stamped=bool(unit.stamped),
                checked=None if unit.checked is None else bool(unit.checked),
                until=as_date(unit.until),
                context=unit.context,
                agent=unit.agent,
            )
            for unit in fetch_units(self.database, f"{where} AND NOT is_entry", value)
        ]
        # Without its suffix, a day's plain note sorts before those with a slug.
        return sorted(blocks, key=lambda b: (b.date or dt.date.min, b.path[:-3], b.line))


def as_date(text: str | None) -> dt.date | None:
    return dt.date.fromisoformat(text) if text else None
