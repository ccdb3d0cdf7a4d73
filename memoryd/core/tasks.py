"""Tell that a task is done, and which one. The brief and compaction share this, so they agree."""

import re
from collections.abc import Mapping
from functools import lru_cache

from memoryd.core.words import terms

_FINISHED = r"(?:done|finished|completed?)"
_SAYS_DONE = (
    r"^\W*(?:done|finished|completed|已完成|完成了)(?![a-z])|✅|^\[x\] "
    rf"|(?:\b(?:is|are|was)|^\W*(?:task|step)s? \w+\W*|[:(—–-]) ?{_FINISHED}(?:[:;,.)] | [—–(-])"
    r"|\b(?:done|finished|completed|is complete)\W*$|(?:完成了?|做完了|搞定了?)(?:\W*$|[：，])"
)
_NOT_YET = (
    rf"(?:\b(?:not|until|when|once|if|be|get|almost|nearly|half|sure|check|verify|confirm)|n't)\b"
    rf"[^:;.]*\b{_FINISHED}|\?$|(?:未|没|待|前|要)\w{{0,6}}完成"
)
_COUNTING = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_NUMBER = rf"(?:\b(?:task|step) #?|任务 ?)(\d+|{'|'.join(_COUNTING)})(?![a-z\d])"


def says_done(text: str) -> bool:
    """Whether a text says outright that a task is finished."""
    lowered = text.casefold()
    if not any(cue in lowered for cue in ("done", "finish", "complet", "[x]", "✅", "完", "搞定")):
        return False
    return bool(re.search(_SAYS_DONE, lowered)) and not re.search(_NOT_YET, lowered)


def finished_by(report: str, tasks: Mapping[str, str]) -> str | None:
    """The key of the one task that a report is about: by its number, or by all of its words."""
    if not tasks:
        return None
    number, words = _read(report)
    fits = {}
    for key, task in tasks.items():
        its_number, its_words = _read(task)
        shared = len(words & its_words)
        if number and its_number:
            fits[key] = (number == its_number) * (1 + shared / max(1, len(words | its_words)))
        elif shared and (its_words <= words or words <= its_words):
            fits[key] = shared / len(words | its_words)
    best = max(fits.values(), default=0)
    closest = [key for key, fit in fits.items() if fit == best]
    return closest[0] if best and len(closest) == 1 else None


def told_once(task: str, report: str) -> str:
    """What a task and the report that it is done say, without saying anything twice."""
    (number, words), (its_number, its_words) = _read(report), _read(task)
    if words <= its_words and number in ("", its_number):
        return task
    return report if its_words <= words and its_number in ("", number) else f"{task} — {report}"


@lru_cache(maxsize=1024)
def _read(text: str) -> tuple[str, frozenset[str]]:
    """A task's number, if it has one, and its other words."""
    lowered = text.casefold()
    number = match[1] if (match := re.search(_NUMBER, lowered)) else ""
    number = str(_COUNTING.index(number) + 1) if number in _COUNTING else number
    rest = re.sub(
        rf"\b{_FINISHED}\b|已?完成了?|做完了|搞定了?", " ", re.sub(_NUMBER, " ", lowered, count=1)
    )
    return number, frozenset(map(_stem, terms(rest)))


def _stem(word: str) -> str:
    """Enough that "rewrite" and "rewriting", or "ship" and "shipped", are one word."""
    return re.sub(r"([a-z])\1?(?:ing|ed|e)?$", r"\1", word)
