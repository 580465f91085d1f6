"""The runs of all logs, in one order that does not depend on the order of the files, and each once."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from etcdlogdoctor.scan.summary import Key, Run, Stream, Summary


@dataclass(frozen=True, eq=False)
class Passage:
    summary: Summary
    stream: Stream
    run: Run
    previous: Run | None

    @property
    def names(self) -> list[str]:
        """The hosts and pods that its path and its prefix name, outermost first."""
        origin = [self.summary.origin] if self.summary.origin and self.summary.program else []
        return origin + self.stream.label.split()

    @property
    def place(self) -> tuple[str, str]:
        """What the logs of one member share."""
        return ("", " ".join(self.names)) if self.names else (self.summary.origin or self.summary.source, "")


def passages_of(summaries: Iterable[Summary]) -> tuple[list[Passage], set[str]]:
    """The passages, and the sources of those that were left out as copies."""
    every = [
        Passage(summary, stream, run, stream.runs[at - 1] if at else None)
        for summary in sorted(summaries, key=lambda summary: summary.source)
        for stream in summary.streams.values()
        for at, run in enumerate(stream.runs)
        if run.records or run.others
    ]
    copies: set[Passage] = set()
    originals: dict[object, list[Passage]] = {}
    for passage in sorted(every, key=lambda passage: -passage.run.records - passage.run.others):
        if passage.run.opening:
            alike = originals.setdefault(passage.run.opening, [])
            if any(_holds(original, passage) for original in alike):
                copies.add(passage)
            else:
                alike.append(passage)
    return [passage for passage in every if passage not in copies], {copy.summary.source for copy in copies}


def _holds(original: Passage, copy: Passage) -> bool:
    """Whether a run that opens with the same record is the same run."""
    one, other = original.run, copy.run
    marks = ((one.id, other.id), (one.name, other.name), (original.names[-1:], copy.names[-1:]))
    # The same words in the same microsecond are no coincidence, whatever the prefix says.
    is_exact = one.any_first is not None and not one.any_first.is_integer()
    if any(a and b and a != b for a, b in (marks[:2] if is_exact and other.id else marks)):
        return False
    if is_exact and (one.id or one.name):
        return _hit_counts(other) <= _hit_counts(one) and (other.last or 0) <= (one.last or 0)
    is_twin = (one.records, one.others, one.last) == (other.records, other.others, other.last)
    return is_twin and _hit_counts(one) == _hit_counts(other) and (is_exact or original.stream is not copy.stream)


def _hit_counts(run: Run) -> Counter[Key]:
    return Counter({key: sum(episode.count for episode in episodes) for key, episodes in run.hits.items()})


def runs_on_after(log: Iterable[Passage], time: float | None) -> float:
    """For how long a log goes on after that time. While etcd is down or starting, it could not have complained."""
    total, reached = 0.0, time
    for run in (passage.run for passage in log) if time else ():
        end = run.last if run.records else run.any_last
        for event in run.events:
            at = event.quote.time
            if at and reached is not None and event.kind == "start" and at > reached:
                reached = None
            elif at and reached is None and event.kind == "ready":
                reached = at
            elif at and reached is not None and event.kind in ("stop", "crash") and at > reached:
                total, reached = total + at - reached, at
        if reached is not None and end and end > reached:
            total, reached = total + end - reached, end
    return total
