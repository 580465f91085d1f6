"""Puts a plan together."""

from collections.abc import Iterable
from dataclasses import replace

from etcdlogdoctor.diagnosis import Step
from etcdlogdoctor.remedies.outline import Placed, Scope, outline
from etcdlogdoctor.remedies.roles import Roles
from etcdlogdoctor.remedies.situation import Situation
from etcdlogdoctor.remedies.wording import Wording
from etcdlogdoctor.rulebook.model import Rule, Rulebook
from etcdlogdoctor.rulebook.steps import FixStep, Procedures

# A plan that does any of these takes neither answers nor backups from the member at fault.
_REPLACING = ("remove-member", "add-member", "move-data", "erase-data", "restore")
_AND = "; and "


def plan(rule: Rule, rulebook: Rulebook, situation: Situation) -> tuple[Step, ...]:
    procedures, scope = rulebook.procedures, Scope(Roles(situation))
    chosen = outline(rule.fix, procedures, scope)
    if situation.member is None and any(one.target == "member" and one.step.action in _REPLACING for one in chosen):
        scope = Scope(Roles(situation, anyone_suspect=True))
        chosen = outline(rule.fix, procedures, scope)
    if not chosen or chosen[-1].step.kind != "verify" or chosen[-1].branches:
        chosen += outline([FixStep(procedure="verify")], procedures, scope)
    actions = {placed.step.action for placed in chosen}
    restores_itself = scope.roles.alone and "restore" in actions
    scope = replace(scope, distrust=not actions.isdisjoint(_REPLACING) and not restores_itself)

    steps: list[Step] = []
    notes: dict[int, list[str]] = {}
    noted: set[str] = set()
    for placed in chosen:
        wording = Wording(placed, procedures, scope)
        position = _add(steps, _step(placed, wording))
        notes.setdefault(position, []).extend(_notes(wording, procedures, noted))
    return tuple(replace(step, text=" ".join([step.text, *notes[at]])) for at, step in enumerate(steps))


def _step(placed: Placed, wording: Wording) -> Step:
    step = placed.step
    return Step(
        text=wording.sentence(step.do) if step.do else "",
        command=wording.command(step.run) if step.run else None,
        destructive=step.erases is not None,
        kind=step.kind,
        erases=wording.sentence(step.erases) if step.erases else None,
        branch=_AND.join(map(wording.sentence, placed.branches)) or None,
        action=step.action,
        member=placed.member.label if placed.member else None,
    )


def _add(steps: list[Step], step: Step) -> int:
    """Appends the step, unless the reader has done it already and nothing has changed since. Returns its position."""
    for at in reversed(range(len(steps))):
        earlier = steps[at]
        done = earlier.branch in (None, step.branch)
        if done and replace(earlier, branch=step.branch) == step:
            return at
        if (
            earlier.branch == step.branch
            and step.command
            and (earlier.kind, earlier.command) == (step.kind, step.command)
        ):
            if step.text not in earlier.text:
                steps[at] = replace(earlier, text=f"{earlier.text} {step.text}")
            return at
        if earlier.kind == "change":
            break
    steps.append(step)
    return len(steps) - 1


def _notes(wording: Wording, procedures: Procedures, noted: set[str]) -> Iterable[str]:
    """How to run a snippet and where to find a placeholder's value, each said once in a plan."""
    platform = wording.scope.roles.situation.platform
    for name in (*wording.snippets, *wording.unknown):
        note = procedures.notes.find(name, platform)
        text = wording.sentence(note) if note else None
        if text is None and name in wording.unknown:
            text = f"The log does not show <{name}>."
        if text and text not in noted:
            noted.add(text)
            yield text
