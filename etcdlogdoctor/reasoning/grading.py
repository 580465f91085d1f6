"""Gives each spell its values and its severity."""

from collections.abc import Mapping, Sequence
from typing import Any

from etcdlogdoctor.reasoning.history import History
from etcdlogdoctor.reasoning.policy import Policy
from etcdlogdoctor.reasoning.roster import unique
from etcdlogdoctor.reasoning.spells import Spell
from etcdlogdoctor.rulebook.conditions import ALWAYS
from etcdlogdoctor.units import Seconds

_SAME_EVENT = 60.0


def graded(spells: Sequence[Spell], history: History, cluster_values: Mapping[str, Any], policy: Policy) -> list[Spell]:
    """The spells for which a level of their rule holds, and that no other rule explains better."""
    firing = []
    for spell in spells:
        spell.values = {**_values(spell, history), **cluster_values}
        levels = spell.rule.severity
        level = next((level for level, condition in levels if condition.holds(spell.values)), None)
        if spell.episode.fatal and levels[0][1] != ALWAYS:
            level = "critical"  # however rare the message, it ended the process
        if level:
            spell.severity = level
            firing.append(spell)
    firing = _without_ruled_out(firing)
    for spell in firing:
        spell.severity = policy.severities.get(spell.rule.id, spell.severity)
    return firing


def _without_ruled_out(spells: Sequence[Spell]) -> list[Spell]:
    def is_ruled_out(spell: Spell) -> bool:
        return any(
            other.rule.id in spell.rule.ruled_out_by
            and (other.member is spell.member or not (other.member and spell.member))
            and other.overlaps(spell, _SAME_EVENT)
            and (other.severity != "info" or spell.severity == "info")
            and (spell.episode.last or 0) <= other.end + _SAME_EVENT  # what is over hides nothing that goes on
            and not (spell.episode.fatal and not (other.episode.fatal and other.end >= spell.end))
            for other in spells
        )

    return [spell for spell in spells if not (spell.rule.ruled_out_by and is_ruled_out(spell))]


def _values(spell: Spell, history: History) -> dict[str, Any]:
    episode, member = spell.episode, spell.member
    values = episode.values | dict(episode.tags)
    values |= {burst.name: episode.has_burst(burst) for burst in spell.rule.bursts}
    start, end = episode.first or 0, episode.last or 0
    values |= {
        "count": episode.count,
        "span": Seconds(episode.span),
        "resolved": spell.resolution is not None,
        "witnesses": sorted(unique(node.label for node in spell.witnesses if node is not member and node.label)),
        "isolated": bool(spell.accused),
        "leaderless": Seconds(
            max(
                (last - first for first, last in history.leaderless if first <= end + 2 and start <= last + 2),
                default=0,
            )
        ),
    }
    if member is None:
        return values | {"member": None}
    settings = member.settings
    listed = str(settings.get("initial-cluster", ""))
    own = {
        "version": settings.get("version"),
        "cluster-id": member.cluster_id,
        "data-dir": settings.get("data-dir"),
        "peer-url": ",".join(member.urls),
        "client-url": settings.get("advertise-client-urls"),
        "initial-cluster": listed,
        "initial-cluster-names": unique(entry.partition("=")[0] for entry in listed.split(",") if "=" in entry),
    }
    listed_id = next((member_id for member_id in history.voter_ids if member_id in member.ids), None)
    return (
        {name: value for name, value in own.items() if value}
        | values
        | {
            "member": member.label,
            "member-id": spell.subject if spell.subject in member.ids and not member.passages else member.id,
            "listed-id": listed_id if listed_id != member.id else None,
            "restarted": history.restarted_after(member, episode.quotes[0]),
            "planned": history.is_planned(member, episode.first),
        }
    )
