"""What one input has cost so far, which is how archive bombs end."""

import zlib
from collections.abc import Callable, Iterable, Iterator

from msgspec import Struct

from etcdlogdoctor.patterns import lazy
from etcdlogdoctor.sources import limits
from etcdlogdoctor.sources.stream import ReadError

_LINE_END = lazy(rb"\n|\r|\0\0+")
_REPEATED_BYTES = 4 * limits.KIB
_SHORT_PERIOD = 40 * limits.KIB  # gzip sees no further back
_HIGH_RATIO = 100
_SAMPLE_BYTES = 32 * limits.KIB
_CLOCK = lazy(rb'\d\d:\d\d:\d\d|"ts": ?\d+')
_PACKED_LINE_BYTES = 5  # a line that packs into fewer differs from the last by little more than a counter


class Budget(Struct):
    progress: Callable[[int], None] | None = None
    size: int | None = None  # of a zip that is read in place, where the same bytes can be read many times
    read: int = 0
    decoded: int = 0  # of those read, which run ahead; not counted in a zip
    expanded: int = 0
    entries: int = 0
    in_memory: int = 0
    repeated_lines: int = 0

    def count_read(self, amount: int) -> None:
        if self.size is not None:
            amount = min(amount, self.size - self.read)
        if amount > 0:
            self.read += amount
            if self.progress:
                self.progress(amount)

    def count_entry(self) -> None:
        self._check_expansion()
        self.entries += 1
        if self.entries > limits.ENTRIES:
            raise ReadError(f"holds more than {limits.ENTRIES:,} entries; unpack it and name the folder")

    def count_member(self) -> None:
        self._check_expansion()
        self.expanded += limits.MEMBER_COST_BYTES

    def count_expanded(self, chunks: Iterable[bytes]) -> Iterator[bytes]:
        for chunk in chunks:
            self._check_expansion()
            self.expanded += (cost := _cost(chunk))
            if cost > limits.LINE_COST_BYTES * len(chunk):  # even this one chunk could take minutes
                self._check_expansion()
            yield chunk

    def affordable(self, block: bytes, lines: int) -> bytes:
        """Those of the lines that are worth their time. A bomb unpacks in seconds, but would take minutes to parse."""
        if not (self.expanded and (self._only_repeats(block) or _only_counts(block))):
            return block
        left = max(0, limits.REPEATED_LINES - self.repeated_lines)
        self.repeated_lines += lines
        end = block.rfind(b"\n", 0, len(block) * left // lines) + 1
        self.expanded += limits.REPEATED_COST * (len(block) - end)
        return block[:end]

    def _only_repeats(self, block: bytes) -> bool:
        """In a real log time goes on, so the end of a block is not also near its beginning."""
        end = block[-_REPEATED_BYTES:]
        within = len(block) if self.expanded > _HIGH_RATIO * (self.decoded or self.read) else _SHORT_PERIOD
        return bool(end.strip()) and block.find(end, 0, min(within, len(block) // 2)) >= 0

    def _check_expansion(self) -> None:
        if self.expanded > limits.FREE_EXPANSION_BYTES + limits.EXPANSION_RATIO * self.read:
            raise ReadError(
                f"expands to over {limits.in_words(limits.FREE_EXPANSION_BYTES)} and over {limits.EXPANSION_RATIO} "
                "times its size, so the rest was not read; if it is a real log, unpack it first"
            )


def _only_counts(block: bytes) -> bool:
    """Whether its lines differ, but by next to nothing, and no clock goes on in them."""
    head, tail = block[:_SAMPLE_BYTES], block[-_SAMPLE_BYTES:]
    first = _CLOCK.search(head)
    if len(block) < 2 * _SAMPLE_BYTES or any(not first or clock != first[0] for clock in _CLOCK.findall(tail)[-1:]):
        return False
    return bool(tail.strip()) and len(zlib.compress(tail)) < _PACKED_LINE_BYTES * tail.count(b"\n")


def _cost(chunk: bytes) -> int:
    sample = b"".join(chunk[at : at + 64] for at in range(0, len(chunk), max(64, len(chunk) // 61)))
    lines = _LINE_END.split(sample)
    cost = len(lines) * limits.LINE_COST_BYTES
    if len(sample) < len(lines) * limits.SHORT_LINE_BYTES:
        cost += sum(1 for line in lines if line.strip()) * limits.SHORT_LINE_COST_BYTES
    return max(len(chunk), cost * len(chunk) // max(1, len(sample)))
