"""Who led when, and when nobody did."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property

from etcdlogdoctor.model.history import MemberHistory, Moment
from etcdlogdoctor.model.times import BEGINNING, Span, joined, known, without

_HANDOVER = Span(-1.0, 5.0)  # a planned election comes this long after its reason


class Elections:
    def __init__(self, histories: Sequence[MemberHistory], end: float | None) -> None:
        self._histories, self._end = histories, end or BEGINNING
        first_word: dict[tuple[str, int], Moment] = {}
        for moment in (moment for history in histories for moment in history.moments_of("leader")):
            term = moment.event.about, moment.event.number
            if term not in first_word or first_word[term].event.line.is_after(moment.event.line):
                first_word[term] = moment
        self._first_word = first_word
        self.all = sorted(first_word.values(), key=lambda moment: (moment.time, moment.event.number))

    @cached_property
    def unplanned(self) -> list[Moment]:
        """Not those that follow a handover, a stop or a removal, nor those that every member only met on starting."""
        interrupting, reasons = set(), []
        for history in self._histories:
            for time, event, before in history.moments_of("leader"):
                was_running = not before.is_starting or before.state == "serving"
                # One that finds the same leader again after being cut off has seen no election.
                if was_running and not time - self._first_word[event.about, event.number].time > history.patience:
                    interrupting.add((event.about, event.number))
            reasons += [moment.time for kind in ("handover", "stop", "removed") for moment in history.moments_of(kind)]
        reasons = sorted(filter(known, reasons))

        def is_planned(time: float) -> bool:
            at = bisect_left(reasons, time - _HANDOVER.end)
            return at < len(reasons) and time - reasons[at] >= _HANDOVER.start

        return [
            election
            for election in self.all
            if (election.event.about, election.event.number) in interrupting and not is_planned(election.time)
        ]

    @cached_property
    def leaderless(self) -> list[Span]:
        """When no member whose log was read had a leader, although one was looking for it."""
        led, looking = [], []
        for history in self._histories:
            for status, until in history.stretches():
                if status.state == "serving":
                    # A member that never logs again may have been killed, so its last word does not count.
                    led.append(Span(status.since, history.heard(until)))
                elif status.state == "leaderless" and known(status.since):
                    looking.append(Span(status.since, min(until, self._end)))
        one_election = max((history.patience for history in self._histories), default=0.0) / 2
        return [span for span in without(joined(looking), joined(led)) if span.end - span.start > one_election]
