"""The shortcut: takes the routine lines out of a block, so that only the rest goes the plain way.

Routine are slow requests with no error, which are folded here, and other programs' lines that do not name etcd.
A block is sifted only when that cannot change the outcome; otherwise all of it goes the plain way.
The work is done a column at a time, since that keeps the loops inside the interpreter's own functions.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from itertools import compress, count, repeat
from operator import itemgetter, sub
from typing import NamedTuple, TypeVar

from etcdlogdoctor.formats.prefixes import Wrapper, peel_whole
from etcdlogdoctor.formats.record import Record
from etcdlogdoctor.formats.speakers import speaker_of_fields
from etcdlogdoctor.scan.chatter import STAMP, ZAP_START, Chatter
from etcdlogdoctor.scan.facts import RAFT_SIGNATURE, find_fact
from etcdlogdoctor.scan.latency import Batch, LatencyStats
from etcdlogdoctor.scan.matching import Matcher
from etcdlogdoctor.scan.summarizer import CLOCK_SLACK, Routine
from etcdlogdoctor.sources import Block

T = TypeVar("T")

_SAMPLE = 4096  # bytes
_ZEROS = bytes.maketrans(b"123456789", b"000000000")
_WORD = r'[^"]*+'
_TEXT = rf'{_WORD}(?:(?<=\\)"{_WORD})*+'  # may hold escaped quotes
# A zap record: a routine one exactly as etcd writes it, or else the beginning of any.
_RECORD = re.compile(
    rf'^(\{{"level":"(\w++)","ts":"([-0-9]{{10}}T[:.0-9]++(?:Z|[-+][:0-9]++))",(?:"logger":"{_WORD}",)?"caller":"({_WORD})","msg":"(?:'
    rf'apply request took too long","took":"({_WORD})","expected-duration":"{_WORD}","prefix":"{_WORD}",'
    rf'"request":"{_TEXT}","response":"({_WORD})"\}}'
    rf'|trace\[\d++\] (\w++)","detail":"{_TEXT}","duration":"({_WORD})","start":"{_WORD}","end":"{_WORD}",'
    rf'"steps":\["({_WORD}(?:","{_WORD})*+)"\](?:,"step_count":\d++)?\}}'
    rf'|request stats","start time":"{_WORD}","time spent":"({_WORD})","remote":"{_WORD}","response type":"({_WORD})",'
    rf'"request count":-?\d++,"request size":-?\d++,"response count":-?\d++,"response size":(-?\d++),'
    rf'"request content":"{_TEXT}"\}}'
    rf"|({_TEXT}).*\}}))$",
    re.MULTILINE,
)
_SIGNATURE = re.compile(rf'"(?:local-member-id": ?"(\w+)|msg":"{RAFT_SIGNATURE})')


Kept = tuple[int, bytes, Wrapper | None]  # a whole line, or its record and what its prefix says


class Sifted(NamedTuple):
    kept: list[Kept]
    routine: list[Routine]
    last_line: int


class Sieve:
    def __init__(self, matcher: Matcher) -> None:
        self._matcher = matcher
        self.chatter = Chatter(matcher.foreign_anchors)

    def sift(self, source: str, block: Block) -> Sifted | None:
        """None if some line's meaning depends on its neighbours, or it is broken or of an unusual shape."""
        try:
            return self._sift(source, block)
        except (ValueError, OverflowError):
            return None

    def _sift(self, source: str, block: Block) -> Sifted:
        numbers: Sequence[int]
        lines: Sequence[bytes]
        is_all_zap = all(ZAP_START in line for line in block.data[:_SAMPLE].split(b"\n")[:-1])
        lines = block.data.split(b"\n")[:-1] if is_all_zap else []
        starts: Sequence[int] = list(map(bytes.find, lines, repeat(ZAP_START)))
        numbers = range(block.first_line, block.first_line + len(lines))
        last_line = block.first_line + len(lines) - 1
        kept: list[Kept] = []
        if not is_all_zap or -1 in starts:
            numbers, lines, last_line = self.chatter.noteworthy(block.first_line, block.data)
            starts = list(map(bytes.find, lines, repeat(ZAP_START)))
            kept = [(numbers[at], lines[at], None) for at, start in enumerate(starts) if start < 0]
            rows_of_zap = [at for at, start in enumerate(starts) if start >= 0]
            lines, numbers, starts = _pick(lines, rows_of_zap), _pick(numbers, rows_of_zap), _pick(starts, rows_of_zap)

        routine = []
        for label, (rows, wrappers, first_rows) in _by_label(lines, starts).items():
            own_lines, own_numbers, own_starts = _pick(lines, rows), _pick(numbers, rows), _pick(starts, rows)
            texts = (
                [line[start:] for line, start in zip(own_lines, own_starts, strict=True)] if any(starts) else own_lines
            )
            plain, folded = self._fold(source, label, texts, own_numbers, first_rows)
            kept += [(own_numbers[at], own_lines[at], None) for at in first_rows]
            kept += [(own_numbers[at], texts[at], wrappers[at]) for at in set(plain).difference(first_rows)]
            routine += [folded] if folded else []
        return Sifted(sorted(kept, key=itemgetter(0)), routine, last_line)

    def _fold(
        self, source: str, label: str, texts: Sequence[bytes], numbers: Sequence[int], first_rows: list[int]
    ) -> tuple[list[int], Routine | None]:
        """The rows that must go the plain way, and the sum of the others."""
        found = _RECORD.findall(b"\n".join(texts).decode(errors="replace"))
        if len(found) != len(texts):
            raise ValueError("a record of another shape")
        records, levels, stamps, callers, took, responses, operations, traced, steps, spent, calls, sizes, messages = (
            zip(*found, strict=True)
        )
        if any("\\" in "".join(column) for column in (callers, took, responses, traced, steps, spent, calls)):
            raise ValueError("an escape in a field that is taken as it stands")
        times = list(map(datetime.timestamp, map(datetime.fromisoformat, stamps)))
        if any(map(self._starts_a_run, set(messages))) or not {"fatal", "panic"}.isdisjoint(levels):
            raise ValueError("a start or a crash divides runs")
        foreign = {caller for caller in set(callers) if speaker_of_fields({"caller": caller}) != "etcd"}
        own_times = (
            [time for time, caller in zip(times, callers, strict=True) if caller not in foreign] if foreign else times
        )
        first, last = min(own_times), max(own_times)
        if max(map(sub, own_times, own_times[1:]), default=0) > CLOCK_SLACK or not 0 < first <= last < 1e11:
            raise ValueError("a jump back in time may begin another member's log")

        # The plain path sees the first line of each prefix, and learns its member and its clock from that.
        plain = set(first_rows)
        if any(callers[at] in foreign for at in first_rows):
            raise ValueError("another program's record comes first")
        if foreign or not {"warn", "info"}.issuperset(levels):
            plain.update(
                at for at, level in enumerate(levels) if level not in ("warn", "info") or callers[at] in foreign
            )
        meter, rest = LatencyStats(), set(range(len(texts)))
        for kind, durations, extras, wording in (
            ("apply", took, responses, ["apply request took too long"]),
            ("trace", traced, steps, [f"trace[0] {operation}" for operation in set(operations)]),
            ("call", spent, sizes, [f"request stats\n{call}" for call in set(calls)]),
        ):
            rows = [at for at in compress(count(), durations) if at not in plain]
            if rows and not any(map(self._matcher.index.candidates, wording)):
                columns = (_pick(column, rows) for column in (times, numbers, records, durations, extras))
                meter.fold(source, kind, Batch._make(columns))
                rest.difference_update(rows)
        folded = len(texts) - len(rest)
        if not folded:
            return list(rest), None
        signed = "\n".join([records[at] for at in rest])
        if signed.count('"level"') != len(rest):
            raise ValueError("several records on a line")
        writers = {by_field or by_raft for by_field, by_raft in _SIGNATURE.findall(signed)}
        return list(rest), Routine(label, meter, folded, first, last, own_times[-1], writers)

    @staticmethod
    def _starts_a_run(message: str) -> bool:
        fact = find_fact(Record(0, "", message))
        return fact is not None and fact[0].boot_stage is not None


