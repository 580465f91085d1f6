"""Puts a plan together."""

from collections.abc import Iterable
from dataclasses import replace

from etcdlogdoctor.diagnosis import Step
from etcdlogdoctor.remedies.outline import Placed, Scope, outline
from etcdlogdoctor.remedies.roles import Roles
from etcdlogdoctor.remedies.situation import Situation
from etcdlogdoctor.remedies.wording import Wording
from etcdlogdoctor.rulebook.model import Rule, Rulebook
from etcdlogdoctor.rulebook.steps import FixStep

_AND = "; and "


def plan(rule: Rule, rulebook: Rulebook, situation: Situation) -> tuple[Step, ...]:
    scope = Scope(rulebook.platforms[situation.platform], Roles(situation))
    chosen = outline(rule.fix, scope)
    if situation.member is None and any(one.target == "member" and one.step.effect for one in chosen):
        scope = replace(scope, roles=Roles(situation, anyone_suspect=True))
        chosen = outline(rule.fix, scope)
    if not chosen or chosen[-1].step.kind != "verify" or chosen[-1].branches:
        chosen += outline([FixStep(procedure="verify")], scope)
    # A plan that replaces or restores takes neither answers nor backups from the member at fault.
    effects = {placed.step.effect for placed in chosen if placed.step.effect}
    restores_itself = scope.roles.alone and "restore" in effects
    scope = replace(scope, distrust=bool(effects) and not restores_itself)

    steps: list[Step] = []
    notes: dict[int, list[str]] = {}
    noted: set[str] = set()
    for placed in chosen:
        wording = Wording(placed, scope)
        position = _add(steps, _step(placed, wording))
        notes.setdefault(position, []).extend(_notes(wording, noted))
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


def _notes(wording: Wording, noted: set[str]) -> Iterable[str]:
    """How to run a snippet and where to find a placeholder's value, each said once in a plan."""
    for name in (*wording.snippets, *wording.unknown):
        note = wording.scope.platform.notes.get(name)
        text = wording.sentence(note) if note else None
        if text is None and name in wording.unknown:
            text = f"The log does not show <{name}>."
        if text and text not in noted:
            noted.add(text)
            yield text
