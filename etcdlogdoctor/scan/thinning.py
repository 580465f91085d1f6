"""Gathers the lines that are kept of one block or of several, and numbers them."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from etcdlogdoctor.sources import Block
from etcdlogdoctor.sources.lines import numbers_at

_TAIL = 5

Kept = dict[int, bytes]  # lines of a block, by where they start


class Portion(NamedTuple):
    """Whole lines of a log. Any that are missing between them are other programs', and cannot count."""

    numbers: Sequence[int]
    data: bytes

    @classmethod
    def of(cls, block: Block) -> "Portion":
        return cls(range(block.first_line, block.last_line + 1), block.data)

    @property
    def is_unbroken(self) -> bool:
        return self.numbers[-1] - self.numbers[0] == len(self.numbers) - 1

    def by_number(self) -> dict[int, bytes]:
        return dict(zip(self.numbers, self.data.split(b"\n")[:-1], strict=True))

    def blocks(self) -> Iterator[Block]:
        """Its unbroken parts."""
        if self.is_unbroken:
            yield Block(self.numbers[0], self.numbers[-1], self.data)
            return
        lines = self.data.split(b"\n")
        for _, part in groupby(range(len(self.numbers)), key=lambda row: self.numbers[row] - row):
            rows = list(part)
            data = b"\n".join([*lines[rows[0] : rows[-1] + 1], b""])
            yield Block(self.numbers[rows[0]], self.numbers[rows[-1]], data)


class Thinning:
    """Adds to the lines of each block those that count only for where they stand."""

    def __init__(self, block: Block, kept: Kept) -> None:
        self.lines: dict[int, bytes] = {}  # by number
        self.blocks = self.size = 0
        self._is_dated = False
        self._keep(block, kept | lines_around(block.data, 0))  # it may end a record of the portion before

    def goes_on_with(self, block: Block) -> bool:
        return block.first_line == self._latest.last_line + 1

    def add(self, block: Block, kept: Kept) -> None:
        """A record may run over the edge of a block, so the lines on either side of it are kept together."""
        if 0 in kept or self._latest.last_line in self.lines:
            self._keep_last(1)
            kept = kept | lines_around(block.data, 0)
        self._keep(block, kept)

    def portion(self) -> Portion:
        self._keep_last(_TAIL)  # they tell how long the log ran
        numbers = sorted(self.lines)
        return Portion(numbers, b"".join(map(self.lines.__getitem__, numbers)))

    def _keep(self, block: Block, kept: Kept) -> None:
        if not self._is_dated and (dated := block.data.find(b" level=")) >= 0:  # klog has no year, but logrus has
            kept, self._is_dated = kept | lines_around(block.data, dated), True
        starts = sorted(kept)
        self.lines.update(zip(numbers_at(block, starts), map(kept.__getitem__, starts), strict=True))
        self.size += sum(map(len, kept.values()))
        self.blocks += 1
        self._latest = block

    def _keep_last(self, count: int) -> None:
        first, last, data = self._latest
        start = len(data)
        for number in range(last, max(first - 1, last - count), -1):
            start, end = data.rfind(b"\n", 0, start - 1) + 1, start
            self.lines[number] = data[start:end]


def lines_around(data: bytes, *places: int) -> Kept:
    starts = (data.rfind(b"\n", 0, place) + 1 for place in places)
    return {start: data[start : data.index(b"\n", start) + 1] for start in starts}
