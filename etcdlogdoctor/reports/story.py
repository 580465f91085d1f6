"""Arranges the findings as every report for people tells them: chains of causes first, then the rest."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from etcdlogdoctor.diagnosis import Diagnosis, Finding, Step

_LATENCY_RULES = {"slow-requests", "slow-disk", "slow-network", "process-stalled", "expensive-requests", "defrag-stall"}


@dataclass(frozen=True)
class Chain:
    """A root cause, then what followed from it, each with its depth."""

    links: tuple[tuple[int, Finding], ...]

    @property
    def root(self) -> Finding:
        return self.links[0][1]

    @property
    def to_fix(self) -> Finding | None:
        """The first active finding, if it has a plan. Steps for a fault that is over could only do harm."""
        active = next((finding for _, finding in self.links if not finding.resolved), None)
        return active if active and active.remediation else None


@dataclass(frozen=True)
class Story:
    top: Finding | None  # what the verdict is about
    chains: tuple[Chain, ...]
    context: tuple[Finding, ...]
    advisories: tuple[Finding, ...]
    about_latency: bool


def story_of(diagnosis: Diagnosis) -> Story:
    """Places every finding exactly once, even one whose cause lies outside --since."""
    findings = [finding for finding in diagnosis.findings if finding.role != "advisory"]
    serious = [finding for finding in findings if finding.severity != "info"]
    active = [finding for finding in serious if not finding.resolved]
    top = next(iter(active or serious), None) if diagnosis.verdict not in ("ok", "unknown") else None

    effects = defaultdict(list)
    for finding in findings:
        for cause in finding.caused_by:
            effects[cause].append(finding)
    placed: set[int] = set()

    def follow(finding: Finding, depth: int) -> Iterator[tuple[int, Finding]]:
        if id(finding) not in placed:
            placed.add(id(finding))
            yield depth, finding
            for effect in effects[finding.id]:
                yield from follow(effect, depth + 1)

    roots = [f for f in findings if f.role == "root_cause" and (f.severity != "info" or (top and effects[f.id]))]
    roots += [f for f in serious if f.role == "consequence" or f is top]
    chains = tuple(Chain(links) for root in roots if (links := tuple(follow(root, 0))))
    return Story(
        top=top,
        chains=chains,
        context=tuple(finding for finding in findings if id(finding) not in placed),
        advisories=tuple(finding for finding in diagnosis.findings if finding.role == "advisory"),
        about_latency=any(finding.rule in _LATENCY_RULES for finding in active),
    )


def branches(steps: tuple[Step, ...]) -> Iterator[tuple[str | None, list[tuple[int, Step]]]]:
    """Runs of numbered steps, each under the words that say when it applies."""
    for index, (branch, run) in enumerate(groupby(enumerate(steps, 1), key=lambda numbered: numbered[1].branch)):
        if branch:
            words = branch.rstrip(".:")
            conditional = words.lower().startswith(("if ", "only ", "when ", "otherwise", "unless "))
            yield f"{words[:1].upper()}{words[1:]}:" if conditional else f"If {words}:", list(run)
        else:
            yield "In every case:" if index else None, list(run)
