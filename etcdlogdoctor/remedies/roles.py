"""Which members a plan may ask, restore from, or remove. In doubt a role stays empty."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from etcdlogdoctor.diagnosis import Member, Quorum
from etcdlogdoctor.remedies.situation import Situation
from etcdlogdoctor.rulebook.steps import Target

SERVING = ("leader", "follower", "running")
DOWN = ("stopped", "down")


@dataclass(frozen=True)
class Roles:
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
        ids = Counter(other.cluster_id for other in others if other.cluster_id)
        if self.member and self.member.cluster_id and self.member.cluster_id in ids:
            ids[self.member.cluster_id] += 1
        leading = [cluster_id for cluster_id, count in ids.items() if count == max(ids.values())]
        return tuple(other for other in others if not other.cluster_id or [other.cluster_id] == leading)

    @cached_property
    def current(self) -> tuple[Member, ...]:
        """Every member, the leader last."""
        own = (self.member,) if self.member and self.member.state != "removed" else ()
        return tuple(sorted((*own, *self.others), key=lambda member: (member.state == "leader", member.label or "")))

    @cached_property
    def standing(self) -> tuple[Member, ...]:
        """The other voters that are not known to be down."""
        return tuple(other for other in self.others if not other.learner and other.state not in DOWN)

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
        return tuple(other for other in self.others if not other.learner and other not in self._unblamed)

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
        """The members that have data, with those that a fork left behind."""
        left_behind = sorted(self.situation.irreplaceable - set(self.current), key=lambda member: member.label or "")
        return (*self.current, *left_behind)

    @property
    def knows_all(self) -> bool:
        voters = self.situation.cluster.voters
        return voters is not None and sum(not member.learner for member in self.current) >= voters

    @property
    def survivor(self) -> Member | None:
        """The member to restore from. If several stand, or it is blamed or behind, only their data can tell."""
        if self.situation.irreplaceable:
            return None if self.member in self.situation.irreplaceable else self.member
        if self.alone or self.is_only_witness:
            return self.member
        if self.situation.furthest in self.healthy and self.situation.furthest not in self.situation.behind:
            return self.situation.furthest
        candidates = [other for other in self.others if not other.learner] if self.pair else self.healthy
        is_only = len(candidates) == 1 and len(self.standing) <= 1 and self.knows_all
        return candidates[0] if is_only and candidates[0] not in self.situation.behind else None

    @property
    def listed_id(self) -> str | None:
        """The id under which the others list the member at fault. Its own log may give one that they do not know."""
        told = self.member if self.member and not self.member.has_log and self.member.state != "removed" else None
        return self.situation.values.get("listed-id") or (told.id if told else None)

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
                return (self.survivor,)
            case "all":
                return (self.member,) if self.alone and not self.situation.irreplaceable else (None,)
            case "others":
                named = tuple(member for member in self.every_copy if self.survivor and member != self.survivor)
                return named if named and self.knows_all else (*named, None)
            case "each":
                return tuple(member for member in self.current if member.state not in DOWN) or (None,)
            case "down":
                return tuple(member for member in self.current if member.state in DOWN) or (None,)
