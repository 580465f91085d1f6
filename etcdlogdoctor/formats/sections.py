"""Files that hold several logs under headings: `minikube logs`, `kubectl cluster-info dump`, `tail` of many files."""

from etcdlogdoctor.formats.prefixes import Wrapper
from etcdlogdoctor.formats.signs import Signs
from etcdlogdoctor.patterns import lazy
from etcdlogdoctor.programs import is_bystander

_DUMP = lazy(r"==== (START|END) logs for container (\S+) of pod (?:([^\s/]++)/)?(\S+) ====$")
_RESOURCES = lazy(r' {2,4}"kind": "[A-Z]\w+List",$')
# minikube puts a bullet in front, and a CI runner its time.
_HEADING = lazy(r"(?:\S+Z )?[\s*]*+==> (.{1,300}) <==$")
_OF_A_HEADING = Signs([" <==", "==== START logs "])
_CONTAINER = lazy(r'(\S+) \["?([0-9a-f]{12})[0-9a-f]*"?\]')
_MINIKUBE_LOGS = {
    "Docker": "dockerd",
    "CRI-O": "crio",
    "containerd": "containerd",
    "kubelet": "kubelet",
    "dmesg": "kernel",
}
_MINIKUBE_REPORTS = {"Audit", "Last Start", "container status", "describe nodes", "kernel"}


def may_hold_heading(data: bytes) -> bool:
    return _OF_A_HEADING.occur_in(data)


class Sections:
    """Follows the headings, and says whose lines come next."""

    def __init__(self, whole: Wrapper) -> None:
        self._whole = self.wrapper = whole
        self.has_headings = False
        self._title = ""
        self._is_passed_over = False  # an unrelated pod, a table, or minikube's account of its own commands
        self._is_resources = False  # a dump's events and pod statuses, which quote old lines

    @property
    def is_plain(self) -> bool:
        """Whether a line means here what it would mean in a file with no headings."""
        return self.wrapper == self._whole and not (self._is_passed_over or self._is_resources)

    def turns_at(self, line: str) -> bool:
        """Whether the line is a heading, in which case its section begins."""
        if line.endswith('List",') and _RESOURCES.match(line):
            self._is_resources = True
        elif line.endswith(" ====") and (dump := _DUMP.match(line)):
            edge, container, namespace, pod = dump.groups("")
            if edge == "END":
                self._begin(line, self._whole)
            else:
                self._begin_container(namespace, pod, container)
        elif line.endswith(" <==") and (heading := _HEADING.match(line)):
            return self._turn_to(heading[1])
        else:
            return False
        return True

    def holds(self, line: str) -> bool:
        """Whether the line belongs to a log. A record of etcd's does even after a section that was cut short."""
        if self._is_resources:
            self._is_resources = line.startswith(" ")
            return not self._is_resources
        return not self._is_passed_over or line.startswith('{"level"')

    def _turn_to(self, title: str) -> bool:
        if container := _CONTAINER.fullmatch(title):
            # Containers come in order of id. etcd's runs are told apart by their times, but a client's are not.
            program, number = container.groups()
            name = "etcd-minikube" if program == "etcd" else f"{program}-{number}"
            self._begin_container("kube-system", name, program)
        elif title in _MINIKUBE_LOGS:
            self._begin(title, self._whole.inside(program=_MINIKUBE_LOGS[title]))
        elif title in _MINIKUBE_REPORTS or self._title == "Audit":  # "Last Start" comes next, and may be translated
            self._begin(title, self._whole, is_passed_over=True)
        elif " " not in title:
            self._begin(title, self._whole.inside(title))
        else:
            return False
        return True

    def _begin_container(self, namespace: str, pod: str, container: str) -> None:
        wrapper = self._whole.inside(pod, container, "pod")
        self._begin(pod, wrapper, is_passed_over=is_bystander(namespace, pod, container))

    def _begin(self, title: str, wrapper: Wrapper, *, is_passed_over: bool = False) -> None:
        self._title, self.wrapper, self._is_passed_over, self._is_resources = title, wrapper, is_passed_over, False
        self.has_headings = True
