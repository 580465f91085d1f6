"""Puts a plan together."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from msgspec import structs

from etcdlogdoctor.diagnosis import Member, Step
from etcdlogdoctor.patterns import lazy
from etcdlogdoctor.remedies import shell
from etcdlogdoctor.remedies.faults import Fault
from etcdlogdoctor.remedies.outline import Placed
from etcdlogdoctor.remedies.parts import Part, part_of
from etcdlogdoctor.remedies.sequence import Repair
from etcdlogdoctor.remedies.situation import Situation
from etcdlogdoctor.remedies.wording import Wording
from etcdlogdoctor.rulebook.model import Rule, Rulebook
from etcdlogdoctor.words import listed

_AND = "; and "
_OWN_CONJUNCTION = lazy(r"(?i)(?:if|when|unless|otherwise)\b")


class _Worded(NamedTuple):
    step: Step
    wording: Wording


def plan(rule: Rule, rulebook: Rulebook, situation: Situation) -> tuple[Step, ...]:
    return plan_for(Fault(rule.fix, situation, rulebook.platforms[situation.platform]))


def plan_for(fault: Fault) -> tuple[Step, ...]:
    return _written(_verified([part_of(fault)]))


def plan_for_all(faults: Sequence[Fault]) -> tuple[Step, ...]:
    """One plan for the active faults of one cluster."""
    return _written(_verified(Repair(faults).parts()))


def steps_of(fault: Fault) -> tuple[Step, ...]:
    """With no step that verifies."""
    return _written([part_of(fault)])


def _verified(parts: list[Part]) -> list[Part]:
    """The cluster is verified once, at the end. After a repair, new evidence shows whether it is over."""
    *earlier, last = parts
    parts = [
        structs.replace(part, steps=tuple(one for one in part.steps if one.step.action != "verify")) for part in earlier
    ]
    parts.append(last)
    if not last.steps or last.steps[-1].step.kind != "verify" or last.steps[-1].branches:
        parts.append(last.calling("verify"))
    steps = [one.step for part in parts for one in part.steps]
    if steps[-1].action == "verify" and any(step.kind == "change" and (step.run or step.action) for step in steps):
        parts.append(last.calling("collect-again"))
    return parts


def _written(parts: Sequence[Part]) -> tuple[Step, ...]:
    steps: list[Step] = []
    notes: dict[int, list[str]] = {}
    noted: set[str] = set()
    for step, wording in _without_answered(_each_once(parts)):
        if wording.placed.step.retry and step.command and any(map(_takes_time, steps)):
            step = replace(step, command=shell.retried(step.command))
        position = _add(steps, step)
        notes.setdefault(position, []).extend(_notes(wording, noted))
    return tuple(replace(step, text=" ".join([step.text, *notes[at]])) for at, step in enumerate(steps))


def _each_once(parts: Sequence[Part]) -> list[_Worded]:
    """Of what several parts have, a look or a backup is done the first time, and a closing change the last time.

    A look is repeated after a change, and a restore takes its own backups.
    """
    worded: list[_Worded] = []
    for part in parts:
        wordings = [Wording(placed, part.scope) for placed in part.steps]
        own = [_Worded(_step(wording.placed, wording), wording) for wording in wordings]
        changes = [one.step for one in own if _takes_time(one.step)]
        while worded and worded[-1].step in changes:
            worded.pop()
        done = [one.step for one in worded]
        current = list(takewhile(lambda step: not _outdates_checks(step), reversed(done)))
        for one in own:
            step = one.step
            current = [] if _takes_time(step) else current
            is_look = step.kind == "check" and step.command
            is_last_copy = step.kind == "backup" and "restore" in part.scope.effects
            is_covered = any(_covers(earlier, step) for earlier in (current if is_look else done))
            if _takes_time(step) or is_last_copy or not is_covered:
                worded.append(one)
    return worded


def _outdates_checks(step: Step) -> bool:
    """Several members that are out are removed in a row, which leaves the others as they were."""
    return _takes_time(step) and step.action != "remove-member"


def _covers(earlier: Step, step: Step) -> bool:
    is_same = replace(earlier, branch=step.branch) == step or earlier.action == step.action == "backup"
    return is_same and earlier.branch in (None, step.branch)


def _without_answered(worded: list[_Worded]) -> Iterable[_Worded]:
    """The status is not asked for again if it was collected, unless it is the only check before something is erased."""
    for at, one in enumerate(worded):
        is_answered = one.step.action == "check-status" and one.wording.scope.shared(one.wording.placed)["quorum-seen"]
        if is_answered and not any(_takes_time(other.step) for other in worded[:at]):
            others = [other.step for other in worded if other.step.action != "check-status"]
            first = next((step for step in others if step.destructive or step.kind == "check"), None)
            if first is None or not first.destructive:
                continue
        yield one


def _step(placed: Placed, wording: Wording) -> Step:
    step, openers = placed.step, zip(placed.branches, placed.branched_at, strict=True)
    branches = [Wording(opener, wording.scope).sentence(branch) for branch, opener in openers]
    command = wording.command(step.run) if step.run else None
    return Step(
        text=_with_node(wording.sentence(step.do), placed.member) if step.do else "",
        command=command,
        destructive=step.erases is not None,
        kind=step.kind,
        erases=wording.sentence(step.erases) if step.erases else None,
        branch=_AND.join(branches) or None,
        action=step.action,
        member=placed.member.label if placed.member else None,
        conditions=tuple(map(_condition, branches)),
        prefix=wording.prefix(command) if command else None,
    )


def _with_node(text: str, member: Member | None) -> str:
    """Where to log in, unless the member has its node's name."""
    if not (member and member.node and member.label) or member.node == member.label:
        return text
    return re.sub(rf"\b[Oo]n {re.escape(member.label)}(?![\w-]|\.\w)", rf"\g<0> (node {member.node})", text, count=1)


