"""Sorts the lines of a block into groups that are written alike, and gives each group as columns.

Nothing here knows what a prefix or an envelope means. Lines are alike if all that surrounds their records is the same
but for its time. The reader reads the first of them, and unless it finds the same record, there is no group.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from itertools import accumulate, repeat
from operator import gt, itemgetter, sub
from typing import Any

import orjson
from ahocorasick_rs import BytesAhoCorasick, MatchKind

from etcdlogdoctor.formats import envelopes, json_text
from etcdlogdoctor.formats.columns import Columns, Fields, all_start_with, is_constant, picked, rows_alike, split
from etcdlogdoctor.formats.documents import Document
from etcdlogdoctor.formats.gaps import is_cut_json, whole_texts
from etcdlogdoctor.formats.limits import MAX_TEXT
from etcdlogdoctor.formats.reader import Reader
from etcdlogdoctor.formats.record import Record
from etcdlogdoctor.formats.speakers import speaker_of_fields
from etcdlogdoctor.formats.timestamps import FULL, ZEROS, parse_stamp
from etcdlogdoctor.formats.typography import SIGNS, is_ascii_but_for_durations, plain

_MAX_DEPTH = 2  # of envelopes
_FEW_GROUPS = 64
_LINES_PER_GROUP = 8  # with fewer, reading the first of each costs more than the groups save
_MINUTES = re.compile(r":(?<=[ T]\d\d:)\d\d:\d\d(?:[.,]\d++)?")  # the hour stays, since the zone may change with it
_TEXT_HEADER = re.compile(r"\.\d{6} [CEWNID] \| ")
_PAUSE = 400  # seconds; less than half of the smallest difference between zones
_CLOCK, _STAMP = len("2026-01-01 10:00:00"), len("2026-01-01 10:00:00.000000")
_SAYS_WHO = envelopes.NAMING_KEYS | {*envelopes.LEVEL_KEYS, *envelopes.MESSAGE_KEYS, "caller", "logger", "stream"}
_FULL = re.compile(FULL.encode())


class _Signs:
    """Finds any of a few strings, at many times the speed of `in` for one."""

    def __init__(self, *signs: str) -> None:
        self._search = BytesAhoCorasick([sign.encode() for sign in signs], MatchKind.LeftmostFirst)

    def occur_in(self, text: str) -> bool:
        return bool(self._search.find_matches_as_indexes(text.encode()))


_TYPOGRAPHY = _Signs(*SIGNS)
_LOOSE_ENDS = _Signs("...", "…", " \n", "\t\n", "\r\n")
_MORE_THAN_A_MESSAGE = _Signs(" | ", "raft2", "panic: ", "#012", " \n", "\t\n", "\r\n")

_Unread = tuple[Sequence[int], Sequence[str], Sequence[str], Sequence[float], Fields]


def columns_of(numbers: Sequence[int], lines: Sequence[str], program: str) -> list[Columns]:
    """The lines that are in none may be anything."""
    if max(map(len, lines)) > MAX_TEXT:
        return []
    found = []
    for count, own in enumerate(_behind_prefixes(numbers, lines, 0)):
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


def _behind_prefixes(numbers: Sequence[int], lines: Sequence[str], depth: int) -> Iterator[_Unread]:
    joined = "\n".join([*lines, ""])
    if not is_ascii_but_for_durations(joined) or _TYPOGRAPHY.occur_in(joined):
        lines = list(map(plain, lines))
        joined = "\n".join([*lines, ""])
    if "{" not in joined:
        yield from _text(numbers, lines)
        return
    may_be_cut = _LOOSE_ENDS.occur_in(joined)
    if all_start_with('{"', lines):
        yield from _json(numbers, lines, depth, may_be_cut=may_be_cut)
        return
    starts = list(map(str.find, lines, repeat('{"')))
    for own_numbers, own_lines, own_starts in split([start < 0 for start in starts], numbers, lines, starts):
        if own_starts[0] < 0:
            yield from _text(own_numbers, own_lines)
        else:
            for alike_numbers, texts in _without_prefixes(own_numbers, own_lines, own_starts):
                yield from _json(alike_numbers, texts, depth, may_be_cut=may_be_cut)


def _without_prefixes(
    numbers: Sequence[int], lines: Sequence[str], starts: Sequence[int]
) -> Iterable[Sequence[Sequence[Any]]]:
    if not any(starts):
        return [(numbers, lines)]
    prefixes = "\n".join([line[:start] for line, start in zip(lines, starts, strict=True)])
    rests = [line[start:] for line, start in zip(lines, starts, strict=True)]
    return split(_MINUTES.sub("", prefixes).split("\n"), numbers, rests)


def _json(numbers: Sequence[int], texts: Sequence[str], depth: int, *, may_be_cut: bool) -> Iterator[_Unread]:
    if may_be_cut:
        numbers, texts = picked([row for row, text in enumerate(texts) if not is_cut_json(text)], numbers, texts)
    # By their keys: the values, number and text of each record in turn. Slices of such a list are the columns.
    records: dict[tuple[str, ...], list[Any]] = defaultdict(list)
    carriers: dict[frozenset[str], list[Any]] = defaultdict(list)  # journalctl writes its keys in any order
    for number, text in zip(numbers, texts, strict=True):
        try:
            document = orjson.loads(text)
        except ValueError:
            document = json_text.whole(text) or {}
        if "msg" in document:
            table = records[tuple(document)]
            table += document.values()
            table += number, text
        else:
            carriers[frozenset(document)] += number, document
    for keys, table in records.items():
        *columns, own_numbers, own_texts = (table[at :: len(keys) + 2] for at in range(len(keys) + 2))
        yield from _records(own_numbers, own_texts, dict(zip(keys, columns, strict=True)))
    for table in carriers.values():
        yield from _carried(table[::2], table[1::2], depth)


def _rows_by_writer(count: int, fields: Iterable[Sequence[Any]]) -> list[Sequence[int]]:
    return rows_alike(count, *(list(map(str, column)) for column in fields if not is_constant(column)))


def _records(numbers: Sequence[int], texts: Sequence[str], fields: dict[str, Sequence[Any]]) -> Iterator[_Unread]:
    messages = fields.pop("msg")
    for rows in _rows_by_writer(len(numbers), (fields[name] for name in _SAYS_WHO.intersection(fields))):
        own_numbers, own_texts, own_messages, *columns = picked(rows, numbers, texts, messages, *fields.values())
        own = dict(zip(fields, columns, strict=True))
        if "ts" in own and set(map(type, own_messages)) == {str} and (times := _seconds(own["ts"])):
            yield own_numbers, own_texts, own_messages, times, own


def _carried(numbers: Sequence[int], documents: Sequence[Document], depth: int) -> Iterator[_Unread]:
    if depth >= _MAX_DEPTH or not (key := envelopes.message_key(documents[0])):
        return
    writers = [list(map(itemgetter(name), documents)) for name in _SAYS_WHO.intersection(documents[0]) - {key}]
    messages = list(map(itemgetter(key), documents))
    # journald gives a message with colours as its bytes, and Docker a part of a line with no line feed.
    ends = [message[-1:] == "\n" if type(message) is str else None for message in messages]
    for rows in _rows_by_writer(len(numbers), [ends, *writers]):
        own_numbers, own = picked(rows, numbers, messages)
        if type(own[0]) is str:
            lines = [message[:-1] for message in own] if own[0].endswith("\n") else own
            if "\n" not in "".join(lines):
                yield from _behind_prefixes(own_numbers, lines, depth + 1)


def _text(numbers: Sequence[int], lines: Sequence[str]) -> Iterator[_Unread]:
    """As etcd wrote it up to 3.4: a time with no zone, a level and a package."""
    starts = [mark.start() - _CLOCK if mark else -1 for mark in map(_TEXT_HEADER.search, lines)]
    rows = range(len(lines)) if min(starts) >= 0 else [row for row, start in enumerate(starts) if start >= 0]
    for own_numbers, texts in _without_prefixes(*picked(rows, numbers, lines, starts)) if rows else ():
        heads, _, messages = zip(*map(str.partition, texts, repeat(": ")), strict=True)
        if not (times := _seconds([head[:_STAMP] + "Z" for head in heads])):
            continue
        for alike in rows_alike(len(texts), _spells(times), [head[_STAMP:] for head in heads]):
            own = picked(alike, own_numbers, texts, messages, times)
            if (whole := whole_texts(own[1])) and not _MORE_THAN_A_MESSAGE.occur_in("\n".join([*own[2], ""])):
                whole_numbers, raws, whole_messages, whole_times = picked(whole, *own)
                yield whole_numbers, raws, whole_messages, whole_times, {}


def _spells(times: Sequence[float]) -> list[int]:
    """How many pauses came before each. A wrapper's time may tell the zone, which may change in one."""
    is_pause = map(gt, map(abs, map(sub, times[1:], times)), repeat(_PAUSE))
    return list(accumulate(is_pause, initial=0))


def _seconds(stamps: Sequence[Any]) -> Sequence[float]:
    """Empty unless each is a time with a year and a zone."""
    try:
        zeros = "\n".join([*stamps, ""]).encode().translate(ZEROS)
        first = zeros[: zeros.index(b"\n") + 1]
        shapes = (first if zeros == first * len(stamps) else zeros).split(b"\n")[:-1]
        if all(_FULL.fullmatch(shape) and shape[-6:].strip(b"0:.,") for shape in set(shapes)):
            times = list(map(datetime.timestamp, map(datetime.fromisoformat, stamps)))
            return times if min(times) > 0 and max(times) < 1e11 else ()
    except (TypeError, ValueError, OverflowError):
        pass
    times = [stamp.seconds for stamp in map(parse_stamp, stamps) if stamp and stamp.has_zone]
    return times if len(times) == len(stamps) else ()
