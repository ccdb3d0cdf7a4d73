"""Which blocks of which notes a curator has considered. Committed, and merged like the ledger."""

import datetime as dt
import json
from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from memoryd.core import names
from memoryd.core.blocks import Block, read_blocks
from memoryd.store import files
from memoryd.store.fingerprints import Fingerprints
from memoryd.store.ledger import numbered_lines
from memoryd.store.workspace import Workspace

CONSIDERED = ".memoryd/considered"

# Kept apart, so that a reflection can revisit what the built-in curator passed over.
Reader = Literal["built-in", "reflection"]
Progress = Callable[[str, int, int], None]


class Considered(NamedTuple):
    by: Reader
    date: dt.date
    digest: str  # of the whole note, so that it need not be read again; empty if only part was done
    blocks: list[str]


@dataclass
class Backlog:
    blocks: list[Block] = field(default_factory=list)  # oldest first
    records: list[Considered] = field(default_factory=list)  # what marks all of them as done
    notes: list[str] = field(default_factory=list)  # those that may be archived once it is done
    notices: list[str] = field(default_factory=list)


def read_backlog(
    workspace: Workspace,
    fingerprints: Fingerprints,
    by: Reader = "built-in",
    progress: Progress | None = None,
) -> Backlog:
    digests, done = _read_records(workspace, by)
    # Hosts name notes by UTC or by another zone, so tomorrow's can already exist.
    tomorrow = workspace.now().date() + dt.timedelta(days=1)
    backlog = Backlog()
    listing = files.list_files(workspace)
    backlog.notices += (
        f"{file.path} is named for a date that does not exist, so it is searched but not compacted."
        for file in listing
        if names.has_impossible_date(file.path)
    )
    # Without its suffix, a day's plain note sorts before its slugged and timed ones.
    notes = sorted(
        (day, file.path[:-3].rpartition("/")[2], file) for file in listing if (day := file.date)
    )
    for count, (day, _, file) in enumerate(notes, 1):
        if day > tomorrow:
            backlog.notices.append(f"{file.path} is dated in the future, so it waits until then.")
            continue
        try:
            if (day, fingerprints.of(file).digest) not in digests:
                data, fingerprint = fingerprints.read(file)
                known = set(" ".join(done[day]).split())
                blocks = read_blocks(file.path, data, day)
                new = {b.id: b for b in reversed(blocks) if b.id not in known}
                done[day].append(" ".join(new))
                backlog.blocks += sorted(new.values(), key=lambda block: block.line)
                backlog.records.append(Considered(by, day, fingerprint.digest, sorted(new)))
                if progress:
                    progress("Reading notes", count, len(notes))
            # A relative link would lead nowhere from the archive.
            if names.is_archivable(file.path) and not (workspace.root / file.path).is_symlink():
                backlog.notes.append(file.path)
        except FileNotFoundError:
            continue
        except files.UnreadableFileError as error:
            backlog.notices.append(f"{error.problem} It was skipped. {error.next_step}")
    return backlog


def encode(records: Iterable[Considered]) -> bytes:
    rows = (record._asdict() | {"date": record.date.isoformat()} for record in records)
    return "".join(json.dumps(row, separators=(",", ":")) + "\n" for row in rows).encode()


def _read_records(
    workspace: Workspace, by: Reader
) -> tuple[set[tuple[dt.date, str]], dict[dt.date, list[str]]]:
    digests, blocks = set(), defaultdict(list)
    for _, _, line in numbered_lines(workspace, CONSIDERED):
        # A damaged line only means that a note is read again, which the ledger makes harmless.
        with suppress(ValueError, KeyError, TypeError, RecursionError):
            row = json.loads(line)
            if row["by"] == by:
                day = dt.date.fromisoformat(row["date"])
                blocks[day].append(" ".join(row["blocks"]))
                digests.add((day, row["digest"]))
    return digests, blocks
