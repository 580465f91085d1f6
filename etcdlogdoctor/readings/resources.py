"""What Kubernetes and Talos say of etcd: its pod's status, OpenShift's operator, and Talos's resources."""

import json
import re
from collections.abc import Callable

from msgspec import Struct, field

from etcdlogdoctor.patterns import lazy
from etcdlogdoctor.readings.outline import Entry, Outline
from etcdlogdoctor.readings.output import Answer, Command, Container, End
from etcdlogdoctor.readings.times import zoned_time

_STATUSES = ("containerStatuses", "initContainerStatuses")
_DESCRIBED = ("Containers", "Init Containers")
_ETCD = lazy(r"(?:[\w-]*-)?etcd(?:-(?:server|container|manager|main|events)|-?\d+)?")
_JOB = lazy(r"etcd-(?:pre-)?(?:backup|defrag|snapshot|restore|upgrade|client|operator|guard|test)")
_STATES = ("running", "waiting", "terminated")
_AFTER_MESSAGE = lazy(r" +(?:Exit Code|Signal|Started|Finished|Last State|Ready):")
_SPENT_EVENT = lazy(r" *Warning +(?:BackOff|Failed\w*|Unhealthy .*(?:Startup|Readiness) probe) ")
_FATAL = lazy(r'"level":"(?:fatal|panic)"| C \| |^panic: |^fatal error: ')
_MAX_MESSAGE = 200  # lines; the kubelet keeps 80
_MAX_ITEMS = 100


class _Item(Struct):
    """A container or a condition. Its fields are named as in "laststate.exitcode"."""

    line: int
    is_described: bool = False
    is_init: bool = False
    fields: dict[str, str] = field(default_factory=dict)
    lines: dict[str, int] = field(default_factory=dict)

    def message(self, side: str) -> list[str]:
        written = self.fields.get(f"{side}message", "")
        if self.is_described or written.startswith("|"):
            return [line.strip() for line in written.split("\n")[not self.is_described :] if line.strip()]
        import yaml

        try:
            return (
                str(yaml.safe_load(written)).splitlines()
                if written.startswith(("'", '"'))
                else [" ".join(written.split())]
            )
        except (yaml.YAMLError, ValueError, RecursionError):
            return [written]


