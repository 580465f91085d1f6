"""Writes seeded logs of a Kubernetes etcd: on a slow disk, in each form that it may come in, and in an outage."""

import random
from collections import Counter
from collections.abc import Callable, Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

import orjson

Entry = tuple[str, str, str, dict[str, object]]  # the level, the caller, the message and the fields
Events = Callable[[random.Random, datetime], Iterator[Entry]]

_RESOURCES = ("pods", "leases", "services/endpoints", "configmaps", "events", "replicasets")
_PEERS = {"d27c5a90e4b1f683": "10.4.0.12", "41e9b7d05c8a3f26": "10.4.0.13"}
_IDS: dict[str, object] = {"cluster-id": "60f1c2ab94d7e358", "local-member-id": "8b4e07d1c39a6f25"}
_START: Entry = "info", "etcdserver/raft.go:530", "restarting local member", _IDS
_REMOVAL = "the member has been permanently removed from the cluster"
_END: Entry = "warn", "etcdserver/server.go:1146", "server error", {"error": _REMOVAL}


class Profile(NamedTuple):
    events: Events
    write: Callable[[datetime, Entry], str | None]
    wrap: Callable[[datetime, str], str] = lambda now, line: line
    chatter: int = 0  # other programs' lines between two of etcd's events


def write_log(path: Path, profile: str, size: int, files: int = 1) -> Counter[str]:
    """Returns how many records of each message it holds. The last line is a failure. Further files are rotated ones."""
    events, write, wrap, chatter = PROFILES[profile]
    dice, now, counts = random.Random(7), datetime(2026, 5, 4, 6), Counter[str]()

    def written(entry: Entry) -> str:
        if (line := write(now, entry)) is None:
            return ""
        counts[entry[2].partition("[")[0]] += 1
        return wrap(now, line) + "\n"

    for age in reversed(range(files)):
        with Path(f"{path}.{age}" if age else path).open("w", encoding="ascii", newline="\n") as file:
            left = size - file.write(written(_START) if age == files - 1 else "")
            while left > 0:
                for _ in range(chatter):
                    now += timedelta(seconds=dice.uniform(0.01, 0.3))
                    left -= file.write(wrap(now, _chatter(dice, now)) + "\n")
                now += timedelta(seconds=dice.uniform(0.01, 0.3))
                left -= file.write("".join(map(written, events(dice, now))))
            file.write("" if age else written(_END))
    return counts


def _as_json(now: datetime, entry: Entry, option: int = 0) -> str:
    level, caller, message, fields = entry
    record = {"level": level, "ts": _stamp(now), "caller": caller, "msg": message, **fields}
    return orjson.dumps(record, option=option).decode()


def _as_text(now: datetime, entry: Entry) -> str | None:
    """As etcd 3.4 words it, if it logs that at all."""
    _, _, message, fields = entry
    wordings = {
        "apply request": 'W | etcdserver: read-only range request {quoted} with result "{response}" took too long '
        "({took}) to execute",
        "slow fdatasync": "W | wal: sync duration of {took}, expected less than 1s",
        "leader failed": "W | etcdserver: failed to send out heartbeat on time (exceeded the 100ms timeout for "
        "{exceeded-duration}, to {to})",
        "finished sch": "I | mvcc: finished scheduled compaction at {compact-revision} (took {took})",
        "restarting": "I | etcdserver: restarting member {local-member-id} in cluster {cluster-id} at commit index 884",
        "server error": "E | etcdserver: {error}",
    }
    wording = next((wording for start, wording in wordings.items() if message.startswith(start)), None)
    quoted = orjson.dumps(fields.get("request")).decode()
    return wording and f"{now.isoformat(' ', 'microseconds')} {wording.format(quoted=quoted, **fields)}"


def _in_docker(now: datetime, line: str) -> str:
    return orjson.dumps({"log": line + "\n", "stream": "stderr", "time": _stamp(now)}).decode()


def _in_export(now: datetime, line: str) -> str:
    micros = f"{now.replace(tzinfo=UTC).timestamp() * 1e6:.0f}"
    entry = {"__REALTIME_TIMESTAMP": micros, "PRIORITY": "6", "_HOSTNAME": "server-2", "_PID": "913"}
    entry |= {"SYSLOG_IDENTIFIER": "etcd", "_SYSTEMD_UNIT": "etcd.service", "MESSAGE": line}
    return orjson.dumps(entry).decode()


def _outage(dice: random.Random, now: datetime) -> Iterator[Entry]:
    """Both peers are down, clients come with a bad certificate, and another retries."""
    kind = dice.choices(("handshake", "probe", "retry", "election"), (45, 20, 34, 1))[0]
    peer, host = dice.choice(list(_PEERS.items()))
    fields: dict[str, object]
    if kind == "handshake":
        fields = {"remote-addr": f"10.4.1.{dice.randrange(2, 22)}:{dice.randrange(33_000, 60_000)}", "server-name": ""}
        error = "tls: failed to verify certificate: x509: certificate signed by unknown authority"
        yield "warn", "embed/config_logging.go:169", "rejected connection", fields | {"error": error}
    elif kind == "probe":
        fields = {"round-tripper-name": dice.choice(("ROUND_TRIPPER_SNAPSHOT", "ROUND_TRIPPER_RAFT_MESSAGE"))}
        fields |= {"remote-peer-id": peer, "rtt": _go(dice.uniform(0.001, 0.02))}
        fields |= {"error": f"dial tcp {host}:2380: connect: connection refused"}
        yield "warn", "rafthttp/probing_status.go:68", "prober detected unhealthy status", fields
    elif kind == "retry":
        fields = {"logger": "etcd-client", "target": "etcd-endpoints://0xc0004d2000/127.0.0.1:2379"}
        fields |= {"attempt": dice.randrange(100)}
        fields |= {"error": "rpc error: code = DeadlineExceeded desc = context deadline exceeded"}
        yield "warn", "v3@v3.5.16/retry_interceptor.go:63", "retrying of unary invoker failed", fields
    else:
        message = f"{_IDS['local-member-id']} is starting a new election at term 7"
        yield "info", "etcdserver/zap_raft.go:77", message, {"logger": "raft"}


def _slow_disk(dice: random.Random, now: datetime) -> Iterator[Entry]:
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
        fields = {"compact-revision": dice.getrandbits(24), "current-db-size-bytes": 390_000_000}
        fields |= {"current-db-size-in-use-bytes": 310_000_000}
        yield "info", "mvcc/index.go:214", "compact tree index", {"revision": fields["compact-revision"]}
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
    return time.isoformat(timespec="microseconds") + "Z"


def _go(seconds: float) -> str:
    return f"{seconds:.9f}s" if seconds >= 1 else f"{seconds * 1000:.6f}ms"


PROFILES = {
    "busy": Profile(_slow_disk, _as_json),
    "cri": Profile(_slow_disk, _as_json, lambda now, line: f"{_stamp(now)[:-1]}417Z stderr F {line}"),
    "journal": Profile(_slow_disk, _as_json, lambda now, line: f"{now.ctime()[4:19]} server-2 k3s[913]: {line}", 40),
    "sorted": Profile(_slow_disk, lambda now, entry: _as_json(now, entry, orjson.OPT_SORT_KEYS)),
    "docker": Profile(_slow_disk, _as_json, _in_docker),
    "export": Profile(_slow_disk, _as_json, _in_export),
    "text": Profile(_slow_disk, _as_text),
    "outage": Profile(_outage, _as_json),
}
