"""The sentences that several formats share, so that they all say the same thing."""

from collections.abc import Iterator

from etcdlogdoctor.diagnosis import RANK, Diagnosis, Event, Evidence, Finding, Incident, Latency, Member, Step
from etcdlogdoctor.reports.plans import Plan
from etcdlogdoctor.reports.story import Story
from etcdlogdoctor.reports.units import clock, counted, duration, listed, size, span

SLOW_TAIL = "etcd logs only requests over its threshold, so these are figures of the slow tail, not of all requests."
MEMBER_COLUMNS = ("Member", "ID", "Version", "State", "Starts", "Database", "Records")
LATENCY_COLUMNS = ("Member", "Slow", "p50", "p99", "Max")

_POINTS_TO = {
    "disk": "points to the disk",
    "stalled-process": "points to a stalled process",
    "network": "points to the network",
    "defragmentation": "points to defragmentation",
    "expensive-requests": "points to expensive requests",
    "unknown": "does not show the cause",
}


def headline(diagnosis: Diagnosis, story: Story) -> str:
    return "; ".join([_answer(diagnosis, story), *_log_endings(diagnosis, story.top)])


def _log_endings(diagnosis: Diagnosis, top: Finding | None) -> Iterator[str]:
    """A log that ends with its member gone is never just fine, even if that was meant."""
    for state in ("removed", "stopped", "down"):
        gone = [member for member in diagnosis.members if member.has_log and member.state == state]
        is_said = top and not top.resolved and (RANK[top.severity] >= RANK["error"] or state == "removed")
        names = [
            member.label or "the member" for member in gone if not (is_said and top and top.member == member.label)
        ]
        if names and not (diagnosis.verdict == "failing" and state == "down"):  # the findings tell of those
            yield f"{listed(names)} {'is' if len(names) == 1 else 'are'} {state} at the end of the log"


def _answer(diagnosis: Diagnosis, story: Story) -> str:
    if story.top and story.top.resolved:
        since = clock(story.top.resolved_at, diagnosis.input)
        return f"{story.top.summary} ({f'over since {since}' if since else 'now over'})"
    if story.top:
        roots = [chain.root for chain in story.chains if all(link is not story.top for _, link in chain.links)]
        others = sum(not root.resolved and root.severity != "info" for root in roots)
        more = f" (and {counted(others, 'more fault')})" if others else ""
        is_news = diagnosis.cluster.quorum == "lost" and (diagnosis.cluster.voters or 0) > 1
        return story.top.summary + more + ("; quorum is lost" if is_news and "quorum" not in story.top.summary else "")
    if diagnosis.verdict != "unknown":
        return "no known failure in what was read"
    if diagnosis.gate.doubts:
        return diagnosis.gate.doubts[0]
    return "the input was read only in part" if diagnosis.input.records else "nothing from or about etcd was read"


def context_title(story: Story) -> str:
    return "Also seen" if story.chains else "Seen, and needs no action"


def what_was_read(diagnosis: Diagnosis) -> str:
    read = diagnosis.input
    writers = sum(member.has_log for member in diagnosis.members)
    parts = [counted(read.records, "record") + (f" from {counted(writers, 'member')}" if writers else "")]
    versions = " and ".join(sorted({member.version for member in diagnosis.members if member.version}))
    platform = diagnosis.platform_title
    if versions or platform:
        parts.append("etcd" + (f" {versions}" if versions else "") + (f" on {platform}" if platform else ""))
    if read.first and read.last:
        parts.append(span(read.first, read.last))
    return ", ".join(parts)


def cautions(diagnosis: Diagnosis, story: Story) -> list[str]:
    """Why this report may not be the whole truth. No format hides these."""
    said = _answer(diagnosis, story)
    lost = [f"Not read: {skip.source}: {skip.reason}" for skip in diagnosis.input.skipped if skip.lost]
    return [sentence(doubt) for doubt in diagnosis.gate.doubts if doubt != said] + lost


