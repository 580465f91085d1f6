"""Undoes wrapping at spaces, as mail programs, fold -s and fmt do it. The space at each break may be gone."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from etcdlogdoctor.formats.headers import header_length
from etcdlogdoctor.formats.record import MAYBE_SPACE
from etcdlogdoctor.patterns import lazy

_MIN_WIDTH, _MAX_WIDTH = 30, 400
_MIN_BREAKS = 3
_FEW_BREAKS = 10
_RAGGED = 0.8  # of the width; fmt ends lines early to even them out
_MOST = 0.6  # of the lines that could go on; after the others, something else was pasted
_OUTLIERS = 3  # the longest lines may be prose that was not wrapped
_IN_A_MESSAGE = lazy(r'"(?:msg|error)": ?"(?>[^"\\]|\\.)*+(?<=[\w:,])$')
_BETWEEN_WORDS = lazy(r"[\w:,]\w")
_LOOK_BACK = 500  # characters

# Whether a line and the next are known, by their words, to have been one.
BreakTest = Callable[[str, str], bool]


class WordWrap(NamedTuple):
    width: int
    splits_words: bool  # a word that is longer than the width is broken too, and does not stand out
    is_indented: bool = False  # each piece after the first

    def may_break(self, line: str, following: str) -> bool:
        """Whether the following line could be the rest of this one, since its first word would not have fitted."""
        if following.startswith("  ") != self.is_indented:
            return False
        word = following.lstrip(" ").partition(" ")[0]
        was_left_whole = len(line) * _RAGGED > self.width and " " in line.strip()
        return bool(line and word) and not was_left_whole and len(line) + 1 + len(word) > self.width * _RAGGED

    def must_break(self, line: str, following: str) -> bool:
        """For lines with no header, which are joined only if the break was forced and is in the midst of a sentence."""
        word = following.lstrip(" ").partition(" ")[0]
        is_within = self.is_indented or line.endswith(" ") or (word.isalpha() and word.islower())
        return is_within and " " in line.strip() and len(line) + 1 + len(word) > self.width

    def joined(self, pieces: Sequence[str]) -> str:
        parts = [pieces[0]]
        word = len(pieces[0].rpartition(" ")[2])  # the length of the last one so far
        for before, piece in pairwise(pieces):
            after = piece.lstrip(" ") if self.is_indented else piece
            gap = self._gap(before, after, word)
            if gap is None:
                gap = MAYBE_SPACE if _IN_A_MESSAGE.search("".join(parts[-20:])[-_LOOK_BACK:]) else ""
            parts += [gap, after]
            word = len(after.rpartition(" ")[2]) + (0 if " " in gap + after else word)
        return "".join(parts)

    def _gap(self, before: str, after: str, word: int) -> str | None:
        """What stood at the break, or None if that cannot be told."""
        if before.endswith(" ") or after.startswith(" ") or re.search(r"\w-$", before[-2:]):
            return ""
        is_full = self.splits_words and len(before) == self.width
        return None if is_full and word + len(after.partition(" ")[0]) > self.width else " "


def could_be_wrapped(line: str) -> bool:
    return len(line) <= _MAX_WIDTH and not line.endswith("}")


def closes_bracket(line: str, following: str) -> bool:
    """etcd's text lines give the error in brackets. Whether the line ends inside them, and the next goes on there."""
    if line.count("(") <= line.count(")") or len(line) < _MIN_WIDTH:
        return False
    return following.count(")") > following.count("(") or (line.endswith(":") and following[:1].islower())


def word_wrap_of(lines: Sequence[str], breaks: Sequence[tuple[str, str]]) -> WordWrap | None:
    """How a log is wrapped, given its lines and each pair of them in which the second has no beginning of its own."""
    is_indented = 2 * sum(following.startswith("  ") for _, following in breaks) > len(breaks)
    if not is_indented:
        breaks = [(line, following) for line, following in breaks if not following.startswith("  ")]
    wraps = (wrap._replace(is_indented=is_indented) for wrap in _candidates(breaks))
    fitting = [wrap for wrap in wraps if _holds(wrap, lines) and _explains(wrap, breaks)]
    # Records that repeat have long words of one length, which look like a width but leave some breaks unexplained.
    return min(fitting, key=lambda wrap: not all(wrap.may_break(*pair) for pair in breaks), default=None)


def _holds(wrap: WordWrap, lines: Sequence[str]) -> bool:
    """Whether it holds for the log as a whole, apart from some prose."""
    too_long = sum(len(line) > wrap.width and " " in line.strip() for line in lines)
    return _MIN_WIDTH <= wrap.width <= _MAX_WIDTH and too_long <= max(_OUTLIERS, len(lines) // 10)


def _explains(wrap: WordWrap, breaks: Sequence[tuple[str, str]]) -> bool:
    too_long = sum(len(line) > wrap.width and " " in line.strip() for line, _ in breaks)
    if too_long >= _OUTLIERS:
        return False
    # Wrapping at any character fills the width too, or all but a trimmed space. Only other lengths tell the two apart.
    ragged = [wrap.may_break(*pair) for pair in breaks if len(pair[0]) not in (wrap.width - 1, wrap.width)]
    if sum(ragged) >= _MIN_BREAKS:
        return sum(ragged) >= _MOST * len(ragged)
    # A short paste has few breaks, so each must be one that could not have come later, and no piece may be wider.
    if any(len(line) > wrap.width and " " in line.strip() for pair in breaks for line in pair):
        return False
    forced = [line for line, following in breaks if len(line) + 1 + len(following.split()[0]) > wrap.width]
    is_uneven = 3 * sum(len(line) != wrap.width for line in forced) >= len(forced)
    return is_uneven and max(2, _MOST * len(breaks)) <= len(forced) <= _FEW_BREAKS


def _candidates(breaks: Sequence[tuple[str, str]]) -> Iterator[WordWrap]:
    lines = [line for line, _ in breaks] + [following for _, following in breaks]
    longest = max(map(len, lines), default=0)
    spaced = sorted({len(line) for line in lines if " " in line.strip()}, reverse=True)
    if sum(len(line) == longest for line, _ in breaks) >= _MIN_BREAKS:
        yield WordWrap(longest, splits_words=True)
    for width in spaced[:_OUTLIERS]:
        yield WordWrap(width, splits_words=width == longest)


def joined_text(pieces: Sequence[str]) -> str:
    """The pieces of a text record whose lines are equally wide. Its first line may have ended with a word."""
    first, *others = pieces
    is_unsure = len(others) == 1 and header_length(first) < len(first) and _BETWEEN_WORDS.match(first[-1] + others[0])
    return first + MAYBE_SPACE * bool(is_unsure) + "".join(others)


def joined(pieces: Sequence[str], widths: Sequence[int]) -> str:
    """The pieces of one record, with nothing but the widths of their lines to show how it was broken."""
    if all(piece.startswith("  ") for piece in pieces[1:]):
        return " ".join(piece.lstrip(" ") for piece in pieces)
    width = max(widths)
    if len(pieces) > 2 and all(width - 1 <= own for own in widths[:-1]):
        return "".join(pieces)
    if len(pieces) == 2 and widths[0] == width:  # at any character or at a space
        return pieces[0] + MAYBE_SPACE * bool(_IN_A_MESSAGE.search(pieces[0][-_LOOK_BACK:])) + pieces[1]
    margin = " " * (widths[0] - len(pieces[0]))  # where its prefix stood
    return WordWrap(width, splits_words=True).joined([margin + pieces[0], *pieces[1:]])[len(margin) :]
