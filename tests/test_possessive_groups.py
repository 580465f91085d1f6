"""Before 3.11.5, as on Debian 12, a possessive group keeps what its failed last turn has taken, unless it is atomic."""

import re
from pathlib import Path

import pytest

SOURCES = sorted((Path(__file__).parents[1] / "etcdlogdoctor").rglob("*.py"))
TOKEN = re.compile(r"\\.|\[\^?\]?(?:\\.|[^\]\\\n])*\]|\(\?>|\(|\)(?:(?:[*+?]|\{+[\d,]+\}+)\+)?")


def possessive_groups(line):
    """How each begins."""
    opened = []
    for token in TOKEN.findall(line):
        if token[0] == "(":
            opened.append(token)
        elif token[0] == ")":
            beginning = opened.pop() if opened else "("
            if len(token) > 1:
                yield beginning


@pytest.mark.parametrize(("pattern", "found"), [("(?:a(b))*+", ["("]), ("(?>[()]){2}+", ["(?>"]), (r"(a\)*+)+", [])])
def test_the_groups_are_found(pattern, found):
    assert list(possessive_groups(pattern)) == found


def test_every_possessive_group_is_atomic():
    lines = [line for source in SOURCES for line in source.read_text(encoding="utf-8").splitlines()]
    assert [line for line in lines if "(" in possessive_groups(line)] == []
