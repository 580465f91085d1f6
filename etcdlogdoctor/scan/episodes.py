"""A run of records that one rule matched, folded into a few numbers and lines."""

from array import array
from collections import Counter
from collections.abc import Mapping, Sequence, Set
from itertools import groupby
from math import inf
from typing import Any, NamedTuple

from msgspec import Struct, field

from etcdlogdoctor.rulebook.conditions import Burst
from etcdlogdoctor.rulebook.model import Shows
from etcdlogdoctor.units import quantity

MAX_TIMES = 1000  # kept for each episode: the first half and the last
MAX_QUOTE = 2000
_FIRST_QUOTES, _LAST_QUOTES = 5, 1
_THINNED_TIMES = 32
_SAMPLED = 100  # records in which other wordings are looked for
_WORDING = 24  # messages that agree in this many characters say the same


class LogLine(NamedTuple):
    """A record, as evidence."""

    source: str
    line: int
    position: int  # its order within its prefix
    time: float | None
    text: str
    message: str
    segment: tuple[str, int] = ("", 0)  # its prefix, and how often the time jumped back before it
    is_summary: bool = False  # the message is in our words

    def is_after(self, other: "LogLine") -> bool:
        """Position gives the order within a segment, and time across segments and sources."""
        if self.is_beside(other):
            return (self.position, self.line) > (other.position, other.line)
        if self.time is not None and other.time is not None:
            return self.time > other.time
        return self.source == other.source and self.line > other.line

    def is_beside(self, other: "LogLine") -> bool:
        return (self.source, self.segment) == (other.source, other.segment)

    def shifted(self, seconds: float) -> "LogLine":
        return self._replace(time=shift(self.time, seconds))

    def bare(self) -> "LogLine":
        """Only its place and time."""
        return self._replace(text="", message="")


