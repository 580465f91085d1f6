"""What a node says of etcd's container: the lists of crictl and docker, and Talos's state of the service."""

import re

from etcdlogdoctor.patterns import lazy
from etcdlogdoctor.readings.output import Answer, Container, End, Malformed
from etcdlogdoctor.readings.passages import Found, Passage

_ROW = lazy(r"[0-9a-f]{12,13} {2,}\S")
_CRICTL = lazy(r" ago +(?P<state>Running|Exited|Created) +etcd +(?P<attempt>\d{1,9})(?: +\w+ +(?P<pod>\S+))?")
_DOCKER = lazy(
    r" ago +(?P<state>Up|Exited|Created)(?: \((?P<code>\d{1,3})\))?.* k8s_etcd_(?P<pod>[^_]+)_\S+_(?P<attempt>\d{1,9})$"
)
_STATES = {"Running": "running", "Up": "running", "Exited": "terminated", "Created": "waiting"}
_SERVICE = lazy(r"(STATE|HEALTH|LAST HEALTH MESSAGE|EVENTS) {2,}(.*)")
_EVENT = lazy(r"\[[A-Z]\w+\]: .* ago\)")


class ContainerList(Passage):
    """The kubelet keeps a container that has exited beside the one that took its place."""

    name = "list of containers"

    @staticmethod
    def begins(text: str) -> bool:
        return _ROW.match(text) is not None and _etcds_row(text) is not None

    def take(self, number: int, text: str) -> bool:
        is_row = _ROW.match(text) is not None
        self.lines += [(number, text)] * is_row
        return is_row

    def answers(self) -> Found:
        rows = [(number, text, row) for number, text in self.lines if (row := _etcds_row(text))]
        number, text, row = max(rows, key=lambda one: (_STATES[one[2]["state"]] == "running", int(one[2]["attempt"])))
        state, code = _STATES[row["state"]], row.groupdict().get("code")
        end = End(number, "", int(code), None, "") if code else None
        container = Container(row["pod"] or "", state, "", None, int(row["attempt"]), end)
        yield "container", Answer(number, " ".join(text.split())[:2000], container=container)


class TalosService(Passage):
    name = "state of Talos's etcd service"

    @staticmethod
    def begins(text: str, following: str) -> bool:
        return text.split() == ["ID", "etcd"] and following.startswith("STATE ")

    def take(self, number: int, text: str) -> bool:
        is_own = bool(_SERVICE.fullmatch(text) or _EVENT.fullmatch(text))
        self.lines += [(number, text)] * is_own
        return is_own

    def answers(self) -> Found:
        said = {found[1]: found[2] for _, text in self.lines if (found := _SERVICE.fullmatch(text))}
        if not said.keys() >= {"STATE", "HEALTH"}:
            raise Malformed("it is cut off")
        state = {"Running": "running", "Failed": "terminated", "Finished": "terminated"}.get(said["STATE"], "waiting")
        reason, is_ready = "" if state == "running" else said["STATE"], {"OK": True, "Fail": False}.get(said["HEALTH"])
        message = said.get("LAST HEALTH MESSAGE") or said.get("EVENTS", "")
        container = Container("", state, reason, is_ready, None, None, message[:300])
        text = ", ".join(f"{name} {value}" for name, value in said.items())
        yield "container", Answer(self.lines[1][0], text[:2000], container=container)


def _etcds_row(text: str) -> re.Match[str] | None:
    return _CRICTL.search(text[:2000]) or _DOCKER.search(text[:2000])
