"""One member's own account: the state that it was in at each moment."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from etcdlogdoctor.model.members import MemberIdentity
from etcdlogdoctor.model.runs import MemberRun
from etcdlogdoctor.model.times import BEGINNING, NOW, Span
from etcdlogdoctor.scan.episodes import LogLine, earliest, latest
from etcdlogdoctor.scan.summary import WRITER, ClusterEvent, Kind
from etcdlogdoctor.units import quantity

State = Literal[
    "unknown",
    "starting",
    "running",  # it logs, and nothing shows whether it has a leader
    "serving",  # it has a leader
    "leaderless",
    "unreachable",  # its peers miss it, and it may still run
    "stopped",
    "down",
    "removed",
]
GONE: tuple[State, ...] = ("stopped", "down", "removed")

_DEFAULT_ELECTION_TIMEOUT = 1.0
_ELECTION_ROUNDS = 3  # a leader is found within this many timeouts, if it can be
_SIGNED: tuple[Kind, ...] = ("vote", "leader", "no-leader", "handover", "added", "removed", "promoted", "turned-away")
_LAST_WORDS = 60.0  # a process that stops or has lost its leader may log old news for this long
_REPLAY = 10.0  # and one that has read its WAL for this long
_OUTLIVES_A_START = 10.0  # a start that fails does so sooner
_DISORDER = 2.0  # 3.4's raft rounds its times down


class Status(Struct, frozen=True):
    state: State
    since: float = BEGINNING
    line: LogLine | None = None
    leader: str = ""  # the id of the one that it follows, if the log names it
    is_starting: bool = False  # this run has not been ready yet
    has_failed: bool = False  # it has not been ready since it last went down


class Moment(NamedTuple):
    """An event of the member's, and the status in which it found the member."""

    time: float  # of an event with no time, that of the one before it
    event: ClusterEvent
    before: Status


class MemberHistory:
    def __init__(self, member: MemberIdentity) -> None:
        self.member = member
        runs = [found.run for found in member.runs]
        self.first = earliest(*(run.first for run in runs))
        self.last = latest(*(run.last for run in runs))
        self.has_info = any(run.has_info or "trace" in run.latency.tallies for run in runs)
        timeout = quantity(member.settings.get("election-timeout")) or _DEFAULT_ELECTION_TIMEOUT
        # The flag is in milliseconds, and the start-up record has a duration.
        self.patience = _ELECTION_ROUNDS * (timeout / 1000 if timeout >= 100 else timeout)

        self.moments: list[Moment] = []
        self.statuses = [Status("unknown")]
        for time, event in sorted(_events(member), key=lambda timed: timed[0]):
            before = self.statuses[-1]
            self.moments.append(Moment(time, event, before))
            if (after := _after(before, event, time, member)) is not before:
                self.statuses.append(after)
        self._sinces = [status.since for status in self.statuses]

    def status(self, time: float = NOW) -> Status:
        return self.statuses[bisect_right(self._sinces, time) - 1]

    def heard(self, time: float = NOW) -> float:
        """Up to when, as seen from that time, its log shows it."""
        return min(time, self.last or BEGINNING)

    def serves_until(self, time: float) -> float:
        """Up to when its log shows it with a leader, without a break from that time on."""
        at = bisect_right(self._sinces, time) - 1
        while at < len(self.statuses) and self.statuses[at].state == "serving":
            at += 1
        return self.heard(self._sinces[at] if at < len(self.statuses) else NOW)

    def moments_of(self, kind: Kind) -> list[Moment]:
        return self._by_kind.get(kind, [])

    def latest(self, kind: Kind, time: float = NOW) -> Moment | None:
        moments = self.moments_of(kind)
        at = bisect_right(moments, time, key=lambda moment: moment.time)
        return moments[at - 1] if at else None

    def next(self, kind: Kind, time: float) -> Moment | None:
        moments = self.moments_of(kind)
        at = bisect_left(moments, time, key=lambda moment: moment.time)
        return moments[at] if at < len(moments) else None

    def stretches(self) -> Iterator[tuple[Status, float]]:
        """Each status, and until when it held."""
        return zip(self.statuses, [*self._sinces[1:], NOW], strict=True)

    @cached_property
    def commits(self) -> list[Moment]:
        """The entries that it applied as part of a quorum, and not from its own WAL while it started."""
        return [moment for moment in self.moments_of("commit") if _is_fresh_commit(moment.before, moment.time)]

    @cached_property
    def revivals(self) -> list[Moment]:
        """Where a log with no start-up lines shows that it ran again after going down."""
        return [moment for moment in self.moments_of("alive") if moment.before.state in GONE]

    def runs_on_after(self, time: float) -> float:
        """For how long it could have complained after that time. While down or starting, it could not."""
        spans, totals = self._awake
        at = bisect_right(spans, time, key=lambda span: span.end)
        return totals[-1] - totals[at] - max(0.0, time - spans[at].start) if at < len(spans) else 0.0

    @cached_property
    def _awake(self) -> tuple[list[Span], list[float]]:
        first, last = self.first or NOW, self.last or BEGINNING
        awake = ((status, until) for status, until in self.stretches() if status.state not in ("starting", *GONE))
        spans = [Span(max(status.since, first), min(until, last)) for status, until in awake]
        spans = [span for span in spans if span.start < span.end]
        return spans, [0.0, *accumulate(span.end - span.start for span in spans)]

    @cached_property
    def _by_kind(self) -> dict[Kind, list[Moment]]:
        by_kind: dict[Kind, list[Moment]] = {}
        for moment in self.moments:
            by_kind.setdefault(moment.event.kind, []).append(moment)
        return by_kind


