"""Finds the names and addresses in a text, by their shape or by what stands beside them."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Literal, NamedTuple

Kind = Literal["member", "host", "ip", "user", "key"]


class Mention(NamedTuple):
    start: int
    end: int
    kind: Kind
    name: str


_Q = r'\\{0,7}"'
_IS = rf"{_Q}: ?{_Q}"
_NAME = r"\w[\w.-]{0,252}(?<![.-])"
_ARGUMENT = (
    r" (?![a-z]++[,.]?(?: (?!--)|\n)|[a-z]++[,.]$|(?:and|or) )"  # not the next word of a sentence about the flag
)
_KEY = r'(?>[^"\\]|\\++[^"\\])++'
_LABELS = r"(?:[\w-]{1,63}\.){1,10}"
_DOMAINS = (
    r"com|net|org|edu|gov|mil|biz|info|dev|app|xyz|tech|site|online|cloud|arpa|example|test|invalid"
    r"|local|localdomain|internal|intra|intranet|lan|lab|home|corp|private|svc|consul"
)
_FILE_TYPES = r"(?:go|sh|py|rb|rs|js|ts|cc|md|db|gz|xz|so|pb|id|ip|log|txt|out|err|csv|jsonl?|ya?ml|java|zst|zip)\b"
_PATTERNS: tuple[tuple[Kind, str], ...] = (
    ("ip", r"(?<!\d)(?<!\d\.)((?:\d{1,3}\.){3}\d{1,3})(?!\.?\d)"),
    ("ip", r"(?<![\w:])((?:[0-9a-fA-F]{0,4}:){2,8}(?:[0-9a-fA-F]{1,4})?)(?!\w|\.\d)"),
    ("member", rf"(?<![\w.-])(?<!\w=)({_NAME})=(?:https?|unixs?)://"),
    ("member", rf"(?:--initial-cluster|ETCD_INITIAL_CLUSTER)=({_NAME})="),
    ("member", rf"(?:{_Q}(?:member-)?name{_IS}|\{{Name:|--name(?:=|{_ARGUMENT}|{_Q},{_Q}))({_NAME})"),
    ("member", rf"(?:ETCD_NAME=|local name {_Q})({_NAME})"),
    ("host", rf"://(?:[^\s/@]{{1,200}}@)?({_NAME})"),
    ("host", rf"(?:{_Q}(?:server-name|host|hostname|node){_IS}|ServerName:? {_Q})({_NAME})"),
    ("host", rf"\b(?:etcd-endpoints|endpoint|passthrough|dns)://[\w-]{{0,60}}/({_NAME}):\d"),  # gRPC's targets
    ("host", rf"\betcd-collect-({_NAME})-\d{{8}}T\d{{6}}"),
    ("host", rf"\bpod:? etcd-(?!\d+\b)({_NAME})"),  # a static pod is named after its node
    ("host", rf"\blookup ({_NAME})(?: on |: )"),
    ("host", rf"\bdial tcp ({_NAME}):\d"),
    ("host", rf"(?<![\w.-])({_LABELS}(?:{_DOMAINS}|(?!{_FILE_TYPES})[a-z]{{2}}))(?!\.?[\w(-])"),
    ("host", rf"(?<![\w./-])({_LABELS}(?!{_FILE_TYPES})[a-z]{{2}}[a-z0-9-]{{0,40}}):\d{{2,5}}\b"),
    ("user", rf"(?<![\w.+-])([\w.+-]{{1,64}}@{_LABELS}(?!{_FILE_TYPES}|service\b)[a-z]{{2,24}})(?![\w-])"),
    ("user", rf"(?:candidate authority certificate|\bCommonName:?|\b(?:issuer|subject){_Q}:) ?{_Q}({_KEY})"),
    ("user", r"""\b(?:CN|OU?)=([^\s,/"'\\](?:[^,/"'\\\n]{0,62}[^\s,/"'\\](?=[,/"'\\])|[^\s,/"'\\]*+))"""),
    ("key", rf"\b(?:Path|Val|PrevValue):{_Q}({_KEY})"),  # a request of the v2 API
    ("key", r"""/v2/keys(/[^\s"'\\?;,)]++)"""),
    ("key", r"""[?&](?:value|prevValue)=([^\s"'\\&;,)]++)"""),
    ("key", r"(?:discovery\.etcd\.io|/_etcd/registry)/([\w-]{8,200})"),  # whoever has it can join the cluster
    ("user", rf"(?:{_Q}(?:user|user-?name|common-name){_IS}|\b(?:user_?name|authenticate:<name):(?:{_Q})?)({_NAME})"),
    (
        "user",
        rf"(?:auth_user_\w{{1,20}}:<(?:name|user):(?:{_Q})?|(?:--user(?:=|{_ARGUMENT})|ETCDCTL_USER=)['\"]?)({_NAME})",
    ),
    ("user", rf"\b(?:(?:password|token \S{{1,40}}) for user|(?:a|new) user:|CN ?=) ?({_NAME})"),
    ("user", rf"(?:/home/|/Users/|\\Users\\)({_NAME})"),
    ("key", rf"(?:\b(?:key|range_end):{_Q}|{_Q}(?:key|range[-_]end){_IS})({_KEY})"),
    ("key", r'\b(?:range_begin|range_end|key):([^\s;"\\][^;"]{0,500});'),
    ("key", r"""(?<![\w/])(/(?:registry|kubernetes\.io|openshift\.io)/[^\s"'\\;,)]*+)"""),
)
# Lists of the names in a certificate.
_HOST_LISTS = (
    r"(?:certificate is valid for |is not valid for (?!the |any )|, names="
    rf"|dns-names{_Q}: ?\[|DNSNames \[)([^\]\n()]{{1,2000}})"
)
_HOST_IN_LIST = rf"(?:^|, not |, |\")({_NAME})(?=[,\\\"]|$)"

# These say nothing about anyone, and a diagnosis can turn on them.
_ANONYMOUS = {"0.0.0.0", "127.0.0.1", "::", "::1", "::ffff", "localhost"}
_PUBLIC_HOST = (
    r"(?:[\w-]+\.)*(?:etcd\.io|kubernetes\.io|k8s\.io|x-k8s\.io|k3s\.io|rke2\.io|talos\.dev|siderolabs\.com|openshift\.io"
    r"|redhat\.com|bitnami\.com|kubeblocks\.io|github\.com|golang\.org|uber\.org|ghcr\.io|gcr\.io|quay\.io|docker\.io)"
)


def mentions(text: str) -> Iterator[Mention]:
    for kind, pattern in _patterns():
        for match in pattern.finditer(text):
            name = _address(match[1]) if kind == "ip" else match[1]
            if name and _is_private(kind, name):
                yield Mention(match.start(1), match.start(1) + len(name), kind, name)
    for listed in re.finditer(_HOST_LISTS, text):
        for match in re.finditer(_HOST_IN_LIST, listed[1]):
            if _is_private("host", match[1]):
                yield Mention(listed.start(1) + match.start(1), listed.start(1) + match.end(1), "host", match[1])


def is_public(host: str) -> bool:
    return host in _ANONYMOUS or re.fullmatch(_PUBLIC_HOST, host) is not None


@cache
def _patterns() -> list[tuple[Kind, re.Pattern[str]]]:
    return [(kind, re.compile(pattern)) for kind, pattern in _PATTERNS]


def _is_private(kind: Kind, name: str) -> bool:
    if kind == "member" and re.search(r"(?i)(?:urls?|endpoints?|cluster|server|addr|address|target)$", name):
        return False  # a setting, as in ETCD_LISTEN_PEER_URLS=https://...
    if kind == "host" and re.fullmatch(r"0x[0-9a-f]+", name):
        return False  # a pointer, in a target such as etcd-endpoints://0xc000123456/
    return not is_public(name) and not (kind == "host" and _address(name))


def _address(candidate: str) -> str | None:
    """The address that a candidate starts with: a port or a colon may follow it."""
    from ipaddress import ip_address

    for text in (candidate, candidate.rpartition(":")[0]):
        try:
            ip_address(text)
        except ValueError:
            continue
        return text
    return None
