"""A scrape of etcd's /metrics, or of the API server's. Of its thousands of series, a few say how things stand."""

import math
from collections import defaultdict
from typing import NamedTuple

from msgspec.structs import replace

from etcdlogdoctor.patterns import lazy
from etcdlogdoctor.readings.answers import member_id
from etcdlogdoctor.readings.output import Answer, Figure, Malformed
from etcdlogdoctor.readings.passages import Found, Passage

_SAMPLE = lazy(r"([a-z]\w*+)(\{.*\})? +(NaN|[-+]?(?:Inf|\d+(?:\.\d*)?(?:e[-+]?\d+)?))(?: \d+)?")
_NAME = lazy(r"[a-z]+_\w*+(?:\{|$)|#(?: [HT][A-Z]{0,3})?$")
_LABEL = lazy(r'\b(\w++)="([^"]*+)"')
_COMMENTS = ("# HELP ", "# TYPE ")
_HISTOGRAMS = {
    "etcd_disk_wal_fsync_duration_seconds_bucket": "fsync-p99",
    "etcd_disk_backend_commit_duration_seconds_bucket": "commit-p99",
}
_SIZES = ("etcd_mvcc_db_total_size_in_bytes", "etcd_debugging_mvcc_db_total_size_in_bytes")
_STORAGE_SIZES = (
    "apiserver_storage_size_bytes",
    "apiserver_storage_db_total_size_in_bytes",
    "etcd_db_total_size_in_bytes",
)
_REQUESTS = ("etcd_request_errors_total", "etcd_requests_total")  # the API server's
_KEPT = (
    *_HISTOGRAMS,
    *_SIZES,
    *_STORAGE_SIZES,
    *("etcd_server_has_leader", "etcd_server_is_le", "etcd_server_id", "etcd_server_version", "etcd_server_quota"),
    *("etcd_server_proposals_", "etcd_mvcc_db_total_size_in_use", "etcd_debugging_mvcc_current_revision"),
    *("etcd_debugging_mvcc_compact_revision", "etcd_mvcc_put_total", "etcd_debugging_mvcc_put_total"),
    *_REQUESTS,
    *("etcd_network_active_peers", "etcd_network_known_peers", "process_start_time_seconds"),
)
_FEW_SAMPLES = 100  # a 99th percentile of fewer is one outlier


class _Sample(NamedTuple):
    labels: dict[str, str]
    figure: Figure


_Series = dict[str, list[_Sample]]  # by name


class Scrape(Passage):
    name = "scrape"

    def __init__(self, number: int, text: str) -> None:
        super().__init__(number, text)
        self._by_instance: dict[str, _Series] = defaultdict(lambda: defaultdict(list))
        self._seen: set[str] = set()
        self._is_cut = self._is_from_the_top = False
        self.take(number, text)

    @staticmethod
    def begins(text: str) -> bool:
        return text.startswith(_COMMENTS) or (
            text.startswith(("etcd_", "apiserver_")) and bool(_SAMPLE.fullmatch(text))
        )

    def take(self, number: int, text: str) -> bool:
        if not text or text.startswith(_COMMENTS):
            return True
        if not (sample := _SAMPLE.fullmatch(text)):
            self._is_cut |= bool(_NAME.match(text))
            return bool(_NAME.match(text))
        name, labels, value = sample.groups("")
        is_refusal = name == "grpc_server_handled_total" and '"ResourceExhausted"' in labels
        is_first = name in ("etcd_cluster_version", "etcd_debugging_mvcc_keys_total")
        if name.startswith(_KEPT) or is_refusal or is_first:
            if name + labels in self._seen:
                return False  # the next scrape
            self._seen.add(name + labels)
            named = dict(_LABEL.findall(labels))
            if abs(float(value)) < 1e19:
                figure = Figure(float(value), number, text[:2000])
                self._by_instance[named.get("instance", "")][name].append(_Sample(named, figure))
        self._is_from_the_top |= is_first
        return True

    def answers(self) -> Found:
        for series in self._by_instance.values():
            if any(name.startswith(("etcd_server", "etcd_disk", "etcd_mvcc", "etcd_network")) for name in series):
                yield "metrics", _member(series)
            for labels, figure in (sample for name in _STORAGE_SIZES for sample in series.get(name, ())):
                yield "storage", Answer(figure.line, figure.text, labels.get("endpoint", ""), size=int(figure.value))
            failed, sent = ([sample.figure for sample in series.get(name, ())] for name in _REQUESTS)
            if failed and sent:
                most = max(failed, key=lambda found: found.value)
                totals = {"failed": failed, "sent": sent}
                sums = {name: replace(most, value=sum(one.value for one in own)) for name, own in totals.items()}
                yield "storage", Answer(most.line, most.text, figures=sums)
        # Series come in order of name, and the version is the last of the server's.
        has_end = any("etcd_server_version" in series for series in self._by_instance.values())
        if (self._is_cut and self._by_instance) or (self._is_from_the_top and not has_end):
            raise Malformed("it is cut off")


