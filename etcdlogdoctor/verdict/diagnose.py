"""From summaries to the diagnosis, step by step."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from etcdlogdoctor.diagnosis import Diagnosis, Finding, Platform
from etcdlogdoctor.model.cluster import ClusterModel, models_of
from etcdlogdoctor.model.runs import runs_of
from etcdlogdoctor.reasoning.drafts import DraftFinding
from etcdlogdoctor.rulebook.model import Rulebook
from etcdlogdoctor.rulebook.platforms import GENERIC
from etcdlogdoctor.scan.episodes import latest
from etcdlogdoctor.scan.platforms import Detector
from etcdlogdoctor.scan.summary import Outcome, Summary
from etcdlogdoctor.verdict import coverage, gate
from etcdlogdoctor.verdict.assessment import Assessment, assess
from etcdlogdoctor.verdict.cautions import cautions_about
from etcdlogdoctor.verdict.clusters import cluster_of, incidents_of
from etcdlogdoctor.verdict.findings import finding_ids, finding_of
from etcdlogdoctor.verdict.latency import latencies_of
from etcdlogdoctor.verdict.members import members_of
from etcdlogdoctor.verdict.plans import Planner, plans_of
from etcdlogdoctor.verdict.policy import Policy
from etcdlogdoctor.verdict.state_notes import doubts_about_state
from etcdlogdoctor.verdict.timeline import timeline_of


def diagnose(outcomes: Sequence[Outcome], rulebook: Rulebook, policy: Policy) -> Diagnosis:
    # Which clusters there are, and what state each was in.
    summaries = [outcome for outcome in outcomes if isinstance(outcome, Summary)]
    runs, copies = runs_of(summaries)
    models = models_of(runs, summaries, rulebook)

    # What broke in each, and why.
    window = policy.window(latest(*(model.end for model in models)))
    assessments = [
        assess(model, policy.platform or _platform(model, models, summaries, rulebook), rulebook, policy, window)
        for model in models
    ]
    assessments.sort(key=lambda assessment: assessment.urgency, reverse=True)

    # What to do about it.
    ids = finding_ids(assessments)
    members = {assessment: members_of(assessment, index) for index, assessment in enumerate(assessments)}
    findings: dict[DraftFinding, Finding] = {}
    planners = [Planner(assessment, members[assessment], rulebook) for assessment in assessments]
    for draft, (steps, planned_in) in plans_of(planners, policy.survivor).items():
        findings[draft] = gate.with_ignores(finding_of(draft, ids, steps, planned_in), policy)

    # Whether the input can bear a verdict.
    all_members = tuple(member for own in members.values() for member in own.values())
    read = coverage.input_of(outcomes, runs, copies)
    in_order = [findings[draft] for draft in _in_order(assessments)]
    platform_notes = _platform_notes(assessments[0].platform, in_order, policy)
    read = replace(read, notes=(*cautions_about(assessments), *read.notes, *platform_notes))
    is_about_etcd = any(summary.is_about_etcd for summary in summaries)
    has_state = any(model.collected.all for model in models)
    doubts = tuple(gate.doubts_about(read, all_members, policy, is_about_etcd=is_about_etcd, has_state=has_state))
    doubts += tuple(doubt for model in models for doubt in doubts_about_state(model))
    clusters = tuple(
        replace(cluster_of(one, members[one]), verdict=gate.verdict_of([findings[d] for d in one.drafts], doubts))
        for one in assessments
    )
    return Diagnosis(
        verdict=gate.verdict_of(in_order, doubts),
        gate=gate.gate_of(in_order, doubts, all_members, policy, list(gate.lack_of_spare(clusters, policy))),
        input=read,
        platform=clusters[0].platform,
        platform_title=rulebook.platforms[clusters[0].platform].title,
        cluster=clusters[0],
        members=all_members,
        findings=tuple(in_order),
        latency=tuple(latency for at, one in enumerate(assessments) for latency in latencies_of(one, findings, at)),
        timeline=timeline_of(models, in_order, window),
        unexplained=coverage.unexplained_of(runs),
        harmless=coverage.harmless_of(runs),
        clusters=clusters,
        incidents=incidents_of(assessments, findings),
        next_evidence=planners[0].next_evidence(),
    )


def _platform(
    model: ClusterModel, models: Sequence[ClusterModel], summaries: Sequence[Summary], rulebook: Rulebook
) -> Platform:
    """By the signs in its own files, and in those about etcd that are no other cluster's."""
    own = {found.summary for found in model.runs if found.run.records}
    theirs = {found.summary for other in models if other is not model for found in other.runs}
    around = [one for one in summaries if one.streams and one not in own and one not in theirs]
    signs = (sum((one.platform_signs for one in group), Counter[str]()) for group in (own, around))
    return model.hosting.platform(Detector(rulebook.platforms).choose(*signs), rulebook.platforms)


def _platform_notes(platform: Platform, findings: Sequence[Finding], policy: Policy) -> tuple[str, ...]:
    needs_fix = any(not one.resolved and one.severity != "info" and one.role != "advisory" for one in findings)
    if platform != GENERIC or policy.platform or not needs_fix:
        return ()
    return ("The log does not show the platform. --platform gives the commands for kubeadm, k3s, Talos and others.",)


def _in_order(assessments: Sequence[Assessment]) -> list[DraftFinding]:
    """What lasts in any cluster comes before what is over in the worst one."""
    incident_of = {draft: incident for one in assessments for incident in one.incidents for draft in incident.drafts}
    lasting = {incident for incident in incident_of.values() if incident.lasts}
    return sorted(
        (draft for assessment in assessments for draft in assessment.drafts),
        key=lambda draft: (draft.rule.is_advisory, draft not in incident_of, incident_of.get(draft) not in lasting),
    )
