"""Who votes, who is a learner, and who was added or removed when."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from etcdlogdoctor.model.history import MemberHistory, Moment
from etcdlogdoctor.model.members import MemberIdentity, MemberIndex
from etcdlogdoctor.model.times import BEGINNING, NOW
from etcdlogdoctor.scan.summary import Membership, Run


class Change(NamedTuple):
    moment: Moment
    witness: MemberIdentity


class _Account(NamedTuple):
    """What one member took the membership to be."""

    time: float
    listed: Membership
    is_confirmed: bool  # it had a leader afterwards. A start that fails may have replayed only part of the changes.


class MembershipHistory:
    def __init__(self, histories: Sequence[MemberHistory], members: MemberIndex) -> None:
        self._members = members
        self.changes = _changes(histories)
        self._changes_of: dict[MemberIdentity | None, list[Change]] = {}
        for change in self.changes:
            self._changes_of.setdefault(members.find(change.moment.event.about), []).append(change)

        self._removals: dict[str, float] = {}
        removals = (moment for one in histories for moment in (*one.moments_of("removed"), *one.moments_of("expelled")))
        for moment in (moment for moment in removals if moment.event.about):
            self._removals[moment.event.about] = min(moment.time, self._removals.get(moment.event.about, NOW))

        by_member = [list(self._accounts(history)) for history in histories]
        self._own_lists = [accounts[-1].listed.voters for accounts in by_member if accounts]
        accounts = sorted((one for own in by_member for one in own), key=lambda one: (one.time, len(one.listed.voters)))
        self._trusted = [account for account in accounts if account.is_confirmed] or _fullest(accounts)
        self.collected: Membership | None = None  # a member list, which holds at the end

    def voter_ids(self, time: float = NOW) -> tuple[str, ...]:
        listed = self._listed(time)
        return listed.voters if listed else ()

    def voters(self, time: float = NOW) -> list[MemberIdentity]:
        """Empty if the logs do not show them."""
        return list(dict.fromkeys(filter(None, map(self._members.find, self.voter_ids(time)))))

    def is_learner(self, member: MemberIdentity) -> bool:
        if self.collected:
            return not set(member.ids).isdisjoint(self.collected.learners)
        was_learner = any(member.id in account.listed.learners for account in self._trusted)
        return was_learner and member not in self.voters()

    def changes_of(self, member: MemberIdentity) -> list[Change]:
        return self._changes_of.get(member, [])

    def removed_at(self, member_id: str | None) -> float | None:
        """When the id was removed, unless the cluster went on to list it."""
        time = self._removals.get(member_id or "")
        last = self._trusted[-1] if self._trusted else None
        if time is not None and last and last.is_confirmed and last.time > time and member_id in last.listed.voters:
            return None
        return time

    @property
    def is_divided(self) -> bool:
        """Whether some member's own list of voters has nobody in common with the one that is believed."""
        voters = set(self.voters())
        return any(voters.isdisjoint(map(self._members.find, own)) for own in self._own_lists)

    def _listed(self, time: float) -> Membership | None:
        if self.collected and (time == NOW or not self._trusted):
            return self.collected
        at = bisect_right(self._trusted, time, key=lambda account: account.time)
        return self._trusted[max(at - 1, 0)].listed if self._trusted else None

    def _accounts(self, history: MemberHistory) -> Iterator[_Account]:
        for run in (found.run for found in history.member.runs):
            for listed in run.memberships or self._implied(run):
                time = listed.time or BEGINNING
                if listed.voters:
                    yield _Account(time, listed, _had_leader(history, time))

    def _implied(self, run: Run) -> list[Membership]:
        """A start names every peer, even where raft's own lines are missing."""
        if not (run.peer_urls and run.start):
            return []
        voters = {*run.peer_urls, run.id or ""} - {"", *self._removals}
        return [Membership(run.first, tuple(sorted(voters)), ())]


def _fullest(accounts: list[_Account]) -> list[_Account]:
    """The latest word of members that never found a leader. Of those that start together, the longest list counts."""
    recent = [account for account in accounts if not accounts[-1].time - account.time > 3600]
    return [max(reversed(recent), key=lambda account: len(account.listed.voters))] if recent else []


def _had_leader(history: MemberHistory, time: float) -> bool:
    status = history.status(time)
    if status.state in ("running", "serving") or (status.state == "leaderless" and not status.is_starting):
        return True
    start = history.next("start", time + 1)
    found = (history.next(kind, time - 1) for kind in ("leader", "ready"))
    return any(moment and (start is None or moment.time <= start.time) for moment in found)


def _changes(histories: Sequence[MemberHistory]) -> list[Change]:
    """Each change once, as a peer logged it if one did. A start replays old ones, which are left out."""
    found: dict[tuple[str, str], Change] = {}
    for history in histories:
        for kind in ("added", "removed", "promoted"):
            for moment in (moment for moment in history.moments_of(kind) if not moment.before.is_starting):
                about = moment.event.about
                if (kind, about) not in found or about in found[kind, about].witness.ids:
                    found[kind, about] = Change(moment, history.member)
    return sorted(found.values(), key=lambda change: change.moment.time)
