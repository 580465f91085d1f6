"""GitHub-flavoured Markdown, for a job summary or a ticket."""

import re
from collections.abc import Iterable, Iterator, Sequence

from etcdlogdoctor.diagnosis import Diagnosis, Finding
from etcdlogdoctor.patterns import lazy
from etcdlogdoctor.reports import coverage, slow_requests, wording
from etcdlogdoctor.reports.database import database_facts, is_filling
from etcdlogdoctor.reports.incident_facts import COLUMNS, incident_facts
from etcdlogdoctor.reports.inert import inert
from etcdlogdoctor.reports.plans import Plan, branches
from etcdlogdoctor.reports.story import Chain, Story, story_of
from etcdlogdoctor.reports.times import clock
from etcdlogdoctor.words import one_line

MAX_BYTES = 1_000_000  # GitHub refuses a job summary over 1 MiB
MAX_INCIDENTS = 20
_CUT = "**Parts of this report were left out to fit a job summary. The HTML and JSON reports have everything.**"

_WORD = lazy(r"([\w.:/@#%=+-]*[\w/])")
_WOULD_LINK = lazy(r"://|@|www\.|#\d", re.IGNORECASE)  # a link, a mention or a reference to an issue
_SYNTAX = lazy(r"[\\`*\[\]<>&|~#$@]|(?<![^\W_])_|_(?![^\W_])")
_LIST_MARKER = lazy(r"^(\d*)([-+=.)])")


def render(diagnosis: Diagnosis, *, verbose: bool = False) -> str:
    diagnosis = inert(diagnosis)
    kept, room, cut = [], MAX_BYTES, False
    for section in filter(None, _sections(diagnosis, story_of(diagnosis, verbose=verbose), verbose)):
        needed = len(section.encode()) + 2
        if needed <= room:  # whole sections only: half a plan is not safe
            kept.append(section)
            room -= needed
        else:
            cut = True
    return "\n\n".join([*kept, _CUT] if cut else kept) + "\n"


def _sections(diagnosis: Diagnosis, story: Story, verbose: bool) -> Iterator[str]:
    yield f"## {diagnosis.verdict.upper()}: {_text(one_line(wording.headline(diagnosis, story), 2000))}"
    yield _text(coverage.what_was_read(diagnosis))
    yield from (f"> **Caution:** {_text(caution)}" for caution in wording.cautions(diagnosis, story))
    yield _text(wording.quorum(diagnosis) or "")
    yield _titled("Clusters", _bullets(wording.clusters(diagnosis)))
    for chain in story.chains:
        yield "### What happened" if chain is story.chains[0] else "### A separate fault"
        yield from _chain(chain, diagnosis, verbose)
        own = (plan for plan in story.plans if plan.findings[0] in chain.findings)
        yield from (_plan(wording.fix_title(plan, diagnosis, story), plan) for plan in own)
        if (step := diagnosis.next_evidence) and chain is story.chains[0]:
            command = [_fenced("sh", step.command)] if step.command else []
            yield _titled("More evidence", "\n\n".join([_text(step.text), *command]))
    yield _titled(
        wording.context_title(story), "\n".join(f"- {_finding(finding, diagnosis)}" for finding in story.context)
    )
    yield _titled("Incidents", _incidents(diagnosis, None if verbose else MAX_INCIDENTS))
    if len(diagnosis.members) > 1:
        rows = (wording.member_row(member, diagnosis) for member in diagnosis.members)
        yield _titled("Members", _table(wording.MEMBER_COLUMNS, rows))
    if diagnosis.latency and (story.about_latency or verbose):
        yield _titled(
            "Slow requests", _table(slow_requests.LATENCY_COLUMNS, slow_requests.latency_rows(diagnosis.latency))
        )
        yield slow_requests.SLOW_TAIL
        yield _bullets(
            fact for latency in diagnosis.latency for fact in slow_requests.latency_facts(latency, diagnosis)
        )
    if (database := diagnosis.cluster.database) and (is_filling(database) or verbose):
        yield _titled("Database", _bullets(database_facts(database)))
    yield _titled("Advisories", "\n".join(f"- {_finding(finding, diagnosis)}" for finding in story.advisories))
    yield _titled("Not explained", _bullets(f"{u.count:,} x {u.level}: {u.message}" for u in diagnosis.unexplained))
    if harmless := coverage.harmless(diagnosis):
        yield _folded(harmless, _bullets(f"{h.count:,} x {h.message}: {h.reason}" for h in diagnosis.harmless))
    yield _titled(
        "Input", _bullets([*coverage.footnotes(diagnosis), *(coverage.sources(diagnosis) if verbose else ())])
    )


