"""The ways in which collectors wrap a member's lines. Each takes and gives (member, time, line) entries."""

import csv
import html
import io
import json
import re
import textwrap
from contextlib import suppress
from datetime import UTC, datetime, timedelta

_TIME = re.compile(r"(\d{4})[-/](\d\d)[-/](\d\d)[T ](\d\d:\d\d:\d\d(?:\.\d+)?)")
_FRENCH = ["janv.", "févr.", "mars", "avril", "mai", "juin", "juil.", "août", "sept.", "oct.", "nov.", "déc."]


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


def _journal_entry(member, time, message):
    stamp = str(int(time.timestamp() * 1e6))
    return {"__REALTIME_TIMESTAMP": stamp, "_HOSTNAME": member, "SYSLOG_IDENTIFIER": "etcd", "MESSAGE": message}


def journal_json(member, time, message):
    return json.dumps(_journal_entry(member, time, message))


def _parsed(line):
    with suppress(ValueError):
        return json.loads(line) if line.startswith('{"level"') else None


def _stern_extended(member, line):
    return {"pod": f"etcd-{member}", "container": "etcd", "message": _parsed(line) or line}


def _merged(member, time, line):
    shipper = {"@timestamp": iso(time), "kubernetes": {"pod_name": f"etcd-{member}", "container_name": "etcd"}}
    return {**shipper, "stream": "stderr", **(_parsed(line) or {"log": line})}


# These name the member, so that several can share a stream.
NAMING = {
    "kubectl": each(lambda m, t, line: f"[pod/etcd-{m}/etcd] {line}"),
    "stern": each(lambda m, t, line: f"etcd-{m} etcd {line}"),
    "stern-namespace": each(lambda m, t, line: f"prod etcd-{m} etcd {line}"),
    "stern-colour": each(lambda m, t, line: f"\x1b[32metcd-{m}\x1b[0m \x1b[96metcd\x1b[0m {line}"),
    "stern-json": each(
        lambda m, t, line: json.dumps({"message": line, "podName": f"etcd-{m}", "containerName": "etcd"})
    ),
    "stern-extjson": each(lambda m, t, line: json.dumps(_stern_extended(m, line))),
    "stern-short-time": each(lambda m, t, line: f"etcd-{m} etcd {t:%m-%d %H:%M:%S} {line}"),
    "merged-fields": each(lambda m, t, line: json.dumps(_merged(m, t, line))),
    "compose": each(lambda m, t, line: f"etcd-{m}  | {line}"),
    "journal": each(lambda m, t, line: f"{t:%b %d %H:%M:%S} {m} etcd[812]: {line}"),
    "journal-local": each(lambda m, t, line: f"{t + timedelta(hours=8):%m月 %d %H:%M:%S} {m} etcd[812]: {line}"),
    "journal-french": each(lambda m, t, line: f"{_FRENCH[t.month - 1]} {t:%d %H:%M:%S} {m} etcd[812]: {line}"),
    "journal-unknown-month": each(lambda m, t, line: f"दिस॰ {t:%d %H:%M:%S} {m} etcd[812]: {line}"),
    "journal-full": each(lambda m, t, line: f"{t:%a %Y-%m-%d %H:%M:%S} UTC {m} etcd[812]: {line}"),
    "journal-unix": each(lambda m, t, line: f"{t.timestamp():.6f} {m} etcd[812]: {line}"),
    "journal-iso": each(lambda m, t, line: f"{t:%Y-%m-%dT%H:%M:%S}+0000 {m} etcd[812]: {line}"),
    "journal-json": each(journal_json),
    "journal-bytes": each(lambda m, t, line: journal_json(m, t, list(f"\x1b[0m{line}".encode()))),
    "syslog": each(lambda m, t, line: f"{t:%b} {t.day:2} {t:%H:%M:%S} {m} etcd: {line}"),
    "syslog-escaped": each(lambda m, t, line: f"{t.isoformat()} {m} etcd[812]: " + line.replace("\t", "#011")),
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
    "grafana-text": each(lambda m, t, line: f"{t.timestamp() * 1000:.0f}\t{iso(t)}\t{line}"),
    "aws-tail-short": each(lambda m, t, line: f"{t:%Y-%m-%dT%H:%M:%S} {line}"),
    "colour": each(lambda m, t, line: f"\x1b[1;33m{line}\x1b[m\x1b[K"),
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


def hard_wrapped(wrapped, width=97):
    return [(m, t, line[at : at + width]) for m, t, line in wrapped for at in range(0, len(line) or 1, width)]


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
    "elasticsearch-merged": lambda wrapped: {"hits": {"hits": [{"_source": _merged(*entry)} for entry in wrapped]}},
    "google": lambda wrapped: [_google(*entry) for entry in wrapped],
    "loki": _loki_streams,
    "grafana": lambda wrapped: [
        {"line": line, "timestamp": iso(t), "fields": {"pod": f"etcd-{m}"}} for m, t, line in wrapped
    ],
    "splunk": lambda wrapped: [{"result": {"_raw": line, "_time": iso(t), "host": m}} for m, t, line in wrapped],
}


