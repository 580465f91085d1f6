"""Folds the records of one log into its summary, telling members and their runs apart on the way."""

from collections.abc import Sequence
from typing import NamedTuple

from etcdlogdoctor.formats.gaps import Gaps
from etcdlogdoctor.formats.record import Record
from etcdlogdoctor.formats.text_records import tells_of_failure
from etcdlogdoctor.scan import facts
from etcdlogdoctor.scan.cursor import Cursor
from etcdlogdoctor.scan.episodes import MAX_QUOTE, LogLine, earliest, latest
from etcdlogdoctor.scan.latency import LatencyStats
from etcdlogdoctor.scan.matching import Matcher
from etcdlogdoctor.scan.repeats import Repeats
from etcdlogdoctor.scan.replay import Precedent, Replay
from etcdlogdoctor.scan.summary import (
    MAX_RUNS,
    MAX_STREAMS,
    MAX_SUBJECTS,
    MAX_WRITERS,
    ClusterEvent,
    Run,
    Stream,
    Summary,
)
from etcdlogdoctor.scan.timings import timing_of
from etcdlogdoctor.scan.undated import LAUNCH

MAX_PRECEDENTS = 256
_BOOTED = 9
_SHUTDOWN = 20.0


class Routine(NamedTuple):
    """Slow requests that no rule matches, folded. Their run has no start, stop, crash or jump among them."""

    follows: float  # the time of the record before them. All these times are as written.
    lines: Sequence[int]
    latency: LatencyStats
    first: float
    last: float
    writer: str | None  # the id with which the records among them are signed
    gaps: Gaps


class Summarizer:
    def __init__(self, summary: Summary, matcher: Matcher) -> None:
        self.summary = summary
        self._matcher = matcher
        self._cursors: dict[str, Cursor] = {}
        self._precedents: dict[object, Precedent] = {}

    def add(self, record: Record) -> Precedent | None:
        """Gives a precedent unless the record changes what later ones do."""
        has_only_words = record.level and not (record.fields or record.stack or record.other_reading)
        if not (has_only_words and record.time and record.speaker in ("client", "supervisor")):
            return self._add(record)
        # A client says the same thousands of times, with a header that the sieve does not take apart.
        words = record.label, record.program, record.via, record.speaker, record.level, record.message
        known = self._precedents.get(words)
        if known and Replay(known, Repeats.of_one(record)).add(0):
            return known
        if len(self._precedents) >= MAX_PRECEDENTS:
            self._precedents.clear()
        if (precedent := self._add(record)) and MAX_PRECEDENTS and len(record.raw) < MAX_QUOTE:
            self._precedents[words] = precedent
        return precedent

    def _add(self, record: Record) -> Precedent | None:
        text = record.searchable()
        if record.time:
            self.summary.ends_at = record.time if record.speaker == "other" else None
        if record.speaker == "other" and not self._matcher.matches(record, text, ""):
            return None
        cursor = self._cursor(record.label, record.via)
        cursor.changes += 1
        timing = timing_of(record)
        fact = facts.find_fact(record) if record.speaker in ("etcd", "text") and not timing else None
        writer = facts.writer_id(record) if record.speaker == "etcd" or fact else None
        stage = fact[0].boot_stage if fact else None
        cursor.recognise(record, is_familiar=bool(fact or timing), is_certain=bool(writer or timing) or stage == 3)

        cursor.position += not timing  # the shortcut takes slow requests out of the order
        jumped = record.speaker == "etcd" and cursor.jumps_back_to(record.time)
        raw, brief = record.raw[:MAX_QUOTE], record.brief()[:MAX_QUOTE]
        quote = LogLine(self.summary.source, record.line, cursor.position, record.time, raw, brief, cursor.segment)
        if record.speaker == "etcd":
            self._place(cursor, quote, stage, writer, jumped=jumped)
        recorder, run = cursor.recorder, cursor.recorder.run
        if record.time and not timing:
            cursor.undated.pass_time(record.time)
        elif LAUNCH in record.message:
            cursor.undated.pass_launch()
        matches = self._matcher.matches(record, text, "" if cursor.stream.is_mixed else run.phase)
        setting = cursor.current_setting()
        is_taken = recorder.record(record, quote, matches, signed=writer is not None)
        signs = set() if timing else self._matcher.detector.signs(record, text)
        for sign in signs:
            self.summary.platform_signs[sign] += 1
        # Under etcd's name there may also stand a table's row, or kubectl's own error.
        is_stray = record.assumed and not (record.level or matches or fact or timing)
        if is_stray or (record.speaker == "text" and not is_taken):
            return None

        if timing:
            run.latency.add(self.summary.source, timing[0], (record.time or 0.0, record.line, record.raw, *timing[1:]))
        elif fact:
            fact[0].handle(run, fact[1], quote)
        if not (is_taken or timing) and _is_alarming(record):
            recorder.record_rest(record, quote, matches, signed=writer is not None)
        if record.speaker == "etcd" and not timing:
            # The journal takes the level off the lines of 3.3 and older, so a fatal one looks like any other.
            is_unknown = not (record.level or matches or fact) and tells_of_failure(brief)
            recorder.last_words = brief if is_unknown else ""
            run.has_info |= record.level in ("info", "debug") or bool(fact and not record.level)
        _count(run, record, quote)
        is_recognised = record.speaker == "etcd" and bool(matches or timing or (fact and record.level))
        is_mention = record.speaker == "client" and not (record.time or record.level)  # as in a flag or a prompt
        only_names_etcd = (record.speaker == "supervisor" or is_mention) and not matches
        self.summary.is_about_etcd |= is_recognised or not (record.assumed or only_names_etcd)
        if recorder.is_full:
            self.summary.losses.add(f"over {MAX_SUBJECTS} peers and addresses are blamed; the rest count as one")
        is_turn = record.level in ("fatal", "panic") or (fact and facts.may_end_a_run(record))
        if is_turn or record.speaker in ("other", "text"):
            return None
        return Precedent(record, self.summary, cursor, setting, recorder.effect, signs)

    def add_routine(self, precedent: Precedent, routine: Routine) -> bool:
        """Add those that follow the precedent. False if some may be another run's, and so none was added."""
        cursor, run = precedent.cursor, precedent.cursor.recorder.run
        is_anothers = routine.writer and run.id and routine.writer != run.id
        if cursor.is_ending or is_anothers or len(self._cursors) > MAX_STREAMS // 2:
            return False
        shift = (precedent.record.time or 0) - routine.follows
        first, last = routine.first + shift, routine.last + shift
        run.latency.absorb(routine.latency, shift)
        run.records += len(routine.lines)
        run.first, run.any_first = earliest(run.first, first), earliest(run.any_first, first)
        run.last, run.any_last = latest(run.last, last), latest(run.any_last, last)
        return True

    def end_floods(self) -> None:
        for cursor in self._cursors.values():
            cursor.recorder.end_floods()

    def settle(self) -> None:
        self.end_floods()
        for stream in self.summary.streams.values():
            for run in stream.runs:
                run.latency.settle()

    def _cursor(self, label: str, via: str) -> Cursor:
        if label in self._cursors:
            return self._cursors[label]
        if label and len(self._cursors) >= MAX_STREAMS:
            self.summary.losses.add(f"over {MAX_STREAMS} hosts or pods write in it; the rest were not told apart")
            cursor = self._cursor("", "")
            cursor.stream.is_mixed = True
            return cursor
        self.summary.streams[label] = Stream(label, via)
        return self._cursors.setdefault(label, Cursor(self.summary.streams[label]))

    def _place(self, cursor: Cursor, quote: LogLine, stage: int | None, writer: str | None, *, jumped: bool) -> None:
        """Move to the run that wrote the record: a start, a jump back in time or another id may begin one."""
        run, stream = cursor.recorder.run, cursor.stream
        restarted = stage is not None and (run.boot_stage >= stage if stage else run.boot_stage >= 3)
        if restarted or jumped or _is_after_death(run, quote) or _is_after_stop(run, quote):
            run = self._open(cursor, Run(continues=not jumped or bool(stream.label)))
        elif writer and run.id and writer != run.id:
            stream.is_mixed = True
            known = next((known for known in reversed(stream.runs) if known.id == writer), None)
            if known:
                cursor.move_to(known)
            run = known or self._open(cursor, Run())
        run.id = run.id or writer
        if stage is not None:
            if stage and run.phase != "starting":
                run.phase = "starting"
                run.note(ClusterEvent("start", quote))
                cursor.undated.pass_start(quote.time)
            run.boot_stage = max(run.boot_stage, stage)
        elif run.boot_stage < 0:
            run.boot_stage = _BOOTED

    def _open(self, cursor: Cursor, run: Run) -> Run:
        runs = cursor.stream.runs
        cursor.recorder.end_floods()
        cursor.recorder.run.latency.settle()
        if len(runs) >= MAX_RUNS and not _merge_oldest_pair(runs) and len(runs) >= MAX_WRITERS:
            self.summary.losses.add(f"over {MAX_WRITERS} members write in it; the rest were not told apart")
            cursor.stream.is_mixed = True
            return cursor.recorder.run
        runs.append(run)
        cursor.move_to(run)
        return run


