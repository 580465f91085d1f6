"""The model of one cluster: for any time, each member's state, the leader, the quorum and the margin."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

from msgspec.structs import replace

from etcdlogdoctor.model.absences import Absence, Absences
from etcdlogdoctor.model.accounts import Accounts
from etcdlogdoctor.model.blame import shift_blame
from etcdlogdoctor.model.collected import CollectedState
from etcdlogdoctor.model.history import GONE, MemberHistory, Status
from etcdlogdoctor.model.hosting import Hosting
from etcdlogdoctor.model.lineage import Lineage
from etcdlogdoctor.model.members import MemberIdentity
from etcdlogdoctor.model.partition import clusters_of
from etcdlogdoctor.model.planned import PlannedWork
from etcdlogdoctor.model.quorum import QuorumStatus, Voter, judge_quorum, majority_of
from etcdlogdoctor.model.recovery import Recovery
from etcdlogdoctor.model.runs import MemberRun
from etcdlogdoctor.model.settling import Clearance, quorum_by_state
from etcdlogdoctor.model.silence import Silence
from etcdlogdoctor.model.testimony import testimonies_in
from etcdlogdoctor.model.times import BEGINNING, NOW, Span, joined, known
from etcdlogdoctor.rulebook.model import Rulebook
from etcdlogdoctor.scan.episodes import latest
from etcdlogdoctor.scan.summary import Summary

_PROBES = 6.0  # the time from one failed probe to the next, and a little
_TOLD = 10.0  # by then a removed member has been told, or has lost its leader
_COMPACTIONS = 300.0  # Kubernetes causes one this often, so a live member's log is seldom silent for longer
FIRST_PROBE = 40.0  # by then a member has said so if it misses a peer


def models_of(runs: Sequence[MemberRun], summaries: Sequence[Summary], rulebook: Rulebook) -> list["ClusterModel"]:
    claimed = {found.summary for found in runs}
    others_end = latest(*(summary.ends_at for summary in summaries if summary not in claimed))
    return [ClusterModel(own, rulebook, Hosting(own, summaries), others_end) for own in clusters_of(runs)]


class ClusterModel(Accounts):
    """The members' own accounts, with what their peers, clients and supervisors testify weighed in."""

    def __init__(
        self, runs: Sequence[MemberRun], rulebook: Rulebook, hosting: Hosting, others_end: float | None
    ) -> None:
        super().__init__(runs)
        self.hosting = hosting
        self.planned = PlannedWork(self)
        self.silence = Silence(self, latest(self.end, others_end, *self._ends_of_files()))
        self.testimonies = list(testimonies_in(runs, self.members, rulebook))
        shift_blame(self.testimonies, self)
        self.recovery = Recovery(self, self.silence, self.testimonies)
        for testimony in self.testimonies:
            testimony.ending = self.recovery.ending_of(testimony)
        self.absences = Absences(self.testimonies, self, self.silence, self.planned)
        self.collected = CollectedState(self, self._status_by_logs)
        self.lineage = Lineage(self, self.status)
        if self.collected.current:
            self._settle_by_state()

    def _settle_by_state(self) -> None:
        self.membership.collected = self.collected.membership
        clearance = Clearance(self.collected, self, self.silence)
        for testimony in self.testimonies:
            testimony.ending = testimony.ending or clearance.ending_of(testimony)
        self.absences = Absences(self.testimonies, self, self.silence, self.planned)

    @cached_property
    def id(self) -> str | None:
        ids = Counter(member.cluster_id for member in self.members.all if member.cluster_id)
        ids = ids or Counter(one.answer.cluster_id for one in self.collected.all if one.answer.cluster_id)
        return ids.most_common(1)[0][0] if ids else None

    def status(self, member: MemberIdentity, time: float = NOW) -> Status:
        status = self._status_by_logs(member, time)
        return self.collected.status(member, status) if time == NOW and self.collected.current else status

    def _status_by_logs(self, member: MemberIdentity, time: float = NOW) -> Status:
        history = self.history(member)
        own = history.status(time)
        removed_at = self.membership.removed_at(member.id)
        # One that goes on with a leader was removed only on the other side of a fork.
        goes_on = own.state == "serving" and history.heard(time) > (removed_at or NOW) + _TOLD
        if removed_at is not None and removed_at <= time and not goes_on:
            return Status("removed", removed_at)
        absence = self.absences.at(member, time)
        if absence is None or own.state in GONE:
            return own
        if time == NOW and not absence.is_fresh:
            return own if history.heard() > absence.seen_until else Status("unknown", absence.seen_until)
        if "campaign" in absence.latest.episode.shows:
            return Status("leaderless", absence.start)
        if history.heard() > max(absence.start + 1, min(time, absence.latest.span.end) - _PROBES):
            return own if own.state in ("starting", "leaderless") else Status("unreachable", absence.start)
        return Status("down" if self._is_credible(absence, history, time) else "unreachable", absence.start)

    def quorum(self, time: float = NOW) -> QuorumStatus:
        by_state = self._quorum_by_state if time == NOW else None
        if by_state and by_state.quorum != "unknown":
            return by_state
        by_logs = self._quorum_by_logs(time)
        return by_state if by_state and by_logs.quorum != "lost" else by_logs

    @cached_property
    def _quorum_by_state(self) -> QuorumStatus | None:
        is_split = self.membership.is_divided or any(fork.last_sign for fork in self.lineage.forks)
        return None if is_split else quorum_by_state(self.collected, self, self.status, self.testimonies)

    def _quorum_by_logs(self, time: float) -> QuorumStatus:
        members = self.membership.voters(time)
        if not members:
            return QuorumStatus("unknown", "The log does not show how many members there are.")
        if time == NOW and self.membership.is_divided:
            return QuorumStatus("unknown", "The members disagree on who belongs to the cluster.")
        if time == NOW and any(fork.last_sign for fork in self.lineage.forks):
            return QuorumStatus("unknown", "The cluster is split in two, and each side has its own data.")
        at = bisect_right(self.proofs_of_quorum, time)
        voters = [self._voter(member, time) for member in members]
        return judge_quorum(voters, self.proofs_of_quorum[at - 1] if at else BEGINNING)

    def lost_quorum_during(self, span: Span) -> bool:
        at = bisect_right(self._turning_points, span.start)
        until = bisect_right(self._turning_points, span.end + self.patience)
        times = self._turning_points[at:until] + ([NOW] if span.end == NOW else [])
        return any(self.quorum(time).quorum == "lost" for time in times)

    @cached_property
    def leaderless(self) -> list[Span]:
        """While a majority keeps its leader, one member's search for one is not the cluster's."""
        survives = self.quorum().quorum == "survives"
        return [span for span in self.elections.leaderless if not (survives and span.end == self.end)]

    @cached_property
    def leader(self) -> MemberIdentity | None:
        named = [one.leader for one in self.collected.standings if one.leader and one.condition == "serving"]
        named += [election.event.about for election in self.elections.all[-1:]]
        if not named or self.quorum().quorum != "survives":
            return None
        elected = self.members.find(named[0])
        return elected if elected and self.status(elected).state not in ("leaderless", *GONE) else None

    @cached_property
    def term(self) -> int | None:
        terms = [one.answer.term for one in self.collected.of("status") if one.answer.term and one.answer.has_leader]
        return max(terms) if terms else self.elections.all[-1].event.number if self.elections.all else None

    @cached_property
    def spare(self) -> int | None:
        """How many more voters can fail. None unless the state of each is known."""
        quorum, voters = self.quorum().quorum, self.membership.voters()
        if quorum != "survives" or not voters or self.collected.left_out:
            return 0 if quorum == "lost" else None
        flapping = {one.absences[0].member for one in self.absences.flappings if one.lasts}
        states = [self.status(member).state for member in voters if member not in flapping]
        if {"unknown", "running"}.intersection(states) and not self._would_have_complained():
            return None
        working = sum(state in ("serving", "running", "unknown") for state in states)
        return max(0, working - majority_of(len(voters)))

    def downtimes(self, member: MemberIdentity) -> list[Span]:
        """When it was not running. A killed member's last line may be old, so its peers' word dates its end."""
        end = self.end or BEGINNING
        missed = [
            Span(absence.start, min(absence.end, end))
            for absence in self.absences.of(member)
            if self.status(member, min(absence.end, absence.seen_until) - 1e-3).state == "down"
            or not absence.latest.episode.ends_mutual
        ]
        spans = list(missed)
        for status, until in self.history(member).stretches():
            span = Span(status.since, min(until, end))
            is_dated_by_peers = status.state == "down" and not status.has_failed and any(map(span.overlaps, missed))
            if status.state in ("down", "stopped") and not is_dated_by_peers:
                spans.append(span)
        return joined([span for span in spans if known(span.start) and span.start <= span.end])

    def _voter(self, member: MemberIdentity, time: float) -> Voter:
        history, status = self.history(member), self._status_by_logs(member, time)
        absence = self.absences.at(member, time)
        heard = history.heard(time)
        if absence and status.state == "leaderless":
            heard = max(heard, min(time, absence.seen_until))
        elif absence and status.state != "serving":
            status = replace(status, since=min(status.since, absence.start))  # not only since its latest crash
        return Voter(member.label or "this member", status, heard, history.patience)

    def _is_credible(self, absence: Absence, history: MemberHistory, time: float) -> bool:
        """Timeouts prove nothing if the witness may itself be cut off, unless the member's own log broke off then."""
        if not absence.latest.episode.ends_mutual:
            return True
        witnesses = {one.witness for one in absence.testimonies if one.witness and one.witness is not history.member}
        if any(self.history(witness).status(time).state == "serving" for witness in witnesses):
            return True
        pauses = [later.time - earlier.time for earlier, later in pairwise(history.commits[-3:])]
        return absence.start - history.heard() <= max([_COMPACTIONS, *pauses]) + FIRST_PROBE

    def _would_have_complained(self) -> bool:
        """Whether a member that serves has been at it long enough to have noticed a missing peer."""
        for history in self.histories:
            start = history.latest("start")
            since = start.time if start else history.first or NOW
            if history.status().state == "serving" and history.heard() - since >= FIRST_PROBE:
                return True
        return False

    @cached_property
    def _turning_points(self) -> list[float]:
        """A moment within each stretch in which some member is out for longer than an election takes."""
        times = []
        for history in self.histories:
            for status, until in history.stretches():
                if status.state in ("leaderless", *GONE) and until - status.since > 2 * self.patience:
                    times.append(history.heard(until - self.patience) if status.state == "leaderless" else until - 1)
        return sorted(filter(known, times))

    def _ends_of_files(self) -> list[float | None]:
        skewed = {found.summary for found in self.runs if self.members.writer(found) in self.skewed}
        return [summary.ends_at for summary in {found.summary for found in self.runs} - skewed]
