"""Findings in a terminal: chains of causes with their proof, and the steps of a fix."""

from collections.abc import Sequence

from etcdlogdoctor.diagnosis import Diagnosis, Finding, Step
from etcdlogdoctor.reports import wording
from etcdlogdoctor.reports.inert import printable
from etcdlogdoctor.reports.story import Chain, branches
from etcdlogdoctor.reports.terminal.screen import STYLES, Screen
from etcdlogdoctor.reports.units import clock, excerpt, one_line

MAX_LISTED = 8  # findings in one list, without --verbose
MAX_DEPTH = 4
MIN_QUOTE, MAX_ROOT_QUOTE = 36, 200
MAX_SOURCE = 32  # a longer path loses the folders that all sources share


class FindingPrinter:
    def __init__(self, screen: Screen, diagnosis: Diagnosis, verbose: bool) -> None:
        self._screen, self._diagnosis, self._verbose = screen, diagnosis, verbose
        times = [clock(finding.first_seen, diagnosis.input) for finding in diagnosis.findings]
        self._margin = max((len(time) + 4 for time in times if time), default=2)
        self._shared_folders = _shared_folders([source.source for source in diagnosis.input.sources])

    def chain(self, chain: Chain) -> None:
        screen, root = self._screen, chain.root
        self._list(chain.links, quotes=True)
        if root.details:
            screen.gap()
        for detail in root.details:
            screen.paragraph(detail, lead=[("  - ", "dim")])
        paragraphs = [*root.explanation.split("\n\n"), root.unknown]
        if self._verbose:
            paragraphs += [root.rank_reason and f"Ranked here: {root.rank_reason}", root.docs and f"See {root.docs}"]
        for paragraph in filter(None, paragraphs):
            screen.gap()
            screen.indented(2, paragraph)

    def briefly(self, title: str, findings: Sequence[Finding]) -> None:
        if findings:
            self._screen.heading(title)
            self._list([(0, finding) for finding in findings], quotes=False)

    def _list(self, links: Sequence[tuple[int, Finding]], *, quotes: bool) -> None:
        hidden = 0
        for index, (depth, finding) in enumerate(links):
            if index < MAX_LISTED or self._verbose or finding.ignored:
                self._finding(finding, min(depth, MAX_DEPTH), quotes)
            else:
                hidden += 1
        if hidden:
            self._screen.indented(self._margin, f"and {hidden} more; --verbose lists them", "dim")

    def _finding(self, finding: Finding, depth: int, quotes: bool) -> None:
        screen = self._screen
        is_root = quotes and not depth
        corner = "  " * (depth - 1) + ("└ " if screen.unicode else "> ") if depth else ""
        time = "" if finding.role == "advisory" else clock(finding.first_seen, self._diagnosis.input)
        margin = 2 if finding.role == "advisory" else self._margin
        calm = finding.resolved or finding.ignored or finding.severity == "info"
        style = STYLES[finding.severity] if is_root and not calm else ""
        lead = [(f"  {time}".ljust(margin) + corner, "dim")]
        indent = margin + len(corner)
        whole = wording.with_status(finding, self._diagnosis)
        status = wording.status(finding, self._diagnosis)
        if not status or indent + len(whole) + 2 + len(finding.rule) <= screen.width:
            screen.paragraph(whole, style, lead=lead, tag=finding.rule)
        else:
            screen.paragraph(finding.summary, style, lead=lead)
            screen.paragraph(status, "dim", lead=[(" " * indent, "")], tag=finding.rule)

        if self._verbose:
            for evidence in finding.evidence:
                screen.indented(indent, wording.place(evidence), "cyan")
                screen.verbatim(indent + 2, evidence.text, "dim")
            for text in filter(None, () if is_root else (*finding.details, finding.explanation, finding.unknown)):
                screen.indented(indent, text)
        elif quotes:
            self._quotes(finding, indent, is_root)

    def _quotes(self, finding: Finding, indent: int, is_root: bool) -> None:
        screen = self._screen
        distinct = {evidence.message: evidence for evidence in reversed(finding.evidence)}
        for evidence in [item for item in finding.evidence if distinct[item.message] is item][: 2 if is_root else 1]:
            place = printable(one_line(wording.place(evidence).removeprefix(self._shared_folders)))
            room = screen.width - indent - len(place) - 3
            lead = [(" " * indent, ""), (f"{place} ", "cyan")]
            if room < MIN_QUOTE:
                screen.line(lead[0], (place, "cyan"))
                lead, room = lead[:1], max(screen.width - indent - 2, MIN_QUOTE)
            quote = excerpt(evidence.message, MAX_ROOT_QUOTE if is_root else room)
            screen.paragraph(f'"{quote}"', "dim", lead=lead, indent=indent)


def _shared_folders(paths: Sequence[str]) -> str:
    if max(map(len, paths), default=0) <= MAX_SOURCE:
        return ""
    folders = (paths[0][: index + 1] for index, character in enumerate(paths[0]) if character in "/\\")
    return max((folder for folder in folders if all(path.startswith(folder) for path in paths)), key=len, default="")


def show_plan(screen: Screen, steps: tuple[Step, ...]) -> None:
    digits = len(str(len(steps)))
    for heading, run in branches(steps):
        if heading:
            screen.gap()
            screen.indented(2, heading, "bold")
        for number, step in run:
            margin = f"{'    ' if heading else '  '}{number:>{digits}}  "
            lead = [(margin, "bold"), *([("DESTRUCTIVE  ", "bold red")] if step.destructive else [])]
            screen.paragraph(step.text, lead=lead, indent=len(margin))
            if erases := wording.erases(step):
                screen.indented(len(margin), erases, "red")
            if step.command:
                screen.verbatim(len(margin) + 2, step.command, "cyan")
