"""The plain cases of how a new claim bears on an old one, settled by rule."""

import re
from typing import Literal

from memoryd.core.curation.claims import Claim, Terms, is_calendar, is_value
from memoryd.core.proposals import Evidence
from memoryd.core.words import STOP_WORDS, is_cjk

Relation = Literal["coexists", "same", "replaces"]

# One may have many of these at once, so a second is no reason to drop the first.
_ADDS_UP = (
    r"\b(?:allergic|allerg(?:y|ies)|intolerant|likes|loves|enjoys|hates|dislikes|speaks|owns|knows"
    r"|never|avoid|don't|do not|also|too|another|second|as well|(?:is|has|have) an?)\b"
    r"|过敏|喜欢|讨厌|不吃|不要|禁止|也|还有|另"
)
# A number after one of these is a setting. After another noun it says which one: "rule 12".
_MEASURES = (
    r"(?:port|version|channel|code|pin|timeout|ttl|limit|size|width|rate|price|costs?|takes?|every"
    r"|python|node|java|go|postgres(?:ql)?|room|ext|extension|least|most|max|keep|now|within)"
)
_EQUATES = {"is", "are", "will be", "=", ":", "live", "lives", "是"}


def plain_relation(new: Claim, old: Claim) -> Relation | None:
    """None where the wording alone does not settle it."""
    added, dropped = new.terms - old.terms, old.terms - new.terms
    if _speakers_differ(new, old):
        return "coexists"
    if not added and not dropped:
        if new.negated != old.negated or new.withdraws != old.withdraws:
            return "replaces"
        if new.former and old.former and new.former != old.former:
            return "replaces"
        return "same" if _same_order(new, old) else None
    if names_old_value(new, old) and _about_the_same(new, old):
        return "replaces"
    if _other_subject(new, old):
        return "coexists"
    if not (new.says_changed or new.withdraws):
        if _same_frame(new, old) and _fills_frame_for_another(new, old):
            return "coexists"
        if re.search(_ADDS_UP, new.text):
            return None
    same_subject = new.subject and (new.subject, new.topic) == (old.subject, old.topic)
    return "replaces" if same_subject and _swaps_value(new, old) else None


def covers_subject(new: Claim, old: Claim) -> bool:
    """Whether the new claim names what the old one is about, and is no special case of it."""
    shared = new.terms & old.terms
    if names_old_value(new, old) and (new.says_changed or new.withdraws):
        return bool(shared - set(filter(is_value, shared)))
    if any(map(is_value, (new.topic | new.subject) - old.terms)) and new.verb != ":":
        return False
    if any(map(is_cjk, old.text)):  # character pairs do not keep to the words of a subject
        return bool(old.subject & shared) if old.subject else len(shared - old.values) > 1
    if old.subject:
        return 3 * len(old.subject & shared) >= 2 * len(old.subject) or (
            bool(new.subject) and new.subject <= old.subject
        )
    plain_words = old.terms - old.values - old.names
    swaps = (old.values | old.names) - new.terms and (new.values | new.names) - old.terms
    return bool(swaps) and 2 * len(plain_words & shared) >= len(plain_words) > 0


def evidence(new: Claim, old: Claim) -> Evidence:
    if names_old_value(new, old):
        return "names-old"
    return "says-changed" if new.says_changed or new.withdraws else "restates"


def names_old_value(new: Claim, old: Claim) -> bool:
    named = new.former & (old.terms - old.former)
    values = set(filter(is_value, new.former))
    return bool(named) and (values <= named if values else 2 * len(named) >= len(new.former))


def _about_the_same(new: Claim, old: Claim) -> bool:
    mine, theirs = new.subject - new.former, old.subject - new.former
    if mine and theirs:
        return mine <= old.terms or theirs <= new.terms
    rest = old.terms - old.topic - new.former
    named = not any(map(is_value, new.former)) and new.former <= old.names
    return 2 * len(rest & new.terms) >= len(rest) or (named and len(rest) <= 2)


def _speakers_differ(new: Claim, old: Claim) -> bool:
    """ "His birthday is ..." says nothing of hers."""
    persons = {"my": 1, "i": 1, "his": 2, "he": 2, "her": 3, "she": 3}
    mine, theirs = (persons.get(claim.text.partition(" ")[0]) for claim in (new, old))
    return bool(mine and theirs and mine != theirs) and _same_frame(new, old)


