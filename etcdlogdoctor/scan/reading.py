"""Drives one log through the formats and the scanner, block by block."""

from collections.abc import Callable

from etcdlogdoctor.formats.direction import SAMPLE, Reversal, is_newest_first
from etcdlogdoctor.formats.reader import Reader
from etcdlogdoctor.formats.record import Record
from etcdlogdoctor.scan.matching import Matcher
from etcdlogdoctor.scan.sieve import Sifted
from etcdlogdoctor.scan.summarizer import Summarizer
from etcdlogdoctor.scan.summary import Summary
from etcdlogdoctor.sources import Block, Log

_MAX_UNDECIDED = 5000
_LINES_AT_ONCE = 2000


class Reading:
    def __init__(self, log: Log, matcher: Matcher, now: float, *, is_live: bool = False) -> None:
        self.source = log.name
        self._reader = Reader(now, log.program or "")
        self._summarizer = Summarizer(Summary(log.name, log.origin, log.program), matcher)
        self._undecided: list[Record] | None = None if is_live else []  # until it is known which way time runs
        self._reversal: Reversal | None = None

    def add(self, block: Block, sift: Callable[[], Sifted | None] | None = None) -> None:
        may_sift = self._undecided is None and self._reversal is None and self._reader.is_at_rest
        if may_sift and sift and (sifted := sift()) and all(map(self._summarizer.fits, sifted.routine)):
            self._add_sifted(sifted)
            return
        lines = block.data.decode(errors="replace").split("\n")[:-1]
        for number, line in enumerate(lines, block.first_line):
            self._reader.feed(number, line)
            if number % _LINES_AT_ONCE == 0:
                self._pass_on(self._reader.take())
        self._pass_on(self._reader.take())
        self._summarizer.summary.lines = block.first_line + len(lines) - 1

    def _add_sifted(self, sifted: Sifted) -> None:
        for number, line, wrapper in sifted.kept:
            self._reader.feed(number, line.decode(errors="replace"), wrapper)
        self._pass_on(self._reader.take(final=True))
        for routine in sifted.routine:
            self._summarizer.add_routine(routine)
        self._summarizer.summary.lines = sifted.last_line

    def summary(self, *, final: bool = True, is_idle: bool = False) -> Summary:
        """All that was read. Unless this is final or the stream is idle, without what the next line may continue."""
        self._pass_on(
            self._reader.take(final=final or (is_idle and not self._reader.is_waiting), dated=True), final=final
        )
        self._summarizer.settle()
        summary = self._summarizer.summary
        summary.notes |= self._reader.notes
        summary.losses |= set(self._reader.losses)
        summary.gaps = self._reader.gaps
        return summary

    def _pass_on(self, records: list[Record], *, final: bool = False) -> None:
        if self._undecided is not None:
            self._undecided += records
            timed = [record for record in self._undecided if record.time and record.speaker not in ("text", "other")]
            if not final and len(timed) < SAMPLE and len(self._undecided) < _MAX_UNDECIDED:
                return
            records, self._undecided = self._undecided, None
            if is_newest_first(timed):
                self._reversal = Reversal()
                self._summarizer.summary.notes.add("The newest record came first, so the log was read backwards.")
        if self._reversal is None:
            for record in records:
                self._summarizer.add(record)
            return
        self._reversal.hold(records)
        if self._reversal.is_full:
            self._summarizer.summary.losses.add(
                "it is newest first and too large to turn round; export it oldest first"
            )
        if final or self._reversal.is_full:
            for record in self._reversal.release():
                self._summarizer.add(record)
