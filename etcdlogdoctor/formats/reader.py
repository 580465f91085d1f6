"""Reads the lines of one log into records.

A line first loses what pasting or exporting did to it: typography, margins, a table, wrapping. It then passes through a
joiner (which peels its prefixes) and the payloads. What an envelope carries comes back here and goes the same way one
level deeper, which is why wrappers nest in any order.
"""

from collections import Counter
from functools import partial

from etcdlogdoctor.formats.calendar import Calendar
from etcdlogdoctor.formats.gaps import Gaps
from etcdlogdoctor.formats.headers import starts_record
from etcdlogdoctor.formats.joining import Joiner
from etcdlogdoctor.formats.limits import MAX_PER_LINE, TooComplex
from etcdlogdoctor.formats.margins import Margins
from etcdlogdoctor.formats.payloads import Payloads
from etcdlogdoctor.formats.prefixes import Wrapper
from etcdlogdoctor.formats.record import MAYBE_SPACE, Record
from etcdlogdoctor.formats.sections import Sections
from etcdlogdoctor.formats.tables import Tables
from etcdlogdoctor.formats.timestamps import Stamp
from etcdlogdoctor.formats.typography import plain
from etcdlogdoctor.formats.unwrapping import Unwrapper
from etcdlogdoctor.formats.word_wrap import BreakTest, closes_bracket, could_be_wrapped
from etcdlogdoctor.privacy.secrets import hide_whole_secrets
from etcdlogdoctor.programs import is_sidecar

_MAX_UNDATED = 5000
_MAX_REJOINED = 2000  # characters
_TOO_MANY = f"a line holds more than {MAX_PER_LINE:,} records; export one record a line"


