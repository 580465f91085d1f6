"""When peers missed a member, from all their testimony together."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise

from msgspec import Struct

from etcdlogdoctor.model.accounts import Accounts
from etcdlogdoctor.model.members import MemberIdentity
from etcdlogdoctor.model.planned import PlannedWork
from etcdlogdoctor.model.restarts import IN_A_ROW, PAUSE, is_steady
from etcdlogdoctor.model.silence import Silence
from etcdlogdoctor.model.testimony import Testimony
from etcdlogdoctor.model.times import NOW, known
from etcdlogdoctor.rulebook.model import Shows

_MISSING: frozenset[Shows] = frozenset({"absence", "disconnect", "campaign"})
_SLOW_PAUSE = 900.0  # at this pace it takes twice as many
_RAPID = 60.0  # nobody restarts a member by hand three times in this time
_FRESH = 60.0  # an older complaint does not show the state at the end


class Absence(Struct, eq=False, dict=True):
    member: MemberIdentity | None
    testimonies: list[Testimony]
    start: float
    end: float  # NOW while it lasts
    seen_until: float  # up to when a witness's log shows it
    is_certain: bool = False  # and not just a connection that was lost at the very end of a log
    is_fresh: bool = True

    @cached_property
    def latest(self) -> Testimony:
        return max(self.testimonies, key=lambda testimony: (testimony.ending is None, testimony.span.end))

    @property
    def ids(self) -> set[str]:
        return {testimony.subject for testimony in self.testimonies}

    @property
    def length(self) -> float:
        return max(0.0, self.seen_until - self.start) if known(self.start) and known(self.seen_until) else 0.0


class Flapping(Struct, eq=False):
    absences: list[Absence]
    lasts: bool


class Absences:
    def __init__(self, testimonies: Sequence[Testimony], accounts: Accounts, silence: Silence, planned: PlannedWork):
        self._accounts, self._silence, self._planned = accounts, silence, planned
        grouped: dict[tuple[str, MemberIdentity | None], list[Testimony]] = defaultdict(list)
        for testimony in testimonies:
            if testimony.episode.shows & _MISSING:
                grouped[testimony.rule.id, testimony.member].append(testimony)
        self._series: dict[MemberIdentity | None, list[list[Absence]]] = defaultdict(list)
        self.flappings: list[Flapping] = []
        for (_, member), own in grouped.items():
            series = self._in_series(member, own)
            self._series[member].append(series)
            self.flappings += self._flappings(series) if member else []
        self.all = [absence for own in self._series.values() for series in own for absence in series]

    def of(self, member: MemberIdentity) -> list[Absence]:
        return [absence for series in self._series.get(member, ()) for absence in series if absence.is_certain]

    def at(self, member: MemberIdentity, time: float) -> Absence | None:
        for series in self._series.get(member, ()):
            at = bisect_right(series, time, key=lambda absence: absence.start)
            if at and time <= series[at - 1].end and series[at - 1].is_certain:
                return series[at - 1]
        return None

    def _in_series(self, member: MemberIdentity | None, testimonies: list[Testimony]) -> list[Absence]:
        series: list[Absence] = []
        for testimony in sorted(testimonies, key=lambda testimony: testimony.span):
            start, last = testimony.span
            if "campaign" in testimony.episode.shows:  # it says nothing of the time after its last request
                end, seen_until = last if testimony.ending else NOW, last
            elif testimony.ending:
                end = seen_until = testimony.ending.time or last
            else:
                run_end = testimony.found_in.run.last if testimony.found_in else None
                end, seen_until = NOW, max(last + self._silence.after(testimony), run_end or last)
            # A witness whose log ends says nothing about later absences.
            if series and start <= series[-1].seen_until + (testimony.rule.gap if series[-1].end == NOW else 0.0):
                current = series[-1]
                current.testimonies.append(testimony)
                current.end, current.seen_until = max(current.end, end), max(current.seen_until, seen_until)
            else:
                series.append(Absence(member, [testimony], start, end, seen_until))
        for absence in series:
            has_failed_attempt = any("absence" in one.episode.shows for one in absence.testimonies)
            absence.is_certain = has_failed_attempt or absence.length > self._accounts.patience
            absence.is_fresh = not (self._accounts.end or absence.seen_until) - absence.seen_until > _FRESH
        return series

    def _flappings(self, series: list[Absence]) -> Iterator[Flapping]:
        for slow in self._chains(series, _SLOW_PAUSE):
            for chain in [slow] if len(slow) >= 2 * IN_A_ROW else self._chains(slow, PAUSE):
                is_rapid = len(chain) == IN_A_ROW - 1 and chain[-1].start - chain[0].start <= _RAPID
                if len(chain) >= IN_A_ROW or is_rapid:
                    yield Flapping(chain, lasts=not self._has_settled(chain))

    def _chains(self, series: list[Absence], pause: float) -> list[list[Absence]]:
        """The unplanned absences of one id that follow each other within that time."""
        chains: list[list[Absence]] = [[]]
        for absence in series:
            if absence.member and self._planned.explains_absence(absence.member, absence.start):
                chains.append([])
            elif chains[-1] and absence.start - chains[-1][-1].end <= pause and absence.ids & chains[-1][-1].ids:
                chains[-1].append(absence)
            else:
                chains.append([absence])
        return chains

    def _has_settled(self, chain: list[Absence]) -> bool:
        last = chain[-1]
        if last.end == NOW:
            return False
        if any(self._accounts.membership.removed_at(one.subject) is not None for one in last.testimonies):
            return True
        longest_stay = max(later.start - earlier.end for earlier, later in pairwise(chain))
        stays = max(self._silence.in_own_log(testimony, last.end) for testimony in last.testimonies)
        return is_steady(stays, longest_stay)
