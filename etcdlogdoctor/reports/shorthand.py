"""Defines what several commands repeat once, as a shell function."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from etcdlogdoctor.diagnosis import Step
from etcdlogdoctor.patterns import lazy

HOW_TO_USE = "First paste this line into each shell in which you run the steps below."
_LONG = 40  # characters
_OWN_FUNCTION = lazy(r"((\w+)\(\) \(.*?\)); \2 ")  # a command that defines a function and then calls it


class _Shorthand(NamedTuple):
    definition: str
    long: str
    short: str


def shortened(steps: Sequence[Step]) -> tuple[tuple[str, ...], tuple[Step, ...]]:
    """The definitions, and the steps with commands that call them."""
    used = _shorthands(steps)
    return (
        tuple(dict.fromkeys(one.definition for one in used if one)),
        tuple(
            replace(step, command=step.command.replace(one.long, one.short)) if one and step.command else step
            for step, one in zip(steps, used, strict=True)
        ),
    )


def definitions_by_step(steps: Sequence[Step]) -> dict[int, list[str]]:
    """Each before the number of the step that first needs it, or else the last one before that which nobody skips."""
    used = _shorthands(steps)
    placed: dict[int, list[str]] = {}
    for one in dict.fromkeys(filter(None, used)):
        at = max((at for at in range(used.index(one) + 1) if not steps[at].conditions), default=0)
        placed.setdefault(at + 1, []).append(one.definition)
    return placed


def _shorthands(steps: Sequence[Step]) -> list[_Shorthand | None]:
    """For each step."""
    uses = Counter(step.prefix for step in steps if step.prefix and len(step.prefix) >= _LONG)
    prefixes = [prefix for prefix, count in uses.items() if count > 1]
    known: dict[str | None, _Shorthand] = {}
    for number, prefix in enumerate(prefixes, 1):
        name = f"ectl{number if number > 1 else ''}"
        known[prefix] = _Shorthand(f'{name}() {{ {prefix} "$@"; }}', prefix, name)
    return [known.get(step.prefix) or _own_function(step) for step in steps]


def _own_function(step: Step) -> _Shorthand | None:
    found = _OWN_FUNCTION.match(step.command or "")
    return _Shorthand(found[1], f"{found[1]}; ", "") if found else None
