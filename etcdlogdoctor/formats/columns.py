"""Records that are written alike, held as columns so that they can be worked on all at once."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from operator import itemgetter
from typing import Any, NamedTuple

from etcdlogdoctor.formats.record import Record

Fields = Mapping[str, Sequence[Any]]  # a column for each key


class Columns(NamedTuple):
    """Records with the same wrapper, speaker, level and keys, a line each."""

    sample: Record  # the first, as the reader reads it
    lines: Sequence[int]
    raws: Sequence[str]
    messages: Sequence[str]
    times: Sequence[float]  # as written; the true ones differ by the same amount throughout
    fields: Fields

    def rows(self, rows: Sequence[int]) -> "Columns":
        if len(rows) == len(self.lines):
            return self
        lines, raws, messages, times, *fields = picked(rows, *self[1:-1], *self.fields.values())
        return Columns(self.sample, lines, raws, messages, times, dict(zip(self.fields, fields, strict=True)))

    def record(self, row: int) -> Record:
        first, said = self.sample, (self.lines[row], self.raws[row], self.messages[row])
        fields = {name: column[row] for name, column in self.fields.items()}
        return Record(*said, first.speaker, first.level, None, fields, first.label, first.program, first.via)


def as_columns(fields: Mapping[str, Any]) -> Fields:
    return {name: [value] for name, value in fields.items()}


def picked(rows: Sequence[int], *columns: Any) -> list[Sequence[Any]]:
    """These rows of each column."""
    if columns and len(rows) == len(columns[0]):
        return list(columns)
    if not rows or rows[-1] - rows[0] == len(rows) - 1:
        start = rows[0] if rows else 0
        return [column[start : start + len(rows)] for column in columns]
    return list(map(itemgetter(*rows), columns))


def rows_by_key(keys: Iterable[Hashable]) -> list[Sequence[int]]:
    """The rows that share each key."""
    listed = keys if isinstance(keys, list) else list(keys)
    if listed and is_constant(listed):
        return [range(len(listed))]
    rows = defaultdict(list)
    for row, key in enumerate(listed):
        rows[key].append(row)
    return list(rows.values())


def rows_alike(count: int, *columns: Sequence[Hashable]) -> list[Sequence[int]]:
    """The rows that agree in all of these columns."""
    differing = [column for column in columns if not is_constant(column)]
    if len(differing) > 1:
        return rows_by_key(zip(*differing, strict=True))
    return rows_by_key(differing[0]) if differing else [range(count)]


def as_data(lines: Iterable[str]) -> bytes:
    return "\n".join([*lines, ""]).encode()


def only_line(data: bytes) -> bytes | None:
    """The line that all its lines are, which shows without splitting."""
    first = data[: data.index(b"\n") + 1]
    return first if data == first * (len(data) // len(first)) else None


def is_constant(column: Sequence[object]) -> bool:
    return column[0] == column[-1] and column.count(column[0]) == len(column)


def all_start_with(start: str, texts: Sequence[str]) -> bool:
    return min(texts).startswith(start) and max(texts).startswith(start)
