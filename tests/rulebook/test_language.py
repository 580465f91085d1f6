"""Phrases, conditions and what rules can say with them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from etcdlogdoctor.rulebook.conditions import describe
from etcdlogdoctor.rulebook.grammar import parse_condition
from etcdlogdoctor.rulebook.phrases import Phrase
from tests.logs import diagnose, zap


@pytest.mark.parametrize(
    ("phrase", "text", "captures"),
    [
        ("peer {id} became inactive", "x: peer a1 became inactive (why)", {"id": "a1"}),
        ("{id} became leader at term {term}", "raft: a1 became leader at term 7.", {"id": "a1", "term": "7"}),
        ("dial {_} on {stream} (", "failed to dial a1 on stream Message (EOF)", {"stream": "stream Message"}),
        ("published {{Name:{name} ", "published {Name:n1 ClientURLs", {"name": "n1"}),
        ("name {name} here", "name one\ntwo here", None),
        ("a.*b", "axxb", None),
    ],
)
def test_phrases(phrase, text, captures):
    assert Phrase.parse(phrase).find(text) == captures


VALUES = {
    "took": "1m2.5s",
    "size": 3 << 20,
    "error": "dial: EOF",
    "active": False,
    "version": "3.5.9-k3s1",
    "share": 0.6,
}


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ("took > 1m and took < 63s", True),
        ("size >= 3MiB and size > 3MB", True),
        ('error contains "EOF" and not active', True),
        ("active == false", True),
        ("version >= 3.5.2 and version < 3.5.10", True),
        ("share >= 50%", True),
        ("active or took and size", True),
        ("(active or took) and not size", False),
        ("missing != 1", False),
        ("error > 1s", False),
        ("not-a-name", False),
    ],
)
def test_conditions(condition, holds):
    parsed = parse_condition(condition)
    assert parsed.holds(VALUES) is holds
    assert describe(parsed)


@given(
    st.lists(
        st.sampled_from(
            [*"()<>=!%\"' ", "took", "not ", " and ", " or ", "1s", "3 times", " within ", "1.2.3", "contains"]
        )
    ).map("".join)
)
def test_any_text_is_a_condition_or_a_clear_error(text):
    try:
        assert parse_condition(text).holds(VALUES) in (True, False)
    except ValueError as error:
        assert str(error)


def findings(tmp_path, body, lines, rule_id="mine"):
    rest = "\nwhy: w\nfix: [{procedure: verify}]\nexamples: [{fires: a}, {silent: b}]"
    (tmp_path / f"{rule_id}.yaml").write_text(body + rest)
    return [finding for finding in diagnose(lines, rules=[tmp_path]).findings if finding.rule == rule_id]


@pytest.mark.parametrize(("times", "fires"), [((0, 50, 100, 150), False), ((0, 200, 230, 260), True)])
def test_a_count_in_a_window(tmp_path, times, fires):
    body = "title: t\nseverity: {warning: 3 times within 1m}\nmatch: odd thing"
    assert bool(findings(tmp_path, body, [zap(at, "odd thing") for at in times])) is fires


@pytest.mark.parametrize(("order", "count"), [("BAB", 1), ("BB", 0), ("ABCB", 1), ("ACB", 0)])
def test_a_sequence_is_broken_by_recovery(tmp_path, order, count):
    body = "title: t\nseverity: error\nmatch: {text: step B, after: step A}\nuntil: step C"
    found = findings(tmp_path, body, [zap(at, f"step {letter}") for at, letter in enumerate(order)])
    assert sum(finding.count for finding in found) == count


def test_texts_show_the_largest_quantity_and_fall_back(tmp_path):
    body = 'title: ["{absent}", "{count} took up to {took}"]\nseverity: info\nmatch: odd thing'
    (finding,) = findings(tmp_path, body, [zap(0, "odd thing", took="1.234567s"), zap(1, "odd thing", took="900ms")])
    assert finding.summary == "2 took up to 1.2s"


def test_a_rule_with_a_built_in_id_replaces_it(tmp_path):
    body = "title: mine\nseverity: info\nmatch: slow fdatasync"
    (finding,) = findings(tmp_path, body, [zap(0, "slow fdatasync", "warn")], "slow-disk")
    assert (finding.summary, finding.severity) == ("mine", "info")
