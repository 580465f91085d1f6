"""Turns one logical line into records."""

import re
from typing import Any, Protocol

from etcdlogdoctor.formats import envelopes, json_text, speakers
from etcdlogdoctor.formats.headers import ETCD_TEXT_START, LOGGER_NOTICE, PANIC_START, Header, level_named, split_header
from etcdlogdoctor.formats.prefixes import Peeler, Wrapper
from etcdlogdoctor.formats.record import Record, Speaker
from etcdlogdoctor.formats.timestamps import Stamp, parse_stamp

MAX_DEPTH = 40

_PANIC_START = re.compile(PANIC_START)
_FRAME = re.compile(
    r"^(?:created by )?([\w./@%-]+\.[\w.*()\[\]-]+?)(?:\([^()]*\)(?: .*)?| in goroutine \d+)?$", re.MULTILINE
)
_RECORD_KEY = re.compile(r'"(?:msg|level|caller|message|log|line|MESSAGE|textPayload|values)"\s*:')
_ESCAPED_RECORD = re.compile(r'\{\\+"(?:level|ts|caller|msg)\\+"')
_JSON_REMAINS = re.compile(r'"(?:msg|error)": ?"[^"]*(?:",? ?"|"\}|$)')
_CONSOLE_BODY = re.compile(r"(?:([\w.-]+)(?:\t|#011| +))??([\w@./-]+\.go:\d+)(?:\t|#011| +)")
_LOGFMT = re.compile(r'(?:^| )([\w.-]{1,60})=(?:"([^"\\]*+(?:\\.[^"\\]*+)*+)"?|(\S*))')
_BARE_PACKAGE = re.compile(r"(?:etcdmain|rafthttp|embed|pkg/\w+|etcdserver/[\w/]+|mvcc/backend): ")
_OTHERS_KEYS = frozenset({"controller", "reconcileID", "logger", "time", "v", "component", "service"})


class Sink(Protocol):
    def record(self, record: Record, stamp: Stamp | None, wrapper: Wrapper) -> None: ...
    def carried_line(self, text: str, wrapper: Wrapper, depth: int) -> None: ...
    def lose(self, reason: str) -> None: ...
    def end_carried(self, wrapper: Wrapper) -> None: ...


