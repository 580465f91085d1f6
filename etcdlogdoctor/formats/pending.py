"""The kinds of record that go on in the next line. Each knows which lines are its own, and how they fit together."""

from collections.abc import Iterator
from typing import NamedTuple

from etcdlogdoctor.formats import json_text, panics, word_wrap
from etcdlogdoctor.formats.headers import STANDS_ALONE, starts_record
from etcdlogdoctor.formats.prefixes import Wrapper
from etcdlogdoctor.patterns import lazy

_MAX_STACK_LINES = 200
_MAX_WRAPPED_LINES = 2000
_LINE_COST = 100  # of holding one, in characters

_BARE_BRACE = lazy(r"[\s\[\]},]*+\{\s*")
_MESSAGE_KEY = lazy(r'"(?:msg|message)"\s*:')
_LIKE_A_NEW_LINE = lazy(r"[A-Z\[$#`*=+|-]|\s|\w+: ")


class Line(NamedTuple):
    number: int
    whole: str
    text: str  # without its prefixes
    wrapper: Wrapper

    @property
    def has_prefix(self) -> bool:
        return len(self.text) < len(self.whole)


class Pending:
    is_unfinished = False  # more is sure to come
    is_contiguous = False  # only the very next line can go on with it, whatever its prefix seems to say

    def __init__(self, first: Line) -> None:
        self.wrapper = first.wrapper._replace(partial=False)
        self.lines: list[Line] = []
        self.size = 0
        self.is_complete = False
        self._keep(first)

    def take(self, line: Line) -> bool:
        """Keep the line if it belongs to this record."""
        raise NotImplementedError

    def joined(self) -> Iterator[tuple[int, str]]:
        """The logical line with its number; or several, if the lines turned out not to belong together."""
        yield _join("", self.lines)

    def _keep(self, line: Line) -> None:
        self.lines.append(line)
        self.size += len(line.whole) + _LINE_COST


class Partial(Pending):
    """A line that the container runtime split."""

    is_unfinished = True

    def take(self, line: Line) -> bool:
        # Docker marks a split only by a missing line feed, which some exports strip from every line.
        if self.wrapper.via == "docker" and starts_record(line.text) and line.text[0] != "{":
            return False
        self._keep(line)
        self.is_complete = not line.wrapper.partial
        return True


class Indented(Pending):
    """Pretty-printed JSON."""

    is_unfinished = True

    def __init__(self, first: Line, braces: json_text.Braces) -> None:
        super().__init__(first)
        self._braces = braces

    def take(self, line: Line) -> bool:
        if self._is_ended_by(line.text):
            return False
        self._keep(line)
        self._braces.add(line.text)
        self.is_complete = self._braces.depth <= 0
        return True

    def joined(self) -> Iterator[tuple[int, str]]:
        yield _join("\n", self.lines)

    def _is_ended_by(self, text: str) -> bool:
        """An object that turns out to hold a list of objects is let go, so that a large export is read one by one."""
        if _BARE_BRACE.fullmatch(text) or (text.rstrip().endswith("{") and "[" in text[-6:]):
            return text.startswith("{") or not any(_MESSAGE_KEY.search(line.text) for line in self.lines[:50])
        return starts_record(text)


class Wrapped(Pending):
    """A record that was broken at some width, in a log that is not wrapped throughout."""

    is_contiguous = True

    def _piece(self, line: Line) -> Line | None:
        """A terminal wraps after the prefix was added, so the next piece has none. A shipper repeats it."""
        own, its = self.wrapper, line.wrapper
        # A program that runs etcd may put a name of its own in front of the first line only.
        is_same_writer = its.writer == own.writer or (
            own.program == its.program != "" and own.label.startswith(f"{its.label} ")
        )
        if starts_record(line.text) or (line.wrapper.program and line.has_prefix and not is_same_writer):
            return None
        if line.number - self.lines[-1].number > 1 or len(self.lines) >= _MAX_WRAPPED_LINES:
            return None
        piece = line if is_same_writer and self.lines[0].has_prefix else line._replace(text=line.whole)
        return piece if piece.text else None


class WrappedJson(Wrapped):
    def __init__(self, first: Line, braces: json_text.Braces) -> None:
        super().__init__(first)
        self._braces = braces

    def take(self, line: Line) -> bool:
        if piece := self._piece(line):
            self._keep(piece)
            self._braces.add(piece.text)
            self.is_complete = self._braces.depth <= 0
        return piece is not None

    def joined(self) -> Iterator[tuple[int, str]]:
        widths = [len(line.whole) for line in self.lines]
        was_only_cut = not self.is_complete and len(set(widths[:2])) > 1
        if was_only_cut or len(self.lines) == 1:
            yield from _apart(self.lines)
        else:
            yield self.lines[0].number, word_wrap.joined([line.text for line in self.lines], widths)


class WrappedText(Wrapped):
    """Nothing but its width shows that a text line goes on."""

    def __init__(self, first: Line, is_usual_width: bool) -> None:
        super().__init__(first)
        self._is_usual_width = is_usual_width

    def take(self, line: Line) -> bool:
        piece = self._piece(line)
        if not piece or not len(line.whole) <= len(self.lines[0].whole) == len(self.lines[-1].whole):
            return False
        if STANDS_ALONE.match(piece.text):
            return False
        if not self._is_usual_width and len(self.lines) == 1 and _LIKE_A_NEW_LINE.match(piece.text):
            return False
        self._keep(piece)
        return True

    def joined(self) -> Iterator[tuple[int, str]]:
        yield self.lines[0].number, word_wrap.joined_text([line.text for line in self.lines])


class Panic(Pending):
    def take(self, line: Line) -> bool:
        if not _is_of_a_stack(line.text):
            return False
        if panics.is_headline(line.text) and any(own.text.startswith("goroutine ") for own in self.lines):
            return False
        if len(self.lines) < _MAX_STACK_LINES:
            self._keep(line)
        return True

    def joined(self) -> Iterator[tuple[int, str]]:
        yield _join("\n", self.lines)


class HeadlessStack(Pending):
    """Frames with no panic before them. In a newest-first export it comes after them."""

    _has_headline = False

    def take(self, line: Line) -> bool:
        if not _is_of_a_stack(line.text) or (self._has_headline and not panics.START.match(line.text)):
            return False
        if panics.is_headline(line.text):
            if panics.LOCATION.match(next((own.text for own in reversed(self.lines) if own.text), "")):
                return False  # a stack that runs forwards ends in a location, so this is the next panic
            self._has_headline = True
        self._keep(line)
        if len(self.lines) > _MAX_STACK_LINES:
            self.size -= len(self.lines.pop(0).whole) + _LINE_COST
        return True

    def joined(self) -> Iterator[tuple[int, str]]:
        if self._has_headline:
            yield _join("\n", self.lines[::-1])
            return
        start = next((at for at, line in enumerate(self.lines) if panics.START.match(line.text)), len(self.lines))
        yield from _apart(self.lines[:start])
        if self.lines[start:]:
            yield _join("\n", self.lines[start:])


def _is_of_a_stack(text: str) -> bool:
    return bool(panics.STACK_LINE.match(text) and (panics.START.match(text) or not starts_record(text.lstrip())))


def _join(separator: str, lines: list[Line]) -> tuple[int, str]:
    return lines[0].number, separator.join(line.text for line in lines)


def _apart(lines: list[Line]) -> Iterator[tuple[int, str]]:
    return ((line.number, line.text) for line in lines)
