"""Hides tokens, passwords and credentials.

Each pattern starts at a literal or at the start of a word, and is bounded or never gives back what it took,
so the time is linear in the text.
"""

import re
from functools import cache

from ahocorasick_rs import BytesAhoCorasick

from etcdlogdoctor.diagnosis import Diagnosis
from etcdlogdoctor.patterns import lazy
from etcdlogdoctor.privacy.strings import map_strings

HIDDEN = "<hidden>"

_QUOTE = r"""\\{0,7}["']"""  # JSON inside JSON escapes its quotes once, three times or seven
_OPEN = rf"(?P<quote>{_QUOTE})"
_QUOTED = r"(?P<secret>(?>(?!(?P=quote))(?:\\++.?|[^\\\n]))++)"  # a clipped record has no closing quote
_BARE = r"""(?P<secret><[\w -]{1,80}>|\$\([^)\n]{0,200}\)|(?>[^\s"'\\`]|\\++(?!["']))++)"""
_KINDS = {
    "key": ("secret", "access", "certificate", "api", "account", "private"),
    "secret": ("client", "app", "api", "shared"),
}
# initial-cluster-token is a cluster's label, not a credential, and some diagnoses and fixes turn on it.
_NAME = (
    r"(?:(?<!cluster[-_])token|password|passwd|(?<![a-z])(?-i:[Pp]wd)|passphrase"
    rf"|(?:{'|'.join(_KINDS['key'])})[-_]?key|(?:{'|'.join(_KINDS['secret'])})[-_]?secret"
    r"|(?:amz|goog)-(?:signature|credential))"
)
_FLAG = rf"--[\w-]{{0,40}}{_NAME}"
_NEXT_ARGUMENT = rf"(?: {{1,8}}|{_QUOTE}, ?)"
_IS = rf"(?:{_QUOTE})? ?[:=] ?"
_VARIABLE_VALUE = rf"{_QUOTE}, ?{_QUOTE}variable-value{_IS}"
_USER_KEY = r"--user(?:name)?|--auth|(?<![\w-])-u|ETCDCTL_USER(?:NAME)?|user add"
_USER = rf"(?:(?:{_USER_KEY})(?:=|{_NEXT_ARGUMENT}|{_VARIABLE_VALUE}))"
_LOGIN = r"""(?!\d{1,10}:\d)[^\s:"'\\]{1,100}:"""  # 1000:1000 is Docker's user and group
_URL_USER = r"""[^\s/:@"'\\\[]{0,100}"""
# In "root:12/ab@db" the number begins a password. It is a port if it is a usual one, or a longer path follows.
_PORT = r"(?:(?:80|443|2379|2380|2381|6443|8080|8443|9345|10250)[/,]|\d{1,5}/[^@]{0,200}/)"

_NAME_CUES = ("token", "passw", "passph", "pwd", "-sig", "-cred")
_PAIR_CUES = [kind + dash + word for word, kinds in _KINDS.items() for kind in kinds for dash in ("", "-", "_")]

