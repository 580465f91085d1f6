"""When each incident was, how long it took and what it cost, as the page and the formats for CI tell it."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import TypeVar

from msgspec import Struct

from etcdlogdoctor.diagnosis import Cluster, Diagnosis, Finding, Incident, QuorumPeriod, StatePeriod
from etcdlogdoctor.reports.times import clock
from etcdlogdoctor.units import Seconds
from etcdlogdoctor.words import listed

P = TypeVar("P", StatePeriod, QuorumPeriod)

COLUMNS = ("#", "Start (UTC)", "Length", "Over", "Cause", "Impact")

_OUT = {"down": "down", "removed": "removed", "unreachable": "unreachable", "leaderless": "without a leader"}
_NOTICEABLE = 3.0  # seconds; an election or the last moment of a restart is shorter


class IncidentFacts(Struct, frozen=True):
    number: int  # the oldest is 1
    incident: Incident
    findings: tuple[Finding, ...]
    end: datetime | None  # of one that lasts, the last time that is known of its cluster
    start: str
    length: str  # empty if it is unknown, or less than a second
    impacts: tuple[str, ...]  # the gravest first
    cluster: str  # empty if there is only one

    @property
    def impact(self) -> str:
        return "; ".join(self.impacts)

    @property
    def cause(self) -> str:
        return f"{self.incident.summary} ({self.cluster})" if self.cluster else self.incident.summary

    @property
    def course(self) -> str:
        return ("over" if self.incident.resolved else "not over") + (f" after {self.length}" if self.length else "")

    @property
    def row(self) -> tuple[str, ...]:
        return (
            str(self.number),
            self.start,
            self.length,
            "yes" if self.incident.resolved else "no",
            self.cause,
            self.impact,
        )

    @property
    def line(self) -> str:
        facts = "; ".join(filter(None, (self.start and f"from {self.start}", self.course, self.impact)))
        return f"Incident {self.number} ({facts}): {self.cause}"


def incident_facts(diagnosis: Diagnosis) -> list[IncidentFacts]:
    """Those that last first, and then the newest."""
    findings = {finding.id: finding for finding in diagnosis.findings}
    told = []
    for age, incident in enumerate(diagnosis.incidents):
        own = tuple(findings[name] for name in incident.findings if name in findings)
        end = incident.end if incident.resolved else _last_word(incident, own, diagnosis)
        told.append(
            IncidentFacts(
                number=len(diagnosis.incidents) - age,
                incident=incident,
                findings=own,
                end=end,
                start=clock(incident.start, diagnosis.input),
                length=_length(incident, end),
                impacts=_impacts(incident, end, diagnosis),
                cluster=cluster_name(diagnosis, incident.cluster_index) if len(diagnosis.clusters) > 1 else "",
            )
        )
    return sorted(told, key=lambda facts: facts.incident.resolved)


def incident_lines(told: list[IncidentFacts], limit: int) -> list[str]:
    rest = len(told) - limit
    more = [f"{rest:,} more incidents are in the HTML and JSON reports."] if rest > 1 else []
    return [facts.line for facts in (told[:limit] if more else told)] + more


def by_finding(told: Iterable[IncidentFacts]) -> dict[str, IncidentFacts]:
    return {finding.id: facts for facts in told for finding in facts.findings}


def cluster_at(diagnosis: Diagnosis, index: int) -> Cluster:
    return diagnosis.clusters[index] if diagnosis.clusters else diagnosis.cluster


def cluster_name(diagnosis: Diagnosis, index: int) -> str:
    return f"cluster {cluster_at(diagnosis, index).id or index + 1}"


def within(periods: Sequence[P], start: datetime, end: datetime) -> Sequence[P]:
    """Those that touch this time. They are in order."""
    first = bisect_left(periods, start, key=lambda period: period.end)
    return periods[first : bisect_right(periods, end, key=lambda period: period.start)]


def _last_word(incident: Incident, findings: Iterable[Finding], diagnosis: Diagnosis) -> datetime | None:
    if len(diagnosis.clusters) < 2:
        return diagnosis.input.last
    times = [member.last for member in diagnosis.members if member.cluster_index == incident.cluster_index]
    return max(filter(None, (*times, *(finding.last_seen for finding in findings))), default=None)


def _length(incident: Incident, end: datetime | None) -> str:
    seconds = (end - incident.start).total_seconds() if incident.start and end else 0.0
    return str(Seconds(seconds)) if seconds >= 1 else ""


def _impacts(incident: Incident, end: datetime | None, diagnosis: Diagnosis) -> tuple[str, ...]:
    """The loss of quorum, and the members that were out. Empty if the logs show neither."""

    def lengths(periods: Sequence[P]) -> list[tuple[P, float]]:
        if not (incident.start and end):
            return []
        shown = within(periods, incident.start, end)
        return [(one, (min(one.end, end) - max(one.start, incident.start)).total_seconds()) for one in shown]

    parts = []
    if incident.quorum_lost:
        periods = cluster_at(diagnosis, incident.cluster_index).quorum_periods
        lost = sum(seconds for one, seconds in lengths(periods) if one.quorum == "lost")
        parts.append(f"no quorum for {Seconds(lost)}" if lost >= 1 else "no quorum")
    out: dict[str, list[str]] = {}
    for member in (one for one in diagnosis.members if one.cluster_index == incident.cluster_index):
        states = lengths(member.states)
        totals = {state: sum(seconds for one, seconds in states if one.state == state) for state in _OUT}
        longest = max(totals, key=totals.__getitem__)
        if not incident.resolved and member.state in _OUT:
            out.setdefault(member.state, []).append(member.label or "a member")
        elif totals[longest] >= _NOTICEABLE:
            out.setdefault(longest, []).append(member.label or "a member")
    return (*parts, *(f"{listed(out[state])} {words}" for state, words in _OUT.items() if state in out))
