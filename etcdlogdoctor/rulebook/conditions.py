"""Conditions as frozen trees, and their evaluation. `grammar` builds them from text."""

import operator
from collections.abc import Callable, Iterator
from typing import Any, Protocol

from msgspec import Struct

from etcdlogdoctor.units import Seconds, quantity, release

MAX_BURST = 200
OPERATORS: dict[str, Callable[[Any, Any], bool]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<=": operator.le,
    ">=": operator.ge,
    "<": operator.lt,
    ">": operator.gt,
    "contains": operator.contains,
}


class Values(Protocol):
    def get(self, name: str, /) -> Any: ...


class Test(Struct, frozen=True):
    """A comparison; or, without an operator, a name that must be set."""

    name: str
    operator: str = ""
    literal: str | float | tuple[int, ...] = ""

    def holds(self, values: Values) -> bool:
        value = values.get(self.name)
        if not self.operator:
            return bool(value) and value not in ("false", "0", "0s")
        if isinstance(self.literal, tuple):
            value = release(value)
        elif isinstance(self.literal, float):
            value = quantity(value)
        elif value is not None:
            value = str(value).lower() if isinstance(value, bool) else str(value)
        return value is not None and OPERATORS[self.operator](value, self.literal)


class Burst(Struct, frozen=True):
    times: int
    within: float

    @property
    def name(self) -> str:
        """Where a finding's values say whether it happened."""
        return f"{self.times} times within {self.within:g}s"

    def holds(self, values: Values) -> bool:
        return bool(values.get(self.name))


class Logic(Struct, frozen=True):
    word: str
    parts: tuple["Condition", ...]

    def holds(self, values: Values) -> bool:
        deciding = self.word == "or"  # the result of one part that settles it
        for part in self.parts:
            if part.holds(values) == deciding:
                return self.word != "and"
        return self.word == "and"


Condition = Test | Burst | Logic
ALWAYS: Condition = Logic("and", ())


def leaves(condition: Condition) -> Iterator[Test | Burst]:
    if isinstance(condition, Logic):
        for part in condition.parts:
            yield from leaves(part)
    else:
        yield condition


def describe(condition: Condition, *, nested: bool = False) -> str:
    if isinstance(condition, Burst):
        return f"{condition.times} times within {Seconds(condition.within)}"
    if isinstance(condition, Test):
        literal = condition.literal
        value = (
            ".".join(map(str, literal))
            if isinstance(literal, tuple)
            else f'"{literal}"'
            if isinstance(literal, str)
            else str(literal).removesuffix(".0")
        )
        return f"{condition.name} {condition.operator} {value}" if condition.operator else condition.name
    parts = [describe(part, nested=True) for part in condition.parts]
    if condition.word == "not":
        return f"not {parts[0]}"
    return f"({f' {condition.word} '.join(parts)})" if nested else f" {condition.word} ".join(parts)
