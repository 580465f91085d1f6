"""Explains "took too long": each member's slow tail, and where the evidence points."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import groupby

from etcdlogdoctor.diagnosis import Finding, LargeRead, Latency, LatencyPeriod, PointsTo, TraceStep
from etcdlogdoctor.formats.timestamps import as_datetime
from etcdlogdoctor.reasoning.cases import Case
from etcdlogdoctor.reasoning.passages import Passage
from etcdlogdoctor.reasoning.quorum import UNREACHABLE
from etcdlogdoctor.reasoning.roster import Node, Roster
from etcdlogdoctor.scan.latency import Histogram, LatencyStats

_MAX_SERIES = 120
_TOP = 5

# What a long step of a trace suggests. The others wait for raft, which may be the disk or the network.
_STEP_SUGGESTS: dict[str, PointsTo] = {
    "range keys from bolt db": "expensive-requests",
    "range keys from in-memory index tree": "expensive-requests",
    "count revisions from in-memory index tree": "expensive-requests",
    "filter and sort the key-value pairs": "stalled-process",
    "assemble the response": "stalled-process",
    "marshal mvccpb.KeyValue": "stalled-process",
    "attach lease to kv pair": "stalled-process",
    "get authentication metadata": "stalled-process",
}
_RULE_SUGGESTS: dict[str, PointsTo] = {
    "slow-disk": "disk",
    "process-stalled": "stalled-process",
    "defrag-stall": "defragmentation",
    "expensive-requests": "expensive-requests",
    "slow-network": "network",
    UNREACHABLE: "network",
}


def meters_of(passages: Sequence[Passage], roster: Roster) -> dict[Node | None, LatencyStats]:
    meters: dict[Node | None, LatencyStats] = {}
    for passage in passages:
        if passage.run.latency.tallies:
            meters.setdefault(roster.writer(passage), LatencyStats()).absorb(passage.run.latency)
    return meters


def main_tally(meter: LatencyStats, prefix: str = "") -> Histogram:
    """One slow request may be logged as an apply, a call and a trace. Figures use one kind, so it counts once."""
    tally = max((meter.tally(f"{prefix}apply"), meter.tally(f"{prefix}call")), key=lambda tally: tally.count)
    return tally if tally.count or prefix else meter.tally("trace")


def top_reads(meter: LatencyStats, what: str) -> tuple[LargeRead, ...]:
    if what == "prefix":
        what = "apply-prefix" if main_tally(meter, "large-") is meter.tally("large-apply") else "call-prefix"
    reads = [LargeRead(key[1], count, meter.read_bytes[key]) for key, count in meter.reads.items() if key[0] == what]
    return tuple(sorted(reads, key=lambda read: (-read.bytes, read.name))[:_TOP])


def latencies_of(meters: Mapping[Node | None, LatencyStats], findings: Mapping[Case, Finding]) -> tuple[Latency, ...]:
    latencies = []
    for member, meter in meters.items():
        measured = [
            case for case in findings if any(spell.is_whole and spell.member is member for spell in case.spells)
        ]
        related = {cause for case in measured for cause in case.ancestry() if cause.severity != "info"}
        # A peer that is plainly dead is no fault of the network.
        related -= {case for case in related if case.rule.id == UNREACHABLE and not case.main.episode.mutual}
        latencies.append(_latency(member, meter, [finding for case, finding in findings.items() if case in related]))
    return tuple(sorted(latencies, key=lambda latency: latency.member or ""))


def _latency(member: Node | None, meter: LatencyStats, causes: Sequence[Finding]) -> Latency:
    tally = main_tally(meter)
    total = meter.steps.total() or 1
    longest = sorted(meter.steps.items(), key=lambda step: (-step[1], step[0]))[:_TOP]
    steps = tuple(TraceStep(name, micros / 1e6, round(micros / total, 4)) for name, micros in longest)
    # A write that waits is logged only as a call, so the worst case may be of the other kind.
    others = [meter.tally(kind) for kind in ("apply", "call") if meter.tally(kind) is not tally]
    series = _series(tally, others)
    return Latency(
        member.label if member else None,
        tally.count,
        round(tally.percentile(0.5), 4),
        round(tally.percentile(0.99), 4),
        round(max(own.max for own in (tally, *others)), 6),
        *_points_to(meter, causes),
        steps=steps,
        worst=tuple(sorted(series, key=lambda period: -period.max)[:3]),
        series=series,
        prefixes=top_reads(meter, "prefix"),
        clients=top_reads(meter, "client"),
    )


def _points_to(meter: LatencyStats, causes: Sequence[Finding]) -> tuple[PointsTo, str]:
    for cause in causes:
        if cause.rule in _RULE_SUGGESTS:
            return _RULE_SUGGESTS[cause.rule], f"{cause.summary}."
    suggested: Counter[PointsTo] = Counter()
    for name, micros in meter.steps.items():
        suggested[_STEP_SUGGESTS.get(name, "unknown")] += micros
    likeliest = max(sorted(suggested), key=suggested.__getitem__, default="unknown")
    if likeliest == "stalled-process":
        return "stalled-process", "Most traced time went into steps that only use memory."
    if likeliest == "expensive-requests" and main_tally(meter, "large-").count:
        return "expensive-requests", "Most traced time went into reading large ranges."
    if suggested and likeliest == "unknown":
        return (
            "unknown",
            "Most traced time went into waiting for raft, which may be the disk or the network. The metrics "
            "etcd_disk_wal_fsync_duration_seconds and etcd_network_peer_round_trip_time_seconds tell them apart.",
        )
    return "unknown", "Nothing that explains the latest of them was logged at the same time."


def _series(tally: Histogram, others: Sequence[Histogram]) -> tuple[LatencyPeriod, ...]:
    bins = [
        (bin.first, kind, bin) for kind, own in enumerate((tally, *others)) for bin in own.bins.values() if bin.first
    ]
    bins.sort(key=lambda entry: entry[:2])
    start = bins[0][0] // 60 * 60 if bins else 0
    width = 60 * ((bins[-1][0] - start) // (60 * _MAX_SERIES) + 1) if bins else 60
    series = []
    for _, entries in groupby(bins, key=lambda entry: int((entry[0] - start) // width)):
        firsts, kinds, group = zip(*entries, strict=True)
        counts: Counter[int] = Counter()
        for kind, bin in zip(kinds, group, strict=True):
            counts[kind] += bin.count
        last, worst = max(bin.last for bin in group), round(max(bin.max for bin in group), 6)
        series.append(LatencyPeriod(as_datetime(firsts[0]), as_datetime(last), max(counts.values()), worst))
    return tuple(series)
