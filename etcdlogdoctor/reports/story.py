"""Arranges the findings as every report for people tells them: chains of causes first, then the rest."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec import Struct

from etcdlogdoctor.diagnosis import RANK, Diagnosis, Finding, Incident, Latency
from etcdlogdoctor.reports.plans import Plan, plans_of


class Chain(Struct, frozen=True):
    """A root cause, then what followed from it, each with its depth."""

    links: tuple[tuple[int, Finding], ...]
    alike: tuple[Finding, ...] = ()  # the root's trouble on other members, which its summary covers

    @property
    def root(self) -> Finding:
        return self.links[0][1]

    @property
    def findings(self) -> tuple[Finding, ...]:
        return (self.root, *self.alike, *(finding for _, finding in self.links[1:]))

    @property
    def head(self) -> Finding:
        """What a reader must hear of first: the root, unless that is over and one of its effects is not."""
        lasting = (finding for _, finding in self.links if finding.severity != "info" and not finding.resolved)
        serious = (finding for _, finding in self.links if finding.severity != "info")
        return next(lasting, None) or next(serious, self.root)

    @property
    def to_fix(self) -> Finding | None:
        """The first active finding, if it has a plan. Steps for a fault that is over could only do harm."""
        graver = (finding for depth, finding in self.links if not depth or finding.severity != "info")
        active = next((finding for finding in graver if not finding.resolved), None)
        return active if active and active.remediation and not active.planned_in else None


class Story(Struct, frozen=True):
    top: Finding | None  # what the verdict is about
    chains: tuple[Chain, ...]
    context: tuple[Finding, ...]
    advisories: tuple[Finding, ...]
    plans: tuple[Plan, ...]
    about_latency: bool
    earlier: tuple[Incident, ...] = ()  # those that are over and not told in full, newest first

    @property
    def faults(self) -> list[Chain]:
        """The chains that the verdict is about, that of the top finding first."""
        if self.top is None:
            return []
        alike = [chain for chain in self.chains if chain.head.resolved == self.top.resolved]
        return sorted(alike, key=lambda chain: self.top not in chain.findings)


def story_of(diagnosis: Diagnosis, *, verbose: bool = False) -> Story:
    """Places every finding exactly once, even one whose cause lies outside --since, or leaves it to its incident."""
    first = diagnosis.findings[0].id if diagnosis.findings else None
    earlier = tuple(one for one in diagnosis.incidents if one.resolved and first not in one.findings)
    untold = set() if verbose else {finding_id for incident in earlier for finding_id in incident.findings}
    untold -= set(diagnosis.gate.tripped_by)
    findings = [finding for finding in diagnosis.findings if finding.role != "advisory" and finding.id not in untold]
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

    def chain_from(root: Finding) -> Chain:
        alike = [one for one in findings if one.same_as == root.id and id(one) not in placed]
        links = [*follow(root, 0), *(link for one in alike for link in follow(one, 0) if link[0])]
        return Chain(tuple(links), tuple(alike))

    roots = [f for f in findings if f.role == "root_cause" and (f.severity != "info" or (top and effects[f.id]))]
    lesser = {f.id for f in findings if f.role == "context"}
    for finding in findings:  # a cause comes before its effects
        lesser |= {finding.id} if finding.caused_by and lesser.issuperset(finding.caused_by) else set()
    roots += [f for f in serious if f is top or (f.role == "consequence" and f.id not in lesser)]
    chains = tuple(chain_from(root) for root in roots if id(root) not in placed)
    to_fix = [one.to_fix for chain in chains for one in (chain, *(Chain(((0, same),)) for same in chain.alike))]
    return Story(
        top=top,
        chains=chains,
        context=tuple(finding for finding in findings if id(finding) not in placed),
        advisories=tuple(finding for finding in diagnosis.findings if finding.role == "advisory"),
        plans=plans_of(filter(None, to_fix)),
        about_latency=any(
            _concerns(latency, chain) for latency in diagnosis.latency for chain in chains if chain.root in active
        ),
        earlier=earlier,
    )


def _concerns(latency: Latency, chain: Chain) -> bool:
    """Slow requests are the story when they point to this cause, or fall on its member in its time."""
    root, is_grave = chain.root, any(RANK[finding.severity] > RANK["warning"] for _, finding in chain.links)
    if any(latency.cause == one.id for one in (root, *chain.alike)):
        return latency.points_to != "network" or not is_grave  # beside a lost peer they are a detail
    first, last = root.first_seen, root.last_seen
    overlaps = not (first and last) or any(period.start <= last and first <= period.end for period in latency.series)
    return latency.member == root.member and root.severity != "critical" and overlaps