class Episode(Struct):
    quotes: list[LogLine] = field(default_factory=list)  # the first few and the last few
    count: int = 0
    first: float | None = None
    last: float | None = None
    firm_last: float | None = None  # when it was last surely going on, allowing for stale repeats
    # Where its latest record with no time stands: the times of the records before and after it.
    undated_after: float | None = None
    undated_before: float | None = None
    times: "array[float]" = field(default_factory=lambda: array("d"))
    tags: Counter[str] = field(default_factory=Counter)
    values: dict[str, Any] = field(default_factory=dict)
    bursts: set[Burst] = field(default_factory=set)
    shows: frozenset[Shows] = frozenset()
    mutual: bool = True  # no record says which end is at fault
    ends_mutual: bool = True  # nor does the latest one that shows an absence
    fatal: bool = False
    by_etcd: bool = False  # and not only by its clients and supervisors
    ended_by: LogLine | None = None  # for an absence, the line that says that the peer is back
    _amounts: dict[str, float | None] = field(default_factory=dict)  # what the values spell

    @property
    def span(self) -> float:
        return self.last - self.first if self.first is not None and self.last is not None else 0.0

    def add(self, quote: LogLine, bursts: Set[Burst] = frozenset(), stale: float = 0.0) -> None:
        self.count += 1
        self.quotes.append(quote)
        if self.count <= _SAMPLED:
            _thin(self.quotes)
        else:
            del self.quotes[_FIRST_QUOTES:-_LAST_QUOTES]
        if (time := quote.time) is None:
            return
        if self.first is None or time < self.first:
            self.first = time
        if self.last is None or time > self.last:
            self.last = time
        if self.firm_last is None or time - stale > self.firm_last:
            self.firm_last = time - stale
        self.times.append(time)
        if len(self.times) > MAX_TIMES:
            del self.times[MAX_TIMES // 2]
        for burst in bursts if len(bursts) > len(self.bursts) else ():
            if len(self.times) >= burst.times and abs(time - self.times[-burst.times]) <= burst.within:
                self.bursts.add(burst)

    def is_settled(self, bursts: Set[Burst]) -> bool:
        """Whether a further record can only lengthen it."""
        return self.count > _SAMPLED and len(self.bursts) >= len(bursts) and not self.ended_by

    def lengthen(self, times: Sequence[float], last_quote: LogLine, stale: float) -> None:
        """Add many records to one that is settled."""
        self.count += len(times)
        self.quotes[-1] = last_quote
        self.first, self.last = earliest(self.first, min(times)), latest(self.last, max(times))
        self.firm_last = latest(self.firm_last, max(times) - stale)
        self.times.extend(times)
        del self.times[MAX_TIMES // 2 : -MAX_TIMES // 2]

    def keep_each(self, name: str, values: Sequence[Any]) -> None:
        """The same as `keep` for one after the other. Those before one that is no amount leave no trace."""
        largest, amount = None, -inf
        for value, _ in groupby(value for value in reversed(values) if value is not None):
            if (own := quantity(value)) is None:
                self.keep({name: value})
                break
            if own >= amount:
                largest, amount = value, own
        self.keep({name: largest})

    def keep(self, values: Mapping[str, Any]) -> None:
        """Of a number, size or duration the largest is kept; of anything else the latest."""
        for name, value in values.items():
            if value is None or value == self.values.get(name):
                continue
            old, new = self._amounts.get(name), quantity(value)
            if old is None or new is None or new > old:
                self.values[name], self._amounts[name] = value, new

    def thin_out(self) -> None:
        """An old episode keeps its count, span and values, and less detail."""
        del self.quotes[1:-1]
        del self.times[_THINNED_TIMES // 2 : -_THINNED_TIMES // 2]

    def absorb(self, other: "Episode") -> None:
        quotes = self.quotes + other.quotes
        is_timed = all(quote.time is not None for quote in quotes)
        if is_timed and len({(quote.source, quote.segment) for quote in quotes}) > 1:
            quotes.sort(key=lambda quote: (quote.time, quote.source, quote.position))
        else:
            quotes.sort(key=lambda quote: (quote.source, quote.segment, quote.position))
        _thin(quotes)
        self.quotes = quotes
        self.count += other.count
        self.first = earliest(self.first, other.first)
        self.last, self.firm_last = latest(self.last, other.last), latest(self.firm_last, other.firm_last)
        self.undated_after = latest(self.undated_after, other.undated_after)
        self.undated_before = latest(self.undated_before, other.undated_before)
        self.times = array("d", sorted(self.times + other.times))
        del self.times[MAX_TIMES // 2 : -MAX_TIMES // 2]
        self.tags += other.tags
        self.keep(other.values)
        self.bursts |= other.bursts
        self.shows |= other.shows
        self.mutual &= other.mutual
        self.ends_mutual &= other.ends_mutual
        self.fatal |= other.fatal
        self.by_etcd |= other.by_etcd

    def shifted(self, seconds: float) -> "Episode":
        """A copy on another clock."""
        copy = Episode()
        copy.absorb(self)
        copy.quotes = [quote.shifted(seconds) for quote in self.quotes]
        copy.times = array("d", (time + seconds for time in self.times))
        copy.ended_by = self.ended_by.shifted(seconds) if self.ended_by else None
        for name in ("first", "last", "firm_last", "undated_after", "undated_before"):
            setattr(copy, name, shift(getattr(self, name), seconds))
        return copy

    def has_burst(self, burst: Burst) -> bool:
        times = sorted(self.times)
        return burst in self.bursts or any(
            first >= last - burst.within for first, last in zip(times, times[burst.times - 1 :], strict=False)
        )


def _thin(quotes: list[LogLine]) -> None:
    """Keep the first and the last. Between them, a repeated wording goes before a new one."""
    while len(quotes) > _FIRST_QUOTES + _LAST_QUOTES:
        wordings = [(quote.source, quote.message[:_WORDING]) for quote in quotes[:-_LAST_QUOTES]]
        repeats = (at for at in range(len(wordings) - 1, 0, -1) if wordings[at] in wordings[:at])
        del quotes[next(repeats, _FIRST_QUOTES)]


def shift(time: float | None, seconds: float) -> float | None:
    return None if time is None else time + seconds


def earliest(*times: float | None) -> float | None:
    found = None
    for time in times:  # there are mostly two, for which min and filter take three times as long
        if time and (found is None or time < found):
            found = time
    return found


def latest(*times: float | None) -> float | None:
    found = None
    for time in times:
        if time and (found is None or time > found):
            found = time
    return found
