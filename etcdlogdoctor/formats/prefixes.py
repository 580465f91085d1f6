"""What collectors put in front of a line. Each prefix is peeled on its own, so they nest in any order."""

import re
from typing import NamedTuple

from etcdlogdoctor.formats.headers import RECORD_START, starts_record
from etcdlogdoctor.formats.timestamps import ANY, FULL, Stamp, parse_stamp
from etcdlogdoctor.patterns import lazy

_MAX_PREFIXES = 12
_MAX_PREFIX_WORDS = 8
_MAX_LEARNED = 1000

_Table = list[tuple[str, re.Pattern[str]]]
_Prefix = tuple[str, re.Match[str]]  # the kind of name that it gives, and its match
Writer = tuple[str, str, tuple[str, ...]]  # whose lines these are, among the several that take turns in a log


class Wrapper(NamedTuple):
    """What the prefixes and envelopes around a record say about it."""

    label: str = ""  # the names of its host, pod or container, outermost first
    program: str = ""
    via: str = ""  # the kind of the innermost name: pod, host or docker
    stamp: Stamp | None = None
    partial: bool = False  # the line goes on in the next one
    streams: tuple[str, ...] = ()  # stdout or stderr, as each container runtime around it says

    @property
    def writer(self) -> Writer:
        return self.label, self.program, self.streams

    def inside(self, name: str = "", program: str = "", via: str = "", stamp: Stamp | None = None) -> "Wrapper":
        label = f"{self.label} {name[:253]}".strip() if name and name not in self.label.split() else self.label
        program = program[:253] or self.program
        return Wrapper(label, program, via or self.via, stamp or self.stamp, self.partial, self.streams)


_NAME = r"[\w.@-]{1,253}+"
_POD = r"(?=[a-z0-9.]*[\d-]|etcd)[a-z0-9][a-z0-9.-]{0,252}"
_PROGRAM = r"(?P<program>[\w./@()-]{1,80}+)"
_STAMP = rf"(?P<stamp>{ANY})"
_CARRIED = rf"(?={RECORD_START}|\[?{ANY}|\[talos\]|\[pod/|(?:user|kern): )"
_SYSLOG_TIME = (
    rf"(?:<\d+>|[A-Z][a-z]{{2}} (?=\d{{4}}))?(?P<stamp>{ANY}|\d{{10}}\.\d{{6}})"
    rf"(?: (?:[A-Z]{{3,5}}|[+-]\d\d)(?= {_NAME} \S+\]:))?"
)
# "rpc error: " and "exec /bin/etcd: " are no host and program.
_PROSE = r"(?:etcd |exec |[A-Z]+ |\S+ (?:panic|[Ee]rror|failed|runtime|tls|x509):)"
_NOT_BITNAMI = r"(?!\d\d:\d\d:\d\d\.\d\d )"
_ETCD_CONTAINER = rf"(?P<program>etcd)(?:$| {_NOT_BITNAMI}(?! ++[A-Za-z]))"


def _table(*rows: tuple[str, str]) -> _Table:
    return [(via, lazy(pattern)) for via, pattern in rows]


# The kind of name that each gives, and its pattern. The first that matches is taken.
_PREFIXES = _table(
    # CRI
    ("", rf"(?P<stamp>{FULL}) (?P<stream>stdout|stderr) (?P<tag>[PF])(?::\S+)?(?: |$)"),
    # kubectl --prefix
    ("pod", rf"\[pod/(?P<name>{_NAME})/(?P<program>{_NAME})\] ?"),
    # syslog and the journal: RFC 5424, with a process id, and without
    ("host", rf"<\d+>1 {_STAMP} (?P<name>{_NAME}) (?P<program>\S+) \S+ \S+ (?:-|(?:\[[^\]]*\])+) ?"),
    ("host", rf"(?:{_SYSLOG_TIME}|\[ *\d+\.\d+\]) (?P<name>{_NAME}|<\S+>) {_PROGRAM}\[\d+\]: ?"),
    ("host", rf"{_SYSLOG_TIME} (?!{_PROSE})(?P<name>{_NAME}|<\S+>) {_PROGRAM}: "),
    # logcli
    ("pod", rf'{_STAMP} \{{(?P<labels>(?:[\w.]+="[^"]*",? ?)*)\}} +'),
    # cloud-init and dmesg
    ("", rf"(?:\[{_STAMP}\]:?|\[ *\d+\.\d{{3,}}\]) ?"),
    # kubectl --timestamps and GitHub Actions
    ("", rf"{_STAMP}(?: |\t|$)"),
    # Grafana's download, in front of the time
    ("", r"\d{13}\t"),
    # gh run view --log
    ("", rf"[^\t]{{1,200}}\t[^\t]{{1,200}}\t(?={FULL} )"),
    # a journal line that lost its time
    ("", rf" ?{_PROGRAM}\[\d+\]: "),
    # talosctl logs and dmesg
    ("host", r"(?P<name>\d{1,3}(?:\.\d{1,3}){3}|[0-9a-f]{1,4}:[0-9a-f]{0,4}:[0-9a-f:]{1,30}): "),
    ("", r"(?:user|kern|daemon): +(?:emerg|alert|crit|err|warning|notice|info|debug): "),
    # compose
    ("docker", rf"(?![CEWNID] )(?P<program>(?P<name>{_NAME})) +\| ?"),
    # stern, for a container named etcd
    ("pod", rf"(?:[a-z0-9-]+ (?=\S+ etcd {_NOT_BITNAMI}))??(?P<name>{_POD}) {_ETCD_CONTAINER}"),
    # bullets, quotation marks and line numbers
    ("", rf"(?=[ \t*>`(\d-])[ \t*>`-]*+(?:\d{{1,9}}[:\t]|\([\w.-]+\) )?{_CARRIED}"),
)
# These could be ordinary words, so they count only in front of a record, or once they were seen there.
_ANY_NAME = r"(?P<name>(?=[\w./])(?=[^\s\d./{-]*+[\d./-]|etcd)[\w./@\[\]-]{1,253}?)"
_LOOSE_PREFIXES = _table(
    # stern, for any container
    ("pod", rf"(?:[a-z0-9-]+ )??(?P<name>{_POD}) (?!etcd \d\d:)(?P<program>[a-z][a-z0-9-]*) {_CARRIED}"),
    # a name in brackets, or before a colon or an arrow
    ("", rf"\[?{_ANY_NAME}(?:\]:?|:\d+:|:| ?>| -)? ?{_CARRIED}(?<![\w./-])"),
    # a name with nothing after it: aws logs tail puts indented JSON on the lines below
    ("", rf"{_ANY_NAME} $"),
)
_NAME_FIRST = lazy(rf"{_ANY_NAME}:? ")
_LOKI_NAME = lazy(r'\b(?:pod|pod_name|instance|host|hostname|node|node_name|nodename)="([^" ]+)"')
_LOKI_PROGRAM = lazy(r'\b(?:container|container_name|unit)="([^" ]+)"')


