"""Reads the lines of one log into records."""

import re
from collections import Counter
from functools import partial

from etcdlogdoctor.formats.calendar import Calendar
from etcdlogdoctor.formats.joining import Joiner
from etcdlogdoctor.formats.payloads import Payloads
from etcdlogdoctor.formats.prefixes import Wrapper
from etcdlogdoctor.formats.record import Record
from etcdlogdoctor.formats.timestamps import Stamp

_MAX_UNDATED = 5000
# Colours, also as they look once a terminal, syslog or a paste has spelled them out; and stray byte order marks.
_NOISE = re.compile(r"\x1b\[[0-9;?]{0,40}[A-Za-z]|(?:\^\[|#033|\\x1b|␛)\[[0-9;]{0,40}m|\ufeff")
_SECTION = re.compile(r"==== (START|END) logs for container (\S+) of pod (?:\S+/)?(\S+) ====$|==> (\S+) <==$")


class Reader:
    """Feed it lines, then take the records. `now` places times that have no year."""

    def __init__(self, now: float, program: str = "") -> None:
        self.losses: Counter[str] = Counter()
        self.calendar = Calendar(now)
        self._outermost = self._base = Wrapper(program=program)
        self._payloads = Payloads(self)
        self._joiners: dict[int, Joiner] = {}  # one for each depth of envelopes
        self._records: list[tuple[Record, Stamp | None, Stamp | None]] = []
        self._ready: list[Record] = []
        self._line = self._depth = 0

    @property
    def is_waiting(self) -> bool:
        return any(joiner.is_waiting for joiner in self._joiners.values())

    @property
    def is_in_section(self) -> bool:
        return self._outermost != self._base

    def feed(self, number: int, line: str) -> None:
        if line.startswith("==") and (section := _SECTION.match(line)):
            self._flush_joiners()
            edge, container, pod, file = section.groups()
            self._outermost = (
                self._base if edge == "END" else self._base.inside(pod or file, container or "", "pod" if pod else "")
            )
        else:
            self._add(number, line, self._outermost, 0)

    def take(self, *, final: bool = False, dated: bool = False) -> list[Record]:
        """The records so far. Unless this is final, those that later lines may complete or date are kept back."""
        if final:
            self._flush_joiners()
        if final or dated:
            self._settle()
        records, self._ready = self._ready, []
        return records

    def record(self, record: Record, stamp: Stamp | None, wrapper: Wrapper) -> None:
        record.line, record.label, record.program, record.via = self._line, wrapper.label, wrapper.program, wrapper.via
        self.calendar.learn(stamp, wrapper.stamp)
        self._records.append((record, stamp, wrapper.stamp))
        if self.calendar.is_anchored or len(self._records) >= _MAX_UNDATED:
            self._settle()

    def carried_line(self, text: str, wrapper: Wrapper, depth: int) -> None:
        for line in text.removesuffix("\n").split("\n"):
            self._add(self._line, line if wrapper.partial else line.removesuffix("\r"), wrapper, depth)

    def lose(self, reason: str) -> None:
        self.losses[reason] += 1

    def end_carried(self, wrapper: Wrapper) -> None:
        """An export that parses some lines and carries others has a parsed one next."""
        for depth in [depth for depth in self._joiners if depth > self._depth]:
            self._joiners[depth].end(wrapper)

    def _add(self, number: int, line: str, wrapper: Wrapper, depth: int) -> None:
        if "\x1b" in line or "[0m" in line or "[m" in line or "\ufeff" in line:
            line = _NOISE.sub("", line)
        if depth not in self._joiners:
            self._joiners[depth] = Joiner(partial(self._read, depth=depth))
        self._joiners[depth].add(number, line, wrapper)

    def _read(self, number: int, text: str, wrapper: Wrapper, depth: int) -> None:
        outer, (self._line, self._depth) = (self._line, self._depth), (number, depth)
        self._payloads.read(text, wrapper, depth)
        self._line, self._depth = outer

    def _flush_joiners(self) -> None:
        depth = 0
        while depth <= max(self._joiners, default=0):  # closing a record may open a deeper one
            if depth in self._joiners:
                self._joiners[depth].flush()
            depth += 1

    def _settle(self) -> None:
        for record, own, wrapper in self._records:
            record.time = self.calendar.time(own, wrapper)
            self._ready.append(record)
        self._records.clear()
