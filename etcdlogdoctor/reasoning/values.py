"""The values that a rule's conditions and texts see: those of the records, and the model's answers."""

from bisect import bisect_left
from collections.abc import Mapping
from typing import Any

from etcdlogdoctor.model.addresses import unique
from etcdlogdoctor.model.cluster import ClusterModel
from etcdlogdoctor.model.members import MemberIdentity
from etcdlogdoctor.model.quorum import majority_of
from etcdlogdoctor.model.times import Span
from etcdlogdoctor.reasoning.database import DEFAULT_QUOTA, database_values
from etcdlogdoctor.reasoning.occurrences import Occurrence
from etcdlogdoctor.units import Bytes, Seconds, quantity, release

_AROUND = 2.0
_EXCERPT = 20  # records; a start of etcd alone logs more
_ONGOING = 15.0  # longer than a request waits before it times out


def cluster_values(model: ClusterModel, platform: str) -> dict[str, Any]:
    voters = len(model.membership.voters())
    versions = [member.settings.get("version") for member in model.members.all]
    versions += [one.answer.version for one in model.collected.current]
    return {
        "quorum": model.quorum().quorum,
        "voters": voters or None,
        "majority": majority_of(voters) if voters else None,
        "start-quota": _start_quota(model),
        "cluster-version": max(filter(release, versions), key=lambda one: release(one) or (), default=None),
        "platform": platform,
        "clients-only": not any(found.run.records for found in model.runs),
        "excerpt": sum(found.run.records + found.run.others for found in model.runs) <= _EXCERPT,
        **database_values(model),
    }


def _start_quota(model: ClusterModel) -> Bytes | None:
    """Known where every start that logs a quota has the same one."""
    logged = (quantity(found.run.settings.get("quota-backend-bytes")) for found in model.runs)
    quotas = {quota or DEFAULT_QUOTA for quota in logged if quota is not None}
    return Bytes(min(quotas)) if len(quotas) == 1 and min(quotas) > 0 else None


def values_of(occurrence: Occurrence, model: ClusterModel) -> dict[str, Any]:
    episode, member = occurrence.episode, occurrence.member
    values = _defaults(occurrence, model) | episode.values | _exact_sizes(episode.values) | dict(episode.tags)
    values |= {burst.name: episode.has_burst(burst) for burst in occurrence.rule.bursts}
    values |= {
        "count": episode.count,
        "span": Seconds(episode.span),
        "resolved": occurrence.ending is not None,
        "witnesses": sorted(unique(one.label for one in occurrence.witnesses if one is not member and one.label)),
        "isolated": any(testimony.accused for testimony in occurrence.testimonies),
        "leaderless": Seconds(_leaderless(occurrence.span, model)),
        "member": member.label if member else None,
    }
    return values | _of_member(occurrence, member, model) if member else values


def _exact_sizes(fields: Mapping[str, Any]) -> dict[str, Bytes]:
    """etcd logs a size twice: rounded as `quota-size`, and exact as `quota-size-bytes`."""
    exact = {name: quantity(fields.get(f"{name}-bytes")) for name in fields}
    return {name: Bytes(size) for name, size in exact.items() if size is not None}


def _is_routine(occurrence: Occurrence, model: ClusterModel) -> bool:
    """It came and went with an orderly start, stop or join."""
    has_stopped = occurrence.ending is not None or (occurrence.is_passing and not _is_ongoing(occurrence, model))
    return has_stopped and model.planned.covers(occurrence.span) and not _was_killed(occurrence, model)


def _was_killed(occurrence: Occurrence, model: ClusterModel) -> bool:
    """Its peers lost it, and it started again with no clean stop. Other work at that time is no excuse."""
    if not (occurrence.member and occurrence.absences and "disconnect" in occurrence.episode.shows):
        return False
    start = model.history(occurrence.member).next("start", occurrence.span.start)
    return start is not None and start.time <= occurrence.end + _AROUND and start.before.state == "down"


def _is_ongoing(occurrence: Occurrence, model: ClusterModel) -> bool:
    return any(one.ending is None and model.silence.after(one) < _ONGOING for one in occurrence.testimonies)


def _defaults(occurrence: Occurrence, model: ClusterModel) -> dict[str, Any]:
    """The names that a record's own field or capture overrides. Those that do not apply have no value at all."""
    absences, member = occurrence.absences, occurrence.member
    values: dict[str, Any] = {
        "absent": occurrence.is_flapping or any(absence.is_certain for absence in absences),
        "away": Seconds(sum(absence.length for absence in absences)),
        "lone": len(occurrence.witnesses) == 1,
        "flapping": occurrence.is_flapping and len(absences),
        "ongoing": _is_ongoing(occurrence, model),
        "routine": _is_routine(occurrence, model),
        "logged": any(one.found_in and one.ending is None for one in occurrence.testimonies),
        "on-copy": all(one.found_in and one.found_in.run.is_throwaway for one in occurrence.testimonies),
    }
    if member:
        listed = str(member.settings.get("initial-cluster", ""))
        values |= {
            "state": model.status(member).state,
            "cut-from": _cut_from(occurrence, member, model),
            "version": member.settings.get("version"),
            "cluster-id": member.cluster_id,
            "data-dir": member.settings.get("data-dir"),
            "peer-url": ",".join(member.urls),
            "client-url": member.settings.get("advertise-client-urls"),
            "initial-cluster": listed,
            "initial-cluster-names": unique(entry.partition("=")[0] for entry in listed.split(",") if "=" in entry),
        }
    return {name: value for name, value in values.items() if value} | {"spare": model.spare}


def _cut_from(occurrence: Occurrence, member: MemberIdentity, model: ClusterModel) -> list[str]:
    """The peers that an isolated member has lost, unless those are all that it has."""
    accused = {testimony.accused for testimony in occurrence.testimonies if testimony.accused}
    lost = (accused | set(occurrence.witnesses)) - {member}
    is_partial = accused and set(model.membership.voters(occurrence.span.start)) - {member} - lost
    return sorted(peer.label for peer in lost if peer.label) if is_partial else []


def _of_member(occurrence: Occurrence, member: MemberIdentity, model: ClusterModel) -> dict[str, Any]:
    listed_id = next((member_id for member_id in model.membership.voter_ids() if member_id in member.ids), None)
    history, first = model.history(member), occurrence.episode.quotes[0]
    start = history.latest("start", occurrence.end + _AROUND)
    return {
        "member-id": occurrence.subject if occurrence.subject in member.ids and not member.runs else member.id,
        "listed-id": listed_id if listed_id != member.id else None,
        "restarted": start is not None and start.event.line.is_after(first),
        "planned": model.planned.explains_absence(member, occurrence.span.start),
    }


def _leaderless(span: Span, model: ClusterModel) -> float:
    periods = model.elections.leaderless
    longest = 0.0
    for period in periods[bisect_left(periods, span.start - _AROUND, key=lambda period: period.end) :]:
        if period.start > span.end + _AROUND:
            break
        longest = max(longest, period.end - period.start)
    return longest