def status(finding: Finding, diagnosis: Diagnosis, *, brief: bool = False) -> str:
    """How often a finding was seen, and whether it still counts."""
    parts = []
    if finding.count > 1 and finding.role != "advisory":
        first, last = finding.first_seen, finding.last_seen
        lasted = first and last and (last - first).total_seconds() >= 10
        parts.append(counted(finding.count, "time") + (f", last at {clock(last, diagnosis.input)}" if lasted else ""))
    if finding.resolved:
        parts.append("resolved" + (f": {finding.resolution.rstrip('.')}" if finding.resolution and not brief else ""))
    if finding.ignored:
        parts.append("ignored" + (f": {finding.ignore_reason}" if finding.ignore_reason else ""))
    return "; ".join(parts)


def with_status(finding: Finding, diagnosis: Diagnosis) -> str:
    words = status(finding, diagnosis)
    return f"{finding.summary} ({words})" if words else finding.summary


def place(evidence: Evidence) -> str:
    return f"{evidence.source}:{evidence.line}"


def fix_title(plan: Plan, diagnosis: Diagnosis, story: Story) -> str:
    platform = diagnosis.platform_title
    is_plain = len(story.chains) == 1 and plan.findings[0] is story.top
    title = "Fix" if is_plain else f"Fix {' and '.join(finding.id for finding in plan.findings)}"
    if len(diagnosis.clusters) > 1:
        cluster_id = next((one.cluster_id for one in diagnosis.incidents if plan.findings[0].id in one.findings), None)
        return f"{title}, in cluster {cluster_id}" if cluster_id else title
    return f"{title}, for {platform}" if platform else title


def erases(step: Step) -> str:
    return f"Erases: {step.erases}" if step.destructive and step.erases else ""


def quorum(diagnosis: Diagnosis) -> str | None:
    """Left out when it is unknown and nothing is failing."""
    cluster = diagnosis.cluster
    is_in_question = diagnosis.verdict == "failing" and cluster.quorum_reason and (cluster.voters or 0) > 1
    if cluster.quorum == "unknown" and not is_in_question:
        return None
    state = {"survives": "Quorum survives.", "lost": "Quorum is lost.", "unknown": "Quorum is unknown."}[cluster.quorum]
    which = f"In cluster {cluster.id}:" if cluster.id and len(diagnosis.clusters) > 1 else ""
    return " ".join(filter(None, (which, state, sentence(cluster.quorum_reason), _margin(diagnosis))))


def _margin(diagnosis: Diagnosis) -> str:
    cluster = diagnosis.cluster
    if cluster.quorum != "survives" or cluster.spare is None or cluster.voters == 1:
        return ""
    return (
        f"{counted(cluster.spare, 'more member')} can fail." if cluster.spare else "One more failure stops the cluster."
    )


def clusters(diagnosis: Diagnosis) -> list[str]:
    """A line for each, if there are several."""
    if len(diagnosis.clusters) < 2:
        return []
    return [
        f"{cluster.verdict.upper()}: {listed(cluster.members) or 'logs that name no member'}"
        + (f", cluster {cluster.id}" if cluster.id else "")
        + (f", quorum {cluster.quorum}" if cluster.quorum != "unknown" else "")
        for cluster in diagnosis.clusters
    ]


def earlier(diagnosis: Diagnosis, story: Story, limit: int | None) -> list[str]:
    """A line for each incident that is not told in full."""
    shown, rest = story.earlier[:limit], story.earlier[limit:] if limit else ()
    lines = [_incident(incident, diagnosis) for incident in shown]
    if rest:
        outages = sum(incident.quorum_lost for incident in rest)
        lines.append(
            f"and {len(rest):,} more{f', {outages:,} of them with no quorum' if outages else ''}; --verbose lists them"
        )
    return lines


def _incident(incident: Incident, diagnosis: Diagnosis) -> str:
    length = (incident.end - incident.start).total_seconds() if incident.start and incident.end else 0
    facts = [f"over after {duration(length)}"] if length >= 1 else []
    facts += ["quorum was lost"] if incident.quorum_lost else []
    text = f"{incident.summary} ({', '.join(facts)})" if facts else incident.summary
    return f"{clock(incident.start, diagnosis.input)}  {text}".strip()


