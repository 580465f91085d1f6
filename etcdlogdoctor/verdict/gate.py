"""The verdict and the exit status."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from etcdlogdoctor.diagnosis import RANK, Cluster, Finding, Gate, Input, Member, Verdict
from etcdlogdoctor.verdict.policy import Policy


def with_ignores(finding: Finding, policy: Policy) -> Finding:
    ignore = next((ignore for ignore in policy.ignores if ignore.covers(finding)), None)
    return replace(finding, ignored=True, ignore_reason=ignore.reason) if ignore else finding


def doubts_about(
    read: Input, members: Sequence[Member], policy: Policy, *, is_about_etcd: bool, has_state: bool
) -> Iterator[str]:
    """Why finding nothing would not mean that nothing is wrong."""
    if not read.complete:
        yield "The input was read only in part."
    elif not any(source.lines for source in read.sources):
        yield "The input is empty." if read.sources else "No log was found in the input."
    elif not is_about_etcd and has_state:
        yield "The state in the input could show a fault, but not that there is none."
    elif not is_about_etcd:
        yield "No line in the input is from etcd or from a client of it."
    if policy.expect_members and (found := _members_read(members)) < policy.expect_members:
        yield f"Logs of {policy.expect_members} members were expected, and {found} could be told apart."


def lack_of_spare(clusters: Sequence[Cluster], policy: Policy) -> Iterator[str]:
    """Logs that name no member are no cluster of their own."""
    wanted = policy.expect_spare or 0
    for cluster in [cluster for cluster in clusters if cluster.members] or clusters:
        where = f" in the cluster of {cluster.members[0]}" if len(clusters) > 1 and cluster.members else ""
        expected = f"Room for {wanted} more {'member' if wanted == 1 else 'members'} to fail was expected{where}"
        if wanted and cluster.spare is None:
            yield f"{expected}, and the input does not show it. Add etcdctl's member list and endpoint health."
        elif cluster.spare is not None and cluster.spare < wanted:
            yield f"{expected}, and there is {f'room for {cluster.spare}' if cluster.spare else 'none'}."


def gate_of(
    findings: Sequence[Finding],
    doubts: tuple[str, ...],
    members: Sequence[Member],
    policy: Policy,
    lacks: Sequence[str],
) -> Gate:
    """`lacks` is what is missing of the spare that was expected. It leaves the verdict as it is."""
    tripped_by = tuple(
        finding.id
        for finding in findings
        if finding.role != "advisory"
        and not finding.ignored
        and (policy.include_resolved or not finding.resolved)
        and RANK[finding.severity] >= RANK.get(policy.fail_on, len(RANK))
    )
    lacks_members = _members_read(members) < (policy.expect_members or 0)
    status = 2 if lacks else 1 if tripped_by and not lacks_members else 2 if doubts else 0
    return Gate(policy.fail_on, tripped_by, (*doubts, *lacks), status, policy.config)


def verdict_of(findings: Sequence[Finding], doubts: tuple[str, ...]) -> Verdict:
    alarming = [finding for finding in findings if finding.role != "advisory" and finding.severity != "info"]
    active = {finding.severity for finding in alarming if not finding.resolved}
    if active:
        return "degraded" if active == {"warning"} else "failing"
    return "recovered" if alarming else "unknown" if doubts else "ok"


def _members_read(members: Sequence[Member]) -> int:
    """A log that names no member may be a second log of one that is known, so it counts only when none is."""
    read = [member for member in members if member.has_log]
    return sum(member.label is not None for member in read) or len(read)
