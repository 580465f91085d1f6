"""A bad rule is refused with its file, its line and a suggestion."""

import pytest

from etcdlogdoctor.checking import problems_of
from etcdlogdoctor.errors import RuleError
from etcdlogdoctor.rulebook.load import load_rulebook

GOOD = """\
title: It happened {count} times
severity: warning
match:
  - text: odd thing
    when: took > 1s
causes: [slow-requests]
why: Because.
fix:
  - procedure: verify
examples:
  - fires: '{"level":"warn","msg":"odd thing","took":"2s"}'
  - silent: '{"level":"warn","msg":"odd thing","took":"2ms"}'
"""


@pytest.fixture
def rule(tmp_path):
    return tmp_path / "mine.yaml"


@pytest.mark.parametrize(
    ("good", "bad", "line", "says"),
    [
        ("severity:", "severty:", 2, "Did you mean 'severity'?"),
        ("warning", "warn", 2, "Did you mean 'warning'?"),
        ("took > 1s", "took >> 1s", 5, "cannot read the condition"),
        ("took > 1s", "took > 1sec", 5, "no known unit"),
        ("took > 1s", "3 times within 1m", 5, "under 'severity'"),
        ("took > 1s", "(" * 3000, 5, "nested too deeply"),
        ("text: odd thing", "text: 'a{b}'", 4, "at least 4 characters"),
        ("text: odd thing", "text: 'thing {a}{b}'", 4, "some text between them"),
        ("slow-requests", "slow-request", 6, "Did you mean 'slow-requests'?"),
        ("procedure: verify", "procedure: verfy", 9, "Did you mean 'verify'?"),
        ("{count}", "{cuont}", 1, "Did you mean 'count'?"),
        ("why: Because.\n", "", 1, "'why' is missing"),
        ("why: Because.", "why: a\nwhy: b", 8, "given twice"),
        ("  - silent", "  - fires", 11, "near miss"),
        ("It happened {count} times", "{count} times", 1, "put quotes around"),
        (GOOD, "[" * 20_000, 1, "nested too deeply"),
        (GOOD, "", 1, "empty"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_mistakes(rule, good, bad, line, says):
    rule.write_text(GOOD.replace(good, bad, 1))
    with pytest.raises(RuleError) as error:
        load_rulebook([rule])
    assert str(error.value).startswith(f"{rule}:{line}: ")
    assert says in str(error.value)


@pytest.mark.parametrize(
    ("good", "bad", "says"),
    [("1s", "3s", ":11: mine does not fire"), ("1s", "1ms", ":12: this example should be silent"), ("1s", "1s", None)],
)
def test_examples_are_run(rule, good, bad, says):
    rule.write_text(GOOD.replace(good, bad, 1))
    rulebook = load_rulebook([rule])
    problems = list(problems_of([rulebook.rule("mine")], rulebook, now=0))
    assert [says in problem for problem in problems] == ([True] if says else [])
