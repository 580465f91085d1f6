"""A time axis, with ticks at round times."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from functools import cached_property
from math import ceil
from xml.etree.ElementTree import Element

from msgspec import Struct

from etcdlogdoctor.reports.html.markup import tag

_MINUTE, _HOUR, _DAY = 60, 3600, 86400
_STEPS = (
    *(1, 2, 5, 10, 15, 30),
    *(_MINUTE * minutes for minutes in (1, 2, 5, 10, 15, 30)),
    *(_HOUR * hours for hours in (1, 2, 3, 6, 12)),
    *(_DAY * days for days in (1, 2, 4, 7, 14, 30)),
)
_MAX_TICKS = 10  # a narrow screen labels every second one
_EDGE = 4.0  # percent; a label that is closer would stick out
_SHORTEST = timedelta(seconds=2)


class Axis(Struct, frozen=True, dict=True):
    start: datetime
    end: datetime

    @classmethod
    def over(cls, start: datetime, end: datetime) -> "Axis":
        return cls(start, max(end, start + _SHORTEST))

    def at(self, time: datetime) -> float:
        """How far along the axis, in percent."""
        return 100 * min(max((time - self.start) / (self.end - self.start), 0), 1)

    def shows(self, start: datetime, end: datetime) -> bool:
        return start <= self.end and self.start <= end

    def grid(self, height: int) -> Iterator[Element]:
        for x in (percent(self.at(time)) for time in self._ticks):
            yield tag("line", x1=x, x2=x, y1=0, y2=height, stroke="#888", stroke_opacity=0.3)

    def labels(self) -> Element:
        marks, days = [], set()
        is_dense = len(self._ticks) > _MAX_TICKS / 2
        is_dated = self._step < _DAY and self.start.date() != self.end.date()
        for time in self._ticks:
            x = percent(self.at(time))
            marks.append(tag("line", x1=x, x2=x, y1=0, y2=4, stroke="#888"))
            if is_dense and int(time.timestamp()) // self._step % 2:
                marks.append(tag("text.minor", self._label(time), x=x, y=16, visibility="hidden"))
                continue
            marks.append(tag("text", self._label(time), x=x, y=16))
            if is_dated and time.date() not in days:
                marks.append(tag("text", f"{time:%m-%d}", x=x, y=29))
                days.add(time.date())
        return canvas(33 if is_dated else 20, marks, text_anchor="middle")

    def _label(self, time: datetime) -> str:
        if self._step > _STEPS[-1]:
            return f"{time:%Y-%m}"
        return format(time, "%m-%d" if self._step >= _DAY else "%H:%M" if self._step >= _MINUTE else "%H:%M:%S")

    @cached_property
    def _step(self) -> int:
        least = (self.end - self.start).total_seconds() / _MAX_TICKS
        return next((step for step in _STEPS if step >= least), ceil(least / _STEPS[-1]) * _STEPS[-1])

    @cached_property
    def _ticks(self) -> list[datetime]:
        first = ceil(self.start.timestamp() / self._step) * self._step
        epoch = datetime(1970, 1, 1, tzinfo=UTC)
        times = (epoch + timedelta(seconds=at) for at in range(first, int(self.end.timestamp()) + 1, self._step))
        return [time for time in times if _EDGE <= self.at(time) <= 100 - _EDGE]


def percent(share: float) -> str:
    return f"{round(share, 2):g}%"


def canvas(height: int, marks: list[Element], **attributes: str) -> Element:
    """A screen reader gets the table of times instead."""
    text = {"fill": "currentColor", "font_size": "11", "font_family": "sans-serif"}
    return tag("svg", marks, width="100%", height=height, overflow="visible", aria_hidden="true", **text, **attributes)
