"""The witness is not the culprit, unless it blames everyone."""

from collections import defaultdict
from collections.abc import Sequence

from etcdlogdoctor.reasoning.history import NO_LEADER_FOR, History
from etcdlogdoctor.reasoning.roster import Node
from etcdlogdoctor.reasoning.spells import Spell
from etcdlogdoctor.scan.summary import WRITER

_TOGETHER = 6.0  # probes are five seconds apart
_MAX_ACCUSATIONS = 2000


def shift_blame(spells: Sequence[Spell], history: History) -> None:
    """Where either end may be at fault, a member that blames all its peers is itself the one that is cut off."""
    by_rule: dict[str, list[Spell]] = defaultdict(list)
    for spell in spells:
        if spell.member and spell.subject != WRITER and spell.member not in spell.witnesses:
            by_rule[spell.rule.id].append(spell)
    for accusations in by_rule.values():
        if len(accusations) <= _MAX_ACCUSATIONS:
            verdicts = [(spell, _culprit(spell, accusations, history)) for spell in accusations if spell.episode.mutual]
            for spell, culprit in verdicts:
                if culprit is not spell.member and spell.member:
                    spell.accused, spell.member = [spell.member], culprit


def _culprit(spell: Spell, accusations: list[Spell], history: History) -> Node | None:
    member, began = spell.member, spell.episode.first
    if member and history.life(member).latest("stop") and history.is_planned(member, began):
        return member
    if member and spell.witnesses and _is_on_losing_side(spell, spell.witnesses[0], member, history):
        return spell.witnesses[0]
    now = [other for other in accusations if other.overlaps(spell, _TOGETHER)]
    own = [other for other in now if other.witnesses == spell.witnesses]
    accused = {other.member for other in own if other.member}
    peers = {node for node in history.voters if node not in spell.witnesses} if history.voters else accused
    if not peers or not accused >= peers or not all(other.episode.mutual for other in own):
        return member
    if not spell.witnesses:  # the lines of a mixed stream blame everyone, and do not say who wrote them
        return None if len(accused) > 2 else member

    witness = spell.witnesses[0]
    theirs = [other for other in now if other.witnesses and other.witnesses[0] in accused]
    if len(accused) == 1:
        return None if theirs and all(other.episode.mutual for other in theirs) else member
    # A peer whose log ends before it is blamed may really be dead.
    are_alive = all(not node.passages or (history.life(node).last or 0) >= (began or 0) - _TOGETHER for node in accused)
    blame_each_other = any(other.member is not witness and other.episode.count > 2 for other in theirs)
    return witness if are_alive and not blame_each_other else member


def _is_on_losing_side(spell: Spell, witness: Node, accused: Node, history: History) -> bool:
    """Of two members that miss each other, the one left without a leader is the one that is cut off."""
    own, theirs = history.life(witness), history.life(accused)
    since = own.leaderless_since or 0
    is_meanwhile = own.lacks_leader and (spell.episode.last or 0) >= since
    return is_meanwhile and theirs.leader is not None and (theirs.last or 0) >= since + NO_LEADER_FOR
