"""The whole of reasoning, step by step."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from etcdlogdoctor.diagnosis import RANK, Diagnosis, Finding, Member
from etcdlogdoctor.reasoning import gate, intake
from etcdlogdoctor.reasoning.blame import shift_blame
from etcdlogdoctor.reasoning.cases import Case, cases_of, is_alarm
from etcdlogdoctor.reasoning.findings import finding_ids, finding_of
from etcdlogdoctor.reasoning.grading import graded
from etcdlogdoctor.reasoning.history import History
from etcdlogdoctor.reasoning.measures import measured_spells
from etcdlogdoctor.reasoning.members import members_of, settings_of
from etcdlogdoctor.reasoning.passages import passages_of
from etcdlogdoctor.reasoning.policy import Policy
from etcdlogdoctor.reasoning.quorum import cluster_of, silent_members
from etcdlogdoctor.reasoning.ranking import ranked
from etcdlogdoctor.reasoning.recovery import settle
from etcdlogdoctor.reasoning.roster import Node, Roster
from etcdlogdoctor.reasoning.slowness import latencies_of, meters_of
from etcdlogdoctor.reasoning.spells import merged, spells_of
from etcdlogdoctor.reasoning.timeline import timeline_of
from etcdlogdoctor.remedies import plan
from etcdlogdoctor.remedies.situation import Situation
from etcdlogdoctor.rulebook.model import Rulebook
from etcdlogdoctor.scan.platforms import platform_of
from etcdlogdoctor.scan.summary import Outcome, Summary


def diagnose(outcomes: Sequence[Outcome], rulebook: Rulebook, policy: Policy) -> Diagnosis:
    # Who is who, and what happened to them.
    summaries = [outcome for outcome in outcomes if isinstance(outcome, Summary)]
    passages, copies = passages_of(summaries)
    roster = Roster(passages)
    history = History(roster, passages)
    meters = meters_of(passages, roster)
    platform = policy.platform or platform_of({sign for summary in summaries for sign in summary.platform_signs})

    # Which trouble there was, whose it was, and whether it is over.
    spells = spells_of(passages, roster, rulebook)
    shift_blame(spells, history)
    spells = merged([*spells, *measured_spells(history, meters, rulebook)])
    settle(spells, passages, roster)
    silent = silent_members(spells, history)
    cluster = cluster_of(history, silent)

    # How bad it is, and what caused what.
    window = policy.window(history.end)
    spells = graded(spells, history, {"quorum": cluster.quorum, "voters": cluster.voters, "platform": platform}, policy)
    cases = ranked(
        cases_of([spell for spell in spells if window.touches(spell.episode.first, spell.end)]), rulebook.rules
    )

    members = members_of(history, silent, {case.member for case in cases})
    situation = Situation(platform, cluster, tuple(members.values()))
    findings = [gate.with_ignores(finding, policy) for finding in _findings(cases, members, situation, rulebook)]
    read = intake.input_of(outcomes, passages, copies)
    is_about_etcd = any(summary.is_about_etcd for summary in summaries)
    doubts = tuple(gate.doubts_about(read, situation.members, policy, is_about_etcd=is_about_etcd))
    return Diagnosis(
        verdict=gate.verdict_of(findings, doubts),
        gate=gate.gate_of(findings, doubts, situation.members, policy),
        input=read,
        platform=platform,
        cluster=cluster,
        members=situation.members,
        findings=tuple(findings),
        latency=latencies_of(meters, dict(zip(cases, findings, strict=True))),
        timeline=timeline_of(history, cluster, findings, window),
        unexplained=intake.unexplained_of(passages),
        harmless=intake.harmless_of(passages),
    )


def _findings(
    cases: Sequence[Case], members: Mapping[Node, Member], situation: Situation, rulebook: Rulebook
) -> Iterator[Finding]:
    grave = {case.main.member for case in cases if is_alarm(case.main) and RANK[case.severity] >= RANK["error"]}
    situation = replace(
        situation,
        settings={member: settings_of(node) for node, member in members.items()},
        faulty=frozenset(member for node, member in members.items() if node in grave),
    )
    ids = finding_ids(cases)
    for case in cases:
        at_fault = members.get(case.main.member) if case.main.member else None
        yield finding_of(
            case, ids, plan(case.rule, rulebook, replace(situation, member=at_fault, values=case.main.values))
        )
