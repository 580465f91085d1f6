"""Undoes the hard wrapping of a whole log, which may break a line anywhere, even inside its prefix."""

import re
from collections import Counter
from collections.abc import Callable, Iterator

from etcdlogdoctor.formats.headers import header_length, starts_record
from etcdlogdoctor.formats.prefixes import Peeler, Wrapper

_SAMPLE = 100  # lines
_MIN_WIDTH = 20
_MAX_WIDTH = 1000
_MIN_FULL = 3  # lines, and kinds of line, that fill the width
_MAX_PIECES = 2000
_HEAD = 300  # characters, enough for the prefixes and the header
_DIGITS = re.compile(r"\d")

Numbered = tuple[int, str]


class Unwrapper:
    """Holds the first lines back to find the width, if there is one. From then on a full line may go on."""

    def __init__(self, deliver: Callable[[int, str], None]) -> None:
        self._deliver = deliver
        self._peeler = Peeler()
        self._sample: list[Numbered] | None = []
        self._width = 0
        self._is_trimmed = False  # copying from a terminal drops a space in the last column
        self._pieces: list[Numbered] = []

    @property
    def is_idle(self) -> bool:
        return self._sample is None and not self._width

    def add(self, number: int, line: str) -> None:
        if self._sample is not None:
            self._sample.append((number, line))
            if len(self._sample) >= _SAMPLE or len(line) > _MAX_WIDTH:
                self.decide()
        elif not self._width:
            self._deliver(number, line)
        else:
            if len(line) > self._width or len(self._pieces) >= _MAX_PIECES:
                self.flush()
            line += " " * (self._is_trimmed and len(line) == self._width - 1)
            self._pieces.append((number, line))
            if len(line) != self._width:
                self.flush()

    def decide(self) -> None:
        """Go by the lines so far."""
        if sample := self._sample:
            self._sample = None
            self._width = self._width_of([line for _, line in sample])
            self._is_trimmed = not any(len(line) == self._width and line.endswith(" ") for _, line in sample)
            for number, line in sample:
                self.add(number, line)

    def flush(self) -> None:
        self.decide()
        pieces, self._pieces = self._pieces, []
        for number, line in self._joined(pieces):
            self._deliver(number, line)

    def _width_of(self, lines: list[str]) -> int:
        """The width that lines of many kinds fill, that few exceed, and after which no new line begins. Or 0."""
        width = max((width for width, count in Counter(map(len, lines)).items() if count >= _MIN_FULL), default=0)
        longer = sum(len(line) > width for line in lines)
        full = [at for at, line in enumerate(lines[:-1]) if width - 1 <= len(line) <= width]
        if width < _MIN_WIDTH or longer > len(full) // 4:
            return 0
        if len({_DIGITS.sub("0", lines[at]) for at in full}) < _MIN_FULL:
            return 0
        lines = [line.ljust(width) if len(line) == width - 1 else line for line in lines]
        heads = ["".join(lines[at : at + 1 + _HEAD // width]) for at in range(len(lines))]
        if not any(starts_record(self._peeler.peel(head, Wrapper())[0]) for head in heads):
            return 0
        continued = sum(not self._is_new_line(lines[at], heads[at + 1]) for at in full)
        return width if continued > len(full) / 2 else 0

    def _joined(self, pieces: list[Numbered]) -> Iterator[Numbered]:
        text, width, first = "".join(piece for _, piece in pieces), self._width, 0
        for at in range(1, len(pieces) + 1):
            start, end = first * width, at * width
            if at == len(pieces):
                yield pieces[first][0], text[start:]
            elif end == len(text) or self._is_new_line(text[start : min(end, start + _HEAD)], text[end : end + _HEAD]):
                yield pieces[first][0], text[start:end]
                first = at

    def _is_new_line(self, before: str, after: str) -> bool:
        """Whether a line begins with `after`, although the one that began with `before` filled the width."""
        own_text, own = self._peeler.peel(before + after, Wrapper())
        if len(own_text) - header_length(own_text) <= len(after):
            return False  # still within the prefixes or the header
        text, wrapper = self._peeler.peel(after, Wrapper())
        if starts_record(text) and (text[0] != "{" or text.startswith(('{"level"', own_text[:6]))):
            return True
        return bool(own.label or own.stamp) and _kind(own) == _kind(wrapper)


def _kind(wrapper: Wrapper) -> tuple[str, bool, bool]:
    return wrapper.via, bool(wrapper.label), bool(wrapper.stamp)
