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
_QUOTED = r"(?P<secret>(?:(?!(?P=quote))(?:\\++.?|[^\\\n]))++)"  # a clipped record has no closing quote
_BARE = r"""(?P<secret><[\w -]{1,80}>|\$\([^)\n]{0,200}\)|(?:[^\s"'\\`]|\\++(?!["']))++)"""
# initial-cluster-token is a cluster's label, not a credential, and some diagnoses and fixes turn on it.
_NAME = (
    r"(?:(?<!cluster[-_])token|password|passwd|(?<![a-z])(?-i:[Pp]wd)|passphrase|(?:secret|access|certificate|api|account|private)[-_]?key"
    r"|(?:client|app|api|shared)[-_]?secret|(?:amz|goog)-(?:signature|credential))"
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

# Each group has a hint that all its matches hold. Few texts have one, which spares start-up the compiling.
_BY_BEGINNING: dict[str, tuple[str, ...]] = {
    r"(?i)(?<!cluster[-_])token|pass[wp]|pwd|secret|(?:access|certificate|api|account|private)[-_]?key|-sig|-cred": (
        rf'(?P<quote>\\{{0,7}}")[A-Z0-9_]{{0,60}}(?i:{_NAME})=(?![$<]){_QUOTED}',
        rf"(?i:{_NAME}(?:{_IS}|{_VARIABLE_VALUE})|{_FLAG}{_NEXT_ARGUMENT}){_OPEN}{_QUOTED}",
        rf"(?i:{_NAME}[=:]|{_FLAG} {{1,8}}(?!-|(?:and|or|to|is|in|on|for|with|from|must|flag|option|that)\b)){_BARE}",
        # "token: it has expired" is prose
        rf"(?i:{_NAME}: |token is (?=\S{{0,40}}\d))(?![A-Za-z]++[,:]? [A-Za-z]){_BARE}",
    ),
    r"--user|--auth|-u\b|ETCDCTL_USER|user add": (
        rf"{_USER}{_OPEN}{_LOGIN}{_QUOTED}",
        rf"{_USER}{_LOGIN}{_OPEN}{_QUOTED}",
        rf"{_USER}{_LOGIN}{_BARE}",
    ),
    r"(?i)bearer|authorization": (
        rf"(?:Bearer|(?i:authorization){_IS}(?:{_QUOTE})?(?i:basic|bearer)) (?!(?i:tokens?|auth\w*)\b){_BARE}",
    ),
    r"(?i)[?&](?:sig|secret)": (r"""(?i:[?&](?:sig|signature|secret)=)(?P<secret>[^\s&"'\\]++)""",),
    "eyJ": (r"(?<![\w-])(?P<secret>eyJ[\w-]{8,}+(?:\.[\w-]++){0,2})",),
    "PRIVATE KEY": (r"PRIVATE KEY-----(?P<secret>[A-Za-z0-9+/=\s\\]{40,}+)",),
    "://": (rf"://(?P<secret>{_URL_USER}:(?!\d|(?i:port)\b)[A-Za-z][^\s/@\"\\]{{0,200}})$",),  # cut before its "@"
}
# Known only when they are whole: a URL's credentials, etcd's simple tokens, the join tokens of k3s and kubeadm.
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
_HINTS = [(lazy(hint), patterns) for hint, patterns in (_BY_BEGINNING | _BY_SHAPE).items()]
_SHAPE_HINTS = [(hint, patterns) for hint, patterns in _HINTS if hint.pattern in _BY_SHAPE]
# Every hint of _BY_BEGINNING has one of these. A bundle's thousands of paths seldom have.
_CUES = b"token,passw,pwd,passph,secret,key,sig,-cred,-u,--auth,user,bearer,authorization,eyj,://".split(b",")
_NAMES_ONE = BytesAhoCorasick(_CUES)
_NO_SECRET = (
    r"(?:<[\w -]+)?>[.,;:)\]}]*"  # a placeholder, or the end of a request with an empty token
    r"|\$(?:\{?[A-Z_][A-Z0-9_]*\}?|\(.*\))[.,;]?"  # a shell variable or substitution
    r"|/(?:etc|var|run|opt|home|root|usr|tmp|mnt|srv)/\S*"  # the file that holds it
    r"|(?:PASSWORD|TOKEN)[.,;]?"  # a placeholder in a manual's style
    r"|simple|jwt(?:,\S*)?"  # the values of etcd's --auth-token
)


def hide_secrets(text: str) -> str:
    may_name_one = _NAMES_ONE.find_matches_as_indexes(text.casefold().encode(errors="replace"))
    return _without(_HINTS if may_name_one else _SHAPE_HINTS, text)


def hide_whole_secrets(text: str) -> str:
    """Those that would not be recognised once the text is clipped, and so must go as soon as it is read."""
    return _without(_SHAPE_HINTS, text)


def _without(hints: list[tuple[re.Pattern[str], tuple[str, ...]]], text: str) -> str:
    for hint, patterns in hints:
        for pattern in patterns if hint.search(text) else ():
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
