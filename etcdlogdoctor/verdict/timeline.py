"""What happened, for all members in one order, with repeats folded."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime

from etcdlogdoctor.diagnosis import Event, EventKind, Finding
from etcdlogdoctor.model.cluster import ClusterModel
from etcdlogdoctor.model.times import BEGINNING
from etcdlogdoctor.scan.episodes import LogLine
from etcdlogdoctor.units import Seconds
from etcdlogdoctor.verdict.policy import Window
from etcdlogdoctor.verdict.times import moment

_FOLD_WITHIN = 600
_LIFE: dict[str, tuple[EventKind, str]] = {
    "start": ("start", "starts"),
    "ready": ("ready", "is ready to serve"),
    "stop": ("stop", "is told to stop"),
    "crash": ("crash", "crashes"),
}


def timeline_of(models: Sequence[ClusterModel], findings: Sequence[Finding], window: Window) -> tuple[Event, ...]:
    events = [event for model in models for event in (*_lives(model), *_cluster(model))] + list(_findings(findings))
    events.sort(key=lambda event: (_seconds(event.time) or BEGINNING, event.source or "~", event.line or 0))
    shown = [event for event in events if window.touches(_seconds(event.time), _seconds(event.until or event.time))]
    return tuple(_folded(shown))


def _seconds(time: datetime | None) -> float | None:
    return time.timestamp() if time else None


def _event(line: LogLine, kind: EventKind, member: str | None, text: str) -> Event:
    return Event(moment(line.time), kind, member, text, source=line.source, line=line.line)


def _lives(model: ClusterModel) -> Iterator[Event]:
    for history in model.histories:
        for _, event, before in history.moments:
            if event.kind in _LIFE and not (event.kind == "crash" and before.state == "down"):
                kind, text = _LIFE[event.kind]
                yield _event(event.line, kind, history.member.label, text)


def _cluster(model: ClusterModel) -> Iterator[Event]:
    def label(member_id: str) -> str | None:
        member = model.members.find(member_id) if member_id else None
        return member.label if member else None

    for _, election, _ in model.elections.all:
        yield _event(election.line, "leader", label(election.about), f"is elected leader at term {election.number}")
    for (_, change, _), _ in model.membership.changes:
        yield _event(change.line, "membership", label(change.about), f"is {change.kind}")
    for start, end in model.leaderless:
        yield Event(moment(start), "leaderless", None, f"no leader for {Seconds(end - start)}", until=moment(end))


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
