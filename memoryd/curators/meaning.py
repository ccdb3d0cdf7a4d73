"""What embeddings add to the built-in curator. Needs the `semantic` extra."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Vectors = NDArray[np.float32]
# Weights are stored as whole multiples of this.
WEIGHT_STEP = 0.001


class Head(NamedTuple):
    """A small network over token vectors: one hidden layer, pooled by mean and by maximum."""

    hidden: Vectors
    hidden_bias: Vectors
    output: Vectors
    output_bias: Vectors

    @classmethod
    def from_lists(cls, stored: Mapping[str, Any]) -> "Head":
        return cls(*(np.array(stored[name], np.float32) * WEIGHT_STEP for name in cls._fields))

    def score(self, tokens: Vectors) -> float:
        units = np.maximum(tokens @ self.hidden + self.hidden_bias, 0)
        pooled = np.concatenate([units.mean(axis=0), units.max(axis=0)])
        return float(pooled @ self.output + self.output_bias[0])


class EmbeddedMeaning:
    def __init__(self, token_vectors: Callable[[Sequence[str]], list[Vectors]], head: Head) -> None:
        self._tokens = lru_cache(maxsize=1024)(lambda text: token_vectors([text])[0])
        self.score = lru_cache(maxsize=1 << 14)(lambda text: head.score(self._tokens(text)))

    def similarity(self, first: str, second: str) -> tuple[float, float, float]:
        mine, theirs = self._tokens(first), self._tokens(second)
        left, right = mine.mean(axis=0), theirs.mean(axis=0)
        cosine = left @ right / (np.linalg.norm(left) * np.linalg.norm(right))
        matches = mine @ theirs.T
        return float(cosine), float(matches.max(axis=1).mean()), float(matches.max(axis=0).mean())
