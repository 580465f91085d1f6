"""Finds any of a few strings in a block, at many times the speed of `in` for one."""

from collections.abc import Iterable, Iterator

from ahocorasick_rs import BytesAhoCorasick, Implementation, MatchKind

_WINDOW = 1 << 16  # bytes. Each find takes over a hundred, and a block may consist of nothing else.


class Signs:
    def __init__(self, signs: Iterable[str]) -> None:
        self.encoded = [sign.encode() for sign in signs]
        self._search = BytesAhoCorasick(self.encoded, MatchKind.LeftmostFirst, Implementation.DFA)
        self._overlap = max(map(len, self.encoded)) - 1

    def occur_in(self, data: bytes) -> bool:
        return next(self.starts_in(data), None) is not None

    def starts_in(self, data: bytes) -> Iterator[int]:
        """Some may come twice."""
        for at in range(0, len(data), _WINDOW):
            found = self._search.find_matches_as_indexes(memoryview(data)[at : at + _WINDOW + self._overlap])
            yield from [at + start for _, start, _ in found]
