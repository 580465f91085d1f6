"""Tells the planner what the model knows of one cluster."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from msgspec import structs

from etcdlogdoctor.diagnosis import RANK, Member
from etcdlogdoctor.model.copies import Copies
from etcdlogdoctor.model.history import MemberHistory
from etcdlogdoctor.model.lineage import Fork
from etcdlogdoctor.model.members import MemberIdentity
from etcdlogdoctor.reasoning.drafts import DraftFinding
from etcdlogdoctor.remedies import Fault
from etcdlogdoctor.remedies.situation import Collected, Situation
from etcdlogdoctor.remedies.survivors import with_each_survivor
from etcdlogdoctor.rulebook.platforms import Platform
from etcdlogdoctor.verdict.assessment import Assessment
from etcdlogdoctor.verdict.clusters import cluster_of


class Situations:
    def __init__(self, assessment: Assessment, members: Mapping[MemberIdentity, Member], platform: Platform) -> None:
        self._assessment, self._platform, self._copies = assessment, platform, Copies(assessment.model)
        self._members = {identity: self._as_collected(identity, member) for identity, member in members.items()}
        self.active = [draft for draft in assessment.drafts if draft.main.is_alarm and not draft.rule.is_advisory]
        self._succeeded = set(filter(self._has_successor, members))
        self._situation = situation = self._situation_of(self._members)
        faults = list(map(self.fault, self.active))
        grave = [fault for fault in faults if fault.is_grave]
        self._situation = structs.replace(
            situation,
            damaged=situation.collected.without_db | {one.member for one in grave if one.member and one.is_damage},
            diverged=frozenset(one.member for one in grave if one.member and one.is_divergence),
            outsiders=frozenset(one.member for one in grave if one.member and one.is_exclusion),
            forced=frozenset(
                one.member for one in faults if one.member and one.call_of("end-forced-start") is not None
            ),
        )

    @property
    def is_split(self) -> bool:
        return bool(self._situation.irreplaceable)

    def fault(self, draft: DraftFinding) -> Fault:
        at_fault, rule = draft.main.member, draft.rule
        forks = (fork for fork in self._assessment.model.lineage.forks if fork.is_forced and fork.last_sign)
        fork = next((fork for fork in forks if at_fault in fork.members), None)
        situation = self._as_before(fork) if fork else self._situation
        situation = structs.replace(
            situation, member=self._members.get(at_fault) if at_fault else None, values=draft.main.values
        )
        fault = Fault(rule.fix, situation, self._platform, RANK[draft.severity] >= RANK["error"], rule.symptom)
        is_outdated = at_fault in self._succeeded and fault.gives_up_data
        return fault.fixed_by(["ask-successor", "verify", "collect-again"]) if is_outdated else fault

    def restores(self) -> list[Fault]:
        """A restore of the whole cluster from each member that the reader could choose."""
        forced = [fork for fork in self._assessment.model.lineage.forks if fork.is_forced]
        situation = self._as_before(*forced) if forced else self._situation
        return [Fault((), one, self._platform).fixed_by(["restore-chosen"]) for one in with_each_survivor(situation)]

    def _has_successor(self, member: MemberIdentity) -> bool:
        """Another id than those of its log has started at its URL, and nothing shows that this one fails too."""
        state = self._assessment.model.collected
        standing, own_ids = state.standing(member), {found.run.id for found in member.runs if found.run.id}
        if not own_ids or (standing and standing.condition != "serving") or member in self._copies.without_db:
            return False
        rows = [one.answer for one in state.of("members")]
        is_listed = any(row.id in own_ids for row in rows)
        return not is_listed and any(row.name and set(row.peer_urls) & set(member.urls) for row in rows)

    def _as_collected(self, identity: MemberIdentity, member: Member) -> Member:
        """A log that merely ends leaves its member as it was, but a closed port or an unlocked db file does not."""
        standing, copies = self._assessment.model.collected.standing(identity), self._copies
        is_down = identity in {*copies.revisions, *copies.without_db} or (standing and standing.condition == "refused")
        return replace(member, state="down") if is_down and member.state != "removed" else member

    def _collected(self, members: Mapping[MemberIdentity, Member]) -> Collected:
        model, copies = self._assessment.model, self._copies
        state = model.collected
        lists = dict.fromkeys(one.output for one in state.of("members"))
        return Collected(
            shows_quorum=state.has_answer and bool(state.of("status")) and model.quorum().quorum != "unknown",
            member_lists=tuple({row.id: row.peer_urls for row in one.answers if row.id} for one in lists),
            alarms=frozenset(state.alarms),
            with_data=frozenset(members[one] for one in members if one in {*copies.answering, *copies.revisions}),
            without_db=frozenset(members[one] for one in members if one in copies.without_db),
            progress={members[one]: progress for one, progress in copies.progress.items() if one in members},
        )

    def _situation_of(self, members: Mapping[MemberIdentity, Member]) -> Situation:
        assessment, lineage = self._assessment, self._assessment.model.lineage

        def described(identities: Iterable[MemberIdentity | None]) -> frozenset[Member]:
            return frozenset(members[identity] for identity in identities if identity in members and identity)

        # With no quorum every member has symptoms. One that only waits for a leader is not at fault for those.
        model = assessment.model
        statuses = {member: model.status(member) for member in members if model.quorum().quorum == "lost"}
        waiting = {
            one for one, now in statuses.items() if now.state in ("leaderless", "starting") and not now.has_failed
        }
        alarms = [draft.main for draft in assessment.drafts if draft.main.is_alarm]
        alarms = [alarm for alarm in alarms if not (alarm.rule.symptom and alarm.member in waiting)]
        cluster, collected = cluster_of(assessment, members), self._collected(members)
        if (
            cluster.voters
            and not collected.shows_quorum
            and 2 * len({*self._copies.revisions, *self._copies.without_db}) >= cluster.voters
        ):
            cluster = replace(cluster, quorum="lost")  # by the db files, when no member is left to say so
        # A restore takes along only the members. One that was removed is no side of its own, and can just join again.
        is_leftover = not any(fork.is_forced for fork in lineage.forks) and cluster.quorum == "survives"
        is_leftover &= all(member.state == "removed" for member in described(lineage.irreplaceable))
        return Situation(
            assessment.platform,
            cluster,
            tuple(members.values()),
            settings={
                member: model.collected.settings(identity) | _places_of(identity) | model.hosting.places_of(identity)
                for identity, member in members.items()
            },
            faulty=described(alarm.member for alarm in alarms if RANK[alarm.severity] >= RANK["error"]),
            behind=described(member for member in members if lineage.is_behind(member)),
            irreplaceable=described(() if is_leftover else lineage.irreplaceable),
            restored=described(() if is_leftover else lineage.restored),
            sides=tuple(map(described, () if is_leftover else lineage.sides)),
            cut_short=described(member for member in members if _was_cut_short(model.history(member))),
            collected=collected,
        )

    def _as_before(self, *forks: Fork) -> Situation:
        """The forced member is put back into the cluster that it left, where nobody was removed."""
        forced = {member for fork in forks for member in fork.members}
        left_behind = {member for fork in forks for member in fork.left_behind}
        members = {
            identity: replace(member, state="unknown") if identity in left_behind else member
            for identity, member in self._members.items()
        }
        situation = self._situation_of(members)
        voters = {*forced, *left_behind, *self._assessment.model.membership.voters()}  # it may have grown
        unseen = max(0, max(map(_listed_at_start, members)) - len(members))
        cluster = replace(situation.cluster, voters=len(voters) + unseen)
        now = {self._members[identity]: member for identity, member in members.items()}
        return structs.replace(
            situation,
            cluster=cluster,
            faulty=situation.faulty - situation.irreplaceable,
            damaged=frozenset(now[member] for member in self._situation.damaged),
            forced=frozenset(now[member] for member in self._situation.forced),
        )


def _listed_at_start(member: MemberIdentity) -> int:
    """The most members that its --initial-cluster has named. Any of them may have the newest data."""
    lists = (str(found.run.settings.get("initial-cluster", "")).split(",") for found in member.runs)
    return max((len({entry.partition("=")[0] for entry in entries}) for entries in lists), default=0)


def _was_cut_short(history: MemberHistory) -> bool:
    start, ready = history.latest("start"), history.latest("ready")
    return start is not None and (ready is None or ready.time < start.time)


def _places_of(member: MemberIdentity) -> dict[str, Any]:
    """The pod or host that it runs in."""
    places = {}
    for found in (found for found in member.runs if found.names and not found.is_mixed):
        stream = found.stream
        is_pod = stream.via in ("pod", "docker") or (not stream.label and "etcd" in found.names[-1])
        if is_pod or stream.via == "host" or not stream.label:
            places["pod" if is_pod else "host"] = found.names[-1]
    return places
