"""Undoes wrapping at spaces, as mail programs, fold -s and fmt do it. The space at each break may be gone."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from etcdlogdoctor.formats.record import MAYBE_SPACE

_MIN_WIDTH, _MAX_WIDTH = 30, 400
_MIN_BREAKS = 3
_RAGGED = 0.8  # of the width; fmt ends lines early to even them out
_OUTLIERS = 3  # the longest lines may be prose that was not wrapped
_IN_A_MESSAGE = re.compile(r'"(?:msg|error)": ?"(?:[^"\\]|\\.)*+(?<=[\w:,])$')
_LOOK_BACK = 500  # characters


class WordWrap(NamedTuple):
    width: int
    splits_words: bool  # a word that is longer than the width is broken too, and does not stand out

    def may_break(self, line: str, following: str) -> bool:
        """Whether the following line could be the rest of this one, since its first word would not have fitted."""
        word = following.lstrip(" ").partition(" ")[0]
        was_left_whole = len(line) * _RAGGED > self.width and " " in line.strip()
        return bool(line and word) and not was_left_whole and len(line) + 1 + len(word) > self.width * _RAGGED

    def joined(self, pieces: Sequence[str]) -> str:
        parts = [pieces[0]]
        word = len(pieces[0].rpartition(" ")[2])  # the length of the last one so far
        for before, after in pairwise(pieces):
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


def word_wrap_of(breaks: Sequence[tuple[str, str]]) -> WordWrap | None:
    """How a log is wrapped, given each line that is followed by one with no beginning of its own, and that one."""
    for wrap in _candidates(breaks):
        ragged = [wrap.may_break(*pair) for pair in breaks if len(pair[0]) not in (wrap.width - 1, wrap.width)]
        too_long = sum(len(line) > wrap.width and " " in line.strip() for line, _ in breaks)
        is_plausible = _MIN_WIDTH <= wrap.width <= _MAX_WIDTH and too_long < _OUTLIERS
        if is_plausible and sum(ragged) >= max(_MIN_BREAKS, _RAGGED * len(ragged)):
            return wrap
    return None


def _candidates(breaks: Sequence[tuple[str, str]]) -> Iterator[WordWrap]:
    lines = [line for line, _ in breaks] + [following for _, following in breaks]
    longest = max(map(len, lines), default=0)
    spaced = sorted({len(line) for line in lines if " " in line.strip()}, reverse=True)
    if sum(len(line) == longest for line, _ in breaks) >= _MIN_BREAKS:
        yield WordWrap(longest, splits_words=True)
    for width in spaced[:_OUTLIERS]:
        yield WordWrap(width, splits_words=width == longest)


def joined(pieces: Sequence[str], widths: Sequence[int]) -> str:
    """The pieces of one record, with nothing but the widths of their lines to show how it was broken."""
    width = max(widths)
    if len(pieces) > 2 and all(width - 1 <= own for own in widths[:-1]):
        return "".join(pieces)
    if len(pieces) == 2 and widths[0] == width:  # at any character or at a space
        return pieces[0] + MAYBE_SPACE * bool(_IN_A_MESSAGE.search(pieces[0][-_LOOK_BACK:])) + pieces[1]
    margin = " " * (widths[0] - len(pieces[0]))  # where its prefix stood
    return WordWrap(width, splits_words=True).joined([margin + pieces[0], *pieces[1:]])[len(margin) :]
