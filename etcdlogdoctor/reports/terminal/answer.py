"""The verdict, since when it holds, and the incidents before it."""

from etcdlogdoctor.diagnosis import RANK, Diagnosis
from etcdlogdoctor.reports import state, wording
from etcdlogdoctor.reports.incident_facts import IncidentFacts, by_finding, incident_facts
from etcdlogdoctor.reports.story import Story
from etcdlogdoctor.reports.terminal.screen import STYLES, Screen
from etcdlogdoctor.reports.times import span
from etcdlogdoctor.units import Seconds
from etcdlogdoctor.words import listed, one_line

MAX_CAUTIONS = 3  # the small print has the others
MAX_CLUSTERS = MAX_EARLIER = 5


class Answer:
    def __init__(self, screen: Screen, diagnosis: Diagnosis, story: Story) -> None:
        self._screen, self._diagnosis, self._story = screen, diagnosis, story
        self._incidents = incident_facts(diagnosis)

    def verdict(self) -> Screen:
        """One line however long, so that `head -1` gives the whole answer."""
        part, verdict = self._screen.part(), self._diagnosis.verdict
        headline = one_line(wording.headline(self._diagnosis, self._story))
        part.line((verdict.upper().ljust(part.margin), STYLES[verdict]), (headline, "bold"))
        return part

    def cautions(self) -> Screen:
        part, cautions = self._screen.part(), wording.cautions(self._diagnosis, self._story)
        for caution in cautions[:MAX_CAUTIONS]:
            part.caution(caution)
        if len(cautions) > MAX_CAUTIONS:
            part.row("", f"The other {len(cautions) - MAX_CAUTIONS} are at the end of this report.", "yellow")
        return part

    def clusters(self) -> Screen:
        part, clusters = self._screen.part(), self._diagnosis.clusters
        if len(clusters) < 2:
            return part
        shown = clusters if len(clusters) <= MAX_CLUSTERS + 1 else clusters[:MAX_CLUSTERS]
        rows = [
            (
                one.id or f"number {at + 1}",
                one.verdict.upper() + (", no quorum" if one.quorum == "lost" else ""),
                (listed(one.members) or "no member is named") + ("" if at else " (described below)"),
            )
            for at, one in enumerate(shown)
        ]
        part.aligned("Cluster", rows)
        if rest := clusters[len(shown) :]:
            unwell = sum(one.verdict in ("failing", "degraded") for one in rest)
            part.row("", f"and {len(rest)} more, {unwell} of them failing or degraded. The JSON report lists all.")
        return part

    def since(self) -> Screen:
        part, top = self._screen.part(), self._story.top
        facts = by_finding(self._incidents).get(top.id) if top else None
        start = facts.incident.start if facts else top and top.first_seen
        if not (top and start):
            return part
        end = facts.end if facts else top.resolved_at if top.resolved else self._diagnosis.input.last
        length = str(Seconds((end - start).total_seconds())) if end and (end - start).total_seconds() >= 1 else None
        if top.resolved:
            part.row("When", span(start, end or start) + (f", for {length}" if length else ""))
        else:
            when = span(start, start) + (" or earlier" if start == self._diagnosis.input.first else "")
            part.row("Since", f"{when}, {length} before the end of the input" if length else when)
        if facts and facts.impact and (top.resolved or self._has_regained_quorum(facts)):
            part.row("Impact", facts.impact)
        return part

    def now(self) -> Screen:
        part, diagnosis = self._screen.part(), self._diagnosis
        cluster, members = diagnosis.cluster, state.members_now(diagnosis)
        if members:
            part.row("Now", members)
        if cluster.quorum != "unknown" or diagnosis.verdict != "unknown":
            style = "bold red" if cluster.quorum == "lost" else ""
            part.row("" if members else "Now", state.margin(cluster), style)
        if service := state.service(diagnosis):
            part.row("", service)
        return part

    def earlier(self, *, verbose: bool) -> Screen:
        part = self._screen.part()
        over = set(self._story.earlier)
        earlier = [facts for facts in self._incidents if facts.incident in over]
        shown = earlier if verbose or len(earlier) <= MAX_EARLIER + 1 else earlier[:MAX_EARLIER]
        if shown:
            part.heading("Earlier incidents, all over")
            part.table(("Start", "Length", "Impact", "Cause"), map(_earlier_row, shown))
        if rest := earlier[len(shown) :]:
            outages = sum(facts.incident.quorum_lost for facts in rest)
            part.indented(2, f"and {len(rest):,} more, {outages:,} with no quorum. --verbose lists them.", "dim")
        return part

    def _has_regained_quorum(self, facts: IncidentFacts) -> bool:
        return facts.incident.quorum_lost and self._diagnosis.cluster.quorum == "survives"


def _earlier_row(facts: IncidentFacts) -> tuple[str, ...]:
    lesser = "errors" if RANK[facts.incident.severity] >= RANK["error"] else "warnings"
    return facts.start or "-", facts.length or "-", next(iter(facts.impacts), lesser), facts.cause
