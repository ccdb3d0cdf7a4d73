"""The entries that a new statement is compared with, found without reading them all."""

import heapq
import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from memoryd.core.curation.claims import Claim, Terms, claim_of, words_of
from memoryd.core.curation.cues import sentence_cues, tokens_of, weigh
from memoryd.core.curation.model import Words
from memoryd.core.entries import Entry, Status
from memoryd.core.words import slug

# Only the latest entries with a word are looked at, so a lookup costs the same after ten years.
_LATEST = 24
_USUAL_SIZE = 60


class Standing:
    """Entries as they will be once the proposals made so far are carried out."""

    def __init__(self, entries: Iterable[Entry], words: Words) -> None:
        self.words = words
        self._members: dict[str, dict[str, None]] = defaultdict(dict)  # of each context, in order
        self._settable: dict[str, float] = {}
        self.entries: dict[str, Entry] = {}
        self._having: dict[str, list[str]] = defaultdict(list)
        self._claims: dict[str, Claim] = {}
        for entry in sorted(entries, key=lambda e: (e.status == "current", e.owner, e.date)):
            self.add(entry)

    def add(self, entry: Entry, context: str | None = None) -> None:
        if entry.file.startswith("contexts/"):
            context = entry.file.rpartition("/")[2].removesuffix(".md")
        if context:
            self._members[slug(context)][entry.id] = None
        if entry.id not in self.entries:
            for word in set(words_of(entry.text)):
                self._having[word].append(entry.id)
        self.entries[entry.id] = entry

    def retire(self, entry_id: str, status: Status) -> None:
        self.entries[entry_id] = replace(self.entries[entry_id], status=status)

    def claim(self, entry: Entry) -> Claim:
        if entry.id not in self._claims:
            self._claims[entry.id] = claim_of(entry.text)
        return self._claims[entry.id]

    def in_context(self, context: str) -> list[Entry]:
        return [self.entries[entry_id] for entry_id in self._members[slug(context)]]

    def settable(self, text: str) -> float:
        """Log-odds that the text is a fact of the sort that later gets another value."""
        if text not in self._settable:
            cues = sentence_cues(tokens_of(text), self.words.common)
            self._settable[text] = weigh(cues, self.words.settable)
        return self._settable[text]

    def weight(self, terms: Iterable[str]) -> float:
        return math.fsum(map(self.rarity, terms))

    def rarity(self, word: str) -> float:
        """From 1, for a word in at most one entry, towards 0."""
        count = len(self._having.get(word, ()))
        return 1 / math.sqrt(max(1, count * _USUAL_SIZE / max(_USUAL_SIZE, len(self.entries))))

    def nearest(self, terms: Terms, limit: int, context: str | None = None) -> list[Entry]:
        """A note for a context bears only on the entries in it."""
        scores: dict[str, float] = defaultdict(float)
        for word in sorted(terms):
            having = self._having.get(word, ())
            for entry_id in having[-_LATEST:]:
                scores[entry_id] += len(having) ** -0.5
        found = filter(self._members[slug(context)].__contains__, scores) if context else scores
        return [self.entries[i] for i in heapq.nlargest(limit, found, key=scores.__getitem__)]