def _journal_export(member, time, line, binary=False):
    *fields, _ = _journal_entry(member, time, line).items()
    message = b"\n" + len(line.encode()).to_bytes(8, "little") if binary else b"="
    head = "".join(f"{key}={value}\n" for key, value in [("__CURSOR", "s=1;i=2"), *fields[:2]])
    return head.encode() + b"MESSAGE" + message + f"{line}\nSYSLOG_IDENTIFIER=etcd\n\n".encode()


def _aws_json(member, time, line):
    body = "\n" + json.dumps(record, indent=4) if (record := _parsed(line)) else line
    return f"{time.isoformat()} stream-{member} {body}\n".encode()


# These give the bytes of one entry, over several lines.
BLOCKS = {
    "journal-export": _journal_export,
    "journal-export-binary": lambda m, t, line: _journal_export(m, t, f"\x1b[0m{line}", binary=True),
    "journal-json-pretty": lambda *entry: (
        json.dumps(_journal_entry(*entry), indent="\t", separators=(",", " : ")).encode() + b"\n"
    ),
    "stern-ppextjson": lambda m, t, line: json.dumps(_stern_extended(m, line), indent=2).encode() + b"\n",
    "aws-tail-json": _aws_json,
}


def _table(columns, **dialect):
    def export(wrapped):
        text = io.StringIO()
        csv.writer(text, **dialect).writerows(
            [columns, *([cell(*entry) for cell in columns.values()] for entry in wrapped)]
        )
        return text.getvalue()

    return export


def _line(member, time, line):
    return line


def _pod(member, time, line):
    return f"etcd-{member}"


def _iso(member, time, line):
    return iso(time)


def _field(name):
    return lambda m, t, line: (_parsed(line) or {}).get(name, "")


# These give one table for all members.
TABLES = {
    "grafana": _table(
        {
            "labels": lambda m, t, line: json.dumps({"pod": f"etcd-{m}"}),
            "Time": lambda m, t, line: f"{t:%Y-%m-%d %H:%M:%S}",
            "Line": _line,
        }
    ),
    "kibana": _table(
        {
            "@timestamp": lambda m, t, line: f"{t:%b %d, %Y @ %H:%M:%S.%f}",
            "kubernetes.pod.name": _pod,
            "log": lambda *_: "-",
            "message": _line,
        }
    ),
    "datadog": _table(
        {"Date": _iso, "Host": lambda m, t, line: f'"{m}"', "Service": lambda *_: '"etcd"', "Content": _line},
        quoting=csv.QUOTE_ALL,
    ),
    "splunk": _table({"_raw": _line, "_time": _iso, "caller": _field("caller"), "host": _pod, "msg": _field("msg")}),
    "cloudwatch": _table({"@timestamp": _iso, "@message": _line, "@logStream": _pod}, lineterminator="\n"),
    "semicolons": _table({"Zeit": _iso, "Host": _pod, "Meldung": _line}, delimiter=";"),
    "tabs": _table({"time": _iso, "pod": _pod, "message": _line}, delimiter="\t"),
}


def _numbered(form):
    return lambda lines: [form.format(number, line) for number, line in enumerate(lines, 1)]


def _curly(line):
    return re.sub(r'(?<![^\s{\[(:,])"', "“", line).replace('"', "”").replace("'", "’").replace("--", "–")


# What viewers, mail programs and web pages do to the finished lines of any log.
PASTES = {
    "less": _numbered("{:7} {}"),
    "cat": _numbered("{:6}\t{}"),
    "grep": _numbered("{}:{}"),
    "bat": _numbered("{:4}   │ {}"),
    "list": _numbered("{}. {}"),
    "brackets": _numbered("[{}] {}"),
    "seconds": _numbered("{}.250 {}"),
    "mail": lambda lines: ["On Monday, you wrote:", *(f"> {line}".rstrip() for line in lines), "", "Any idea?"],
    "mail-twice": lambda lines: [f">> {line}" for line in lines],
    "curly": lambda lines: map(_curly, lines),
    "entities": lambda lines: map(html.escape, lines),
    "entities-twice": lambda lines: (html.escape(html.escape(line)) for line in lines),
    "numeric-entities": lambda lines: (html.escape(line).replace("&quot;", "&#34;") for line in lines),
}


def _wrapped(**options):
    return lambda lines, width: [
        piece
        for line in lines
        for piece in textwrap.wrap(line, width, expand_tabs=False, replace_whitespace=False, **options) or [""]
    ]


def _folded(lines, width):
    return [
        piece
        for line in lines
        for piece in re.findall(rf".{{1,{width}}}$|.{{0,{width - 1}}} |.{{{width}}}", line) or [""]
    ]


# The ways to wrap at spaces.
WORD_WRAPS = {
    "whole-words": _wrapped(break_long_words=False, break_on_hyphens=False),
    "long-words-broken": _wrapped(),
    "indented": _wrapped(break_long_words=False, break_on_hyphens=False, subsequent_indent="    "),
    "fold": _folded,
    "fold-trimmed": lambda lines, width: [piece.rstrip() for piece in _folded(lines, width)],
}
