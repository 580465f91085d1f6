"""Within an incident, the occurrences of one rule and member become one finding."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec import Struct, field

from etcdlogdoctor.diagnosis import RANK, Role, Severity
from etcdlogdoctor.model.members import MemberIdentity
from etcdlogdoctor.reasoning.occurrences import Occurrence
from etcdlogdoctor.rulebook.model import Rule
from etcdlogdoctor.rulebook.texts import first_said

MAX_MEMBERS = 12  # for one rule; members beyond that are reported together


class DraftFinding(Struct, eq=False):
    rule: Rule
    member: MemberIdentity | None
    occurrences: list[Occurrence]
    main: Occurrence  # the one that speaks for it
    causes: list["DraftFinding"] = field(default_factory=list)
    role: Role = "context"
    rank_reason: str | None = None
    same_as: "DraftFinding | None" = None  # the one that speaks for it, of the same trouble on several members
    alike: list["DraftFinding"] = field(default_factory=list)  # those that it speaks for
    affected: str | None = None  # their members and its own, as a sentence names them

    @property
    def severity(self) -> Severity:
        return self.main.severity

    def choose_main(self) -> None:
        """An active alarm before a resolved one, then the worst, then the latest."""
        self.main = max(self.occurrences, key=lambda one: (one.is_alarm, RANK[one.severity], one.span.end))

    def ancestry(self) -> set["DraftFinding"]:
        """Itself, its causes, and theirs."""
        found, pending = set(), [self]
        while pending:
            if (current := pending.pop()) not in found:
                found.add(current)
                pending += current.causes
        return found


def drafts_of(occurrences: Sequence[Occurrence]) -> list[DraftFinding]:
    """An advisory is given once for all members of which it says the same."""
    by_rule: dict[str, dict[object, DraftFinding]] = defaultdict(dict)
    for occurrence in sorted(occurrences, key=lambda one: (not one.is_alarm, -RANK[one.severity], -one.episode.count)):
        rule, member = occurrence.rule, occurrence.member
        if rule.is_advisory or not (member and member.label):
            member = None
        key = first_said(rule.title, occurrence.values) if rule.is_advisory else member
        own = by_rule[rule.id]
        if key not in own and len(own) >= MAX_MEMBERS:
            key = member = None
        own.setdefault(key, DraftFinding(rule, member, [], occurrence)).occurrences.append(occurrence)
    drafts = [draft for own in by_rule.values() for draft in own.values()]
    for draft in drafts:
        draft.choose_main()
    return drafts
