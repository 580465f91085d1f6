"""What was read, the member table and the latency figures."""

from collections.abc import Sequence

from etcdlogdoctor.diagnosis import Diagnosis, Latency, Period
from etcdlogdoctor.reports import wording
from etcdlogdoctor.reports.terminal.screen import Screen
from etcdlogdoctor.reports.units import clock

SPARKLINE_WIDTH = 30


def show_scope(screen: Screen, diagnosis: Diagnosis, indent: int) -> None:
    scope = wording.what_was_read(diagnosis)
    fits = indent + len(scope) <= screen.width or not diagnosis.input.first
    for part in [scope] if fits else scope.rsplit(", ", 1):  # the time span stays whole
        screen.indented(indent, part, "dim")


def show_members(screen: Screen, diagnosis: Diagnosis) -> None:
    if len(diagnosis.members) < 2:
        return
    columns, rows = list(wording.MEMBER_COLUMNS), [list(wording.member_row(member)) for member in diagnosis.members]
    if len({member.cluster_id for member in diagnosis.members} - {None}) > 1:
        columns[-2] = "Cluster"  # more telling than the database's size, and there is room for only one
        for row, member in zip(rows, diagnosis.members, strict=True):
            row[-2] = member.cluster_id or "-"
    filled = [index for index in range(len(columns)) if any(row[index] != "-" for row in rows)]
    screen.heading("Members")
    screen.table([columns[index] for index in filled], ([row[index] for index in filled] for row in rows))


def show_latency(screen: Screen, diagnosis: Diagnosis, verbose: bool) -> None:
    latencies = diagnosis.latency
    if not latencies:
        return
    axis, lines = "", [""] * len(latencies)
    if periods := [period for latency in latencies for period in latency.series]:
        start, end = min(period.start for period in periods), max(period.end for period in periods)
        if len(periods) < 3:  # too few to have a shape, so show where in the log they lie
            start, end = min(start, diagnosis.input.first or start), max(end, diagnosis.input.last or end)
        axis = f"{clock(start, diagnosis.input)} to {clock(end, diagnosis.input)}"
        lines = sparklines(latencies, Period(start, end), "·▁▂▃▄▅▆▇█" if screen.unicode else "._-~=+*#")
    screen.heading("Slow requests")
    screen.table(
        (*wording.LATENCY_COLUMNS, axis),
        ((*wording.latency_row(latency), line) for latency, line in zip(latencies, lines, strict=True)),
    )
    screen.indented(2, wording.SLOW_TAIL, "dim")
    screen.gap()
    worst = max(latencies, key=lambda latency: latency.count * latency.p50)
    for latency in latencies:
        verdict, *figures = wording.latency_facts(latency, diagnosis)
        if verbose or latency is worst or latency.points_to != worst.points_to:
            screen.indented(2, verdict)
        for figure in figures if verbose or latency is worst else ():
            screen.paragraph(figure, lead=[("  - ", "dim")])


def sparklines(latencies: Sequence[Latency], axis: Period, bars: str) -> list[str]:
    """The slowest request of each period, on one scale of time and height. The first bar stands for none."""
    start, length = axis.start, (axis.end - axis.start).total_seconds() or 1
    highest = max(period.max for latency in latencies for period in latency.series) or 1
    lines = []
    for latency in latencies:
        heights = [0] * SPARKLINE_WIDTH
        for period in latency.series:
            first, last = (
                (time - start).total_seconds() / length * SPARKLINE_WIDTH for time in (period.start, period.end)
            )
            first = min(first, SPARKLINE_WIDTH - 1)
            for cell in range(int(first), max(int(last), int(first) + 1)):
                heights[cell] = max(heights[cell], 1 + round(period.max / highest * (len(bars) - 2)))
        lines.append("".join(bars[height] for height in heights))
    return lines
