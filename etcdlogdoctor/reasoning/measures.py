"""The arithmetic for failures that have no message. Rules test the results."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, pairwise
from typing import Any, NamedTuple

from etcdlogdoctor.reasoning.history import History
from etcdlogdoctor.reasoning.passages import Passage, runs_on_after
from etcdlogdoctor.reasoning.roster import DEFAULT_URL, Node
from etcdlogdoctor.reasoning.slowness import main_tally, top_reads
from etcdlogdoctor.reasoning.spells import Spell
from etcdlogdoctor.rulebook.model import Rulebook
from etcdlogdoctor.scan.episodes import Episode, LogLine, earliest, latest
from etcdlogdoctor.scan.latency import LatencyStats, TimeBucket
from etcdlogdoctor.scan.summary import CLUSTER, WRITER, Size
from etcdlogdoctor.units import Bytes, Seconds, Share, quantity

DEFAULT_QUOTA = 2 << 30
STRETCHES = ("latency", "large-reads")  # these come as whole episodes
_STRETCH_GAP = 300.0
_BUSY_BIN = 30  # slow requests a minute


class Observation(NamedTuple):
    measure: str
    member: Node | None
    episode: Episode


def measured_spells(
    history: History, meters: Mapping[Node | None, LatencyStats], rulebook: Rulebook
) -> Iterator[Spell]:
    observations = [
        *_database(history),
        *_restarts(history),
        *_elections(history),
        *_cluster_ids(history),
        *_settings(history),
    ]
    observations += [observation for member, meter in meters.items() for observation in _slow_requests(member, meter)]
    for rule in rulebook.rules.values():
        clauses = [clause for clause in rule.match if clause.measure]
        for measure, member, observed in observations if clauses else ():
            clause = next(
                (clause for clause in clauses if clause.measure == measure and clause.when.holds(observed.values)), None
            )
            if clause:
                episode = Episode()
                episode.absorb(observed)
                episode.tags.update({clause.tag: episode.count} if clause.tag else {})
                logs: Sequence[Sequence[Passage]] = (
                    [member.passages]
                    if member
                    else [life.node.passages for life in history.lives] or [history.passages]
                )
                silences: dict[object, float] = {member: max(runs_on_after(log, episode.last) for log in logs)}
                blamed = member if clause.subject == (WRITER,) else None
                subject = WRITER if blamed else CLUSTER
                yield Spell(
                    rule, blamed, episode, subject, [member] if member else [], silences, is_whole=measure in STRETCHES
                )


def quota_of(node: Node) -> int | None:
    quota = quantity(node.settings.get("quota-backend-bytes"))
    return None if quota is None or quota < 0 else int(quota) or DEFAULT_QUOTA


def _observed(
    measure: str, member: Node | None, quote: LogLine, values: Mapping[str, Any] | None = None
) -> Observation:
    episode = Episode(values=dict(values or {}), mutual=False)
    episode.add(quote)
    return Observation(measure, member, episode)


def _database(history: History) -> Iterator[Observation]:
    newest: dict[Node | None, Size] = {}
    for passage in history.passages:
        member = history.roster.writer(passage)
        for sample in passage.run.sizes[-1:]:
            if member not in newest or sample.quote.is_after(newest[member].quote):
                newest[member] = sample
    for member, (quote, size, in_use) in newest.items():
        quota = quota_of(member) if member else None
        # A database over the default quota shows that the quota was raised.
        assumed = quota or (DEFAULT_QUOTA if size <= DEFAULT_QUOTA * 1.01 else None)
        values: dict[str, Any] = {"size": Bytes(size), "in-use": Bytes(in_use), "quota-known": quota is not None}
        values |= {"unused": Bytes(size - in_use), "unused-share": Share(1 - in_use / size)}
        values |= {"quota": Bytes(assumed), "quota-share": Share(size / assumed)} if assumed else {}
        yield _observed("database", member, quote, values)


def _restarts(history: History) -> Iterator[Observation]:
    for life in history.lives:
        runs: list[dict[str, LogLine]] = [{}]
        for event in life.events:
            runs += [{}] * (event.kind == "start")
            runs[-1][event.kind] = event.quote
        for before, run in pairwise(runs):
            if before and "stop" not in before:
                # When runs get ready before they die, being ready once more proves nothing, so it is the evidence.
                quote = run["ready"] if "ready" in before and "ready" in run else run["start"]
                yield _observed("restarts", life.node, quote._replace(message="a start with no clean stop before it"))


def _elections(history: History) -> Iterator[Observation]:
    return (_observed("elections", None, election.quote) for election in history.unplanned_elections)


def _cluster_ids(history: History) -> Iterator[Observation]:
    """Members that should share a cluster id and do not. Those whose peer lists are known and disjoint need not."""
    nodes = [life.node for life in history.lives if life.node.cluster_id]
    ranked = Counter(node.cluster_id for node in nodes).most_common()
    if len(ranked) < 2:
        return
    usual = [node for node in nodes if node.cluster_id == ranked[0][0]]
    is_tie = ranked[0][1] == ranked[1][1]
    for node in nodes:
        own, theirs = _known_peers([node]), _known_peers(usual)
        quote = next(passage.run.identified_by for passage in reversed(node.passages) if passage.run.identified_by)
        if node not in usual and not (own and theirs and own.isdisjoint(theirs)):
            others = [other.label or "another member" for other in usual]
            values = {"own-id": node.cluster_id, "other-id": ranked[0][0], "others": others}
            yield _observed("cluster-ids", None if is_tie else node, quote, values)


def _known_peers(nodes: Iterable[Node]) -> set[str]:
    """The members that they list, by URL. An excerpt without a whole start may hold only some, and is not used."""
    peers: set[str] = set()
    for run in (passage.run for node in nodes for passage in node.passages):
        is_whole = run.membership or run.settings.get("initial-cluster") or run.phase in ("serving", "stopping")
        urls = {*run.named_urls, *chain.from_iterable(run.peer_urls.values())} if is_whole else set()
        # Every cluster of one with default settings has the same URL.
        peers |= {f"{url} {run.cluster_id}" if DEFAULT_URL.match(url) else url for url in urls}
    return peers


def _settings(history: History) -> Iterator[Observation]:
    for life in history.lives:
        if start := life.latest("start"):
            # Only the latest start counts: a restart may have dropped a flag.
            started = [passage.run.settings for passage in life.node.passages if "version" in passage.run.settings]
            voters = {"voters": len(history.voters)} if history.voters else {}
            yield _observed(
                "settings", life.node, start.quote, (started[-1] if started else life.node.settings) | voters
            )


def _slow_requests(member: Node | None, meter: LatencyStats) -> Iterator[Observation]:
    tally = main_tally(meter)
    kinds = [own for own in (meter.tally("apply"), meter.tally("call")) if own.count] or [tally]
    spread = {"p50": Seconds(tally.percentile(0.5)), "p99": Seconds(tally.percentile(0.99))}
    # Bad minutes are judged apart, so that a trickle of slightly slow requests does not keep an old spike alive.
    busy = _BUSY_BIN * tally.width / 60
    for wanted in (True, False):
        chosen = [
            [bin for bin in own.bins.values() if (bin.over_1s > 0 or bin.count >= busy) == wanted] for own in kinds
        ]
        for episode in _stretches(chosen, tally.width):
            episode.values |= spread | {"per-minute": round(episode.count / max(episode.span / 60, 1))}
            yield Observation("latency", member, episode)
    large = main_tally(meter, "large-")
    for episode in _stretches([list(large.bins.values())], large.width):
        episode.values |= {"bytes": Bytes(meter.largest[0]), "keys": meter.largest[1]}
        for what in ("prefix", "client"):
            episode.values[what] = next((read.name for read in top_reads(meter, what)), None)
        yield Observation("large-reads", member, episode)


def _stretches(kinds: list[list[TimeBucket]], width: int) -> Iterator[Episode]:
    groups: list[list[TimeBucket]] = []
    for bin in sorted(chain(*kinds), key=lambda bin: bin.first or 0):
        if not groups or (bin.first or 0) - (groups[-1][-1].last or 0) > max(_STRETCH_GAP, width):
            groups.append([])
        groups[-1].append(bin)
    kind_of = {id(bin): kind for kind, bins in enumerate(kinds) for bin in bins}
    for group in groups:
        # One request may be logged in both kinds.
        over_1s = max(sum(bin.over_1s for bin in group if kind_of[id(bin)] == kind) for kind in range(len(kinds)))
        worst = sorted(group, key=lambda bin: (-bin.max, bin.worst.line))[:4]
        last = latest(*(bin.last for bin in group))
        yield Episode(
            quotes=[bin.worst for bin in worst],
            count=sum(bin.count for bin in group),
            first=earliest(*(bin.first for bin in group)),
            last=last,
            firm_last=last,
            values={"max": Seconds(worst[0].max), "over-1s": over_1s},
            mutual=False,
        )
