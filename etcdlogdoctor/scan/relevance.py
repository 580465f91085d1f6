"""Is another program's line about etcd? What it dials, or the container or unit that it reports on, says so."""

from collections.abc import Iterable, Set

from etcdlogdoctor.formats.record import Record
from etcdlogdoctor.formats.speakers import speaker_of_fields
from etcdlogdoctor.patterns import lazy
from etcdlogdoctor.programs import is_etcd_program, is_namesake, is_sidecar, may_host_etcd

GRPC_FAILURE = "while dialing"  # etcd's clients speak gRPC, and this line of its library names only the address

_MAX_SEARCHED = 8192
_MAX_PORTS = 64
_LISTENING = ("starting an etcd server", "serving client", "published", "advertise client")
_PORT = lazy(r'[\w\]]:([1-9]\d{2,4})(?=[",/\] ]|$)')
_ADDRESS = r'([^\s/"]{0,253}):(\d{2,5})\b'
# Each gives a host and a port, and stands behind a literal that all its matches hold, which is far sooner sought.
_DIALLED = {
    "dial tcp": lazy(rf"dial tcp[46]? {_ADDRESS}"),
    "dial unix": lazy(r"dial unix (/[^\s:]{1,300})()"),
    "->": lazy(rf"->(?<=\d->){_ADDRESS}"),
    "http": lazy(rf'(?:Get|Post|Put|Patch|Delete) \\*"?https?://{_ADDRESS}'),
}
_UNIT = lazy(r"([\w@.-]{1,200})\.(?:service|timer): ")
# How systemd, Compose and kubectl get pods begin a line about a unit, a container or a pod.
_STATUS = lazy(
    r"([\w@.-]{1,200})(?:\.service: | exited with code )|Failed to start ([\w @.-]{1,200})$"
    r"|(?:[\w-]{1,63} ++)?(?:pod/)?([\w.-]{1,253}) ++\d/\d "
)
_CONTAINER = lazy(r'(?:StartContainer\\?" for |containerName=)\\?"([\w-]+)')
_POD = lazy(r'pod="(?<!\wpod=")[\w-]+/([\w.-]+)"')
# Tutorials and test clusters put a digit in front of etcd's ports; kOps and old releases use the others.
_USUAL_PORT = lazy(r"\d?23(?:79|8[0-2])|400[12]|7001")
# Not as part of a path or of an object's name, such as openshift-etcd or etcd-serving-ca.
_PLAIN_NAME = lazy(r"(?i)(?<![\w/-])etcd(?![/-])|etcd-endpoints|clientv3|:23(?:79|80)\b|managed database")


def ports_served(records: Iterable[Record], known: Set[str]) -> set[str]:
    """Those at which etcd says that it listens."""
    lines = (record.raw for record in records if record.speaker == "etcd" and record.message.startswith(_LISTENING))
    found = {port for line in lines for port in _PORT.findall(line, 0, _MAX_SEARCHED)}
    return found if len(known) + len(found) <= _MAX_PORTS else set()


def is_judged(record: Record) -> bool:
    """Whether its words, and not only its form, decide if it is about etcd."""
    if record.speaker == "other":
        return GRPC_FAILURE in record.raw
    if record.speaker == "etcd":  # unless gRPC wrote it through etcd's logger, in a program that may dial anything
        return bool(record.program) and "addrConn." in record.message
    return True


def judge(record: Record, ports: Set[str]) -> None:
    """Correct the speaker, which went by the line's form and words alone. `ports` are those of the input's etcd."""
    if not is_judged(record) or is_etcd_program(record.program):
        return
    text = record.raw[:_MAX_SEARCHED]
    if _is_status_of_a_namesake(text) or (record.speaker == "supervisor" and _reports_on_another(text)):
        record.speaker = "other"
    elif dialled := _dialled(text):
        if any(port in ports or _USUAL_PORT.fullmatch(port) or "etcd" in host for host, port in dialled):
            record.speaker = "client" if record.speaker == "other" else record.speaker
        elif not _PLAIN_NAME.search(text) and speaker_of_fields(record.fields) != "client":
            record.speaker = "other"


def _dialled(text: str) -> list[tuple[str, str]]:
    return [found for literal, pattern in _DIALLED.items() if literal in text for found in pattern.findall(text)]


def _is_status_of_a_namesake(text: str) -> bool:
    status = _STATUS.match(text)
    return status is not None and is_namesake("".join(status.groups("")).lower())


def _reports_on_another(text: str) -> bool:
    """Such as a backup job, which has etcd in its name or image and fails in the same words."""
    if unit := _UNIT.match(text):
        return not may_host_etcd(unit[1])
    pod = found[1] if (found := _POD.search(text)) else ""
    container = found[1] if pod and (found := _CONTAINER.search(text)) else ""
    if not pod or is_etcd_program(container) or "apiserver" in pod:  # an API server's probe also checks etcd
        return False
    return is_sidecar(container) or not is_etcd_program(pod)
