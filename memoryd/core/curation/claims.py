"""What a text claims: its subject, its values, and the old value that it says is gone."""

import re
import unicodedata
from typing import NamedTuple

from memoryd.core.curation.dates import MONTH, WEEKDAY
from memoryd.core.curation.wording import undated
from memoryd.core.words import STOP_WORDS

Terms = frozenset[str]

_TOKEN = re.compile(
    r"(?:周|星期)[一二三四五六日天]|(?:(?!周[一二三四五六日天]|星期)[⺀-힯])+"
    r"|\d+(?:[.,:/-]\d+|e-\d+)*|[^\W\d_⺀-힯]+\d[^\W_⺀-힯]*|[^\W\d_⺀-힯]+"
)
_CHANGE = (
    r"\b(?:now|no longer|any ?more|instead|switch\w*|chang\w+|mov(?:e[ds]?|ing)|replac\w+|renamed"
    r"|migrated|updated?|correct(?:ion|ed)|actually|(?:up|down)graded|raised|lowered|bumped"
    r"|increased|reduced|reset|used to|previously|formerly|from (?:today|here on)|going forward"
    r"|as of|takes? over|took over|in place of|new|(?:go(?:es|ne|ing)|went) (?:up|down))\b|\(was\b|→|->"
    r"|改[为成到用由在走叫]?|换[成为到了]?|切换?到|[调涨降挪搬迁升提][到至为成]|调整为?|不再|现在|现为|更正|原来|原先|以后|今后"
    r"|接手|接替|变[成为]"
)
_WITHDRAWN = (
    r"\b(?:no longer|any ?more|cancell?ed|called off|lifted|retired|decommissioned|discontinued"
    r"|dropped|scrapped|stopped|revoked|withdrawn|shut down|is gone|has left|is over|is off)\b"
    r"|不再|取消|作废|解除|停用|下线|废弃|离职|不用了|停了"
)
_DONE = (
    r"\b(?:done|finished|completed?|closed|resolved|sent|filed|paid|submitted|delivered|renewed"
    r"|booked|shipped|merged|signed|returned|fixed|handed in|sorted)\b|✅|完成|已|搞定|[办做交寄发][完好了]"
)
_PENDING = (
    r"\b(?:not|yet|still|will|to be|must|needs?|should|waiting|tomorrow|half|almost|nearly|draft"
    r"|when|once|if|until|remind\w*|about)\b|n't|还没|尚未|未|还[要得差在]|待|一半|明天|提醒"
)
_PHRASE = r"((?:[^\s,;()，。；]|[,](?=\d))+(?: [^\s,;()，。；]+){0,3}?)"
_PHRASE_END = (
    r"(?=[,;:)，。；]|\.(?: |$)|$| (?:to|for|as|and|but|because|since|after|now|which|so|[-–—]) )"
)
_FORMER = (
    rf"\bfrom:? (?!now|today|here){_PHRASE};? to\b",
    rf"(?:\(|, |; )(?:it )?(?:was|previously|formerly|not|(?:up|down) from|old:) {_PHRASE}{_PHRASE_END}",
    r"\b(?:instead of|rather than|in place of|used to be|replac(?:es|ing)|over from|corrected from"
    rf"|(?:dropp|stopp)(?:ed|ing)(?: using)?|no longer(?: uses?| using| on| at| in| with)?) {_PHRASE}{_PHRASE_END}",
    rf"\breplaced (?!with|by){_PHRASE} (?:with|by)\b",
    rf"(?:^|[:;,.] ){_PHRASE} (?:(?:was |is |has been )?replaced (?:with|by)|has (?:left|retired)"
    r"|is (?:gone|retired|no longer))\b",
    r"([^\s(]+) ?(?:→|->)",
    r"[从由] ?([^，。；从由]{1,16}?) ?(?:改|换|切|调|涨|降|挪|搬|迁|升|提|变|延|缩|加|减)",
    r"(?:原来|原先|原为|之前|以前|不再|不是|不用)[是为用走的在]? ?([^，。；）)]{1,12})",
)
_LINK = (
    r"\b(?:is|are|was|will be|has|have|uses?|runs?|listens?|lives?|costs?|charges|takes|goes|go|comes?"
    r"|starts?|meets?|moved|moves|changed|switched|set to|prefers?|works)\b|: | = |：|(?<![不还但])是|为|改|换|在|用"
)
_NEGATION = r"\b(?:not|no|never|without|cannot|avoid|stop)\b|n['’]t|不|别|没|禁止|勿"
_NUMBER_WORDS = frozenset(
    ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve", "twenty", "thirty", "forty", "fifty", "hundred", "thousand", "twice", "noon", "midnight"]
)
_CALENDAR = re.compile(rf"{WEEKDAY}|(?!may){MONTH}|周[一二三四五六日]$")
_HAN_FILLER = str.maketrans(dict.fromkeys("的了是在和也都就把", " "))


