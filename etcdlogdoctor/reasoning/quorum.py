"""Whether a majority still works together at the end of the logs."""

from collections.abc import Sequence

from etcdlogdoctor.diagnosis import Quorum
from etcdlogdoctor.reasoning.history import History, Life
from etcdlogdoctor.reasoning.roster import Node
from etcdlogdoctor.reasoning.spells import Spell

UNREACHABLE = "peer-unreachable"  # the rule whose findings say that a member is not there
_NO_LEADER_FOR = 3.0  # longer than an election takes


def silent_members(spells: Sequence[Spell], history: History) -> dict[Node, float | None]:
    """Those that their peers miss and that do not log any more, with the time since when."""
    silent = {}
    for spell in spells:
        if spell.rule.id == UNREACHABLE and spell.member and not spell.resolution:
            life = history.life(spell.member)
            # Without its own log, a member may be fine and its witness cut off.
            is_credible = not spell.episode.mutual or any(
                history.life(node).leader for node in spell.witnesses if node is not spell.member
            )
            is_gone = (
                (life.last or 0) < (spell.episode.last or 0) - 1
                if spell.member.passages
                else is_credible and spell.episode.count > 1
            )
            if is_gone and any(node is not spell.member for node in spell.witnesses):
                silent[spell.member] = spell.episode.first
    return silent


def judge_quorum(history: History, silent: dict[Node, float | None]) -> tuple[Quorum, str]:
    voters = history.voters
    lives = [life for life in history.lives if life.node not in silent and (voters is None or life.node in voters)]
    lost = [life for life in lives if _has_no_leader(life)]
    led = [life for life in lives if life.leader]
    if voters is None:
        if lost and not led:
            return (
                "unknown",
                f"{_names([life.node for life in lost])} has no leader, but the log does not show the others.",
            )
        return "unknown", "The log does not show how many members there are."

    needed = len(voters) // 2 + 1
    down = [node for node in voters if node in silent or history.life(node).has_ended]
    out = down + [life.node for life in lost]
    if len(voters) - len(out) < needed:
        if not lost and all(
            node not in silent and history.life(node).latest("stop", "crash") is history.life(node).latest("stop")
            for node in down
        ):
            return "unknown", "The logs end with the members being stopped."
        parts = [f"{_names(down)} down"] * bool(down) + [
            f"{_names([life.node for life in lost])} without a leader"
        ] * bool(lost)
        return "lost", f"{needed} of {len(voters)} must work together: {'; '.join(parts)}."
    since = max((life.leaderless_since or 0 for life in lost), default=0)
    if len(led) >= needed or any((life.last or 0) >= since + _NO_LEADER_FOR for life in led):
        return "survives", f"{_names([life.node for life in led])} still had a leader when last heard."
    if lost:
        return (
            "unknown",
            f"{_names([life.node for life in lost])} has no leader. The others' logs would show whether they have one.",
        )
    return "unknown", "No log shows a running member that has a leader."


def _has_no_leader(life: Life) -> bool:
    since = life.leaderless_since
    return since is not None and life.latest("no-leader") is not None and (life.last or 0) - since >= _NO_LEADER_FOR


def _names(nodes: Sequence[Node]) -> str:
    return ", ".join(node.label or "this member" for node in nodes)
