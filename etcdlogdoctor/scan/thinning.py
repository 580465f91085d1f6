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

    _latest: Block

    def __init__(self) -> None:
        self.numbers: list[int] = []
        self.data = bytearray()
        self.blocks = 0

    def goes_on_with(self, block: Block) -> bool:
        return block.first_line == self._latest.last_line + 1

    def add(self, block: Block, kept: Kept) -> None:
        """A record may run over the edge of a block, so the lines on either side of it are kept together."""
        places = []
        if not self.blocks:
            places.append(0)
        elif 0 in kept or self.numbers[-1] == self._latest.last_line:
            self._keep_last(1)
            places.append(0)
        # klog and the journal show no year or zone, but a record of etcd's does, and so does logrus.
        if not any(b'"ts":' in line for line in kept.values()) and (dated := block.data.find(b" level=")) >= 0:
            places.append(dated)
        kept = kept | lines_around(block.data, *places)
        starts = sorted(kept)
        self.numbers += numbers_at(block, starts)
        self.data += b"".join(map(kept.__getitem__, starts))
        self.blocks += 1
        self._latest = block

    def portion(self) -> Portion:
        self._keep_last(_TAIL)  # they tell how long the log ran
        return Portion(self.numbers, bytes(self.data))

    def _keep_last(self, count: int) -> None:
        first, last, data = self._latest
        numbers, start = range(max(first, last - count + 1, self.numbers[-1] + 1), last + 1), len(data)
        for _ in numbers:
            start = data.rfind(b"\n", 0, start - 1) + 1
        self.numbers += numbers
        self.data += data[start:]


def lines_around(data: bytes, *places: int) -> Kept:
    starts = dict.fromkeys(data.rfind(b"\n", 0, place) + 1 for place in places)
    return {start: data[start : data.index(b"\n", start) + 1] for start in starts}
