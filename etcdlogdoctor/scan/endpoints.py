"""Whose failed connection is it? The address that a line dials says so, unless the line plainly names etcd."""

import re
from collections.abc import Iterable, Set

from etcdlogdoctor.formats.record import Record
from etcdlogdoctor.formats.speakers import speaker_of_fields
from etcdlogdoctor.programs import is_etcd_program

GRPC_FAILURE = "while dialing"  # etcd's clients speak gRPC, and this line of its library names only the address

_MAX_SEARCHED = 8192
_MAX_PORTS = 64
_LISTENING = ("starting an etcd server", "serving client", "published", "advertise client")
_PORT = re.compile(r'[\w\]]:([1-9]\d{2,4})(?=[",/\] ]|$)')
_DIALLED = re.compile(
    r'(?:dial tcp[46]? |\d->|(?:Get|Post|Put|Patch|Delete) \\*"?https?://)([^\s/"]{0,253}):(\d{2,5})\b'
)
# Tutorials and test clusters put a digit in front of etcd's ports; kOps and old releases use the others.
_USUAL_PORT = re.compile(r"\d?23(?:79|8[0-2])|400[12]|7001")
# Not as part of a path or of an object's name, such as openshift-etcd or etcd-serving-ca.
_PLAIN_NAME = re.compile(r"(?i)(?<![\w/-])etcd(?![/-])|etcd-endpoints|clientv3|:23(?:79|80)\b|managed database")


def ports_served(records: Iterable[Record], known: Set[str]) -> set[str]:
    """Those at which etcd says that it listens."""
    lines = (record.raw for record in records if record.speaker == "etcd" and record.message.startswith(_LISTENING))
    found = {port for line in lines for port in _PORT.findall(line, 0, _MAX_SEARCHED)}
    return found if len(known) + len(found) <= _MAX_PORTS else set()


def judge_by_endpoint(record: Record, ports: Set[str]) -> None:
    """Make the record a client's if it dials one of etcd's `ports`, and another's if it only dials elsewhere."""
    if record.speaker == "other" and GRPC_FAILURE not in record.raw:
        return
    if record.speaker == "etcd" and not (record.program and "addrConn." in record.message):
        return
    dialled = _DIALLED.findall(record.raw, 0, _MAX_SEARCHED)
    if not dialled or is_etcd_program(record.program):
        return
    if any(port in ports or _USUAL_PORT.fullmatch(port) or "etcd" in host for host, port in dialled):
        record.speaker = "client" if record.speaker == "other" else record.speaker
    elif not _PLAIN_NAME.search(record.raw, 0, _MAX_SEARCHED) and speaker_of_fields(record.fields) != "client":
        record.speaker = "other"