def _member(series: _Series) -> Answer:
    def figure(*names: str) -> Figure | None:
        return next((sample.figure for name in names for sample in series.get(name, ())), None)

    def number(*names: str) -> int | None:
        return int(found.value) if (found := figure(*names)) else None

    def label(name: str, key: str) -> str | None:
        return next((labels.get(key) for labels, found in series.get(name, ()) if found.value), None)

    leader = figure("etcd_server_has_leader")
    cited = leader or next(samples[0].figure for samples in series.values())
    figures = {name: _p99(series.get(metric, [])) for metric, name in _HISTOGRAMS.items()}
    refusals = (sample.figure for sample in series.get("grpc_server_handled_total", ()))
    figures |= {"size": figure(*_SIZES), "refused": max(refusals, key=lambda found: found.value, default=None)}
    return Answer(
        cited.line,
        cited.text,
        id=member_id(label("etcd_server_id", "server_id")),
        version=label("etcd_server_version", "server_version"),
        is_learner=bool(number("etcd_server_is_learner")),
        is_leader=bool(number("etcd_server_is_leader")),
        has_leader=bool(leader.value) if leader else None,
        index=number("etcd_server_proposals_committed_total"),
        applied=number("etcd_server_proposals_applied_total"),
        revision=number("etcd_debugging_mvcc_current_revision"),
        compacted=number("etcd_debugging_mvcc_compact_revision"),
        keys=number("etcd_debugging_mvcc_keys_total"),
        puts=number("etcd_mvcc_put_total", "etcd_debugging_mvcc_put_total"),
        size=number(*_SIZES),
        in_use=number("etcd_mvcc_db_total_size_in_use_in_bytes"),
        quota=number("etcd_server_quota_backend_bytes"),
        started=number("process_start_time_seconds"),
        figures={name: found for name, found in figures.items() if found},
        lost_peers=_lost_peers(series),
    )


def _lost_peers(series: _Series) -> dict[str, Figure]:
    """A removed peer stays inactive for good. Only from 3.6 does a scrape say which are removed."""
    removed = {labels.get("Remote") for labels, known in series.get("etcd_network_known_peers", ()) if not known.value}
    return {
        peer: active
        for labels, active in series.get("etcd_network_active_peers", ())
        if active.value <= 0 and (peer := member_id(labels.get("Remote"))) and peer not in removed
    }


def _p99(buckets: list[_Sample]) -> Figure | None:
    """As Prometheus estimates it: evenly spread within its bucket, and at the last bound if it lies beyond."""
    try:
        bounds = sorted(((float(labels["le"]), found) for labels, found in buckets), key=lambda bucket: bucket[0])
    except (KeyError, ValueError):
        raise Malformed("a histogram has a bucket with no bound") from None
    if not bounds or bounds[-1][0] != math.inf or bounds[-1][1].value < _FEW_SAMPLES:
        return None
    rank, lower, below = 0.99 * bounds[-1][1].value, 0.0, 0.0
    for upper, found in bounds:
        if found.value >= rank:
            within = 0.0 if upper == math.inf else (upper - lower) * (rank - below) / (found.value - below)
            return Figure(lower + within, found.line, found.text) if 0 <= lower + within < 1e6 else None
        lower, below = upper, found.value
    return None