class Claim(NamedTuple):
    text: str
    words: tuple[str, ...]  # in order
    terms: Terms
    subject: Terms  # what stands before its main verb or colon
    values: Terms  # numbers, weekdays and months, but for former ones
    names: Terms  # capitalised words and code, but for former ones
    former: Terms  # the old value, where it names one
    says_changed: bool
    withdraws: bool
    negated: bool


def claim_of(text: str) -> Claim:
    text = unicodedata.normalize("NFKC", undated(text)).replace("**", "")
    lowered = text.casefold()
    says_changed = bool(re.search(_CHANGE, lowered))
    withdraws = bool(re.search(_WITHDRAWN, lowered))
    former: set[str] = set()
    if says_changed or withdraws or ", not " in lowered or "不是" in lowered:
        for pattern in _FORMER:
            former.update(words_of(" ".join(re.findall(pattern, lowered))))
    plain = re.sub(_CHANGE, " ", lowered) if says_changed else lowered
    words = words_of(plain)
    link = next((m for m in re.finditer(_LINK, lowered) if m.start()), None)
    subject = words_of(re.sub(_CHANGE, " ", lowered[: link.start()])) if link else []
    named = re.findall(r"`[^`]+`|(?<![.:!?] )(?<!^)(?<![A-Za-z])[A-Z][A-Za-z]+", text)
    return Claim(
        text=lowered,
        words=tuple(words),
        terms=frozenset(words),
        subject=frozenset(subject),
        values=frozenset(filter(is_value, words)) - former,
        names=frozenset(words_of(" ".join(named))) - former,
        former=frozenset(former),
        says_changed=says_changed,
        withdraws=withdraws,
        negated=bool(re.search(_NEGATION, lowered)),
    )


def words_of(text: str) -> list[str]:
    """Stemmed content words with numbers kept whole, and character pairs for Chinese."""
    words: list[str] = []
    text = text.casefold()
    for token in _TOKEN.findall(text if text.isascii() else text.translate(_HAN_FILLER)):
        if token[0] >= "⺀":
            token = token.replace("星期", "周")
            words += (token[at : at + 2] for at in range(max(1, len(token) - 1)))
        elif token not in STOP_WORDS:
            words.append(_stem(token))
    return words


def is_value(word: str) -> bool:
    return word[0].isdigit() or word[-1].isdigit() or word in _NUMBER_WORDS or is_calendar(word)


def is_calendar(word: str) -> bool:
    return bool(_CALENDAR.fullmatch(word))


def reports_done(text: str) -> bool:
    lowered = text.casefold()
    return bool(re.search(_DONE, lowered)) and not re.search(_PENDING, lowered)


def _stem(word: str) -> str:
    if len(word) <= 3 or not word.isalpha():
        return word.replace(",", "")
    if word[-1] == "s" and word[-2] != "s":
        word = word[:-3] + "y" if word.endswith("ies") else word[:-1]
    if word in _NUMBER_WORDS or is_calendar(word):
        return word
    for suffix in ("ing", "ed", "e"):
        if word.endswith(suffix) and len(word) - len(suffix) >= 3:
            word = word[: -len(suffix)]
            return word[:-1] if word[-1] == word[-2] and suffix != "e" else word
    return word
