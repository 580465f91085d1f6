"""Released rule, procedure and configuration files load, and mean what they meant."""

import pytest

from etcdlogdoctor.cli.rules import check
from tests.cli.kit import run
from tests.released.kit import CASES, HERE, released_report, todays_report

OWN_RULES = {file.stem for file in (HERE / "rules").glob("*.yaml")} | {"measured-settings"}
FINDING = ("severity", "member", "member_id", "count", "first_seen", "last_seen", "resolved", "ignored")
TEXTS = ("summary", "explanation", "details", "unknown", "docs", "ignore_reason")
STEP = ("text", "command", "destructive", "kind", "erases", "branch", "action", "member")


def own_findings(report):
    return {finding["id"]: finding for finding in report["findings"] if finding["rule"] in OWN_RULES}


def meaning(report):
    findings = own_findings(report)
    return {
        name: {key: finding[key] for key in FINDING + TEXTS}
        | {
            "caused_by": [cause for cause in finding["caused_by"] if cause in findings],
            "is_advisory": finding["role"] == "advisory",
            "trips_the_gate": name in report["gate"]["tripped_by"],
        }
        for name, finding in findings.items()
    }


def plans(report):
    return {
        name: [{key: step[key] for key in STEP} for step in finding["remediation"]]
        for name, finding in own_findings(report).items()
    }


def test_the_rules_pass_the_check(capfd):
    check([HERE / "rules"])
    assert "are in order" in capfd.readouterr().out


@pytest.mark.parametrize("case", CASES)
def test_findings(case):
    assert meaning(todays_report(case)) == meaning(released_report(case)) != {}


@pytest.mark.parametrize("case", CASES)
def test_plans(case):
    assert plans(todays_report(case)) == plans(released_report(case))


def test_harmless_lines():
    def counts(report):
        return {(entry["message"], entry["reason"]): entry["count"] for entry in report["harmless"]}

    assert counts(todays_report("clauses")) == counts(released_report("clauses")) != {}


def test_the_configuration():
    today, released = todays_report("configured"), released_report("configured")
    assert today["platform"] == released["platform"]
    for key in ("fail_on", "doubts", "exit_status", "config"):
        assert today["gate"][key] == released["gate"][key]


def test_the_configuration_expects_a_member():
    done = run("analyze", "logs/clauses/node.log", "--config", "config.toml", cwd=HERE)
    assert done.returncode == 2
    assert run("analyze", "logs/clauses/node.log", "--rules", "rules", cwd=HERE).returncode == 0
