"""YAML values that know their file and line, so that every complaint can name them."""

from collections.abc import Callable, Collection, Iterable
from pathlib import Path
from typing import NoReturn, TypeVar

import yaml
from msgspec import Struct

from etcdlogdoctor.errors import RuleError, suggestion
from etcdlogdoctor.rulebook.conditions import ALWAYS, Condition
from etcdlogdoctor.rulebook.grammar import parse_condition
from etcdlogdoctor.units import duration

T = TypeVar("T")
S = TypeVar("S", bound=str)

_MAX_NESTING_FOR_C = 5000


class Node(Struct, frozen=True):
    path: Path
    yaml: yaml.Node

    @property
    def place(self) -> str:
        return f"{self.path}:{self.yaml.start_mark.line + 1}"

    @property
    def is_mapping(self) -> bool:
        return isinstance(self.yaml, yaml.MappingNode)

    def fail(self, problem: str) -> NoReturn:
        raise RuleError(f"{self.place}: {problem}".rstrip())

    def text(self) -> str:
        if self.is_mapping:
            self.fail("expected text, found a mapping. Put quotes around text that starts with '{' or holds ': '.")
        if not isinstance(self.yaml, yaml.ScalarNode) or not self.yaml.value.strip():
            self.fail("expected text")
        return str(self.yaml.value)

    def parsed(self, parse: Callable[[str], T]) -> T:
        try:
            return parse(self.text())
        except ValueError as error:
            self.fail(str(error))

    def choice(self, choices: Iterable[S], what: str) -> S:
        options, word = list(choices), self.text()
        chosen = next((option for option in options if option == word), None)
        return chosen or self.fail(f"unknown {what} '{word}'. {suggestion(word, options)}")

    def flag(self) -> bool:
        return self.choice(("true", "false"), "value") == "true"

    def seconds(self) -> float:
        return duration(self.text()) or self.fail(f"'{self.text()}' is not a duration. Write it like 30s or 5m.")

    def condition(self) -> Condition:
        return ALWAYS if self.text() == "otherwise" else self.parsed(parse_condition)

    def items(self) -> list["Node"]:
        """A list's items. A single value stands for a list of one."""
        if not isinstance(self.yaml, yaml.SequenceNode):
            return [self]
        return [Node(self.path, item) for item in self.yaml.value] or self.fail("the list is empty")

    def mapping(self, optional: Collection[str] | None = None, required: Collection[str] = ()) -> "Fields":
        """A mapping's values. Without `optional`, any key is allowed."""
        if not self.is_mapping:
            self.fail(f"expected a mapping{' with ' + ', '.join(required) if required else ''}")
        fields = Fields()
        for key_node, value in self.yaml.value:
            key = Node(self.path, key_node)
            name = key.text() if optional is None else key.choice([*required, *optional], "key")
            if name in fields:
                key.fail(f"'{name}' is given twice")
            fields[name] = Node(self.path, value)
        if missing := [name for name in required if name not in fields]:
            self.fail(f"'{missing[0]}' is missing")
        return fields


class Fields(dict[str, Node]):
    def one(self, key: str, read: Callable[[Node], T], default: T) -> T:
        return read(self[key]) if key in self else default

    def many(self, key: str, read: Callable[[Node], T]) -> tuple[T, ...]:
        return tuple(map(read, self[key].items())) if key in self else ()


def read_document(path: Path) -> Node:
    try:
        text = path.read_text(encoding="utf-8-sig")
        # The fast loader would overflow the C stack on absurd nesting, where the slow one raises.
        shallow = sum(map(text.count, ("[", "{", "- ", "? "))) < _MAX_NESTING_FOR_C
        root = yaml.compose(text, yaml.CSafeLoader if shallow and yaml.__with_libyaml__ else yaml.SafeLoader)
    except OSError as error:
        raise RuleError(f"{path}: {error.strerror}") from None
    except UnicodeError:
        raise RuleError(f"{path}:1: not UTF-8 text. Save it as UTF-8.") from None
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        hint = "Check the indentation, and put quotes around text that starts with '{' or holds ': '."
        raise RuleError(f"{path}:{line}: not valid YAML: {error.problem}. {hint}") from None
    except (yaml.YAMLError, RecursionError):
        raise RuleError(f"{path}:1: not valid YAML: it has control characters or is nested too deeply") from None
    if root is None:
        raise RuleError(f"{path}:1: the file is empty")
    return Node(path, root)
