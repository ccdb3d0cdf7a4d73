"""The learned parts of the curator, as plain data that plain Python can evaluate."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Protocol

# A tree is a leaf's score, or [feature, threshold, tree if at most that, tree if above].
Tree = Any
Forest = Sequence[Tree]


class Words(NamedTuple):
    """Weights of the cues in a statement's wording."""

    common: frozenset[str]  # words that stand for themselves in a sentence's outline
    ordinary: frozenset[str]  # terms that several lives use, so probably not names
    lasting: Mapping[str, float]  # will it matter next week?
    settable: Mapping[str, float]  # is it the sort of fact that later gets another value?


class Forests(NamedTuple):
    value: Forest
    replaces: Forest
    same: Forest


class Meaning(Protocol):
    """What the embedding model adds."""

    def score(self, text: str) -> float:
        """Log-odds that a statement will matter."""

    def similarity(self, first: str, second: str) -> tuple[float, float, float]:
        """Cosine of the whole texts, and how well each one's words are found in the other."""


class Model(NamedTuple):
    words: Words
    forests: Forests
    meaning: Meaning | None = None  # the forests were fitted with it, or without


def chance(forest: Forest, features: Sequence[float]) -> float:
    total = 0.0
    for node in forest:
        while node.__class__ is list:
            node = node[2] if features[node[0]] <= node[1] else node[3]
        total += node
    return logistic(total)


def logistic(log_odds: float) -> float:
    return 1 / (1 + math.exp(-max(-30.0, log_odds)))
