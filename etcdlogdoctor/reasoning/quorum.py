"""Whether a majority still works together at the end of the logs."""

from collections.abc import Iterable, Mapping, Sequence

from etcdlogdoctor.diagnosis import Cluster, Quorum
from etcdlogdoctor.reasoning.history import NO_LEADER_FOR, History, Life
from etcdlogdoctor.reasoning.roster import Node
from etcdlogdoctor.reasoning.spells import Spell
from etcdlogdoctor.reasoning.times import periods

UNREACHABLE = "peer-unreachable"  # the rule whose findings say that a member is not there
_SURELY_NOTICED = 10.0  # by then a member that lost its majority has said so
_STILL_CURRENT = 60.0

Silent = Mapping[Node, float | None]


def silent_members(spells: Sequence[Spell], history: History) -> Silent:
    """Those that their peers miss and that do not log any more, with the time since when."""
    silent = {}
    for spell in spells:
        member, episode = spell.member, spell.episode
        witnesses = [node for node in spell.witnesses if node is not member]
        if spell.rule.id != UNREACHABLE or spell.resolution or member is None or not witnesses:
            continue
        # Timeouts prove nothing if the witness may itself be cut off.
        is_credible = not episode.mutual or any(history.life(node).leader for node in witnesses)
        is_quiet = (history.life(member).last or 0) < (episode.last or 0) - 1 if member.passages else episode.count > 1
        if is_credible and is_quiet:
            silent[member] = episode.first
    return silent


def cluster_of(history: History, silent: Silent) -> Cluster:
    quorum, reason = _judge(history, silent)
    election = history.elections[-1] if history.elections else None
    leader = history.roster.find(election.about) if election and quorum == "survives" else None
    # While a majority keeps its leader, one member's search for one is not the cluster's.
    leaderless = [span for span in history.leaderless if quorum != "survives" or span[1] < (history.end or 0)]
    return Cluster(
        quorum,
        reason,
        voters=len(history.voters) if history.voters else None,
        leader=leader.label if leader and leader not in silent else None,
        term=election.term if election else None,
        leaderless=periods(leaderless),
    )


def _judge(history: History, silent: Silent) -> tuple[Quorum, str]:
    voters = history.voters
    if voters is None:
        return "unknown", "The log does not show how many members there are."
    if history.has_several_clusters:
        return "unknown", "The logs come from more than one cluster. Give each cluster's logs on their own."
    needed = len(voters) // 2 + 1
    down = [history.life(node) for node in voters if node in silent or history.life(node).ending]
    up = [history.life(node) for node in voters if history.life(node) not in down]
    lost = [life for life in up if life.lacks_leader]
    down_at = max((silent.get(life.node) or life.last or 0 for life in down), default=0)
    trouble_at = max([down_at, *(life.leaderless_since or 0 for life in lost)])
    heard_since = trouble_at if lost else down_at - _STILL_CURRENT
    led = [life for life in up if life.leader and (life.last or 0) >= heard_since]

    # A member that goes on with a leader outweighs logs that merely end badly: they may be of earlier runs.
    goes_on = any((life.last or 0) >= trouble_at + _SURELY_NOTICED for life in led)
    if len(led) >= needed or (goes_on and sum(node not in silent for node in voters) >= needed):
        return "survives", f"{_names(led)} had a leader when last heard."
    if len(up) - len(lost) < needed:
        if not lost and not any(life.node in silent or life.ending == "crash" for life in down):
            return "unknown", "The logs end with the members being stopped."
        if not lost and not silent and any(_shares_a_stream(life, history) for life in down):
            return "unknown", "The members' logs follow each other with no prefix, so who stopped is not certain."
        states = (f"{_names(lives)} {state}" for lives, state in ((down, "down"), (lost, "without a leader")) if lives)
        return "lost", f"{needed} of {len(voters)} must work together: {'; '.join(states)}."
    if any(not lost or (life.last or 0) >= trouble_at + NO_LEADER_FOR for life in led):
        return "survives", f"{_names(led)} had a leader when last heard."
    if lost:
        return "unknown", f"{_names(lost)} has no leader. The others' logs would show whether they have one."
    return "unknown", "No log shows a running member that has a leader."


def _shares_a_stream(life: Life, history: History) -> bool:
    theirs = {passage.stream for other in history.lives if other is not life for passage in other.node.passages}
    return any(passage.stream in theirs for passage in life.node.passages)


def _names(lives: Iterable[Life]) -> str:
    return ", ".join(sorted(life.node.label or "this member" for life in lives))
