"""Fit recall's prior: which blocks of a life state a fact that its answer key asks about.

usage: train_salience.py benchmarks/lives/train/*/

Writes memoryd/search/salience.json. Needs the `bench` extra and the embedding model on disk.
"""

import json
import sys
from collections import Counter
from pathlib import Path

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from memoryd.search.contents import note_units
from memoryd.search.embedder import load_embedder
from memoryd.search.salience import WEIGHTS_FILE, traits

# A word of only a few lives tells of their trades and people, not of salience.
FEWEST_LIVES = 4


def labelled(life):
    facts = json.loads((life / "key.json").read_text("utf-8"))["facts"]
    anchors = [[anchor.casefold() for anchor in fact["anchor"]] for fact in facts]
    for note in sorted(life.glob("memory/*.md")):
        for unit in note_units(f"memory/{note.name}", note.read_bytes()):
            text = f"{unit.heading} {unit.text}".casefold()
            yield unit, any(all(anchor in text for anchor in fact) for fact in anchors)


def fit(rows, labels, strength):
    """Weights in hundredths, and the bias that puts the median block at 0."""
    weights = LogisticRegression(C=strength, max_iter=1000).fit(rows, labels).coef_[0]
    return [round(100 * weight) for weight in weights], round(-float(np.median(rows @ weights)), 2)


def train(lives, embedder):
    examples = [list(labelled(life)) for life in lives]
    found = [[traits(unit, *unit.searchable) for unit, _ in life] for life in examples]
    in_lives = Counter(trait for life in found for trait in set().union(*life))
    known = [[t for t in unit if in_lives[t] >= FEWEST_LIVES] for life in found for unit in life]
    vectorizer = DictVectorizer()
    rows = vectorizer.fit_transform([dict.fromkeys(unit, len(unit) ** -0.5) for unit in known])
    units, labels = zip(*(example for life in examples for example in life), strict=True)
    weights, bias = fit(rows, labels, 5)
    direction, offset = fit(embedder.embed([unit.passage for unit in units]), labels, 3)
    return {
        "bias": bias,
        "traits": dict(zip(vectorizer.feature_names_, weights, strict=True)),
        "vectors": {"model": embedder.name, "bias": offset, "weights": direction},
    }


if __name__ == "__main__":
    if not sys.argv[1:]:
        sys.exit(__doc__)
    embedder = load_embedder() or sys.exit("No embedding model is on disk. Run `memoryd index`.")
    model = train(sorted(map(Path, sys.argv[1:])), embedder)
    text = json.dumps(model, ensure_ascii=False, separators=(",", ":"))
    WEIGHTS_FILE.write_text(text + "\n", "utf-8")
    print(f"Wrote {len(model['traits']):,} weights to {WEIGHTS_FILE}.")
