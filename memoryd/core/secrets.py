"""Recognise and mask secrets. Best effort: known key shapes, and values labelled as passwords."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from memoryd.core.lines import split_lines

MASK = "[masked]"


class Secret(NamedTuple):
    line: int
    what: str


class _Rule(NamedTuple):
    what: str
    cues: tuple[str, ...]  # the pattern is compiled and run only where one of these stands
    pattern: str  # its last group that matched, or all of it, is the secret
    confirm: Callable[[re.Match[str]], bool] = bool


_STATE_WORDS = """
    wrong weak strong long short same different new old empty blank none null unknown fine ok okay
    correct incorrect valid invalid secure insecure safe optional mandatory necessary true false
    yes no set unset reset lost gone forgotten hidden secret private public here there above below
    known written kept simple missing pending working failing rotating temporary default redacted
    good bad broken due up todo tbd string str text case-sensitive elsewhere available n/a
""".split()  # noqa: SIM905


def _is_reference(value: str) -> bool:
    """A placeholder, a variable or a place where the secret is kept."""
    pattern = r"\[masked|<[\w -]+>|\$\{|\$\(|\$[A-Z_]+$|\{\{|[*x•.…]{3,}$|~/|\.?/\w+/|\w+://|os\."
    return re.match(pattern, value) is not None or value.lower() in ("1password", "keepassxc")


def _is_password(match: re.Match[str]) -> bool:
    value = match[match.lastindex or 0]
    if len(value) < 4 or _is_reference(value) or value.lower() in _STATE_WORDS:
        return False
    if re.fullmatch(r"\d{4}-\d\d-\d\d|[A-Z]+(_[A-Z]+)+", value):
        return False
    if match.lastgroup == "quoted" or not re.fullmatch(r"[A-Za-z][a-z]*(-[a-z]+)?", value):
        return True
    # A plain word counts only when it ends the statement and does not read as a state.
    ends_statement = re.match(
        r"[.,;)]?[ \t]*(?:\n|$)|[.,;] | [(\[]", match.string[match.end() :][:80]
    )
    return ends_statement is not None and not value.endswith(("ed", "ly", "able"))


def _is_token(match: re.Match[str]) -> bool:
    value = match[match.lastindex or 0]
    mixed = re.search(r"\d", value) and re.search(r"[A-Za-z]", value)
    return bool(mixed) and not _is_reference(value) and not re.fullmatch(r"[A-Z]+(_\w+)+", value)


_START = r"(?<![A-Za-z0-9])"
_VALUE = (
    r"""[ \t*]{0,8}(?:[`"'“「](?P<quoted>[^`"'”」\n]{1,200})[`"'”」]"""
    r"""|(?P<bare>[!#-&(-_a-~]{0,200}[!#-&+\-/-9=@-Z^_a-z~]))"""
)
_ASSIGNED = r"""["'`*]{0,3}[ \t]{0,3}(?:[:：=|]|->|→)"""
_STATED = (
    r"(?: (?:for|of|on|to|at)(?: [\w@.'/-]{1,40}){1,4}?)?"
    r"(?:(?: is| was| has been)? (?:changed|reset|set|rotated) (?:from \S{1,80} )?to:? "
    r"| (?:is|was)(?: now| still)?:? |: )"
)
_PASSWORD = r"(?:password|passwd|passphrase|passwort|пароль|(?<![a-z])(?:pwd|pw)|_pass)"

_RULES = (
    _Rule("API key", ("sk-",), _START + r"sk-[A-Za-z0-9_-]{20,}", _is_token),
    _Rule("API key", ("sk-ant-", "sk-proj-"), r"sk-(?:ant|proj)-[A-Za-z0-9_-]{16,}"),
    _Rule("API key", ("k_live_", "k_test_"), r"[sr]k_(?:live|test)_[A-Za-z0-9]{16,}"),
    _Rule("API key", ("aiza",), r"AIza[A-Za-z0-9_-]{30,}"),
    _Rule("API key", ("akia", "asia"), _START + r"A[KS]IA[A-Z0-9]{16}(?![A-Za-z0-9])"),
    _Rule("API key", ("sg.",), _START + r"SG\.[A-Za-z0-9_-]{16,99}\.[A-Za-z0-9_-]{16,}"),
    _Rule(
        "token",
        ("ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_", "glpat-"),
        r"(?:gh[pousr]_|github_pat_|glpat-)[A-Za-z0-9_-]{20,}",
    ),
    _Rule("token", ("xox", "xapp-"), r"(?:xox[abeprs]|xapp)-[A-Za-z0-9-]{10,}"),
    _Rule(
        "token",
        ("hf_", "npm_", "gsk_", "whsec_", "ntn_", "dop_v1_", "shpat_", "xai-", "pplx-", "tvly-"),
        _START + r"(?:(?:hf|npm|gsk|whsec|ntn|dop_v1|shpat)_|(?:xai|pplx|tvly)-)[A-Za-z0-9]{28,}",
    ),
    _Rule(
        "token",
        ("pypi-age", "tskey-", "ya29.", "gocspx-", "age-secret-key-"),
        r"(?:pypi-AgE|tskey-|ya29\.|GOCSPX-|AGE-SECRET-KEY-)[A-Za-z0-9_-]{20,}",
    ),
    _Rule("token", ("eyj",), r"(?a)(?<![\w-])eyJ[\w-]{8,}+\.eyJ[\w-]{8,}+\.[\w-]{8,}"),
    _Rule("token", (":aa",), r"(?<!\d)\d{8,10}:AA[A-Za-z0-9_-]{30,}"),
    _Rule(
        "webhook",
        ("hooks.slack.com", "/api/webhooks/"),
        r"(?a)(?:hooks\.slack\.com/services|discord(?:app)?\.com/api/webhooks)/([\w/-]{20,})",
    ),
    _Rule(
        "token",
        ("bearer ", "basic "),
        r"(?i)(?:bearer|authorization: basic) ([A-Za-z0-9._~+/=-]{16,})",
        _is_token,
    ),
    _Rule(
        "password",
        ("://",),
        r"://[^\s:/@]{0,100}:([^\s/]{1,200})@[\w\[]",
        lambda match: not _is_reference(match[1]),
    ),
    _Rule(
        "token",
        ("key", "token", "secret", "密钥", "令牌"),
        r"(?i)(?:(?:api|access|secret|private|auth|master)[_ -]?key|token|secret(?:_\w{1,20})?"
        rf"|密钥|令牌)(?:{_ASSIGNED}|{_STATED}|[是为]|(?<=api key) )"
        r"""[ \t*`"']{0,8}([A-Za-z0-9_+/][A-Za-z0-9_+/.=-]{14,}[A-Za-z0-9_+/=-])""",
        _is_token,
    ),
    _Rule(
        "password",
        ("pass", "pw", "пароль"),
        rf"(?i){_PASSWORD}(?:{_ASSIGNED}|{_STATED}|(?<=--password) ){_VALUE}",
        _is_password,
    ),
    _Rule(
        "password",
        ("pass", "pw"),
        # With no `is` or colon before it, only a value that mixes letters and digits counts.
        rf"(?i){_PASSWORD}(?:(?: changed)? from(?: \S{{1,80}} to)??| to)? (?=\S{{6}}){_VALUE}",
        lambda match: _is_password(match) and _is_token(match),
    ),
    _Rule(
        "password",
        ("密码", "口令", "パスワード"),
        rf"(?:密码|口令|パスワード)\**(?:[:：=是为は]|改[为成]了?|换成了?)[:：]?{_VALUE}",
        _is_password,
    ),
)

# The body ends at the END line or, if that was cut off, where the base64 stops.
_PRIVATE_KEY = (
    r"-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----"
    r"((?:(?:\s|\\n|>)*+(?:(?:Proc-Type|DEK-Info|Version|Comment): [^\n]*+"
    r"|[A-Za-z0-9+/=]{16,}+|[A-Za-z0-9+/=]++(?=(?:\s|\\n|>)*+(?:=\S{4}\s*)?-----END)))++)"
)


def mask(text: str) -> str:
    """`text` with each recognised secret replaced. The number of lines stays the same."""
    return _masked(text, _find(text))


def mask_file(data: bytes) -> tuple[bytes, list[Secret]]:
    """A file's bytes with only the lines that hold a secret changed, and where those are."""
    lines = split_lines(data)
    text = "\n".join(line.text for line in lines)
    spans = _find(text)
    if not spans:
        return data, []
    masked = zip(lines, _masked(text, spans).split("\n"), strict=True)
    raw = b"".join(
        line.raw if line.text == safe else line.saying(safe).raw for line, safe in masked
    )
    found: dict[int, str] = {}
    number, counted_to = 1, 0
    for start, _, what in spans:
        number, counted_to = number + text.count("\n", counted_to, start), start
        found.setdefault(number, what)
    return raw, [Secret(number, what) for number, what in found.items()]


def _find(text: str) -> list[tuple[int, int, str]]:
    return sorted(_spans(text))


def _spans(text: str) -> Iterator[tuple[int, int, str]]:
    lowered = text.lower()
    if "private key" in lowered:
        for match in re.finditer(_PRIVATE_KEY, text):
            yield *match.span(1), "private key"
    for rule in _RULES:
        if any(cue in lowered for cue in rule.cues):
            for match in re.finditer(rule.pattern, text):
                if rule.confirm(match):
                    yield *match.span(match.lastindex or 0), rule.what


def _masked(text: str, spans: list[tuple[int, int, str]]) -> str:
    parts, done = [], 0
    for start, end, _ in spans:
        if end > done:
            start = max(start, done)
            parts += [text[done:start], re.sub(r"\S[^\n]*", MASK, text[start:end])]
            done = end
    return "".join(parts) + text[done:]
