"""Which fixes a report prints, and under which conditions their steps stand."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby

from etcdlogdoctor.diagnosis import Finding, Step

_NESTED = "; and "  # joins the conditions of a branch inside a branch


@dataclass(frozen=True)
class Plan:
    findings: tuple[Finding, ...]
    steps: tuple[Step, ...]


def plans_of(findings: Iterable[Finding]) -> tuple[Plan, ...]:
    """Faults whose fixes make the same changes share one plan, which has the checks of each."""
    groups: dict[tuple[object, ...], list[Finding]] = {}
    for finding in findings:
        changes = (step.branch if step.kind in ("check", "verify") else step for step in finding.remediation)
        groups.setdefault((finding.rule, *changes), []).append(finding)
    return tuple(Plan(tuple(group), tuple(_interleaved(group))) for group in groups.values())


def _interleaved(findings: list[Finding]) -> Iterator[Step]:
    for alike in zip(*(finding.remediation for finding in findings), strict=True):
        yield from {(step.text, step.command): step for step in alike}.values()


def branches(steps: tuple[Step, ...]) -> Iterator[tuple[str | None, list[tuple[int, Step]]]]:
    """Runs of numbered steps, each under the words that say when it applies."""
    numbered = enumerate(_flattened(steps), 1)
    for index, (branch, run) in enumerate(groupby(numbered, key=lambda item: item[1].branch)):
        if branch:
            words = branch.rstrip(".:")
            yield f"{words[:1].upper()}{words[1:]}:" if _is_conditional(words) else f"If {words}:", list(run)
        else:
            yield "In every case:" if index else None, list(run)


def _flattened(steps: tuple[Step, ...]) -> Iterator[Step]:
    """A lone step with a further condition states that itself, and stays in its branch."""
    for branch, group in groupby(steps, key=lambda step: step.branch):
        run, (outer, _, inner) = list(group), (branch or "").rpartition(_NESTED)
        if outer and len(run) == 1 and not _is_conditional(inner):
            yield replace(run[0], branch=outer, text=f"Only if {inner.rstrip('.:')}: {run[0].text}")
        else:
            yield from run


def _is_conditional(words: str) -> bool:
    return words.lower().startswith(("if ", "only ", "when ", "otherwise", "unless "))