def _condition(branch: str) -> str:
    """A rule's author may have written the "if", or a word in its place."""
    words = re.sub(r"(?i)^only (?=if |when )", "", branch.rstrip(".:"))
    return words[0].lower() + words[1:] if _OWN_CONJUNCTION.match(words) else f"if {words}"


def _takes_time(step: Step) -> bool:
    return step.kind == "change" and bool(step.command or step.action)


def _add(steps: list[Step], step: Step) -> int:
    """Appends the step, unless the reader has done it already and nothing has changed since. Returns its position."""
    for at in reversed(range(len(steps))):
        earlier = steps[at]
        done = earlier.branch in (None, step.branch)
        if done and replace(earlier, branch=step.branch, conditions=step.conditions) == step:
            return at
        is_same_place = None in (earlier.member, step.member) or earlier.member == step.member
        is_same_command = (earlier.branch, earlier.kind, earlier.command) == (step.branch, step.kind, step.command)
        if step.command and is_same_command and is_same_place:
            added = [sentence for sentence in re.split(r"(?<=\.) ", step.text) if sentence not in earlier.text]
            steps[at] = replace(earlier, text=" ".join([earlier.text, *added]))
            return at
        if earlier.kind == "change":
            break
    steps.append(step)
    return len(steps) - 1


def _notes(wording: Wording, noted: set[str]) -> Iterable[str]:
    """How to run a snippet and where to find a placeholder's value, each said once in a plan."""
    notes = wording.scope.platform.notes
    for name in (*wording.snippets, *wording.unknown):
        if name in notes and (text := wording.sentence(notes[name]).rstrip()) and text not in noted:
            noted.add(text)
            yield text
    placeholders = dict.fromkeys(f"<{name}>" for name in wording.unknown if name not in notes)
    if unexplained := [one for one in placeholders if one not in noted]:
        noted.update(unexplained)
        yield f"Replace {listed(unexplained)}, which the log does not show."
