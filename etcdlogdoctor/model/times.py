"""Times in the model are seconds since 1970. These two stand for the ends of the input."""

from bisect import bisect_left
from typing import NamedTuple

BEGINNING = float("-inf")  # also where a log with no times stands
NOW = float("inf")


class Span(NamedTuple):
    start: float
    end: float

    def overlaps(self, other: "Span", slack: float = 0.0) -> bool:
        return self.start <= other.end + slack and other.start <= self.end + slack


def known(time: float) -> float | None:
    return time if BEGINNING < time < NOW else None


def joined(spans: list[Span], slack: float = 0.0) -> list[Span]:
    """The same stretches of time in order, with those that overlap made one."""
    result: list[Span] = []
    for span in sorted(spans):
        if result and result[-1].overlaps(span, slack):
            result[-1] = Span(result[-1].start, max(result[-1].end, span.end))
        else:
            result.append(span)
    return result


def without(spans: list[Span], holes: list[Span]) -> list[Span]:
    """Both are in order and free of overlaps."""
    rest = []
    for start, end in spans:
        at = bisect_left(holes, start, key=lambda hole: hole.end)
        while at < len(holes) and holes[at].start < end:
            if holes[at].start > start:
                rest.append(Span(start, holes[at].start))
            start = max(start, holes[at].end)
            at += 1
        if start < end:
            rest.append(Span(start, end))
    return rest
