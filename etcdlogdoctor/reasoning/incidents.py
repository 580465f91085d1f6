"""Divides what happened into incidents: stretches in which the cluster, or a client's use of it, was not healthy."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate

from msgspec import Struct

from etcdlogdoctor.model.cluster import ClusterModel
from etcdlogdoctor.model.times import BEGINNING, NOW, Span
from etcdlogdoctor.reasoning.causes import LINGERS, CauseFinder
from etcdlogdoctor.reasoning.drafts import DraftFinding, drafts_of
from etcdlogdoctor.reasoning.occurrences import Occurrence
from etcdlogdoctor.rulebook.model import Rule

_TOGETHER = 600.0  # trouble that begins within this time of other trouble that still lasts is part of it
_CLOSE = 5.0


class DraftIncident(Struct, eq=False):
    drafts: list[DraftFinding]

    @property
    def lasts(self) -> bool:
        return any(draft.main.is_alarm for draft in self.drafts)

    @property
    def is_grave(self) -> bool:
        return any(draft.severity in ("error", "critical") for draft in self.drafts)

    @property
    def span(self) -> Span:
        """It ends at NOW while it lasts."""
        alarming = [one for draft in self.drafts for one in draft.occurrences if one.severity != "info"]
        start = min((one.span.start for one in alarming if one.span.start > BEGINNING), default=BEGINNING)
        if self.lasts:
            return Span(start, NOW)
        return Span(start, max((one.end for one in alarming if one.end < NOW), default=start))


def incidents_of(
    occurrences: Sequence[Occurrence], model: ClusterModel, rules: Mapping[str, Rule]
) -> tuple[list[DraftIncident], list[DraftFinding]]:
    """The incidents with their causes linked, and the findings that belong to none."""
    finder = CauseFinder(model, rules)
    alarming = [one for one in occurrences if one.severity != "info" and not one.rule.is_advisory]
    groups = list(_grouped(alarming, finder))
    spans = [Span(min(one.span.start for one in group), max(_reach(one) for one in group)) for group in groups]
    reaches = list(accumulate((span.end for span in spans), max))
    outside: list[Occurrence] = []
    for occurrence in (one for one in occurrences if one.severity == "info" or one.rule.is_advisory):
        start, end = occurrence.span
        not_over = range(bisect_left(reaches, start - _CLOSE), len(spans))
        near = [at for at in reversed(not_over) if spans[at].start <= end + _CLOSE]
        next((groups[at] for at in near if _lies_within(occurrence, spans[at])), outside).append(occurrence)
    incidents = [DraftIncident(drafts_of(group)) for group in groups]
    others = drafts_of(outside)
    for drafts in (*(incident.drafts for incident in incidents), others):
        finder.link([draft for draft in drafts if not draft.rule.is_advisory])
    return incidents, others


def _grouped(occurrences: list[Occurrence], finder: CauseFinder) -> Iterator[list[Occurrence]]:
    """In order of their start. What has no time at all is taken to be about the latest."""
    group_of: dict[Occurrence, list[Occurrence]] = {}
    current: list[Occurrence] = []
    for occurrence in sorted(occurrences, key=lambda one: (one.span.start == BEGINNING, one.span.start)):
        start = occurrence.span.start
        current = [earlier for earlier in current if _reach(earlier) + LINGERS >= start]
        group = group_of[occurrence] = [occurrence]
        for earlier in current:
            if group_of[earlier] is not group and _belong_together(earlier, occurrence, finder):
                group, joining = group_of[earlier], group
                group += joining
                group_of.update(dict.fromkeys(joining, group))
        current.append(occurrence)
    yield from {id(group): group for group in group_of.values()}.values()


def _belong_together(earlier: Occurrence, later: Occurrence, finder: CauseFinder) -> bool:
    """A fault that lasts for days, such as a certificate that one client lacks, does not swallow all that follows."""
    if later.span.start == BEGINNING:
        return earlier.is_alarm == later.is_alarm or earlier.span.start == BEGINNING or later.is_alarm
    pause = later.span.start - _reach(earlier)
    if finder.may_be_linked(earlier, later):
        return pause <= (LINGERS if later.rule.symptom or earlier.is_passing else _CLOSE)
    return pause <= _CLOSE and later.span.start - earlier.span.start <= _TOGETHER


def _reach(occurrence: Occurrence) -> float:
    """A passing event that was never shown to be over still explains nothing that comes much later."""
    if occurrence.is_passing and occurrence.ending is None:
        return occurrence.span.end + occurrence.rule.gap
    return occurrence.end


def _lies_within(occurrence: Occurrence, incident: Span) -> bool:
    """An incident takes in the lesser things of its time, but not a trickle that began long before it."""
    if occurrence.rule.is_advisory:
        return False
    is_timeless = occurrence.span.start == BEGINNING
    return occurrence.span.overlaps(incident, _CLOSE) and (
        is_timeless or incident.start - occurrence.span.start <= _TOGETHER
    )
