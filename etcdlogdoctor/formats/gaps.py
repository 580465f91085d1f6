"""Signs that a log holds less than etcd wrote. What they mean for the verdict depends on the other logs."""

import re
from dataclasses import dataclass, field

from etcdlogdoctor.formats.record import Record
from etcdlogdoctor.programs import is_etcd_program

_MAX_UNFETCHED = 100
_MIN_ALIKE = 3  # kinds of line that must end in one column before that is taken for a margin
_DIGITS = re.compile(r"\d+")
# less ends a long line with ">", and systemctl status puts an ellipsis near the end.
_CUT_MARK = re.compile(r'(?<!<nil)[>›]$|…|\w\.\.\.[^\s"]')
_CUT_MARK_WITHIN = 30  # characters from the end

# What kubectl, the kubelet, a container runtime or journalctl prints in place of a log.
_REFUSAL = re.compile(
    r"Error from server(?: \(\w+\))?: (?!etcdserver|rpc error|previous terminated container)"
    r"|Request log error: "
    r"|Error response from daemon: (?:No such container|configured logging driver|can ?not get logs)"
    r"|unable to retrieve container logs for |failed to try resolving symlinks in path "
    r"|failed to create fsnotify watcher|error: (?:unexpected EOF|http2: |You must be logged in|error from server)"
    r"|Unable to connect to the server: |The connection to the server \S+ was refused"
    r"|ssh: (?:connect to host|Could not resolve)|No journal files were opened"
)
_ABOUT_A_LOG = re.compile(r'containerLogs/|pods/log|\bcontainer\b|pods "|/var/log/pods/')
_POD = re.compile(r'(?:\bpods? "|containerLogs/[^/]+/|/var/log/pods/[^_/]+_|No such container: )([\w.-]+)')
_SUPPRESSED = re.compile(r"Suppressed (\d{1,12}) messages from \S*?(?:etcd|k3s|rke2|k0s)")


@dataclass
class Gaps:
    is_blank: bool = True
    broken_off: int = 0  # records from or about etcd that show that they are cut
    unfetched: dict[str, str] = field(default_factory=dict)  # the error in place of its log, by pod, or "" for this log
    refusal: str = ""  # such an error that does not say whose log was asked for
    suppressed: int = 0  # messages that journald dropped
    _widest: int = 0
    _at_widest: int = 0
    _kinds_at_widest: set[str] = field(default_factory=set)

    @property
    def cut_off(self) -> int:
        """A text line that was cut with no mark shows it only by ending where many others do."""
        return self.broken_off + (self._at_widest if len(self._kinds_at_widest) >= _MIN_ALIKE else 0)

    def watch(self, record: Record) -> None:
        raw = record.raw
        self.is_blank &= raw == "-- No entries --"
        if raw.startswith('{"'):
            if record.speaker != "other" and (not raw.endswith("}") or _has_cut_mark(raw)):
                self.broken_off += 1
        elif record.level:
            if record.speaker != "other" and not record.stack:
                self._watch_text(raw)
        elif _REFUSAL.match(raw):
            self._watch_refusal(record)
        elif suppressed := _SUPPRESSED.match(raw):
            self.suppressed += int(suppressed[1])

    def _watch_text(self, raw: str) -> None:
        ends_in_a_string = raw.replace('\\"', "").count('"') % 2 == 1
        if _has_cut_mark(raw) or ends_in_a_string:
            self.broken_off += 1
            return
        if len(raw) > self._widest + 1:
            self._widest, self._at_widest, self._kinds_at_widest = len(raw), 0, set()
        if len(raw) >= self._widest - 1:  # a space in the last column is stripped
            self._at_widest += 1
            if len(self._kinds_at_widest) < _MIN_ALIKE:
                self._kinds_at_widest.add(_DIGITS.sub("0", raw)[:40])

    def _watch_refusal(self, record: Record) -> None:
        error = record.raw[:1000]
        pod = _POD.search(error) if _ABOUT_A_LOG.search(error) else None
        if pod:
            is_etcd, name = is_etcd_program(pod[1]) or 'container "etcd"' in error, pod[1]
        else:
            is_etcd, name = is_etcd_program(record.program), record.label
        if is_etcd and len(self.unfetched) < _MAX_UNFETCHED:
            self.unfetched.setdefault(name, error)
        elif not pod and not record.program:
            self.refusal = error


def _has_cut_mark(raw: str) -> bool:
    return _CUT_MARK.search(raw, len(raw) - _CUT_MARK_WITHIN) is not None
