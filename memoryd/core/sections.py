"""Choose the heading under which an entry fits."""

import re
from collections import Counter
from dataclasses import replace

from memoryd.core.blocks import managed_by_another_tool
from memoryd.core.document import Document
from memoryd.core.entries import Entry
from memoryd.core.marks import Kind
from memoryd.core.words import mostly_cjk, terms

POINTERS = "Topic files"

# For each kind: the titles that take it, then the title of a new section in English and Chinese.
_HOMES: dict[Kind, tuple[str, str, str]] = {
    "dead-end": (r"dead[ -]?ends?|already tried|didn't work|走不通", "Dead ends", "走不通的路"),
    "rule": (r"\brules?\b|polic(y|ies)|boundaries|规则|规矩|原则", "Rules", "规则"),
    "preference": (r"\bpreferences?\b|偏好|喜好", "Preferences", "偏好"),
    "decision": (r"\bdecisions?\b|决定|决策", "Decisions", "决定"),
    "lesson": (r"\blessons?\b|learnings|gotchas|教训|经验", "Lessons", "教训"),
    "task": (r"^(?!.*(done|completed)).*(\btasks?\b|\bto[ -]?dos?\b|待办)", "Open tasks", "待办"),
    "fact": (r"\bfacts\b|exact values|^事实", "Facts", "事实"),
}
_HEADING_WEIGHT = 2
_FITS_FROM = 2


class Sections:
    """The sections of one file, with the words that set each apart from the others."""

    def __init__(self, document: Document) -> None:
        self.document = document
        level = document.section_level
        self.titles = [
            heading.title
            for heading in document.headings
            if heading.level >= level
            and heading.title != POINTERS
            and not managed_by_another_tool((heading.title,))
        ]
        self.homes = {kind: self._home(pattern) for kind, (pattern, _, _) in _HOMES.items()}
        words = {title: set[str]() for title in self.titles if not _names_a_kind(title)}
        for item in document.items:
            if item.section in words and item.shape != "managed":
                words[item.section] |= terms(item.text)
        spread = Counter(word for section in words.values() for word in section)
        self.topics = {
            title: (terms(title), {word for word in section if spread[word] == 1})
            for title, section in words.items()
        }
        self.chinese = mostly_cjk("".join(item.text for item in document.items[:50]))

    def placed(self, entry: Entry) -> Entry:
        return replace(entry, file=self.document.path, section=self._title_for(entry))

    def _title_for(self, entry: Entry) -> str:
        wished = entry.section.strip("# ")[:60]
        if wished and not managed_by_another_tool((wished,)):
            existing = self.document.heading_named(wished)
            return existing.title if existing else wished
        topic = self._topic_of(entry) if entry.kind == "fact" else None
        chinese = self.chinese if self.document.items else mostly_cjk(entry.text)
        return topic or self.homes[entry.kind] or _HOMES[entry.kind][2 if chinese else 1]

    def _topic_of(self, entry: Entry) -> str | None:
        words = {word for word in terms(entry.text) if not word.isdigit()}
        fits = {
            title: _HEADING_WEIGHT * len(words & named) + len(words & own)
            for title, (named, own) in self.topics.items()
        }
        best = max(fits, key=fits.__getitem__, default=None)
        return best if best and fits[best] >= _FITS_FROM else None

    def _home(self, pattern: str) -> str | None:
        return next((title for title in self.titles if re.search(pattern, title.casefold())), None)


def _names_a_kind(title: str) -> bool:
    return any(re.search(pattern, title.casefold()) for pattern, _, _ in _HOMES.values())
