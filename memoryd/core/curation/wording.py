"""Word a statement so that it makes sense without its note."""

import datetime as dt
import re
from collections.abc import Iterable
from functools import lru_cache

from memoryd.core.curation.dates import MONTH, WEEKDAY, EndDate, has_relative_date
from memoryd.core.curation.statements import Statement, is_explicit
from memoryd.core.marks import Kind, kind_named, split_label
from memoryd.core.words import is_cjk, terms

_EMOJI = "[\u2190\u2300-\u23ff\u25a0-\u27bf\u2b00-\u2bff\ufe0f\u200d\U0001f000-\U0001faff]"
_CLOCK = r"\d\d?[:：]\d\d(?::\d\d)?(?: ?[ap]m\b)?(?: (?:UTC|GMT|[A-Z]{1,2}[SD]?T)\b)?"
_WHEN = (
    rf"(?i:\d{{4}}-\d\d-\d\d|{_CLOCK}|\b\d\d? ?[ap]m\b|\b{WEEKDAY}\b(?!['’])"
    rf"|\b\d\d?(?:st|nd|rd|th)? {MONTH}(?:,? \d{{4}})?|\b{MONTH} \d\d?(?:st|nd|rd|th)?\b(?:,? \d{{4}})?"
    r"|^(?:mon|tue|wed|thu|fri|sat|sun)\b"
    r"|(?:\d{4} ?年 ?)?\d\d? ?月 ?\d\d? ?[日号]|(?:周|星期)[一二三四五六日天])"
)
# Headings that say when or how something was written down, not what it is about.
_NO_TOPIC = frozenset(
    terms(
        """morning afternoon evening night midday noon overnight late later early today tonight day
        daily week weekly weekend misc miscellaneous other otherwise else note notes log journal
        diary summary recap update updates status general odds ends bits pieces thing things stuff
        admin housekeeping errands inbox done completed work session memory progress result results
        outcome next steps key findings context background details happened went rest end wrap
        check news changed changes worth mention mentioned noting noted remember important fyi
        heads one more first last small quick aside passing came new also items actions"""
    )
)
_NO_TOPIC_HAN = (
    "今[天日]|[上中下]午|[早晚][上间]|傍晚|夜[里间]|其[他它]|杂[事项记]|琐事|备注|记录|[日笔]记|日志"
    "|[总小]结|概览|完成|事项|情况|状态|进展|工作|日常|收尾|随手记|顺[手便带]|另外|结[论果]|注意|重要|[的与和]"
)
_LEANS_BACK = (
    r"(?i:(?:it|its|they|their|them|this(?! (?:week|month|year|morning))|that|these|those|both"
    r"|so|but|then|instead|otherwise|hence|because|which|same|there(?! (?:is|are|was|were|will))"
    r"|the (?:reason|cause|fix|latter|former|new one|old one))\b)"
    r"|它|这[样个是些种]|那[样个是些]|所以|因此|但|不过|原因|因为|否则|结果"
)
_PERSON = r"(?i:(?:he|she|his|her)\b)|[他她]"
_LONGEST_TOPIC = 60


def standalone(statement: Statement) -> str:
    """The statement, after its topic if it does not name it."""
    text = statement.text if is_explicit(statement.block) else bare(statement.text)
    return with_topic(text, topic_of(statement))


def leans_back(text: str, before: str) -> bool:
    if not before:
        return False
    names_someone = (
        is_cjk(before[-1]) or not before.isascii() or re.search(r"[A-Z][a-z]", before[1:])
    )
    opens_with_name = not re.match(rf"{_PERSON}|(?:I|We|The|A|An|It)\b", before)
    return bool(
        re.match(_LEANS_BACK, text)
        or (re.match(_PERSON, text) and (names_someone or opens_with_name))
    )


def joined(sentences: Iterable[str]) -> str:
    return "".join(s if s.endswith(tuple("。！？")) else s + " " for s in sentences).rstrip()


def bare(text: str) -> str:
    """Without the clock time or emoji that opens a log line."""
    opening = rf"^(?:{_EMOJI}|\s|[\[(*]*{_CLOCK}[\])*]*(?: ?[-–—·:|] | (?=[A-Z])))+"
    return re.sub(opening, "", text) or text


