"""A member that is stopped again and again, as by a liveness probe. Being up for a moment is no recovery."""

from collections.abc import Iterator
from typing import NamedTuple

from etcdlogdoctor.model.history import MemberHistory, Moment
from etcdlogdoctor.model.times import NOW, known

IN_A_ROW = 4  # fewer may be someone at work
PAUSE = 360.0  # the kubelet waits up to five minutes between restarts
_STEADY = 3
_LEAST_STEADY = 10.0


class ShortRuns(NamedTuple):
    stops: list[Moment]
    longest: float
    settled_at: float  # the start of the run that lasted; NOW if none has yet

    @property
    def lasts(self) -> bool:
        return self.settled_at == NOW


def is_steady(stay: float, longest_before: float) -> bool:
    """Whether a member has now stayed so much longer than it did in between that the trouble is over."""
    return stay >= max(_STEADY * longest_before, _LEAST_STEADY)


def short_runs(history: MemberHistory) -> Iterator[ShortRuns]:
    series: list[list[tuple[Moment, float]]] = []
    for stop in history.moments_of("stop"):
        start = history.latest("start", stop.time)
        if start is None or not known(start.time) or stop.time - start.time > PAUSE:
            continue
        if not series or start.time - series[-1][-1][0].time > PAUSE:
            series.append([])
        series[-1].append((stop, stop.time - start.time))
    for own in (own for own in series if len(own) >= IN_A_ROW):
        stops, longest = [stop for stop, _ in own], max(length for _, length in own)
        start = history.next("start", stops[-1].time)
        has_settled = start is not None and is_steady(history.runs_on_after(start.time), longest)
        yield ShortRuns(stops, longest, start.time if start and has_settled else NOW)