def member_row(member: Member) -> tuple[str, ...]:
    return (
        member.name or "-",
        member.id or "-",
        member.version or "-",
        member.state + (" learner" if member.learner else ""),
        str(member.starts) if member.has_log else "-",
        size(member.sizes[-1].size) if member.sizes else "-",
        f"{member.records:,}" if member.has_log else "no log",
    )


def latency_row(latency: Latency) -> tuple[str, ...]:
    return (latency.member or "-", f"{latency.count:,}", *map(duration, (latency.p50, latency.p99, latency.max)))


def latency_facts(latency: Latency, diagnosis: Diagnosis) -> list[str]:
    """What one member's slow requests point to, then the figures behind that."""
    who = f"On {latency.member}, the" if latency.member else "The"
    worst = latency.worst if len(latency.series) != 1 else ()
    lists = {
        "Time went to": [f"{step.name} ({step.share:.0%})" for step in latency.steps],
        "Worst periods": [f"{clock(p.start, diagnosis.input)} (up to {duration(p.max)})" for p in worst],
        "Large reads of": [f"{read.name} ({read.count:,}, {size(read.bytes)})" for read in latency.prefixes],
        "Large reads by": [f"{read.name} ({read.count:,}, {size(read.bytes)})" for read in latency.clients],
    }
    verdict = f"{who} evidence {_POINTS_TO[latency.points_to]}. {sentence(latency.reason)}".strip()
    return [verdict, *(f"{title}: {', '.join(items[:3])}" for title, items in lists.items() if items)]


def event_text(event: Event, diagnosis: Diagnosis) -> str:
    until = clock(event.until, diagnosis.input)
    parts = [counted(event.count, "time")] if event.count > 1 else []
    if until and until != clock(event.time, diagnosis.input):
        parts.append(f"until {until}")
    return f"{event.text} ({', '.join(parts)})" if parts else event.text


def harmless(diagnosis: Diagnosis) -> str | None:
    count = sum(item.count for item in diagnosis.harmless)
    return f"{counted(count, 'warning')} {'is' if count == 1 else 'are'} harmless" if count else None


def footnotes(diagnosis: Diagnosis) -> list[str]:
    """Assumptions, what was read and skipped, the configuration and the gate."""
    read, gate = diagnosis.input, diagnosis.gate
    notes = [sentence(note) for note in read.notes]
    irrelevant = sum(not skip.lost for skip in read.skipped)
    if read.sources or irrelevant:
        lines = counted(sum(source.lines for source in read.sources), "line")
        where = read.sources[0].source if len(read.sources) == 1 else counted(len(read.sources), "source")
        skipped = f"; skipped {counted(irrelevant, 'irrelevant file')}" if irrelevant else ""
        notes.append(f"Read {lines} of {where}{skipped}.")
    if not read.records and [source.source for source in read.sources] == ["stdin"] and gate.doubts:
        notes.append("If a command fed the pipe, run it alone to see what it prints.")
    if gate.config:
        notes.append(f"Configuration: {gate.config}")
    if gate.tripped_by:
        verb = "reaches" if len(gate.tripped_by) == 1 else "reach"
        notes.append(f"{counted(len(gate.tripped_by), 'finding')} {verb} --fail-on {gate.fail_on}.")
    return notes


def sources(diagnosis: Diagnosis) -> list[str]:
    read = diagnosis.input
    return [
        *(f"{s.source}: {counted(s.lines, 'line')}, {counted(s.records, 'record')}" for s in read.sources),
        *(f"{skip.source}: skipped, {skip.reason}" for skip in read.skipped if not skip.lost),
    ]


def sentence(text: str) -> str:
    """Ends the text with a full stop. Its first word may be a member's name, so few words get a capital."""
    if text.partition(" ")[0] in ("the", "a", "no", "only", "all", "nothing", "this", "it", "its", "logs", "times"):
        text = text[0].upper() + text[1:]
    return text if not text or text.endswith((".", "?", "!")) else f"{text}."
