"""Drives one log through the formats and the scanner, portion by portion."""

from collections.abc import Callable
from functools import cache
from heapq import heappop, heappush
from itertools import islice
from typing import TYPE_CHECKING

from etcdlogdoctor.formats.direction import MAX_REVERSED, SAMPLE, is_newest_first
from etcdlogdoctor.formats.reader import Reader
from etcdlogdoctor.formats.record import Record
from etcdlogdoctor.formats.sections import may_hold_heading
from etcdlogdoctor.formats.spool import Spool
from etcdlogdoctor.programs import lends_etcds_name
from etcdlogdoctor.readings.signs import is_named_for_state, may_hold_state
from etcdlogdoctor.scan.bundle import Bundle, WaitingLog
from etcdlogdoctor.scan.chatter import Chatter
from etcdlogdoctor.scan.matching import Matcher
from etcdlogdoctor.scan.platforms import NEARBY_LINES
from etcdlogdoctor.scan.relevance import judge, ports_served
from etcdlogdoctor.scan.repeats import Repeats
from etcdlogdoctor.scan.replay import Precedent, Replay
from etcdlogdoctor.scan.sieve import MIN_LINES, PLAIN, Sieve, Sifted
from etcdlogdoctor.scan.summarizer import Summarizer
from etcdlogdoctor.scan.summary import Summary
from etcdlogdoctor.scan.thinning import Kept, Portion
from etcdlogdoctor.sources import Block, Log
from etcdlogdoctor.sources.collection import collected

if TYPE_CHECKING:
    from etcdlogdoctor.readings.reader import StateReader

_MAX_UNDECIDED = 5000
_LINES_AT_ONCE = 2000