class Peeler:
    def __init__(self) -> None:
        self._learned: dict[str, _Prefix] = {}

    def peel(self, line: str, wrapper: Wrapper) -> tuple[str, Wrapper]:
        """The line without its prefixes, and what they said."""
        for _ in range(_MAX_PREFIXES):
            if not line or starts_record(line) or not (prefix := self._prefix(line)):
                break
            via, found = prefix
            said = found.groupdict("")
            if labels := said.get("labels"):
                said["name"] = " ".join(_LOKI_NAME.findall(labels))
                said["program"] = "".join(_LOKI_PROGRAM.findall(labels)[:1])
            wrapper = wrapper.inside(
                said.get("name", ""), said.get("program", ""), via, parse_stamp(said.get("stamp") or None)
            )
            line = line[found.end() :]
            if said.get("stream") and len(wrapper.streams) < _MAX_PREFIXES:  # each may cost a pass over the line
                is_partial = wrapper.partial or said["tag"] == "P"
                wrapper = Wrapper(*wrapper[:4], is_partial, (*wrapper.streams, said["stream"]))
                if wrapper.partial:
                    break
        return line, wrapper

    def split_trailing(self, text: str, like: Wrapper) -> tuple[str, Wrapper]:
        """Where a paste has joined lines, the text may end in the next line's prefix. Gives both apart."""
        start = len(text)
        for _ in range(_MAX_PREFIX_WORDS if like.label else 0):
            start = text.rfind(" ", 0, max(0, start - 1)) + 1
            rest, wrapper = self.peel(text[start:] + '{"', Wrapper())
            if (
                rest == '{"'
                and wrapper.label
                and (wrapper.via, bool(wrapper.program)) == (like.via, bool(like.program))
            ):
                return text[:start], like if wrapper.writer == like.writer and not wrapper.stamp else wrapper
            if not start:
                break
        return text, like

    def _prefix(self, line: str) -> _Prefix | None:
        head = line[:1000]
        if prefix := _first(_PREFIXES, head):
            return prefix
        if prefix := _first(_LOOSE_PREFIXES, head) or _name_before_a_prefix(head):
            if len(self._learned) < _MAX_LEARNED:
                self._learned[prefix[1][0]] = prefix
            return prefix
        if self._learned:
            words = head.split(" ", 3)
            for count in (3, 2, 1):
                if known := self._learned.get(" ".join(words[:count]) + " "):
                    return known
        return None


def _first(table: _Table, head: str) -> _Prefix | None:
    for via, pattern in table:
        if (found := pattern.match(head)) and found.end():
            return via, found
    return None


def _name_before_a_prefix(head: str) -> _Prefix | None:
    name = _NAME_FIRST.match(head)
    inner = name and _first(_PREFIXES, head[name.end() :])
    return ("", name) if name and inner and inner[0] else None


def peel_whole(line: bytes) -> tuple[str, Wrapper]:
    """For a line that must stand alone. Raises ValueError if it goes on in the next."""
    text, wrapper = Peeler().peel(line.decode(errors="replace"), Wrapper())
    if wrapper.partial:
        raise ValueError("a partial line")
    return text, wrapper
