"""Reasons about one cluster, which sees no other."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from etcdlogdoctor.diagnosis import RANK, Platform
from etcdlogdoctor.model.cluster import ClusterModel
from etcdlogdoctor.model.members import MemberIdentity
from etcdlogdoctor.model.times import known
from etcdlogdoctor.reasoning.drafts import DraftFinding
from etcdlogdoctor.reasoning.incidents import DraftIncident, incidents_of
from etcdlogdoctor.reasoning.measures import measured
from etcdlogdoctor.reasoning.occurrences import occurrences_of
from etcdlogdoctor.reasoning.ranking import ranked
from etcdlogdoctor.reasoning.severity import graded
from etcdlogdoctor.reasoning.slow_requests import latency_by_member
from etcdlogdoctor.reasoning.together import join_alike
from etcdlogdoctor.reasoning.values import cluster_values
from etcdlogdoctor.rulebook.model import Rulebook
from etcdlogdoctor.scan.latency import LatencyStats
from etcdlogdoctor.verdict.policy import Policy, Window


class Assessment(Struct, frozen=True, eq=False):
    model: ClusterModel
    platform: Platform
    latency: Mapping[MemberIdentity | None, LatencyStats]
    incidents: Sequence[DraftIncident]
    drafts: Sequence[DraftFinding]  # ranked

    @property
    def urgency(self) -> tuple[int, bool, bool]:
        """By which the cluster that needs attention comes first."""
        findings = [draft for draft in self.drafts if not draft.rule.is_advisory]
        worst = max((RANK[draft.severity] for draft in findings if draft.main.is_alarm), default=0)
        return worst, bool(self.incidents), bool(self.model.histories or self.model.collected.all)


def assess(model: ClusterModel, platform: Platform, rulebook: Rulebook, policy: Policy, window: Window) -> Assessment:
    latency = latency_by_member(model)
    occurrences = occurrences_of([*model.testimonies, *measured(model, latency, rulebook)], model.absences)
    firing = graded(occurrences, model, cluster_values(model, platform), policy.severities)
    wanted = [one for one in firing if window.touches(known(one.span.start), known(one.end))]
    incidents, others = incidents_of(wanted, model, rulebook.rules)
    drafts = ranked(incidents, others)
    join_alike(drafts, incidents, model)
    return Assessment(model, platform, latency, incidents, drafts)
