"""What happened, for all members in one order, with repeats folded."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime

from etcdlogdoctor.diagnosis import Cluster, Event, EventKind, Finding
from etcdlogdoctor.reasoning.history import History
from etcdlogdoctor.reasoning.policy import Window
from etcdlogdoctor.reasoning.times import moment
from etcdlogdoctor.scan.episodes import LogLine
from etcdlogdoctor.units import Seconds

_FOLD_WITHIN = 600
_LIFE: dict[str, tuple[EventKind, str]] = {
    "start": ("start", "starts"),
    "ready": ("ready", "is ready to serve"),
    "stop": ("stop", "is told to stop"),
    "crash": ("crash", "crashes"),
}


def timeline_of(history: History, cluster: Cluster, findings: Sequence[Finding], window: Window) -> tuple[Event, ...]:
    events = [*_lives(history), *_cluster(history), *_findings(findings)]
    for period in cluster.leaderless:
        length = Seconds((period.end - period.start).total_seconds())
        events.append(Event(period.start, "leaderless", None, f"no leader for {length}", until=period.end))
    events.sort(key=lambda event: (_seconds(event.time) or 0, event.source or "~", event.line or 0))
    return tuple(
        _folded(
            [event for event in events if window.touches(_seconds(event.time), _seconds(event.until or event.time))]
        )
    )


def _seconds(time: datetime | None) -> float | None:
    return time.timestamp() if time else None


def _event(quote: LogLine, kind: EventKind, member: str | None, text: str) -> Event:
    return Event(moment(quote.time), kind, member, text, source=quote.source, line=quote.line)


def _lives(history: History) -> Iterator[Event]:
    for life in history.lives:
        for event in life.events:
            if event.kind in _LIFE:
                kind, text = _LIFE[event.kind]
                yield _event(event.quote, kind, life.node.label, text)


def _cluster(history: History) -> Iterator[Event]:
    def label(member_id: str) -> str | None:
        node = history.roster.find(member_id) if member_id else None
        return node.label if node else None

    for election in history.elections:
        yield _event(election.quote, "leader", label(election.about), f"is elected leader at term {election.term}")
    for change, _ in history.changes:
        yield _event(change.quote, "membership", label(change.about), f"is {change.kind}")


def _findings(findings: Sequence[Finding]) -> Iterator[Event]:
    for finding in findings:
        if finding.role != "advisory" and finding.severity != "info":
            first = finding.evidence[0]
            until = finding.last_seen if finding.count > 1 else None
            yield Event(
                finding.first_seen,
                "finding",
                finding.member,
                finding.summary,
                finding.count,
                until,
                finding.severity,
                first.source,
                first.line,
            )
            if finding.resolved:
                yield Event(finding.resolved_at or finding.last_seen, "resolved", finding.member, finding.summary)


def _folded(events: list[Event]) -> list[Event]:
    """A member that does the same again and again, with nothing new in between, gets one entry."""
    folded: list[Event] = []
    recent: dict[tuple[str, str | None], int] = {}
    for event in events:
        at = recent.get((event.kind, event.member))
        before = None if at is None else folded[at].until or folded[at].time
        if at is not None and (not before or not event.time or (event.time - before).total_seconds() <= _FOLD_WITHIN):
            folded[at] = replace(folded[at], count=folded[at].count + 1, until=event.time)
            continue
        if event.kind in ("start", "crash"):
            recent[event.kind, event.member] = len(folded)
        elif event.kind in ("ready", "stop"):
            recent = {key: at for key, at in recent.items() if key[1] != event.member}
        folded.append(event)
    return folded
