"""Sentences with {names} that a finding's values fill in."""

from collections.abc import Callable, Iterable

from msgspec import Struct

from etcdlogdoctor.patterns import lazy
from etcdlogdoctor.rulebook.conditions import ALWAYS, Condition, Values
from etcdlogdoctor.units import duration

NAME = r"[A-Za-z_][A-Za-z0-9_-]*"
ALWAYS_KNOWN = frozenset({"member", "count"})
THE_MEMBER = "the member"  # an unknown one, after the title has called it "a member"
_MAX_VALUE = 240
_BRACES = lazy(r"\{\{|\}\}|\{(" + NAME + r")\}")


def split_names(source: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The literal pieces of a text, and the {names} between them."""
    literals, names, at = [""], [], 0
    for brace in _BRACES.finditer(source):
        literals[-1] += source[at : brace.start()]
        at = brace.end()
        if brace[1]:
            names.append(brace[1])
            literals.append("")
        else:
            literals[-1] += brace[0][0]
    literals[-1] += source[at:]
    return tuple(literals), tuple(names)


def shown(value: object) -> str:
    """A value as a sentence shows it."""
    if isinstance(value, list | tuple):
        return ", ".join(map(shown, value))
    if isinstance(value, str) and (seconds := duration(value)) is not None and "." in value:
        return str(seconds)
    text = str(value)
    return text if len(text) <= _MAX_VALUE else text[:_MAX_VALUE].rsplit(" ", 1)[0] + "…"


class Text(Struct, frozen=True):
    literals: tuple[str, ...]
    names: tuple[str, ...]
    when: Condition = ALWAYS

    @classmethod
    def parse(cls, source: str, when: Condition = ALWAYS) -> "Text":
        return cls(*split_names(source.strip()), when)

    def fill(self, word_for: Callable[[str], str]) -> str:
        words = [*map(word_for, self.names), ""]
        return "".join(literal + word for literal, word in zip(self.literals, words, strict=True))

    def applies(self, values: Values) -> bool:
        known = all(name in ALWAYS_KNOWN or values.get(name) not in (None, "", [], ()) for name in self.names)
        return known and self.when.holds(values)

    def say(self, values: Values, unnamed: str = "a member") -> str:
        """`unnamed` stands for a member that is unknown."""
        said = self.literals[0]
        for name, literal in zip(self.names, self.literals[1:], strict=True):
            if (value := values.get(name)) is not None:
                said += shown(value)
            elif name == "member":
                starts_sentence = not said or said.endswith(". ")
                said += unnamed.capitalize() if starts_sentence else unnamed
            else:
                said += "?"
            said += literal
        return said


def first_said(alternatives: Iterable[Text], values: Values, unnamed: str = "a member") -> str | None:
    return next((text.say(values, unnamed) for text in alternatives if text.applies(values)), None)
