"""JSON as it is found in logs: several objects on a line, among other text, or cut off."""

import json
import math
import re
from collections.abc import Iterator
from itertools import chain
from typing import Any

import orjson

from etcdlogdoctor.formats.limits import (
    MAX_BROKEN_OBJECTS,
    MAX_CONTAINERS,
    MAX_REREAD,
    MAX_TEXT,
    MAX_VALUES,
    TooComplex,
)
from etcdlogdoctor.patterns import lazy

_OBJECT_START = lazy(r'\{\s{0,200}"')
_STRING_BODY = r'[^"\\]*+(?>\\.[^"\\]*+)*+'
_PAIR = lazy(rf'"([\w@ .-]{{1,60}})"\s{{0,9}}:\s{{0,9}}(?:"({_STRING_BODY})|([\w.+-]{{1,40}}))', re.DOTALL)
_MAX_DIGITS = 20  # of 64 bits; orjson too makes a float of a longer integer
_MAX_NESTING = 200  # Python cannot print, compare or pickle a value that is much deeper


def _finite(text: str) -> float | str:
    """NaN, and a number beyond any float, stay text, so that nothing calculates with them."""
    return number if math.isfinite(number := float(text)) else text


def _integer(text: str) -> float | str:
    return int(text) if len(text) <= _MAX_DIGITS else _finite(text)


_STRICT, _LENIENT = (
    json.JSONDecoder(parse_int=_integer, parse_float=_finite, parse_constant=_finite, strict=strict)
    for strict in (True, False)
)


def check_size(text: str) -> None:
    """To be called before a long text is parsed."""
    if text.count("{") + text.count("[") > MAX_CONTAINERS or text.count(",") + text.count('"') // 4 > MAX_VALUES:
        raise TooComplex("a line holds too many JSON values; export one record a line")


def is_whole(text: str) -> bool:
    """For text between braces. If it is long, it is given the benefit of the doubt."""
    return len(text) > MAX_TEXT or whole(text) is not None


def whole(text: str) -> Any:
    """The value that the text spells in full, or None."""
    # orjson asks for twelve times the size of the text at once, and crashes if it is refused.
    try:
        value = orjson.loads(text) if len(text) <= MAX_TEXT else _STRICT.decode(text)
        if len(text) > 2 * _MAX_NESTING and text.count("[") + text.count("{") > _MAX_NESTING:
            _check_nesting(value)
    except (ValueError, RecursionError):
        return None
    return value


def _check_nesting(value: Any) -> None:
    """Fails as the parsers themselves do a little deeper."""
    level = [value] if isinstance(value, dict | list) else []
    for _ in range(_MAX_NESTING):
        inner = chain.from_iterable(own.values() if isinstance(own, dict) else own for own in level)
        if not (level := [own for own in inner if isinstance(own, dict | list)]):
            return
    raise RecursionError


def compact(document: dict[str, Any]) -> str:
    try:
        return orjson.dumps(document).decode()
    except orjson.JSONEncodeError:  # the lenient decoder lets through what orjson refuses
        return json.dumps({name: value for name, value in document.items() if isinstance(value, str)})


def objects(text: str) -> Iterator[tuple[int, int, dict[str, Any]]]:
    """Each object with its start and end. Of a broken one, the fields that can still be read."""
    broken, allowed = 0, min(MAX_BROKEN_OBJECTS, MAX_REREAD // (len(text) + 1))
    found = _OBJECT_START.search(text)
    while found:
        start = found.start()
        try:
            value, end = _LENIENT.raw_decode(text, start)
            _check_nesting(value)
            found = _OBJECT_START.search(text, end)
        except (ValueError, RecursionError):
            if (broken := broken + 1) > allowed:
                raise TooComplex(f"a line holds more than {allowed} broken JSON objects") from None
            found = _OBJECT_START.search(text, start + 1)
            end = found.start() if found else len(text)
            value = salvage(text[start:end])
        yield start, end, value


def salvage(text: str) -> dict[str, Any]:
    """The fields of a record that is cut at either end."""
    fields: dict[str, Any] = {}
    for pair in _PAIR.finditer(text, 0, MAX_TEXT):
        fields.setdefault(pair[1], whole(pair[3]) if pair[3] else unescape(pair[2]))
    return fields


def unescape(body: str) -> str:
    if "\\" not in body:
        return body
    try:
        return str(_LENIENT.decode(f'"{body}"'))
    except ValueError:
        return unquote(body)


def unquote(text: str) -> str:
    """Take one level of escapes off quotes and backslashes."""
    return text.replace("\\\\", "\0").replace('\\"', '"').replace("\0", "\\")


class Braces:
    """Follows whether the text so far leaves an object open."""

    def __init__(self) -> None:
        self.depth = 0
        self._carry = ""

    @property
    def in_string(self) -> bool:
        return self._carry.startswith('"')

    def add(self, text: str) -> None:
        for at in range(0, len(text), MAX_TEXT):  # splitting takes many times the memory of the text
            self._add(text[at : at + MAX_TEXT])

    def _add(self, text: str) -> None:
        text = (self._carry + text).replace("\\\\", "").replace('\\"', "")
        pieces = text.split('"')
        outside = "".join(pieces[::2])
        self.depth += outside.count("{") - outside.count("}")
        self._carry = '"' * (len(pieces) % 2 == 0) + "\\" * text.endswith("\\")
