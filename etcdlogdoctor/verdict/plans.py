"""Decides which findings of a cluster are repaired together."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from etcdlogdoctor.diagnosis import Member, Step
from etcdlogdoctor.errors import DoctorError
from etcdlogdoctor.model.members import MemberIdentity
from etcdlogdoctor.reasoning.drafts import DraftFinding
from etcdlogdoctor.remedies import Fault, plan_for, plan_for_all, plans_for_each, steps_of
from etcdlogdoctor.rulebook.model import Rulebook
from etcdlogdoctor.verdict.assessment import Assessment
from etcdlogdoctor.verdict.situations import Situations
from etcdlogdoctor.words import listed

_RESTORING = ("restore", "choose-side", "name-survivor")


class UnknownSurvivorError(DoctorError):
    """Its message has the names of members."""


class Planned(NamedTuple):
    steps: tuple[Step, ...]
    within: DraftFinding | None = None  # the finding whose steps repair this one too


class Planner:
    def __init__(self, assessment: Assessment, members: Mapping[MemberIdentity, Member], rulebook: Rulebook) -> None:
        situations = Situations(assessment, members, rulebook.platforms[assessment.platform])
        self._model, self._active, self._is_split = assessment.model, situations.active, situations.is_split
        self._situations = situations
        self._faults = {draft: situations.fault(draft) for draft in assessment.drafts}

    @cached_property
    def plans(self) -> dict[DraftFinding, Planned]:
        """Each finding has the steps for itself, but the first that is active has those for all."""
        faults, to_repair = self._faults, list(filter(self._needs_own_repair, self._active))
        forced = [draft for draft in to_repair if faults[draft].call_of("undo-forced-start") is not None]
        plans = dict(zip(faults, map(Planned, plans_for_each(faults.values())), strict=True))
        of_a_fork = [draft for draft in faults if any(step.action == "keep-data" for step in plans[draft].steps)]
        split = [draft for draft in to_repair if draft in of_a_fork]
        if forced:  # until one side is chosen, nobody can tell what else is left to repair
            first = forced[0]
            for draft in (draft for draft in of_a_fork if draft not in forced):
                plans[draft] = Planned(steps_of(faults[draft].fixed_by(["leave-to-forced-start", "verify"])))
        elif split:
            first = to_repair[0]
            plans[first] = plans[split[0]]
        elif to_repair and not self._is_split:
            first = to_repair[0]
            plans[first] = Planned(plan_for_all([faults[draft] for draft in to_repair]))
        else:
            return plans
        return plans | {draft: Planned(plans[draft].steps, first) for draft in to_repair if draft is not first}

    @property
    def may_restore(self) -> bool:
        """The cluster's own plan has a restore, or offers one."""
        return any(step.action in _RESTORING for draft in self._active for step in self.plans[draft].steps)

    @property
    def restores(self) -> list[Fault]:
        """One from each member."""
        return self._situations.restores() if self.may_restore else []

    def plans_with(self, restore: Fault) -> dict[DraftFinding, Planned]:
        """The restore takes the place of all repairs. Those that it leaves to do are in the next report."""
        first, *rest = list(filter(self._needs_own_repair, self._active)) or self._active
        follow_it = {draft: Planned(self.plans[draft].steps, first) for draft in rest}
        return follow_it | {first: Planned(plan_for(restore))}

    def next_evidence(self) -> Step | None:
        """With logs alone, the one command that would settle most about a fault that lasts."""
        if not self._active or self._model.collected.standings:
            return None
        return next(iter(steps_of(self._faults[self._active[0]].fixed_by(["gather-evidence"]))), None)

    def _needs_own_repair(self, draft: DraftFinding) -> bool:
        """The repair of a cause ends its consequences, but brings no data back."""
        fault = self._faults[draft]
        if fault.is_grave and (fault.is_damage or fault.is_exclusion):
            return True
        if fault.has_own_ending:
            return False
        is_explained = any(cause.main.is_alarm and cause.role != "context" for cause in draft.ancestry() - {draft})
        return not is_explained and (draft.role != "context" or draft is self._active[0])


def plans_of(planners: Sequence[Planner], survivor: str | None) -> dict[DraftFinding, Planned]:
    plans = {draft: planned for planner in planners for draft, planned in planner.plans.items()}
    if survivor is None:
        return plans
    planner, restore = _restore_from(survivor, planners)
    return plans | planner.plans_with(restore)


def _restore_from(survivor: str, planners: Sequence[Planner]) -> tuple[Planner, Fault]:
    choices = [(one.member, planner, one) for planner in planners for one in planner.restores if one.member]
    if not any(planner.may_restore for planner in planners):
        raise DoctorError("--survivor has no use here: no fault in this input calls for a restore")
    if not choices:
        raise DoctorError(
            "--survivor: this input names no member that may have a db file. Add the members' logs, or see the "
            "restore that 'etcdlogdoctor explain quorum-lost' prints"
        )
    named = [(planner, one) for member, planner, one in choices if survivor in (member.label, member.id)]
    if len(named) > 1:
        raise DoctorError(f"--survivor: {len(named)} members are called '{survivor}', so give the id of one")
    if not named:
        labels = listed(sorted({member.label for member, _, _ in choices if member.label}))
        raise UnknownSurvivorError(
            f"--survivor: cannot restore from '{survivor}'. The cluster to restore may have a db file on {labels}"
        )
    return named[0]