def _count(run: Run, record: Record, quote: LogLine) -> None:
    run.opening = run.opening or (quote.time, quote.message[:300])
    run.count(quote.time, is_etcd=record.speaker == "etcd")
    facts.learn_in_passing(run, record, quote)
    if record.speaker != "etcd":
        return
    run.first_line = run.first_line or quote._replace(text="")
    if record.level in ("fatal", "panic"):
        run.boot_stage = _BOOTED
        run.is_throwaway |= "StartEmbeddedTemporary" in f"{record.stack}{record.fields.get('stacktrace')}"
        if not run.has_just("crash"):
            run.note(ClusterEvent("crash", quote))


def _is_after_death(run: Run, quote: LogLine) -> bool:
    """A process that crashed writes for a moment more at most, and nothing from before. 3.4's raft rounds down."""
    crash = run.events[-1].line.time if run.has_just("crash") else None
    return bool(
        crash and quote.time and not crash - (1 if quote.time.is_integer() else 0.1) <= quote.time <= crash + 1.5
    )


def _is_after_stop(run: Run, quote: LogLine) -> bool:
    """A shutdown takes seconds. What comes later is another process's, as in several members' logs tailed together."""
    stop = (
        next((event.line.time for event in reversed(run.events) if event.kind == "stop"), None)
        if run.phase == "stopping"
        else None
    )
    return bool(stop and quote.time and quote.time - stop > _SHUTDOWN)


def _is_alarming(record: Record) -> bool:
    return record.level in ("warn", "error", "fatal", "panic") and record.speaker in ("etcd", "client")


def _merge_oldest_pair(runs: list[Run]) -> bool:
    seen: dict[object, Run] = {}
    for run in runs[:-1]:
        earlier = seen.setdefault((run.id, run.name, run.is_throwaway), run)
        if earlier is not run:
            earlier.absorb(run)
            runs.remove(run)
            return True
    return False
