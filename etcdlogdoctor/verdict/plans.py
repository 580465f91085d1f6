"""Decides which findings of a cluster are repaired together."""

from collections.abc import Mapping
from typing import NamedTuple

from etcdlogdoctor.diagnosis import Member, Step
from etcdlogdoctor.model.members import MemberIdentity
from etcdlogdoctor.reasoning.drafts import DraftFinding
from etcdlogdoctor.remedies import plan_for_all, plans_for_each, steps_of
from etcdlogdoctor.rulebook.model import Rulebook
from etcdlogdoctor.verdict.assessment import Assessment
from etcdlogdoctor.verdict.situations import Situations


class Planned(NamedTuple):
    steps: tuple[Step, ...]
    within: DraftFinding | None = None  # the finding whose steps repair this one too


class Planner:
    def __init__(self, assessment: Assessment, members: Mapping[MemberIdentity, Member], rulebook: Rulebook) -> None:
        situations = Situations(assessment, members, rulebook.platforms[assessment.platform])
        self._model, self._active, self._is_split = assessment.model, situations.active, situations.is_split
        self._faults = {draft: situations.fault(draft) for draft in assessment.drafts}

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
