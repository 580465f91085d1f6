"""One walk over every text in a diagnosis, so that a new field cannot be forgotten."""

from collections.abc import Callable
from dataclasses import fields, is_dataclass, replace
from datetime import datetime
from functools import cache
from operator import is_
from types import NoneType
from typing import Any, Literal, TypeVar, get_args, get_origin

T = TypeVar("T")


def map_strings(value: T, change: Callable[[str, str], str]) -> T:
    """A copy of any part of a diagnosis with change(text, "Class.field") for each text. Enum values stay."""
    changed_text = cache(change)  # the findings of one rule say much the same
    walked: dict[tuple[int, str], tuple[Any, ...]] = {}  # and may share their steps

    def walk(part: Any, field: str) -> Any:
        """Gives the part itself if nothing in it changes."""
        if isinstance(part, str):
            return part if (text := changed_text(part, field)) == part else text
        if isinstance(part, tuple):
            if (id(part), field) not in walked:
                items = tuple([walk(item, field) for item in part])
                walked[id(part), field] = part if all(map(is_, items, part)) else items
            return walked[id(part), field]
        kind: type = type(part)
        changes = {}
        for name, path in _free_fields(kind):
            if (old := getattr(part, name)) and (new := walk(old, path)) is not old:
                changes[name] = new
        return replace(part, **changes) if changes else part

    changed: T = walk(value, "")
    return changed


@cache
def _free_fields(kind: type) -> list[tuple[str, str]]:
    own = fields(kind) if is_dataclass(kind) else ()
    return [(field.name, f"{kind.__name__}.{field.name}") for field in own if _may_hold_text(field.type)]


def _may_hold_text(annotation: object) -> bool:
    if get_origin(annotation) is Literal:
        return False
    if parts := [part for part in get_args(annotation) if part is not ...]:  # of a union or a tuple
        return any(map(_may_hold_text, parts))
    if isinstance(annotation, type) and is_dataclass(annotation):
        return bool(_free_fields(annotation))
    return annotation not in (int, float, bool, datetime, NoneType)
