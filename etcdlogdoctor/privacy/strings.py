"""One walk over every text in a diagnosis, so that a new field cannot be forgotten."""

from collections.abc import Callable
from dataclasses import fields, is_dataclass, replace
from functools import cache
from typing import Any, Literal, TypeVar, get_args, get_origin

T = TypeVar("T")


def map_strings(value: T, change: Callable[[str, str], str]) -> T:
    """A copy of any part of a diagnosis with change(text, "Class.field") for each text. Enum values stay."""
    changed_text = cache(change)  # the findings of one rule say much the same

    def walk(part: Any, field: str) -> Any:
        if isinstance(part, str):
            return changed_text(part, field)
        if isinstance(part, tuple):
            return tuple([walk(item, field) for item in part])
        kind: type = type(part)
        changes = {
            name: new
            for name, path in _free_fields(kind)
            if (old := getattr(part, name)) and (new := walk(old, path)) != old
        }
        return replace(part, **changes) if changes else part

    changed: T = walk(value, "")
    return changed


@cache
def _free_fields(kind: type) -> list[tuple[str, str]]:
    own = fields(kind) if is_dataclass(kind) else ()
    return [(field.name, f"{kind.__name__}.{field.name}") for field in own if not _is_enum(field.type)]


def _is_enum(annotation: object) -> bool:
    return any(get_origin(option) is Literal for option in (annotation, *get_args(annotation)))
