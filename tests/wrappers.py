"""The ways in which collectors wrap a member's lines. Each takes and gives (member, time, line) entries."""

import json
import re
from datetime import UTC, datetime, timedelta

_TIME = re.compile(r"(\d{4})[-/](\d\d)[-/](\d\d)[T ](\d\d:\d\d:\d\d(?:\.\d+)?)")


def entries(member, text):
    found, time = [], None
    first = _TIME.search(text)
    for line in text.splitlines():
        stamp = _TIME.search(line[:80]) or (None if time else first)
        if stamp:
            own = datetime.fromisoformat("{}-{}-{}T{}".format(*stamp.groups())).replace(tzinfo=UTC)
            time = max(time or own, own)
        found.append((member, time, line))
    return found


def text_of(wrapped):
    return "".join(f"{line}\n" for _, _, line in wrapped)


def iso(time):
    return f"{time:%Y-%m-%dT%H:%M:%S.%f}000Z"


def each(form):
    return lambda wrapped: [(member, time, form(member, time, line)) for member, time, line in wrapped]


def cri_partials(wrapped):
    return [
        (member, time, f"{iso(time)} stderr {'P' if at + 170 < len(line) else 'F'} {line[at : at + 170]}")
        for member, time, line in wrapped
        for at in range(0, len(line) or 1, 170)
    ]


def docker_partials(wrapped):
    return [
        (member, time, json.dumps({"log": (line + "\n")[at : at + 190], "stream": "stderr", "time": iso(time)}))
        for member, time, line in wrapped
        for at in range(0, len(line) + 1, 190)
    ]


def journal_json(member, time, message):
    stamp = str(int(time.timestamp() * 1e6))
    return json.dumps(
        {"__REALTIME_TIMESTAMP": stamp, "_HOSTNAME": member, "SYSLOG_IDENTIFIER": "etcd", "MESSAGE": message}
    )


# These name the member, so that several can share a stream.
NAMING = {
    "kubectl": each(lambda m, t, line: f"[pod/etcd-{m}/etcd] {line}"),
    "stern": each(lambda m, t, line: f"etcd-{m} etcd {line}"),
    "stern-namespace": each(lambda m, t, line: f"prod etcd-{m} etcd {line}"),
    "stern-colour": each(lambda m, t, line: f"\x1b[32metcd-{m}\x1b[0m \x1b[96metcd\x1b[0m {line}"),
    "stern-json": each(
        lambda m, t, line: json.dumps({"message": line, "podName": f"etcd-{m}", "containerName": "etcd"})
    ),
    "compose": each(lambda m, t, line: f"etcd-{m}  | {line}"),
    "journal": each(lambda m, t, line: f"{t:%b %d %H:%M:%S} {m} etcd[812]: {line}"),
    "journal-local": each(lambda m, t, line: f"{t + timedelta(hours=8):%m月 %d %H:%M:%S} {m} etcd[812]: {line}"),
    "journal-iso": each(lambda m, t, line: f"{t:%Y-%m-%dT%H:%M:%S}+0000 {m} etcd[812]: {line}"),
    "journal-json": each(journal_json),
    "journal-bytes": each(lambda m, t, line: journal_json(m, t, list(f"\x1b[0m{line}".encode()))),
    "syslog": each(lambda m, t, line: f"{t:%b} {t.day:2} {t:%H:%M:%S} {m} etcd: {line}"),
    "rfc5424": each(lambda m, t, line: f"<28>1 {t.isoformat()} {m} etcd 812 - - {line}"),
    "talos": each(lambda m, t, line: f"10.5.0.{m[-1]}: {line}"),
    "talos-name": each(lambda m, t, line: f"cp-{m}: {line}"),
    "loki": each(lambda m, t, line: f'{t:%Y-%m-%dT%H:%M:%S}Z {{pod="etcd-{m}"}}   {line}'),
    "loki-json": each(
        lambda m, t, line: json.dumps({"labels": {"pod": f"etcd-{m}"}, "line": line, "timestamp": iso(t)})
    ),
    "aws-tail": each(lambda m, t, line: f"{t.isoformat()} stream-{m} {line}"),
}
PLAIN = {
    "timestamps": each(lambda m, t, line: f"{iso(t)} {line}"),
    "cri": each(lambda m, t, line: f"{iso(t)} stderr F {line}"),
    "docker": each(lambda m, t, line: json.dumps({"log": line + "\n", "stream": "stderr", "time": iso(t)})),
    "cloud-init": each(lambda m, t, line: f"[{t:%Y-%m-%d %H:%M:%S}] {line}"),
    "actions": each(lambda m, t, line: f"2031-01-01T09:41:07.1234567Z {line}"),
    "gh-run-view": each(lambda m, t, line: f"e2e\tDump logs\t\ufeff2031-01-01T09:41:07.1234567Z {line}"),
    "crlf": each(lambda m, t, line: f"{line}\r"),
}


def _reshaped(reshape):
    return each(lambda m, t, line: reshape(json.loads(line)) if line.startswith('{"level"') else line)


def _console(record):
    head = [record.pop(key) for key in ("ts", "level", "logger", "caller", "msg") if key in record]
    return "\t".join(head + ([json.dumps(record)] if record else []))


def _renamed(record):
    names = {"level": "severity", "ts": "timestamp", "msg": "message"}
    return json.dumps({names.get(key, key): value for key, value in record.items()})


def hard_wrapped(wrapped):
    return [(m, t, line[at : at + 97]) for m, t, line in wrapped for at in range(0, len(line) or 1, 97)]


# These change etcd's own lines, so they come before any wrapper.
SHAPES = {
    "sorted-keys": _reshaped(lambda record: json.dumps(record, sort_keys=True)),
    "renamed-keys": _reshaped(_renamed),
    "console": _reshaped(_console),
    "indented": lambda wrapped: [
        (m, t, part)
        for m, t, line in _reshaped(lambda r: json.dumps(r, indent=2))(wrapped)
        for part in line.split("\n")
    ],
    "cri-partials": cri_partials,
    "docker-partials": docker_partials,
    "hard-wrapped": hard_wrapped,
    "escaped": each(
        lambda m, t, line: (
            f'time="{t:%Y-%m-%dT%H:%M:%S}Z" level=info msg={json.dumps(line)} component=etcd stream=stderr'
        )
    ),
}


def _google(member, time, line):
    payload = {"jsonPayload": json.loads(line)} if line.startswith('{"level"') else {"textPayload": line}
    return {
        "timestamp": iso(time),
        "severity": "ERROR",
        "resource": {"labels": {"pod_name": f"etcd-{member}"}},
        **payload,
    }


def _loki_streams(wrapped):
    members = dict.fromkeys(member for member, _, _ in wrapped)
    values = {own: [[str(int(t.timestamp() * 1e9)), line] for m, t, line in wrapped if m == own] for own in members}
    return {"data": {"result": [{"stream": {"pod": f"etcd-{member}"}, "values": values[member]} for member in members]}}


# These give one JSON document for all members.
EXPORTS = {
    "elasticsearch": lambda wrapped: {
        "hits": {
            "hits": [
                {"_source": {"@timestamp": iso(t), "kubernetes": {"pod_name": f"etcd-{m}"}, "message": line}}
                for m, t, line in wrapped
            ]
        }
    },
    "cloudwatch": lambda wrapped: {
        "events": [
            {"logStreamName": m, "timestamp": int(t.timestamp() * 1000), "message": line} for m, t, line in wrapped
        ]
    },
    "google": lambda wrapped: [_google(*entry) for entry in wrapped],
    "loki": _loki_streams,
}
