"""Writes what etcdctl and /metrics print, for the cluster of tests/logs.py."""

import json

from etcdlogdoctor import analyze
from tests.logs import CLUSTER, IDS, URLS, log, zap

ENDPOINTS = {name: url.replace("2380", "2379") for name, url in URLS.items()}
NO_LEADER, NOSPACE = "etcdserver: no leader", f"memberID:{int(IDS['n1'], 16)} alarm:NOSPACE "
HEADINGS = [
    "ENDPOINT",
    "ID",
    "VERSION",
    "DB SIZE",
    "IS LEADER",
    "IS LEARNER",
    "RAFT TERM",
    "RAFT INDEX",
    "RAFT APPLIED INDEX",
    "ERRORS",
]


def status(name, *, leader="n1", term=2, index=900, revision=700, errors=(), cluster=CLUSTER):
    header = {"cluster_id": int(cluster, 16), "member_id": int(IDS[name], 16), "revision": revision, "raft_term": term}
    body = {"header": header, "version": "3.6.14", "dbSize": 5_000_000, "dbSizeInUse": 4_000_000}
    body |= {"raftIndex": index, "raftTerm": term, "raftAppliedIndex": index}
    body |= {"leader": int(IDS[leader], 16)} if leader else {}
    errors = [*errors, *([] if leader else [NO_LEADER])]
    return {"Endpoint": ENDPOINTS[name], "Status": body | ({"errors": errors} if errors else {})}


def everyone(**options):
    return [status(name, **options) for name in IDS]


def as_json(statuses):
    return [json.dumps(statuses, separators=(",", ":"))]


def as_indented_json(statuses):
    return json.dumps(statuses, indent=2).splitlines()


def _cells(item):
    body = item["Status"]
    own, index = body["header"]["member_id"], body["raftIndex"]
    cells = item["Endpoint"], f"{own:x}", body["version"], "5.0 MB", body.get("leader") == own, False, body["raftTerm"]
    cells = [str(cell).lower() if isinstance(cell, bool) else str(cell) for cell in (*cells, index, index)]
    return [*cells, ", ".join(body.get("errors", ()))]


def _as_of_3_6(cells, added):
    return [*cells[:3], added[0], cells[3], *added[1:4], *cells[4:], *added[4:]]


def _cells_of_3_6(item):
    return _as_of_3_6(_cells(item), ["3.6.0", "4.0 MB", "20%", "2.1 GB", "", "false"])


def table(headings, rows, bar="|", border="+------+------+"):
    heading, *lines = (f"{bar} {f' {bar} '.join(cells)} {bar}" for cells in (headings, *rows))
    return [border, heading, border, *lines, border]


def as_table(statuses):
    return table(HEADINGS, map(_cells, statuses))


def as_box(statuses):
    added = [
        "STORAGE VERSION",
        "IN USE",
        "PERCENTAGE NOT IN USE",
        "QUOTA",
        "DOWNGRADE TARGET VERSION",
        "DOWNGRADE ENABLED",
    ]
    return table(_as_of_3_6(HEADINGS, added), map(_cells_of_3_6, statuses), "│", "├──────┼──────┤")


def as_simple(statuses):
    return [", ".join(_cells(item)) for item in statuses]


def as_simple_of_3_6(statuses):
    return [", ".join(_cells_of_3_6(item)) for item in statuses]


def as_fields(statuses):
    lines = []
    for item in statuses:
        body, header = item["Status"], item["Status"]["header"]
        fields = {"ClusterID": header["cluster_id"], "MemberID": header["member_id"], "RaftTerm": body["raftTerm"]}
        fields |= {"Version": '"3.6.14"', "DBSize": body["dbSize"], "Leader": body.get("leader", 0)}
        fields |= {"RaftIndex": body["raftIndex"], "Errors": f"[{' '.join(body.get('errors', ()))}]"}
        lines += [f'"{key}" : {value}' for key, value in (fields | {"Endpoint": f'"{item["Endpoint"]}"'}).items()] + [
            ""
        ]
    return lines


STATUS_FORMATS = (as_json, as_indented_json, as_table, as_box, as_simple, as_simple_of_3_6, as_fields)


def members(names=tuple(IDS), learners=()):
    return [f"{IDS[n]}, started, {n}, {URLS[n]}, {ENDPOINTS[n]}, {str(n in learners).lower()}" for n in names]


def healthy(*names):
    return [f"{ENDPOINTS[name]} is healthy: successfully committed proposal: took = 3.2ms" for name in names]


def unhealthy(name, error="context deadline exceeded"):
    return [f"{ENDPOINTS[name]} is unhealthy: failed to commit proposal: {error}"]


def no_status(name, at=100, cause="connect: connection refused"):
    error = f"rpc error: code = DeadlineExceeded desc = dial tcp {ENDPOINTS[name][8:]}: {cause}"
    warning = zap(at, "retrying of unary invoker failed", "warn", caller="v3/retry_interceptor.go:63", error=error)
    return [warning, f"Failed to get the status of endpoint {ENDPOINTS[name]} (context deadline exceeded)"]


def asked(command, *outputs):
    return [f"admin@node-a:~$ etcdctl {command}", *(line for output in outputs for line in output)]


def dated(at):
    return ["$ date -u +%FT%TZ", json.loads(zap(at, ""))["ts"]]


def scrape(name="n1", *, has_leader=1, size=5e6, refused=0, slow_syncs=0, more=()):
    buckets = {"0.008": 1000, "0.256": 1000, "0.512": 1000 + slow_syncs, "+Inf": 1000 + slow_syncs}
    return [
        "# HELP etcd_cluster_version Which version is running.",
        "# TYPE etcd_cluster_version gauge",
        'etcd_cluster_version{cluster_version="3.5"} 1',
        *(f'etcd_disk_wal_fsync_duration_seconds_bucket{{le="{le}"}} {count}' for le, count in buckets.items()),
        f"etcd_mvcc_db_total_size_in_bytes {size:e}",
        *more,
        f"etcd_server_has_leader {has_leader}",
        f'etcd_server_id{{server_id="{IDS[name]}"}} 1',
        'etcd_server_learner_promote_failures{Reason="etcdserver: no leader"} 2',
        "etcd_server_quota_backend_bytes 1e+08",
        'etcd_server_version{server_version="3.5.30"} 1',
        f'grpc_server_handled_total{{grpc_code="ResourceExhausted",grpc_method="Put"}} {refused}',
    ]


def read(*parts, **options):
    """One file that holds all of these."""
    return analyze(log(line for part in parts for line in part), **options)


def active(diagnosis):
    return {f.id for f in diagnosis.findings if not f.resolved and f.severity != "info" and f.role != "advisory"}


def notes(diagnosis):
    return " ".join(diagnosis.input.notes)
