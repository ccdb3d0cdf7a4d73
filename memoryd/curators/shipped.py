"""The weights that come with memoryd, and the cheapest use of them. Quick to import."""

import json
from functools import cache
from pathlib import Path
from typing import Any

from memoryd.core.blocks import Block
from memoryd.core.curation.forest import Forest, logistic
from memoryd.core.curation.model import Forests, Words
from memoryd.core.curation.statements import is_explicit, statements
from memoryd.core.curation.value import read

WEIGHTS = Path(__file__).with_name("weights")


def block_value(block: Block) -> float:
    """From 0 to 1, by wording alone: rougher than a compaction's estimate, and far cheaper."""
    if is_explicit(block):
        return 1.0
    scores = [read(statement, shipped_words()).wording for statement in statements(block)]
    value = logistic(max(scores)) if scores else 0.0
    return max(value, 0.5) if block.kind and not block.checked else value


@cache
def shipped_words() -> Words:
    words = shipped("words")
    common, ordinary = (frozenset(words[name].split("\t")) for name in ("common", "ordinary"))
    return Words(common, ordinary, _by_cue(words["lasting"]), _by_cue(words["settable"]))


@cache
def shipped_forests(name: str) -> Forests:
    return Forests(**{job: Forest(trees) for job, trees in shipped(name).items()})


def shipped(name: str) -> Any:
    return json.loads((WEIGHTS / f"{name}.json").read_bytes())


def _by_cue(by_weight: dict[str, str]) -> dict[str, float]:
    """Cues are stored tab-separated under their weight, which is smaller and loads faster."""
    weights: dict[str, float] = {}
    for weight, cues in by_weight.items():
        weights.update(dict.fromkeys(cues.split("\t"), int(weight)))
    return weights
