"""How a cluster is at the end of the input: its members, and how many more of them can fail."""

from collections.abc import Sequence

from etcdlogdoctor.diagnosis import RANK, Cluster, Diagnosis, Finding, Member, Severity
from etcdlogdoctor.words import counted, listed, sentence

# What is said of one member, and of several. Trouble comes first.
_STATES = {
    "down": ("is down", "are down"),
    "stopped": ("is stopped", "are stopped"),
    "removed": ("is removed", "are removed"),
    "left behind": ("is not in the new cluster", "are not in the new cluster"),
    "unreachable": ("is unreachable", "are unreachable"),
    "leaderless": ("has no leader", "have no leader"),
    "starting": ("is still starting", "are still starting"),
    "up": ("is up", "are up"),
    "running": ("is running", "are running"),
}
_OUT = ("down", "stopped", "removed", "left behind", "unreachable", "leaderless", "starting")
_ALARMS = ("quota-exceeded", "data-inconsistency")  # rules whose fault is on every member, whichever they blame


def members_now(diagnosis: Diagnosis) -> str:
    """Of the first cluster. Empty if the input shows nothing of them."""
    cluster, blamed = diagnosis.cluster, _blamed(diagnosis)
    members = [member for member in diagnosis.members if member.cluster_index == 0]
    groups = {state: [one for one in members if state_of(one, diagnosis) == state] for state in (*_STATES, "unknown")}
    unknown = [one for one in groups.pop("unknown") if one.label]
    # "Running" means only that it logged, which one that fails does too.
    failing = _blamed(diagnosis, at_least="error")
    unknown += [one for one in groups["running"] if one.label in failing]
    groups["running"] = [one for one in groups["running"] if one.label and one not in unknown]
    groups["removed"] = [one for one in groups["removed"] if one.has_log or one.label in blamed]
    groups = {state: group for state, group in groups.items() if group}
    is_whole = len(groups) == 1 and not unknown and cluster.voters is not None
    sentences = []
    for state, group in groups.items():
        is_all = is_whole and len(group) >= max(3, cluster.voters or 0)
        if is_all and state == "leaderless":
            sentences.append(f"None of the {len(group)} members has a leader.")
        elif is_all:
            leader = next((f", and {one.label} is the leader" for one in group if one.state == "leader"), "")
            sentences.append(f"All {len(group)} members {_STATES[state][1]}{leader}.")
        else:
            who = listed([_name(one, is_out=state in _OUT) for one in group])
            sentences.append(f"{who} {_STATES[state][len(group) > 1]}.")
    up, majority = sum(not one.learner for one in groups.get("up", ())), (cluster.voters or 0) // 2 + 1
    if cluster.quorum == "survives" and cluster.voters and cluster.spare is not None and up > majority + cluster.spare:
        sentences.append("A member that keeps disconnecting cannot be relied on.")
    if sentences and unknown:
        counts_on_them = cluster.quorum == "survives" and cluster.spare is not None
        is_quiet = counts_on_them and blamed.isdisjoint(one.label for one in unknown)
        names = _names_or_count(unknown)
        sentences.append(f"The input shows no trouble on {names}." if is_quiet else f"The state of {names} is unknown.")
    return " ".join(sentences)


def service(diagnosis: Diagnosis) -> str:
    """What a failure means for clients, where the margin does not say it."""
    if diagnosis.verdict != "failing" or diagnosis.cluster.quorum == "lost":
        return ""
    if diagnosis.cluster.quorum == "unknown":
        return "The input does not show whether all clients are served."
    out = {one.label for one in diagnosis.members if one.cluster_index == 0 and state_of(one, diagnosis) in _OUT}
    errors = _active(diagnosis, 0, at_least="error")
    is_confined = all(one.member and one.member in out for one in errors if one.role == "root_cause")
    if is_confined and not any(one.rule in _ALARMS for one in errors):
        return "Clients can use the members that are up."
    return "Requests can fail although there is a quorum."


def margin(cluster: Cluster) -> str:
    """Whether it has a quorum, and what one more failure would do."""
    voters = cluster.voters
    if cluster.quorum == "unknown" and not voters:
        return "The quorum is unknown, and so is how many members can fail."
    if cluster.quorum == "unknown":
        return f"The quorum is unknown. {sentence(cluster.quorum_reason)}".strip()
    if voters == 1 and cluster.quorum == "lost":
        return "No other voting member is known, so reads and writes fail."
    if voters == 1:
        return "The cluster has only one voting member. One failure stops it."
    if cluster.quorum == "lost":
        needed = "both of its members" if voters == 2 else voters and f"{voters // 2 + 1} of its {voters} members"
        return "The cluster has no quorum, so reads and writes fail." + (f" It needs {needed}." if needed else "")
    if cluster.spare is None:
        return "The cluster has a quorum. How many members can fail is unknown."
    if cluster.spare == 0:
        return "The cluster has a quorum. One more failure stops the cluster."
    members = counted(cluster.spare, "more member")
    return f"The cluster has a quorum, and keeps it if {members} {'fails' if cluster.spare == 1 else 'fail'}."


def state_of(member: Member, diagnosis: Diagnosis) -> str:
    """Its latest period adds to `state`. It may be long over for a member that has no log and no lasting fault."""
    if member.left_behind and member.state == "removed":  # by the other side alone, and its data may be needed
        return "left behind"
    is_blamed = member.label in _blamed(diagnosis, member.cluster_index)
    latest = member.states[-1].state if member.states and (member.has_log or is_blamed) else None
    if member.state in ("leader", "follower"):  # one that hears the leader may still be out of the others' reach
        is_split = any(one.left_behind for one in diagnosis.members if one.cluster_index == member.cluster_index)
        return "unreachable" if latest == "unreachable" and is_blamed and not is_split else "up"
    is_vague = member.state in ("running", "unknown")
    return latest if is_vague and latest in ("leaderless", "unreachable") else member.state


def _active(diagnosis: Diagnosis, cluster_index: int, at_least: Severity) -> list[Finding]:
    elsewhere = {name for one in diagnosis.incidents if one.cluster_index != cluster_index for name in one.findings}
    lasting = (one for one in diagnosis.findings if not one.resolved and one.role != "advisory")
    return [one for one in lasting if RANK[one.severity] >= RANK[at_least] and one.id not in elsewhere]


def _blamed(diagnosis: Diagnosis, cluster_index: int = 0, at_least: Severity = "warning") -> set[str]:
    return {one.member for one in _active(diagnosis, cluster_index, at_least) if one.member}


def _name(member: Member, *, is_out: bool) -> str:
    """One that needs a repair gets its address, by which the quoted lines and the commands know it."""
    label = member.label or "The member of this log"
    host = member.node or next((url.partition("//")[2].rpartition(":")[0] for url in member.peer_urls), "")
    is_news = is_out and host not in ("", "127.0.0.1", "localhost") and host not in label and label not in host
    notes = [host] * bool(is_news) + ["leader"] * (member.state == "leader") + ["learner"] * member.learner
    return f"{label} ({', '.join(notes)})" if notes else label


def _names_or_count(members: Sequence[Member]) -> str:
    names = [member.name for member in members if member.name]
    return listed(names) if len(names) == len(members) else counted(len(members), "other member")
