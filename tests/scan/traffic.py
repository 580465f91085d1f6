"""Writes long, seeded logs in which routine lines and floods are broken by every kind of line that could upset a shortcut."""

import json
import random
from datetime import timedelta

from tests.logs import IDS, START, boot, elected, fatal, slow, trace, zap

KLOG = "E0301 10:00:00.000000     900 kubelet.go:80] "
REFUSED = '}. Err: connection error: desc = "transport: Error while dialing dial tcp [::1]:2379: connection refused"'
PANIC = ["panic: assertion failed: Page expected to be: 3", "", "goroutine 1 [running]:"]
TOKEN = "https://root:hunter2@10.0.0.7:2379"


def call(at, took, size):
    fields = {"time spent": took, "remote": "10.0.0.9:51234", "response type": "/etcdserverpb.KV/Range"}
    return zap(at, "request stats", "warn", **fields, **{"response size": size, "request content": 'key:"/a/b" '})


def klog(at, message):
    return f"E{START + timedelta(seconds=at):%m%d %H:%M:%S.%f}       1 watcher.go:342] {message}"


def text(at, message, level="W", package="etcdserver"):
    return f"{START + timedelta(seconds=at):%Y-%m-%d %H:%M:%S.%f} {level} | {package}: {message}"


def slow_text(at, took, key="/registry/pods/a/b", result="range_response_count:1 size:90"):
    request = json.dumps(f'key:"{key}" ')
    return text(at, f'read-only range request {request} with result "{result}" took too long ({took}) to execute')


def retry(at, dice, error):
    line = zap(
        at, "retrying of unary invoker failed", "warn", logger="etcd-client", attempt=dice.randrange(99), error=error
    )
    return line.replace("etcdserver/server.go", "v3@v3.5.9/retry_interceptor.go")


def took(dice):
    return dice.choice([f"{dice.uniform(100, 999):.{dice.choice([1, 6])}f}ms", f"{dice.uniform(1, 12):.4f}s"])


def client(dice):
    return f"10.0.0.{dice.choice([2, 3])}:{dice.randrange(32768, 61000)}"


def peer(dice):
    return IDS[dice.choice(["n2", "n3"])]


def probe(at, dice):
    error = f"dial tcp 10.0.0.2:2380: {dice.choice(['connect: connection refused', 'i/o timeout'])}"
    return zap(at, "prober detected unhealthy status", "warn", remote_peer_id=peer(dice), rtt=took(dice), error=error)


def rejected(at, dice):
    error = dice.choice(["EOF", "remote error: tls: bad certificate", f"read tcp 10.0.0.1:2379->{client(dice)}: reset"])
    return zap(at, "rejected connection", "warn", remote_addr=client(dice), server_name="", error=error)


def compacted(at, dice):
    sizes = {"current_db_size_bytes": dice.randrange(9**7, 9**8), "current_db_size_in_use_bytes": dice.randrange(9**7)}
    return zap(at, "finished scheduled compaction", compact_revision=int(at), took=took(dice), **sizes)