def _after(status: Status, event: ClusterEvent, time: float, member: MemberIdentity) -> Status:
    """The state machine. It returns the same status when the event changes nothing."""

    def becomes(state: State, **changes: bool) -> Status:
        return replace(status, state=state, since=time, line=event.line, leader="", **changes)

    is_ending = status.state in GONE and not time - status.since > _LAST_WORDS
    match event.kind:
        case "start":
            return becomes("starting", is_starting=True)
        case "stage" if status.state == "starting" and event.about == "cluster":
            return becomes("starting")
        case "alive" if status.state in ("unknown", *GONE):
            return Status("running", time)
        case "ready" if not is_ending or status.state == "down":
            return Status("serving", time, event.line, status.leader)
        case "commit" if status.state != "serving" and _is_fresh_commit(status, time):
            return Status("serving", time, event.line)
        case "leader" if not is_ending:
            return replace(becomes("serving"), leader=event.about)
        case "no-leader" if not is_ending and status.state != "leaderless":
            return becomes("leaderless")
        case "stop" if status.state not in GONE:
            return becomes("stopped")
        case "crash" if status.state not in ("down", "removed"):
            return becomes("down", has_failed=True)
        case "vanish" if status.state not in GONE:
            return becomes("down", has_failed=status.is_starting)
        case "expelled" if status.state != "removed":
            return becomes("removed")
        case "removed" if event.about in member.ids and not status.is_starting:  # a start replays its earlier id's
            return becomes("removed")
    return status


def _is_fresh_commit(status: Status, time: float) -> bool:
    if status.state in ("unknown", "running", "serving") and not status.is_starting:
        return True
    return time - status.since > (_REPLAY if status.is_starting and status.state != "leaderless" else _LAST_WORDS)


def _events(member: MemberIdentity) -> Iterator[tuple[float, ClusterEvent]]:
    """The events of all its runs, each with a time by which it sorts into its place."""
    own = [found for found in member.runs if not found.is_mixed]
    vanishings = {found: found.run.vanishing_before(later.run) for found, later in pairwise(own)}
    time = BEGINNING
    for found in member.runs:
        events = _signed_events(found) if found.is_mixed else _own_events(found, is_first=found is own[0])
        for event in (*events, *vanishings.get(found, ())):
            written = event.line.time
            if written is not None and not time - _DISORDER < written < time:
                time = written
            yield time, event


def _signed_events(found: MemberRun) -> list[ClusterEvent]:
    return [event for event in found.run.events if event.kind in _SIGNED]


def _own_events(found: MemberRun, *, is_first: bool) -> list[ClusterEvent]:
    run = found.run
    exits = [
        ClusterEvent("crash", episode.quotes[-1])
        for key, episodes in run.hits.items()
        for episode in episodes
        if key.subject == WRITER and "exit" in episode.shows
    ]
    events = sorted([*run.events, *run.commits, *exits], key=lambda event: event.line.position)
    has_outlived_start = run.first and run.last and run.last - run.first > _OUTLIVES_A_START
    if run.first_line and (is_first or has_outlived_start) and not run.start:
        return [ClusterEvent("alive", run.first_line._replace(time=run.first)), *events]
    return events
