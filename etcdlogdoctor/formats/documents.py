"""Turns parsed JSON into records: a program's own, or those that an envelope or an export carries."""

from typing import Any

from etcdlogdoctor.formats import envelopes, json_text, speakers
from etcdlogdoctor.formats.headers import ETCD_TEXT_START, level_named, split_header
from etcdlogdoctor.formats.limits import MAX_DEPTH
from etcdlogdoctor.formats.prefixes import Wrapper
from etcdlogdoctor.formats.quotations import without_objects
from etcdlogdoctor.formats.record import Record, Speaker
from etcdlogdoctor.formats.sink import Sink
from etcdlogdoctor.formats.timestamps import parse_stamp
from etcdlogdoctor.patterns import lazy
from etcdlogdoctor.programs import is_etcd_program, may_host_etcd

RECORD_KEY = lazy(r'"(?:msg|level|caller|message|log|line|MESSAGE|textPayload|values|_raw)"\s*+:')
ESCAPED_RECORD = lazy(r'\{\\++"(?:level|ts|caller|msg)\\++"')
TOO_DEEP = f"records are nested more than {MAX_DEPTH} deep"
LEFT_OUT = "journalctl left out a long or coloured message; run it with --all"

_OTHERS_KEYS = frozenset({"controller", "reconcileID", "logger", "time", "v", "component", "service"})
_MAX_HOSTS = 1000

Document = dict[str, Any]


def holds_record(text: str) -> bool:
    return bool('"msg":' in text or ESCAPED_RECORD.search(text) or holds_etcd_text(text))


def holds_etcd_text(text: str) -> bool:
    return (" | " in text or "raft2" in text) and ETCD_TEXT_START.search(text) is not None


class Documents:
    def __init__(self, sink: Sink) -> None:
        self._sink = sink
        self._hosts: set[str] = set()  # the programs that have shown themselves to run an etcd

    def read(self, value: Any, raw: str | None, wrapper: Wrapper, depth: int) -> None:
        """`raw` is the text of the value, unless it was part of a larger one."""
        if depth > MAX_DEPTH:
            self._sink.lose(TOO_DEEP)
        elif isinstance(value, list):
            self._list(value, wrapper, depth)
        elif _is_insights_field(value):  # an indented export is read an object at a time
            self._list([value], wrapper, depth)
        elif isinstance(value, dict) and value:
            wrapper = envelopes.named_by(value, wrapper)
            if key := envelopes.message_key(value):
                self._with_message(value, key, raw, wrapper, depth)
            else:
                self._without_message(value, raw, wrapper, depth)

    def record(
        self, document: Document, key: str, message: str, raw: str, wrapper: Wrapper, *, is_cut: bool = False
    ) -> None:
        """The document is itself a record, with its message under `key`."""
        speaker, assumed = self._proven_speaker(document, wrapper), False
        if speaker is None:
            # With no caller to go by, zap's usual keys and no sign of another program make it etcd's.
            is_plain = "level" in document and key == "msg" and "caller" not in document
            assumed = is_plain and _OTHERS_KEYS.isdisjoint(document) and may_host_etcd(wrapper.program)
            if assumed or (is_etcd_program(wrapper.program) and "ts" in document):
                speaker = "client" if message.startswith("retrying of ") else "etcd"
            elif is_cut and "caller" not in document:
                speaker = speakers.speaker_of_bare(raw, wrapper.program)
            else:
                speaker = speakers.speaker_of_foreign(raw, wrapper.program) if message else "text"
        level = next((level for name in envelopes.LEVEL_KEYS if (level := level_named(document.get(name)))), "")
        if is_cut and not level and speaker == "client" and "error" in document:
            level = "warn"  # the level stands first, and was cut off
        fields = {name: value for name, value in document.items() if name != key}
        if speaker in ("client", "supervisor"):
            fields |= {name: without_objects(value) for name, value in fields.items() if isinstance(value, str)}
        record = Record(0, raw, message, speaker, level, fields=fields, assumed=assumed)
        self._sink.record(record, envelopes.stamp_of(document), wrapper)

    def _proven_speaker(self, document: Document, wrapper: Wrapper) -> Speaker | None:
        speaker = speakers.speaker_of_fields(document)
        if speaker == "etcd" and wrapper.via == "host" and wrapper.program not in self._hosts:
            if speakers.is_only_namesake(document) and not may_host_etcd(wrapper.program):
                return None
            if len(self._hosts) < _MAX_HOSTS:
                self._hosts.add(wrapper.program)
        return speaker

    def _list(self, items: list[Any], wrapper: Wrapper, depth: int) -> None:
        if len(items) in (2, 3) and isinstance(items[1], str) and (stamp := parse_stamp(items[0])):  # Loki
            self._sink.carried_line(items[1], wrapper.inside(stamp=stamp), depth + 1)
            return
        if items and all(map(_is_insights_field, items)):
            self.read({str(item["field"]): item["value"] for item in items}, None, wrapper, depth + 1)
            return
        for item in items:
            if isinstance(item, dict | list):
                self.read(item, None, wrapper, depth + 1)
            elif isinstance(item, str) and (RECORD_KEY.search(item) or split_header(item)):
                self._sink.carried_line(item, wrapper, depth + 1)

    def _without_message(self, document: Document, raw: str | None, wrapper: Wrapper, depth: int) -> None:
        wrapper = wrapper.inside(stamp=envelopes.stamp_of(document))
        inner = [value for value in document.values() if isinstance(value, dict | list)]
        level = {"severity": document["severity"]} if "severity" in document else {}  # Gardener moves it out
        for value in inner:
            self.read(level | value if isinstance(value, dict) and "msg" in value else value, None, wrapper, depth + 1)
        if raw and (not inner or "level" in document):
            self.record(document, "", "", raw, wrapper)

    def _with_message(self, document: Document, key: str, raw: str | None, wrapper: Wrapper, depth: int) -> None:
        message = document[key]
        if message is None and key == "MESSAGE" and may_host_etcd(wrapper.program):
            self._sink.lose(LEFT_OUT)
        if not isinstance(message, str):
            message = envelopes.journal_text(message) if isinstance(message, list) else ""
        if _is_record(document, key, message):
            self._sink.end_carried(wrapper)
            self.record(document, key, message, raw or json_text.compact(document), wrapper)
            return
        wrapper = wrapper.inside(stamp=envelopes.stamp_of(document))
        if envelopes.is_docker(document):
            streams = (*wrapper.streams, str(document["stream"])[:10])
            wrapper = wrapper._replace(partial=not message.endswith("\n"), streams=streams)
        self._sink.carried_line(message, wrapper, depth + 1)


def _is_insights_field(value: Any) -> bool:
    """CloudWatch Logs Insights gives each entry as a list of these."""
    return isinstance(value, dict) and len(value) == 2 and "field" in value and "value" in value


def _is_record(document: Document, key: str, message: str) -> bool:
    """Whether the document speaks for itself, and is no envelope around a line."""
    if key == "_raw":  # Splunk keeps the line beside the fields that it found in it
        return False
    if speakers.speaker_of_fields(document):
        return True
    return (key in ("msg", "M") or "caller" in document or "error" in document) and not holds_record(message)