def topic_of(statement: Statement) -> str:
    """What the lines above say the statement is about."""
    if statement.block.stamped:
        return ""
    headings = statement.block.headings
    heading = _topic(headings[-1]) if headings else ""
    if not heading and len(headings) > 1:
        heading = _topic(headings[-2])
    lead = _topic(statement.lead)
    if heading and lead and not terms(heading) <= terms(lead):
        return heading + ("，" if is_cjk(lead[0]) else ", ") + lead
    return lead or heading


def with_topic(text: str, topic: str) -> str:
    if not topic or terms(topic) <= terms(text):
        return text
    return topic + ("：" if is_cjk(topic[-1]) else ": ") + text


def dated(text: str, end: EndDate | None, written: dt.date) -> str:
    """With the dates that its relative words stood for."""
    if end and end.relative:
        return f"{text} ({'due' if end.role == 'due' else 'until'} {end.day})"
    if end and end.role == "until" and not end.has_year:
        return f"{text} (until {end.day})"
    return f"{text} (noted {written})" if has_relative_date(text) else text


def undated(text: str) -> str:
    """Without what `dated` added."""
    return re.sub(r" \((?:until|due|noted) \d{4}-\d\d-\d\d\)$", "", text)


def kind_of(text: str) -> Kind:
    """The kind of a statement that its writer did not mark."""
    cues: tuple[tuple[Kind, str], ...] = (
        (
            "dead-end",
            r"\b(?:tried\b.*\b(?:but|fail|no |not |n't)|gave up|abandoned|dead end|hopeless"
            r"|(?:not|n't) (?:work|help)\b|waste of)|试过|试了|行不通|放弃|没用",
        ),
        ("preference", r"\b(?:prefers?|likes|dislikes|hates|loves|wants)\b|喜欢|讨厌|偏好"),
        (
            "rule",
            r"\b(?:never|always|must)\b(?! (?:been|had|was|came)\b)|(?:^|: )(?:do not|don't)\b"
            r"|一律|必须|不[许准得要]|禁止|务必",
        ),
        ("decision", r"\b(?:decided|agreed|settled on|chose|going with)\b|决定|定了|敲定"),
    )
    lowered = text.casefold()
    return next((kind for kind, cue in cues if re.search(cue, lowered)), "fact")


def is_lasting(text: str) -> bool:
    """Whether it is about identity, health or safety, which do not fade."""
    return bool(
        re.search(
            r"\b(?:allerg|anaphyla|epipen|intoleran|c(?:o)?eliac|diabet|asthma|epilep|diagnos[ei][ds]"
            r"|medicat|prescri|insulin|blood (?:type|group|pressure)|pregnan|pacemaker|wheelchair"
            r"|emergency|next of kin|birthday|born\b|pronouns|name is|goes by|lives in|married"
            r"|(?:wife|husband|partner|son|daughter|mother|father|sister|brother)\b|vegan|vegetarian"
            r"|doses?\b|p(?:a)?ediatrician|doctor|gp\b|safety|hazard|stopcock|shut-?off)|\d ?(?:mg|mcg)\b"
            r"|过敏|哮喘|糖尿病|血压|血型|确诊|[服用吃]药|毫克|剂量|忌口|怀孕|急救|紧急联系|生日|名叫|名字"
            r"|妻子|丈夫|儿子|女儿|母亲|父亲|素食|安全",
            text.casefold(),
        )
    )


@lru_cache(maxsize=4096)
def _topic(title: str) -> str:
    title = re.sub(rf"{_EMOJI}|\*\*|__", "", title)
    title = re.sub(r"\(\s*\)|（\s*）|\[\s*\]", "", re.sub(_WHEN, "", title))
    title = " ".join(title.split()).strip(" -–—·:：,，.。|/~")
    if kind_named(title):
        about = re.search(r"(?:[:：—–]| (?:on|about|for) ) *(.+)", title)
        title = about[1] if about else ""
    title = split_label(title)[1]
    vague = terms(re.sub(_NO_TOPIC_HAN, " ", title)) <= _NO_TOPIC
    return "" if vague or len(title) > _LONGEST_TOPIC else title