FLOODS = {
    "json": [
        lambda at, dice: slow(at, took(dice), key=f"/registry/pods/{dice.randrange(999)}"),
        lambda at, dice: trace(at, took(dice), dice.choice(["process raft request", "compare"])),
        lambda at, dice: call(at, took(dice), dice.choice([90, 90, 9_000_000])),
        lambda at, dice: slow(at, took(dice))[:-1] + ',"error":"etcdserver: request timed out"}',
        lambda at, dice: zap(at, "slow fdatasync", "warn", took=took(dice)),
        lambda at, dice: zap(at, f"the frobnicator gave exit status {dice.choice([13700, 20000, 50000])}", "error"),
        lambda at, dice: zap(at, "failed to send", "warn", local_member_id=IDS["n1"], error="walpb: crc mismatch"),
        lambda at, dice: retry(at, dice, "rpc error: code = DeadlineExceeded desc = context deadline exceeded"),
        lambda at, dice: retry(at, dice, f"dial tcp 10.0.0.1:{dice.choice([32379, 40000])}: connection refused"),
        lambda at, dice: KLOG + '"Failed to pull image" err="no space left on device"',
        lambda at, dice: klog(at, f"watch chan error: etcdserver: {dice.choice(['no leader', 'leader changed'])}"),
        lambda at, dice: zap(at, f"{IDS['n1']} is starting a new election at term {dice.choice([2, 2000, 3000])}"),
        lambda at, dice: elected("n1", at, "n2", 1000 + int(at)),
        lambda at, dice: zap(at, "peer became active", peer_id=peer(dice), local_member_id=IDS["n1"]),
        compacted,
        probe,
        rejected,
    ],
    "text": [
        lambda at, dice: slow_text(at, took(dice), f"/registry/pods/{dice.randrange(999)}"),
        lambda at, dice: slow_text(at, took(dice), result=f"range_response_count:4000 size:{dice.randrange(9**8)}"),
        lambda at, dice: slow_text(at, took(dice), result="error:context deadline exceeded"),
        lambda at, dice: slow_text(at, took(dice), "/a/" + "b" * dice.randrange(60, 200))[:150],
        lambda at, dice: text(at, f"sync duration of {took(dice)}, expected less than 1s", package="wal"),
        lambda at, dice: text(
            at, f'rejected connection from "{client(dice)}" (error "tls: bad certificate")', "I", "embed"
        ),
        lambda at, dice: text(
            at, f"health check for peer {peer(dice)} could not connect: i/o timeout", "W", "rafthttp"
        ),
        lambda at, dice: text(at, f"finished scheduled compaction at {1000 + int(at)} (took 9.5ms)", "I", "mvcc"),
        lambda at, dice: text(
            at, f"failed to send out heartbeat on time (exceeded the 100ms timeout for {took(dice)})"
        ),
    ],
}
UPSETS = [
    lambda at: [slow(at, "1m2.5s", "range_response_count:4000 size:9000000", "/registry/pods/")],
    lambda at: [slow(at, "900µs"), slow(at, "soon"), slow(at, "99s", key=TOKEN), slow(at, "98s", key="a&amp;b–c")],
    lambda at: [slow(at, "1s", key='slow fdatasync\\","error":"walpb: crc mismatch')],
    lambda at: [slow(at, "1s")[:150]],
    lambda at: [slow(at, "1s")[:150], slow(at, "1s")[150:]],
    lambda at: [slow(at, "1s") + " " + fatal(at, "walpb: crc mismatch")],
    lambda at: [slow(at, "1s").replace("etcdserver/server.go", "main/other.go")],
    lambda at: [slow(at - 900, "1s")],
    lambda at: [slow_text(at - 900, "1s")],
    lambda at: [slow_text(at, "1s") + " " + text(at, "walpb: crc mismatch", "C")],
    lambda at: [text(at, "read wal error (walpb: crc"), "mismatch) and cannot be repaired"],
    lambda at: [zap(at, "peer became active", peer_id=IDS["n2"], local_member_id=IDS["n1"])],
    lambda at: [zap(at, "peer became active", peer_id=IDS["n1"], local_member_id=IDS["n3"])],
    lambda at: [text(at, f"peer {IDS['n2']} became active", "I", "rafthttp")],
    lambda at: [zap(at, "received signal; shutting down")],
    lambda at: [zap(at, "compact tree index", revision=int(at))],
    lambda at: [elected("n1", at, "n2", int(at))],
    lambda at: [fatal(at, "walpb: crc mismatch")],
    lambda at: [KLOG + 'request failed err="etcdserver: no leader"'],
    lambda at: [KLOG + "grpc: addrConn.createTransport failed to connect to {", '  "Addr": "[::1]:2379"', REFUSED],
    lambda at: PANIC,
    lambda at: ["some prose"],
    lambda at: boot("n1", at),
    lambda at: boot("n1", at, leader=None),
]


def traffic(seed, style, spells=14):
    """Entries as tests/wrappers.py takes them. Each spell has a few kinds of line and a pace, and ends in an upset."""
    dice, at, entries = random.Random(seed), 0.0, []
    floods = FLOODS[style]
    for spell in range(spells):
        kinds = [floods[0], *dice.sample(floods, dice.randint(0, 3))] if spell else floods[:1]
        members = dice.choice([["n1"], ["n1", "n2"]])
        pace = dice.choice([0.1, 1, 1, 20, 700])
        for _ in range(dice.randint(5, 90) if spell else 100):
            at += dice.uniform(0, pace)
            entries.append((dice.choice(members), START + timedelta(seconds=at), dice.choice(kinds)(at, dice)))
        entries += [("n1", START + timedelta(seconds=at), line) for line in dice.choice(UPSETS)(at)]
    return entries
