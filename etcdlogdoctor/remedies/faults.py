"""A finding as the planner sees it: a fix, and the situation in which it is done."""

from collections.abc import Collection, Iterable

from msgspec import Struct
from msgspec.structs import replace

from etcdlogdoctor.diagnosis import Member
from etcdlogdoctor.remedies.outline import Placed, Scope
from etcdlogdoctor.remedies.roles import SERVING, Roles
from etcdlogdoctor.remedies.situation import Situation
from etcdlogdoctor.rulebook.platforms import Platform
from etcdlogdoctor.rulebook.steps import FixStep

REPLACE, REJOIN = "replace-member", "rejoin-member"


class Fault(Struct, frozen=True, eq=False):
    fix: tuple[FixStep, ...]
    situation: Situation
    platform: Platform
    is_grave: bool = True  # an error or worse
    is_symptom: bool = False

    @property
    def member(self) -> Member | None:
        return self.situation.member

    def call_of(self, *procedures: str) -> int | None:
        """Where its fix is sure to call one of these."""
        for at, step in enumerate(self.fix):
            is_called = step.procedure in procedures and not step.branch and step.is_for(self.platform.labels)
            if is_called and step.when.holds(Scope(self.platform, Roles(self.situation)).own(Placed(step))):
                return at
        return None

    @property
    def has_own_ending(self) -> bool:
        """It is verified in a way of its own, so it is about something else than the health of the cluster."""
        return bool(self.fix) and self.fix[-1].procedure != "verify"

    @property
    def is_damage(self) -> bool:
        """Its member cannot start from its data."""
        return self.member is not None and self.member.state not in SERVING and self.call_of(REPLACE) is not None

    @property
    def is_divergence(self) -> bool:
        """Its member serves, and has to be replaced all the same."""
        return self.member is not None and self.member.state in SERVING and self.call_of(REPLACE) is not None

    @property
    def is_exclusion(self) -> bool:
        """Its member is no part of the cluster."""
        return self.member is not None and self.call_of(REJOIN) is not None and not Roles(self.situation).has_rejoined

    @property
    def gives_up_data(self) -> bool:
        """Its member is replaced for what its log says, and not for running in another cluster."""
        is_removed = self.member is not None and self.member.state == "removed"
        return self.is_damage or (is_removed and self.call_of(REJOIN) is not None)

    def without(self, procedures: Collection[str]) -> "Fault":
        return self.fixed_by(step for step in self.fix if step.procedure not in procedures)

    def fixed_by(self, steps: Iterable[FixStep | str]) -> "Fault":
        """A name stands for that procedure."""
        return replace(self, fix=tuple(FixStep(procedure=step) if isinstance(step, str) else step for step in steps))
