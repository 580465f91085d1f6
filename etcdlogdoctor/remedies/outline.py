"""Picks the steps that apply, with procedures unfolded and before any value is filled in."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from etcdlogdoctor.diagnosis import Member
from etcdlogdoctor.remedies.names import Names, cluster_names, member_names
from etcdlogdoctor.remedies.roles import Roles
from etcdlogdoctor.rulebook.steps import FixStep, Procedures, Target
from etcdlogdoctor.rulebook.texts import Text


@dataclass(frozen=True)
class Placed:
    """A step, and where it stands in a plan."""

    step: FixStep
    from_rule: bool = True  # so it sees the finding's values
    target: Target | None = None
    member: Member | None = None
    branches: tuple[Text, ...] = ()


@dataclass(frozen=True)
class Scope:
    """The values that steps see in one situation."""

    roles: Roles
    distrust: bool = False

    @cached_property
    def _cluster(self) -> Names:
        return cluster_names(self.roles, distrust=self.distrust)

    @cached_property
    def _by_member(self) -> dict[Member | None, Names]:
        return {}

    def shared(self, placed: Placed) -> Names:
        """What procedures and snippets see."""
        member = placed.member if placed.target else self.roles.member
        if member not in self._by_member:
            self._by_member[member] = self._cluster | member_names(member, self.roles)
        return self._by_member[member]

    def own(self, placed: Placed) -> "Names | FindingFirst":
        """What the step's own texts and condition see."""
        shared = self.shared(placed)
        return FindingFirst(self.roles, shared) if placed.from_rule and placed.target in (None, "member") else shared


@dataclass(frozen=True)
class FindingFirst:
    roles: Roles
    shared: Names

    def get(self, name: str, /) -> object:
        value = self.roles.situation.values.get(name)
        return self.shared.get(name) if value in (None, "") else value


def outline(
    steps: Iterable[FixStep], procedures: Procedures, scope: Scope, within: Placed | None = None
) -> list[Placed]:
    platform = scope.roles.situation.platform
    chosen: list[Placed] = []
    for step in steps:
        if platform not in step.platforms:
            continue
        for placed in _placements(replace(within, step=step, from_rule=False) if within else Placed(step), scope.roles):
            if not step.when.holds(scope.own(placed)):
                continue
            if step.procedure:
                chosen += outline(procedures.steps.find(step.procedure, platform) or (), procedures, scope, placed)
            else:
                chosen.append(placed)
    return chosen


def _placements(placed: Placed, roles: Roles) -> Iterator[Placed]:
    step = placed.step
    if step.branch:
        placed = replace(placed, branches=(*placed.branches, step.branch))
    # Inside a procedure that was called on some member, "member" means that one.
    if step.on is None or (step.on == "member" and placed.target):
        yield placed
    else:
        yield from (replace(placed, target=step.on, member=member) for member in roles.targets(step.on))
