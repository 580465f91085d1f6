"""Failures that have no message of their own. The model and some arithmetic give values, and rules test them."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import pairwise

from etcdlogdoctor.model.cluster import ClusterModel
from etcdlogdoctor.model.history import MemberHistory
from etcdlogdoctor.model.members import MemberIdentity
from etcdlogdoctor.model.restarts import short_runs
from etcdlogdoctor.model.testimony import Ending, Testimony
from etcdlogdoctor.model.times import known
from etcdlogdoctor.reasoning.database import database_observations
from etcdlogdoctor.reasoning.observation import Observation, observed
from etcdlogdoctor.reasoning.slow_requests import slow_requests
from etcdlogdoctor.reasoning.state_measures import state_observations
from etcdlogdoctor.rulebook.model import Clause, Rule, Rulebook
from etcdlogdoctor.scan.episodes import Episode, LogLine, earliest, latest
from etcdlogdoctor.scan.latency import LatencyStats
from etcdlogdoctor.scan.summary import CLUSTER, WRITER
from etcdlogdoctor.units import Seconds
from etcdlogdoctor.words import listed


def measured(
    model: ClusterModel, latency: Mapping[MemberIdentity | None, LatencyStats], rulebook: Rulebook
) -> Iterator[Testimony]:
    observations = [*database_observations(model), *_elections(model), *_cluster_ids(model), *_forks(model)]
    observations += state_observations(model)
    for history in model.histories:
        observations += [
            *_restarts(history),
            *_short_runs(history),
            *_not_serving(history, model),
            *_settings(history, model),
        ]
    for member, stats in latency.items():
        observations += slow_requests(member, stats)
    for rule in rulebook.rules.values():
        clauses = [clause for clause in rule.match if clause.measure]
        if clauses:
            yield from _testimonies(rule, clauses, observations, model)


def _testimonies(
    rule: Rule, clauses: list[Clause], observations: list[Observation], model: ClusterModel
) -> list[Testimony]:
    testimonies: list[Testimony] = []
    open_for: dict[tuple[Clause, MemberIdentity | None], Testimony] = {}
    for seen in observations:
        clause = next(
            (one for one in clauses if one.measure == seen.measure and one.when.holds(seen.episode.values)), None
        )
        if clause is None or (seen.is_collected and _is_told_already(seen, rule, model)):
            continue
        testimony = open_for.get((clause, seen.member))
        if (
            testimony is None
            or seen.is_whole
            or seen.ending
            or testimony.ending
            or not _continues(testimony.episode, seen.episode, rule.gap)
        ):
            blamed = seen.member if clause.subject == (WRITER,) else None
            testimony = Testimony(
                rule, Episode(), WRITER if blamed else CLUSTER, seen.member, blamed, ending=seen.ending
            )
            testimony.is_whole, testimony.is_decided = seen.is_whole, seen.is_decided
            testimony.is_fallback, testimony.is_collected = clause.fallback, seen.is_collected
            open_for[clause, seen.member] = testimony
            testimonies.append(testimony)
        testimony.episode.absorb(seen.episode)
        if clause.tag:
            testimony.episode.tags[clause.tag] += seen.episode.count
    for testimony in (testimony for testimony in testimonies if not testimony.is_decided):
        testimony.ending = model.recovery.ending_of(testimony)
    return testimonies


def _is_told_already(seen: Observation, rule: Rule, model: ClusterModel) -> bool:
    """etcdctl's errors are records too, which the rule may have matched."""
    own = [testimony for testimony in model.testimonies if testimony.rule is rule]
    matched = {(line.source, line.line) for testimony in own for line in testimony.episode.quotes}
    return (seen.is_old and bool(own)) or all((line.source, line.line) in matched for line in seen.episode.quotes)


def _continues(episode: Episode, following: Episode, gap: float) -> bool:
    return episode.last is None or following.first is None or abs(following.first - episode.last) <= gap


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
            line = line._replace(message="a start with no clean stop before it", is_summary=True)
            yield observed("restarts", history.member, [line])


def _short_runs(history: MemberHistory) -> Iterator[Observation]:
    for series in short_runs(history):
        lines = [stop.event.line for stop in series.stops]
        seen = observed("short-runs", history.member, lines, {"longest-run": Seconds(series.longest)})
        ending = None if series.lasts else Ending("the member was not stopped again", known(series.settled_at))
        yield seen._replace(is_whole=True, is_decided=True, ending=ending)


def _not_serving(history: MemberHistory, model: ClusterModel) -> Iterator[Observation]:
    member, status, start = history.member, history.status(), history.latest("start")
    standing = model.collected.standing(member)
    serves_now = standing and standing.condition == "serving" and model.collected.is_newer(standing.readings[0])
    if serves_now or model.status(member).state == "removed":
        return
    if start and status.is_starting and status.state in ("starting", "leaderless"):
        waited = known(history.heard() - start.time)
        values = {"waited": Seconds(waited) if waited else None, "failed-before": status.has_failed}
        yield observed("not-serving", member, [start.event.line], values)._replace(is_decided=True)
    elif (
        status.state == "down"
        and status.line
        and member.runs[-1].run.has_just("crash")
        and history.statuses[-2].state != "stopped"
    ):
        yield observed("not-serving", member, [status.line], {"exited": True})._replace(is_decided=True)


def _elections(model: ClusterModel) -> Iterator[Observation]:
    return (observed("elections", None, [election.event.line]) for election in model.elections.unplanned)


def _forks(model: ClusterModel) -> Iterator[Observation]:
    for fork in model.lineage.forks:
        if fork.last_sign:
            values = {"left-behind": listed(sorted(member.label or "a member" for member in fork.left_behind))}
            yield observed("forks", fork.members[0], [fork.line], values)._replace(is_decided=True)


def _cluster_ids(model: ClusterModel) -> Iterator[Observation]:
    """Members that are taken for one cluster's, and do not share a cluster id."""
    told = {one.member: one for one in model.collected.of("status") if one.member and one.answer.cluster_id}
    ids = {history.member: history.member.cluster_id for history in model.histories if history.member.cluster_id}
    ids |= {member: one.answer.cluster_id or "" for member, one in told.items()}
    ranked = Counter(ids.values()).most_common()
    if len(ranked) < 2:
        return
    (usual_id, most), (_, next_most) = ranked[:2]
    usual = [member for member in ids if ids[member] == usual_id]
    others = [member.label or "another member" for member in usual]
    for member in ids:
        lines = [found.run.identified_by for found in member.runs if found.run.identified_by]
        lines += [told[member].line] if member in told else []
        if ids[member] != usual_id:
            values = {"own-id": ids[member], "other-id": usual_id, "others": others}
            seen = observed("cluster-ids", member if most > next_most else None, lines[-1:], values)
            # If the others took their id later, the mismatch began only then.
            since = latest(seen.episode.first, earliest(*(_has_id_since(other) for other in usual)))
            seen.episode.first = seen.episode.last = seen.episode.firm_last = since
            yield seen


def _has_id_since(member: MemberIdentity) -> float | None:
    return earliest(*(found.run.first for found in member.runs if found.run.cluster_id == member.cluster_id))


def _settings(history: MemberHistory, model: ClusterModel) -> Iterator[Observation]:
    if start := history.latest("start"):
        # Only the latest start counts: a restart may have dropped a flag.
        member = history.member
        started = [found.run.settings for found in member.runs if "version" in found.run.settings and found.run.events]
        voters = len(model.membership.voters())
        values = (started[-1] if started else member.settings) | ({"voters": voters} if voters else {})
        yield observed("settings", member, [start.event.line], values)
