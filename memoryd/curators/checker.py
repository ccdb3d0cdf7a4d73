"""Set up the check of a model's answers with the word list that comes with memoryd."""

import datetime as dt
from pathlib import Path

from memoryd.core.draft import Snapshot
from memoryd.core.reflection.reflection import Reflection

_EVERYDAY_WORDS = Path(__file__).with_name("everyday-words.txt")


def new_reflection(snapshot: Snapshot, now: dt.datetime) -> Reflection:
    return Reflection(snapshot, now, frozenset(_EVERYDAY_WORDS.read_text("utf-8").split()))
