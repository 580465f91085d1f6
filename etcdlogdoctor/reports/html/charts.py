"""Inline SVG charts. They share one time axis, so that they can be read against each other."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from xml.etree.ElementTree import Element

from etcdlogdoctor.diagnosis import Diagnosis, Finding, Member, Period
from etcdlogdoctor.reports.html.markup import Content, tag
from etcdlogdoctor.reports.units import clock, duration, one_line, size, span

WIDTH, LEFT, RIGHT = 880, 130, 850
TOP, BOTTOM = 12, 162  # of a plot of values
COLOURS = 5
MAX_LANE_FINDINGS = 6


@dataclass(frozen=True)
class Axis:
    diagnosis: Diagnosis
    start: datetime
    end: datetime

    def x(self, time: datetime) -> float:
        return LEFT + (RIGHT - LEFT) * min(max((time - self.start) / (self.end - self.start), 0), 1)

    def bar(self, style: str, period: Period, y: float, height: float, title: str) -> Element:
        x = self.x(period.start)
        tip = tag("title", f"{title}, {span(period.start, period.end)}")
        return tag(f"rect.{style}", tip, x=x, y=y, width=max(self.x(period.end) - x, 6), height=height, rx=3)

    def figure(self, label: str, height: float, marks: Content, legend: Sequence[tuple[str, str]]) -> Element:
        times = [self.start + (self.end - self.start) * step / 4 for step in range(5)]
        grid = [tag("line.grid", x1=self.x(time), x2=self.x(time), y1=0, y2=height) for time in times]
        ticks = [
            tag("text.tick", clock(time, self.diagnosis.input), x=self.x(time), y=height + 18, text_anchor=anchor)
            for time, anchor in zip(times, ("start", "middle", "middle", "middle", "end"), strict=True)
        ]
        svg = tag("svg", grid, ticks, marks, viewBox=f"0 0 {WIDTH} {height + 26:g}", role="img", aria_label=label)
        keys = (tag("span", tag(f"i.{style}"), words) for style, words in legend)
        return tag("figure.card", tag("div.scroll", svg), tag("figcaption", keys))


def lanes_chart(diagnosis: Diagnosis) -> Element | None:
    """A lane for each member, and one for what concerns no single member."""
    axis = _axis(diagnosis)
    if not axis or not diagnosis.members:
        return None
    findings = [f for f in diagnosis.findings if f.first_seen and f.role != "advisory" and f.severity != "info"]
    labels = {member.label for member in diagnosis.members} - {None}
    lanes = [
        (member.label or "unnamed", _states(member), [f for f in findings if f.member and f.member == member.label])
        for member in diagnosis.members
    ]
    leaderless = [("leaderless", period, "no leader") for period in diagnosis.cluster.leaderless]
    shared = [finding for finding in findings if finding.member not in labels]
    if leaderless or shared:
        lanes.append(("cluster", leaderless, shared))

    marks: list[Content] = []
    y = 10.0
    for label, states, own in lanes:
        marks.append(tag("text.lane", tag("title", label), _tail(label), x=LEFT - 12, y=y + 13, text_anchor="end"))
        marks.append(tag("line.track", x1=LEFT, x2=RIGHT, y1=y + 9, y2=y + 9))
        marks += [axis.bar(style, period, y, 18, f"{label}: {words}") for style, period, words in states]
        y += 24
        for finding in own[:MAX_LANE_FINDINGS]:
            marks += _finding_marks(axis, finding, y)
            y += 16
        if more := own[MAX_LANE_FINDINGS:]:
            marks.append(tag("text.tick", f"and {len(more)} more", x=LEFT, y=y + 9))
            y += 16
        y += 12
    names = {"logged": "log covers", "led": "leader", "down": "down", "leaderless": "no leader"}
    used = {style for _, states, _ in lanes for style, _, _ in states}
    legend = [(style, words) for style, words in names.items() if style in used]
    legend += [(severity, severity) for severity in sorted({finding.severity for finding in findings})]
    return axis.figure("Each member's leadership, down time and findings over time", y, marks, legend)


def latency_chart(diagnosis: Diagnosis) -> Element | None:
    axis = _axis(diagnosis)
    drawn = [latency for latency in diagnosis.latency if latency.series]
    if not axis or not drawn:
        return None
    y, marks = _scale(max(period.max for latency in drawn for period in latency.series), duration)
    legend = []
    for latency in drawn:
        colour = _colour(diagnosis, latency.member)
        legend.append((colour, latency.member or "unnamed"))
        for period in latency.series:
            x, top = axis.x(period.start + (period.end - period.start) / 2), y(period.max)
            tip = tag("title", f"{period.count:,} slow, up to {duration(period.max)}, {span(period.start, period.end)}")
            marks.append(tag(f"line.stem.{colour}", x1=x, x2=x, y1=BOTTOM, y2=top))
            marks.append(tag(f"line.stem.{colour}", x1=axis.x(period.start), x2=axis.x(period.end), y1=top, y2=top))
            marks.append(tag(f"circle.{colour}", tip, cx=x, cy=top, r=3.5))
    return axis.figure("The slowest logged request of each period", BOTTOM, marks, legend)


def size_chart(diagnosis: Diagnosis) -> Element | None:
    axis = _axis(diagnosis)
    drawn = [member for member in diagnosis.members if sum(bool(sample.time) for sample in member.sizes) > 1]
    if not axis or not drawn:
        return None
    largest = max(sample.size for member in drawn for sample in member.sizes)
    # A quota far above the data would flatten the lines.
    quotas = sorted({member.quota for member in drawn if member.quota and member.quota < 4 * largest})
    y, marks = _scale(max([largest, *quotas]), size)
    for quota in quotas:
        marks.append(tag("line.quota", x1=LEFT, x2=RIGHT, y1=y(quota), y2=y(quota)))
        marks.append(tag("text.tick", f"quota, {size(quota)}", x=LEFT + 6, y=y(quota) + 14))
    legend = []
    for member in drawn:
        colour = _colour(diagnosis, member.label)
        legend.append((colour, member.label or "unnamed"))
        for style, measure in (("series", "size"), ("series.in-use", "in_use")):
            points = (f"{axis.x(s.time):.1f},{y(getattr(s, measure)):.1f}" for s in member.sizes if s.time)
            marks.append(tag(f"polyline.{style}.{colour}", points=" ".join(points)))
    return axis.figure("Database size on disk and in use", BOTTOM, marks, [*legend, ("dashed", "of which in use")])


def _axis(diagnosis: Diagnosis) -> Axis | None:
    first, last = diagnosis.input.first, diagnosis.input.last
    return Axis(diagnosis, first, max(last, first + timedelta(seconds=1))) if first and last else None


def _colour(diagnosis: Diagnosis, member: str | None) -> str:
    """A member has one colour in every chart."""
    labels = [*(known.label for known in diagnosis.members), member]
    return f"colour-{labels.index(member) % COLOURS}"


def _states(member: Member) -> list[tuple[str, Period, str]]:
    logged = [("logged", Period(member.first, member.last), "log")] if member.first and member.last else []
    return [*logged, *(("led", p, "leader") for p in member.led), *(("down", p, "down") for p in member.down)]


def _finding_marks(axis: Axis, finding: Finding, y: float) -> Iterator[Element]:
    assert finding.first_seen
    periods = finding.periods or (Period(finding.first_seen, finding.last_seen or finding.first_seen),)
    yield from (axis.bar(finding.severity, period, y + 2, 7, finding.summary) for period in periods)
    start, end = axis.x(periods[0].start), axis.x(periods[-1].end) + 6
    before = start - LEFT > RIGHT - end or end > RIGHT - 130  # the label goes where there is room
    x, anchor = (start - 6, "end") if before else (end + 6, "start")
    yield tag("text.tick", one_line(finding.rule, 40), x=x, y=y + 9, text_anchor=anchor)


def _scale(highest: float, label: Callable[[float], str]) -> tuple[Callable[[float], float], list[Element]]:
    def y(value: float) -> float:
        return BOTTOM - (BOTTOM - TOP) * value / (highest or 1)

    marks = []
    for value in (0, highest / 2, highest):
        marks.append(tag("line.grid", x1=LEFT, x2=RIGHT, y1=y(value), y2=y(value)))
        marks.append(tag("text.tick", label(value) if value else "0", x=LEFT - 12, y=y(value) + 4, text_anchor="end"))
    return y, marks


def _tail(label: str) -> str:
    """Members' names differ at the end."""
    return label if len(label) <= 16 else f"\N{HORIZONTAL ELLIPSIS}{label[-15:]}"
