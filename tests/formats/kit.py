"""Reads text with the formats alone."""

import json
from datetime import UTC, datetime

from etcdlogdoctor.formats.reader import Reader

NOW = datetime(2025, 6, 1, tzinfo=UTC).timestamp()
TEN = datetime(2025, 3, 1, 10, tzinfo=UTC).timestamp()
REMOVED = "the member has been permanently removed from the cluster"
CAPNSLOG = "2025-03-01 10:00:00.000000 W | wal: sync duration of 1.8s, expected less than 1s"
JOURNAL = "Mar 01 10:00:00 cp1 "


def zap(message="slow fdatasync", **fields):
    record = {"level": "warn", "ts": "2025-03-01T10:00:00.000000Z", "caller": "etcdserver/raft.go:8", "msg": message}
    return json.dumps(record | fields, separators=(",", ":"))


def panic(*functions):
    frames = [line for function in functions for line in (f"{function}(0x1, {{0x2}})", "\t/src/a.go:1 +0x1d")]
    return ["panic: it broke", "", "goroutine 1 [running]:", *frames]


def fed(*lines):
    reader = Reader(NOW)
    for number, line in enumerate("\n".join(lines).split("\n"), 1):
        reader.feed(number, line)
    return reader, reader.take(final=True)


def read(*lines):
    reader, records = fed(*lines)
    assert not reader.losses
    return records


def only(*lines):
    (record,) = read(*lines)
    return record


def messages(*lines):
    return [record.message for record in read(*lines)]