# All matches of a group hold one of its cues, in any case. Few texts do, which spares compiling and searching.
_BY_BEGINNING: dict[tuple[str, ...], tuple[str, ...]] = {
    (*_NAME_CUES, *_PAIR_CUES): (
        rf'(?P<quote>\\{{0,7}}")[A-Z0-9_]{{0,60}}(?i:{_NAME})=(?![$<]){_QUOTED}',
        rf"(?i:{_NAME}(?:{_IS}|{_VARIABLE_VALUE})|{_FLAG}{_NEXT_ARGUMENT}){_OPEN}{_QUOTED}",
        rf"(?i:{_NAME}[=:]|{_FLAG} {{1,8}}(?!-|(?:and|or|to|is|in|on|for|with|from|must|flag|option|that)\b)){_BARE}",
        # "token: it has expired" is prose
        rf"(?i:{_NAME}: |token is (?=\S{{0,40}}\d))(?![A-Za-z]++[,:]? [A-Za-z]){_BARE}",
    ),
    ("--user", "--auth", "etcdctl_user", "user add", *(f"-u{following}" for following in "= \"'\\")): (
        rf"{_USER}{_OPEN}{_LOGIN}{_QUOTED}",
        rf"{_USER}{_LOGIN}{_OPEN}{_QUOTED}",
        rf"{_USER}{_LOGIN}{_BARE}",
    ),
    ("bearer", "authorization"): (
        rf"(?:Bearer|(?i:authorization){_IS}(?:{_QUOTE})?(?i:basic|bearer)) (?!(?i:tokens?|auth\w*)\b){_BARE}",
    ),
    ("?sig", "&sig", "?secret", "&secret"): (r"""(?i:[?&](?:sig|signature|secret)=)(?P<secret>[^\s&"'\\]++)""",),
    ("eyj",): (r"(?<![\w-])(?P<secret>eyJ[\w-]{8,}+(?:\.[\w-]++){0,2})",),
    ("private key",): (r"PRIVATE KEY-----(?P<secret>[A-Za-z0-9+/=\s\\]{40,}+)",),
    # A URL that was cut before its "@".
    ("://",): (rf"://(?P<secret>{_URL_USER}:(?!\d|(?i:port)\b)[A-Za-z][^\s/@\"\\]{{0,200}})$",),
}
# Known only when they are whole: a URL's credentials, etcd's simple tokens, the join tokens of k3s and kubeadm.
# Each has a hint that is quick to search for.
_BY_SHAPE: dict[str, tuple[str, ...]] = {
    r"@(?!v\d+\.\d)": (
        rf"""://(?P<secret>{_URL_USER}:(?!{_PORT})(?:(?!://)[^\s"\\]){{1,400}}|[^\s/"\\]{{1,400}})@(?!v\d+\.\d)""",
    ),
    r"\.\d(?<=[A-Za-z]{16}\.\d)": (r"(?<![\w./-])(?=[a-z]{0,15}[A-Z])(?P<secret>[A-Za-z]{16}\.\d++)(?![\w-])",),
    "K10": (r"""(?P<secret>K10[0-9a-f]{64}::[^\s"'\\]++)""",),
    r"\.[a-z0-9]{16}": (
        r"(?<![\w./-])(?=[a-z.]{0,22}\d)(?P<secret>[a-z0-9]{6}\.(?![0-9a-f]{16})[a-z0-9]{16})(?![\w-]|\.\w)",
    ),
}
_SHAPE_HINTS = [(lazy(hint), patterns) for hint, patterns in _BY_SHAPE.items()]
_CUED = [(cue, patterns) for cues, patterns in _BY_BEGINNING.items() for cue in cues]
_CUES = BytesAhoCorasick([cue.encode() for cue, _ in _CUED])
_NO_SECRET = (
    r"(?:<[\w -]+)?>[.,;:)\]}]*"  # a placeholder, or the end of a request with an empty token
    r"|\$(?:\{?[A-Z_][A-Z0-9_]*\}?|\(.*\))[.,;]?"  # a shell variable or substitution
    r"|/(?:etc|var|run|opt|home|root|usr|tmp|mnt|srv)/\S*"  # the file that holds it
    r"|(?:PASSWORD|TOKEN)[.,;]?"  # a placeholder in a manual's style
    r"|simple|jwt(?:,\S*)?"  # the values of etcd's --auth-token
)


def hide_secrets(text: str) -> str:
    searched = text.casefold().replace("cluster-token", "").encode(errors="replace")  # which every start logs
    cued = sorted({at for at, _, _ in _CUES.find_matches_as_indexes(searched, overlapping=True)})
    for patterns in dict.fromkeys(_CUED[at][1] for at in cued):
        text = _without(patterns, text)
    return hide_whole_secrets(text)


def hide_whole_secrets(text: str) -> str:
    """Those that would not be recognised once the text is clipped, and so must go as soon as it is read."""
    for hint, patterns in _SHAPE_HINTS:
        if hint.search(text):
            text = _without(patterns, text)
    return text


def _without(patterns: tuple[str, ...], text: str) -> str:
    for pattern in patterns:
        text = _compiled(pattern).sub(_hide, text)
    return text


def without_secrets(diagnosis: Diagnosis) -> Diagnosis:
    return map_strings(diagnosis, lambda text, _: hide_secrets(text))


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern)


def _hide(match: re.Match[str]) -> str:
    if re.fullmatch(_NO_SECRET, match["secret"]):
        return match[0]
    start, end = match.span("secret")
    return match.string[match.start() : start] + HIDDEN + match.string[end : match.end()]
