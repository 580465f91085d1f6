"""Signs that a log holds less than etcd wrote. What they mean for the verdict depends on the other logs."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct, field

from etcdlogdoctor.formats.record import Record
from etcdlogdoctor.formats.text_records import tells_of_failure
from etcdlogdoctor.formats.timestamps import ZEROS
from etcdlogdoctor.patterns import lazy
from etcdlogdoctor.programs import is_etcd_program

_MAX_UNFETCHED = 100
_MIN_ALIKE = 3  # kinds of line that must end in one column before that is taken for a margin
_KIND = 40  # characters that tell the kind of a line
_MAX_CUT_WARNINGS = 200
_FIRST_WORDS = lazy(r"(?:[A-Za-z]++ ){0,3}")
# less ends a long line with ">", and systemctl status puts an ellipsis near the end.
_CUT_MARK = lazy(r'[>›]$|…|\w\.\.\.[^\s"]')
_IN_ANGLES = lazy(r"<[\w-]+>$")  # Go's <nil>, or what people put in place of a name
_CUT_MARK_WITHIN = 30  # characters from the end

# What kubectl, the kubelet, a container runtime or journalctl prints in place of a log.
_REFUSAL = lazy(
    r"Error from server(?: \(\w+\))?: (?!etcdserver|rpc error|previous terminated container)"
    r"|Request log error: "
    r"|Error response from daemon: (?:No such container|configured logging driver|can ?not get logs)"
    r"|unable to retrieve container logs for |failed to try resolving symlinks in path "
    r"|failed to create fsnotify watcher|error: (?:unexpected EOF|http2: |You must be logged in|error from server)"
    r"|Unable to connect to the server: |The connection to the server \S+ was refused"
    r"|ssh: (?:connect to host|Could not resolve)|No journal files were opened"
    r'|ERROR: rpc error: .{0,40}log "etcd" was not registered'
)
_BROKEN_STREAM = ("error: unexpected EOF", "error: http2: ", "failed to create fsnotify watcher")
_ABOUT_A_LOG = lazy(r'containerLogs/|pods/log|\bcontainer\b|pods "|/var/log/pods/')
_POD = lazy(r'(?:\bpods? "|containerLogs/[^/]+/|/var/log/pods/[^_/]+_|No such container: )([\w.-]+)')
_SUPPRESSED = lazy(r"Suppressed (\d{1,12}) messages from \S*?(?:etcd|k3s|rke2|k0s)")


class Gaps(Struct):
    is_blank: bool = True
    was_wrapped: bool = False
    broken_off: int = 0  # records from or about etcd that show that they are cut
    unfetched: dict[str, str] = field(default_factory=dict)  # the error in place of its log, by pod, or "" for this log
    refusal: str = ""  # such an error that does not say whose log was asked for
    broken_stream: str = ""  # such an error after which no more of the log came
    cut_warnings: set[str] = field(default_factory=set)  # how those of etcd's warnings and errors begin
    lost_words: bool = False  # whether one of them tells of a failure, and is cut within its message
    suppressed: int = 0  # messages that journald dropped
    _widest: int = 0
    _widths: Counter[int] = field(default_factory=Counter)  # of the text lines that were the widest so far
    _kinds: dict[int, set[bytes]] = field(default_factory=dict)  # a few of those, by width

    @property
    def cut_off(self) -> int:
        """A text line that was cut with no mark shows it only by ending where many others do."""
        widths = self._widest, self._widest - 1  # a space in the last column is stripped
        kinds = {kind for width in widths for kind in self._kinds.get(width, ())}
        return self.broken_off + (sum(self._widths[width] for width in widths) if len(kinds) >= _MIN_ALIKE else 0)

    def watch(self, record: Record) -> None:
        raw, broken_off = record.raw, self.broken_off
        self.is_blank &= raw == "-- No entries --"
        if raw.startswith(_BROKEN_STREAM) or record.level:
            self.broken_stream = "" if record.level else raw[:200]
        if raw.startswith('{"'):
            if record.speaker != "other" and is_cut_json(raw):
                self.broken_off += 1
        elif record.level:
            if record.speaker != "other" and not record.stack:
                self._watch_text(raw)
        elif _REFUSAL.match(raw):
            self._watch_refusal(record)
        elif suppressed := _SUPPRESSED.match(raw):
            self.suppressed += int(suppressed[1])
        if self.broken_off > broken_off and record.speaker == "etcd" and record.level in ("warn", "error"):
            self._watch_cut_warning(record.message)
            self.lost_words |= raw.endswith(f'"{record.message}') and tells_of_failure(record.message)

    def _watch_cut_warning(self, message: str) -> None:
        if len(self.cut_warnings) < _MAX_CUT_WARNINGS and (words := _FIRST_WORDS.match(message, 0, 100)):
            self.cut_warnings.add(words[0])

    def _watch_text(self, raw: str) -> None:
        if is_cut_text(raw):
            self.broken_off += 1
        else:
            self.watch_width(raw)

    def watch_width(self, raw: str) -> None:
        if (width := len(raw)) >= self._widest - 1:
            self._widest = max(self._widest, width)
            self._widths[width] += 1
            if len(kinds := self._kinds.setdefault(width, set())) < _MIN_ALIKE:
                kinds.add(_kind_of(raw[: 2 * _KIND].encode(errors="replace").translate(ZEROS)))

    def watch_whole_texts(self, raws: Sequence[str]) -> None:
        """Only the widest matter."""
        least = max(map(len, raws)) - 1
        for raw in [raw for raw in raws if len(raw) >= least]:
            self.watch_width(raw)

    def absorb_widths(self, other: "Gaps") -> None:
        self._widest = max(self._widest, other._widest)
        self._widths.update(other._widths)
        for width, kinds in other._kinds.items():
            if len(own := self._kinds.setdefault(width, set())) < _MIN_ALIKE:
                own |= kinds

    def _watch_refusal(self, record: Record) -> None:
        error = record.raw[:1000]
        pod = _POD.search(error) if _ABOUT_A_LOG.search(error) else None
        if pod:
            is_etcd, name = is_etcd_program(pod[1]) or 'container "etcd"' in error, pod[1]
        else:
            is_etcd, name = is_etcd_program(record.program) or 'log "etcd"' in error, record.label
        if is_etcd and len(self.unfetched) < _MAX_UNFETCHED:
            self.unfetched.setdefault(name, error)
        elif not pod and not record.program:
            self.refusal = error


@lru_cache(maxsize=64)
def _kind_of(head: bytes) -> bytes:
    return re.sub(rb"0+", b"0", head)[:_KIND]


def is_cut_json(raw: str) -> bool:
    return not raw.endswith("}") or _has_cut_mark(raw)


def is_cut_text(raw: str) -> bool:
    if raw.endswith(") to execute") and "took too long (" in raw[-50:]:  # most lines, and spared the counting
        return False
    ends_in_a_string = (raw.count('"') - raw.count('\\"')) % 2 == 1
    return ends_in_a_string or _has_cut_mark(raw)


def _has_cut_mark(raw: str) -> bool:
    may_have_one = "..." in raw or "…" in raw or raw[-1:] in ">›"
    end = raw[-_CUT_MARK_WITHIN:]
    return may_have_one and _CUT_MARK.search(_IN_ANGLES.sub("", end)) is not None
