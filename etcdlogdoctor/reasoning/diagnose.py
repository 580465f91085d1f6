"""The whole of reasoning, step by step."""

from collections.abc import Sequence

from etcdlogdoctor.diagnosis import RANK, Cluster, Diagnosis, Latency
from etcdlogdoctor.reasoning import gate, intake
from etcdlogdoctor.reasoning.blame import shift_blame
from etcdlogdoctor.reasoning.findings import finding_ids, finding_of
from etcdlogdoctor.reasoning.grading import Case, cases_of, grade, is_alarm, without_ruled_out
from etcdlogdoctor.reasoning.history import History
from etcdlogdoctor.reasoning.measures import measured_spells
from etcdlogdoctor.reasoning.members import describe, periods, settings_of
from etcdlogdoctor.reasoning.passages import passages_of
from etcdlogdoctor.reasoning.policy import Policy
from etcdlogdoctor.reasoning.quorum import judge_quorum, silent_members
from etcdlogdoctor.reasoning.ranking import ranked
from etcdlogdoctor.reasoning.roster import Node, Roster
from etcdlogdoctor.reasoning.slowness import latency_of, meters_of
from etcdlogdoctor.reasoning.spells import Recoveries, merged, spells_of
from etcdlogdoctor.reasoning.timeline import timeline_of
from etcdlogdoctor.remedies import plan
from etcdlogdoctor.remedies.situation import Situation
from etcdlogdoctor.rulebook.model import Rulebook
from etcdlogdoctor.scan.latency import Meter
from etcdlogdoctor.scan.platforms import platform_of
from etcdlogdoctor.scan.summary import Outcome, Summary

_MAX_MEMBERS = 100  # of those known only from what others wrote


def diagnose(outcomes: Sequence[Outcome], rulebook: Rulebook, policy: Policy) -> Diagnosis:
    summaries = [outcome for outcome in outcomes if isinstance(outcome, Summary)]
    passages, copies = passages_of(summaries)
    roster = Roster(passages)
    history = History(roster, passages)
    meters = meters_of(passages, roster)
    platform = policy.platform or platform_of({sign for summary in summaries for sign in summary.platform_signs})

    spells = spells_of(passages, roster, rulebook)
    shift_blame(spells, history)
    spells += measured_spells(history, meters, rulebook)
    writers = {
        quote: node.label
        for spell in spells
        for node in spell.witnesses
        if node.label
        for quote in spell.episode.quotes
    }
    spells = merged(spells)
    recoveries = Recoveries(passages, roster)
    for spell in spells:
        recoveries.settle(spell)

    silent = silent_members(spells, history)
    cluster = _cluster(history, silent)
    cluster_values = {"quorum": cluster.quorum, "voters": cluster.voters, "platform": platform}
    spells = without_ruled_out([spell for spell in spells if grade(spell, history, cluster_values)])
    for spell in spells:
        spell.severity = policy.severities.get(spell.rule.id, spell.severity)
    since, until = policy.window(history.end)
    cases = ranked(
        cases_of([spell for spell in spells if (spell.episode.first or since) <= until and spell.end >= since]),
        rulebook.rules,
    )

    blamed = {case.member for case in cases}
    nodes = [node for at, node in enumerate(roster.nodes) if node.passages or node in blamed or at < _MAX_MEMBERS]
    members = {node: describe(node, history, silent) for node in nodes}
    settings = {member: settings_of(node) for node, member in members.items()}
    grave = [case.main.member for case in cases if is_alarm(case.main) and RANK[case.severity] >= RANK["error"]]
    faulty = frozenset(members[node] for node in grave if node in members and node)
    ids = finding_ids(cases)
    findings = []
    for case in cases:
        at_fault = members.get(case.main.member) if case.main.member else None
        situation = Situation(platform, cluster, tuple(members.values()), at_fault, case.main.values, settings, faulty)
        findings.append(gate.with_ignores(finding_of(case, ids, plan(case.rule, rulebook, situation), writers), policy))

    read = intake.input_of(outcomes, passages, copies)
    is_about_etcd = any(summary.is_about_etcd for summary in summaries)
    doubts = tuple(gate.doubts_about(read, list(members.values()), policy, is_about_etcd=is_about_etcd))
    events = timeline_of(
        history, [(period.start.timestamp(), period.end.timestamp()) for period in cluster.leaderless], findings
    )
    summaries_by_case = {case: finding.summary for case, finding in zip(cases, findings, strict=True)}
    return Diagnosis(
        verdict=gate.verdict_of(findings, doubts),
        gate=gate.gate_of(findings, doubts, list(members.values()), policy),
        input=read,
        platform=platform,
        cluster=cluster,
        members=tuple(members.values()),
        findings=tuple(findings),
        latency=tuple(
            sorted(
                (_latency(node, meter, summaries_by_case) for node, meter in meters.items()),
                key=lambda latency: latency.member or "",
            )
        ),
        timeline=tuple(
            event
            for event in events
            if event.time is None
            or (event.time.timestamp() <= until and (event.until or event.time).timestamp() >= since)
        ),
        unexplained=intake.unexplained_of(passages),
        harmless=intake.harmless_of(passages),
    )


def _cluster(history: History, silent: dict[Node, float | None]) -> Cluster:
    quorum, reason = judge_quorum(history, silent)
    election = history.elections[-1] if history.elections else None
    leader = history.roster.find(election.about) if election and quorum == "survives" else None
    # While a majority kept its leader, one member's search for one is not the cluster's.
    leaderless = [span for span in history.leaderless if quorum != "survives" or span[1] < (history.end or 0)]
    voters = len(history.voters) if history.voters else None
    return Cluster(
        quorum,
        reason,
        voters,
        leader.label if leader else None,
        election.term if election else None,
        periods(leaderless),
    )


def _latency(node: Node | None, meter: Meter, summaries: dict[Case, str]) -> Latency:
    pending = [
        case
        for case in summaries
        if any(spell.is_whole and node is next(iter(spell.witnesses), None) for spell in case.spells)
    ]
    related = []
    while pending:
        related.append(case := pending.pop())
        pending += [cause for cause in case.causes if cause not in related]
    return latency_of(
        node,
        meter,
        [(case.rule.id, summary) for case, summary in summaries.items() if case in related and case.severity != "info"],
    )
