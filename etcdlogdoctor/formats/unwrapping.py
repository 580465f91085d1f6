"""Undoes the wrapping of a whole log, which may break a line at any character or any space, even inside its prefix."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import pairwise

from etcdlogdoctor.formats import json_text, panics
from etcdlogdoctor.formats.headers import STANDS_ALONE, header_length, starts_record
from etcdlogdoctor.formats.prefixes import Peeler, Wrapper
from etcdlogdoctor.formats.word_wrap import BreakTest, WordWrap, word_wrap_of
from etcdlogdoctor.patterns import lazy

SAMPLE_LINES = 100
_MIN_WIDTH = 20
_MAX_WIDTH = 1000
_MAX_HELD = 1 << 16  # characters in a line of the sample
_MIN_FULL = 3  # lines, and kinds of line, that fill the width
_MIN_SHORT_WIDTH = 60
_TERMINAL_WIDTHS = (80, 100, 120, 132)
_ALIKE = 6  # characters with which two lines of one kind begin
_OF_A_TABLE = lazy(r"^[|+]|   ")
_OF_A_BOX = ("|", "│", "┌", "├", "└")
_BEGINS_ANEW = lazy(r"\t|  |[A-Z_]{3,}=")  # indented, or a field of the journal
_MAX_PIECES = 2000
_MAX_WORD_PIECES = 200
_HEAD_PIECES = 5
_HEAD = 300  # characters, enough for the prefixes and the header
_OF_A_STRUCTURE = lazy(r'\t| {2,}+(?:"[^"]*+" ?: |[\[\]{}],?$|\S+\.(?:go|s):\d+(?: \+0x|$))')  # JSON, a stack
_DIGITS = lazy(r"\d")

Numbered = tuple[int, str]


class Unwrapper:
    """Holds the first lines back to find the width, if there is one. From then on a full line may go on."""

    def __init__(self, deliver: Callable[[int, str], None], is_broken: BreakTest) -> None:
        self._deliver, self._is_broken = deliver, is_broken
        self._peeler = Peeler()
        self._sample: list[Numbered] | None = []
        self._width = 0
        self._is_trimmed = False  # copying from a terminal drops a space in the last column
        self._word_wrap: WordWrap | None = None
        self._pieces: list[Numbered] = []

    @property
    def is_idle(self) -> bool:
        return self._sample is None and not self._width and not self._word_wrap

    @property
    def is_wrapped(self) -> bool:
        return bool(self._width or self._word_wrap)

    def add(self, number: int, line: str) -> None:
        if self._sample is not None:
            self._sample.append((number, line))
            if len(self._sample) >= SAMPLE_LINES or len(line) > _MAX_HELD:
                self.decide()
        elif self._word_wrap:
            texts = [piece for _, piece in self._pieces]
            if texts and not self._was_wrapped(self._word_wrap, texts, line):
                self.flush()
            self._pieces.append((number, line))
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
            if len(sample) > 1:
                self._measure([line for _, line in sample])
            for number, line in sample:
                self.add(number, line)

    def _measure(self, lines: list[str]) -> None:
        self._word_wrap = word_wrap_of(lines, list(self._breaks(lines)))
        self._width = 0 if self._word_wrap else self._width_of(lines) or self._width_of_short(lines)
        if self._width and any(len(pair[0]) == self._width and self._lost_a_space(*pair) for pair in pairwise(lines)):
            self._word_wrap, self._width = WordWrap(self._width, splits_words=False), 0
        self._is_trimmed = not any(len(line) == self._width and line.endswith(" ") for line in lines)

    def flush(self) -> None:
        self.decide()
        pieces, self._pieces = self._pieces, []
        if self._word_wrap and pieces:
            self._deliver(pieces[0][0], self._word_wrap.joined([piece for _, piece in pieces]))
            return
        for number, line in self._joined(pieces):
            self._deliver(number, line)

    def _lost_a_space(self, line: str, following: str) -> bool:
        return line[-1] != " " and following[:1] != " " and self._is_broken(line, following)

    def _was_wrapped(self, wrap: WordWrap, pieces: list[str], line: str) -> bool:
        if not wrap.may_break(pieces[-1], line) or STANDS_ALONE.match(line):
            return False
        if self._may_go_on(pieces, line):
            return True
        is_bare = self._is_bare(pieces[0]) and self._is_bare(line) and len(pieces) < _MAX_WORD_PIECES
        return is_bare and wrap.must_break(pieces[-1], line)

    def _is_bare(self, line: str) -> bool:
        text, _ = self._peeler.peel(line, Wrapper())
        return (
            text.strip() == line.strip() and not starts_record(text) and not panics.STACK_LINE.match(line.lstrip(" "))
        )

    def _breaks(self, lines: list[str]) -> Iterator[tuple[str, str]]:
        """Each line of a record that may go on in the next, with that next one."""
        pieces: list[str] = []
        for at, line in enumerate(lines):
            is_full = pieces and len(line) >= len(pieces[0]) - 1  # so it may be a prefix that is broken in the middle
            ahead = "".join(following[:_HEAD] for following in lines[at : at + _HEAD_PIECES]) if is_full else line
            if pieces and line.strip() and self._may_go_on(pieces, line) and self._may_go_on(pieces, ahead):
                yield pieces[-1], line
                pieces.append(line)
            else:
                pieces = [line]

    def _may_go_on(self, pieces: list[str], line: str) -> bool:
        """Whether the pieces begin an entry that is not plainly finished, and the line begins none."""
        if pieces[-1].endswith("}") and '{"level"' in line[:_HEAD]:  # the usual case, decided quickly
            return False
        head = " ".join(pieces[:_HEAD_PIECES])[:_HEAD] + " "
        following = line[:_HEAD].lstrip(" ")
        text, wrapper = self._peeler.peel(head + following, Wrapper())
        has_beginning = starts_record(text) or wrapper.label or wrapper.stamp or '"msg":"' in head
        if not has_beginning or len(pieces) >= _MAX_WORD_PIECES or _OF_A_STRUCTURE.match(line) or head.strip() == "{":
            return False
        if panics.START.match(text) and (len(pieces) > 1 or panics.START.match(line)):
            return False  # the lines of a stack have no beginning either
        if pieces[-1].endswith("}") and (text.startswith('{"') or '"msg":"' in head) and _closes("".join(pieces)):
            return False
        return not self._is_new_line(head, following + " ")

    def _width_of(self, lines: list[str]) -> int:
        """The width that lines of many kinds fill, that few exceed, and after which no new line begins. Or 0."""
        widths = Counter(len(line) for line in lines if not _is_whole(line))
        width = max((width for width, count in widths.items() if count >= _MIN_FULL), default=0)
        longer = sum(len(line) > width for line in lines)
        full = [at for at, line in enumerate(lines[:-1]) if width - 1 <= len(line) <= width]
        if not _MIN_WIDTH <= width <= _MAX_WIDTH or longer > len(full) // 4:
            return 0
        if len({_DIGITS.sub("0", lines[at]) for at in full}) < _MIN_FULL:
            return 0
        lines = [line.ljust(width) if len(line) == width - 1 else line for line in lines]
        heads = ["".join(lines[at : at + 1 + _HEAD // width]) for at in range(len(lines))]
        if not any(starts_record(self._peeler.peel(head, Wrapper())[0]) for head in heads):
            return 0
        continued = sum(not self._is_new_line(lines[at], heads[at + 1]) for at in full)
        return width if continued > len(full) / 2 else 0

    def _width_of_short(self, lines: list[str]) -> int:
        """A short paste, maybe with no headers, has few full lines. So each must be followed by what begins no line."""
        width = max(map(len, lines))
        full = [at for at, line in enumerate(lines) if len(line) == width]
        if len(lines) >= SAMPLE_LINES or not _MIN_SHORT_WIDTH <= width <= _MAX_WIDTH or full[-1] == len(lines) - 1:
            return 0
        if len(full) < 2 and width not in _TERMINAL_WIDTHS:
            return 0
        return width if all(self._is_rest(lines[at], lines[at + 1]) for at in full) else 0

    def _is_rest(self, line: str, following: str) -> bool:
        is_alike = _DIGITS.sub("0", line[:_ALIKE]) == _DIGITS.sub("0", following[:_ALIKE])
        is_row = _OF_A_TABLE.search(line) and _OF_A_TABLE.search(following)
        if is_alike or is_row or _is_whole(line) or not following.strip(" -") or _BEGINS_ANEW.match(following):
            return False
        return self._is_bare(following) and not STANDS_ALONE.match(following)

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
        if STANDS_ALONE.match(after):
            return True
        text, wrapper = self._peeler.peel(after, Wrapper())
        if starts_record(text) and (text[0] != "{" or text.startswith(('{"level"', own_text[:6]))):
            return True
        return bool(own.label or own.stamp) and _kind(own) == _kind(wrapper)


def _is_whole(line: str) -> bool:
    """A table's rows are equally wide, and so is a JSON record that repeats. Neither is a sign of wrapping."""
    return line.startswith(_OF_A_BOX) or (line.endswith("}") and '{"level"' in line[:_HEAD] and _closes(line))


def _closes(text: str) -> bool:
    braces = json_text.Braces()
    braces.add(text)
    return braces.depth <= 0


def _kind(wrapper: Wrapper) -> tuple[str, bool, bool]:
    return wrapper.via, bool(wrapper.label), bool(wrapper.stamp)
