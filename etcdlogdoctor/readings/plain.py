"""etcdctl's default format, in which each line stands alone."""

from etcdlogdoctor.patterns import lazy
from etcdlogdoctor.readings.answers import Row, answer_of, wants_a_login
from etcdlogdoctor.readings.output import Answer, Command

_ENDPOINT = r"(?P<endpoint>(?:\w+://)?[\w.\[\]:%-]{1,255}:\d{1,5})"
_SIZE = r"[\d.]{1,8} [kMGT]?B"
_BOOL = "true|false"
_STATUS = rf"{_ENDPOINT}, (?P<id>[0-9a-f]{{1,16}}), (?P<version>\d+\.\d+\.[^\s,]+), "
_RAFT = r"(?P<raftterm>\d+), (?P<raftindex>\d+)"
_FROM_3_4 = rf"(?P<isleader>{_BOOL}), (?P<islearner>{_BOOL}), {_RAFT}, (?P<raftappliedindex>\d+),(?P<errors>.*)"
_FORMS: tuple[tuple[Command, str], ...] = (
    ("status", rf"{_STATUS}(?P<dbsize>{_SIZE}), (?P<isleader>{_BOOL}), {_RAFT}"),
    ("status", rf"{_STATUS}(?P<dbsize>{_SIZE}), {_FROM_3_4}"),
    ("status", rf"{_STATUS}[\d.]*, (?P<dbsize>{_SIZE}), (?P<inuse>{_SIZE}), -?\d+%, (?P<quota>{_SIZE}), {_FROM_3_4}"),
    ("health", rf"{_ENDPOINT} is healthy: successfully committed proposal: took = \S+"),
    ("health", rf"{_ENDPOINT} is unhealthy: (?:failed to (?:commit proposal|connect): )?(?P<error>.+)"),
    (
        "members",
        r"(?P<id>[0-9a-f]{1,16}), (?:un)?started, (?P<name>[^,]*), (?P<peerurls>\S+),"
        rf"(?: (?P<clienturls>\w+://\S+:\d+/?|unixs?://\S+?)?(?:, (?P<islearner>{_BOOL}))?)?",
    ),
    ("alarms", r"(?:memberID: ?(?P<id>\d{1,20}) +)?alarm: ?(?P<alarm>NOSPACE|CORRUPT)"),
    ("hashes", rf"{_ENDPOINT}, (?P<hash>\d{{1,10}})(?:, (?P<hashrevision>\d+))?"),
    ("snapshot", rf"[0-9a-f]{{1,8}}, (?P<revision>\d+), \d+, (?P<size>{_SIZE})(?:,.*)?"),
)
_PATTERNS = [(command, lazy(form)) for command, form in _FORMS]
_FAILURE = lazy(rf"Failed to get the (?P<what>status|hash) of endpoint {_ENDPOINT} \((?P<error>.*)")
_ABSENT = lazy(rf"{_ENDPOINT} has (?P<error>no etcd process) on its node")  # `collect` writes this
_BEGUN = lazy(
    rf"{_ENDPOINT}(?:, [0-9a-f]{{12,16}},|, [0-9a-f]{{1,16}}$| is (?:un)?healthy:(?: succ| f|$))"
    r"|[0-9a-f]{12,16}, (?:un)?started,|memberID: ?\d+(?: +a[a-z]*:? ?[A-Z]*)?$"
)


def plain_answer(line: int, text: str) -> tuple[Command, Answer] | None:
    if absent := _ABSENT.fullmatch(text):
        return "status", Answer(line, text, absent["endpoint"], error=absent["error"], is_absent=True)
    if failure := _FAILURE.match(text):
        error = failure["error"].removesuffix(")") or "no answer"
        error = "" if wants_a_login(error) else error
        return "status" if failure["what"] == "status" else "hashes", Answer(
            line, text, failure["endpoint"], error=error
        )
    for command, pattern in _PATTERNS:
        if found := pattern.fullmatch(text):
            row: Row = {**found.groupdict(), "health": "error" not in found.groupdict()}
            if command == "alarms" and row["id"]:
                row = {**row, "id": int(row["id"])}
            return command, answer_of(command, row, line, text)
    return None


def is_cut_off(text: str) -> bool:
    """Of a line that gave no answer."""
    return _BEGUN.match(text) is not None
