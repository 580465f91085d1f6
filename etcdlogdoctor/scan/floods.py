"""Hits that only lengthen an episode. They wait here, since adding them all at once costs far less."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, NamedTuple

from etcdlogdoctor.rulebook.model import Clause
from etcdlogdoctor.scan.episodes import Episode, LogLine

_MAX_WAITING = 1000


class Series(NamedTuple):
    """What the records of one group give one hit, by row."""

    kind: Hashable  # hits of one kind leave the same marks on an episode, and have values of the same names
    values: Mapping[str, Sequence[Any]]
    quote: Callable[[int, int], LogLine]  # of a row, at a position

    def values_at(self, row: int) -> dict[str, Any]:
        return {name: column[row] for name, column in self.values.items()}


class Flood:
    def __init__(self, episode: Episode, clause: Clause, gap: float, kind: Hashable) -> None:
        """The episode has just had a hit of that kind."""
        self._episode, self._clause, self._gap, self._kind = episode, clause, gap, kind
        self._last, self._position = episode.last or 0.0, 0
        self._times: list[float] = []
        self._rows: list[tuple[Series, int]] = []

    def takes(self, series: Series, row: int, time: float, position: int) -> bool:
        if series.kind != self._kind or abs(time - self._last) > self._gap or len(self._times) >= _MAX_WAITING:
            return False
        if time > self._last:
            self._last = time
        self._position = position
        self._times.append(time)
        self._rows.append((series, row))
        return True

    def end(self) -> None:
        if not self._rows:
            return
        episode, (latest, latest_row) = self._episode, self._rows[-1]
        episode.lengthen(self._times, latest.quote(latest_row, self._position), self._clause.stale)
        if self._clause.tag:
            episode.tags[self._clause.tag] += len(self._rows)
        for name in latest.values:
            episode.keep_each(name, [series.values[name][row] for series, row in self._rows])
