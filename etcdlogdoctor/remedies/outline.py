"""Picks the steps that apply, with procedures unfolded and before any value is filled in."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from etcdlogdoctor.diagnosis import Member
from etcdlogdoctor.remedies.names import Names, cluster_names, initial_cluster, member_names, shared_names
from etcdlogdoctor.remedies.roles import Roles
from etcdlogdoctor.rulebook.platforms import Platform
from etcdlogdoctor.rulebook.steps import Effect, FixStep, Target
from etcdlogdoctor.rulebook.texts import Text

# After a fork the reader chooses the survivor, so the steps for it and for the others are branches.
_IF_CHOSEN: dict[Target | None, Text] = {
    "survivor": Text.parse("{member} is the survivor"),
    "others": Text.parse("{member} is not the survivor"),
}
_IF_ANY_CHOSEN = Text.parse("you know which side you need")


class Placed(Struct, frozen=True):
    """A step, and where it stands in a plan."""

    step: FixStep
    from_rule: bool = True  # so it sees the finding's values
    target: Target | None = None
    member: Member | None = None
    branches: tuple[Text, ...] = ()
    branched_at: tuple["Placed", ...] = ()  # a branch speaks of the member of the step that opened it


class Scope(Struct, frozen=True, dict=True):
    """The values that steps see in one situation."""

    platform: Platform
    roles: Roles
    effects: frozenset[Effect] = frozenset()  # of the whole plan

    @cached_property
    def _known(self) -> dict[tuple[Target | None, Member | None], Names]:
        return {}

    def shared(self, placed: Placed) -> Names:
        """What procedures and snippets see."""
        key = placed.target, placed.member if placed.target else self.roles.member
        if key not in self._known:
            self._known[key] = self._names(*key)
        return self._known[key]

    def _names(self, target: Target | None, member: Member | None) -> Names:
        roles, platform = self.roles, self.platform
        is_all = target == "all" and member is None
        own = shared_names(roles, platform) if is_all else member_names(member, roles, platform)
        own["printed-cluster"] = initial_cluster(member, roles, is_restored=target == "others")
        return cluster_names(roles, platform, self.effects, is_restored=target == "others") | own

    def own(self, placed: Placed) -> "Names | FindingFirst":
        """What the step's own texts and condition see."""
        shared = self.shared(placed)
        return FindingFirst(self.roles, shared) if placed.from_rule and placed.target in (None, "member") else shared


class FindingFirst(Struct, frozen=True):
    roles: Roles
    shared: Names

    def get(self, name: str, /) -> object:
        value = self.roles.situation.values.get(name)
        return self.shared.get(name) if value in (None, "") else value


def outline(steps: Iterable[FixStep], scope: Scope, within: Placed | None = None) -> list[Placed]:
    chosen: list[Placed] = []
    for step in steps:
        if not step.is_for(scope.platform.labels):
            continue
        for placed in _placements(replace(within, step=step, from_rule=False) if within else Placed(step), scope.roles):
            if not step.when.holds(scope.own(placed)):
                continue
            if step.procedure:
                chosen += outline(scope.platform.procedures.get(step.procedure, ()), scope, placed)
            else:
                chosen.append(placed)
    return chosen


def _placements(placed: Placed, roles: Roles) -> Iterator[Placed]:
    step = placed.step
    # Inside a procedure that was called on some member, "member" means that one.
    if step.on is None or (step.on == "member" and placed.target):
        places = [placed]
    else:
        places = [replace(placed, target=step.on, member=member) for member in roles.targets(step.on)]
    choice = _IF_CHOSEN.get(step.on) if roles.is_side_open else None
    for one in places:
        opened = tuple(filter(None, [choice and (choice if one.member else _IF_ANY_CHOSEN), step.branch]))
        yield replace(one, branches=(*one.branches, *opened), branched_at=(*one.branched_at, *(one for _ in opened)))
