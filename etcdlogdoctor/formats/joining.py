"""Puts together the records that are spread over lines, also while several writers take turns."""

from collections.abc import Callable

from etcdlogdoctor.formats import journal_export, json_text, panics
from etcdlogdoctor.formats.headers import ETCD_TEXT_START
from etcdlogdoctor.formats.limits import MAX_JOINED
from etcdlogdoctor.formats.pending import (
    HeadlessStack,
    Indented,
    Line,
    Panic,
    Partial,
    Pending,
    WrappedJson,
    WrappedText,
)
from etcdlogdoctor.formats.prefixes import Peeler, Wrapper, Writer
from etcdlogdoctor.patterns import lazy

_MAX_OPEN = 64
_MIN_WRAP_WIDTH = 40
_OPENS_OBJECT = lazy(r'\{(?:\s*+"|(?<![^\[, ]\{)\s*+$)')


class Joiner:
    """Takes physical lines, and hands on each logical one with its number and wrapper."""

    def __init__(self, deliver: Callable[[int, str, Wrapper], None], lose: Callable[[str], None]) -> None:
        self._deliver, self._lose = deliver, lose
        self._peeler = Peeler()
        self._open: dict[Writer, Pending] = {}
        self._latest: Pending | None = None
        self._heading: Wrapper | None = None  # of the line before, if that was a prefix and nothing else
        self._size = 0
        self._widest = 0  # of etcd's text lines

    @property
    def is_idle(self) -> bool:
        return not self._open

    @property
    def is_waiting(self) -> bool:
        """Whether a record is surely unfinished."""
        return any(record.is_unfinished for record in self._open.values())

    def add(self, number: int, whole: str, outer: Wrapper) -> None:
        text, wrapper = self._peeler.peel(whole, outer)
        if self._heading and whole == "{":
            wrapper = self._heading
        self._heading = None if text else wrapper
        line = Line(number, whole, text, wrapper)
        if not (self._open and self._continues(line)):
            self._begin(line)
        if self._size > MAX_JOINED:
            self._lose(f"a record is spread over more than {MAX_JOINED >> 20} MiB of lines")
            self.flush()

    def end(self, wrapper: Wrapper) -> None:
        if record := self._open.get(wrapper.writer):
            self._close(record)

    def end_text(self) -> None:
        """A line with a header of its own comes next."""
        if isinstance(self._latest, WrappedText):
            self._close(self._latest)

    def flush(self) -> None:
        while self._open:
            self._close(next(iter(self._open.values())))

    def _continues(self, line: Line) -> bool:
        latest = self._latest
        if latest and latest.is_contiguous and self._offer(latest, line):
            return True
        record = self._open.get(line.wrapper.writer)
        if record is None and isinstance(latest, Indented) and not line.has_prefix:
            record = latest
        return record is not None and self._offer(record, line)

    def _offer(self, record: Pending, line: Line) -> bool:
        size = record.size
        is_taken = record.take(line)
        self._size += record.size - size
        if record.is_complete or not is_taken:
            self._close(record)
        return is_taken

    def _begin(self, line: Line) -> None:
        record = self._opened_by(line)
        if record is None:
            self._deliver(line.number, line.text, line.wrapper)
            return
        while line.wrapper.writer in self._open:  # closing a partial may open what it held
            self.end(line.wrapper)
        self._latest = self._open[line.wrapper.writer] = record
        self._size += record.size
        if len(self._open) > _MAX_OPEN:
            self._close(next(iter(self._open.values())))

    def _opened_by(self, line: Line) -> Pending | None:
        text = line.text
        if line.wrapper.partial:
            return Partial(line)
        if text[:1] == "{" and text[-1] == "}" and json_text.is_whole(text):
            return None
        if panics.START.match(text):
            return Panic(line)
        if ETCD_TEXT_START.match(text):
            return self._if_widest(line)
        if journal_export.START.match(text):
            return journal_export.JournalEntry(line)
        if panics.LOCATION.match(text):
            return HeadlessStack(line)
        if opening := _OPENS_OBJECT.search(text):
            braces = json_text.Braces()
            braces.add(text[opening.start() :])
            if braces.depth > 0:
                return Indented(line, braces) if _is_first_of_indented(text) else WrappedJson(line, braces)
        return None

    def _if_widest(self, line: Line) -> WrappedText | None:
        width, widest = len(line.whole), self._widest
        if width < max(widest, _MIN_WRAP_WIDTH):
            return None
        self._widest = width
        return WrappedText(line, is_usual_width=width == widest)

    def _close(self, record: Pending) -> None:
        del self._open[record.wrapper.writer]
        self._size -= record.size
        if record is self._latest:
            self._latest = None
        for number, text in record.joined():
            if isinstance(record, Partial):
                self.add(number, text, record.wrapper)  # only now can its own prefixes be read
            else:
                self._deliver(number, text, record.wrapper)


def _is_first_of_indented(text: str) -> bool:
    return text.rstrip().endswith(("{", "[")) and len(text.split(maxsplit=9)) < 9 and text.count(":") < 3
