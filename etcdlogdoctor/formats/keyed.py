"""Parses many JSON objects, and gives those with the same keys as columns."""

from collections import defaultdict
from collections.abc import Callable, Generator, Iterator, Sequence
from functools import lru_cache, reduce
from itertools import islice
from operator import or_
from typing import Annotated, Any, Literal, NamedTuple

from msgspec import DecodeError, Meta, defstruct
from msgspec.json import Decoder
from msgspec.structs import astuple

from etcdlogdoctor.formats import json_text
from etcdlogdoctor.formats.columns import is_constant
from etcdlogdoctor.patterns import lazy

MIN_SAMPLED = 400  # fewer objects are parsed before a decoder is built for them

_SAMPLES = 32
_FIXED = ("level", "msg", "expected-duration", "stream")  # most callers have only one value for each
_MIN_AGREEING = 4
_TAG = "caller"
_KEY = lazy(r"[\w .@/-]+")  # that a decoder can be built for

Keys = tuple[str, ...]
Keyed = tuple[Sequence[int], Sequence[str], dict[str, Sequence[Any]]]  # numbers, texts, and a column for each key


class _Shape(NamedTuple):
    caller: str | None  # which tells it from other shapes
    keys: Keys  # the others
    constants: tuple[tuple[str, str], ...]  # keys with their only value, for which no string need be made


_Shapes = frozenset[_Shape]


def by_keys(numbers: Sequence[int], texts: Sequence[str]) -> Iterator[Keyed]:
    """The texts that are no JSON are left out."""
    if shapes := _usual_shapes(texts):
        numbers, texts = yield from _of_known_shapes(shapes, numbers, texts)
    tables: dict[Keys, list[Any]] = defaultdict(list)
    for number, text in zip(numbers, texts, strict=True):
        document = _parsed(text)
        table = tables[tuple(document)]
        table += document.values()
        table += number, text
    yield from (_sliced(keys, table) for keys, table in tables.items() if keys)


def _parsed(text: str) -> dict[str, Any]:
    document = json_text.whole(text) or {}
    # journalctl writes the keys of each entry in another order.
    return document if "msg" in document else dict(sorted(document.items()))


def _sliced(keys: Keys, table: list[Any]) -> Keyed:
    """The table has the values, the number and the text of each object in turn."""
    *columns, numbers, texts = (table[at :: len(keys) + 2] for at in range(len(keys) + 2))
    return numbers, texts, dict(zip(keys, columns, strict=True))


def _usual_shapes(texts: Sequence[str]) -> _Shapes:
    """For each caller in a sample, its most usual keys. With no callers to tell them apart, the most usual of all."""
    sample = map(_parsed, texts[:: max(1, len(texts) // _SAMPLES)]) if len(texts) >= MIN_SAMPLED else ()
    alike: dict[tuple[str, Keys], list[dict[str, Any]]] = defaultdict(list)
    for own in sample:
        alike[str(own.get(_TAG, "")), tuple(own)].append(own)
    usual: dict[str, _Shape] = {}
    for (caller, keys), objects in sorted(alike.items(), key=lambda item: -len(item[1])):
        if caller not in usual and keys and all(map(_KEY.fullmatch, keys)):
            usual[caller] = _Shape(None, keys, _constants(objects))
    tagged = {
        _Shape(caller, tuple(key for key in keys if key != _TAG), constants)
        for caller, (_, keys, constants) in usual.items()
        if caller
    }
    return frozenset(tagged if len(tagged) > 1 and next(iter(usual)) else islice(usual.values(), 1))


def _constants(objects: Sequence[dict[str, Any]]) -> tuple[tuple[str, str], ...]:
    columns = {key: [own.get(key) for own in objects] for key in _FIXED if len(objects) >= _MIN_AGREEING}
    return tuple((key, own[0]) for key, own in columns.items() if isinstance(own[0], str) and is_constant(own))


def _of_known_shapes(
    shapes: _Shapes, numbers: Sequence[int], texts: Sequence[str]
) -> Generator[Keyed, None, tuple[list[int], list[str]]]:
    """A decoder that knows the keys builds no dictionaries, and takes half the time. Returns what it refuses."""
    decode, shape_of = _decoder(shapes)
    tables: dict[type, list[Any]] = defaultdict(list)
    refused: list[Any] = []
    for number, text in zip(numbers, texts, strict=True):
        try:
            values = decode(text)
        except DecodeError:
            refused += number, text
        else:
            table = tables[type(values)]
            table += astuple(values)
            table += number, text
    for kind, table in tables.items():
        caller, keys = shape_of[kind]
        own_numbers, own_texts, fields = _sliced(keys, table)
        yield own_numbers, own_texts, fields | ({_TAG: [caller] * len(own_numbers)} if caller else {})
    return refused[::2], refused[1::2]


@lru_cache(maxsize=64)
def _decoder(shapes: _Shapes) -> tuple[Callable[[str], Any], dict[type, tuple[str | None, Keys]]]:
    # It would read a larger integer unlike orjson, and nest deeper than `json_text` allows.
    integer = Annotated[int, Meta(ge=-(2**63), le=2**63 - 1)]
    value = str | integer | float | bool | None | list[str] | dict[str, str]
    shape_of: dict[type, tuple[str | None, Keys]] = {}
    for caller, keys, constants in shapes:
        types: dict[str, Any] = {key: Literal[text] for key, text in constants}
        names = {f"key{at}": key for at, key in enumerate(keys)}
        fields, tag_field = [(name, types.get(key, value)) for name, key in names.items()], _TAG if caller else None
        kind = defstruct(
            "Values", fields, rename=names, tag=caller, tag_field=tag_field, forbid_unknown_fields=True, gc=False
        )
        shape_of[kind] = caller, keys
    return Decoder(reduce(or_, shape_of)).decode, shape_of
