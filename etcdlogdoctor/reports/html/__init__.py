"""One self-contained page. Its policy allows its own style sheet and script, and no request at all."""

from base64 import b64encode
from collections.abc import Iterator
from hashlib import sha256
from importlib.resources import files
from xml.etree.ElementTree import Element, tostring

from etcdlogdoctor.diagnosis import Diagnosis
from etcdlogdoctor.reports import wording
from etcdlogdoctor.reports.html.charts import lanes_chart, latency_chart, size_chart
from etcdlogdoctor.reports.html.findings import chain_card, finding_item, plan_card
from etcdlogdoctor.reports.html.markup import Content, bullets, table, tag
from etcdlogdoctor.reports.inert import inert
from etcdlogdoctor.reports.story import Story, story_of
from etcdlogdoctor.reports.units import clock, counted, one_line


def render(diagnosis: Diagnosis, *, verbose: bool = False) -> str:
    diagnosis = inert(diagnosis)
    story = story_of(diagnosis, verbose=verbose)
    style, script = (files(__name__).joinpath(name).read_text("ascii") for name in ("page.css", "page.js"))
    policy = (
        f"default-src 'none'; style-src {_hash(style)}; script-src {_hash(script)}; base-uri 'none'; form-action 'none'"
    )
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", http_equiv="Content-Security-Policy", content=policy),
        Element("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", f"{diagnosis.verdict.upper()}: {one_line(wording.headline(diagnosis, story), 200)}"),
        tag("style", style),
    )
    main = tag(
        "main", _header(diagnosis, story), _story(diagnosis, story), _cluster(diagnosis), _rest(diagnosis, story)
    )
    page = tostring(tag("html", head, tag("body", main, tag("script", script)), lang="en"), "us-ascii", "html").decode()
    return f"<!DOCTYPE html>\n{page}\n"


def _hash(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"


def _section(title: str, *content: Content) -> Element:
    return tag("section", tag("h2", title), content)


def _header(diagnosis: Diagnosis, story: Story) -> Element:
    quorum = wording.quorum(diagnosis)
    return tag(
        f"header.{diagnosis.verdict}",
        tag("p.verdict", diagnosis.verdict),
        tag("h1", wording.headline(diagnosis, story)),
        tag("p.muted", wording.what_was_read(diagnosis)),
        quorum and tag("p", quorum),
        (tag("p.caution", tag("strong", "Caution "), caution) for caution in wording.cautions(diagnosis, story)),
    )


def _story(diagnosis: Diagnosis, story: Story) -> Iterator[Element]:
    if clusters := wording.clusters(diagnosis):
        yield _section("Clusters", tag("div.card", bullets(clusters)))
    if story.chains:
        yield _section("What happened", (chain_card(chain, diagnosis) for chain in story.chains))
    if (lanes := lanes_chart(diagnosis)) is not None:
        yield _section("Members over time", lanes)
    for plan in story.plans:
        yield _section(wording.fix_title(plan, diagnosis, story), plan_card(plan))
    if story.context:
        items = (finding_item(finding, diagnosis) for finding in story.context)
        yield _section(wording.context_title(story), tag("div.card", items))
    if earlier := wording.earlier(diagnosis, story, None):
        yield _section("Earlier incidents", tag("div.card", bullets(earlier)))


def _cluster(diagnosis: Diagnosis) -> Iterator[Element]:
    if diagnosis.members:
        rows = ((*wording.member_row(member), member.cluster_id or "-") for member in diagnosis.members)
        yield _section("Members", tag("div.card", table((*wording.MEMBER_COLUMNS, "Cluster"), rows)))
    if diagnosis.latency:
        figures = table(wording.LATENCY_COLUMNS, map(wording.latency_row, diagnosis.latency))
        facts = (wording.latency_facts(latency, diagnosis) for latency in diagnosis.latency)
        reading = ((tag("p", verdict), bullets(rest)) for verdict, *rest in facts)
        card = tag("div.card", figures, tag("p.muted", wording.SLOW_TAIL), reading)
        yield _section("Slow requests", latency_chart(diagnosis), card)
    if (sizes := size_chart(diagnosis)) is not None:
        yield _section("Database size", sizes)


def _rest(diagnosis: Diagnosis, story: Story) -> Iterator[Element]:
    if story.advisories:
        yield _section("Advisories", tag("div.card", (finding_item(item, diagnosis) for item in story.advisories)))
    if diagnosis.unexplained:
        rows = ((f"{item.count:,}", item.level, item.message) for item in diagnosis.unexplained)
        yield _section("Not explained by any rule", tag("div.card", table(("Count", "Level", "Message"), rows)))
    folded: dict[str, Content] = {}
    if diagnosis.timeline:
        events = (
            (clock(event.time, diagnosis.input), event.member or "-", event.kind, wording.event_text(event, diagnosis))
            for event in diagnosis.timeline
        )
        title = f"Timeline, {counted(len(diagnosis.timeline), 'event')}"
        folded[title] = table(("UTC", "Member", "Event", "What"), events)
    if harmless := wording.harmless(diagnosis):
        reasons = ((f"{item.count:,}", item.message, item.reason) for item in diagnosis.harmless)
        folded[harmless] = table(("Count", "Message", "Why"), reasons)
    if sources := wording.sources(diagnosis):
        folded["Sources"] = bullets(sources)
    if folded:
        more = (tag("details", tag("summary", title), content) for title, content in folded.items())
        yield _section("More", tag("div.card", more))
    yield tag("footer.muted", (tag("p", note) for note in [*wording.footnotes(diagnosis), "Made by etcdlogdoctor."]))
