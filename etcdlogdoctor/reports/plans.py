"""Which fixes a report prints, and under which conditions their steps stand."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby

from msgspec import Struct

from etcdlogdoctor.diagnosis import Finding, Step


class Plan(Struct, frozen=True):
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
    for index, (conditions, run) in enumerate(groupby(numbered, key=lambda item: item[1].conditions)):
        words = ", and ".join(conditions)
        yield f"{words[0].upper()}{words[1:]}:" if words else "In every case:" if index else None, list(run)


def _flattened(steps: tuple[Step, ...]) -> Iterator[Step]:
    """A lone step with a further condition states that itself, and stays in its branch."""
    for conditions, group in groupby(steps, key=lambda step: step.conditions):
        first, *rest = group
        if len(conditions) > 1 and not rest:
            yield replace(first, conditions=conditions[:-1], text=f"Only {conditions[-1]}: {first.text}")
        else:
            yield from (first, *rest)
