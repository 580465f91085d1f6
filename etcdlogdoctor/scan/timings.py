"""Recognises the records that report a slow request, and takes out their durations, a column at a time."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import repeat
from operator import contains
from typing import Any, Literal, NamedTuple

from etcdlogdoctor.formats.columns import Columns, Fields, all_start_with, as_columns, is_constant, rows_by_key
from etcdlogdoctor.formats.record import Record
from etcdlogdoctor.patterns import lazy
from etcdlogdoctor.scan.latency import Kind

Wording = Kind | Literal["text"]  # the last is 3.4's for an apply
Timing = tuple[Kind, str, str]

_MESSAGES: dict[str, Wording] = {"apply request took too long": "apply", "request stats": "call", "trace": "trace"}
_TOOK, _TOOK_BEFORE_3_2 = "took too long (", "apply entries took too long ["
_TAIL = 600  # characters; the key before them may be long, and may say anything
_USUAL_END = lazy(r'with result "([^"]*+)" took too long \(([^)]*+)\) to execute\n')  # found in all lines at once


class Timings(NamedTuple):
    kind: Kind
    durations: Sequence[str]
    extras: Sequence[str]  # an apply's response, a call's response size, a trace's steps


def may_be_timing(record: Record) -> bool:
    return record.level != "debug" and record.speaker in ("etcd", "text")


def timing_of(record: Record) -> Timing | None:
    if may_be_timing(record) and (wording := wording_of(record.message)):
        kind, durations, extras = timings_in(wording, [record.message], as_columns(record.fields))
        return kind, durations[0], extras[0]
    return None


def wording_of(message: str) -> Wording | None:
    if message[:6] == "trace[" and "]" in message:
        return "trace"
    tail = message if len(message) < _TAIL else message[-_TAIL:]
    return "text" if _TOOK in tail or _TOOK_BEFORE_3_2 in tail else _MESSAGES.get(message)


def by_wording(columns: Columns) -> Iterator[tuple[Columns, Wording | None]]:
    messages = columns.messages
    if not may_be_timing(columns.sample):
        yield columns, None
    elif is_constant(messages) or (all_start_with("trace[", messages) and all(map(contains, messages, repeat("]")))):
        yield columns, wording_of(messages[0])
    else:
        wordings = list(map(wording_of, messages))
        yield from ((columns.rows(rows), wordings[rows[0]]) for rows in rows_by_key(wordings))


def timings_in(wording: Wording, messages: Sequence[str], fields: Fields) -> Timings:
    def column(name: str) -> Sequence[Any]:
        return fields.get(name) or [None] * len(messages)

    if wording == "apply":
        return Timings("apply", _as_texts(column("took")), _as_texts(column("response")))
    if wording == "call":
        return Timings("call", _as_texts(column("time spent")), _as_texts(column("response size")))
    if wording == "trace":
        return Timings("trace", _as_texts(column("duration")), _joined(column("steps")))
    usual = _USUAL_END.findall("\n".join([*messages, ""])) if len(messages) > 1 and not fields else ()
    if len(usual) == len(messages):
        responses, took = zip(*usual, strict=True)
        return Timings("apply", took, responses)
    durations = [
        end[1:].partition(")" if end[:1] == "(" else " ")[0] for end in _after_the_last("took too long ", messages)
    ]
    return Timings("apply", durations, [end.partition('"')[0] for end in _after_the_last('with result "', messages)])


def _after_the_last(words: str, messages: Sequence[str]) -> Iterator[str]:
    return (after if found else "" for _, found, after in map(str.rpartition, messages, repeat(words)))


def _as_texts(column: Sequence[Any]) -> Sequence[str]:
    return column if set(map(type, column)) == {str} else list(map(str, column))


def _joined(column: Sequence[Any]) -> Sequence[str]:
    """Each list of steps, a line for each step."""
    with suppress(TypeError):
        if set(map(type, column)) == {list}:
            return list(map("\n".join, column))
    lists = (steps if isinstance(steps, list) else () for steps in column)
    return ["\n".join(step for step in steps if isinstance(step, str)) for steps in lists]
