"""Puts the repairs of one cluster's faults in a safe order, each planned for the cluster as the earlier ones leave it.

First comes what gets members running on their own data, then the quorum, then new data for the members that need it,
and last what needs a whole cluster, such as defragmenting. A member that serves is replaced only if the plan has
replaced no other: new evidence must first show that the cluster can spare it.
"""

import dataclasses
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from etcdlogdoctor.diagnosis import Member
from etcdlogdoctor.remedies.faults import REJOIN, REPLACE, Fault
from etcdlogdoctor.remedies.parts import Part, part_of
from etcdlogdoctor.remedies.roles import SERVING, Roles
from etcdlogdoctor.rulebook.steps import REPLACING
from etcdlogdoctor.rulebook.texts import Text

_RECOVER, _START = "restore-quorum", "start-member"
_NOT_RESTORED = Text.parse("you did not restore the cluster")


class Repair:
    """`faults` are the active ones of one cluster, the likeliest root cause first."""

    def __init__(self, faults: Sequence[Fault]) -> None:
        self._whole = replace(faults[0], situation=replace(faults[0].situation, member=None, values={}))
        self._now = self._whole.situation
        self._unusable = list(self._one_for_each_member(faults))
        damaged = {fault.member for fault in self._unusable if fault.member and fault.is_damage}
        self._now = replace(self._now, damaged=self._now.damaged | damaged)  # also by a warning, so none is started
        rest = [fault for fault in faults if not (fault.is_damage or fault.is_exclusion)]
        self._outage = next((fault for fault in rest if fault.call_of(_RECOVER) is not None), None)
        self._first = [fault for fault in rest if self._comes_first(fault)]
        self._diverged = [fault for fault in rest if fault.call_of(REPLACE) is not None]
        self._last = [fault for fault in rest if fault not in (*self._first, *self._diverged)]

    def parts(self) -> list[Part]:
        parts = [self._done(self._without_recovery(fault)) for fault in self._first]
        # A new member copies the leader, right or wrong, so the hashes are compared before there is one.
        comparison = [part_of(self._as_now(_before_repair(fault))) for fault in self._diverged[:1]]
        mended, waiting = self._members_mended(), self._diverged
        if any(part.scope.effects & REPLACING for part in mended):
            parts += comparison + mended
        else:
            parts += mended + [self._done(self._without_recovery(fault)) for fault in waiting[:1]]
            waiting = waiting[1:]
        if waiting:  # the rest waits too: a compaction would erase the revisions that show how the data differs
            return [*parts, self._done(self._whole.fixed_by(["leave-for-next-report"]))]
        return parts + [self._done(self._without_recovery(fault)) for fault in self._last]

    def _members_mended(self) -> list[Part]:
        """The quorum, and new data for the members that cannot use their own."""
        if suspect := self._sign_of_a_split():
            return [self._done(suspect)]
        if self._has_own_recovery:
            return [self._done(self._unusable[0])]
        if self._roles.has_lost_majority:
            return [*(self._done(_before_repair(fault)) for fault in self._unusable), *self._recovery()]
        recovery = list(self._recovery())
        may_restore = any("restore" in part.scope.effects for part in recovery)
        return [*recovery, *(part.under(_NOT_RESTORED) if may_restore else part for part in self._replacements())]

    @property
    def _roles(self) -> Roles:
        return Roles(self._now)

    def _one_for_each_member(self, faults: Sequence[Fault]) -> Iterator[Fault]:
        """A member that has no db file cannot start either, although it has not said so."""
        blamed = {fault.member: fault for fault in reversed(faults) if fault.is_damage or fault.is_exclusion}
        yield from (fault for fault in faults if blamed.get(fault.member) is fault)
        for member in self._now.members:
            if member in self._now.collected.without_db and member not in blamed:
                emptied = replace(self._whole, situation=replace(self._now, member=member))
                yield emptied.fixed_by(["look-for-data", REPLACE])

    def _comes_first(self, fault: Fault) -> bool:
        if fault.call_of("reclaim-space", "defragment", REPLACE) is not None:
            return False
        if fault.call_of("end-forced-start") is not None:  # before anything starts that member
            return True
        is_out = fault.call_of(_START) is not None or (fault.member is not None and fault.member.state not in SERVING)
        return fault is self._outage or (fault.is_grave and (is_out or self._now.cluster.quorum != "survives"))

    def _without_recovery(self, fault: Fault) -> Fault:
        """With no quorum, a start on an empty directory can outvote the data. The recovery guards against that."""
        is_unguarded = self._now.cluster.quorum == "lost" and (fault.is_symptom or fault.member is None)
        is_useless = fault.member in self._now.damaged | self._now.outsiders
        is_done = fault.is_symptom and fault.member in self._now.started
        return fault.without({_RECOVER, _START} if is_unguarded or is_useless or is_done else {_RECOVER})

    def _sign_of_a_split(self) -> Fault | None:
        """A member is thrown out while no quorum is seen, as after a forced start that the logs do not show.

        A restore would then pick one side by its revision, so there is none until state has been collected.
        """
        is_unclear = self._now.cluster.quorum != "survives" and not self._now.collected.with_data
        return next((fault for fault in self._unusable if is_unclear and fault.is_exclusion), None)

    @property
    def _has_own_recovery(self) -> bool:
        """The plan for one member finds out about the quorum by itself, where the evidence leaves that open."""
        if len(self._unusable) != 1:
            return False
        roles = Roles(self._as_now(self._unusable[0]).situation)
        if roles.alone or roles.pair:
            return self._unusable[0].call_of(REJOIN) is None or not self._outage
        is_open = roles.quorum_without != "survives" and not (roles.has_lost_majority or roles.has_intact_majority)
        return is_open and not (self._unusable[0].is_exclusion and self._now.cluster.quorum == "lost")

    def _recovery(self) -> Iterator[Part]:
        quorum, stopped = self._now.cluster.quorum, self._roles.stopped
        seen_to = {fault.member for fault in self._first if not fault.is_symptom}
        is_short = quorum == "lost" and bool(self._unusable or set(stopped) - seen_to)
        if is_short or (self._outage and not self._now.has_regained_quorum) or self._roles.has_lost_majority:
            recovery = self._outage if self._outage and not self._unusable else self._of_the_cluster()
            yield self._done(recovery.fixed_by([_RECOVER]))
            self._started(stopped, has_quorum=True)
        elif stopped and (self._unusable or self._now.has_regained_quorum):
            yield self._done(self._whole.fixed_by(["start-stopped"]))
            self._started(stopped)

    def _of_the_cluster(self) -> Fault:
        """In a cluster of one, that is a fault of its member."""
        members = self._roles.current
        only = members[0] if len(members) == self._now.cluster.voters == 1 else None
        return replace(self._whole, situation=replace(self._now, member=only))

    def _replacements(self) -> Iterator[Part]:
        """etcd refuses a new member while a listed one is down, so all are removed before the first is added."""
        removals = [self._done(_removal(fault)) for fault in self._unusable if len(self._unusable) > 1]
        if any(part.steps for part in removals):
            yield from (self._done(_before_repair(fault)) for fault in self._unusable)
            yield from removals
            self._now = replace(self._now, dropped=tuple(fault.member for fault in self._unusable if fault.member))
            yield from (self._done(_from_repair(fault)) for fault in self._unusable)
        else:
            yield from map(self._done, self._unusable)
        self._started([fault.member for fault in self._unusable if fault.member])

    def _done(self, fault: Fault) -> Part:
        """Its part of the plan. From here on, the members that it starts count as running."""
        part = part_of(self._as_now(fault))
        sure = [one for one in part.steps if one.step.effect and not one.branches]
        if all(one.step.effect in ("start", "restart") for one in sure):
            self._started([one.member for one in sure if one.member and one.member.state not in SERVING])
        return part

    def _started(self, members: Sequence[Member], *, has_quorum: bool = False) -> None:
        now = replace(self._now, started=self._now.started.union(members), faulty=self._now.faulty.difference(members))
        is_majority = members and 2 * len(Roles(now).running) > (now.cluster.voters or 0) > 0
        if now.cluster.quorum != "survives" and (has_quorum or (is_majority and now.cluster.quorum == "lost")):
            now = replace(now, cluster=dataclasses.replace(now.cluster, quorum="survives"), has_regained_quorum=True)
        self._now = now

    def _as_now(self, fault: Fault) -> Fault:
        return replace(fault, situation=replace(self._now, member=fault.member, values=fault.situation.values))


def _before_repair(fault: Fault) -> Fault:
    """What its fix has the reader check before the member's data is given up."""
    return fault.fixed_by(fault.fix[: fault.call_of(REPLACE, REJOIN) or 0])


def _removal(fault: Fault) -> Fault:
    return fault.fixed_by(["drop-outsider" if fault.is_exclusion else "drop-member"])


def _from_repair(fault: Fault) -> Fault:
    return fault.fixed_by(["join-afresh", *fault.fix[(fault.call_of(REPLACE, REJOIN) or 0) + 1 :]])
