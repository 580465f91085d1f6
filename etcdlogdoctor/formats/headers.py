"""The text formats: capnslog, raft, zap's console, klog, logrus, gRPC and Bitnami's scripts."""

import re
from typing import NamedTuple

from etcdlogdoctor.formats.timestamps import FULL
from etcdlogdoctor.patterns import lazy

_LEVELS = {
    name: level
    for level, names in {
        "debug": "d t debug debu trace trac",
        "info": "i n info notice",
        "warn": "w warn warning",
        "error": "e error erro err dpanic",
        "fatal": "c f fatal fata critical crit",
        "panic": "panic pani",
    }.items()
    for name in names.split()
}
_WORD = r"(?i:debug|info|warn|warning|error|dpanic|panic|fatal)"

# Each ends where the message starts.
_HEADERS = {
    "capnslog": rf"(?:(?P<stamp>{FULL}) (?:\[\S+\] )?)?(?P<level>[CEWNIDT]) \| (?:(?P<package>[\w/.-]+): )?",
    "raft": rf"raft ?(?P<stamp>{FULL}) (?:(?P<level>DEBUG|INFO|WARN|ERROR|FATAL): )?",
    "console": rf"(?P<stamp>{FULL}|\d\.\d+e\+09)(?:\t|#011| +)(?P<level>{_WORD})(?:\t|#011| +)",
    "klog": r"(?P<level>[IWEF])(?P<stamp>[0-9]{4} [0-9:.]++) ++[0-9]++ [^ \n]++(?<=\]) ",
    "logrus": r't(?:ime|s)="?+(?P<stamp>(?<=")[^"\n]{10,40}+|[^\s"=]{10,40}+)"?+ level=(?P<level>\w++) ',
    "logrus-terminal": rf"(?P<level>DEBU|INFO|WARN|ERRO|FATA|PANI)\[(?:(?P<stamp>{FULL})|\d+)\] ?",
    "grpc": rf"(?P<level>INFO|WARNING|ERROR|FATAL): (?P<stamp>{FULL}) ",
    "bitnami": r"(?:etcd)? ?\d\d:\d\d:\d\d\.\d\d(?: +(?P<level>[A-Z]{4,5}) +==> ?| |$)",
}


def _unnamed(pattern: str) -> str:
    return re.sub(r"\(\?P<\w+>", "(?:", pattern)


LOGGER_NOTICE = "[WARNING] Deprecated '--logger"  # 3.4 prints it before it has a logger
PANIC_START = (
    r"panic: |fatal error: |goroutine \d+ [^\[]{0,60}\[running|unexpected fault address|runtime: out of memory"
    r"|SIG(?:ABRT|BUS|FPE|ILL|QUIT|SEGV|SYS|TRAP): |runtime: failed to create new OS thread|runtime/cgo: pthread_create"
    r"|Exception 0xc0[0-9a-f]{6} "
)
RECORD_START = (
    "(?:"
    + "|".join([r'\{\s*+(?:\\*+"|$)', PANIC_START, re.escape(LOGGER_NOTICE), *map(_unnamed, _HEADERS.values())])
    + ")"
)
FOREIGN_START = f"(?:{_unnamed(_HEADERS['klog'])}|{_unnamed(_HEADERS['logrus'])})"
ETCD_TEXT_START = lazy(rf"raft{FULL} |(?:{FULL} (?:\[\S+\] )?|(?<= )|^)[CEWNID] \| [\w/.-]+: ")
# Lines with no header that people paste below a log: events, and what systemd, a shell or a runtime says last.
STANDS_ALONE = lazy(
    r"\s*+(?:(?:(?:\w{1,9}|<unknown>) ++)?(?:Normal|Warning) ++[A-Z][a-z]\w++ |Container \S++ failed \w++ probe"
    r"|[\w@.-]++\.service: [A-Z]|\S++: line \d++: |\S++ exited with code \d"
    r"|(?:Killed|signal: killed|exit status \d++)\s*+$)"
)

_RECORD_START = lazy(RECORD_START)
_PATTERNS = [(kind, lazy(pattern)) for kind, pattern in _HEADERS.items()]


class Header(NamedTuple):
    kind: str
    level: str
    stamp: str | None
    package: str
    rest: str


def starts_record(text: str) -> bool:
    return _RECORD_START.match(text) is not None


def header_length(text: str) -> int:
    found = _RECORD_START.match(text)
    return found.end() if found else 0


def level_named(name: object) -> str:
    return _LEVELS.get(name.lower(), "") if isinstance(name, str) else ""


def split_header(text: str) -> Header | None:
    for kind, pattern in _PATTERNS:
        if found := pattern.match(text):
            said = found.groupdict()
            # Go's logger writes raft's panics with no level.
            level = level_named(said["level"]) or ("panic" if kind == "raft" else "")
            return Header(kind, level, said.get("stamp"), said.get("package") or "", text[found.end() :])
    return None
