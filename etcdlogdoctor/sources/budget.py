"""What one input has cost so far, which is how archive bombs end."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from etcdlogdoctor.sources import limits
from etcdlogdoctor.sources.stream import ReadError

_LINE_END = re.compile(rb"\n|\r|\0\0+")


@dataclass
class Budget:
    progress: Callable[[int], None] | None = None
    size: int | None = None  # of a zip that is read in place, where the same bytes can be read many times
    read: int = 0
    expanded: int = 0
    entries: int = 0
    in_memory: int = 0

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
            self.expanded += _cost(chunk)
            yield chunk

    def _check_expansion(self) -> None:
        if self.expanded > limits.FREE_EXPANSION_BYTES + limits.EXPANSION_RATIO * self.read:
            raise ReadError(
                f"expands to over {limits.in_words(limits.FREE_EXPANSION_BYTES)} and over {limits.EXPANSION_RATIO} "
                "times its size, so the rest was not read; if it is a real log, unpack it first"
            )


def _cost(chunk: bytes) -> int:
    sample = chunk[: limits.KIB]
    lines = len(_LINE_END.findall(sample)) * len(chunk) // max(1, len(sample))
    return max(len(chunk), lines * limits.LINE_COST_BYTES)
