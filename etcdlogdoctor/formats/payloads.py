"""Decides what one logical line is, and finds the records that stand among other text in it."""

from etcdlogdoctor.formats import json_text, panics, speakers, text_records
from etcdlogdoctor.formats.documents import (
    ESCAPED_RECORD,
    LEFT_OUT,
    RECORD_KEY,
    TOO_DEEP,
    Documents,
    holds_etcd_text,
    holds_record,
)
from etcdlogdoctor.formats.headers import ETCD_TEXT_START, LOGGER_NOTICE, Header, split_header, starts_record
from etcdlogdoctor.formats.limits import MAX_DEPTH, MAX_TEXT
from etcdlogdoctor.formats.prefixes import Peeler, Wrapper
from etcdlogdoctor.formats.quotations import own_words
from etcdlogdoctor.formats.sink import Sink
from etcdlogdoctor.formats.timestamps import parse_stamp
from etcdlogdoctor.patterns import lazy
from etcdlogdoctor.programs import may_host_etcd

# Reading part of a line again costs more than stepping into parsed JSON, so it counts as several levels.
_REREAD = 5
_BLOB = lazy(r"\[[\d.]+[BKMG] blob data\]$")
_BOTTOMLESS = lazy(rf'(?:[\[{{]\s*+(?:"[^"]{{0,60}}"\s*+:\s*+)?){{{MAX_DEPTH + 1}}}')
_JSON_REMAINS = lazy(r'"(?:msg|error)": ?"[^"]*+(?:",? ?"|"\}|"?$)|"(?:detail|request)": ?"')
_CUT_CALLER = lazy(r"[\w@.-]{1,60}/\w{1,60}\.go:\d")
_WORD = lazy(r"\w{4}")


