"""Folds slow requests out of their order, which is safe only between two lines that may begin or end a run."""

from array import array
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from itertools import compress, count, repeat
from operator import gt, itemgetter
from typing import NamedTuple

from etcdlogdoctor.formats.columns import Columns
from etcdlogdoctor.formats.gaps import Gaps
from etcdlogdoctor.scan import facts
from etcdlogdoctor.scan.cursor import CLOCK_SLACK
from etcdlogdoctor.scan.latency import Batch, LatencyStats
from etcdlogdoctor.scan.repeats import MIN_ALIKE, Alike
from etcdlogdoctor.scan.summarizer import Routine
from etcdlogdoctor.scan.timings import Wording, timings_in


class Stretch(NamedTuple):
    """Lines among which no run can begin or end."""

    first: int
    end: int
    writers: dict[str, str]  # by label


def stretches_of(
    numbers: Sequence[int], found: list[Columns], others: list[Alike], unsorted: Set[int]
) -> Iterator[Stretch]:
    """A line of which nothing is known divides them, as does a start, a stop, a crash, a jump or another writer."""
    turns = set(unsorted)
    signed: dict[int, str] = {}
    for columns, _ in others:
        record = columns.record(0)
        if facts.may_end_a_run(record):
            turns.update(columns.lines)
        elif record.speaker == "etcd" and (writer := facts.writer_id(record)):
            signed.update(zip(columns.lines, repeat(writer)))
    clocks: dict[str, dict[int, float]] = defaultdict(dict)  # by label and line
    for columns in found:
        if columns.sample.speaker == "etcd":
            clocks[columns.sample.label].update(zip(columns.lines, columns.times, strict=True))
    records = [(number, 0.0, "") for number in unsorted]
    for label, clock in clocks.items():
        telling = (clock.keys() & turns) | (clock.keys() & signed.keys()) | _around_steps_back(clock)
        records += ((number, clock[number], label) for number in telling)
    records.sort(key=itemgetter(0))

    first, latest, writers = numbers[0], dict[str, float](), dict[str, str]()
    for number, time, label in records:
        before = latest.get(label, 0.0)
        if time > before:
            latest[label] = time
        is_anothers = number in signed and writers.get(label, signed[number]) != signed[number]
        if is_anothers or number in turns or time < before - CLOCK_SLACK:
            yield Stretch(first, number, writers)
            first, latest, writers = number + 1, {}, {}
        elif number in signed:
            writers[label] = signed[number]
    yield Stretch(first, numbers[-1] + 1, writers)


def _around_steps_back(clock: dict[int, float]) -> set[int]:
    """The line before and the line after each."""
    lines = sorted(clock)
    times = list(map(clock.__getitem__, lines))
    return {lines[at + step] for at in compress(count(), map(gt, times, times[1:])) for step in (0, 1)}


def folds_of(
    source: str, slow: Columns, wording: Wording, stretches: list[Stretch], plain: Set[int]
) -> Iterator[tuple[int, Routine]]:
    """For each stretch: the line that shows where its slow requests belong, and those that follow but for the last."""
    for stretch in stretches:
        start, end = bisect_left(slow.lines, stretch.first), bisect_left(slow.lines, stretch.end) - 1
        rows: Sequence[int] = range(start, end)
        if not plain.isdisjoint(slow.lines[start:end]):
            rows = [row for row in rows if slow.lines[row] not in plain]
        if len(rows) < MIN_ALIKE:
            continue
        sample, lines, raws, messages, times, fields = slow.rows(rows[1:])
        kind, durations, extras = timings_in(wording, messages, fields)
        latency, gaps = LatencyStats(), Gaps()
        latency.fold(source, kind, Batch(times, lines, raws, durations, extras))
        if not sample.fields:
            gaps.watch_whole_texts(raws)
        follows, writer = slow.times[rows[0]], stretch.writers.get(sample.label)
        yield slow.lines[rows[0]], Routine(follows, array("q", lines), latency, min(times), max(times), writer, gaps)
