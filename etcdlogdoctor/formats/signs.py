"""Finds any of a few strings in a block, at many times the speed of `in` for one."""

from collections.abc import Iterable, Iterator

from ahocorasick_rs import BytesAhoCorasick, Implementation, MatchKind

_WINDOW = 1 << 17  # bytes. Each find takes over a hundred, and a block may consist of nothing else.
_BUCKETS = 16


class Signs:
    def __init__(self, signs: Iterable[str]) -> None:
        self.encoded = [sign.encode() for sign in signs]
        self._search = BytesAhoCorasick(_dealt(self.encoded), MatchKind.LeftmostFirst, Implementation.DFA)
        self._overlap = max(map(len, self.encoded)) - 1

    def occur_in(self, data: bytes) -> bool:
        return any(found for _, found in self._by_window(data))

    def lines_in(self, data: bytes) -> dict[int, bytes]:
        """The lines that have one, by where they start. Each must end in a line feed."""
        lines, end = {}, 0
        for window, found in self._by_window(data):
            for _, at, _ in found:
                if (at := window + at) >= end:  # a record has several
                    start, end = data.rfind(b"\n", 0, at) + 1, data.index(b"\n", at) + 1
                    lines[start] = data[start:end]
        return lines

    def _by_window(self, data: bytes) -> Iterator[tuple[int, list[tuple[int, int, int]]]]:
        view = memoryview(data)
        for at in range(0, len(data), _WINDOW):
            yield at, self._search.find_matches_as_indexes(view[at : at + _WINDOW + self._overlap])


def _dealt(signs: list[bytes]) -> list[bytes]:
    """The search deals signs into its buckets in turn. With those that begin alike together, it takes a third less."""
    ordered, depth = sorted(signs), -(-len(signs) // _BUCKETS)
    if depth == 1:
        return signs
    return [ordered[min(bucket * depth + turn, len(signs) - 1)] for turn in range(depth) for bucket in range(_BUCKETS)]
