"""The published schema is derived from the dataclasses, and real reports must satisfy it."""

import json
from dataclasses import fields, is_dataclass
from datetime import datetime
from pathlib import Path
from types import NoneType
from typing import Literal, get_args, get_origin

import pytest
from jsonschema import Draft202012Validator

from etcdlogdoctor import analyze
from etcdlogdoctor.diagnosis import Diagnosis
from etcdlogdoctor.reports import render
from tests.reports.examples import EXAMPLES, SIMPLE

SCHEMA = Path(__file__).parents[2] / "docs" / "schemas" / "report.schema.json"
RELEASED = json.loads((Path(__file__).parents[1] / "released" / "report.schema.json").read_text(encoding="utf-8"))
SAMPLES = Path(__file__).parents[2] / "samples"
SCALARS = {str: "string", int: "integer", float: "number", bool: "boolean", NoneType: "null"}
TIME = {"type": "string", "format": "date-time", "pattern": r"^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{6}Z$"}


def required(kind):
    """A field that came after the first release is optional, so that the reports of that release stay valid."""
    released = RELEASED if kind is Diagnosis else RELEASED["$defs"].get(kind.__name__)
    return [field.name for field in fields(kind) if released is None or field.name in released["required"]]


def schema_of(kind, definitions):
    if kind in SCALARS:
        return {"type": SCALARS[kind]}
    if kind is datetime:
        definitions["Time"] = TIME
        return {"$ref": "#/$defs/Time"}
    if is_dataclass(kind):
        properties = {field.name: schema_of(field.type, definitions) for field in fields(kind)}
        definitions[kind.__name__] = {"type": "object", "properties": properties, "required": required(kind)}
        return {"$ref": f"#/$defs/{kind.__name__}"}
    options = get_args(kind)
    if get_origin(kind) is Literal:
        return {"enum": list(options)}
    if get_origin(kind) is tuple:
        return {"type": "array", "items": schema_of(options[0], definitions)}
    if all(option in SCALARS for option in options):
        return {"type": [SCALARS[option] for option in options]}
    return {"anyOf": [schema_of(option, definitions) for option in options]}


def validator():
    return Draft202012Validator(json.loads(SCHEMA.read_text(encoding="utf-8")))


def test_the_schema_follows_the_dataclasses(matches_file):
    definitions = {}
    schema_of(Diagnosis, definitions)
    report = definitions.pop("Diagnosis")
    schema = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "etcdlogdoctor report",
        "description": "Times are UTC, durations are seconds, sizes are bytes, and what is unknown is null. Later releases may add properties.",
        "type": "object",
        "properties": {"schema_version": {"const": 1}, **report["properties"]},
        "required": ["schema_version", *report["required"]],
        "$defs": dict(sorted(definitions.items())),
    }
    Draft202012Validator.check_schema(schema)
    matches_file(json.dumps(schema, indent=2) + "\n", SCHEMA)


@pytest.mark.parametrize("name", EXAMPLES)
def test_reports_are_valid(name):
    assert list(validator().iter_errors(json.loads(render(EXAMPLES[name], "json")))) == []


def test_new_properties_are_allowed_and_wrong_values_are_not():
    assert validator().is_valid({**SIMPLE.to_dict(), "later": 1})
    assert not validator().is_valid({**SIMPLE.to_dict(), "verdict": "healthy"})


@pytest.mark.parametrize("sample", sorted(SAMPLES.glob("*/")), ids=lambda sample: sample.name)
def test_reports_of_real_logs_are_valid(sample):
    assert list(validator().iter_errors(json.loads(render(analyze(sample), "json")))) == []
