"""A reader of released reports can read today's, and the other way round."""

import json

import pytest
from jsonschema import Draft202012Validator

from etcdlogdoctor.rulebook.load import load_rulebook
from tests.cli.kit import ROOT, run
from tests.released.kit import CASES, HERE, read, released_report, todays_report

RELEASED = read("report.schema.json")
TODAY = json.loads((ROOT / "docs/schemas/report.schema.json").read_text(encoding="utf-8"))


def with_open_choices(schema):
    """A later release may add a platform or a kind of event."""
    if isinstance(schema, list):
        return list(map(with_open_choices, schema))
    if isinstance(schema, dict):
        return {"type": "string"} if "enum" in schema else {key: with_open_choices(schema[key]) for key in schema}
    return schema


def promises(node, schema, path=""):
    """Each field's types and choices, as pairs such as (".findings[].count", "integer")."""
    if "$ref" in node:
        node = schema["$defs"][node["$ref"].rpartition("/")[2]]
    types = node.get("type", ["string"] if "enum" in node else [])
    yield from ((path, kind) for kind in ([types] if isinstance(types, str) else types))
    yield from ((f"{path}={choice}", "choice") for choice in node.get("enum", ()))
    for option in node.get("anyOf", ()):
        yield from promises(option, schema, path)
    for name, field in node.get("properties", {}).items():
        yield from promises(field, schema, f"{path}.{name}")
    if "items" in node:
        yield from promises(node["items"], schema, f"{path}[]")


def errors(schema, report):
    return [f"{error.json_path}: {error.message}" for error in Draft202012Validator(schema).iter_errors(report)]


def test_every_field_keeps_its_types_and_choices():
    released = set(promises(RELEASED, RELEASED))
    paths = {path for path, _ in released}
    assert (".findings[].remediation[].command", "null") in released
    platforms = {(f".platform={name}", "choice") for name in load_rulebook().platforms}  # files declare them
    assert {(path, kind) for path, kind in {*promises(TODAY, TODAY), *platforms} if path in paths} == released


@pytest.mark.parametrize("case", CASES)
def test_released_reports_satisfy_todays_schema(case):
    assert errors(TODAY, released_report(case)) == []


@pytest.mark.parametrize("case", CASES)
def test_todays_reports_satisfy_the_released_schema(case):
    assert errors(with_open_choices(RELEASED), todays_report(case)) == []


def test_jsonl_keeps_its_events():
    done = run("analyze", *CASES["clauses"].split(), "--format", "jsonl", cwd=HERE)
    *events, last = map(json.loads, done.stdout.splitlines())
    assert {("opened", "mirror-closed:n1"), ("resolved", "mirror-closed:n1")} <= {
        (event["event"], event["finding"]["id"]) for event in events
    }
    assert (last["event"], last["report"]) == ("report", todays_report("clauses"))
