"""The measures that come from collected state."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from etcdlogdoctor.model.cluster import ClusterModel
from etcdlogdoctor.model.collected import CollectedState
from etcdlogdoctor.model.copies import Copies
from etcdlogdoctor.model.readings import Reading
from etcdlogdoctor.model.settling import values_of
from etcdlogdoctor.readings.output import OF_NODE
from etcdlogdoctor.reasoning.observation import Observation, from_state
from etcdlogdoctor.units import Bytes, Seconds, Share, release


def state_observations(model: ClusterModel) -> Iterator[Observation]:
    for measure in (_standings, _unstarted, _lost_peers, _alarms, _lags, _hashes, _scrapes, _storage_requests, _probes):
        yield from measure(model)
    if model.collected.of("snapshot"):
        yield from _missing_files(model)
    if model.collected.of(*OF_NODE):
        from etcdlogdoctor.reasoning.node_measures import node_observations

        yield from node_observations(model)


def _standings(model: ClusterModel) -> Iterator[Observation]:
    state = model.collected
    for standing in state.standings:
        member = standing.member
        if member and model.status(member).state == "removed":
            member = None
        values = values_of(standing) | {"quorum": model.quorum().quorum, "others-answer": state.has_answer}
        values |= {"is-member": member is not None, "learner": bool(member and model.membership.is_learner(member))}
        yield from_state("standing", member, [one.line for one in standing.readings], values)


def _missing_files(model: ClusterModel) -> Iterator[Observation]:
    for member, reading in Copies(model).without_db.items():
        yield from_state("no-db-file", member, [reading.line], {"was-stopped": model.status(member).state == "stopped"})


def _unstarted(model: ClusterModel) -> Iterator[Observation]:
    for reading in model.collected.of("members"):
        if not reading.answer.name:
            values = {"learner": reading.answer.is_learner, "listed-url": ",".join(reading.answer.peer_urls)}
            yield from_state("unstarted", reading.member, [reading.line], values)


def _lost_peers(model: ClusterModel) -> Iterator[Observation]:
    """The word of a member that has no leader does not count, since it may be the one that is cut off."""
    for reading in (one for one in model.collected.of("metrics") if one.answer.has_leader):
        for peer_id, figure in reading.answer.lost_peers.items():
            peer, voters = model.members.find(peer_id), model.membership.voter_ids()
            if peer and model.status(peer).state != "removed" and (not voters or peer_id in voters):
                is_listed = bool(voters) or (release(reading.answer.version) or ()) >= (3, 6)
                yield from_state("lost-peer", peer, [reading.cite(figure)], {"listed": is_listed})


def _alarms(model: ClusterModel) -> Iterator[Observation]:
    state = model.collected
    for kind, readings in state.alarms.items():
        is_old = all(state.ages[one.output].older for one in readings)
        yield from_state("alarm", None, [one.line for one in readings], {"alarm": kind})._replace(is_old=is_old)


def _lags(model: ClusterModel) -> Iterator[Observation]:
    readings = model.collected.of("status", "metrics")
    for reading in (one for one in readings if one.answer.index is not None and one.answer.has_leader is not False):
        answer, rows = reading.answer, reading.output.answers
        first = max(rows, key=lambda row: row.index or 0)
        values = {
            "behind": (first.index or 0) - (answer.index or 0),
            # Endpoints are asked one by one, so on a busy cluster an earlier one only seems to be behind.
            "asked-later": rows.index(answer) > rows.index(first),
            "unapplied": None if answer.applied is None else (answer.index or 0) - answer.applied,
            "learner": answer.is_learner,
        }
        yield from_state("lag", reading.member, [reading.line], values)


def comparable_hashes(state: CollectedState) -> list[list[Reading]]:
    """A hash covers the revisions since the last compaction, so both ends must be the same."""
    groups: dict[object, list[Reading]] = {}
    for one in (one for one in state.latest if one.answer.hash is not None and one.answer.revision):
        groups.setdefault((one.answer.revision, one.answer.compacted), []).append(one)
    return [group for group in groups.values() if len(group) > 1]


def _hashes(model: ClusterModel) -> Iterator[Observation]:
    for group in comparable_hashes(model.collected):
        usual, most = Counter(one.answer.hash for one in group).most_common(1)[0]
        odd = [one for one in group if one.answer.hash != usual]
        agreeing = [one.line for one in group if one not in odd]
        has_majority = 2 * most > max(len(group), len(model.membership.voters()))
        for reading in odd if has_majority else odd[:1]:
            member = reading.member if has_majority else None
            values = {"revision": reading.answer.revision, "outvoted": member is not None}
            values_and_place = values | {"odd-endpoint": reading.answer.endpoint if has_majority else None}
            lines = [reading.line, *agreeing] if has_majority else [one.line for one in group]
            yield from_state("hashes", member, lines, values_and_place)


def _scrapes(model: ClusterModel) -> Iterator[Observation]:
    for reading in model.collected.of("metrics"):
        answer, figures = reading.answer, reading.answer.figures
        syncs = {name: figures[name] for name in ("fsync-p99", "commit-p99") if name in figures}
        if syncs:
            values: dict[str, Any] = {name: Seconds(figure.value) for name, figure in syncs.items()}
            yield from_state("syncs", reading.member, map(reading.cite, syncs.values()), values)
        refused = figures.get("refused")
        if refused and refused.value and answer.size and answer.quota and answer.quota > 0:
            values = {"refused": int(refused.value), "size": Bytes(answer.size), "quota": Bytes(answer.quota)}
            values |= {"quota-share": Share(answer.size / answer.quota)}
            if not any(model.collected.without_alarm("NOSPACE")):
                yield from_state("refusals", reading.member, map(reading.cite, (figures["size"], refused)), values)


def _storage_requests(model: ClusterModel) -> Iterator[Observation]:
    for reading in (one for one in model.collected.of("storage") if one.answer.figures):
        failed, sent = (reading.answer.figures[name].value for name in ("failed", "sent"))
        values = {"failed": int(failed), "failed-share": Share(failed / max(sent, 1))}
        yield from_state("storage-requests", None, [reading.line], values)


def _probes(model: ClusterModel) -> Iterator[Observation]:
    for reading in (one for one in model.collected.of("probe") if one.answer.error):
        yield from_state("probe", None, [reading.line], {"reason": reading.answer.error})
