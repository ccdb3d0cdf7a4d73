"""The plain cases of how a new claim bears on an old one, settled by rule."""

import re
from typing import Literal

from memoryd.core.curation.claims import Claim, is_value
from memoryd.core.proposals import Evidence
from memoryd.core.words import overlap

Relation = Literal["coexists", "same", "replaces"]

# One may have many of these at once, so a second is no reason to drop the first.
_ADDS_UP = (
    r"\b(?:allergic|allerg(?:y|ies)|intolerant|likes|loves|enjoys|hates|dislikes|speaks|owns|knows"
    r"|never|avoid|don't|do not|also|too|another|second|as well|(?:is|has|have) an?)\b"
    r"|过敏|喜欢|讨厌|不吃|不要|禁止|也|还有|另"
)


def plain_relation(new: Claim, old: Claim) -> Relation | None:
    """None where the wording alone does not settle it."""
    added, dropped = new.terms - old.terms, old.terms - new.terms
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
    if not new.says_changed and not new.withdraws and re.search(_ADDS_UP, new.text):
        return "coexists" if added and dropped and _same_frame(new, old) else None
    if new.subject and new.subject == old.subject and _swaps_value(new, old):
        return "replaces"
    if _same_frame(new, old):
        return _frame_relation(new, old)
    return None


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
    rest = old.terms - new.former
    return 2 * len(rest & new.terms) >= len(rest)


def _other_subject(new: Claim, old: Claim) -> bool:
    """As in "staging port is ..." beside "production port is ...", or "flat 2" beside "flat 3"."""
    mine, theirs = new.subject - old.terms, old.subject - new.terms
    alike = new.subject - mine == old.subject - theirs and len(mine) <= 2 >= len(theirs)
    return (
        bool(mine and theirs)
        and alike
        and overlap(set(new.terms), set(old.terms)) >= 0.2
        and (_same_frame(new, old) or len(mine) == len(theirs) < len(new.subject))
        and not new.says_changed
    )


def _swaps_value(new: Claim, old: Claim) -> bool:
    """The same subject, and all else that differs is one value for another."""
    added, dropped = new.terms - old.terms - new.former, old.terms - new.terms - old.former
    if not added or not dropped:
        return False
    if all(map(is_value, added | dropped)):
        return len(_differences(new, old)) == 1 or new.says_changed or len(added) == 1
    return bool(added <= new.names | new.values and dropped <= old.names | old.values) and (
        len(_differences(new, old)) == 1
    )


def _same_frame(new: Claim, old: Claim) -> bool:
    """Whether the two fill in one template."""
    if len(new.words) != len(old.words):
        return False
    same = sum(mine == theirs for mine, theirs in zip(new.words, old.words, strict=True))
    return 3 * same >= len(new.words)


def _frame_relation(new: Claim, old: Claim) -> Relation | None:
    places = _differences(new, old)
    if new.says_changed:
        return None
    # A number that comes first numbers the thing: "rule 12", "server 3".
    numbered = places[0] <= 1 and is_value(new.words[places[0]]) and len(new.words) > 3
    both_values = all(is_value(new.words[at]) and is_value(old.words[at]) for at in places)
    return "coexists" if numbered or (len(places) > 1 and not both_values) else None


def _differences(new: Claim, old: Claim) -> list[int]:
    """Where each run of differing words starts."""
    differs = [word not in old.terms for word in new.words]
    starts = [at for at, it in enumerate(differs) if it and not (at and differs[at - 1])]
    return starts or [0]


def _same_order(new: Claim, old: Claim) -> bool:
    """ "Tea over coffee" is not "coffee over tea"."""
    ranks = re.search(r"\b(?:over|than|before|after|not|to)\b|比|而不是", new.text)
    values = [list(filter(is_value, claim.words)) for claim in (new, old)]
    return new.words == old.words or (not ranks and values[0] == values[1])


def finishes(report: Claim, task: Claim) -> bool:
    """Whether a report of something done is about this task, and not one like it."""
    wanted = task.terms - task.values or task.terms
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
