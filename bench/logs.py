"""Writes seeded logs of a Kubernetes etcd on a slow disk, where nearly every line is a slow request or its trace."""

import json
import random
from collections import Counter
from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from pathlib import Path

Wrap = Callable[[datetime, str], str]
Entry = tuple[str, str, str, dict[str, object]]

# For each profile: its prefix, and how many other programs' lines stand between two of etcd's events.
PROFILES: dict[str, tuple[Wrap, int]] = {
    "busy": (lambda now, line: line, 0),
    "cri": (lambda now, line: f"{now:%Y-%m-%dT%H:%M:%S.%f}417Z stderr F {line}", 0),
    "journal": (lambda now, line: f"{now:%b %d %H:%M:%S} server-2 k3s[913]: {line}", 40),
}
_RESOURCES = ("pods", "leases", "services/endpoints", "configmaps", "events", "replicasets")


def write_log(path: Path, profile: str, size: int) -> Counter[str]:
    """Returns how many records of each message it holds. The last line is a failure."""
    wrap, chatter = PROFILES[profile]
    dice, now, counts = random.Random(7), datetime(2026, 5, 4, 6), Counter[str]()
    with path.open("w", encoding="ascii", newline="\n") as file:

        def write(level: str, caller: str, message: str, fields: dict[str, object]) -> int:
            counts[message.partition("[")[0]] += 1
            record = {"level": level, "ts": _stamp(now), "caller": caller, "msg": message, **fields}
            return file.write(wrap(now, json.dumps(record, separators=(",", ":"))) + "\n")

        ids = {"cluster-id": "60f1c2ab94d7e358", "local-member-id": "8b4e07d1c39a6f25", "commit-index": 88_412}
        size -= write("info", "etcdserver/raft.go:530", "restarting local member", dict(ids))
        while size > 0:
            now += timedelta(seconds=dice.uniform(0.01, 0.3))
            size -= sum(file.write(wrap(now, _chatter(dice, now)) + "\n") for _ in range(chatter))
            size -= sum(write(*entry) for entry in _event(dice, now))
        removal = "the member has been permanently removed from the cluster"
        write("warn", "etcdserver/server.go:1146", "server error", {"error": removal})
    return counts


def _event(dice: random.Random, now: datetime) -> Iterator[Entry]:
    kind = dice.choices(("read", "write", "read-index", "sync", "heartbeat", "compaction"), (65, 28, 3, 1.5, 1.5, 1))[0]
    seconds = 0.1 + dice.lognormvariate(-2.4, 1.1)
    key = f"/registry/{dice.choice(_RESOURCES)}/shop-{dice.randrange(300)}/web-{dice.getrandbits(32):x}"
    if kind == "read":
        yield from _read(dice, now, seconds, key)
    elif kind == "write":
        detail = f"{{read_only:false; response_revision:{dice.getrandbits(24)}; number_of_response:1; }}"
        yield _trace(dice, now, seconds, "transaction", "process raft request", detail)
    elif kind == "read-index":
        fields: dict[str, object] = {"sent-request-id": dice.getrandbits(63), "retry-timeout": "500ms"}
        yield "warn", "etcdserver/v3_server.go:897", "waiting for ReadIndex response took too long, retrying", fields
    elif kind == "sync":
        yield "warn", "wal/wal.go:805", "slow fdatasync", {"took": _go(1 + seconds), "expected-duration": "1s"}
    elif kind == "heartbeat":
        message = (
            "leader failed to send out heartbeat on time; took too long, leader is overloaded likely from slow disk"
        )
        fields = {"to": "d27c5a90e4b1f683", "heartbeat-interval": "100ms", "expected-duration": "200ms"}
        yield "warn", "etcdserver/raft.go:416", message, fields | {"exceeded-duration": _go(seconds / 4)}
    else:
        fields = {"current-db-size-bytes": 390_000_000, "current-db-size-in-use-bytes": 310_000_000}
        yield "info", "mvcc/index.go:214", "compact tree index", {"revision": dice.getrandbits(24)}
        yield "info", "mvcc/kvstore_compaction.go:68", "finished scheduled compaction", {"took": _go(seconds)} | fields


def _read(dice: random.Random, now: datetime, seconds: float, key: str) -> Iterator[Entry]:
    size, request = dice.randrange(300, 18_000), f'key:"{key}" '
    fields: dict[str, object] = {"took": _go(seconds), "expected-duration": "100ms", "prefix": "read-only range "}
    fields |= {"request": request, "response": f"range_response_count:1 size:{size}"}
    yield "warn", "etcdserver/util.go:170", "apply request took too long", fields
    detail = f"{{range_begin:{key}; range_end:; response_count:1; response_revision:{dice.getrandbits(24)}; }}"
    yield _trace(dice, now, seconds, "range", "agreement among raft nodes before linearized reading", detail)
    if seconds > 0.3:
        fields = {"start time": _stamp(now - timedelta(seconds=seconds)), "time spent": _go(seconds)}
        fields |= {"remote": f"127.0.0.1:{dice.randrange(33_000, 60_000)}", "response type": "/etcdserverpb.KV/Range"}
        fields |= {"request count": 0, "request size": len(key), "response count": 1, "response size": size}
        yield "warn", "v3rpc/interceptor.go:197", "request stats", fields | {"request content": request}


def _trace(dice: random.Random, now: datetime, seconds: float, operation: str, step: str, detail: str) -> Entry:
    name = f"trace[{dice.getrandbits(31)}]"
    fields: dict[str, object] = {"detail": detail, "duration": _go(seconds)}
    fields |= {"start": _stamp(now - timedelta(seconds=seconds)), "end": _stamp(now)}
    fields |= {"steps": [f"{name} '{step}'  (duration: {_go(seconds * 0.99)})"], "step_count": 1}
    return "info", "traceutil/trace.go:171", f"{name} {operation}", fields


def _chatter(dice: random.Random, now: datetime) -> str:
    pod, header = f"shop-{dice.randrange(300)}/web-{dice.getrandbits(32):x}", f"{now:%m%d %H:%M:%S.%f}     913"
    lines = (
        f'I{header} kubelet.go:2453] "SyncLoop (PLEG): event for pod" pod="{pod}" event={dice.getrandbits(128):x}',
        f"W{header} reflector.go:539] watch of *v1.ConfigMap for {pod} ended with: an error on the server",
        f'E{header} prober.go:104] "Probe errored" err="container is not running" probeType="Readiness" pod="{pod}"',
        f'time="{now:%Y-%m-%dT%H:%M:%S}Z" level=info msg="Handling backend connection request [{pod}]"',
    )
    return dice.choice(lines)


def _stamp(time: datetime) -> str:
    return f"{time:%Y-%m-%dT%H:%M:%S.%f}Z"


def _go(seconds: float) -> str:
    return f"{seconds:.9f}s" if seconds >= 1 else f"{seconds * 1000:.6f}ms"
