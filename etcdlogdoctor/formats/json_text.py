"""JSON as it is found in logs: several objects on a line, among other text, or cut off."""

import json
import re
from collections.abc import Iterator
from typing import Any

import orjson

MAX_BROKEN_OBJECTS = 500  # on one line

_OBJECT_START = re.compile(r'\{\s{0,200}"')
_STRING_BODY = r'[^"\\]*+(?:\\.[^"\\]*+)*+'
_PAIR = re.compile(rf'"([\w@ .-]{{1,60}})"\s{{0,9}}:\s{{0,9}}(?:"({_STRING_BODY})|([\w.+-]{{1,40}}))', re.DOTALL)
_CUT_CALLER = re.compile(r"[\w@.-]{1,60}/\w{1,60}\.go:\d")
_LENIENT = json.JSONDecoder(strict=False)


class TooComplex(Exception):
    """The rest of the line cannot be searched in reasonable time."""


def whole(text: str) -> Any:
    """The value that the text spells in full, or None."""
    try:
        return orjson.loads(text)
    except orjson.JSONDecodeError:
        return None


def compact(document: dict[str, Any]) -> str:
    try:
        return orjson.dumps(document).decode()
    except orjson.JSONEncodeError:  # the lenient decoder lets through what orjson refuses
        return str({name: value for name, value in document.items() if isinstance(value, str)})


def objects(text: str) -> Iterator[tuple[int, int, dict[str, Any]]]:
    """Each object with its start and end. Of a broken one, the fields that can still be read."""
    broken = 0
    found = _OBJECT_START.search(text)
    while found:
        start = found.start()
        try:
            value, end = _LENIENT.raw_decode(text, start)
            found = _OBJECT_START.search(text, end)
        except (ValueError, RecursionError):
            if (broken := broken + 1) > MAX_BROKEN_OBJECTS:
                raise TooComplex from None
            found = _OBJECT_START.search(text, start + 1)
            end = found.start() if found else len(text)
            value = salvage(text[start:end])
        yield start, end, value


def salvage(text: str) -> dict[str, Any]:
    """The fields of a record that is cut at either end."""
    fields: dict[str, Any] = {}
    for pair in _PAIR.finditer(text):
        fields.setdefault(pair[1], whole(pair[3]) if pair[3] else unescape(pair[2]))
    if "caller" not in fields and (caller := _CUT_CALLER.search(text.partition('"msg"')[0][:200])):
        fields["caller"] = caller[0]
    return fields


def unescape(body: str) -> str:
    if "\\" not in body:
        return body
    try:
        return str(_LENIENT.decode(f'"{body}"'))
    except ValueError:
        return body.replace('\\"', '"').replace("\\\\", "\\")


class Braces:
    """Follows whether the text so far leaves an object open."""

    def __init__(self) -> None:
        self.depth = 0
        self._carry = ""

    @property
    def in_string(self) -> bool:
        return self._carry.startswith('"')

    def add(self, text: str) -> None:
        text = (self._carry + text).replace("\\\\", "").replace('\\"', "")
        pieces = text.split('"')
        outside = "".join(pieces[::2])
        self.depth += outside.count("{") - outside.count("}")
        self._carry = '"' * (len(pieces) % 2 == 0) + "\\" * text.endswith("\\")
