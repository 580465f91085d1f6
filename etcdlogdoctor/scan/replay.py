"""Does what one record did to the summary again, for the records that are like it."""

from functools import partial
from typing import NamedTuple

from etcdlogdoctor.formats.gaps import Gaps
from etcdlogdoctor.formats.record import Record
from etcdlogdoctor.scan import facts
from etcdlogdoctor.scan.cursor import CLOCK_SLACK, Cursor
from etcdlogdoctor.scan.episodes import MAX_QUOTE, LogLine
from etcdlogdoctor.scan.floods import Series
from etcdlogdoctor.scan.recorder import Effect, Hit
from etcdlogdoctor.scan.repeats import Repeats
from etcdlogdoctor.scan.summary import Summary


class Precedent(NamedTuple):
    """A record that was added, and what that did. Its like do the same while the setting is the same."""

    record: Record
    summary: Summary
    cursor: Cursor
    setting: object
    effect: Effect
    signs: set[str]


class Replay:
    def __init__(self, precedent: Precedent, repeats: Repeats, shift: float = 0.0, gaps: Gaps | None = None) -> None:
        """`shift` puts their times on the clock of the precedent. `gaps` is told the widths of text lines."""
        self._record, self._summary, self._cursor, self._setting, self._effect, self._signs = precedent
        self._repeats, self._shift = repeats, shift
        # Not a method: the series would then form a cycle with this, and the block's lines would stay in memory.
        self._quote = partial(_quote, self._summary.source, self._cursor.segment, repeats, shift)
        self._hits = [(hit, self._series(hit)) for hit in precedent.effect.hits]
        self._is_etcd = self._record.speaker == "etcd"
        self._teaches = bool(repeats.lessons) or facts.teaches_in_passing(self._record)
        self._gaps = None if self._record.fields else gaps
        self._checked = -1  # the cursor's count of changes when the setting last held

    def add(self, row: int) -> bool:
        """False if the record may do something else, and so must go the plain way after all."""
        cursor, time, timing = self._cursor, self._repeats.times[row] + self._shift, self._repeats.timings[row]
        if self._checked != cursor.changes and not self._still_holds():
            return False
        recorder, run = cursor.recorder, cursor.recorder.run
        if self._is_etcd:
            if time < (cursor.time or time) - CLOCK_SLACK:
                return False
            cursor.time, cursor.is_bare = time, False
            if recorder.last_words and self._record.level and not timing:
                recorder.last_words = ""
                cursor.changes += 1
        if timing:
            sample = time, self._repeats.lines[row], self._repeats.raws[row], *timing[1:]
            run.latency.add(self._summary.source, timing[0], sample)
        else:
            cursor.position += 1
            cursor.undated.pass_time(time)
        if self._effect.crash_rules is not None:
            recorder.crash, recorder.crash_rules = self._quote(row, cursor.position), self._effect.crash_rules
        if self._effect.turns:
            recorder.take_turns(self._effect, self._quote(row, cursor.position))
            cursor.changes += 1
        for hit, series in self._hits:
            recorder.repeat(hit, series, row, time, cursor.position)
        for counter, key in self._effect.counted:
            counter[key] += 1
        for sign in self._signs:
            self._summary.platform_signs[sign] += 1
        if self._teaches:
            self._learn(row, self._quote(row, cursor.position))
        run.count(time, is_etcd=self._is_etcd)
        if self._gaps:
            self._gaps.watch_width(self._repeats.raws[row])
        self._summary.ends_at = None
        return True

    def _learn(self, row: int, quote: LogLine) -> None:
        record, run = self._record, self._cursor.recorder.run
        if self._repeats.lessons:
            message, fields = self._repeats.lessons[row]
            record = Record(quote.line, record.raw, message, record.speaker, record.level, fields=fields)
            if self._is_etcd and not self._repeats.timings[row] and (fact := facts.find_fact(record)):
                fact[0].handle(run, fact[1], quote)
                self._cursor.changes += 1
        facts.learn_in_passing(run, record, quote)

    def _still_holds(self) -> bool:
        cursor = self._cursor
        if self._setting != cursor.current_setting() or (self._is_etcd and cursor.is_ending):
            return False
        self._checked = cursor.changes
        return True

    def _series(self, hit: Hit) -> Series:
        values = {name: [value] * len(self._repeats.lines) for name, value in hit.values.items()}
        differing = {name: self._repeats.values.get(hit.match.key_of(name)) for name in hit.rule.names}
        values |= {name: list(column) for name, column in differing.items() if column}
        return Series((id(hit.match.target.clause), self._record.speaker, *values), values, self._quote)


def _quote(source: str, segment: tuple[str, int], repeats: Repeats, shift: float, row: int, position: int) -> LogLine:
    said = repeats.raws[row][:MAX_QUOTE], repeats.briefs[row][:MAX_QUOTE]
    return LogLine(source, repeats.lines[row], position, repeats.times[row] + shift, *said, segment)
