"""The schema for rule files agrees with the parser and with the built-in rules."""

import json
from pathlib import Path
from typing import get_args

import pytest
import yaml
from jsonschema import Draft202012Validator

from etcdlogdoctor.diagnosis import Severity, StepKind
from etcdlogdoctor.formats.record import Speaker
from etcdlogdoctor.rulebook.load import BUILTIN, rule_files
from etcdlogdoctor.rulebook.model import MEASURES
from etcdlogdoctor.rulebook.parse import CLAUSE_KEYS, OPTIONAL_KEYS, REQUIRED_KEYS
from etcdlogdoctor.rulebook.parse_steps import STEP_KEYS
from etcdlogdoctor.rulebook.steps import Effect, Target

SCHEMA = json.loads((Path(__file__).parents[2] / "docs/schemas/rule.schema.json").read_text(encoding="utf-8"))
VALIDATOR = Draft202012Validator(SCHEMA)


def read(path):
    """As an editor does, with YAML 1.2, in which the key 'on' is no boolean."""

    def value(node):
        if isinstance(node, yaml.MappingNode):
            return {key.value: value(item) for key, item in node.value}
        if isinstance(node, yaml.SequenceNode):
            return list(map(value, node.value))
        return node.value if node.style else {"true": True, "false": False, "null": None}.get(node.value, node.value)

    return value(yaml.compose(path.read_text(encoding="utf-8"), getattr(yaml, "CSafeLoader", yaml.SafeLoader)))


def test_every_built_in_rule_is_valid():
    Draft202012Validator.check_schema(SCHEMA)
    rules = {
        file.stem: read(file) for file in rule_files(BUILTIN) if file.parent.name not in ("procedures", "harmless")
    }
    rules |= rules.pop("advisories")["advisories"]
    assert "member-removed" in rules
    assert [(name, error.json_path) for name, rule in rules.items() for error in VALIDATOR.iter_errors(rule)] == []


def test_its_keys_and_choices_are_the_parsers():
    parts = SCHEMA["$defs"]
    clause, step = parts["Clause"]["properties"], parts["Step"]["properties"]
    for listed, known in [
        (SCHEMA["required"], REQUIRED_KEYS),
        (SCHEMA["properties"], REQUIRED_KEYS + OPTIONAL_KEYS),
        (clause, CLAUSE_KEYS),
        (step, STEP_KEYS),
        (clause["measure"]["enum"], MEASURES),
        (step["kind"]["enum"], get_args(StepKind)),
        (step["on"]["enum"], get_args(Target)),
        (step["effect"]["enum"], get_args(Effect)),
        (parts["Speaker"]["enum"], get_args(Speaker)),
        (parts["Severity"]["enum"], get_args(Severity)),
    ]:
        assert set(listed) == set(known)


@pytest.mark.parametrize(
    "mistake",
    [
        {"severty": "error"},
        {"severity": "fatal"},
        {"quiet": "soon"},
        {"fix": {"run": "x"}},
        {"examples": [{"fires": "x"}]},
    ],
)
def test_mistakes_are_refused(mistake):
    assert not VALIDATOR.is_valid(read(BUILTIN / "membership" / "member-removed.yaml") | mistake)