class Reading:
    def __init__(self, log: Log, matcher: Matcher, now: float, *, is_live: bool = False) -> None:
        self.source, self._now = log.name, now
        self._reader = Reader(now, log.program or "", matcher.is_broken_between)
        if taken := collected(log.name):
            self._reader.calendar.know_node(taken.time.timestamp(), taken.zone)
        self._summarizer = Summarizer(Summary(log.name, log.origin, log.program), matcher)
        self._undecided: list[Record] | None = None if is_live else []  # until it is known which way time runs
        self._reversal: Spool | None = None
        self._matcher = matcher
        self.program = log.program or ""
        self._has_headings = False  # in any block that was seen ahead. Under some, every line counts.
        self._fed, self._is_at_rest = 0, False
        self._precedent: Precedent | None = None  # of the latest record
        self._ports: set[str] = set()
        self._state: StateReader | None = None
        # Until etcd speaks in it with a date. If it never does, the log waits for the others.
        self._waiting = None if is_live else WaitingLog(self._summarizer.summary, self._reader.calendar)

    def look_ahead(self, block: Block, chatter: Chatter) -> Kept | None:
        """Sees each block before its turn. Of a thin one it gives the lines that may count, unless all may."""
        if self._has_headings or lends_etcds_name(self.program):
            return None
        kept, unusual = None, block.data
        if block.first_line > NEARBY_LINES and self._reader.is_undamaged and chatter.is_thin(block.data):
            with_signs, unheaded = chatter.lines_to_keep(block.data, self.program)
            kept, unusual = with_signs | unheaded, b"".join(unheaded.values())
        self._has_headings = self._may_be_headed(unusual)
        return None if kept is None or self._has_headings or self._may_hold_state(unusual) else kept

    def add(self, portion: Portion, sieve: Sieve | None = None) -> None:
        """With a sieve, by its shortcuts."""
        self._note_platform(portion)
        if not (sieve and self._reader.is_undamaged):
            self._feed_all(self._without_state(portion) if self._may_hold_state(portion.data) else portion)
            return
        # No shortcut holds until it is known which way time runs, and that is asked only every so many lines.
        min_lines = MIN_LINES if self._undecided is None else _LINES_AT_ONCE
        sifted = None if self._awaits_state else sieve.sift(self.source, self.program, portion, min_lines)
        if sifted is None or self._may_hold_state(sifted.unusual()):
            portion = self._without_state(portion)
            sifted = sieve.sift(self.source, self.program, portion, min_lines)
        self._take_steps(sifted, lambda: portion)

    def add_sifted(self, sifted: Sifted, fetch: Callable[[], Portion], sieve: Sieve) -> None:
        """For a portion that was sifted ahead. It is seldom needed itself, and takes time and memory to fetch."""
        if not self._reader.is_undamaged or self._may_hold_state(sifted.unusual()):
            self.add(fetch(), sieve)
            return
        if sifted.steps[0][0] <= NEARBY_LINES:
            self._note_platform(fetch())
        self._take_steps(sifted, fetch)

    def _note_platform(self, portion: Portion) -> None:
        signs = self._matcher.detector.signs_nearby(portion.numbers[0], portion.data)
        self._summarizer.summary.platform_signs.update(signs)

    def _may_be_headed(self, data: bytes) -> bool:
        return self._reader.heading_program is not None or may_hold_heading(data)

    @property
    def _awaits_state(self) -> bool:
        """What a container or a unit printed is its log, even where it ran etcdctl."""
        return not self.program and (self._state.is_waiting if self._state else is_named_for_state(self.source))

    def _may_hold_state(self, data: bytes) -> bool:
        return self._awaits_state or (not self.program and may_hold_state(data))

    def _without_state(self, portion: Portion) -> Portion:
        from etcdlogdoctor.readings.reader import StateReader

        self._state = self._state or StateReader(self.source, self._now)
        parts = [self._state.take_from(block.first_line, block.data) for block in portion.blocks()]
        return Portion(portion.numbers, b"".join(parts))

    def _feed_all(self, portion: Portion) -> None:
        for number, line in portion.by_number().items():
            self._feed(number, line.decode(errors="replace"))
        self._end_portion(portion.numbers[-1])

    def _end_portion(self, last_line: int) -> None:
        self._catch_up()
        self._summarizer.end_floods()  # or they would hold on to the portion
        self._summarizer.summary.lines = last_line

    def _take_steps(self, sifted: Sifted, fetch: Callable[[], Portion]) -> None:
        """Each line in its turn. The sieve only nominates: where a shortcut may not hold, its lines are read."""
        all_lines = cache(lambda: fetch().by_number())

        def line_at(number: int) -> str:
            return sifted.lines.get(number) or all_lines()[number].decode(errors="replace")

        passed_over = sifted.passed_over(all_lines()) if self._may_be_headed(sifted.unusual()) else set()
        waiting = sorted(passed_over)  # a heap of these, and of the lines whose fold did not hold
        zone = self._reader.calendar.offset
        replays: dict[int, Replay] = {}  # by group
        numbers = sifted.steps[0]  # the portion's first and last lines are among them
        for number, at, row in zip(*sifted.steps, strict=True):
            while waiting and waiting[0] < number:
                line = heappop(waiting)
                if line not in passed_over or lends_etcds_name(self._reader.heading_program or ""):
                    self._feed(line, line_at(line))
            is_at_rest = at != PLAIN and (self._is_at_rest or self._comes_to_rest())
            if zone != self._reader.calendar.offset:
                zone, replays = self._reader.calendar.offset, {}
            if is_at_rest and at in replays and replays[at].add(row):
                continue
            self._feed(number, line_at(number))
            if at == PLAIN:
                continue
            group, precedent = sifted.groups[at], self._precedent_of(number) if is_at_rest else None
            if isinstance(group, Repeats):
                if precedent:
                    shift = (precedent.record.time or 0) - group.times[row]
                    replays[at] = Replay(precedent, group, shift, self._reader.gaps)
            elif precedent and self._summarizer.add_routine(precedent, group):
                self._reader.gaps.absorb_widths(group.gaps)
            else:
                for line in group.lines:
                    heappush(waiting, line)
        self._end_portion(numbers[-1])

    def _precedent_of(self, number: int) -> Precedent | None:
        latest = self._precedent if self._comes_to_rest() else None
        return latest if latest and latest.record.line == number and latest.record.time else None

    def _feed(self, number: int, line: str) -> None:
        self._reader.feed(number, line)
        self._is_at_rest, self._fed = False, self._fed + 1
        if self._fed % _LINES_AT_ONCE == 0:
            self._catch_up()

    def _catch_up(self) -> None:
        self._pass_on(self._reader.take())

    def _comes_to_rest(self) -> bool:
        """A whole record comes next. Whether all before it has been passed on, so that it may become a precedent."""
        is_in_order = self._undecided is None and self._reversal is None
        if not self._is_at_rest and is_in_order and self._reader.comes_to_rest():
            self._catch_up()
            self._is_at_rest = True
        return self._is_at_rest

    def summary(self, *, final: bool = True, is_idle: bool = False) -> Summary:
        """All that was read. Unless this is final or the stream is idle, without what the next line may continue."""
        for number, line in self._state.close() if final and self._state else ():
            self._reader.feed(number, line)
        self._pass_on(
            self._reader.take(final=final or (is_idle and not self._reader.is_waiting), dated=True), final=final
        )
        self._summarizer.settle()
        summary = self._summarizer.summary
        summary.notes |= self._reader.notes
        summary.losses |= set(self._reader.losses)
        summary.gaps = self._reader.gaps
        if self._state:
            summary.outputs, summary.collected = self._state.outputs, self._state.collected
            summary.losses |= self._state.losses
            summary.gaps.is_blank &= not (summary.outputs or self._state.losses)
            summary.is_about_etcd |= any(output.is_enough for output in summary.outputs)
        return summary

    def bundle(self) -> Bundle:
        """What this log tells the others, and what it waits to be told."""
        calendar, waiting = self._reader.calendar, self._waiting
        ends = [] if calendar.latest is None else [(waiting is None, calendar.latest)]
        ends += [(False, time) for time in self._summarizer.summary.collected]
        offsets = set() if calendar.offset is None else {calendar.offset}
        return Bundle(self._ports, ends, offsets, [waiting] if waiting else [])

    def _pass_on(self, records: list[Record], *, final: bool = False) -> None:
        if self._undecided is not None:
            self._undecided += records
            timed = [record for record in self._undecided if record.time and record.speaker not in ("text", "other")]
            if not final and len(timed) < SAMPLE and len(self._undecided) < _MAX_UNDECIDED:
                return
            records, self._undecided = self._undecided, None
            if is_newest_first(timed):
                self._reversal = Spool(MAX_REVERSED)
                self._summarizer.summary.notes.add("The newest record came first, so the log was read backwards.")
        if self._reversal is None:
            self._summarize(records)
            return
        self._reversal.hold(records)
        if self._reversal.is_full:
            self._summarizer.summary.losses.add(
                "it is newest first and too large to turn round; export it oldest first"
            )
        if final or self._reversal.is_full:
            oldest_first = self._reversal.release(backwards=True)
            while records := list(islice(oldest_first, _LINES_AT_ONCE)):
                self._summarize(records)

    def _summarize(self, records: list[Record]) -> None:
        self._ports |= ports_served(records, self._ports)
        if self._waiting:
            is_etcds = self._reader.calendar.is_anchored and any(record.speaker == "etcd" for record in records)
            if not is_etcds and not self._waiting.spool.is_full:
                self._waiting.hold(records, self._matcher)
                return
            self._stop_waiting()
        for record in records:
            judge(record, self._ports)
            self._precedent = self._summarizer.add(record)

    def _stop_waiting(self) -> None:
        if self._waiting:
            self._waiting.release(self._summarizer, self._ports)
            self._waiting = None
