"""Append one line to today's note. Agents do this on every turn, so it imports little."""

import datetime as dt
import re
from typing import NamedTuple

from memoryd.core import names
from memoryd.core.lines import split_lines, style_of
from memoryd.core.marks import KINDS, Kind, label_for
from memoryd.core.secrets import mask
from memoryd.core.words import one_line
from memoryd.errors import MemorydError
from memoryd.store import disk, files
from memoryd.store.workspace import Workspace

LONGEST_NOTE = 100_000


class Noted(NamedTuple):
    path: str
    line: int
    text: str  # the line as written, with secrets masked


def note(
    workspace: Workspace,
    text: str,
    *,
    kind: Kind | None = None,
    context: str | None = None,
    agent: str | None = None,
    until: dt.date | None = None,
) -> Noted:
    """Returns only once the line is on disk."""
    now = workspace.now()
    text = re.sub(r"^[-*+] ", "", one_line(text))
    _check(text, kind, context, agent)
    if until and until < now.date():
        raise MemorydError(f"{until} has already passed.", "Give today or a later day as the end.")
    label = f"**{label_for(kind)}:** " if kind else ""
    tags = {"until": until, "context": context, "agent": agent}
    line = f"- {now:%H:%M} · {label}{text}" + "".join(f" [{k}: {v}]" for k, v in tags.items() if v)
    path = f"{names.NOTES}/{now.date()}.md"
    try:
        lines = split_lines(files.read(workspace, path))
    except (FileNotFoundError, files.UnreadableFileError):
        lines = []
    style = style_of(lines)
    if lines:
        style = style._replace(encoding=lines[-1].encoding)
    unended = style.line("").raw if lines and lines[-1].text and not lines[-1].ending else b""
    header = f"# {now.date()}\n\n".encode()
    disk.append(workspace.root / path, unended + style.line(line).raw, header=header)
    return Noted(path, _line_number(workspace, path, line), mask(line))


def _check(text: str, kind: str | None, context: str | None, agent: str | None) -> None:
    if not text:
        raise MemorydError(
            "The note is empty.", 'Give some text: memoryd note "Staging is on 5544".'
        )
    if len(text) > LONGEST_NOTE:
        raise MemorydError(
            f"The note has {len(text):,} characters; one line takes {LONGEST_NOTE:,}.",
            "Save it as a file in memory/, and note its gist.",
        )
    if kind is not None and kind not in KINDS:
        raise MemorydError(f"{kind!r} is not a kind.", f"Use one of: {', '.join(KINDS)}.")
    if context is not None:
        names.context_path(context)
    if (agent is not None and not re.fullmatch(r"[\w@.:/+-]+(?: [\w@.:/+-]+)*", agent[:81])) or len(
        agent or ""
    ) > 80:
        raise MemorydError(f"{agent!r} cannot name an agent.", "Use letters, digits and hyphens.")


def _line_number(workspace: Workspace, path: str, line: str) -> int:
    """Looked up afterwards, since others may have appended at the same moment."""
    try:
        texts = [found.text for found in split_lines(files.read(workspace, path))]
    except (FileNotFoundError, files.UnreadableFileError):
        return 0
    return len(texts) - texts[::-1].index(line) if line in texts else len(texts)
