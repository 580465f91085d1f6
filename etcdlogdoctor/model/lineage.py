"""Who holds the newest data. A forced start or a restore makes a fork, after which two copies may both be needed."""

from bisect import bisect_left
from collections.abc import Callable, Iterator

from msgspec import Struct

from etcdlogdoctor.model.accounts import Accounts
from etcdlogdoctor.model.history import GONE, MemberHistory, Moment, Status
from etcdlogdoctor.model.members import MemberIdentity
from etcdlogdoctor.model.times import BEGINNING, NOW
from etcdlogdoctor.scan.episodes import LogLine

StatusAt = Callable[[MemberIdentity, float], Status]


class Fork(Struct, frozen=True, eq=False):
    members: tuple[MemberIdentity, ...]  # those that were forced or restored
    left_behind: tuple[MemberIdentity, ...]  # they still have the data from before, which may be newer
    line: LogLine
    is_forced: bool
    last_sign: LogLine | None  # that one of those left behind still runs, or has newer data


class Lineage:
    def __init__(self, accounts: Accounts, status: StatusAt) -> None:
        self._accounts, self._status = accounts, status
        forced = (self._forced(history) for history in accounts.histories)
        self.forks = [fork for fork in (*forced, self._restored()) if fork and fork.left_behind]

    @property
    def irreplaceable(self) -> set[MemberIdentity]:
        """Those that may hold writes which the running cluster lacks."""
        return {member for fork in self.forks for member in fork.left_behind}

    @property
    def restored(self) -> set[MemberIdentity]:
        """Those on the new side of a fork that has a cluster id of its own."""
        return {member for fork in self.forks if not fork.is_forced for member in fork.members}

    @property
    def sides(self) -> list[set[MemberIdentity]]:
        """The groups that share their data, the old one first. A member whose side no log shows is in none."""
        forced = [{*fork.members, *self._joined(fork)} for fork in self.forks if fork.is_forced]
        restored: dict[str | None, set[MemberIdentity]] = {}
        for member in sorted(self.restored.difference(*forced), key=lambda member: member.cluster_id or ""):
            restored.setdefault(member.cluster_id, set()).add(member)
        left = self.irreplaceable.difference(self.restored, *forced)
        # They joined a forced member, which threw them out at its next start.
        since = min((fork.line.time or BEGINNING for fork in self.forks if fork.is_forced), default=NOW)
        later = {member for member in left if self._was_added_again(member, since)}
        return [side for side in (left - later, later, *restored.values(), *forced) if side]

    def _joined(self, fork: Fork) -> set[MemberIdentity]:
        """A start replays the adding of the former members too, but those are removed."""
        accounts, since = self._accounts, fork.line.time or BEGINNING
        moments = (moment for member in fork.members for moment in accounts.history(member).moments_of("added"))
        added = {moment.event.about for moment in moments if moment.time > since}
        stayed = (one for one in accounts.members.all if accounts.membership.removed_at(one.id) is None)
        return {member for member in stayed if member.id in added} - self.irreplaceable

    def is_behind(self, member: MemberIdentity) -> bool:
        """Whether the others went on committing after it last had a leader."""
        status = self._status(member, NOW)
        if status.state in ("serving", "running", "unknown"):
            return False
        left_at = min(self._left_at(self._accounts.history(member)), status.since)
        proofs = self._accounts.proofs_of_quorum
        return left_at > BEGINNING and bool(proofs) and proofs[-1] > left_at + self._accounts.patience

    @staticmethod
    def _left_at(history: MemberHistory, before: float = NOW) -> float:
        """When it last ceased to have a leader."""
        led = (until for status, until in history.stretches() if status.state == "serving" and status.since < before)
        return max(led, default=NOW)

    def _forced(self, history: MemberHistory) -> Fork | None:
        starts = history.moments_of("forced")
        dropped = {member: start for start in starts for member in self._dropped(history, start)}
        left = [member for member, start in dropped.items() if not self._was_behind(member, history, start.time)]
        if not left or any(self._took_back(member, history.member, starts[-1].time) for member in left):
            return None
        start = min((dropped[member] for member in left), key=lambda moment: moment.time)
        signs = [line for member in left for line in self._signs_of_life(member, history, dropped[member].time)]
        last_sign = max(signs, key=lambda line: line.time or BEGINNING, default=None)
        return Fork((history.member,), tuple(left), start.event.line, is_forced=True, last_sign=last_sign)

    def _dropped(self, history: MemberHistory, start: Moment) -> Iterator[MemberIdentity]:
        """The members that a forced start threw out, and that have not been replaced since."""
        accounts, membership = self._accounts, self._accounts.membership
        refused = {moment.event.about for moment in history.moments_of("turned-away") if moment.time >= start.time}
        listed = membership.voter_ids(start.time - 1)
        for member in accounts.members.all:
            was_member = member.id in listed or member.id in refused or bool(member.runs)
            removed_at = membership.removed_at(member.id)
            if member is history.member or not was_member:
                continue
            # In an excerpt, only the refusals may be left.
            is_dropped = member.id in refused if removed_at is None else removed_at >= start.time - 1
            if is_dropped and not self._was_added_again(member, start.time):
                yield member

    def _was_added_again(self, member: MemberIdentity, time: float) -> bool:
        """Whatever became of it then, its data from before the fork is gone."""
        changes = (change.moment for change in self._accounts.membership.changes_of(member))
        return any(at > time and (event.kind, event.about) == ("added", member.id) for at, event, _ in changes)

    def _took_back(self, member: MemberIdentity, forced: MemberIdentity, time: float) -> bool:
        """Whether its side has since replaced the forced member, which then runs on that side's data."""
        history = self._accounts.history(member)
        removed, added = (
            {moment.event.about for moment in history.moments_of(kind) if moment.time > time}
            for kind in ("removed", "added")
        )
        return forced.id in added - removed and not removed.isdisjoint(forced.ids)

    def _was_behind(self, member: MemberIdentity, forced: MemberHistory, time: float) -> bool:
        """Whether the member that was forced later had gone on committing without it."""
        status = self._status(member, time - 1)
        if status.state not in ("down", "stopped"):
            return False
        at = bisect_left(forced.commits, time, key=lambda moment: moment.time)
        return at > 0 and forced.commits[at - 1].time > status.since + forced.patience

    def _signs_of_life(self, member: MemberIdentity, forced: MemberHistory, time: float) -> Iterator[LogLine]:
        for moment in forced.moments_of("turned-away"):
            if moment.event.about == member.id and moment.time >= time:
                yield moment.event.line
        history = self._accounts.history(member)
        commit, status = history.commits[-1] if history.commits else None, history.status()
        alone_since = min(time, self._left_at(forced, before=time))
        if commit and commit.time > alone_since + forced.patience:
            yield commit.event.line  # it went on without the forced member
        if status.state == "serving" and status.line and history.heard() > time + history.patience:
            yield status.line
        told = history.latest("expelled")
        if told and told.time >= time and told.event.about == member.id:
            yield told.event.line

    def _restored(self) -> Fork | None:
        """Some members have a new cluster id, and too few run with the one from before to take them back."""
        histories = [history for history in self._accounts.histories if history.member.cluster_id]
        running = {one.member for one in histories if self._status(one.member, NOW).state not in GONE}
        for old in histories:
            left = tuple(one.member for one in histories if one.member.cluster_id == old.member.cluster_id)
            newer = [history.member for history in histories if self._has_left(history, old)]
            if 2 * len(running.intersection(left) if running.intersection(newer) else left) > len(histories):
                continue
            lines = [found.run.identified_by for member in newer for found in member.runs if found.run.identified_by]
            if lines:
                line = max(lines, key=lambda line: line.time or BEGINNING)
                return Fork(tuple(newer), left, line, is_forced=False, last_sign=None)
        return None

    @staticmethod
    def _has_left(history: MemberHistory, old: MemberHistory) -> bool:
        """Whether it had the other's cluster id before, or was founded anew while the other served."""
        member = history.member
        if member.cluster_id == old.member.cluster_id:
            return False
        founded = next((found.run for found in member.runs if found.run.cluster_id == member.cluster_id), None)
        served = old.latest("ready", founded.first) if founded and founded.is_new_member and founded.first else None
        has_kept_id = len(set(old.member.cluster_ids)) == 1
        return old.member.cluster_id in member.cluster_ids or (served is not None and has_kept_id)
