"""A run of records that one rule matched, folded into a few numbers and lines."""

from array import array
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from etcdlogdoctor.rulebook.conditions import Burst
from etcdlogdoctor.units import quantity

MAX_EPISODES = 64  # for one rule and subject; older ones are merged
_EPISODE_BUDGET = 1024
MAX_TIMES = 1000  # kept for each episode: the first half and the last
MAX_QUOTE = 2000
_FIRST_QUOTES, _LAST_QUOTES = 5, 1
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

    def is_after(self, other: "LogLine") -> bool:
        """Position gives the order within a lane, and time across lanes and sources."""
        if (self.source, self.segment) == (other.source, other.segment):
            return (self.position, self.line) > (other.position, other.line)
        if self.time is not None and other.time is not None:
            return self.time > other.time
        return self.source == other.source and self.line > other.line


@dataclass
class Episode:
    quotes: list[LogLine] = field(default_factory=list)  # the first few and the last few
    count: int = 0
    first: float | None = None
    last: float | None = None
    firm_last: float | None = None  # when it was last surely going on, allowing for stale repeats
    times: "array[float]" = field(default_factory=lambda: array("d"))
    tags: Counter[str] = field(default_factory=Counter)
    values: dict[str, Any] = field(default_factory=dict)
    bursts: set[Burst] = field(default_factory=set)
    mutual: bool = True  # no record says which end is at fault
    fatal: bool = False
    _amounts: dict[str, float | None] = field(default_factory=dict)  # what the values spell

    @property
    def span(self) -> float:
        return self.last - self.first if self.first is not None and self.last is not None else 0.0

    def add(self, quote: LogLine, bursts: Iterable[Burst] = (), stale: float = 0.0) -> None:
        self.count += 1
        self.quotes.append(quote)
        if self.count <= _SAMPLED:
            _thin(self.quotes)
        else:
            del self.quotes[_FIRST_QUOTES:-_LAST_QUOTES]
        if (time := quote.time) is None:
            return
        self.first = time if self.first is None else min(self.first, time)
        self.last = time if self.last is None else max(self.last, time)
        self.firm_last = latest(self.firm_last, time - stale)
        self.times.append(time)
        if len(self.times) > MAX_TIMES:
            del self.times[MAX_TIMES // 2]
        for burst in bursts:
            if len(self.times) >= burst.times and abs(time - self.times[-burst.times]) <= burst.within:
                self.bursts.add(burst)

    def keep(self, values: Mapping[str, Any]) -> None:
        """Of a number, size or duration the largest is kept; of anything else the latest."""
        for name, value in values.items():
            old, new = self._amounts.get(name), quantity(value)
            if value is not None and (old is None or new is None or new > old):
                self.values[name], self._amounts[name] = value, new

    def absorb(self, other: "Episode") -> None:
        quotes = self.quotes + other.quotes
        if (
            all(quote.time is not None for quote in quotes)
            and len({(quote.source, quote.segment) for quote in quotes}) > 1
        ):
            quotes.sort(key=lambda quote: (quote.time, quote.source, quote.position))
        else:
            quotes.sort(key=lambda quote: (quote.source, quote.segment, quote.position))
        _thin(quotes)
        self.quotes = quotes
        self.count += other.count
        self.first = earliest(self.first, other.first)
        self.last, self.firm_last = latest(self.last, other.last), latest(self.firm_last, other.firm_last)
        self.times = array("d", sorted(self.times + other.times))
        del self.times[MAX_TIMES // 2 : -MAX_TIMES // 2]
        self.tags += other.tags
        self.keep(other.values)
        self.bursts |= other.bursts
        self.mutual &= other.mutual
        self.fatal |= other.fatal

    def has_burst(self, burst: Burst) -> bool:
        times = sorted(self.times)
        return burst in self.bursts or any(
            index - bisect_left(times, time - burst.within) + 1 >= burst.times for index, time in enumerate(times)
        )


def _thin(quotes: list[LogLine]) -> None:
    """Keep the first and the last. Between them, a repeated wording goes before a new one."""
    while len(quotes) > _FIRST_QUOTES + _LAST_QUOTES:
        wordings = [(quote.source, quote.message[:_WORDING]) for quote in quotes[:-_LAST_QUOTES]]
        repeats = (at for at in range(len(wordings) - 1, 0, -1) if wordings[at] in wordings[:at])
        del quotes[next(repeats, _FIRST_QUOTES)]


def trim(episodes: list[Episode], subjects: int) -> None:
    """The more subjects a run has, the fewer episodes each keeps."""
    while len(episodes) > min(MAX_EPISODES, 1 + _EPISODE_BUDGET // subjects):
        episodes[0].absorb(episodes.pop(1))


def earliest(*times: float | None) -> float | None:
    return min(filter(None, times), default=None)


def latest(*times: float | None) -> float | None:
    return max(filter(None, times), default=None)
