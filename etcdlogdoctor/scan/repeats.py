"""Finds the records that say the same as another, but for a duration, a client's port or the like.

Such records match the same clauses about the same subjects. So the first goes the plain way, and what it did to the
summary is done again for each of the others, with that one's own line, time and values.
"""

from array import array
from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import chain, repeat
from operator import contains
from typing import Any, NamedTuple

from msgspec.structs import replace

from etcdlogdoctor.formats.columns import Columns, is_constant, picked, rows_alike
from etcdlogdoctor.formats.record import UNSEARCHED_FIELDS, Record, brief_of, without_keys
from etcdlogdoctor.patterns import lazy
from etcdlogdoctor.privacy.secrets import hide_whole_secrets
from etcdlogdoctor.rulebook.conditions import leaves
from etcdlogdoctor.scan.facts import SIZE_FIELDS, TELLING_FIELDS, find_fact
from etcdlogdoctor.scan.matching import Match, Matcher, ValueKey, captures_of
from etcdlogdoctor.scan.recorder import PASSING_NUMBER, bounded, subject_named
from etcdlogdoctor.scan.relevance import is_judged
from etcdlogdoctor.scan.timings import Timing, may_be_timing, timings_in, wording_of

MIN_ALIKE = 4  # fewer are as soon read one by one

_DIGIT = lazy(r"\d")


class Alike(NamedTuple):
    columns: Columns
    values: dict[ValueKey, Sequence[Any]]  # those that a rule keeps, where they differ


class Repeats(NamedTuple):
    """All in which alike records differ, as columns."""

    lines: Sequence[int]
    times: Sequence[float]  # as written
    raws: Sequence[str]
    briefs: Sequence[str]
    timings: Sequence[Timing | None]
    values: Mapping[ValueKey, Sequence[Any]]
    lessons: Sequence[tuple[str, dict[str, Any]]] = ()  # each one's message and fields, if they teach a fact

    @classmethod
    def of_one(cls, record: Record) -> "Repeats":
        """For a record that has a time, and nothing but its message."""
        return cls([record.line], [record.time or 0], [record.raw], [record.message], [None], {})


def repeats_of(alike: Alike) -> Repeats | None:
    """None if they are too few, name different members, or hold a secret that the reader must hide."""
    sample, lines, raws, messages, times, fields = alike.columns
    if len(lines) < MIN_ALIKE:
        return None
    if not all(is_constant(fields[name]) for name in TELLING_FIELDS.intersection(fields) - SIZE_FIELDS):
        return None
    differing = (column for column in (messages, *fields.values()) if not is_constant(column))
    if hide_whole_secrets(joined := "\n".join([raws[0], *map(str, chain(*differing))])) != joined:
        return None
    timings: list[Timing | None] = [None] * len(lines)
    if may_be_timing(sample) and (wording := wording_of(messages[0])):
        kind, durations, extras = timings_in(wording, messages, fields)
        timings = list(zip(repeat(kind), durations, extras))
    values = {key: list(map(bounded, column)) for key, column in alike.values.items()}
    teaches = find_fact(alike.columns.record(0)) or not SIZE_FIELDS.isdisjoint(fields)
    lessons = [(own.message, own.fields) for own in map(alike.columns.record, range(len(lines)))] if teaches else ()
    return Repeats(array("q", lines), array("d", times), raws, _briefs(alike.columns), timings, values, lessons)


def _briefs(columns: Columns) -> list[str]:
    count = len(columns.lines)
    said = columns.messages, *(columns.fields.get(name, [None] * count) for name in ("error", "err"))
    return [columns.record(0).brief()] * count if all(map(is_constant, said)) else list(map(brief_of, *said))


def searched_columns(columns: Columns) -> Iterator[Sequence[str]]:
    """All that the scan looks at by itself. A rule may also ask for other fields, by name."""
    yield columns.messages
    for name in columns.fields.keys() - ({"ts"} if is_judged(columns.sample) else UNSEARCHED_FIELDS):
        values = columns.fields[name]
        kinds = set(map(type, values))
        if kinds == {str}:
            yield values
        elif name in TELLING_FIELDS or not kinds <= {int, float}:
            yield list(map(repr, values))


def alike_in(columns: Columns, matcher: Matcher, *, is_timing: bool) -> Iterator[Alike]:
    differing = [column for column in searched_columns(columns) if not is_constant(column)]
    if is_timing and not columns.fields:  # 3.4 has the key in the message
        differing = [list(map(without_keys, column)) for column in differing]
    # A port may say whose server was dialled.
    is_exact = is_judged(replace(columns.sample, message="".join(set(columns.messages))))
    shapes = differing if is_exact else [shape for column in differing for shape in _shapes(column, matcher)]
    for rows in rows_alike(len(columns.lines), *shapes):
        is_verbatim = all(map(is_constant, picked(rows, *differing)))
        yield from _by_outcome(columns.rows(rows), matcher, is_verbatim=is_verbatim)


def _shapes(texts: Sequence[str], matcher: Matcher) -> Iterator[Sequence[Hashable]]:
    """Each text without its passing numbers, and whether it has the literals that such a number could be part of."""
    distinct = list(set(texts))
    masks = PASSING_NUMBER.sub("0", "\0".join(distinct)).split("\0")
    masked = dict(zip(distinct, masks if len(masks) == len(distinct) else distinct, strict=True))
    yield list(map(masked.__getitem__, texts))
    for literal in matcher.literals_with_digits("\n".join(distinct)):
        yield list(map(contains, texts, repeat(literal)))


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
