"""The verdict and the exit status."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from etcdlogdoctor.diagnosis import RANK, Finding, Gate, Input, Member, Verdict
from etcdlogdoctor.verdict.policy import Policy


def with_ignores(finding: Finding, policy: Policy) -> Finding:
    ignore = next((ignore for ignore in policy.ignores if ignore.covers(finding)), None)
    return replace(finding, ignored=True, ignore_reason=ignore.reason) if ignore else finding


def doubts_about(read: Input, members: Sequence[Member], policy: Policy, *, is_about_etcd: bool) -> Iterator[str]:
    """Why finding nothing would not mean that nothing is wrong."""
    if not read.complete:
        yield "The input was read only in part."
    elif not any(source.lines for source in read.sources):
        yield "The input is empty." if read.sources else "No log was found in the input."
    elif not is_about_etcd:
        yield "No line in the input is from etcd or from a client of it."
    if policy.expect_members and (found := _members_read(members)) < policy.expect_members:
        yield f"Logs of {policy.expect_members} members were expected, and {found} could be told apart."


def gate_of(findings: Sequence[Finding], doubts: tuple[str, ...], members: Sequence[Member], policy: Policy) -> Gate:
    tripped_by = tuple(
        finding.id
        for finding in findings
        if finding.role != "advisory"
        and not finding.ignored
        and (policy.include_resolved or not finding.resolved)
        and RANK[finding.severity] >= RANK.get(policy.fail_on, len(RANK))
    )
    lacks_members = _members_read(members) < (policy.expect_members or 0)
    status = 1 if tripped_by and not lacks_members else 2 if doubts else 0
    return Gate(policy.fail_on, tripped_by, doubts, status, policy.config)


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
