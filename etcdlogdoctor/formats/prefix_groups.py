"""Finds the lines whose prefixes are the same but for their time."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import chain

from etcdlogdoctor.formats.columns import as_data, only_line, rows_by_key
from etcdlogdoctor.patterns import lazy

_MINUTES = lazy(rb":(?<=[ T]\d\d:)\d\d:\d\d(?:[.,]\d++)?")
_CLOCK = lazy(r"(?<=[ T])\d\d:\d\d:\d\d(?:[.,]\d++)?")

Rows = Sequence[int]
Grouping = Callable[[Sequence[str]], list[Rows]]


def by_hour(prefixes: Sequence[str]) -> list[Rows]:
    """The hour counts, since the zone may change with it."""
    data = as_data(prefixes)
    if _differ_only_in_minutes(data, len(prefixes)):
        return [range(len(prefixes))]
    return rows_by_key(_MINUTES.sub(b"", data).split(b"\n")[:-1])


def by_day(prefixes: Sequence[str]) -> list[Rows]:
    """For records that have a zone of their own. The first of each hour stays alone, to show the prefix's zone."""
    days: dict[str, list[Rows]] = defaultdict(list)
    for rows in by_hour(prefixes):
        days[_CLOCK.sub("", prefixes[rows[0]])].append(rows)
    groups: list[Rows] = []
    for first, *later in days.values():
        groups.append(sorted(chain(first, *(rows[1:] for rows in later))) if later else first)
        groups += (rows[:1] for rows in later)
    return groups


def _differ_only_in_minutes(prefixes: bytes, count: int) -> bool:
    """The usual case, which shows in a third of the time that replacing the minutes takes."""
    parts = _MINUTES.split(prefixes[: prefixes.index(b"\n") + 1])
    if len(parts) != 2:
        return only_line(prefixes) is not None
    has_same_ends = prefixes.count(b"\n%b:" % parts[0]) + 1 == count == prefixes.count(parts[1])
    return has_same_ends and only_line(prefixes.translate(None, b"0123456789")) is not None
