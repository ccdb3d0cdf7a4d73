"""A note as blocks."""

import datetime as dt
import re
from collections.abc import Iterator
from dataclasses import dataclass

from memoryd.core.lines import decode
from memoryd.core.markdown import STAMP, Shape, Span, outline
from memoryd.core.marks import Kind, kind_named, split_label
from memoryd.core.secrets import mask
from memoryd.core.words import normalise, short_id

_TAG = r" \[(until|context|agent): ([^\[\]\n]{1,100})\]$"
_CHAT_TURN = re.compile(r"(?:\*\*)?(?:user|assistant|human|system|用户|助手)(?:\*\*)?[:：]", re.I)
_SESSION_LABEL = re.compile(r"\*\*(?:Session Key|Session ID|Source)(?:\*\*:|:\*\*)")
_OTHER_TOOLS_HEADINGS = (
    "Light Sleep",
    "REM Sleep",
    "Promoted From Short-Term",
    "Consolidated Memory",
)


@dataclass(frozen=True, slots=True)
class Block:
    """One unit of a note. Its text has secrets masked, and no bullet, stamp, checkbox or tags."""

    id: str
    path: str
    line: int  # 1-based
    end_line: int  # inclusive
    text: str
    shape: Shape
    headings: tuple[str, ...] = ()
    lead_in: str = ""
    date: dt.date | None = None  # None in an undated topic file
    kind: Kind | None = None  # as marked by its label, lead-in, heading or checkbox
    stamped: bool = False  # written by `memoryd note`
    checked: bool | None = None  # None without a checkbox
    until: dt.date | None = None
    context: str | None = None
    agent: str | None = None

    @property
    def heading(self) -> str:
        return " > ".join(self.headings)

    @property
    def is_prose(self) -> bool:
        """Whether this is the writer's own statement, rather than something pasted or generated."""
        return self.shape in ("bullet", "paragraph")


def read_blocks(path: str, data: bytes, date: dt.date | None) -> list[Block]:
    numbered = list(_logical_lines(mask(decode(data))))
    numbers = [number for number, _ in numbered]
    spans = outline([text for _, text in numbered]).spans
    return [
        _block(span, shape, path, numbers[span.start], numbers[span.end - 1], date)
        for span, shape in zip(spans, _shapes(spans), strict=True)
    ]


def managed_by_another_tool(headings: tuple[str, ...]) -> bool:
    return any(title.startswith(_OTHER_TOOLS_HEADINGS) for title in headings)


def split_checkbox(text: str) -> tuple[bool | None, str]:
    if text[:4] in ("[ ] ", "[x] ", "[X] "):
        return text[1] != " ", text[4:]
    return None, text


def _logical_lines(text: str) -> Iterator[tuple[int, str]]:
    """Lines as they were meant: `echo` leaves `\\n` unexpanded, and glues to an unended line."""
    for number, line in enumerate(text.split("\n"), 1):
        if "\\n" in line and re.search(r"\\n(?:[-*+] |#{1,6} )", re.sub(r"`[^`]*`", "", line)):
            yield from ((number, part) for part in line.split("\\n"))
        elif "## " in line[2:] and (
            glued := re.search(r"(?<=[^\s#`\"'(|])(?<!\b[CF])#{2,4} \S", line)
        ):
            yield number, line[: glued.start()]
            yield number, line[glued.start() :]
        else:
            yield number, line


def _shapes(spans: list[Span]) -> Iterator[Shape]:
    """Each span's shape, telling chat dumps and other tools' output from the writer's own words."""
    turns = sum(span.shape != "bullet" and bool(_CHAT_TURN.match(span.text)) for span in spans)
    is_session = any(span.text.startswith("**Session ") for span in spans[:8])
    chat_under: tuple[str, ...] | None = None
    for span in spans:
        is_turn = span.shape != "bullet" and _CHAT_TURN.match(span.text)
        if is_turn and (turns > 1 or is_session):
            chat_under = span.headings
        # A session dump runs to the end of its file; the headings in it are part of the replies.
        elif span.headings != chat_under and not is_session:
            chat_under = None
        if span.shape == "bullet" and STAMP.match(f"- {span.text}"):
            yield "bullet"
        elif managed_by_another_tool(span.headings):
            yield "managed"
        elif is_session and _SESSION_LABEL.match(span.text):
            yield "metadata"
        elif chat_under is not None and span.shape not in ("code", "metadata", "managed"):
            yield "chat"
        else:
            yield span.shape


def _block(
    span: Span, shape: Shape, path: str, line: int, end_line: int, date: dt.date | None
) -> Block:
    stamp = STAMP.match(f"- {span.text[:10]}") if shape == "bullet" else None
    headings, lead_in = ((), "") if stamp else (span.headings, span.lead_in)
    checked, text = split_checkbox(span.text[stamp.end() - 2 :] if stamp else span.text)
    tags: dict[str, str] = {}
    while text.endswith("]") and (tag := re.search(_TAG, text[-120:])) and tag[1] not in tags:
        if tag[1] == "until" and not _iso_date(tag[2]):
            break
        tags[tag[1]] = tag[2]
        text = text[: -len(tag[0])]
    kind = None
    if shape in ("bullet", "paragraph"):
        kind = split_label(text)[0] or ("task" if checked is not None else None)
        kind = kind or kind_named(lead_in) or (kind_named(headings[-1]) if headings else None)
    return Block(
        id=short_id(
            str(date or path),
            normalise(headings[-1] if headings else ""),
            normalise(span.text),
            "x" * bool(checked),
        ),
        path=path,
        line=line,
        end_line=end_line,
        text=text,
        shape=shape,
        headings=headings,
        lead_in=lead_in,
        date=date,
        kind=kind,
        stamped=bool(stamp),
        checked=checked,
        until=_iso_date(tags.get("until", "")),
        context=tags.get("context"),
        agent=tags.get("agent"),
    )


def _iso_date(text: str) -> dt.date | None:
    try:
        return dt.date.fromisoformat(text) if text else None
    except ValueError:
        return None
