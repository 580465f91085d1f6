"""Writes small etcd logs for tests."""

import json
from datetime import UTC, datetime, timedelta

from etcdlogdoctor import analyze

START = datetime(2026, 3, 1, 10, tzinfo=UTC)
IDS = {"n1": "1a1a1a1a1a1a1a1a", "n2": "2b2b2b2b2b2b2b2b", "n3": "3c3c3c3c3c3c3c3c"}
URLS = {name: f"https://10.0.0.{name[1]}:2380" for name in IDS}
CLUSTER = "c1c1c1c1c1c1c1c1"


def zap(at, message, level="info", **fields):
    """One record, `at` seconds after START. Underscores in a field's name become hyphens."""
    stamp = f"{START + timedelta(seconds=at):%Y-%m-%dT%H:%M:%S.%f}Z"
    record = {"level": level, "ts": stamp, "caller": "etcdserver/server.go:100", "msg": message}
    return json.dumps(record | {name.replace("_", "-"): value for name, value in fields.items()}, separators=(",", ":"))


def boot(name, at=0, *, leader="n1", term=2, cluster=CLUSTER, fresh=False):
    """The start of a member of a three-member cluster. With no leader it never gets ready."""
    own = IDS[name]
    voters = " ".join(str(int(member_id, 16)) for member_id in IDS.values())
    lines = [
        started(name, at),
        zap(
            at + 0.1,
            "starting local member" if fresh else "restarting local member",
            local_member_id=own,
            cluster_id=cluster,
            commit_index=9,
        ),
        zap(at + 0.1, f"{own} switched to configuration voters=({voters})"),
        *(
            zap(at + 0.2, "added remote peer", remote_peer_id=IDS[peer], remote_peer_urls=[URLS[peer]])
            for peer in IDS
            if peer != name
        ),
    ]
    return lines + (
        [elected(name, at + 0.3, leader, term), zap(at + 0.4, "ready to serve client requests")] if leader else []
    )


def started(name, at):
    listed = ",".join(f"{member}={url}" for member, url in URLS.items())
    settings = {"name": name, "etcd_version": "3.6.14", "data_dir": "/var/lib/etcd", "initial_cluster": listed}
    return zap(at, "starting an etcd server", initial_advertise_peer_urls=[URLS[name]], **settings)


def elected(name, at, leader, term):
    return zap(at, f"raft.node: {IDS[name]} elected leader {IDS[leader]} at term {term}")


def campaigns(name, start, end):
    return [zap(at, f"{IDS[name]} is starting a new election at term 2") for at in range(start, end, 2)]


def probes(peer, start, end, error="connect: connection refused"):
    fields = {"remote_peer_id": IDS[peer], "error": f"dial tcp {URLS[peer][8:]}: {error}"}
    return [zap(at, "prober detected unhealthy status", "warn", **fields) for at in range(start, end, 5)]


def fatal(at, error):
    return zap(at, "discovery failed", "fatal", error=error)


def slow(at, took, response="range_response_count:1 size:90", key="/registry/pods/a/b"):
    fields = {
        "expected_duration": "100ms",
        "prefix": "read-only range ",
        "request": f'key:"{key}" ',
        "response": response,
    }
    return zap(at, "apply request took too long", "warn", took=took, **fields)


def trace(at, took, step="process raft request"):
    steps = [f"trace[7] '{step}'  (duration: {took})"]
    return zap(at, "trace[7] range", detail="{}", duration=took, start="-", end="-", steps=steps)


def in_time(*groups):
    return sorted((line for group in groups for line in group), key=lambda line: json.loads(line)["ts"])


def log(lines):
    return "".join(f"{line}\n" for line in lines).encode()


def diagnose(*logs, **options):
    return analyze(*map(log, logs), **options)


def alarms(diagnosis):
    """The ids and roles of the active findings of warning or worse."""
    active = (finding for finding in diagnosis.findings if not finding.resolved and finding.severity != "info")
    return [(finding.id, finding.role) for finding in active if finding.role != "advisory"]
