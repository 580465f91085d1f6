"""Finds the stretches in which a member's requests were slow, or its reads large."""

from collections.abc import Iterator
from typing import NamedTuple

from etcdlogdoctor.diagnosis import LargeRead
from etcdlogdoctor.model.cluster import ClusterModel
from etcdlogdoctor.model.members import MemberIdentity
from etcdlogdoctor.model.times import BEGINNING
from etcdlogdoctor.reasoning.observation import Observation
from etcdlogdoctor.scan.episodes import Episode, earliest, latest
from etcdlogdoctor.scan.latency import Histogram, LatencyStats, TimeBucket
from etcdlogdoctor.units import Bytes, Seconds

TOP = 5
_STRETCH_GAP = 300.0
_BUSY = 30  # slow requests a minute


class _Logged(NamedTuple):
    """A bucket, and the kind of record that it counts. One request may be logged in several kinds."""

    kind: int
    bucket: TimeBucket


def latency_by_member(model: ClusterModel) -> dict[MemberIdentity | None, LatencyStats]:
    stats: dict[MemberIdentity | None, LatencyStats] = {}
    for found in model.runs:
        if found.run.latency.tallies:
            stats.setdefault(model.members.writer(found), LatencyStats()).absorb(found.run.latency)
    return stats


def main_histogram(stats: LatencyStats, prefix: str = "") -> Histogram:
    """One slow request may be logged as an apply, a call and a trace. Figures use one kind, so it counts once."""
    fullest = max((stats.tally(f"{prefix}apply"), stats.tally(f"{prefix}call")), key=lambda kind: kind.count)
    return fullest if fullest.count or prefix else stats.tally("trace")


def top_reads(stats: LatencyStats, what: str) -> tuple[LargeRead, ...]:
    if what == "prefix":
        what = "apply-prefix" if main_histogram(stats, "large-") is stats.tally("large-apply") else "call-prefix"
    reads = [LargeRead(key[1], count, stats.read_bytes[key]) for key, count in stats.reads.items() if key[0] == what]
    return tuple(sorted(reads, key=lambda read: (-read.bytes, read.name))[:TOP])


def slow_requests(member: MemberIdentity | None, stats: LatencyStats) -> Iterator[Observation]:
    main = main_histogram(stats)
    kinds = [kind for kind in (stats.tally("apply"), stats.tally("call")) if kind.count] or [main]
    logged = [_Logged(at, bucket) for at, kind in enumerate(kinds) for bucket in kind.bins.values()]
    spread = {"p50": Seconds(main.percentile(0.5)), "p99": Seconds(main.percentile(0.99))}
    # Bad minutes are judged apart, so that a trickle of slightly slow requests does not keep an old spike alive.
    bad: list[_Logged] = []
    mild: list[_Logged] = []
    for entry in logged:
        is_bad = entry.bucket.over_1s or entry.bucket.count >= _BUSY * main.width / 60
        (bad if is_bad else mild).append(entry)
    for episode in (*_stretches(bad, main.width), *_stretches(mild, main.width)):
        episode.values |= spread | {"per-minute": round(episode.count / max(episode.span / 60, 1))}
        yield Observation("latency", member, episode, is_whole=True)

    large = main_histogram(stats, "large-")
    for episode in _stretches([_Logged(0, bucket) for bucket in large.bins.values()], large.width):
        episode.values |= {"bytes": Bytes(stats.largest[0]), "keys": stats.largest[1]}
        for what in ("prefix", "client"):
            episode.values[what] = next((read.name for read in top_reads(stats, what)), None)
        yield Observation("large-reads", member, episode, is_whole=True)


def _stretches(logged: list[_Logged], width: int) -> Iterator[Episode]:
    groups: list[list[_Logged]] = []
    for entry in sorted(logged, key=lambda entry: entry.bucket.first or BEGINNING):
        pause = (entry.bucket.first or BEGINNING) - (groups[-1][-1].bucket.last or BEGINNING) if groups else None
        if pause is None or pause > max(_STRETCH_GAP, width):
            groups.append([])
        groups[-1].append(entry)
    for group in groups:
        buckets = [entry.bucket for entry in group]
        kinds = {entry.kind for entry in group}
        over_1s = max(sum(entry.bucket.over_1s for entry in group if entry.kind == kind) for kind in kinds)
        worst = sorted(buckets, key=lambda bucket: (-bucket.max, bucket.worst.line))[:4]
        last = latest(*(bucket.last for bucket in buckets))
        yield Episode(
            quotes=[bucket.worst.quote() for bucket in worst],
            count=sum(bucket.count for bucket in buckets),
            first=earliest(*(bucket.first for bucket in buckets)),
            last=last,
            firm_last=last,
            values={"max": Seconds(worst[0].max), "over-1s": over_1s},
            mutual=False,
            by_etcd=True,
        )
