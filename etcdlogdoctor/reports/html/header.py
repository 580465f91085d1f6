"""The top of the page: the verdict, and the state at the end of the input."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from etcdlogdoctor.diagnosis import Cluster, Diagnosis, Member
from etcdlogdoctor.reports import coverage, wording
from etcdlogdoctor.reports.html.charts.paints import STATES, Paint, swatch
from etcdlogdoctor.reports.html.charts.views import foremost
from etcdlogdoctor.reports.html.markup import Content, spaced, table, tag
from etcdlogdoctor.reports.incident_facts import cluster_name, incident_facts
from etcdlogdoctor.reports.state import state_of
from etcdlogdoctor.reports.story import Story
from etcdlogdoctor.units import Seconds
from etcdlogdoctor.words import counted, listed, sentence

_REDACTED = "Names, addresses and keys are stand-ins, such as member-1 and ip-1. Some may have been missed."
_QUORUM = {"survives": "Holds", "lost": "Lost", "unknown": "Unknown"}


def header(diagnosis: Diagnosis, story: Story) -> Element:
    is_one_of_several = len(diagnosis.clusters) > 1
    facts = [*_since(diagnosis, story), *_quorum(diagnosis.cluster, diagnosis)]
    return tag(
        f"header.{diagnosis.verdict}",
        tag("p.verdict", tag("strong", diagnosis.verdict.upper())),
        tag("h1", sentence(wording.headline(diagnosis, story)).removesuffix(".")),
        tag("p.muted", coverage.what_was_read(diagnosis)),
        (tag("p.caution", tag("strong", "Caution: "), caution) for caution in wording.cautions(diagnosis, story)),
        tag("p.caution", tag("strong", "Redacted: "), _REDACTED) if diagnosis.redacted else None,
        (_clusters(diagnosis), tag("h3", f"In {cluster_name(diagnosis, 0)}")) if is_one_of_several else None,
        tag("dl.facts", facts) if facts else None,
        _members(diagnosis),
    )


def state_now(member: Member, diagnosis: Diagnosis) -> Content:
    paint = _paint_now(member, diagnosis)
    return swatch(paint), f" {paint.words}{', a learner' if member.learner else ''}"


def _paint_now(member: Member, diagnosis: Diagnosis) -> Paint:
    state = state_of(member, diagnosis)
    if state == "left behind":
        return STATES["removed"]._replace(words=state)
    if state != "up":
        return STATES[state]
    return STATES["leader"] if member.state == "leader" else STATES["serving"]._replace(words="follower")


def _fact(name: str, value: str, detail: str, tone: str = "plain") -> Element:
    return tag(f"div.{tone}", tag("dt", name), tag("dd", tag("strong", value), detail and (" ", tag("span", detail))))


def _since(diagnosis: Diagnosis, story: Story) -> Iterator[Element]:
    told = [facts for facts in incident_facts(diagnosis) if facts.incident.cluster_index == 0]
    told.sort(key=lambda facts: story.top not in facts.findings)  # that of the headline first
    lasting = [(one.incident.start, one.end) for one in told if not one.incident.resolved and one.incident.start]
    ends = [one.end for one in told if one.end]
    if lasting:
        start, end = lasting[0]
        seconds = ((end or start) - start).total_seconds()
        length = f"for {Seconds(seconds)} so far" if seconds >= 1 else "as the input ends"
        yield _fact("Since", f"{start:%H:%M:%S} UTC", f"on {start.date()}, {length}")
    elif ends and all(facts.incident.resolved for facts in told):
        yield _fact(
            "Over since", f"{max(ends):%H:%M:%S} UTC", f"on {max(ends).date()}, after {counted(len(told), 'incident')}"
        )


def _quorum(cluster: Cluster, diagnosis: Diagnosis) -> Iterator[Element]:
    if cluster.quorum == "unknown" and not diagnosis.members:
        return
    voters = f"with {counted(cluster.voters, 'voting member')}." if cluster.voters else ""
    reason = voters if cluster.quorum == "survives" else sentence(cluster.quorum_reason)
    yield _fact("Quorum", _QUORUM[cluster.quorum], reason, "critical" if cluster.quorum == "lost" else "plain")
    if cluster.quorum != "survives":
        return
    if cluster.spare is None:
        yield _fact("Margin", "Unknown", "The input does not show every member's state.")
    elif cluster.spare:
        yield _fact("Margin", counted(cluster.spare, "member"), "can fail, and the cluster goes on.")
    elif cluster.voters == 1:
        yield _fact("Margin", "None", "The cluster has only one voting member.")
    else:
        yield _fact("Margin", "None", "One more failure stops the cluster.", "error")


def _members(diagnosis: Diagnosis) -> Element | None:
    members = [member for member in diagnosis.members if member.cluster_index == 0]
    shown = foremost(members)
    items = [
        tag("li", tag("strong", member.label or "unnamed"), " ", tag("span", state_now(member, diagnosis)))
        for member in shown
    ]
    items += [tag("li", f"and {len(members) - len(shown):,} more")] if len(shown) < len(members) else []
    return tag("ul.members", spaced(items), aria_label="Members at the end of the input") if items else None


def _clusters(diagnosis: Diagnosis) -> Element:
    rows = (
        (
            tag("a", cluster.id or str(index + 1), href=f"#cluster-{index + 1}"),
            tag(f"span.badge.{cluster.verdict}", cluster.verdict),
            _QUORUM[cluster.quorum].lower(),
            "unknown" if cluster.spare is None else str(cluster.spare),
            listed(cluster.members),
        )
        for index, cluster in enumerate(diagnosis.clusters)
    )
    return table(("Cluster", "Verdict", "Quorum", "Can fail", "Members"), rows)
