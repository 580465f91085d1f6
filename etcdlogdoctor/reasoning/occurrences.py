"""Gathers what all logs say about one rule and one member, for one stretch of time."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any

from msgspec import Struct, field

from etcdlogdoctor.diagnosis import Severity
from etcdlogdoctor.model.absences import Absence, Absences
from etcdlogdoctor.model.members import MemberIdentity
from etcdlogdoctor.model.testimony import ONE_OF_SEVERAL, Ending, Testimony, span_of
from etcdlogdoctor.model.times import BEGINNING, NOW, Span, joined
from etcdlogdoctor.rulebook.model import Rule
from etcdlogdoctor.scan.episodes import Episode, LogLine
from etcdlogdoctor.scan.summary import UNKNOWN, WRITER


class Occurrence(Struct, eq=False, dict=True):
    rule: Rule
    member: MemberIdentity | None
    testimonies: list[Testimony]
    ending: Ending | None
    absences: Sequence[Absence] = ()
    is_flapping: bool = False
    severity: Severity = "info"
    values: dict[str, Any] = field(default_factory=dict)

    @cached_property
    def episode(self) -> Episode:
        """All its records, each counted once."""
        merged = Episode()
        for testimony in self.testimonies:
            merged.absorb(testimony.episode)
        if len(self.testimonies) > 1:
            merged.count -= _counted_twice(self.testimonies)
        return merged

    @cached_property
    def span(self) -> Span:
        return span_of(self.episode)

    @property
    def is_alarm(self) -> bool:
        return self.ending is None and self.severity != "info"

    @property
    def is_passing(self) -> bool:
        """It happens at the moments of its records, and is no state that lasts between them."""
        return bool(self.rule.quiet) and not (self.episode.fatal or self.absences or self.rule.stops_member)

    @property
    def end(self) -> float:
        """Until when it was active. A passing event was over long before a line that only shows that much later."""
        if self.ending is None:
            return NOW
        time = self.ending.time
        if time is None or (self.is_passing and time - self.span.end > self.rule.gap):
            return self.span.end
        return time

    @cached_property
    def witnesses(self) -> list[MemberIdentity]:
        return list(dict.fromkeys(testimony.witness for testimony in self.testimonies if testimony.witness))

    @cached_property
    def writers(self) -> dict[LogLine, MemberIdentity]:
        return {line: one.witness for one in self.testimonies if one.witness for line in one.episode.quotes}

    @property
    def subject(self) -> str:
        subjects = [testimony.subject for testimony in self.testimonies]
        return WRITER if WRITER in subjects else next((one for one in subjects if one != UNKNOWN), UNKNOWN)


def occurrences_of(testimonies: Iterable[Testimony], absences: Absences) -> list[Occurrence]:
    """Testimony of one rule and member that is close in time becomes one. The model has done so for absences."""
    occurrences = list(_of_absences(absences))
    taken = {testimony for occurrence in occurrences for testimony in occurrence.testimonies}
    by_rule: dict[str, dict[MemberIdentity | None, list[Testimony]]] = defaultdict(lambda: defaultdict(list))
    for testimony in testimonies:
        if testimony not in taken:
            by_rule[testimony.rule.id][testimony.member].append(testimony)
    for by_member in by_rule.values():
        _adopt_nameless(by_member)
        for member, own in by_member.items():
            occurrences += [Occurrence(chain[0].rule, member, chain, _ending(chain)) for chain in _chains(own)]
    return occurrences


def _of_absences(absences: Absences) -> Iterator[Occurrence]:
    flapping = {absence: one for one in absences.flappings for absence in one.absences}
    for absence in absences.all:
        flaps = flapping.get(absence)
        if flaps and absence is not flaps.absences[0]:
            continue
        own = flaps.absences if flaps else [absence]
        testimonies = [testimony for one in own for testimony in one.testimonies]
        ending = None if flaps and flaps.lasts else _ending(testimonies)
        yield Occurrence(testimonies[0].rule, absence.member, testimonies, ending, own, is_flapping=flaps is not None)


def _adopt_nameless(by_member: dict[MemberIdentity | None, list[Testimony]]) -> None:
    """What names nobody, such as a client's error, joins the one member that is blamed at the time."""
    blamed = {member: joined([one.span for one in own]) for member, own in by_member.items() if member}
    unended = [member for member, own in by_member.items() if member and not member.label and _ending(own) is None]
    for testimony in by_member.pop(None, []):
        near = [member for member, spans in blamed.items() if _touches(spans, testimony.span, testimony.rule.gap)]
        near = near or (unended if testimony.ending is None else [])  # or both would be the same finding of nobody's
        is_adopted = len(near) == 1 and testimony.subject != ONE_OF_SEVERAL
        by_member[near[0] if is_adopted else None].append(testimony)


def _touches(spans: list[Span], span: Span, slack: float) -> bool:
    at = bisect_left(spans, span.start - slack, key=lambda one: one.end)
    return at < len(spans) and spans[at].overlaps(span, slack)


def _chains(testimonies: list[Testimony]) -> list[list[Testimony]]:
    """What has no time at all joins the latest."""
    chains: list[list[Testimony]] = []
    reach = BEGINNING
    for testimony in sorted(testimonies, key=_in_time):
        start, end = testimony.span
        is_whole = testimony.is_whole or (bool(chains) and chains[-1][0].is_whole)
        is_still_active = bool(chains) and chains[-1][-1].ending is None and testimony.ending is None
        if not chains or is_whole or (start > reach + testimony.rule.gap and not is_still_active):
            chains.append([])
        chains[-1].append(testimony)
        reach = max(reach, end)
    return chains


def _in_time(testimony: Testimony) -> tuple[bool, float, str, int]:
    first = testimony.episode.quotes[0]
    return testimony.span.start == BEGINNING, testimony.span.start, first.source, first.line


def _ending(testimonies: Sequence[Testimony]) -> Ending | None:
    """It is over when it is over for every witness."""
    endings = [(one.ending.time or one.span.end, one.ending) for one in testimonies if one.ending]
    if len(endings) < len(testimonies):
        return None
    return max(endings, key=lambda entry: entry[0])[1]


def _counted_twice(testimonies: Sequence[Testimony]) -> int:
    seen: dict[tuple[MemberIdentity, float], str] = {}
    matched = {line for one in testimonies if one.found_in for line in one.episode.quotes}
    measured_too = sum(line in matched for one in testimonies if not one.found_in for line in one.episode.quotes)
    return measured_too + sum(_copies_in(testimony, seen) for testimony in testimonies)


def _copies_in(testimony: Testimony, seen: dict[tuple[MemberIdentity, float], str]) -> int:
    """A record that one member wrote at the same microsecond in two files is one record."""
    witness, source = testimony.witness, testimony.episode.quotes[0].source
    if witness is None:
        return 0
    exact = (time for time in testimony.episode.times if not time.is_integer())
    return sum(seen.setdefault((witness, time), source) != source for time in exact)