class Payloads:
    def __init__(self, sink: Sink) -> None:
        self._sink = sink
        self._documents = Documents(sink)
        self._peeler = Peeler()

    def read(self, text: str, wrapper: Wrapper, depth: int) -> None:
        text = text.strip()
        if text[-1:] == "`" and (text[0] == "`" or text.count("`") == 1):  # Markdown's marks for code
            text = text.strip("`")
        if len(text) > MAX_TEXT:
            json_text.check_size(text)
        if len(text) < 3 or (text.startswith(LOGGER_NOTICE) and len(text) < 100):
            return
        if depth > MAX_DEPTH:
            self._sink.lose(TOO_DEEP)
        elif text[0] in "{[" and isinstance(document := json_text.whole(text), dict | list):
            self._documents.read(document, text, wrapper, depth)
        elif wrapper.via == "host" and "#012" in text:  # syslog's line feed
            self._sink.carried_line(text.replace("#012", "\n").replace("#011", "\t"), wrapper, depth + 1)
        else:
            self._text(text, wrapper, depth)

    def _text(self, text: str, wrapper: Wrapper, depth: int) -> None:
        header = split_header(text)
        kind = header.kind if header else ""
        if kind not in ("capnslog", "raft", "console") and len(own := own_words(text)) < len(text):
            self.read(own, wrapper, depth + _REREAD)
        elif kind in ("capnslog", "raft"):
            self._etcd_text(text, wrapper, depth)
        elif (
            header and kind == "console" and (record := text_records.console(self._fit(text), header, wrapper.program))
        ):
            self._sink.record(record, parse_stamp(header.stamp), wrapper)
        elif panics.START.match(text) and ("\n" in text or not holds_record(text)):
            self._sink.record(text_records.panic(self._fit(text), wrapper.program), None, wrapper)
        elif RECORD_KEY.search(text) and self._embedded_json(text, wrapper, depth):
            pass
        elif header:
            self._foreign(text, header, wrapper, depth)
        elif ESCAPED_RECORD.search(text) or holds_etcd_text(text):
            self._quoted(text, wrapper, depth)
        elif _BOTTOMLESS.match(text):
            self._sink.lose(TOO_DEEP)
        elif _BLOB.match(text) and may_host_etcd(wrapper.program):
            self._sink.lose(LEFT_OUT)
        elif _JSON_REMAINS.search(text := self._fit(text)):
            self._cut_json(text, wrapper)
        else:
            self._sink.record(text_records.bare(text, wrapper), None, wrapper)

    def _fit(self, text: str) -> str:
        if len(text) > MAX_TEXT:
            self._sink.lose(f"a message is longer than {MAX_TEXT >> 20} MiB, and only its beginning was read")
        return text[:MAX_TEXT]

    def _etcd_text(self, text: str, wrapper: Wrapper, depth: int) -> None:
        for piece in text_records.split_joined(text):
            following = wrapper
            if piece is not text:
                piece, following = self._peeler.split_trailing(piece, wrapper)
            panic_at = panics.start_within(piece)
            own = self._fit(piece[:panic_at].strip())
            if header := split_header(own):
                self._sink.record(
                    text_records.capnslog(own, header, wrapper.program), parse_stamp(header.stamp), wrapper
                )
            if panic_at:
                self.read(piece[panic_at:], wrapper, depth + _REREAD)
            wrapper = following

    def _foreign(self, text: str, header: Header, wrapper: Wrapper, depth: int) -> None:
        record = text_records.foreign(self._fit(text), header._replace(rest=header.rest[:MAX_TEXT]), wrapper.program)
        stamp = parse_stamp(header.stamp)
        is_passed_on = "stream" in record.fields or starts_record(record.message)
        if is_passed_on and record.fields.get("component") == "etcd":  # k0s passes on etcd's output
            self._sink.carried_line(record.message, wrapper.inside(program="k0s-etcd", stamp=stamp), depth + 1)
        elif holds_record(record.message):
            self._quoted(record.message, wrapper.inside(stamp=stamp), depth)
        else:
            self._sink.record(record, stamp, wrapper)

    def _embedded_json(self, text: str, wrapper: Wrapper, depth: int) -> bool:
        """Read the JSON records among other text, and that text too. False if there are none."""
        at, current = 0, wrapper
        for start, end, document in json_text.objects(text):
            if RECORD_KEY.search(text, start, end) and ("controller" not in document or "msg" in document):
                current = self._beside(text[at:start], current, depth)
                self._documents.read(document, text[start:end].strip(), current, depth)
                at = end
        if at:
            self._beside(text[at:], current, depth)
        return at > 0

    def _quoted(self, text: str, wrapper: Wrapper, depth: int) -> None:
        """Read another program's words, and the record of etcd's that they quote."""
        if escaped := ESCAPED_RECORD.search(text):
            text = text[: escaped.start()] + json_text.unquote(text[escaped.start() :])
        elif found := ETCD_TEXT_START.search(text):
            wrapper = self._beside(text[: found.start()], wrapper, depth)
            text = text[found.start() :]
        self.read(text, wrapper, depth + _REREAD)

    def _beside(self, text: str, wrapper: Wrapper, depth: int) -> Wrapper:
        """Read the text beside a record, and give the wrapper of the record that follows it."""
        if not text.strip(" ,`"):
            return wrapper
        text, following = self._peeler.split_trailing(text, wrapper)
        rest, own = self._peeler.peel(text.lstrip(" ,`") + '{"', Wrapper())
        if own.label and own.label not in wrapper.label:
            wrapper, following = own, own if following is wrapper else following
        if _WORD.search(rest):
            self.read(rest[:-2], wrapper, depth + 2 * _REREAD)
        return following

    def _cut_json(self, text: str, wrapper: Wrapper) -> None:
        """A record that has lost its beginning."""
        fields = json_text.salvage(text)
        caller = _CUT_CALLER.search(text[:200].partition('"msg"')[0])
        if caller and speakers.speaker_of_fields({"caller": caller[0]}):
            fields.setdefault("caller", caller[0])
        message = fields.get("msg")
        message = message if isinstance(message, str) else text.partition('","')[0]
        self._documents.record(fields, "msg", message, text, wrapper, is_cut=True)
