"""Lets the output of a command take part in telling clusters and members apart, as a log's word on its peers does."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from etcdlogdoctor.model.places import folder_of
from etcdlogdoctor.readings.output import OF_NODE, Output
from etcdlogdoctor.scan.summary import Membership, Run, Summary

_A_BUNDLE = 1800.0  # how long a collection may take whose end was not noted


def runs_for_outputs(summary: Summary, with_state: Sequence[Summary]) -> Iterator[Run]:
    runs = (run for stream in summary.streams.values() for run in stream.runs)
    last_begun = max((run.first_line.line for run in runs if run.first_line), default=0)
    for output in summary.outputs:
        # Start scripts run etcdctl too. What they print is a part of the log, and as old as its place in it.
        is_scripted = output.is_plain and output.prompt is None and output.line < last_begun
        if not is_scripted or any(answer.alarms for answer in output.answers):
            yield _run_for(_dated(output, summary.source, with_state))
        if output.command == "settings" and (member_id := output.answers[0].id):
            yield from _named_beside(member_id, summary.source, with_state)


def membership_in(output: Output) -> Membership:
    voters, learners = (
        tuple(answer.id for answer in output.answers if answer.id and answer.is_learner == is_learner)
        for is_learner in (False, True)
    )
    return Membership(output.time, voters, learners)


def _named_beside(member_id: str, source: str, others: Sequence[Summary]) -> Iterator[Run]:
    """Talos keeps a member's id in one file, and its name and addresses in another."""
    outputs = (output for other in others if folder_of(other.source) == folder_of(source) for output in other.outputs)
    specs = [(output, answer) for output in outputs for answer in output.answers if "name" in answer.settings]
    for output, spec in specs if len(specs) == 1 else ():
        yield Run(output=output, peer_urls={member_id: spec.peer_urls}, names={member_id: spec.settings["name"]})


def _dated(output: Output, source: str, others: Sequence[Summary]) -> Output:
    """By the nearest file that says when its folder was collected."""
    above = [one for one in others if one.collected and source.startswith(folder_of(one.source))]
    if output.time or not above:
        return output
    start, *end = max(above, key=lambda one: len(folder_of(one.source))).collected
    return replace(output, time=start, until=max(end, default=start + _A_BUNDLE))


def _run_for(output: Output) -> Run:
    run = Run(output=output)
    # A plain line that tells of a failure was counted as a record.
    run.others = sum(not (output.is_plain and (answer.error or answer.alarms)) for answer in output.answers)
    if output.command in OF_NODE:  # it may be anyone's, or never have been used, so it makes no member
        return Run(output=output)
    for answer in output.answers:
        run.cluster_id = run.cluster_id or answer.cluster_id
        if answer.id:
            run.peer_urls[answer.id] = answer.peer_urls
            run.names |= {answer.id: answer.name} if answer.name else {}
        run.peer_urls |= {peer: () for peer in answer.lost_peers if peer not in run.peer_urls}
    if output.command == "members":
        run.memberships.append(membership_in(output))
    return run
