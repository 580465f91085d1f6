"""Each fault with its proof, its meaning and its fix."""

from collections.abc import Iterator

from etcdlogdoctor.diagnosis import RANK, Diagnosis, Finding
from etcdlogdoctor.reports import wording
from etcdlogdoctor.reports.database import database_facts, is_part_of_the_fault
from etcdlogdoctor.reports.incident_facts import by_finding, incident_facts
from etcdlogdoctor.reports.places import Places
from etcdlogdoctor.reports.quotes import excerpt, quoted
from etcdlogdoctor.reports.story import Chain, Story
from etcdlogdoctor.reports.terminal.fix import show_plan
from etcdlogdoctor.reports.terminal.screen import Screen
from etcdlogdoctor.reports.times import clock
from etcdlogdoctor.words import sentence

MAX_OTHERS = MAX_EFFECTS = 3
MAX_QUOTE = 135  # two rows


class Faults:
    def __init__(self, screen: Screen, diagnosis: Diagnosis, story: Story) -> None:
        self._screen, self._diagnosis, self._story = screen, diagnosis, story
        self._places, self._incidents = Places(diagnosis), by_finding(incident_facts(diagnosis))
        self._said: set[str] = set()  # two faults of one kind are explained once
        self.told: set[str] = set()  # the ids of the findings that have been shown

    def first(self) -> Screen:
        return self._proof(self._story.faults[0]) if self._story.faults else self._screen.part()

    def others_in_brief(self) -> Screen:
        part = self._screen.part()
        for at, chain in enumerate(self._story.faults[1 : MAX_OTHERS + 1]):
            self._name(part, "" if at else "Also", chain.head, is_plain=True)
            self.told.update(one.id for one in chain.alike)
        return part

    def about_first(self) -> list[Screen]:
        """The most useful first."""
        return [part for chain in self._story.faults[:1] for part in self._about(chain) if part.rows]

    def first_fix(self) -> Screen:
        return self._fix(self._story.faults[0]) if self._story.faults else self._screen.part()

    def tip(self) -> Screen:
        part, step = self._screen.part(), self._diagnosis.next_evidence
        if step and step.command and self._story.plans:
            part.gap()
            part.row("Tip", step.text)
            part.verbatim(part.margin + 2, step.command, "cyan")
        return part

    def others(self) -> Iterator[Screen]:
        """Every one that lasts, since each may have a fix of its own."""
        for chain in (chain for chain in self._story.faults[1:] if not chain.head.resolved):
            heading = self._screen.part()
            heading.heading(f"Another fault: {self._summary(chain.head)}")
            yield from (heading, self._proof(chain), *self._about(chain), self._fix(chain))

    def _proof(self, chain: Chain) -> Screen:
        part, head = self._screen.part(), chain.head
        self.told.update(one.id for one in (head, *chain.alike))
        for evidence in head.evidence[:1]:
            facts = [self._places.of(evidence), clock(evidence.time, self._diagnosis.input)]
            facts += [f"one of {head.count:,} lines"] if head.count > 1 else []
            part.row("Proof", ", ".join(filter(None, facts)), "cyan", tag=head.rule)
            part.row("", quoted(evidence, MAX_QUOTE))
        if head is not chain.root:
            self._name(part, "Cause", chain.root)
        if head.resolved and head.resolution:
            part.row("Over", sentence(excerpt(self._places.within(head.resolution), MAX_QUOTE)))
        if head.ignored:
            part.row("Gate", wording.ignored(head))
        return part

    def _about(self, chain: Chain) -> Iterator[Screen]:
        head = chain.head
        yield self._rows("Meaning", head.explanation.split("\n\n"))
        yield self._rows("Details", [self._places.within(detail) for detail in head.details])
        database = self._diagnosis.cluster.database
        if database and is_part_of_the_fault(database, self._story):
            yield self._rows("Space", database_facts(database))
        yield self._effects(chain)
        yield self._rows("Unknown", [head.unknown] if head.unknown and not head.resolved else [])

    def _effects(self, chain: Chain) -> Screen:
        """The worst of each rule. They have no times, which for something chronic may lie before its cause."""
        part, head = self._screen.part(), chain.head
        effects = [one for depth, one in chain.links if depth and one is not head and one.severity != "info"]
        worst: dict[str, Finding] = {}
        for effect in sorted(effects, key=lambda one: -RANK[one.severity]):
            if head.resolved or not effect.resolved:
                worst.setdefault(effect.rule, effect)
        for at, effect in enumerate(list(worst.values())[:MAX_EFFECTS]):
            self._name(part, "" if at else "Effects", effect, is_plain=head.resolved)
        return part

    def _fix(self, chain: Chain) -> Screen:
        part = self._screen.part()
        for plan in self._story.plans:
            if plan.findings[0] in chain.findings:
                part.heading(wording.fix_title(plan, self._diagnosis, self._story))
                show_plan(part, plan.steps)
        if chain.head.planned_in and not part.rows:
            part.row("Fix", "The steps of the first fix cover this fault too.")
        return part

    def _rows(self, label: str, texts: list[str]) -> Screen:
        part = self._screen.part()
        for text in (text for text in texts if text and text not in self._said):
            part.row("" if part.rows else label, text)
            self._said.add(text)
        return part

    def _name(self, part: Screen, label: str, finding: Finding, *, is_plain: bool = False) -> None:
        notes = ["over"] if finding.resolved and not is_plain else []
        notes += [wording.ignored(finding)] if finding.ignored else []
        part.row(label, self._summary(finding) + (f" ({'; '.join(notes)})" if notes else ""), tag=finding.rule)
        self.told.add(finding.id)

    def _summary(self, finding: Finding) -> str:
        facts = self._incidents.get(finding.id)
        return f"{finding.summary}, in {facts.cluster}" if facts and facts.incident.cluster_index else finding.summary
