"""Every released name still exists."""

import inspect
import json
import re

import pytest

import etcdlogdoctor
from tests.cli.kit import run
from tests.released.kit import HERE, read, released_report

SURFACE = read("surface.json")
LOGS = HERE / "logs" / "restart"


def run_in_format(command, name):
    done = run(*command.split(), *([] if command == "rules list" else [LOGS]), "--format", name)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize("command", SURFACE["flags"])
def test_flags(command):
    done = run(*command.split(), "--help")
    offered = re.findall(r"(?m)^  (-[\w-]+)(?:, (-[\w-]+))?", done.stdout)
    assert set(SURFACE["flags"][command]) <= {flag for spellings in offered for flag in spellings}


@pytest.mark.parametrize(
    ("command", "name"), [(command, name) for command, names in SURFACE["formats"].items() for name in names]
)
def test_formats(command, name):
    assert run_in_format(command, name)


def test_the_timeline_keeps_its_fields():
    assert set(SURFACE["fields"]["timeline"]) <= set(json.loads(run_in_format("timeline", "json")))


def test_the_list_keeps_its_rules_and_fields():
    listed = json.loads(run_in_format("rules list", "json"))
    assert set(SURFACE["rules"]) <= {rule["id"] for rule in listed}
    assert all(set(SURFACE["fields"]["rules list"]) <= set(rule) for rule in listed)


@pytest.mark.parametrize("platform", SURFACE["platforms"])
def test_platforms(platform):
    assert etcdlogdoctor.analyze(LOGS, platform=platform).platform == platform


def test_a_users_rule_can_name_each_procedure_and_snippet(tmp_path):
    names = [*SURFACE["snippets"], "no-such-snippet"]
    fix = [{"do": name, "run": f"echo {{{name}}}"} for name in names]
    fix += [{"procedure": name, "when": "count > 100"} for name in SURFACE["procedures"]]
    rule = {"title": "t", "severity": "error", "match": "mirror touched", "why": "w", "fix": fix}
    (tmp_path / "mine.yaml").write_text(json.dumps(rule | {"examples": [{"fires": "a"}, {"silent": "b"}]}))
    (finding,) = (found for found in etcdlogdoctor.analyze(LOGS, rules=tmp_path).findings if found.rule == "mine")
    commands = " ".join(step.command or "" for step in finding.remediation)
    assert [name for name in names if f"<{name}>" in commands] == ["no-such-snippet"]


def test_python_names():
    assert set(SURFACE["python"]) <= set(etcdlogdoctor.__all__)
    assert all(getattr(etcdlogdoctor, name) for name in SURFACE["python"])


def test_keywords_keep_their_defaults():
    parameters = inspect.signature(etcdlogdoctor.analyze).parameters
    defaults = {name: parameters[name].default for name in SURFACE["keywords"]}
    assert json.loads(json.dumps(defaults)) == SURFACE["keywords"]


def test_the_fields_of_the_report_are_attributes():
    diagnosis, released = etcdlogdoctor.analyze(LOGS), released_report("restart")
    assert [name for name in released if not hasattr(diagnosis, name)] == ["schema_version"]
    assert [name for name in released["findings"][0] if not hasattr(diagnosis.findings[0], name)] == []
