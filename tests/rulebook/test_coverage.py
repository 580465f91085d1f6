"""What `rules check --coverage` takes as proof of a phrase."""

import re

import pytest
import yaml

from etcdlogdoctor.checking import problems_of, unreached_phrases
from etcdlogdoctor.cli import rules
from etcdlogdoctor.errors import RuleError
from etcdlogdoctor.rulebook.load import load_rulebook
from tests.cli.kit import run
from tests.logs import START, zap

QUIET = {"silent": zap(0, "all is well")}


def write_rule(folder, *examples, **keys):
    rule = {"title": "t", "severity": "error", "why": "w", "fix": [{"procedure": "verify"}], **keys}
    (folder / "mine.yaml").write_text(yaml.safe_dump(rule | {"examples": [*examples, QUIET]}))


def write_harmless(folder, **keys):
    (folder / "harmless").mkdir()
    (folder / "harmless" / "mine.yaml").write_text(yaml.safe_dump([{"reason": "It passes.", **keys}]))


def checked(check, folder):
    rulebook = load_rulebook([folder])
    entries = [entry for entry in (*rulebook.rules.values(), *rulebook.harmless) if "mine.yaml" in entry.place]
    return list(check(entries, rulebook, START.timestamp()))


def unreached(folder):
    return [re.search("reaches '?([^']*)", problem)[1] for problem in checked(unreached_phrases, folder)]


def fires(*messages, level="warn", gap=1):
    return {"fires": "\n".join(zap(number * gap, message, level) for number, message in enumerate(messages))}


def test_each_alternative_needs_a_line(tmp_path):
    clause = {"text": ["pump broke", "pump burst"], "with": ["left", "right"]}
    write_rule(tmp_path, fires("left pump broke"), match=[clause])
    assert unreached(tmp_path) == ["pump burst", "right"]


def test_a_phrase_in_the_example_is_not_enough(tmp_path):
    clauses = ["pump broke", {"text": "pump burst", "from": "client"}, {"text": "pump leaks", "when": "litres > 1"}]
    write_rule(tmp_path, fires("pump broke", "pump burst", "pump leaks"), match=clauses)
    assert unreached(tmp_path) == ["pump burst", "pump leaks"]


def test_a_shared_phrase_needs_one_line_and_so_does_each_clause(tmp_path):
    clauses = [{"text": ["pump broke", "pump burst"], "with": side} for side in ("left", "right")]
    write_rule(tmp_path, fires("left pump broke", "right pump burst"), match=clauses)
    assert unreached(tmp_path) == []
    write_rule(tmp_path, fires("left pump broke", "left pump burst"), match=clauses)
    assert unreached(tmp_path) == ["right", "clause 2 of match"]


def test_a_fallback_that_yields_is_not_reached(tmp_path):
    clauses = ["pump broke", {"text": "pump burst", "fallback": True}]
    write_rule(tmp_path, fires("pump broke", "pump burst: walpb: crc mismatch"), match=clauses)
    assert unreached(tmp_path) == ["pump burst"]


def test_one_example_proves_the_phrases_of_a_burst(tmp_path):
    example = fires("pump broke", "pump burst")
    write_rule(tmp_path, example, match=["pump broke", "pump burst"], severity={"error": "2 times within 1m"})
    assert unreached(tmp_path) == []


def test_without_needs_a_line_that_it_turns_away(tmp_path):
    near_miss = {"silent": zap(0, "pump broke in a drill", "warn")}
    clause = {"text": "pump broke", "without": ["drill", "test"]}
    write_rule(tmp_path, fires("pump broke", "this is a test"), near_miss, match=[clause])
    assert unreached(tmp_path) == ["test"]


def test_after_must_come_first(tmp_path):
    clause = {"text": "pump broke", "after": {"text": ["pump hums", "pump rattles"]}}
    write_rule(tmp_path, fires("pump hums", "pump broke", "pump rattles"), match=[clause])
    assert unreached(tmp_path) == ["pump rattles"]


@pytest.mark.parametrize(
    ("example", "missing"),
    [
        (fires("pump broke", "pump mended", "pump replaced"), []),
        (fires("pump replaced", "pump broke", "pump mended"), ["pump replaced"]),
        (fires("pump mended", "pump replaced", "pump broke", "all is well", gap=120), ["pump mended", "pump replaced"]),
    ],
    ids=["both follow", "one precedes", "silence resolves it"],
)
def test_until_must_resolve(tmp_path, example, missing):
    write_rule(tmp_path, example, match=["pump broke"], until=["pump mended", "pump replaced"], quiet="1m")
    assert unreached(tmp_path) == missing


def test_until_may_silence_the_rule(tmp_path):
    mended = {"silent": fires("pump broke", "pump mended")["fires"]}
    keys = {"match": "pump broke", "until": "pump mended", "severity": {"error": "not resolved"}}
    write_rule(tmp_path, fires("pump broke"), mended, **keys)
    assert unreached(tmp_path) == []


def test_a_harmless_phrase_must_be_counted(tmp_path):
    examples = [fires("pump hums"), {"silent": zap(0, "pump purrs")}]
    write_harmless(tmp_path, match=["pump hums", "pump purrs"], examples=examples)
    assert unreached(tmp_path) == ["pump purrs"]
    assert checked(problems_of, tmp_path) == []


@pytest.mark.parametrize(
    ("example", "problem"),
    [
        (fires("pump hums", level="info"), "is not counted as harmless"),
        (fires("pump hums", "pump burst"), "nothing explains: pump burst"),
        ({"silent": zap(0, "pump hums", "warn")}, "should be silent"),
    ],
)
def test_a_wrong_harmless_example(tmp_path, example, problem):
    write_harmless(tmp_path, match=["pump hums"], examples=[example])
    (found,) = checked(problems_of, tmp_path)
    assert problem in found


def test_the_command_asks_for_coverage_only_when_told(tmp_path):
    write_rule(tmp_path, fires("pump broke"), match=["pump broke", "pump burst"])
    write_harmless(tmp_path, match=["pump hums"])
    assert run("rules", "check", tmp_path).returncode == 0
    done = run("rules", "check", "--coverage", tmp_path)
    assert done.returncode == 2
    assert "mine.yaml:1: mine: no example reaches 'pump burst' (match, text)" in done.stderr
    assert "mine.yaml:1: harmless: no example reaches 'pump hums'" in done.stderr


def test_a_users_procedures_get_every_fix_audited_but_no_other_example_run(tmp_path):
    """The built-in examples assume the built-in rules, and later releases add more of them."""
    write_rule(tmp_path, fires("slow fdatasync"), match=["slow fdatasync"])
    (tmp_path / "mine.yaml").rename(tmp_path / "slow-disk.yaml")
    (tmp_path / "procedures").mkdir()
    (tmp_path / "procedures" / "mine.yaml").write_text("procedures: {backup: [{do: Hope.}]}")
    with pytest.raises(RuleError, match="no backup is sure to come before it") as refusal:
        rules.check([tmp_path])
    assert "this example" not in str(refusal.value)