def _incidents(diagnosis: Diagnosis, limit: int | None) -> str:
    told = incident_facts(diagnosis)
    rows = [(*facts.row, ", ".join(dict.fromkeys(one.rule for one in facts.findings))) for facts in told[:limit]]
    rest = (
        f"\n\nOf {len(told):,} incidents, {len(rows)} are shown. --verbose lists all." if len(rows) < len(told) else ""
    )
    return _table((*COLUMNS, "Rules"), rows) + rest if rows else ""


def _chain(chain: Chain, diagnosis: Diagnosis, verbose: bool) -> Iterator[str]:
    root = chain.root
    links = [chain.links[0], *((0, same) for same in chain.alike), *chain.links[1:]]
    yield "\n".join(f"{'  ' * depth}- {_finding(finding, diagnosis)}" for depth, finding in links)
    yield from map(_text, [*root.details, *root.explanation.split("\n\n"), root.unknown or ""])
    if chain.head.planned_in:
        yield _text(f"The fix for {chain.head.planned_in} repairs this too.")
    if verbose and root.rank_reason:
        yield _text(f"Listed first because {root.rank_reason}")
    evidence = [item for finding in chain.findings for item in finding.evidence[: None if verbose else 3]]
    if evidence:
        yield _folded("Evidence", _fenced("text", "\n".join(f"{wording.place(e)}: {e.text}" for e in evidence)))


def _finding(finding: Finding, diagnosis: Diagnosis) -> str:
    time = clock(finding.first_seen, diagnosis.input)
    where = "".join(f", {wording.place(evidence)}" for evidence in finding.evidence[:1])
    words = _text(f"{wording.with_status(finding, diagnosis)} - {finding.rule}{where}")
    return f"{time} **{finding.severity}** {words}".lstrip()


def _plan(title: str, plan: Plan) -> str:
    blocks = []
    for heading, steps in branches(plan.steps):
        if heading:
            blocks.append(f"#### {_text(heading)}")
        for number, step in steps:
            blocks.append(f"{number}. {'**DESTRUCTIVE** ' if step.destructive else ''}{_text(step.text)}")
            indent = " " * len(f"{number}. ")
            for block in filter(None, (_text(wording.erases(step)), step.command and _fenced("sh", step.command))):
                blocks.append("\n".join(indent + line for line in block.split("\n")))
    return _titled(title, "\n\n".join(blocks))


def _titled(title: str, body: str) -> str:
    return body and f"### {_text(title)}\n\n{body}"


def _folded(summary: str, body: str) -> str:
    return f"<details><summary>{summary}</summary>\n\n{body}\n\n</details>"


def _bullets(items: Iterable[str]) -> str:
    return "\n".join(f"- {_text(item)}" for item in items)


def _table(columns: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [columns, ["---"] * len(columns), *([_inline(cell) for cell in row] for row in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _fenced(language: str, text: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{language}\n{text}\n{fence}"


def _text(text: str) -> str:
    """Prose that may begin a line."""
    escaped = _inline(text)
    return escaped if re.match(r"\d+\.\d", escaped) else _LIST_MARKER.sub(r"\1\\\2", escaped)


def _inline(text: str) -> str:
    """Prose on one line. Escaping does not stop GitHub from linking an address or a mention; a code span does."""
    words = (
        f"`{word}`" if _WOULD_LINK.search(word) and _WORD.fullmatch(word) else _SYNTAX.sub(r"\\\g<0>", word)
        for word in _WORD.split(one_line(text))
    )
    return "".join(words)
