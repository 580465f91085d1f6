"""Recognises the records that report a slow request."""

import re

from etcdlogdoctor.formats.record import Record
from etcdlogdoctor.scan.latency import Kind

_TEXT_FORM = re.compile(r"(?:took too long \(|apply entries took too long \[)([\d.µa-z]+)")
_TEXT_RESPONSE = re.compile(r'with result "([^"]{0,200})')


def timing_of(record: Record) -> tuple[Kind, str, str] | None:
    """The kind, the duration and the extra of a record that reports a slow request."""
    message, fields = record.message, record.fields
    if record.level == "debug" or record.speaker not in ("etcd", "text"):
        return None
    if message == "apply request took too long":
        return "apply", str(fields.get("took"))[:40], str(fields.get("response"))
    if message == "request stats":
        return "call", str(fields.get("time spent"))[:40], str(fields.get("response size"))
    if message == "trace" or (message.startswith("trace[") and "]" in message):
        steps = fields.get("steps")
        text = '","'.join(step for step in steps if isinstance(step, str)) if isinstance(steps, list) else ""
        return "trace", str(fields.get("duration"))[:40], text
    if "took too long" in message and (took := _TEXT_FORM.search(message[-200:])):
        response = _TEXT_RESPONSE.search(message[-600:])
        return "apply", took[1], response[1] if response else ""
    return None
