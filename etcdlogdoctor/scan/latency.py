"""Slow requests and their traces. On a busy log these are nearly every line, so they are folded in batches."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import repeat
from math import ceil, log2
from operator import mul
from typing import Annotated, Any, Literal, NamedTuple

from msgspec import DecodeError, Meta, Struct, field
from msgspec.json import Decoder
from msgspec.structs import replace

from etcdlogdoctor.patterns import lazy
from etcdlogdoctor.privacy.secrets import hide_whole_secrets
from etcdlogdoctor.scan.episodes import MAX_QUOTE, LogLine, earliest, latest, shift
from etcdlogdoctor.scan.writes import WriteStats
from etcdlogdoctor.units import duration, quantity

MAX_BINS = 2048  # of a minute at first; they widen to fit
MAX_NAMES = 500  # trace steps, key prefixes and clients
LARGE_BYTES, LARGE_KEYS = 1 << 20, 1000
BUCKETS_PER_DOUBLING = 128  # percentiles are right to half a percent
_BATCH = 2048

Kind = Literal["apply", "call", "trace"]
Sample = tuple[float, int, str, str, str]  # one row of a batch


class Batch(NamedTuple):
    times: Sequence[float]  # zero for a record that has none
    lines: Sequence[int]
    texts: Sequence[str]
    durations: Sequence[str]
    extras: Sequence[str]  # an apply's response, a call's response size, a trace's steps


_OWN_WORDS = lazy(
    r"apply request took too long|request stats|trace\[\d{1,20}\][\w -]{0,60}\w"
    r"|took too long [(\[][\d.µa-z]{1,40}[)\]](?: to execute)?"
)
_STEP = lazy(r"'([^'\n][^']{0,79}+)'(?:  |.*)\(duration: ([^)]{1,40}+)\)")
_SECONDS = Decoder(list[Annotated[float, Meta(ge=0, lt=1e9)]])
_SHORTEST_LARGE = {"apply": len("range_response_count:1 size:1048576"), "call": len("1048576")}
_RESPONSE_SIZE = lazy(r"^()([0-9]{1,15})$")
_CLIENT = lazy(r'"remote": ?"([^"]{1,100}?)(?::[0-9]+)?"')
_RESPONSE = lazy(r"range_response_count:(\d{1,12}) size:(\d{1,15}(?:\.\d{1,3})?(?: \w?B)?)")
_KEY_PREFIX = lazy(r'key: ?\\*"(/?[^/"\\]{1,80}(?:/[^/"\\]{1,80})?)')


class SlowRequest(Struct, frozen=True, gc=False):
    """Far cheaper to make and to send than a LogLine. There is one for every minute, and few are ever quoted."""

    source: str
    line: int
    time: float | None
    text: str

    def quote(self) -> LogLine:
        words = _OWN_WORDS.search(self.text)
        return LogLine(self.source, self.line, 0, self.time, self.text, words[0] if words else self.text)


class TimeBucket(Struct, gc=False):
    count: int
    over_1s: int
    max: float
    first: float | None
    last: float | None
    worst: SlowRequest

    def shifted(self, seconds: float) -> "TimeBucket":
        if not seconds:
            return replace(self)
        first, last = shift(self.first, seconds), shift(self.last, seconds)
        return replace(self, first=first, last=last, worst=replace(self.worst, time=shift(self.worst.time, seconds)))

    def absorb(self, other: "TimeBucket") -> None:
        if (other.max, -other.worst.line) > (self.max, -self.worst.line):
            self.max, self.worst = other.max, other.worst
        self.count += other.count
        self.over_1s += other.over_1s
        self.first, self.last = earliest(self.first, other.first), latest(self.last, other.last)


class Histogram(Struct):
    """Durations of one kind: their distribution, and their course over time."""

    histogram: Counter[int] = field(default_factory=Counter)
    bins: dict[int, TimeBucket] = field(default_factory=dict)  # by their start; 0 holds those with no time
    width: int = 60

    @property
    def count(self) -> int:
        return sum(bin.count for bin in self.bins.values())

    @property
    def max(self) -> float:
        return max((bin.max for bin in self.bins.values()), default=0.0)

    def percentile(self, share: float) -> float:
        wanted = ceil(share * self.histogram.total())
        for bucket in sorted(self.histogram):
            if (wanted := wanted - self.histogram[bucket]) <= 0:
                return min(2 ** (bucket / BUCKETS_PER_DOUBLING), self.max)
        return 0.0

    def add(self, source: str, batch: Batch, durations: Sequence[float]) -> None:
        logarithms = map(log2, filter(None, durations))
        self.histogram.update(map(float.__round__, map(mul, logarithms, repeat(float(BUCKETS_PER_DOUBLING)))))
        bins = []
        for start, end in _minutes(batch.times):
            times, own = batch.times[start:end], durations[start:end]
            worst = max(own)
            at = start + own.index(worst)
            text = hide_whole_secrets(batch.texts[at])[:MAX_QUOTE]
            slowest = SlowRequest(source, batch.lines[at], batch.times[at] or None, text)
            over_1s = len([seconds for seconds in own if seconds >= 1]) if worst >= 1 else 0
            bins.append(TimeBucket(len(own), over_1s, worst, min(times) or None, max(times) or None, slowest))
        self._place(bins)

    def absorb(self, other: "Histogram", seconds: float = 0.0) -> None:
        """Takes in copies of its buckets, moved by that many seconds."""
        self.histogram.update(other.histogram)
        if other.width > self.width:
            self._widen(other.width)
        self._place(bin.shifted(seconds) for bin in other.bins.values())

    def _place(self, bins: Iterable[TimeBucket]) -> None:
        for bin in bins:
            placed = self.bins.setdefault(int((bin.first or 0) // self.width) * self.width, bin)
            if placed is not bin:
                placed.absorb(bin)
        if len(self.bins) > MAX_BINS:
            self._widen(self.width * 2)

    def _widen(self, width: int) -> None:
        bins, self.bins, self.width = self.bins, {}, width
        self._place(bins.values())


class LatencyStats(Struct):
    tallies: dict[str, Histogram] = field(default_factory=dict)  # by Kind, and "large-apply" and "large-call"
    steps: Counter[str] = field(default_factory=Counter)  # microseconds
    reads: Counter[tuple[str, str]] = field(default_factory=Counter)  # by "prefix" or "client", and its name
    read_bytes: Counter[tuple[str, str]] = field(default_factory=Counter)
    largest: tuple[int, int] = (0, 0)  # bytes and keys
    writes: WriteStats = field(default_factory=WriteStats)
    _pending: dict[tuple[str, Kind], list[Sample]] = field(default_factory=dict)

    def add(self, source: str, kind: Kind, sample: Sample) -> None:
        pending = self._pending.setdefault((source, kind), [])
        pending.append(sample)
        if len(pending) >= _BATCH or len(sample[2]) > 20_000:
            self.settle()

    def settle(self) -> None:
        while self._pending:
            (source, kind), samples = self._pending.popitem()
            self.fold(source, kind, Batch(*zip(*samples, strict=True)))

    def fold(self, source: str, kind: str, batch: Batch) -> None:
        durations = _in_seconds(batch.durations)
        self.tally(kind).add(source, batch, durations)
        if kind == "apply":
            self.writes.add_slow(batch.texts)
        if kind == "trace":
            self._fold_steps(batch)
        elif large := self._large_reads(kind, batch):
            rows = Batch._make([column[at] for at in large] for column in batch)
            self.tally(f"large-{kind}").add(source, rows, [durations[at] for at in large])

    def tally(self, name: str) -> Histogram:
        return self.tallies.setdefault(name, Histogram())

    def shifted(self, seconds: float) -> "LatencyStats":
        copy = LatencyStats()
        copy.absorb(self, seconds)
        return copy

    def absorb(self, other: "LatencyStats", seconds: float = 0.0) -> None:
        other.settle()
        for name, tally in other.tallies.items():
            self.tally(name).absorb(tally, seconds)
        self.writes.absorb(other.writes)
        _add_capped(self.steps, other.steps.items(), "other")
        _add_capped(self.reads, other.reads.items(), ("", ""))
        _add_capped(self.read_bytes, other.read_bytes.items(), ("", ""))
        self.largest = max(self.largest[0], other.largest[0]), max(self.largest[1], other.largest[1])

    def _fold_steps(self, batch: Batch) -> None:
        by_name: dict[str, list[str]] = defaultdict(list)
        for name, took in _STEP.findall("'\n".join(batch.extras)):  # so that no name runs on into the next trace
            by_name[name].append(took)
        totals = ((name, sum([int(seconds * 1e6) for seconds in _in_seconds(own)])) for name, own in by_name.items())
        _add_capped(self.steps, totals, "other")

    def _large_reads(self, kind: str, batch: Batch) -> list[int]:
        large = []
        # With a limit or count_only, a call's count is of the keys that exist, so only its size is used.
        pattern = _RESPONSE if kind == "apply" else _RESPONSE_SIZE
        shortest = _SHORTEST_LARGE[kind]
        if max(map(len, batch.extras)) < shortest and "B" not in "".join(batch.extras):
            return []
        for at in [at for at, extra in enumerate(batch.extras) if len(extra) >= shortest or "B" in extra]:
            found = pattern.search(batch.extras[at])
            size, keys = (int(quantity(found[2]) or 0), int(found[1] or 0)) if found else (0, 0)
            if size >= LARGE_BYTES or keys >= LARGE_KEYS:
                large.append(at)
                self._count_read(kind, hide_whole_secrets(batch.texts[at]), size)
                self.largest = max(self.largest[0], size), max(self.largest[1], keys)
        return large

    def _count_read(self, kind: str, text: str, size: int) -> None:
        prefix, client = _KEY_PREFIX.search(text), _CLIENT.search(text)
        names = [(f"{kind}-prefix", prefix[1] if prefix else "(unknown)"), *([("client", client[1])] if client else [])]
        _add_capped(self.reads, [(name, 1) for name in names], ("", ""))
        _add_capped(self.read_bytes, [(name, size) for name in names], ("", ""))


def _minutes(times: Sequence[float]) -> Iterator[tuple[int, int]]:
    """Where each run of times in one minute starts and ends."""
    start, is_ordered = 0, sorted(times) == list(times)
    while start < len(times):
        minute = times[start] // 60
        if is_ordered:
            end = bisect_left(times, 60 * minute + 60, start)
        else:
            end = next((at for at in range(start, len(times)) if times[at] // 60 != minute), len(times))
        yield start, end
        start = end


def _in_seconds(texts: Sequence[str]) -> list[float]:
    """Zero for a duration that is cut off or malformed. Those with one unit are read all at once, as JSON."""
    listed = ",".join(texts) + ","
    if listed.count("s,") == len(texts):
        numbers = listed.replace("ms,", "e-3,").replace("µs,", "e-6,").replace("s,", "e0,")
        with suppress(DecodeError, UnicodeError):
            if len(seconds := _SECONDS.decode(f"[{numbers[:-1]}]")) == len(texts):
                return seconds
    if middle := len(texts) // 2:
        return _in_seconds(texts[:middle]) + _in_seconds(texts[middle:])
    return [float(duration(text[:40]) or 0) for text in texts]


def _add_capped(totals: Counter[Any], amounts: Iterable[tuple[Any, int]], overflow: object) -> None:
    for name, amount in amounts:
        totals[name if name in totals or len(totals) < MAX_NAMES else overflow] += amount
