"""Finds the records that say the same as another, but for a duration, a client's port or the like.

Such records match the same clauses about the same subjects. So the first goes the plain way, and what it did to the
summary is done again for each of the others, with that one's own line, time and values.
"""

import re
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from itertools import repeat
from typing import Any, NamedTuple

from etcdlogdoctor.formats.columns import Columns, is_constant, picked, rows_alike, rows_by_key
from etcdlogdoctor.formats.record import UNSEARCHED_FIELDS, without_keys
from etcdlogdoctor.rulebook.conditions import leaves
from etcdlogdoctor.scan.facts import TELLING_FIELDS
from etcdlogdoctor.scan.matching import Match, Matcher, ValueKey, captures_of
from etcdlogdoctor.scan.recorder import subject_named
from etcdlogdoctor.scan.relevance import is_judged

MIN_ALIKE = 4  # fewer are as soon read one by one

# A duration, a size, a client's port, a revision or a request's id. Not part of an address, and no member id.
_PASSING_NUMBER = re.compile(r"\d(?<![\w.]\d)(?:\d*+\.\d++(?=[mµ]?s\b)|(?:\d{4,10}|\d{16,19})\b|(?<=size:\d)\d*+)")
_DIGIT = re.compile(r"\d")


class Alike(NamedTuple):
    columns: Columns
    values: dict[ValueKey, Sequence[Any]]  # those that a rule keeps, where they differ


def searched_texts(columns: Columns) -> Sequence[str]:
    """For each record, all that the scan looks at by itself. A rule may also ask for other fields, by name."""
    parts = [columns.messages]
    for name in columns.sample.fields.keys() - ({"ts"} if is_judged(columns.sample) else UNSEARCHED_FIELDS):
        values = columns.fields[name]
        kinds = set(map(type, values))
        if kinds == {str}:
            parts.append(values)
        elif name in TELLING_FIELDS or not kinds <= {int, float}:
            parts.append(list(map(repr, values)))
    return list(map("\n".join, zip(*parts, strict=True))) if len(parts) > 1 else columns.messages


def alike_in(columns: Columns, matcher: Matcher, *, is_timing: bool) -> Iterator[Alike]:
    texts = searched_texts(columns)
    if is_timing and not columns.sample.fields:  # 3.4 has the key in the message
        texts = list(map(without_keys, texts))
    distinct = list(dict.fromkeys(texts))
    # A port may say whose server was dialled.
    is_exact = is_judged(replace(columns.sample, message="".join(distinct)))
    masked = distinct if is_exact else map(_PASSING_NUMBER.sub, repeat("0"), distinct)
    shapes = dict(zip(distinct, zip(masked, matcher.literals_with_digits(distinct), strict=True), strict=True))
    for rows in rows_by_key(map(shapes.__getitem__, texts)):
        yield from _by_outcome(columns.rows(rows), matcher, is_verbatim=is_constant(picked(rows, texts)[0]))


def _by_outcome(columns: Columns, matcher: Matcher, *, is_verbatim: bool) -> Iterator[Alike]:
    """The same phrases occur in all of them. Divides them where a condition or a subject turns on what differs."""
    first = columns.record(0)
    outcomes: list[Sequence[Hashable]] = []
    values: dict[ValueKey, Sequence[Any]] = {}
    for match in matcher.candidates(first, first.searchable(), "") if len(columns.lines) > 1 else ():
        _, clause, rule, _ = match.target
        tests = list(leaves(clause.when))
        names = {*clause.subject, *(test.name for test in tests), *(rule.names if rule else ())}
        for name, column in _differing(columns, match, names, is_verbatim=is_verbatim):
            outcomes += [[test.holds({name: value}) for value in column] for test in tests if test.name == name]
            if name in clause.subject:
                outcomes.append([subject_named(name, value) for value in column])
            if rule and name in rule.names:
                values[match.key_of(name)] = column
    for rows in rows_alike(len(columns.lines), *outcomes):
        yield Alike(columns.rows(rows), dict(zip(values, picked(rows, *values.values()), strict=True)))


def _differing(
    columns: Columns, match: Match, names: set[str], *, is_verbatim: bool
) -> Iterator[tuple[str, Sequence[Any]]]:
    """Of the named values, those that are not the same in every record."""
    captured = [] if is_verbatim else [name for name in names if _DIGIT.search(match.captures.get(name, ""))]
    found: dict[str, Sequence[Any]] = {}
    if captured:
        texts = (columns.record(row).searchable() for row in range(len(columns.lines)))
        captures = [captures_of(match.phrase, match.target.clause, text) or {} for text in texts]
        found = {name: [own.get(name) for own in captures] for name in captured}
    for name in names.difference(match.captures, ("level", "phase")):
        if name == "message":
            found[name] = list(columns.messages)
        elif field := next((key for key in (name, name.replace("-", " ")) if key in match.record.fields), None):
            found[name] = columns.fields[field]
    return ((name, column) for name, column in found.items() if not is_constant(column))
