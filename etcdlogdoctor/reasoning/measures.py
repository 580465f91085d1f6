"""Failures that have no message of their own. The model and some arithmetic give values, and rules test them."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Any

from etcdlogdoctor.model.cluster import ClusterModel
from etcdlogdoctor.model.history import MemberHistory
from etcdlogdoctor.model.members import MemberIdentity
from etcdlogdoctor.model.restarts import short_runs
from etcdlogdoctor.model.testimony import Ending, Testimony
from etcdlogdoctor.model.times import known
from etcdlogdoctor.reasoning.observation import Observation, observed
from etcdlogdoctor.reasoning.slow_requests import slow_requests
from etcdlogdoctor.rulebook.model import Clause, Rule, Rulebook
from etcdlogdoctor.scan.episodes import Episode, LogLine
from etcdlogdoctor.scan.latency import LatencyStats
from etcdlogdoctor.scan.summary import CLUSTER, WRITER, Size
from etcdlogdoctor.units import Bytes, Seconds, Share, quantity

DEFAULT_QUOTA = 2 << 30


def measured(
    model: ClusterModel, latency: Mapping[MemberIdentity | None, LatencyStats], rulebook: Rulebook
) -> Iterator[Testimony]:
    observations = [*_database(model), *_elections(model), *_cluster_ids(model), *_forks(model)]
    for history in model.histories:
        observations += [*_restarts(history), *_short_runs(history), *_start(history), *_settings(history, model)]
    for member, stats in latency.items():
        observations += slow_requests(member, stats)
    for rule in rulebook.rules.values():
        clauses = [clause for clause in rule.match if clause.measure]
        if clauses:
            yield from _testimonies(rule, clauses, observations, model)


def quota_of(member: MemberIdentity) -> int | None:
    quota = quantity(member.settings.get("quota-backend-bytes"))
    return None if quota is None or quota < 0 else int(quota) or DEFAULT_QUOTA


def _testimonies(
    rule: Rule, clauses: list[Clause], observations: list[Observation], model: ClusterModel
) -> list[Testimony]:
    testimonies: list[Testimony] = []
    open_for: dict[tuple[Clause, MemberIdentity | None], Testimony] = {}
    for seen in observations:
        clause = next(
            (one for one in clauses if one.measure == seen.measure and one.when.holds(seen.episode.values)), None
        )
        if clause is None:
            continue
        testimony = open_for.get((clause, seen.member))
        if testimony is None or seen.is_whole or not _continues(testimony.episode, seen.episode, rule.gap):
            blamed = seen.member if clause.subject == (WRITER,) else None
            testimony = Testimony(
                rule, Episode(), WRITER if blamed else CLUSTER, seen.member, blamed, ending=seen.ending
            )
            testimony.is_whole, testimony.is_decided = seen.is_whole, seen.is_decided
            testimony.is_fallback = clause.fallback
            open_for[clause, seen.member] = testimony
            testimonies.append(testimony)
        testimony.episode.absorb(seen.episode)
        if clause.tag:
            testimony.episode.tags[clause.tag] += seen.episode.count
    for testimony in (testimony for testimony in testimonies if not testimony.is_decided):
        testimony.ending = model.recovery.ending_of(testimony)
    return testimonies


def _continues(episode: Episode, following: Episode, gap: float) -> bool:
    return episode.last is None or following.first is None or abs(following.first - episode.last) <= gap


def _database(model: ClusterModel) -> Iterator[Observation]:
    newest: dict[MemberIdentity | None, Size] = {}
    for found in model.runs:
        member = model.members.writer(found)
        for sample in found.run.sizes[-1:]:
            if member not in newest or sample.line.is_after(newest[member].line):
                newest[member] = sample
    for member, (line, size, in_use) in newest.items():
        quota = quota_of(member) if member else None
        # A database over the default quota shows that the quota was raised.
        assumed = quota or (DEFAULT_QUOTA if size <= DEFAULT_QUOTA * 1.01 else None)
        values: dict[str, Any] = {"size": Bytes(size), "in-use": Bytes(in_use), "quota-known": quota is not None}
        values |= {"unused": Bytes(size - in_use), "unused-share": Share(1 - in_use / size)}
        values |= {"quota": Bytes(assumed), "quota-share": Share(size / assumed)} if assumed else {}
        yield observed("database", member, [line], values)


def _restarts(history: MemberHistory) -> Iterator[Observation]:
    runs: list[dict[str, LogLine]] = [{}]
    for _, event, _ in history.moments:
        if event.kind == "start":
            runs.append({})
        if event.kind in ("start", "ready", "stop", "crash", "leader", "no-leader"):
            runs[-1][event.kind] = event.line
    for before, run in pairwise(runs):
        if before and "stop" not in before:
            # When runs get ready before they die, being ready once more proves nothing, so it is the evidence.
            line = run["ready"] if "ready" in before and "ready" in run else run["start"]
            yield observed("restarts", history.member, [line._replace(message="a start with no clean stop before it")])


def _short_runs(history: MemberHistory) -> Iterator[Observation]:
    for series in short_runs(history):
        lines = [stop.event.line for stop in series.stops]
        seen = observed("short-runs", history.member, lines, {"longest-run": Seconds(series.longest)})
        ending = None if series.lasts else Ending("the member has kept running since", known(series.settled_at))
        yield seen._replace(is_whole=True, is_decided=True, ending=ending)


def _start(history: MemberHistory) -> Iterator[Observation]:
    status, start = history.status(), history.latest("start")
    if start and status.is_starting and status.state in ("starting", "leaderless"):
        waited = known(history.heard() - start.time)
        values = {"waited": Seconds(waited) if waited else None, "failed-before": status.has_failed}
        yield observed("unfinished-start", history.member, [start.event.line], values)._replace(is_decided=True)


def _elections(model: ClusterModel) -> Iterator[Observation]:
    return (observed("elections", None, [election.event.line]) for election in model.elections.unplanned)


def _forks(model: ClusterModel) -> Iterator[Observation]:
    for fork in model.lineage.forks:
        if fork.last_sign:
            values = {"left-behind": sorted(member.label or "a member" for member in fork.left_behind)}
            yield observed("forks", fork.members[0], [fork.line, fork.last_sign], values)._replace(is_decided=True)


def _cluster_ids(model: ClusterModel) -> Iterator[Observation]:
    """Members that are taken for one cluster's, and do not share a cluster id."""
    members = [history.member for history in model.histories if history.member.cluster_id]
    ranked = Counter(member.cluster_id for member in members).most_common()
    if len(ranked) < 2:
        return
    (usual_id, most), (_, next_most) = ranked[:2]
    others = [member.label or "another member" for member in members if member.cluster_id == usual_id]
    for member in members:
        lines = [found.run.identified_by for found in member.runs if found.run.identified_by]
        if member.cluster_id != usual_id:
            values = {"own-id": member.cluster_id, "other-id": usual_id, "others": others}
            yield observed("cluster-ids", member if most > next_most else None, lines[-1:], values)


def _settings(history: MemberHistory, model: ClusterModel) -> Iterator[Observation]:
    if start := history.latest("start"):
        # Only the latest start counts: a restart may have dropped a flag.
        member = history.member
        started = [found.run.settings for found in member.runs if "version" in found.run.settings and found.run.events]
        voters = len(model.membership.voters())
        values = (started[-1] if started else member.settings) | ({"voters": voters} if voters else {})
        yield observed("settings", member, [start.event.line], values)
