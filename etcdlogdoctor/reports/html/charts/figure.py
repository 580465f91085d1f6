"""Puts lanes together: their names, the axis, a legend, and every mark's time as text."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple
from xml.etree.ElementTree import Element

from msgspec import Struct, field

from etcdlogdoctor.reports.html.charts.axis import Axis, canvas
from etcdlogdoctor.reports.html.charts.paints import Paint, swatch
from etcdlogdoctor.reports.html.markup import aside, spaced, table, tag
from etcdlogdoctor.reports.times import span
from etcdlogdoctor.units import Seconds

_MAX_TIMES = 300


class Mark(NamedTuple):
    start: datetime
    end: datetime
    words: str
    paint: Paint

    @property
    def length(self) -> str:
        return str(Seconds((self.end - self.start).total_seconds())) if self.end > self.start else ""

    def title(self, subject: str) -> Element:
        length = f" ({self.length})" if self.length else ""
        return tag("title", f"{subject}: {self.words}, {span(self.start, self.end)}{length}")


class Lane(Struct):
    name: str
    subject: str  # whom its marks are about
    height: int
    is_minor: bool = False  # it belongs to the lane above
    shapes: list[Element] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)
    legend: list[Paint] = field(default_factory=list)


def figure(title: str, axis: Axis, lanes: Sequence[Lane], note: str = "") -> Element:
    caption = f"{title}, {span(axis.start, axis.end)}"
    rows = (
        tag("div.lane.minor" if lane.is_minor else "div.lane", tag("div", lane.name), canvas(lane.height, lane.shapes))
        for lane in lanes
    )
    paints = sorted(dict.fromkeys(paint for lane in lanes for paint in lane.legend), key=lambda paint: bool(paint.line))
    return tag(
        "figure",
        tag("figcaption", caption),
        tag("div.lanes", rows, tag("div.lane.axis", tag("div"), axis.labels()), role="group", aria_label=caption),
        tag("p.legend", spaced(tag("span", swatch(paint), " ", paint.words) for paint in paints)),
        tag("p.muted", note) if note else None,
        _times(lanes),
    )


def _times(lanes: Sequence[Lane]) -> Element:
    marks = sorted(((mark, lane) for lane in lanes for mark in lane.marks), key=lambda entry: entry[0].start)
    rows = (
        (tag("time", f"{mark.start:%m-%d %H:%M:%S.%f}"[:-3]), lane.subject, mark.words, mark.length)
        for mark, lane in marks[-_MAX_TIMES:]
    )
    cut = f"These are the last {_MAX_TIMES} of {len(marks):,}. The JSON report has all."
    return aside(
        "Times in this chart",
        tag("p.muted", cut) if len(marks) > _MAX_TIMES else None,
        table(("From (UTC)", "Of", "What", "For"), rows),
    )
