"""Comparing texts: the normal form behind every id, and plain word overlap."""

import hashlib
import re
import unicodedata
from itertools import groupby

from memoryd.core.lines import COLOUR_CODE

CJK = "\u3040-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uac00-\ud7af"
ID_LENGTH = 10

STOP_WORDS = frozenset(
    """
    a about after again all also am an and any are as at be because been before being both but by
    can could did do does doing for from had has have having he her here hers him his how i if in
    into is it its just me my of on once only or other our out over own s she should so some such
    t than that the their them then there these they this those through to too up us very was we
    were what when where which while who whom why will with would you your
    """.split()  # noqa: SIM905
)


def normalise(text: str) -> str:
    """What stays the same when an entry is rewrapped or gets another bullet or checkbox."""
    text = unicodedata.normalize("NFKC", text).strip()
    if "  " in text or not text.isprintable():  # the plain space is the only printable one
        text = " ".join(text.split())
    if text[:1] in "-*+[" or text[:1].isdigit():
        text = re.sub(r"^(?:(?:[-*+]|\d{1,9}[.)]) )?(?:\[[ xX]\] )?", "", text)
    # Chinese and Japanese wrap without a space.
    return text if text.isascii() else re.sub(r" (?:(?<=[^\0-\x7f] )|(?=[^\0-\x7f]))", "", text)


def short_id(*parts: str) -> str:
    return hashlib.sha256("\n".join(parts).encode("utf-8", "replace")).hexdigest()[:ID_LENGTH]


def entry_id(text: str) -> str:
    return short_id(normalise(text))


def terms(text: str) -> set[str]:
    """Content words, roughly stemmed, and character pairs for Chinese and Japanese."""
    found: set[str] = set()
    for word in re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text).casefold()):
        for part in [word] if word.isascii() else _scripts(word):
            if is_cjk(part[0]):
                found.update(part[at : at + 2] for at in range(max(1, len(part) - 1)))
            elif part not in STOP_WORDS:
                found.add(part.removesuffix("s") if len(part) > 3 else part)
    return found


def _scripts(word: str) -> list[str]:
    return ["".join(run) for _, run in groupby(word, is_cjk)]


def overlap(first: set[str], second: set[str]) -> float:
    """Jaccard similarity."""
    shared = len(first & second)
    return shared / (len(first) + len(second) - shared) if shared else 0.0


def is_cjk(character: str) -> bool:
    return "\u3040" <= character <= "\ud7af"


def mostly_cjk(text: str) -> bool:
    return not text.isascii() and 4 * sum(map(is_cjk, text)) > len(text)


def one_line(text: str) -> str:
    """Text that is safe on a line of a terminal or a commit message."""
    return " ".join(printable(text).split())


def printable(text: str) -> str:
    """Without escape sequences, direction overrides or other controls; tab and newline stay."""
    if text.isprintable():
        return text
    # A file name that is not UTF-8 holds lone surrogates, which cannot be encoded.
    text = re.sub(COLOUR_CODE, "", text).encode("utf-8", "replace").decode()
    return re.sub("[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]", " ", text)


def slug(text: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", text.casefold()))[:60].strip("-")


def counted(count: int, singular: str, plural: str = "") -> str:
    return f"{count:,} {singular if count == 1 else plural or singular + 's'}"
