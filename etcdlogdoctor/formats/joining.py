"""Puts together what was spread over lines: runtime partials, indented or wrapped records, and Go panics."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from etcdlogdoctor.formats import json_text
from etcdlogdoctor.formats.headers import ETCD_TEXT_START, PANIC_START, RECORD_START
from etcdlogdoctor.formats.prefixes import Peeler, Wrapper

MAX_JOINED = 64 << 20  # characters, over all unfinished records
_MAX_OPEN = 64
_MAX_PANIC_LINES = 200
_MAX_WRAPPED_LINES = 2000
_MIN_WRAP_WIDTH = 40

_RECORD_START = re.compile(RECORD_START)
_PANIC_START = re.compile(PANIC_START)
_STACK_LINE = re.compile(
    rf"$|\s|#011|goroutine |created by |\[signal |runtime stack|{PANIC_START}|\S+\(.*\)|\S+\.go:\d|/"
)
_OPENS_OBJECT = re.compile(r'(?:^|[\[, ])\{\s*$|\{\s*"')
_BARE_BRACE = re.compile(r"[\s\[\]},]*\{\s*")
_MESSAGE_KEY = re.compile(r'"(?:msg|message)"\s*:')
_LIKE_A_NEW_LINE = re.compile(r"[A-Z\[$#`*=+|-]|\s|\w+: ")


@dataclass
class _Open:
    """A record that may go on in the next line."""

    kind: Literal["partial", "indented", "wrapped-json", "wrapped-text", "panic"]
    wrapper: Wrapper
    lines: list[tuple[int, str]] = field(default_factory=list)
    widths: list[int] = field(default_factory=list)
    braces: json_text.Braces = field(default_factory=json_text.Braces)
    size: int = 0


class Joiner:
    """Takes physical lines, and hands on each logical one with its number and wrapper."""

    def __init__(self, deliver: Callable[[int, str, Wrapper], None]) -> None:
        self._deliver = deliver
        self._peeler = Peeler()
        self._open: dict[tuple[str, str], _Open] = {}
        self._latest: tuple[str, str] | None = None
        self._size = 0
        self._widest = (0, 0)  # the width of etcd's longest text line, and how many were that wide

    @property
    def is_waiting(self) -> bool:
        """Whether a record is surely unfinished."""
        return any(record.kind in ("partial", "indented") for record in self._open.values())

    def add(self, number: int, line: str, outer: Wrapper) -> None:
        text, wrapper = self._peeler.peel(line, outer)
        key = wrapper.label, wrapper.program
        if not (self._open and self._continues(number, line, text, wrapper, key)):
            self._begin(number, text, wrapper, len(line))
        if self._size > MAX_JOINED or len(self._open) > _MAX_OPEN:
            self.flush()

    def end(self, wrapper: Wrapper) -> None:
        self._close((wrapper.label, wrapper.program))

    def flush(self) -> None:
        while self._open:
            self._close(next(iter(self._open)))

    def _begin(self, number: int, text: str, wrapper: Wrapper, width: int) -> None:
        record = self._opened_by(text, wrapper, width)
        if record is None:
            self._deliver(number, text, wrapper)
            return
        self._latest = wrapper.label, wrapper.program
        self._close(self._latest)
        self._open[wrapper.label, wrapper.program] = record
        self._extend(record, number, text, width)

    def _opened_by(self, text: str, wrapper: Wrapper, width: int) -> _Open | None:
        if wrapper.partial:
            return _Open("partial", wrapper)
        if text[:1] == "{" and text[-1] == "}" and json_text.whole(text) is not None:
            return None
        if _PANIC_START.match(text):
            return _Open("panic", wrapper)
        if ETCD_TEXT_START.match(text):
            widest, seen = self._widest
            self._widest = max(self._widest, (width, seen + 1 if width == widest else 1))
            return _Open("wrapped-text", wrapper) if width >= max(widest, _MIN_WRAP_WIDTH) else None
        if opening := _OPENS_OBJECT.search(text):
            braces = json_text.Braces()
            braces.add(text[opening.start() :])
            if braces.depth > 0:
                is_indented = text.rstrip().endswith(("{", "[")) and len(text.split()) < 9 and text.count(":") < 3
                return _Open("indented" if is_indented else "wrapped-json", wrapper, braces=braces)
        return None

    def _continues(self, number: int, line: str, text: str, wrapper: Wrapper, key: tuple[str, str]) -> bool:
        latest = self._open.get(self._latest) if self._latest else None
        if latest and self._latest and latest.kind.startswith("wrapped"):
            # A terminal wraps after the prefix was added, so the next piece has none. A shipper repeats it.
            has_prefix = key == self._latest and text is not line and _has_prefix(latest)
            may_wrap = not _RECORD_START.match(text) and not (has_prefix and latest.kind == "wrapped-text")
            piece = text if has_prefix else line
            if may_wrap and self._wraps(latest, number, piece, len(line)):
                return self._take(self._latest, number, piece, len(line))
            self._close(self._latest)
        if key not in self._open and text is line and latest and self._latest and latest.kind == "indented":
            key = self._latest
        record = self._open.get(key)
        if record is None:
            return False
        if record.kind == "partial" and not (
            record.wrapper.via == "docker" and _RECORD_START.match(text) and text[0] != "{"
        ):
            self._extend(record, number, text, len(line))
            if not wrapper.partial:
                self._close(key)
            return True
        if record.kind == "panic" and _STACK_LINE.match(text) and not _is_second_panic(record, text):
            if len(record.lines) < _MAX_PANIC_LINES:
                self._extend(record, number, text, len(line))
            return True
        if record.kind == "indented" and not _ends_indented(record, text):
            return self._take(key, number, text, len(line))
        self._close(key)
        return False

    def _wraps(self, record: _Open, number: int, piece: str, width: int) -> bool:
        if not piece or number - record.lines[-1][0] > 1 or len(record.lines) >= _MAX_WRAPPED_LINES:
            return False
        if record.kind == "wrapped-json":
            return True
        is_habit = self._widest[1] > 1 or len(record.lines) > 1
        return width <= record.widths[0] == record.widths[-1] and (is_habit or not _LIKE_A_NEW_LINE.match(piece))

    def _take(self, key: tuple[str, str], number: int, text: str, width: int) -> bool:
        record = self._open[key]
        self._extend(record, number, text, width)
        if record.kind != "wrapped-text":
            record.braces.add(text)
            if record.braces.depth <= 0:
                self._close(key)
        return True

    def _extend(self, record: _Open, number: int, text: str, width: int) -> None:
        record.lines.append((number, text))
        record.widths.append(width)
        record.size += len(text) + 100
        self._size += len(text) + 100

    def _close(self, key: tuple[str, str]) -> None:
        record = self._open.pop(key, None)
        if record is None:
            return
        self._size -= record.size
        wrapper = record.wrapper._replace(partial=False)
        was_only_cut = record.kind == "wrapped-json" and record.braces.depth > 0 and len(set(record.widths[:2])) > 1
        if was_only_cut:
            for number, text in record.lines:
                self._deliver(number, text, wrapper)
            return
        joined = ("\n" if record.kind in ("indented", "panic") else "").join(text for _, text in record.lines)
        if record.kind == "partial":
            self.add(record.lines[0][0], joined, wrapper)  # only now can its own prefixes be read
        else:
            self._deliver(record.lines[0][0], joined, wrapper)


def _has_prefix(record: _Open) -> bool:
    return record.widths[0] > len(record.lines[0][1])


def _is_second_panic(record: _Open, text: str) -> bool:
    return text.startswith(("panic: ", "fatal error: ")) and any(
        line.startswith("goroutine ") for _, line in record.lines
    )


def _ends_indented(record: _Open, text: str) -> bool:
    """An object that turns out to hold a list of objects is let go, so that a large export is read one by one."""
    if _BARE_BRACE.fullmatch(text) or (text.rstrip().endswith("{") and "[" in text[-6:]):
        return not any(_MESSAGE_KEY.search(line) for _, line in record.lines[:50]) or text.startswith("{")
    return _RECORD_START.match(text) is not None
