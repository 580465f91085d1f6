"""Which members a plan may ask, restore from, or remove. In doubt a role stays empty."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cached_property
from math import inf

from msgspec import Struct

from etcdlogdoctor.diagnosis import Member, Quorum
from etcdlogdoctor.remedies.situation import Situation
from etcdlogdoctor.rulebook.steps import Target

SERVING = ("leader", "follower", "running")
DOWN = ("stopped", "down")


class Roles(Struct, frozen=True, dict=True):
    situation: Situation
    anyone_suspect: bool = False  # a member is to be replaced, and the log does not say which

    @property
    def member(self) -> Member | None:
        return self.situation.member

    @cached_property
    def others(self) -> tuple[Member, ...]:
        """The rest of the cluster, without earlier identities of the member at fault or members of other clusters."""
        own_urls = set(self.member.peer_urls if self.member else ())
        others = [
            other
            for other in self.situation.members
            if other != self.member and other.state != "removed" and not own_urls.intersection(other.peer_urls)
        ]
        if sum(bool(one.label) for one in self.situation.members) >= (self.situation.cluster.voters or inf):
            others = [other for other in others if other.label]  # a log with no name is that of one of these
        ids = Counter(other.cluster_id for other in others if other.cluster_id)
        if self.member and self.member.cluster_id and self.member.cluster_id in ids:
            ids[self.member.cluster_id] += 1
        leading = [cluster_id for cluster_id, count in ids.items() if count == max(ids.values())]
        return tuple(other for other in others if not other.cluster_id or [other.cluster_id] == leading)

    @cached_property
    def current(self) -> tuple[Member, ...]:
        """Every member, the leader last."""
        own = (self.member,) if self.member and (self.member.state != "removed" or self.situation.is_chosen) else ()
        return tuple(sorted((*own, *self.others), key=lambda member: (member.state == "leader", member.label or "")))

    @cached_property
    def standing(self) -> tuple[Member, ...]:
        """The other voters that are not known to be down."""
        return tuple(other for other in self.others if not other.learner and not self.is_down(other))

    def is_down(self, member: Member) -> bool:
        return member.state in DOWN and member not in self.situation.started

    @cached_property
    def _usable(self) -> tuple[Member, ...]:
        """The members whose data nothing is held against."""
        return tuple(one for one in self.current if one not in self.situation.damaged | self.situation.outsiders)

    @property
    def stopped(self) -> tuple[Member, ...]:
        """The members that only need a start, as far as is known."""
        return tuple(filter(self.is_down, self._usable))

    @property
    def running(self) -> tuple[Member, ...]:
        """The voters that were seen to run, or that the plan has started."""
        voters = (one for one in self._usable if not one.learner)
        return tuple(one for one in voters if one.state in (*SERVING, "starting") or one in self.situation.started)

    @property
    def has_lost_majority(self) -> bool:
        """Too many voters are damaged for the rest to elect a leader, so only a restore helps."""
        cluster, damaged = self.situation.cluster, self.situation.damaged.intersection(self.current)
        lost = sum(not member.learner for member in damaged)
        return cluster.quorum != "survives" and cluster.voters is not None and 2 * lost >= cluster.voters

    @property
    def has_intact_majority(self) -> bool:
        """Collected state shows that a majority has its data, so no restore is needed."""
        intact = sum(not member.learner for member in self.situation.collected.with_data.intersection(self._usable))
        return 2 * intact > (self.situation.cluster.voters or 2 * intact)

    @cached_property
    def _unblamed(self) -> tuple[Member, ...]:
        return tuple(other for other in self.standing if other not in self.situation.faulty)

    @cached_property
    def healthy(self) -> tuple[Member, ...]:
        """The other voters that nothing is held against, those seen serving first."""
        healthy = () if self.anyone_suspect else self._unblamed
        return tuple(sorted(healthy, key=lambda other: (other.state not in SERVING, other.state != "leader")))

    @cached_property
    def also_broken(self) -> tuple[Member, ...]:
        others = (other for other in self.others if other not in self.situation.dropped)
        return tuple(other for other in others if not other.learner and other not in self._unblamed)

    @property
    def votes(self) -> bool:
        return self.member is not None and not self.member.learner and self.member.state != "removed"

    @property
    def alone(self) -> bool:
        """The member at fault holds the only copy of the data."""
        no_other = all(other.learner for other in self.others) and not self.situation.values.get("listed-id")
        return self.situation.cluster.voters == 1 and no_other and (self.votes or self.member is None)

    @property
    def pair(self) -> bool:
        """It is one of two voters, so the other has no quorum without it."""
        return self.situation.cluster.voters == 2 and self.votes and len(self.healthy) + len(self.also_broken) <= 1

    @property
    def quorum_without(self) -> Quorum:
        """Whether a quorum is left without the member at fault and the others that are blamed."""
        cluster = self.situation.cluster
        if self.alone or self.pair:
            return "lost"
        sound = cluster.voters and cluster.voters - len(self.also_broken) - self.votes
        if cluster.quorum == "survives" and cluster.voters and self.also_broken and (sound or 0) <= cluster.voters // 2:
            return "unknown"
        return cluster.quorum

    @property
    def is_only_witness(self) -> bool:
        """It reaches none of the others, and none of them was heard. They may as well be the ones that are gone."""
        return bool(self.situation.values.get("isolated")) and not any(other.has_log for other in self.others)

    @property
    def every_copy(self) -> tuple[Member, ...]:
        """The members that have data, on both sides of a fork."""
        apart = (self.situation.irreplaceable | self.situation.restored | self.situation.forced) - set(self.current)
        return (*self.current, *sorted(apart, key=lambda member: member.label or ""))

    @property
    def larger_side(self) -> str | None:
        """After a restore of some members: the side, if any, on which a majority of all still has its data."""
        situation = self.situation
        sides = {"old": situation.irreplaceable, "new": situation.restored} if situation.restored else {}
        large = (name for name, side in sides.items() if 2 * len(side - situation.damaged) > len(self.every_copy))
        return next(large, "neither" if sides else None)

    @property
    def sides_can_start(self) -> bool:
        """After a forced start: the forced member is by itself, and nothing shows that a side would fail to serve.

        Members that have joined it may have gone on without it, so its data need not be the newest of its side.
        """
        situation = self.situation
        old = situation.irreplaceable - situation.damaged
        old = old & situation.collected.with_data or old
        is_only_fork = not situation.restored and situation.forced <= {self.member} and len(situation.sides) <= 2
        is_by_itself = situation.irreplaceable.issuperset(self.others)
        can_serve = self.member not in situation.damaged and 2 * len(old) > len(situation.irreplaceable) + 1
        return is_only_fork and is_by_itself and can_serve

    @property
    def knows_all(self) -> bool:
        voters = self.situation.cluster.voters
        return voters is not None and sum(not member.learner for member in self.every_copy) >= voters

    @property
    def is_side_open(self) -> bool:
        """After a fork, the reader chooses the survivor."""
        return bool(self.situation.irreplaceable) and self.survivor is None

    @property
    def to_choose_from(self) -> tuple[Member, ...]:
        """The members that the reader chooses from, if all can be named. A plan then has the steps for each."""
        named = {member.label: member for member in reversed(self.every_copy)}  # of two with one name, the current one
        can_name = self.is_side_open and self.knows_all and None not in named
        return tuple(sorted(named.values(), key=lambda member: member.label or "")) if can_name else ()

    @property
    def survivor(self) -> Member | None:
        """The member to restore from. If several stand, or it is blamed or behind, only their data can tell."""
        if self.situation.is_chosen:
            return self.member
        if self.situation.irreplaceable:
            return None if self.member in self.situation.irreplaceable else self.member
        if self.alone or self.is_only_witness:
            return self.member
        if measured := self.newest or self._newest_of(self.healthy):
            return measured
        candidates = [other for other in self.others if not other.learner] if self.pair else self.healthy
        is_only = len(candidates) == 1 and len(self.standing) <= 1 and self.knows_all
        return candidates[0] if is_only and candidates[0] not in self.situation.behind else None

    @cached_property
    def newest(self) -> Member | None:
        """The member with the newest data, by collected state. None while one that may be running was not measured."""
        situation = self.situation
        unmeasured = [member for member in self.running if member not in situation.collected.progress]
        if situation.irreplaceable or situation.is_chosen or unmeasured or not self.knows_all:
            return None
        return self._newest_of(one for one in self.current if not one.learner and one not in situation.outsiders)

    def _newest_of(self, members: Iterable[Member]) -> Member | None:
        """Of equals, one that is undamaged. One that the others left behind counts only once their data is known."""
        collected, damaged = self.situation.collected, self.situation.damaged
        measured = [member for member in members if member in collected.progress.keys() - self.situation.diverged]
        best = max(measured, key=lambda member: (collected.progress[member], member not in damaged), default=None)
        is_all_known = all(one in collected.progress or one in damaged for one in self.current)
        return best if is_all_known or best not in self.situation.behind else None

    @cached_property
    def entries(self) -> Mapping[str, tuple[str, ...]]:
        """The collected member list, if all that name a healthy member agree."""
        theirs = [
            one for one in self.situation.collected.member_lists if any(other.id in one for other in self.healthy)
        ]
        return theirs[0] if theirs and all(one == theirs[0] for one in theirs) else {}

    def is_foreign(self, member: Member) -> bool:
        """A member that was restored alone keeps its id, so only the cluster id gives it away."""
        return bool(member.cluster_id) and any(one.cluster_id not in (None, member.cluster_id) for one in self.healthy)

    @property
    def has_rejoined(self) -> bool:
        """Collected state shows that it serves, under the id that the others list."""
        member, answering = self.member, self.situation.collected.with_data
        if member is None or self.is_foreign(member):
            return False
        return member.id in self.entries and member.state in SERVING and member in answering

    @property
    def listed_id(self) -> str | None:
        """The id under which the others list the member at fault. Its own log may give one that they do not know."""
        if self.member and self.entries:
            return self.member.id if self.member.id in self.entries else self._entry_at(self.member)
        told = self.member if self.member and not self.member.has_log and self.member.state != "removed" else None
        return self.situation.values.get("listed-id") or (told.id if told else None)

    def _entry_at(self, member: Member) -> str | None:
        """The entry with its peer URL. A copied configuration gives it the URL of another, whose entry must stay."""
        theirs = {one.id for one in self.situation.members if one.name and member.name not in (None, one.name)}
        own = (id_ for id_, urls in self.entries.items() if id_ not in theirs and {*urls} & {*member.peer_urls})
        return next(own, None)

    @property
    def learner(self) -> Member | None:
        if self.member and self.member.learner:
            return self.member
        learners = [other for other in self.others if other.learner]
        return learners[0] if len(learners) == 1 else None

    @property
    def stale(self) -> Member | None:
        """An entry with no process behind it. Never a member that was seen serving."""
        unheard = self.member if self.member and not self.member.has_log else None
        entry = unheard or self.learner
        return entry if entry and entry.state not in (*SERVING, "removed") else None

    def targets(self, target: Target) -> tuple[Member | None, ...]:
        """The members on which a step is done. None stands for those that the log does not name, or for all at once."""
        match target:
            case "member":
                return (self.member,)
            case "healthy":
                return self.healthy[:1] or (None,)
            case "survivor":
                without_db = self.situation.collected.without_db
                return tuple(one for one in self.to_choose_from if one not in without_db) or (self.survivor,)
            case "all":
                return (self.member,) if self.alone and not self.situation.irreplaceable else (None,)
            case "others":
                named = tuple(member for member in self.every_copy if self.survivor and member != self.survivor)
                with_rest = (*(member for member in named if member.label), None)
                return self.to_choose_from or (named if named and self.knows_all else with_rest)
            case "peers":
                unusable = {self.member, *self.situation.damaged, *self.situation.outsiders}
                named = tuple(member for member in self.every_copy if member not in unusable)
                return named if self.knows_all else (None,)
            case "each":
                return tuple(member for member in self.current if not self.is_down(member)) or (None,)
            case "down":
                return tuple(filter(self.is_down, self.current)) or (None,)
            case "stopped":
                return self.stopped or (None,)
            case "forced":
                return tuple(member for member in self.every_copy if member in self.situation.forced)
