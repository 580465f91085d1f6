"""Groups the spells of one rule and member into a case, which becomes a finding."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from etcdlogdoctor.diagnosis import RANK, Role, Severity
from etcdlogdoctor.reasoning.roster import Node
from etcdlogdoctor.reasoning.spells import Spell
from etcdlogdoctor.rulebook.model import Rule
from etcdlogdoctor.rulebook.texts import first_said

MAX_CASES = 12  # for one rule; members beyond that are reported together


@dataclass(eq=False)
class Case:
    """A finding in the making."""

    rule: Rule
    member: Node | None
    spells: list[Spell]
    causes: list["Case"] = field(default_factory=list)
    role: Role = "context"
    rank_reason: str | None = None

    @property
    def main(self) -> Spell:
        """The spell that speaks for it: an active alarm before a resolved one, then the worst, then the latest."""
        return max(self.spells, key=lambda spell: (is_alarm(spell), RANK[spell.severity], spell.episode.last or 0))

    @property
    def severity(self) -> Severity:
        return self.main.severity

    def ancestry(self) -> set["Case"]:
        """Itself, its causes, and theirs."""
        found, pending = set(), [self]
        while pending:
            if (current := pending.pop()) not in found:
                found.add(current)
                pending += current.causes
        return found


def is_alarm(spell: Spell) -> bool:
    return spell.resolution is None and spell.severity != "info"


def cases_of(spells: Sequence[Spell]) -> list[Case]:
    """An advisory is given once for all members of which it says the same."""
    cases: dict[str, dict[object, Case]] = {}
    for spell in sorted(spells, key=lambda spell: (not is_alarm(spell), -RANK[spell.severity], -spell.episode.count)):
        rule, own = spell.rule, cases.setdefault(spell.rule.id, {})
        member = spell.member if spell.member and spell.member.label and not rule.as_of else None
        key = first_said(rule.title, spell.values) if rule.as_of else member
        if key not in own and len(own) >= MAX_CASES:
            key = member = None
        own.setdefault(key, Case(rule, member, [])).spells.append(spell)
    return [case for own in cases.values() for case in own.values()]
