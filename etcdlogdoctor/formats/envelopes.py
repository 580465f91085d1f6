"""JSON that carries a log line: Docker, journald, stern, Loki, Elasticsearch, CloudWatch, Google Cloud and Splunk."""

from collections.abc import Mapping
from typing import Any

from etcdlogdoctor.formats.prefixes import Wrapper
from etcdlogdoctor.formats.timestamps import Stamp, parse_stamp

MESSAGE_KEYS = (
    "_raw",
    "msg",
    "jsonPayload",
    "textPayload",
    "MESSAGE",
    "message",
    "log",
    "line",
    "@message",
    "body",
    "M",
)
LEVEL_KEYS = ("level", "severity", "lvl", "log.level", "L")
_TIME_KEYS = ("ts", "__REALTIME_TIMESTAMP", "@timestamp", "timestamp", "time", "_time", "T")
_POD_PATHS = (
    "podName",
    "pod",
    "pod_name",
    "kubernetes.pod_name",
    "kubernetes.pod.name",
    "labels.pod",
    "fields.pod",
    "stream.pod",
    "resource.labels.pod_name",
)
_HOST_PATHS = (
    "CONTAINER_NAME",
    "_HOSTNAME",
    "logStreamName",
    "@logStream",
    "hostname",
    "host.name",
    "resource.labels.instance_id",
    *(f"{root}.{name}" for root in ("labels", "stream", "fields") for name in ("instance", "host", "hostname", "node")),
)
_PROGRAM_PATHS = (
    "SYSLOG_IDENTIFIER",
    "_COMM",
    "containerName",
    "container",
    "container_name",
    "kubernetes.container_name",
    "kubernetes.container.name",
    "resource.labels.container_name",
    *(f"{root}.{name}" for root in ("labels", "stream", "fields") for name in ("container", "unit")),
)
_PATHS = (*_POD_PATHS, *_HOST_PATHS, *_PROGRAM_PATHS)
NAMING_KEYS = frozenset(_PATHS) | {path.partition(".")[0] for path in _PATHS} | {"_raw", "service"}
_DOCKER_KEYS = frozenset({"log", "stream", "time", "attrs"})


def named_by(document: Mapping[str, Any], wrapper: Wrapper) -> Wrapper:
    """The wrapper with the pod, host and program that a shipper added to the document."""
    if NAMING_KEYS.isdisjoint(document):
        return wrapper
    if is_docker(document):
        return wrapper.inside(via=wrapper.via or "docker")
    pod, host = _first_text(document, _POD_PATHS), _first_text(document, _HOST_PATHS)
    if "_raw" in document or ("service" in document and "message" in document):  # Splunk, Datadog
        host = host or _first_text(document, ("host",))  # in a record of etcd's, this would be a peer
    return wrapper.inside(pod or host, _first_text(document, _PROGRAM_PATHS), "pod" if pod else "host" if host else "")


def is_docker(document: Mapping[str, Any]) -> bool:
    return "log" in document and "stream" in document and _DOCKER_KEYS.issuperset(document)


def stamp_of(document: Mapping[str, Any]) -> Stamp | None:
    return next((stamp for key in _TIME_KEYS if key in document and (stamp := parse_stamp(document[key]))), None)


def message_key(document: Mapping[str, Any]) -> str | None:
    for key in MESSAGE_KEYS:
        if isinstance(document.get(key), str | list) or (key in document and key in ("msg", "MESSAGE")):
            return key
    return None


def journal_text(message: list[Any]) -> str:
    """journald writes a message with control characters as its bytes, and a repeated field as a list."""
    if all(isinstance(item, int) and 0 <= item < 256 for item in message):
        return bytes(message).decode(errors="replace")
    return "\n".join(item for item in message if isinstance(item, str))


def _first_text(document: Mapping[str, Any], paths: tuple[str, ...]) -> str:
    for path in paths:
        value: Any = document.get(path)
        if value is None:
            value = document
            for key in path.split("."):
                value = value.get(key) if isinstance(value, dict) else None
        if isinstance(value, str) and value:
            return value.replace(" ", "_")
    return ""