class Resources:
    """Looks at every line, beside the passages: a pod's flags stand in the middle of its description."""

    def __init__(self, add: Callable[[Command, Answer], None], lose: Callable[[str, int, str], None]) -> None:
        self._add, self._lose = add, lose
        self.last_words: list[tuple[int, str]] = []  # of containers that are down, which are lines of etcd's log
        self._outline = Outline()
        self._about: dict[str, str] = {}  # the resource's own name, type and the like
        self._start = 0
        self._containers: list[_Item] = []
        self._conditions: list[_Item] = []
        self._message: tuple[_Item, str, int] | None = None  # that may go on: its field and its indentation

    @property
    def is_waiting(self) -> bool:
        return bool(self._containers) or self.is_about_etcd

    @property
    def is_about_etcd(self) -> bool:
        return any("etcd" in names.get("name", "") for names in (self._about, *(c.fields for c in self._containers)))

    def skip(self) -> None:
        """Lines were passed over, so nothing that was begun goes on."""
        self.finish()
        self._outline = Outline()

    def take(self, number: int, line: str) -> bool:
        """Whether the line is only state. A reason alone does not say whose it is, or that it is over."""
        if line.startswith('{"') and '"containerStatuses"' in line:
            return sum(self.take(number, part) for part in _indented(line)) > 0
        if self._continues_message(line):
            return True
        if self._containers and _SPENT_EVENT.match(line):
            return all(item.fields.get("ready", "").lower() == "true" for item in self._containers)
        entry = self._outline.follow(line)
        if entry is None:
            if line[:1] not in " -}]#" and self.is_waiting:
                self.finish()
            return False
        parents = entry.parents
        if (parents[-1:] == ("metadata",) and entry.key in ("name", "type")) or (not parents and entry.key == "Name"):
            self.finish()
            self._about, self._start = {entry.key.lower(): entry.word}, number
        elif within := next((at for at, key in enumerate(parents, 1) if key in (*_STATUSES, *_DESCRIBED)), 0):
            return self._take_container(number, entry, parents[within - 1], parents[within:])
        elif parents[-2:] == ("status", "conditions") and self._about.get("name") == "etcd":
            self._set(_item(self._conditions, number, is_new=entry.begins_item), entry.key, number, entry)
        elif (parents[-1:], entry.key) in ((("status",), "reason"), ((), "Reason")):
            self._about["reason"] = entry.word
        elif parents == ("spec",) and entry.key in ("name", "memberID", "advertisedAddresses"):
            self._about[f"spec.{entry.key}"] = entry.word
            if entry.key == "advertisedAddresses":
                self._message = _item(self._conditions, number, is_new=True), "addresses", entry.indent
        return False

    def finish(self) -> None:
        about, containers, conditions = self._about, self._containers, self._conditions
        self._about, self._containers, self._conditions, self._message = {}, [], [], None
        for item in (item for item in containers if _is_etcds(item, about.get("name", ""))):
            if "state" in item.fields:
                self._add_container(item, about)
            elif not item.is_described:  # of which people paste only the flags, too
                self._lose("status of a pod", item.line, "it is cut off")
        for item in conditions:
            self._add_condition(item)
        if about.get("type", "").endswith(".etcd.talos.dev"):
            self._add_talos(about, "".join(item.fields.get("addresses", "") for item in conditions))

    def _continues_message(self, line: str) -> bool:
        """A description does not indent the later lines of a message."""
        if self._message is None:
            return False
        item, name, indent = self._message
        text = item.fields.get(name, "")
        if item.is_described:
            goes_on = not _AFTER_MESSAGE.match(line) and name.endswith(".message") and _has_ended(item, name)
        else:
            goes_on = not line or line.startswith(" " * (indent + 1))
        if goes_on and text.count("\n") < _MAX_MESSAGE:
            item.fields[name] = f"{text}\n{line[:4000]}"
            return True
        self._message = None
        return False

    def _take_container(self, number: int, entry: Entry, scope: str, path: tuple[str, ...]) -> bool:
        is_described = scope in _DESCRIBED
        item = _item(self._containers, number, is_new=not path and (is_described or entry.begins_item))
        item.is_described, item.is_init = is_described, scope.lower().startswith("init")
        if is_described and not path:
            item.fields["name"] = entry.key
            return False
        top, *below = (key.lower().replace(" ", "") for key in (*path[is_described:], entry.key))
        if top not in ("state", "laststate"):
            if not below and top in ("name", "image", "ready", "restartcount"):
                self._set(item, top, number, entry)
            return False
        state = entry.key if len(below) == 1 and not is_described else "" if below else entry.word.lower()
        if state in _STATES:
            item.fields[top], item.lines[top] = state, number
        elif below:
            self._set(item, f"{top}.{below[-1].removesuffix('at')}", number, entry)
        return bool(below) and entry.value not in ("{", "[")

    def _set(self, item: _Item, name: str, number: int, entry: Entry) -> None:
        if len(item.fields) < _MAX_ITEMS:
            is_message = name.endswith("message")
            item.fields[name], item.lines[name] = entry.value if is_message else entry.word[:300], number
            self._message = (item, name, entry.indent) if is_message else None

    def _add_container(self, item: _Item, about: dict[str, str]) -> None:
        fields, pod = item.fields, about.get("name", "")
        side = next((side for side in ("state", "laststate") if fields.get(side) == "terminated"), None)
        container = Container(
            pod,
            fields["state"],
            about.get("reason") or fields.get("state.reason", ""),
            fields["ready"].lower() == "true" if "ready" in fields else None,
            _number(fields.get("restartcount")),
            _end(item, side) if side else None,
            item.message("state.")[-1][:300] if fields["state"] == "waiting" and fields.get("state.message") else "",
        )
        if side and container.state != "running":
            prefix = f"[pod/{pod}/etcd] " if pod else ""
            words = (line for line in item.message(f"{side}.") if _FATAL.search(line))
            self.last_words += [(item.lines[f"{side}.message"], prefix + line) for line in words]
        times = (zoned_time(fields.get(name, "")) for name in ("state.started", f"{side}.finished"))
        line = item.lines.get("state.reason") or item.lines["state"]
        answer = Answer(line, _in_words(container), container=container, started=next(filter(None, times), None))
        self._add("container", answer)

    def _add_condition(self, item: _Item) -> None:
        """The operator is degraded by much that is not about the members, such as a failed installer."""
        state, message = (item.fields.get("type"), item.fields.get("status")), " ".join(item.message(""))
        if state in (("Degraded", "True"), ("Available", "False")) and "EtcdMembers" in message:
            self._add("probe", Answer(item.lines["message"], message[:2000], error=message[:300]))

    def _add_talos(self, about: dict[str, str], addresses: str) -> None:
        answer = Answer(self._start, "a resource of Talos")
        hosts = [f"[{host}]" if ":" in host else host for host in re.findall(r"- +['\"]?([\w.:]+)", addresses)]
        if re.fullmatch(r"[0-9a-f]{1,16}", about.get("spec.memberID", "")):
            answer.id = about["spec.memberID"].lstrip("0")
        elif hosts and about.get("spec.name"):
            answer.peer_urls, answer.client_urls = (
                tuple(f"https://{host}:{port}" for host in hosts) for port in (2380, 2379)
            )
            answer.settings = {"name": about["spec.name"], "advertise-client-urls": ",".join(answer.client_urls)}
        else:
            return
        self._add("settings", answer)


