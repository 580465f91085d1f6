"""Records that must wait, kept compressed."""

import pickle
import zlib
from collections.abc import Iterator

from etcdlogdoctor.formats.record import Record


class Spool:
    def __init__(self, capacity: int) -> None:
        """`capacity` is in compressed bytes."""
        self._batches: list[bytes] = []
        self.size, self._capacity = 0, capacity

    @property
    def is_full(self) -> bool:
        return self.size > self._capacity

    def hold(self, records: list[Record]) -> None:
        if records:
            self._batches.append(zlib.compress(pickle.dumps(records), 1))
            self.size += len(self._batches[-1])

    def release(self, *, backwards: bool = False) -> Iterator[Record]:
        batches, self._batches, self.size = self._batches, [], 0
        step = -1 if backwards else 1
        for batch in batches[::step]:
            yield from pickle.loads(zlib.decompress(batch))[::step]
