"""The end of the report: advice, assumptions, what was read, what is left to --verbose, and the gate."""

from collections.abc import Iterator, Set

from etcdlogdoctor.diagnosis import Diagnosis, Finding
from etcdlogdoctor.reports import coverage, wording
from etcdlogdoctor.reports.database import database_facts, is_part_of_the_fault
from etcdlogdoctor.reports.places import Places
from etcdlogdoctor.reports.quotes import excerpt
from etcdlogdoctor.reports.story import story_of
from etcdlogdoctor.reports.terminal.answer import MAX_CAUTIONS
from etcdlogdoctor.reports.terminal.screen import Screen
from etcdlogdoctor.words import counted, listed

MAX_UNEXPLAINED = 2
MAX_AT_THE_GATE = 8
_ROWS_FOR_COUNTS = 2


class SmallPrint:
    def __init__(self, screen: Screen, diagnosis: Diagnosis, told: Set[str], *, verbose: bool) -> None:
        self._screen, self._diagnosis, self._told, self._verbose = screen, diagnosis, told, verbose

    def show(self, *, rows: int | None) -> None:
        """With a limit on the rows of the whole report, what does not fit is counted."""
        screen, diagnosis = self._screen, self._diagnosis
        for caution in wording.cautions(diagnosis, story_of(diagnosis))[MAX_CAUTIONS:]:
            screen.caution(caution)
        untold = [one for one in diagnosis.findings if one.role != "advisory" and one.id not in self._told]
        at_the_gate = self._at_the_gate(untold)
        for finding in at_the_gate:
            screen.row("Also", wording.with_status(finding, diagnosis), tag=finding.rule)

        read, gate, remarks = self._read(), self._gate(), dict(self._remarks())
        room = rows and rows - read.rows - gate.rows - _ROWS_FOR_COUNTS
        left_out = [remarks[part] for part in screen.add_what_fits(list(remarks), rows=room)]
        screen.add(read)
        if not self._verbose:
            self._count_the_rest(len(untold) - len(at_the_gate), left_out)
        screen.add(gate)

    def _at_the_gate(self, untold: list[Finding]) -> list[Finding]:
        """What is ignored stays in sight, and so does what trips the gate and belongs to no fault that was told."""
        effects = {one.id for chain in story_of(self._diagnosis).faults for one in chain.findings}
        tripping = [one for one in untold if one.id in self._diagnosis.gate.tripped_by and one.id not in effects]
        ignored = {one.rule: one for one in reversed(untold) if one.ignored}
        return [] if self._verbose else [*tripping[:MAX_AT_THE_GATE], *ignored.values()]

    def _remarks(self) -> Iterator[tuple[Screen, str]]:
        """Each with the word under which it is counted, the most useful first."""
        diagnosis, places = self._diagnosis, Places(self._diagnosis)
        advisories = {one.summary: one for one in diagnosis.findings if one.role == "advisory" and not self._verbose}
        warnings = [one for one in advisories.values() if one.severity != "info"]
        yield from ((self._part("Advice", one.summary, "yellow", one.rule), "note") for one in warnings)
        yield from ((self._part("Note", places.within(note)), "note") for note in coverage.notes(diagnosis))
        database = diagnosis.cluster.database
        is_urgent = database is not None and is_part_of_the_fault(database, story_of(diagnosis))
        if database and not (is_urgent and self._told):  # else it stands beside the fault
            facts = database_facts(database, with_writers=self._verbose or is_urgent or bool(database.full_at))
            yield from ((self._part("Space", fact), "note") for fact in facts)
        for item in () if self._verbose else diagnosis.unexplained[:MAX_UNEXPLAINED]:
            times = f" ({item.count:,} times)" if item.count > 1 else ""
            yield self._part("No rule", f'"{excerpt(item.message, 110)}"{times}'), "unexplained message"
        for one in (one for one in advisories.values() if one not in warnings):
            yield self._part("Advice", one.summary, "dim", one.rule), "note"

    def _read(self) -> Screen:
        part, diagnosis = self._screen.part(), self._diagnosis
        scope = coverage.scope(diagnosis)
        is_one_row = part.margin + len(", ".join(scope)) <= part.width
        for at, text in enumerate([", ".join(scope)] if is_one_row else scope):
            part.row("" if at else "Read", text, "dim")
        if diagnosis.verdict == "unknown" and (extent := coverage.extent(diagnosis)):
            part.row("", extent, "dim")
        return part

    def _gate(self) -> Screen:
        part = self._screen.part()
        for at, text in enumerate(coverage.gate(self._diagnosis)):
            part.row("" if at else "Gate", text, "dim")
        return part

    def _count_the_rest(self, findings: int, left_out: list[str]) -> None:
        diagnosis = self._diagnosis
        counts = {
            "other finding": findings,
            "unexplained message": max(0, len(diagnosis.unexplained) - MAX_UNEXPLAINED),
            "harmless warning": sum(item.count for item in diagnosis.harmless),
            "skipped file": sum(not skip.lost for skip in diagnosis.input.skipped),
        }
        for noun in left_out:
            counts[noun] = counts.get(noun, 0) + 1
        if hidden := [counted(count, noun) for noun, count in counts.items() if count]:
            self._screen.row("More", f"--verbose adds {listed(hidden)}.", "dim")

    def _part(self, label: str, text: str, style: str = "dim", tag: str = "") -> Screen:
        part = self._screen.part()
        part.row(label, text, style, tag=tag)
        return part