def _indented(line: str) -> list[str]:
    """Pods as JSON on one line, as the API gives them."""
    try:
        return json.dumps(json.loads(line), indent=1).split("\n")
    except (ValueError, RecursionError):
        return []


def _item(items: list[_Item], line: int, *, is_new: bool) -> _Item:
    if not items or (is_new and len(items) < _MAX_ITEMS):
        items.append(_Item(line))
    return items[-1]


def _has_ended(item: _Item, name: str) -> bool:
    return item.fields.get(name.partition(".")[0]) == "terminated"


def _is_etcds(item: _Item, pod: str) -> bool:
    """Jobs that back up or defragment run etcd's image too."""
    return not item.is_init and bool(_ETCD.fullmatch(item.fields.get("name", ""))) and not _JOB.search(pod)


def _end(item: _Item, side: str) -> End:
    fields, lines = item.fields, item.message(f"{side}.")
    return End(
        item.lines.get(f"{side}.reason") or item.lines[side],
        fields.get(f"{side}.reason", ""),
        _number(fields.get(f"{side}.exitcode")),
        zoned_time(fields.get(f"{side}.finished", "")),
        next((line for line in lines if _FATAL.search(line)), lines[-1] if lines else "")[:2000],
    )


def _in_words(container: Container) -> str:
    """The lines of a status stand far apart, and none names the pod."""
    end = container.end
    parts = {"pod": container.pod, "state": f"{container.state} {container.reason}".strip()}
    parts |= {"restarts": str(container.restarts or ""), "ready": "false" * (container.is_ready is False)}
    parts |= {"last end": f"{end.reason} {'' if end.code is None else end.code}".strip()} if end else {}
    return ", ".join(f"{name}: {value}" for name, value in parts.items() if value)


def _number(text: str | None) -> int | None:
    return int(text) if text and re.fullmatch(r"-?[0-9]{1,10}", text) else None