def _other_subject(new: Claim, old: Claim) -> bool:
    """As in "staging port is ..." beside "production port is ...", or "flat 2" beside "flat 3"."""
    mine, theirs = new.subject - old.terms, old.subject - new.terms
    if not mine or not theirs or new.former & theirs or new.text[0] >= "⺀":
        return False
    if (mine, theirs) == (new.subject, old.subject):
        return new.verb == old.verb != ":" and not (new.says_changed or new.withdraws)
    return new.subject - mine == old.subject - theirs and len(mine) == len(theirs) < len(new.subject)


def _swaps_value(new: Claim, old: Claim) -> bool:
    """Whether all that differs is one value for another of its sort."""
    added, dropped = new.terms - old.terms - new.former, old.terms - new.terms - old.former
    if not added or not dropped or _sorts(added, new) != _sorts(dropped, old):
        return False
    if "word" in _sorts(added, new) or ("name" in _sorts(added, new) and new.verb not in _EQUATES):
        return False
    return len(_differences(new, old)) == 1 or new.says_changed


def _sorts(words: Terms, claim: Claim) -> set[str]:
    def sort(word: str) -> str:
        if is_value(word):
            return "day" if is_calendar(word) else "number"
        return "name" if word in claim.names else "word"

    return set(map(sort, words))


def _same_frame(new: Claim, old: Claim) -> bool:
    """Whether the two fill in one template."""
    if len(new.words) != len(old.words):
        return False
    same = sum(mine == theirs for mine, theirs in zip(new.words, old.words, strict=True))
    return 2 * same >= len(new.words) or (same > 0 and new.verb == old.verb != "")


def _fills_frame_for_another(new: Claim, old: Claim) -> bool:
    """Whether the blanks that differ say which thing is meant, and not only what its value is."""
    added = new.terms - old.terms
    if not added or re.search(_ADDS_UP, new.text):
        return bool(added)
    if added & (new.subject | new.topic) and (old.subject | old.topic) - new.terms:
        return bool(added & new.subject) or len(new.topic) == len(old.topic) <= 2
    places = [new.words[at] for at in _differences(new, old)]
    if len(places) > 1 and not all(map(is_value, places)):
        return True
    return any(_says_which(word, new, len(places)) for word in places if is_value(word))


def _says_which(number: str, claim: Claim, blanks: int) -> bool:
    noun = re.search(rf"(\w+ )?([a-z]+|第)[ #_-]{{0,2}}{re.escape(number)}(?![\d:.%]\d|%)", claim.text)
    if not noun or is_calendar(number) or noun[2] in STOP_WORDS or re.fullmatch(_MEASURES, noun[2]):
        return bool(not noun and number[0].isalpha() and number[-1].isdigit() and not claim.subject)
    counted = noun[2] in ("number", "no", "第") and noun[1] != "is "
    return counted or not claim.subject or blanks > 1


def _differences(new: Claim, old: Claim) -> list[int]:
    """Where each run of differing words starts."""
    differs = [word not in old.terms for word in new.words]
    return [at for at, it in enumerate(differs) if it and not (at and differs[at - 1])]


def _same_order(new: Claim, old: Claim) -> bool:
    """ "Tea over coffee" is not "coffee over tea"."""
    ranks = re.search(r"\b(?:over|than|before|after|not|to)\b|比|而不是", new.text)
    values = [list(filter(is_value, claim.words)) for claim in (new, old)]
    return new.words == old.words or (not ranks and values[0] == values[1])


def finishes(report: Claim, task: Claim) -> bool:
    """Whether a report of something done is about this task, and not one like it."""
    wanted = task.terms - task.values - task.topic or task.terms
    other_values = report.values - task.terms and task.values - report.terms
    other_names = report.names - task.terms and task.names - report.terms
    if not wanted or ((other_values or other_names) and _same_frame(report, task)):
        return False
    found = len(wanted & report.terms)
    return found >= 0.75 * len(wanted) or (found >= 3 and found >= 0.6 * len(report.terms))


def withdraws(new: Claim, old: Claim) -> bool:
    """As in "the deploy freeze is lifted": all that it says is that the old claim is over."""
    shared = len(new.terms & old.terms)
    return new.withdraws and not old.withdraws and shared >= 2 and 2 * shared >= len(new.terms)
