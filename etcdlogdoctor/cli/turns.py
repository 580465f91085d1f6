"""What is news about the incidents of a stream, for a person who watches it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from msgspec import Struct, field

from etcdlogdoctor.diagnosis import RANK, Diagnosis, Finding, Incident
from etcdlogdoctor.reports import Turn

CALM = timedelta(minutes=10)  # trouble that is back within this time flaps, and is over only after this time without it
_FIRST, _LAST = datetime.min.replace(tzinfo=UTC) + CALM, datetime.max.replace(tzinfo=UTC) - CALM


class _Trouble(Struct, eq=False):
    """One incident as the reader knows it. The diagnosis may have several for it, while it flaps."""

    latest: Incident
    start: datetime
    faults: set[tuple[str, str | None]] = field(default_factory=set)  # rules and members
    causes: set[tuple[str, str | None]] = field(default_factory=set)  # those among them that the reader was told
    worst: tuple[bool, int] | None = None  # that the reader was told
    is_open: bool = True
    flaps: bool = False
    calm_since: float | None = None  # by the wall clock, since a healthy etcd logs nothing


class Turns:
    """Remembers what was said, so that nothing is said twice. It holds no more than the diagnosis does."""

    def __init__(self) -> None:
        self._troubles: list[_Trouble] = []

    def since_last(self, diagnosis: Diagnosis, wall_clock: float) -> Iterator[tuple[Turn, Incident]]:
        findings = {one.id: one for one in diagnosis.findings if one.severity != "info"}
        current: dict[_Trouble, list[Incident]] = {}
        for incident in reversed(diagnosis.incidents):
            faults = {(findings[name].rule, findings[name].member) for name in incident.findings if name in findings}
            trouble = next((one for one in reversed(self._troubles) if _is_same(one, incident, faults)), None)
            if trouble is None:
                self._troubles.append(trouble := _Trouble(incident, incident.start or _FIRST))
            trouble.faults |= faults
            current.setdefault(trouble, []).append(incident)
        yield from (("withdrawn", one.latest) for one in self._troubles if one.is_open and one not in current)
        self._troubles = [one for one in self._troubles if one in current]
        for trouble, incidents in current.items():
            yield from _turns(trouble, incidents, diagnosis, wall_clock)


def _is_same(trouble: _Trouble, incident: Incident, faults: set[tuple[str, str | None]]) -> bool:
    """Later lines may name the member or move the blame, so at the same time the same rule is enough."""
    end = trouble.latest.end or _LAST
    if (incident.end or _LAST) < trouble.start or (incident.start or _FIRST) > end + CALM:
        return False
    clusters = {incident.cluster_id, trouble.latest.cluster_id} - {None}
    if len(clusters) > 1:
        return False
    is_meanwhile = (incident.start or _FIRST) <= end
    shares_rule = not {rule for rule, _ in faults}.isdisjoint(rule for rule, _ in trouble.faults)
    return (is_meanwhile and shares_rule) or not faults.isdisjoint(trouble.faults)


def _turns(
    trouble: _Trouble, incidents: Sequence[Incident], diagnosis: Diagnosis, wall_clock: float
) -> Iterator[tuple[Turn, Incident]]:
    latest = trouble.latest = max(incidents, key=lambda one: (not one.resolved, one.end or _FIRST))
    gravity = any(one.quorum_lost for one in incidents), max(RANK[one.severity] for one in incidents)
    lasting = [one for one in diagnosis.findings if one.id in latest.findings and not one.resolved]
    untold = [one for one in lasting if one.role == "root_cause" and not one.same_as and not _was_told(one, trouble)]
    turn: Turn | None = None
    told = latest
    if trouble.worst is None:
        turn = "opened"
    elif not latest.resolved and not trouble.is_open:
        # The diagnosis joins faults that follow closely, but the reader has heard that the first one is over.
        turn, told = ("opened", _narrowed(latest, untold[0])) if untold else ("back", latest)
        trouble.is_open, trouble.flaps = True, not untold
    elif not latest.resolved and gravity > trouble.worst:
        turn = "worse"
    elif grave := [one for one in untold if RANK[one.severity] >= RANK["error"]]:
        turn, told = "cause", _narrowed(latest, grave[0])
    if turn:
        trouble.causes |= {
            (one.rule, one.member) for one in diagnosis.findings if {one.id, one.same_as} & {*told.findings[:1]}
        }
        yield turn, told
    trouble.worst = max(gravity, trouble.worst or gravity)

    if not latest.resolved:
        trouble.calm_since = None
    elif trouble.is_open:
        trouble.calm_since = wall_clock if trouble.calm_since is None else trouble.calm_since
        waited = timedelta(seconds=wall_clock - trouble.calm_since)
        logged = (diagnosis.input.last or _FIRST) - (latest.end or _LAST)
        if not trouble.flaps or max(waited, logged) >= CALM:
            trouble.is_open = trouble.flaps = False
            yield "over", latest


def _was_told(finding: Finding, trouble: _Trouble) -> bool:
    """Later lines may name its member."""
    return not trouble.causes.isdisjoint({(finding.rule, finding.member), (finding.rule, None)})


def _narrowed(incident: Incident, cause: Finding) -> Incident:
    return replace(
        incident, start=cause.first_seen, summary=cause.summary, severity=cause.severity, findings=(cause.id,)
    )
