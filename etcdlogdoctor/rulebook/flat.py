"""A rulebook as JSON. Unlike a pickle, it can name nothing but the kinds listed here, and runs no code of ours.

It is a list of plain values and a list of objects, each the places of its parts and its kind. One loop rebuilds them.
"""

import json
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import chain
from typing import Any

import orjson
from msgspec import Struct
from msgspec.structs import astuple

from etcdlogdoctor import units
from etcdlogdoctor.rulebook import conditions, model, phrases, platforms, steps, texts

_PLAIN = (str, int, float, bool, type(None))
_QUANTITIES: tuple[type, ...] = (units.Seconds, units.Bytes, units.Share)
_STRUCTS: list[type] = [
    kind
    for module in (conditions, model, phrases, platforms, steps, texts)
    for kind in vars(module).values()
    if isinstance(kind, type) and issubclass(kind, Struct) and kind.__module__ == module.__name__
]

_Builder = Callable[[Iterator[Any]], Any]


def _constructor(kind: type) -> _Builder:
    return lambda parts: kind(*parts)


_BUILDERS: dict[type, _Builder] = {
    tuple: tuple,
    list: list,
    frozenset: frozenset,
    dict: lambda parts: dict(zip(parts, parts, strict=True)),
    **{kind: _constructor(kind) for kind in (*_QUANTITIES, *_STRUCTS)},
}


def flatten(root: object) -> bytes:
    """Raises KeyError for a kind of object that is not listed."""
    plain: dict[tuple[type, object], int] = {}
    places: dict[int, int] = {}
    objects: dict[tuple[int, ...], int] = {}  # equal ones are kept once
    kinds = {kind: at for at, kind in enumerate(_BUILDERS)}

    def place(value: Any) -> int:
        """Plain values count back from the end."""
        if type(value) in _PLAIN:
            return plain.setdefault((type(value), value), -1 - len(plain))
        if id(value) not in places:
            row = (*map(place, _parts(value)), kinds[type(value)])
            places[id(value)] = objects.setdefault(row, len(objects))
        return places[id(value)]

    place(root)
    return json.dumps([[value for _, value in reversed(plain)], list(objects)], separators=(",", ":")).encode()


@lru_cache(maxsize=2)
def unflatten(data: bytes) -> object:
    plain, objects = orjson.loads(data)
    built = [None] * len(objects) + plain
    builders, fetch = list(_BUILDERS.values()), built.__getitem__
    for at, row in enumerate(objects):
        built[at] = builders[row.pop()](map(fetch, row))
    return built[len(objects) - 1]


def _parts(value: Any) -> Iterable[Any]:
    if isinstance(value, float):
        return [float(value)]
    if isinstance(value, dict):
        return chain.from_iterable(value.items())
    return astuple(value) if isinstance(value, Struct) else list(value)
