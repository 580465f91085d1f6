"""Gathers what all logs say about one rule and one member into spells of trouble."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from etcdlogdoctor.diagnosis import Severity
from etcdlogdoctor.reasoning.passages import Passage, runs_on_after
from etcdlogdoctor.reasoning.roster import Node, Roster
from etcdlogdoctor.rulebook.model import Rule, Rulebook
from etcdlogdoctor.scan.episodes import Episode, LogLine
from etcdlogdoctor.scan.summary import CLUSTER, NAMED, UNKNOWN, WRITER, Key

ONE_OF_SEVERAL = "mixed"  # the writer of a line in a mixed stream, whom no other member's recovery may clear


@dataclass(eq=False)
class Spell:
    rule: Rule
    member: Node | None
    episode: Episode
    subject: str = UNKNOWN  # as the record gave it
    witnesses: list[Node] = field(default_factory=list)  # who wrote it
    silences: dict[object, float] = field(default_factory=dict)  # for how long each log runs on after it
    writers: dict[LogLine, Node] = field(default_factory=dict)
    accused: list[Node] = field(default_factory=list)  # by an isolated member
    is_whole: bool = False  # a measure has already drawn its bounds
    resolution: str | None = None
    resolved_at: float | None = None
    severity: Severity = "info"
    values: dict[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.writers |= {quote: node for node in self.witnesses for quote in self.episode.quotes}

    @property
    def end(self) -> float:
        """Until when it was active."""
        return float("inf") if self.resolution is None else self.resolved_at or self.episode.last or float("inf")

    def overlaps(self, other: "Spell", slack: float) -> bool:
        one, two = self.episode, other.episode
        if one.first is None or one.last is None or two.first is None or two.last is None:
            return True
        return one.first <= two.last + slack and two.first <= one.last + slack


def spells_of(passages: Sequence[Passage], roster: Roster, rulebook: Rulebook) -> list[Spell]:
    """One for each episode of each run, as its writer saw it."""
    logs: dict[object, list[Passage]] = defaultdict(list)
    for passage in passages:
        logs[passage.stream].append(passage)
    spells = []
    for passage in passages:
        owner = roster.writer(passage)
        log = owner.passages if owner and passage in owner.passages else logs[passage.stream]
        for key, episodes in passage.run.hits.items():
            writer, member = parties(passage, key, roster)
            is_unsigned = key.subject == WRITER and passage.stream.is_mixed and not writer
            for episode in episodes:
                own = Episode()  # a copy, since --follow reasons again and again from the same summary
                own.absorb(episode)
                subject, witnesses = ONE_OF_SEVERAL if is_unsigned else key.subject, [writer] if writer else []
                silences: dict[object, float] = {owner or passage.stream: runs_on_after(log, own.last)}
                spells.append(Spell(rulebook.rules[key.rule], member, own, subject, witnesses, silences))
    return spells


def parties(passage: Passage, key: Key, roster: Roster) -> tuple[Node | None, Node | None]:
    writer = roster.writer(passage, signed=key.signed)
    if key.subject in (WRITER, CLUSTER, UNKNOWN):
        return writer, writer if key.subject == WRITER else None
    member = roster.find(key.subject)
    # A connection from the writer's own address is a local client's.
    is_local = (
        member is not None
        and member is writer
        and key.subject.removeprefix(NAMED) not in (*member.ids, member.name, *member.aliases)
    )
    return writer, None if is_local else member


def merged(spells: Iterable[Spell]) -> list[Spell]:
    """Spells of one rule and member that are close in time become one."""
    groups: dict[tuple[str, Node | None], list[Spell]] = defaultdict(list)
    for spell in spells:
        groups[spell.rule.id, spell.member].append(spell)
    blamed = Counter(rule for rule, member in groups if member)
    for (rule, member), group in groups.items():
        if member and blamed[rule] == 1 and (rule, None) in groups:
            # What names nobody, such as a client's error, joins the one member that is blamed at the time.
            rest: list[Spell] = []
            for spell in groups[rule, None]:
                is_near = spell.subject != ONE_OF_SEVERAL and any(
                    spell.overlaps(own, spell.rule.gap) for own in group if own.member
                )
                (group if is_near else rest).append(spell)
            groups[rule, None] = rest
    return [spell for (_, member), group in groups.items() for spell in _chained(group, member)]


def _chained(group: list[Spell], member: Node | None) -> Iterator[Spell]:
    current: Spell | None = None
    seen: dict[tuple[Node, float], str] = {}
    for spell in sorted(group, key=lambda spell: (spell.episode.first or 0, spell.episode.quotes[0][:3])):
        spell.member = member
        _discount_copies(spell, seen)
        if current is None or spell.is_whole or current.is_whole or not current.overlaps(spell, spell.rule.gap):
            yield from [current] if current else []
            current = spell
            continue
        current.episode.absorb(spell.episode)
        current.witnesses += [node for node in spell.witnesses if node not in current.witnesses]
        current.accused += spell.accused
        current.writers |= spell.writers
        for owner, silence in spell.silences.items():
            current.silences[owner] = min(silence, current.silences.get(owner, silence))
        current.subject = spell.subject if current.subject == UNKNOWN or spell.subject == WRITER else current.subject
    yield from [current] if current else []


def _discount_copies(spell: Spell, seen: dict[tuple[Node, float], str]) -> None:
    """A record that one member wrote at the same microsecond in two files is one record."""
    episode, source = spell.episode, spell.episode.quotes[0].source
    for writer in spell.witnesses:
        fresh = [
            time for time in episode.times if time.is_integer() or seen.setdefault((writer, time), source) == source
        ]
        episode.count -= len(episode.times) - len(fresh)
        episode.times = type(episode.times)("d", fresh)
