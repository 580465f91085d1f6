"""Sorts the lines of a block into groups that are written alike, and gives each group as columns.

Nothing here knows what a prefix or an envelope means. Lines are alike if all that surrounds their records is the same
but for its time. The reader reads the first of them, and unless it finds the same record, there is no group.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from itertools import accumulate, repeat
from operator import contains, sub
from typing import Any

from etcdlogdoctor.formats import envelopes
from etcdlogdoctor.formats.columns import (
    Columns,
    Fields,
    all_start_with,
    as_data,
    is_constant,
    only_line,
    picked,
    rows_alike,
)
from etcdlogdoctor.formats.gaps import is_cut_json, is_cut_text
from etcdlogdoctor.formats.keyed import by_keys
from etcdlogdoctor.formats.limits import MAX_TEXT
from etcdlogdoctor.formats.prefix_groups import Grouping, by_day, by_hour
from etcdlogdoctor.formats.reader import Reader
from etcdlogdoctor.formats.record import Record
from etcdlogdoctor.formats.signs import Signs
from etcdlogdoctor.formats.speakers import speaker_of_fields
from etcdlogdoctor.formats.timestamps import FULL, ZEROS, parse_stamp
from etcdlogdoctor.formats.typography import SIGNS, plain
from etcdlogdoctor.patterns import lazy

_MAX_DEPTH = 2  # of envelopes
_FEW_GROUPS = 64
_LINES_PER_GROUP = 8  # with fewer, reading the first of each costs more than the groups save
_TEXT_HEADER = lazy(r"\.\d{6} [CEWNID] \| ")
_PAUSE = 400  # seconds; less than half of the smallest difference between zones
_CLOCK, _STAMP = len("2026-01-01 10:00:00"), len("2026-01-01 10:00:00.000000")
_SAYS_WHO = envelopes.NAMING_KEYS | {*envelopes.LEVEL_KEYS, *envelopes.MESSAGE_KEYS, "caller", "logger", "stream"}
_FULL = lazy(FULL.encode())
_TYPOGRAPHY = Signs(SIGNS)
_LOOSE_ENDS = Signs(["...", "…", " \n", "\t\n", "\r\n"])
_MORE_THAN_A_MESSAGE = Signs([" | ", "raft2", "panic: ", "#012", " \n", "\t\n", "\r\n"])

_Unread = tuple[Sequence[int], Sequence[str], Sequence[str], Sequence[float], Fields]


def columns_of(numbers: Sequence[int], lines: Sequence[str], data: bytes, program: str) -> list[Columns]:
    """The lines that are in none may be anything. `data` has the same lines, and is faster to search."""
    if max(map(len, lines)) > MAX_TEXT:
        return []
    found = []
    for count, own in enumerate(_behind_prefixes(numbers, lines, data, 0)):
        if count > max(_FEW_GROUPS, len(lines) // _LINES_PER_GROUP):
            break
        if sample := _read_alone(lines[bisect_left(numbers, own[0][0])], program):
            columns = Columns(sample, *own)
            first = columns.record(0)
            if (sample.raw, sample.message, sample.fields) == (first.raw, first.message, first.fields):
                found.append(columns)
    return found


def _read_alone(line: str, program: str) -> Record | None:
    """The record, if the line is one whole record whose speaker does not depend on its words."""
    reader = Reader(0, program)
    reader.feed(1000, line)  # too far down to be the heading of a table
    records = reader.take(dated=True)
    is_whole = reader.is_undamaged and not reader.is_waiting
    records += reader.take(final=True)
    if not is_whole or len(records) != 1 or not records[0].time:
        return None
    record = records[0]
    is_sure = record.speaker == (speaker_of_fields(record.fields) if record.raw[0] == "{" else "etcd")
    return record if is_sure else None


def _behind_prefixes(numbers: Sequence[int], lines: Sequence[str], data: bytes, depth: int) -> Iterator[_Unread]:
    if not (data.isascii() or data.replace("µ".encode(), b"").isascii()) or _TYPOGRAPHY.occur_in(data):
        data = as_data(lines := list(map(plain, lines)))
    if b"{" not in data:
        yield from _text(numbers, lines)
        return
    may_be_cut = _LOOSE_ENDS.occur_in(data)
    if all_start_with('{"', lines):
        yield from _json(numbers, lines, depth, may_be_cut=may_be_cut)
        return
    starts = list(map(str.find, lines, repeat('{"')))
    is_text = [start < 0 for start in starts] if min(starts) < 0 else [False]
    for rows in rows_alike(len(lines), is_text):
        own_numbers, own_lines, own_starts = picked(rows, numbers, lines, starts)
        if own_starts[0] < 0:
            yield from _text(own_numbers, own_lines)
        else:
            for alike_numbers, texts in _without_prefixes(by_day, own_numbers, own_lines, own_starts):
                yield from _json(alike_numbers, texts, depth, may_be_cut=may_be_cut)


def _without_prefixes(
    grouping: Grouping, numbers: Sequence[int], lines: Sequence[str], starts: Sequence[int]
) -> Iterable[Sequence[Sequence[Any]]]:
    if not any(starts):
        return [(numbers, lines)]
    prefixes = [line[:start] for line, start in zip(lines, starts, strict=True)]
    rests = list(map(str.removeprefix, lines, prefixes))
    return (picked(rows, numbers, rests) for rows in grouping(prefixes))


def _json(numbers: Sequence[int], texts: Sequence[str], depth: int, *, may_be_cut: bool) -> Iterator[_Unread]:
    if may_be_cut:
        numbers, texts = picked([row for row, text in enumerate(texts) if not is_cut_json(text)], numbers, texts)
    for own_numbers, own_texts, fields in by_keys(numbers, texts):
        key = envelopes.message_key({name: column[0] for name, column in fields.items()})
        if key == "msg":
            yield from _records(own_numbers, own_texts, fields.pop(key), fields)
        elif key and depth < _MAX_DEPTH:
            yield from _carried(own_numbers, fields.pop(key), fields, depth)


def _rows_by_writer(fields: Fields, *others: Sequence[Any]) -> list[Sequence[int]]:
    columns = [*others, *(fields[name] for name in _SAYS_WHO.intersection(fields))]
    differing = (list(map(str, column)) for column in columns if not is_constant(column))
    return rows_alike(len(columns[0]), *differing)


def _records(
    numbers: Sequence[int], texts: Sequence[str], messages: Sequence[Any], fields: Fields
) -> Iterator[_Unread]:
    for rows in _rows_by_writer(fields, list(map(type, messages))) if "ts" in fields else ():
        if not (times := _seconds(*picked(rows, fields["ts"]))):  # one line that is torn there must not cost the others
            rows = [row for row in rows if _seconds([fields["ts"][row]])]
            times = _seconds(*picked(rows, fields["ts"])) if rows else ()
        own_numbers, own_texts, own_messages, *columns = picked(rows, numbers, texts, messages, *fields.values())
        own = dict(zip(fields, columns, strict=True))
        if times and type(own_messages[0]) is str:
            yield own_numbers, own_texts, own_messages, times, own


def _carried(numbers: Sequence[int], messages: Sequence[Any], fields: Fields, depth: int) -> Iterator[_Unread]:
    # journald gives a message with colours as its bytes, and Docker a part of a line with no line feed.
    ends = [message[-1:] == "\n" if type(message) is str else None for message in messages]
    for rows in _rows_by_writer(fields, ends):
        own_numbers, own = picked(rows, numbers, messages)
        if type(own[0]) is str:
            lines = [message[:-1] for message in own] if own[0].endswith("\n") else own
            if not any(map(contains, lines, repeat("\n"))):
                yield from _behind_prefixes(own_numbers, lines, as_data(lines), depth + 1)


def _text(numbers: Sequence[int], lines: Sequence[str]) -> Iterator[_Unread]:
    """As etcd wrote it up to 3.4: a time with no zone, a level and a package."""
    starts = [mark.start() - _CLOCK if mark else -1 for mark in map(_TEXT_HEADER.search, lines)]
    rows = [row for row, line in enumerate(lines) if starts[row] >= 0 and not is_cut_text(line[starts[row] :])]
    for alike_numbers, texts in _without_prefixes(by_hour, *picked(rows, numbers, lines, starts)) if rows else ():
        heads, _, messages = zip(*map(str.partition, texts, repeat(": ")), strict=True)
        if not (times := _seconds([head[:_STAMP] + "Z" for head in heads])):
            continue
        odd = _more_than_messages(messages)
        for alike in rows_alike(len(texts), _spells(times), [head[_STAMP:] for head in heads]):
            if own := [row for row in alike if row not in odd] if odd else alike:
                own_numbers, raws, own_messages, own_times = picked(own, alike_numbers, texts, messages, times)
                yield own_numbers, raws, own_messages, own_times, {}


def _more_than_messages(messages: Sequence[str]) -> set[int]:
    """The rows that may hold another record too, or may go on in the next line."""
    if not _MORE_THAN_A_MESSAGE.occur_in(as_data(messages)):
        return set()
    return {row for row, message in enumerate(messages) if _MORE_THAN_A_MESSAGE.occur_in(as_data([message]))}


def _spells(times: Sequence[float]) -> list[int]:
    """How many pauses came before each. A wrapper's time may tell the zone, which may change in one."""
    steps = list(map(sub, times[1:], times))
    if max(steps, default=0) <= _PAUSE and min(steps, default=0) >= -_PAUSE:
        return [0] * len(times)
    return list(accumulate((abs(step) > _PAUSE for step in steps), initial=0))


def _seconds(stamps: Sequence[Any]) -> Sequence[float]:
    """Empty unless each is a time with a year and a zone."""
    try:
        zeros = as_data(stamps).translate(ZEROS)
        shapes = set((only_line(zeros) or zeros).split(b"\n")[:-1])
        if all(_FULL.fullmatch(shape) and shape[-6:].strip(b"0:.,") for shape in shapes):
            times = list(map(datetime.timestamp, map(datetime.fromisoformat, stamps)))
            return times if min(times) > 0 and max(times) < 1e11 else ()
    except (TypeError, ValueError, OverflowError):
        pass
    times = [stamp.seconds for stamp in map(parse_stamp, stamps) if stamp and stamp.has_zone]
    return times if len(times) == len(stamps) else ()
