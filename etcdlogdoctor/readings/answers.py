"""Makes an answer of a row. Tables, fields and JSON name things alike, but for case, spaces and a few words."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from etcdlogdoctor.patterns import lazy
from etcdlogdoctor.readings.output import Answer, Command, Malformed, is_endpoint
from etcdlogdoctor.units import quantity, release

Row = Mapping[str, Any]

_MAX_TEXT = 2000
_SYNONYMS = {
    "memberid": "id",
    "peeraddrs": "peerurls",
    "peerurl": "peerurls",
    "clientaddrs": "clienturls",
    "clienturl": "clienturls",
    "dbsizeinuse": "inuse",
    "dbsizequota": "quota",
    "alarmtype": "alarm",
    "totalkey": "keys",
    "totalkeys": "keys",
    "totalsize": "size",
}
_ID = lazy(r"[0-9a-f]{1,16}|\d{17,20}")
_ALARM = lazy(r"NOSPACE|CORRUPT")
_LOGIN = lazy(r"etcdserver: (?:user name|permission denied|authentication failed|invalid auth token)")
_ALARM_NUMBERS = {"1": "NOSPACE", "2": "CORRUPT"}


def key_of(heading: str) -> str:
    key = re.sub(r"[\s_]", "", heading).lower()
    return _SYNONYMS.get(key, key)


def command_of(keys: Iterable[str]) -> Command | None:
    """Which command prints a row with these keys."""
    telling: dict[Command, set[str]] = {
        "status": {"endpoint", "id", "version", "dbsize"},
        "health": {"endpoint", "health", "took"},
        "hashes": {"endpoint", "hash"},
        "members": {"id", "peerurls"},
        "alarms": {"alarm"},
        "snapshot": {"hash", "revision", "keys"},
    }
    return next((command for command, needed in telling.items() if needed <= set(keys)), None)


def answer_of(command: Command, row: Row, line: int, text: str) -> Answer:
    answer = Answer(line, text[:_MAX_TEXT], endpoint=_text(row, "endpoint"))
    answer.id, answer.cluster_id = member_id(row.get("id")), member_id(row.get("clusterid"))
    answer.is_learner = _is_true(row, "islearner")
    match command:
        case "status":
            _read_status(answer, row)
        case "health":
            _read_health(answer, row)
        case "members":
            answer.name = _text(row, "name") or None
            answer.peer_urls, answer.client_urls = _urls(row, "peerurls"), _urls(row, "clienturls")
            if not (answer.id and answer.peer_urls):
                raise Malformed("a member has no id or no peer URL")
        case "alarms":
            alarm = _text(row, "alarm")
            answer.alarms = alarms_in(_ALARM_NUMBERS.get(alarm, alarm))
        case "hashes":
            answer.hash, answer.compacted = _number(row, "hash"), _number(row, "compactrevision")
            answer.revision = _number(row, "hashrevision") or _number(row, "revision")
        case "snapshot":
            answer.revision, answer.size = _number(row, "revision"), _number(row, "size")
    return answer


def member_id(value: object) -> str | None:
    """In hex, as logs have it. JSON and fields give it in decimal, unless --hex is set."""
    if value is None or value in ("", "0", 0):
        return None
    if isinstance(value, bool) or not isinstance(value, int | str) or not _ID.fullmatch(str(value)):
        raise Malformed("an id is not one")
    return f"{int(value):x}" if isinstance(value, int) or len(value) > 16 else value


def alarms_in(text: str) -> frozenset[str]:
    return frozenset(_ALARM.findall(text))


def wants_a_login(error: str) -> bool:
    """Then the member has answered, and says nothing of its condition."""
    return _LOGIN.search(error) is not None


def _read_status(answer: Answer, row: Row) -> None:
    answer.version = _text(row, "version")
    answer.size, answer.in_use, answer.quota = (_number(row, key) or None for key in ("dbsize", "inuse", "quota"))
    answer.term, answer.index = _number(row, "raftterm"), _number(row, "raftindex")
    answer.applied, answer.revision = _number(row, "raftappliedindex"), _number(row, "revision")
    if not release(answer.version):
        raise Malformed("a version is not one")
    errors = _text(row, "errors")
    # Before 3.4 a status tells of no errors, and neither does an etcdctl of that time.
    tells_errors = "errors" in row and (release(answer.version) or ()) >= (3, 4)
    answer.alarms = alarms_in(errors) if tells_errors else None
    if (
        not answer.alarms
        and "no leader" not in errors
        and re.search(r"[^\W\d]", errors.replace("false", "").replace("true", ""))
    ):
        answer.error = errors  # one that a later etcd has added; 3.6's plain form goes on with other columns
    if "leader" in row:
        answer.leader = member_id(row["leader"])
        answer.is_leader = answer.leader is not None and answer.leader == answer.id
        answer.has_leader = answer.leader is not None
    else:
        answer.is_leader = _is_true(row, "isleader")
        answer.has_leader = "no leader" not in errors if tells_errors else answer.is_leader or None


def _read_health(answer: Answer, row: Row) -> None:
    error = _text(row, "error")
    if "Active Alarm" in error:  # etcdctl asks for alarms only after its read went through
        answer.is_healthy, answer.alarms = True, alarms_in(error)
    elif "Unable to fetch the alarm list" in error:  # as when authentication is on and no user is given
        answer.is_healthy = True
    elif "not supported for learner" in error:
        answer.is_learner = True
    elif not wants_a_login(error):
        answer.is_healthy = _is_true(row, "health")
        answer.error = "" if answer.is_healthy else error or "unhealthy"
        answer.has_leader = False if "no leader" in error else None
        answer.alarms = frozenset({"CORRUPT"}) if "corrupt cluster" in error else None


def _text(row: Row, key: str) -> str:
    value = row.get(key)
    items = value if isinstance(value, list) else [] if value is None else [value]
    return ",".join(map(str, items)).strip()[:_MAX_TEXT].encode(errors="replace").decode()


def _is_true(row: Row, key: str) -> bool:
    word = _text(row, key).lower()
    if word not in ("", "true", "false"):
        raise Malformed("a value is neither true nor false")
    return word == "true"


def _number(row: Row, key: str) -> int | None:
    if not (text := _text(row, key)):
        return None
    if (number := quantity(text)) is None:
        raise Malformed("a number is not one")
    return int(number)


def _urls(row: Row, key: str) -> tuple[str, ...]:
    return tuple(filter(is_endpoint, _text(row, key).replace(",", " ").split()))
