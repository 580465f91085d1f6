"""Keeps log text from acting on a terminal or a CI runner. Each format adds the escaping of its own syntax."""

from typing import TypeVar

from etcdlogdoctor.patterns import lazy
from etcdlogdoctor.privacy.strings import map_strings

T = TypeVar("T")

# CI runners obey "##[name]", "##vso[" and "##teamcity[" anywhere in a line, and "::name" at its start, where
# wrapping may put any word. The address ::ffff:10.0.0.1 is spared, since no command's name is hexadecimal.
_RUNNER_COMMAND = lazy(r"##(?=[A-Za-z]{0,20}\[)|(?<!\S):(?=:[0-9a-fA-F]*+[g-zG-Z-])")


def inert(value: T) -> T:
    """Any part of a diagnosis with only printable characters and newlines in its texts."""
    return map_strings(value, lambda text, _: printable(text))


def printable(text: str) -> str:
    if not text.isprintable():
        text = "".join(map(_visible, text.replace("\r\n", "\n").replace("\t", " ")))
    return _RUNNER_COMMAND.sub(r"\g<0> ", text) if "##" in text or "::" in text else text


def _visible(character: str) -> str:
    return character if character.isprintable() or character == "\n" else ascii(character)[1:-1]