class Payloads:
    def __init__(self, sink: Sink) -> None:
        self._sink = sink
        self._peeler = Peeler()

    def read(self, text: str, wrapper: Wrapper, depth: int) -> None:
        text = text.strip()
        if not text or (text.startswith(LOGGER_NOTICE) and len(text) < 100):
            return
        if depth > MAX_DEPTH:
            self._sink.lose(f"records are nested more than {MAX_DEPTH} deep")
        elif text[0] in "{[" and isinstance(document := json_text.whole(text), dict | list):
            self._document(document, text, wrapper, depth)
        elif _PANIC_START.match(text):
            self._panic(text, wrapper)
        elif (header := split_header(text)) and header.kind in ("capnslog", "raft"):
            self._etcd_text(text, wrapper)
        elif header and header.kind == "console" and (body := _CONSOLE_BODY.match(header.rest)):
            self._console(text, header, body, wrapper)
        elif _RECORD_KEY.search(text) and self._embedded_json(text, wrapper, depth):
            pass
        elif header:
            self._foreign(text, header, wrapper, depth)
        else:
            self._bare(text, wrapper, depth)

    def _emit(
        self, raw: str, message: str, speaker: Speaker, wrapper: Wrapper, stamp: Stamp | None = None, **more: Any
    ) -> None:
        self._sink.record(Record(0, raw, message, speaker, **more), stamp, wrapper)

    def _document(self, document: Any, raw: str | None, wrapper: Wrapper, depth: int) -> None:
        if depth > MAX_DEPTH:
            self._sink.lose(f"JSON is nested more than {MAX_DEPTH} deep")
        elif isinstance(document, list):
            self._list(document, wrapper, depth)
        elif isinstance(document, dict):
            wrapper = envelopes.named_by(document, wrapper)
            if key := envelopes.message_key(document):
                self._message(document, key, raw, wrapper, depth)
                return
            wrapper = wrapper.inside(stamp=envelopes.stamp_of(document))
            inner = [value for value in document.values() if isinstance(value, dict | list)]
            for value in inner:
                self._document(value, None, wrapper, depth + 1)
            if raw and (not inner or "level" in document):
                self._structured(document, "", raw, wrapper)

    def _list(self, items: list[Any], wrapper: Wrapper, depth: int) -> None:
        if len(items) in (2, 3) and isinstance(items[1], str) and (stamp := parse_stamp(items[0])):  # Loki
            self._sink.carried_line(items[1], wrapper.inside(stamp=stamp), depth + 1)
            return
        for item in items:
            if isinstance(item, str) and (_RECORD_KEY.search(item) or split_header(item)):
                self._sink.carried_line(item, wrapper, depth + 1)
            else:
                self._document(item, None, wrapper, depth + 1)

    def _message(self, document: dict[str, Any], key: str, raw: str | None, wrapper: Wrapper, depth: int) -> None:
        message = document[key]
        if message is None and key == "MESSAGE" and speakers.may_host_etcd(wrapper.program):
            self._sink.lose("journalctl left out a long message; run it with --all")
        message = envelopes.journal_text(message) if isinstance(message, list) else message
        message = message if isinstance(message, str) else ""
        is_own = "caller" in document or key in ("msg", "M") or speakers.speaker_of_fields(document)
        if (is_own or "error" in document) and (speakers.speaker_of_fields(document) or not _holds_record(message)):
            self._sink.end_carried(wrapper)
            self._structured(document, key, raw, wrapper, message)
            return
        is_partial = envelopes.is_docker(document) and not message.endswith("\n")
        wrapper = wrapper.inside(stamp=envelopes.stamp_of(document))._replace(partial=is_partial)
        self._sink.carried_line(message, wrapper, depth + 1)

    def _structured(
        self, document: dict[str, Any], key: str, raw: str | None, wrapper: Wrapper, message: str = ""
    ) -> None:
        raw = raw or json_text.compact(document)
        speaker, assumed = speakers.speaker_of_fields(document), False
        if speaker is None:
            # With no caller to go by, zap's usual keys and no sign of another program make it etcd's.
            is_plain = "level" in document and key == "msg" and "caller" not in document
            assumed = is_plain and _OTHERS_KEYS.isdisjoint(document) and speakers.may_host_etcd(wrapper.program)
            if assumed or (speakers.is_etcd_program(wrapper.program) and "ts" in document):
                speaker = "client" if message.startswith("retrying of ") else "etcd"
            else:
                speaker = speakers.speaker_of_foreign(raw, wrapper.program) if message else "text"
        level = next((level for name in envelopes.LEVEL_KEYS if (level := level_named(document.get(name)))), "")
        fields = {name: value for name, value in document.items() if name != key}
        self._emit(
            raw, message, speaker, wrapper, envelopes.stamp_of(document), level=level, fields=fields, assumed=assumed
        )

    def _embedded_json(self, text: str, wrapper: Wrapper, depth: int) -> bool:
        """Read the records among other text, and that text too."""
        at = 0
        try:
            for start, end, document in json_text.objects(text):
                if not _RECORD_KEY.search(text, start, end) or ("controller" in document and "msg" not in document):
                    continue
                inner = self._between(text[at:start], wrapper, depth)
                self._document(document, text[start:end].strip(), inner, depth)
                at = end
        except json_text.TooComplex:
            self._sink.lose(f"a line holds more than {json_text.MAX_BROKEN_OBJECTS} broken JSON objects")
            return True
        if at:
            self._between(text[at:], wrapper, depth)
        return at > 0

    def _between(self, text: str, wrapper: Wrapper, depth: int) -> Wrapper:
        """Read the text beside a record, and give the wrapper of the record that follows it."""
        rest, own = self._peeler.peel(text.lstrip(" ,`") + '{"', Wrapper())
        text, wrapper = rest[:-2], own if own.label and own.label not in wrapper.label else wrapper
        if re.search(r"\w{4}", text):
            self.read(text, wrapper, depth + MAX_DEPTH // 4)
        return wrapper

    def _etcd_text(self, text: str, wrapper: Wrapper) -> None:
        for piece in _split_records(text):
            if header := split_header(piece):
                is_etcd = speakers.is_server_package(header.package) or not header.package
                speaker = "etcd" if is_etcd else speakers.speaker_of_foreign(piece, wrapper.program)
                self._emit(piece, header.rest, speaker, wrapper, parse_stamp(header.stamp), level=header.level)

    def _console(self, text: str, header: Header, body: re.Match[str], wrapper: Wrapper) -> None:
        message, fields = header.rest[body.end() :].replace("#011", "\t"), {}
        if tail := next(json_text.objects(message), None):
            message, fields = message[: tail[0]], tail[2]
        fields |= {"logger": body[1] or "", "caller": body[2]}
        speaker = speakers.speaker_of_fields(fields) or speakers.speaker_of_foreign(text, wrapper.program)
        message = message.strip("\t") if "\t" in message else message.strip()
        self._emit(text, message, speaker, wrapper, parse_stamp(header.stamp), level=header.level, fields=fields)

    def _foreign(self, text: str, header: Header, wrapper: Wrapper, depth: int) -> None:
        message, fields, stamp = header.rest, {}, parse_stamp(header.stamp)
        if header.kind == "logrus":
            fields = {pair[1]: pair[3] or json_text.unescape(pair[2] or "") for pair in _LOGFMT.finditer(message)}
            message = fields.pop("msg", "")
        if fields.get("component") == "etcd" and "stream" in fields:  # k0s passes on etcd's output
            self._sink.carried_line(message, wrapper.inside(program="etcd", stamp=stamp), depth + 1)
        elif _holds_record(message):
            self._carried(message, wrapper.inside(stamp=stamp), depth)
        else:
            speaker = speakers.speaker_of_foreign(text, wrapper.program)
            if header.kind == "grpc" and speaker != "client" and speakers.may_host_etcd(wrapper.program):
                speaker = "client" if "addrConn" in text else "text"
            self._emit(text, message, speaker, wrapper, stamp, level=header.level, fields=fields)

    def _carried(self, text: str, wrapper: Wrapper, depth: int) -> None:
        """Read another program's words, and the record of etcd's that they quote."""
        if escaped := _ESCAPED_RECORD.search(text):
            text = text[: escaped.start()] + re.sub(r'\\(["\\])', r"\1", text[escaped.start() :])
        elif found := ETCD_TEXT_START.search(text):
            self._between(text[: found.start()], wrapper, depth)
            text = text[found.start() :]
        self.read(text, wrapper, depth + MAX_DEPTH // 8)

    def _bare(self, text: str, wrapper: Wrapper, depth: int) -> None:
        if _ESCAPED_RECORD.search(text) or ((" | " in text or "raft2" in text) and ETCD_TEXT_START.search(text, 1)):
            self._carried(text, wrapper, depth)
        elif _JSON_REMAINS.search(text):
            fields = json_text.salvage(text)
            message = fields.get("msg")
            is_message = isinstance(message, str)
            self._structured(fields, "msg", text, wrapper, str(message) if is_message else text.partition('","')[0])
        elif package := _BARE_PACKAGE.match(text):
            self._emit(text, text[package.end() :], "etcd", wrapper)
        else:
            # In place of a container's log, kubectl and the runtime may print their own error.
            speaker = speakers.speaker_of_bare(text, wrapper.program)
            assumed = (speaker == "etcd" and wrapper.via != "host") or text.startswith("Error from server")
            self._emit(text, text, speaker, wrapper, assumed=assumed)

    def _panic(self, text: str, wrapper: Wrapper) -> None:
        head, _, stack = ("\n" + text).partition("\ngoroutine ")
        frames = _FRAME.findall("\n".join(line[:500] for line in stack.split("\ngoroutine ")[0].split("\n")))
        speaker = speakers.speaker_of_panic(frames, wrapper.program)
        message = " ".join(head.split())
        self._emit(text, message, speaker, wrapper, level="panic", stack="\n".join(frames) or "\n")


def _holds_record(text: str) -> bool:
    return bool(_ESCAPED_RECORD.search(text) or '"msg":' in text or ETCD_TEXT_START.search(text))


def _split_records(text: str) -> list[str]:
    """A line of text records that a paste joined. A header between quotes is part of somebody's key."""
    if text.count(" | ") + text.count("raft2") < 2:
        return [text]
    starts, quotes = [0], json_text.Braces()
    at = 0
    for found in ETCD_TEXT_START.finditer(text):
        quotes.add(text[at : found.start()])
        at = found.start()
        if at and not quotes.in_string:
            starts.append(at)
    return [text[start:end].strip() for start, end in zip(starts, [*starts[1:], None], strict=True)]