class _Lane(NamedTuple):
    """The zap lines of a block that share a label."""

    rows: Sequence[int]
    wrappers: Sequence[Wrapper]
    first_rows: list[int]  # where among them each prefix first appears


def _by_label(lines: Sequence[bytes], starts: Sequence[int]) -> dict[str, _Lane]:
    if not any(starts):
        return {"": _Lane(range(len(lines)), [Wrapper()] * len(lines), [0])} if lines else {}
    prefixes = [line[:start] for line, start in zip(lines, starts, strict=True)]
    stamp = STAMP.search(prefixes[0])
    left, right = stamp.span() if stamp else (0, 0)
    shapes = b"\n".join(map(itemgetter(slice(left, right)), prefixes)).translate(_ZEROS)
    if len(set(shapes.split(b"\n"))) > 2:  # the time has no fixed place or width
        timeless = [STAMP.sub(b"", prefix) for prefix in prefixes]
    else:
        timeless = [prefix[:left] + prefix[right:] for prefix in prefixes]
    first_rows = dict(zip(reversed(timeless), range(len(lines) - 1, -1, -1), strict=True))
    wrappers = {prefix: _wrapper(prefixes[at]) for prefix, at in first_rows.items()}
    if len(wrappers) == 1:
        return {wrapper.label: _Lane(range(len(lines)), [wrapper] * len(lines), [0]) for wrapper in wrappers.values()}
    rows: dict[str, list[int]] = defaultdict(list)
    for at, prefix in enumerate(timeless):
        rows[wrappers[prefix].label].append(at)
    firsts = set(first_rows.values())
    return {
        label: _Lane(
            own, [wrappers[timeless[at]] for at in own], [place for place, at in enumerate(own) if at in firsts]
        )
        for label, own in rows.items()
    }


def _wrapper(prefix: bytes) -> Wrapper:
    rest, wrapper = peel_whole(prefix + b'{"')
    if rest != '{"':
        raise ValueError("other text stands before the record")
    return wrapper._replace(stamp=None)


def _pick(column: Sequence[T], rows: Sequence[int]) -> Sequence[T]:
    return column if len(rows) == len(column) else [column[at] for at in rows]
