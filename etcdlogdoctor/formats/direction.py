"""Gives records oldest first, also when an export wrote them newest first."""

import pickle
import zlib
from collections.abc import Iterable, Iterator
from itertools import pairwise

from etcdlogdoctor.formats.record import Record

SAMPLE = 60  # records with a time
MAX_REVERSED = 256 << 20  # compressed bytes


def is_newest_first(records: Iterable[Record]) -> bool:
    by_label: dict[str, list[float]] = {}
    for record in [record for record in records if record.time is not None][:SAMPLE]:
        if record.time is not None and not record.raw.startswith("raft"):  # its whole seconds seem to run backwards
            by_label.setdefault(record.label, []).append(record.time)
    steps = [later - earlier for times in by_label.values() for earlier, later in pairwise(times)]
    return sum(step < 0 for step in steps) > 3 * sum(step > 0 for step in steps)


class Reversal:
    """Holds records, compressed, until the last has come."""

    def __init__(self) -> None:
        self._batches: list[bytes] = []
        self._size = 0

    @property
    def is_full(self) -> bool:
        return self._size > MAX_REVERSED

    def hold(self, records: list[Record]) -> None:
        self._batches.append(zlib.compress(pickle.dumps(records), 1))
        self._size += len(self._batches[-1])

    def release(self) -> Iterator[Record]:
        while self._batches:
            yield from reversed(pickle.loads(zlib.decompress(self._batches.pop())))
        self._size = 0
