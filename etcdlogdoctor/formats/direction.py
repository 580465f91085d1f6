"""Tells whether an export wrote its records newest first."""

from collections.abc import Iterable
from itertools import pairwise

from etcdlogdoctor.formats.record import Record

SAMPLE = 60  # records with a time
MAX_REVERSED = 256 << 20  # compressed bytes


def is_newest_first(records: Iterable[Record]) -> bool:
    by_label: dict[str, list[float]] = {}
    for record in [record for record in records if record.time is not None][:SAMPLE]:
        if record.time is not None:
            by_label.setdefault(record.label, []).append(record.time)
    steps = [_step(earlier, later) for times in by_label.values() for earlier, later in pairwise(times)]
    return sum(step < 0 for step in steps) > 3 * sum(step > 0 for step in steps)


def _step(earlier: float, later: float) -> float:
    """Raft, logrus and the journal round down to whole seconds, which would seem to run backwards."""
    return int(later) - int(earlier) if earlier % 1 == 0 or later % 1 == 0 else later - earlier
