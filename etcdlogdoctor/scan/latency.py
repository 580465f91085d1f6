"""Slow requests and their traces. On a busy log these are nearly every line, so they are folded in batches."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any, Literal

from etcdlogdoctor.formats.record import Record
from etcdlogdoctor.scan.episodes import MAX_QUOTE, Quote, earliest, latest
from etcdlogdoctor.units import SECONDS, duration, quantity

MAX_BINS = 2048  # of a minute at first; they widen to fit
MAX_NAMES = 500  # trace steps, key prefixes and clients
LARGE_BYTES, LARGE_KEYS = 1 << 20, 1000
BUCKETS_PER_E = 200  # percentiles are right to half a percent
_BATCH = 2048

Kind = Literal["apply", "call", "trace"]
Sample = tuple[float | None, int, str | bytes, Mapping[str, Any]]  # time, line, record as written, fields

_DURATION_FIELD: dict[Kind, str] = {"apply": "took", "call": "time spent", "trace": "duration"}
_TEXT_FORM = re.compile(r"(?:took too long \(|apply entries took too long \[)([\d.µa-z]+)")
_TEXT_RESPONSE = re.compile(r'with result "([^"]{0,200})')
_STEP = re.compile(r"'([^'\n]{1,80})'[^\n]*\(duration: (\d{1,9}(?:\.\d{1,12})?)(ms|s|[^)\n]{1,20})\)")
_MAYBE_LARGE = re.compile(r":\d{7}|count:\d{4}|B")
_RESPONSE = re.compile(r"range_response_count:(\d{1,12}) size:(\d{1,15}(?:\.\d{1,3})?(?: \w?B)?)")
_KEY_PREFIX = re.compile(r'key: ?\\*"(/?[^/"\\]{1,80}(?:/[^/"\\]{1,80})?)')


def kind_of(message: str) -> Kind | None:
    if message == "apply request took too long":
        return "apply"
    if message == "trace" or (message.startswith("trace[") and "]" in message):
        return "trace"
    return "call" if message == "request stats" else None


def timing_of(record: Record) -> tuple[Kind, Mapping[str, Any]] | None:
    """The kind and the fields of a record that reports a slow request."""
    if record.level == "debug" or record.speaker not in ("etcd", "text"):
        return None
    if kind := kind_of(record.message):
        return kind, record.fields
    if "took too long" in record.message and (took := _TEXT_FORM.search(record.message[-200:])):
        response = _TEXT_RESPONSE.search(record.message[-600:])
        return "apply", {"took": took[1], "request": record.message[:400], "response": response[1] if response else ""}
    return None


@dataclass(slots=True)
class Bin:
    count: int
    over_1s: int
    max: float
    first: float | None
    last: float | None
    worst: Quote

    def absorb(self, other: "Bin") -> None:
        if (other.max, -other.worst.line) > (self.max, -self.worst.line):
            self.max, self.worst = other.max, other.worst
        self.count += other.count
        self.over_1s += other.over_1s
        self.first, self.last = earliest(self.first, other.first), latest(self.last, other.last)


@dataclass
class Tally:
    """Durations of one kind: their distribution, and their course over time."""

    histogram: Counter[int] = field(default_factory=Counter)
    bins: dict[int, Bin] = field(default_factory=dict)  # by their start; 0 holds those with no time
    width: int = 60

    @property
    def count(self) -> int:
        return sum(bin.count for bin in self.bins.values())

    @property
    def max(self) -> float:
        return max((bin.max for bin in self.bins.values()), default=0.0)

    def percentile(self, share: float) -> float:
        wanted = math.ceil(share * self.histogram.total())
        for bucket in sorted(self.histogram):
            if (wanted := wanted - self.histogram[bucket]) <= 0:
                return min(math.exp(bucket / BUCKETS_PER_E), self.max)
        return 0.0

    def add(self, source: str, samples: list[Sample], durations: list[float]) -> None:
        self.histogram.update([round(math.log(seconds) * BUCKETS_PER_E) for seconds in durations if seconds])
        bins, at = [], 0
        for _, group in groupby([sample[0] or 0.0 for sample in samples], key=lambda time: int(time // 60)):
            times = list(group)
            own = durations[at : at + len(times)]
            worst = max(own)
            time, line, raw, _ = samples[at + own.index(worst)]
            text = (raw.decode(errors="replace") if isinstance(raw, bytes) else raw)[:MAX_QUOTE]
            quote = Quote(source, line, 0, time, text, f"a request took {duration(f'{worst:.6f}s')}" if worst else text)
            over_1s = sum(seconds >= 1 for seconds in own) if worst >= 1 else 0
            bins.append(Bin(len(own), over_1s, worst, min(times) or None, max(times) or None, quote))
            at += len(times)
        self._place(bins)

    def absorb(self, other: "Tally") -> None:
        self.histogram += other.histogram
        if other.width > self.width:
            self._widen(other.width)
        self._place(Bin(bin.count, bin.over_1s, bin.max, bin.first, bin.last, bin.worst) for bin in other.bins.values())

    def _place(self, bins: Iterable[Bin]) -> None:
        for bin in bins:
            placed = self.bins.setdefault(int((bin.first or 0) // self.width) * self.width, bin)
            if placed is not bin:
                placed.absorb(bin)
        if len(self.bins) > MAX_BINS:
            self._widen(self.width * 2)

    def _widen(self, width: int) -> None:
        bins, self.bins, self.width = self.bins, {}, width
        self._place(bins.values())


@dataclass
class Meter:
    tallies: dict[str, Tally] = field(default_factory=dict)  # by Kind, and "large-apply" and "large-call"
    steps: Counter[str] = field(default_factory=Counter)  # microseconds
    reads: Counter[tuple[str, str]] = field(default_factory=Counter)  # by "prefix" or "client", and its name
    read_bytes: Counter[tuple[str, str]] = field(default_factory=Counter)
    largest: tuple[int, int] = (0, 0)  # bytes and keys
    _pending: dict[tuple[str, Kind], list[Sample]] = field(default_factory=dict)

    def add(self, source: str, kind: Kind, sample: Sample) -> None:
        pending = self._pending.setdefault((source, kind), [])
        pending.append(sample)
        if len(pending) >= _BATCH or len(sample[2]) > 20_000:
            self.settle()

    def settle(self) -> None:
        while self._pending:
            (source, kind), samples = self._pending.popitem()
            self.fold(source, kind, samples)

    def fold(self, source: str, kind: Kind, samples: list[Sample]) -> None:
        name = _DURATION_FIELD[kind]
        durations = [_seconds(sample[3].get(name)) for sample in samples]
        self.tally(kind).add(source, samples, durations)
        if kind == "trace":
            self._fold_steps(samples)
        elif large := self._large_reads(kind, samples):
            self.tally(f"large-{kind}").add(source, [samples[at] for at in large], [durations[at] for at in large])

    def tally(self, name: str) -> Tally:
        return self.tallies.setdefault(name, Tally())

    def absorb(self, other: "Meter") -> None:
        other.settle()
        for name, tally in other.tallies.items():
            self.tally(name).absorb(tally)
        _add_capped(self.steps, other.steps.items(), "other")
        _add_capped(self.reads, other.reads.items(), ("", ""))
        _add_capped(self.read_bytes, other.read_bytes.items(), ("", ""))
        self.largest = max(self.largest, other.largest)

    def _fold_steps(self, samples: list[Sample]) -> None:
        lists = [steps for sample in samples if type(steps := sample[3].get("steps")) is list]
        totals: dict[str, int] = {}
        for name, amount, unit in _STEP.findall(
            "\n".join([step for steps in lists for step in steps if type(step) is str])
        ):
            seconds = float(amount) * SECONDS[unit] if unit in SECONDS else duration(amount + unit) or 0
            totals[name] = totals.get(name, 0) + int(seconds * 1e6)
        _add_capped(self.steps, totals.items(), "other")

    def _large_reads(self, kind: Kind, samples: list[Sample]) -> list[int]:
        if kind == "call":
            sizes = [(sample[3].get("response size"), sample[3].get("response count")) for sample in samples]
        else:
            responses = [str(sample[3].get("response")) for sample in samples]
            if not _MAYBE_LARGE.search("".join(responses)):
                return []
            found = map(_RESPONSE.search, responses)
            sizes = [(int(quantity(match[2]) or 0), int(match[1])) if match else (0, 0) for match in found]
        large = []
        for at, (size, keys) in enumerate(sizes):
            if type(size) is int and type(keys) is int and (size >= LARGE_BYTES or keys >= LARGE_KEYS):
                fields = samples[at][3]
                # With a limit or count_only, a call reports how many keys exist, not how many it returned.
                if kind == "apply" or size >= LARGE_BYTES:
                    large.append(at)
                    self._count_read(kind, fields, size)
                    self.largest = max(self.largest, (size, keys))
        return large

    def _count_read(self, kind: Kind, fields: Mapping[str, Any], size: int) -> None:
        prefix = _KEY_PREFIX.search(str(fields.get("request") or fields.get("request content")))
        names = [(f"{kind}-prefix", prefix[1] if prefix else "(unknown)")]
        if isinstance(remote := fields.get("remote"), str):
            names.append(("client", remote[:100].rpartition(":")[0] or remote[:100]))
        _add_capped(self.reads, [(name, 1) for name in names], ("", ""))
        _add_capped(self.read_bytes, [(name, size) for name in names], ("", ""))


def _seconds(text: Any) -> float:
    """Zero for a duration that is cut off or malformed."""
    try:
        seconds = float(text[:-2]) / 1000 if text.endswith("ms") else float(text.removesuffix("s"))
    except ValueError:
        return duration(text) or 0.0
    except AttributeError:
        return 0.0
    return seconds if 0 < seconds < 1e9 and text[-1] == "s" else 0.0


def _add_capped(totals: Counter[Any], amounts: Iterable[tuple[Any, int]], overflow: object) -> None:
    for name, amount in amounts:
        totals[name if name in totals or len(totals) < MAX_NAMES else overflow] += amount
