"""One fault's part of a plan: its steps with their safeguards, before any value is filled in."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from etcdlogdoctor.remedies.faults import Fault
from etcdlogdoctor.remedies.outline import Placed, Scope, outline
from etcdlogdoctor.remedies.roles import Roles
from etcdlogdoctor.remedies.situation import Situation
from etcdlogdoctor.remedies.wording import Wording
from etcdlogdoctor.rulebook.steps import REPLACING, FixStep
from etcdlogdoctor.rulebook.texts import Text

_FOR_THE_REST = Text.parse("Do the same for each other member, with its own data directory.")


class Part(Struct, frozen=True):
    scope: Scope
    steps: tuple[Placed, ...]

    def under(self, branch: Text) -> "Part":
        """Verifying is done in every case."""
        steps = (
            replace(one, branches=(branch, *one.branches), branched_at=(one, *one.branched_at))
            if one.step.kind != "verify"
            else one
            for one in self.steps
        )
        return replace(self, steps=tuple(steps))

    def calling(self, procedure: str) -> "Part":
        return replace(self, steps=tuple(outline([FixStep(procedure=procedure)], self.scope)))


def part_of(fault: Fault) -> Part:
    situation = fault.situation
    scope = Scope(fault.platform, Roles(situation))
    chosen = outline(fault.fix, scope)
    replaced = {placed.target for placed in chosen if placed.step.effect in REPLACING}
    if situation.member is None and "member" in replaced:
        scope = replace(scope, roles=Roles(situation, anyone_suspect=True))
        chosen = outline(fault.fix, scope)
    if not situation.is_chosen and _risks_newest_data(chosen, situation):
        # No side is at fault until the reader has chosen one.
        scope = replace(scope, roles=Roles(replace(situation, member=None, outsiders=frozenset())))
        chosen = outline([FixStep(procedure="compare-forks")], scope)
    scope = replace(scope, effects=frozenset(placed.step.effect for placed in chosen if placed.step.effect))
    if scope.effects:
        chosen = outline([FixStep(procedure="precautions")], scope) + chosen
    chosen = [placed for at, placed in enumerate(chosen) if not _is_stopped_already(placed, chosen[:at])]
    return Part(scope, tuple(one for placed in chosen for one in _spelled_out(placed, scope)))


def _risks_newest_data(chosen: list[Placed], situation: Situation) -> bool:
    """After a fork, only a member on the new side may be replaced, and nothing is restored over the old side."""
    effects = {placed.step.effect for placed in chosen if placed.step.effect}
    # One that the old side refuses may have been restored on purpose, so the reader has to choose.
    is_refused = situation.member in situation.restored & situation.outsiders and Roles(situation).larger_side != "new"
    if situation.member in situation.irreplaceable or is_refused:
        return bool(effects)
    actions = {placed.step.action for placed in chosen}
    if all(member.state == "removed" for member in situation.irreplaceable):  # out of reach, unless the plan compares
        return "restore" in effects and "keep-data" in actions
    return ("restore" in effects and "choose-side" not in actions) or (bool(effects) and situation.member is None)


def _is_stopped_already(placed: Placed, earlier: list[Placed]) -> bool:
    """The step stops the member at fault, and all were stopped before with only its peers started since."""
    if placed.step.action == "stop-etcd" and placed.target == "member":
        for one in reversed(earlier):
            if one.step.effect in ("start", "restart") and one.target != "peers":
                break
            if one.step.action == "stop-etcd" and one.target == "all" and not one.branches:
                return True
    return False


def _spelled_out(placed: Placed, scope: Scope) -> Iterator[Placed]:
    """One step for all members becomes one for each, if that leaves less to fill in or corrects a path."""
    is_for_all, knows_all = placed.target == "all" and placed.member is None, scope.roles.knows_all
    each = [replace(placed, member=member) for member in scope.roles.every_copy] if is_for_all else []
    fills_more = knows_all and each and _blanks(placed, scope) > min(_blanks(one, scope) for one in each)
    if fills_more or _misses_data(placed, each, scope):
        rest = [] if knows_all else [replace(placed, step=replace(placed.step, do=_FOR_THE_REST, run=None))]
        yield from (one for one in (*each, *rest) if one.step.when.holds(scope.own(one)))
    else:
        yield placed


def _misses_data(placed: Placed, each: list[Placed], scope: Scope) -> bool:
    """The members keep their data in different places, and one command for all would use the platform's default."""
    names = map(scope.shared, each)
    places = {(own["data-dir"], own.get("wal-dir")) for own in names if own.get("data-dir")}
    if len(places) < 2 or not placed.step.run or _blanks(placed, scope):
        return False
    return len({Wording(one, scope).command(placed.step.run) for one in (placed, *each)}) > 1


def _blanks(placed: Placed, scope: Scope) -> int:
    wording = Wording(placed, scope)
    if placed.step.run:
        wording.command(placed.step.run)
    return len(set(wording.unknown))