class Reader:
    """Feed it lines, then take the records. `now` places times that have no year."""

    def __init__(self, now: float, program: str = "", is_broken: BreakTest = lambda *_: False) -> None:
        self.losses: Counter[str] = Counter()
        self.notes: set[str] = set()  # what was assumed about times
        self.gaps = Gaps()
        self.calendar = Calendar(now)
        self._base = Wrapper(program=program)
        self._sections = Sections(self._base)
        self._unwrapper = Unwrapper(self._unwrapped, is_broken)
        self._is_broken = is_broken
        self._previous: tuple[int, str, Wrapper] | None = None  # if the next line may be its rest
        self._margins = Margins()
        self._tables = Tables(self._unwrapper.add)
        self._payloads = Payloads(self)
        self._joiners: dict[int, Joiner] = {}  # one for each depth of envelopes
        self._records: list[tuple[Record, Stamp | None, Stamp | None]] = []
        self._ready: list[Record] = []
        self._line = self._depth = 0
        self._recorded = self._carried = 0  # from the current line

    @property
    def is_waiting(self) -> bool:
        return self._tables.is_waiting or any(joiner.is_waiting for joiner in self._joiners.values())

    @property
    def is_undamaged(self) -> bool:
        """Whether each line is known to be a line as it was written, so that some may be left out."""
        return self._margins.is_idle and self._tables.is_idle and self._unwrapper.is_idle

    @property
    def heading_program(self) -> str | None:
        """The program that the latest heading names, if any. None until there was a heading."""
        return self._sections.wrapper.program if self._sections.has_headings else None

    def comes_to_rest(self) -> bool:
        """A line that is one whole record comes next. Whether it would mean here what it means alone."""
        for joiner in list(self._joiners.values()):
            if not joiner.is_idle:
                joiner.end_text()
                if not joiner.is_idle:
                    return False
        self._previous = None
        return self._sections.is_plain and self.calendar.is_anchored and self.is_undamaged

    def feed(self, number: int, line: str) -> None:
        self._tables.add(number, self._margins.strip(plain(line)))

    def take(self, *, final: bool = False, dated: bool = False) -> list[Record]:
        """The records so far. Unless this is final, those that later lines may complete or date are kept back."""
        if final:
            self._tables.flush()
            self._unwrapper.flush()
            self._flush_joiners()
        if final or dated:
            self._unwrapper.decide()
            self._settle()
        self.gaps.was_wrapped |= self._unwrapper.is_wrapped
        records, self._ready = self._ready, []
        if records and self._previous and self._previous[0] == records[-1].line and not (final or dated):
            self._ready.append(records.pop())
        return records

    def record(self, record: Record, stamp: Stamp | None, wrapper: Wrapper) -> None:
        self._recorded += 1
        if self._recorded > MAX_PER_LINE:
            raise TooComplex(_TOO_MANY)
        if is_sidecar(wrapper.program):
            return
        record.line, record.label, record.program, record.via = self._line, wrapper.label, wrapper.program, wrapper.via
        if MAYBE_SPACE in record.raw:
            record.read_both_ways()
        if hide_whole_secrets(record.raw) != record.raw:
            record.rewrite(hide_whole_secrets)
        self.gaps.watch(record)
        self.calendar.learn(stamp, wrapper.stamp)
        self._records.append((record, stamp, wrapper.stamp))
        if self.calendar.is_anchored or len(self._records) >= _MAX_UNDATED:
            self._settle()

    def carried_line(self, text: str, wrapper: Wrapper, depth: int) -> None:
        for line in text.removesuffix("\n").split("\n", MAX_PER_LINE):
            self._carried += 1
            if self._carried > MAX_PER_LINE:
                raise TooComplex(_TOO_MANY)
            self._add(self._line, plain(line if wrapper.partial else line.removesuffix("\r")), wrapper, depth)

    def lose(self, reason: str) -> None:
        self.losses[reason] += 1

    def end_carried(self, wrapper: Wrapper) -> None:
        for depth in [depth for depth in self._joiners if depth > self._depth]:
            self._joiners[depth].end(wrapper)

    def _unwrapped(self, number: int, line: str) -> None:
        if self._sections.turns_at(line):
            self._flush_joiners()
        elif self._sections.holds(line):
            self._add(number, line, self._sections.wrapper, 0)

    def _add(self, number: int, line: str, wrapper: Wrapper, depth: int) -> None:
        if depth not in self._joiners:
            self._joiners[depth] = Joiner(partial(self._read, depth=depth), self.lose)
        self._joiners[depth].add(number, line, wrapper)

    def _read(self, number: int, text: str, wrapper: Wrapper, depth: int) -> None:
        if depth == 0:
            number, text, wrapper = self._with_beginning(number, text, wrapper)
        outer, (self._line, self._depth) = (self._line, self._depth), (number, depth)
        if depth == 0:
            self._recorded = self._carried = 0
        try:
            self._payloads.read(text, wrapper, depth)
        except TooComplex as error:
            self.lose(str(error))
        self._line, self._depth = outer

    def _with_beginning(self, number: int, text: str, wrapper: Wrapper) -> tuple[int, str, Wrapper]:
        """Where no width shows that a line was wrapped, its words may. It is then read again with its rest."""
        previous, is_short = self._previous, could_be_wrapped(text)
        if previous and not wrapper.stamp and not starts_record(text) and self._goes_on(previous[1], text):
            self.gaps.was_wrapped = True
            number, text, wrapper = previous[0], f"{previous[1].rstrip()} {text.lstrip()}", previous[2]
            if self._records and self._records[-1][0].line == number:
                self._records.pop()
            elif self._ready and self._ready[-1].line == number:
                self._ready.pop()
        self._previous = (number, text, wrapper) if is_short and len(text) < _MAX_REJOINED else None
        return number, text, wrapper

    def _goes_on(self, line: str, following: str) -> bool:
        return closes_bracket(line, following) or self._is_broken(line, following)

    def _flush_joiners(self) -> None:
        depth = self._recorded = self._carried = 0
        while depth <= max(self._joiners, default=0):  # closing a record may open a deeper one
            if depth in self._joiners:
                self._joiners[depth].flush()
            depth += 1

    def _settle(self) -> None:
        for record, own, wrapper in self._records:
            record.time = self.calendar.time(own, wrapper, set() if record.speaker == "other" else self.notes)
            record.undated = None if self.calendar.is_anchored else (own, wrapper)
            self._ready.append(record)
        self._records.clear()
