import json
import re
from collections import Counter
from dataclasses import replace
from xml.etree.ElementTree import fromstring

import pytest

from etcdlogdoctor.diagnosis import Step
from etcdlogdoctor.reports import render
from etcdlogdoctor.reports.json import dumps
from etcdlogdoctor.reports.timeline import timeline_json
from tests.reports.examples import EXAMPLES, INCIDENT, REMOVED, SIMPLE, tripped
from tests.reports.pages import diagnosis_of


def with_findings(findings):
    return replace(SIMPLE, findings=tuple(findings), gate=tripped(*findings))


@pytest.mark.parametrize("name", EXAMPLES)
def test_junit_agrees_with_the_gate(name):
    diagnosis = EXAMPLES[name]
    suite = fromstring(render(diagnosis, "junit")).find("testsuite")

    def cases(outcome):
        return tuple(case.get("name") for case in suite.findall(f"testcase[{outcome}]"))

    assert cases("failure") == diagnosis.gate.tripped_by
    assert cases("skipped") == tuple(finding.id for finding in diagnosis.findings if finding.ignored)
    assert len(cases("error")) == len(diagnosis.gate.doubts) == int(suite.get("errors"))
    assert len(cases("failure")) == int(suite.get("failures"))
    assert len({(case.get("classname"), case.get("name")) for case in suite}) == int(suite.get("tests")) > 0


def test_junit_attaches_no_file_that_a_log_names():
    assert "[[ATTACHMENT|" not in render(
        with_findings([replace(REMOVED, explanation="[[ATTACHMENT|notes.txt]]")]), "junit"
    )


@pytest.mark.parametrize("name", EXAMPLES)
def test_github_errors_are_what_fails_the_gate(name):
    gate = EXAMPLES[name].gate
    lines = render(EXAMPLES[name], "github").splitlines()
    assert sum(line.startswith("::error ") for line in lines) == len(gate.tripped_by) + len(gate.doubts)


def test_github_says_what_is_over_its_limit():
    report = render(with_findings([replace(REMOVED, id=f"member-removed:{n}") for n in range(25)]), "github")
    assert Counter(line.split()[0] for line in report.splitlines()) == {"::error": 10, "::notice": 1}
    assert "16 more are not shown" in report


def test_github_escapes_and_clips():
    evidence = (replace(REMOVED.evidence[0], source="a,b:c%.log"),)
    finding = replace(REMOVED, summary="100%\nfull", evidence=evidence, explanation="\N{FIRE}" * 4000)
    properties, message = render(with_findings([finding]), "github").split("\n")[0].split("::")[1:]
    assert properties == "error title=member-removed%3Acp-3,file=a%2Cb%3Ac%25.log,line=47"
    assert message.startswith("100%25%0Afull")
    assert len(message.replace("%0A", "\n").replace("%25", "%").encode("utf-16-le")) <= 2 * 4096


def test_markdown_fits_a_job_summary_without_cutting_a_plan():
    findings = [
        replace(REMOVED, id=f"member-removed:{n}", evidence=(replace(REMOVED.evidence[0], text="é" * 5000),))
        for n in range(150)
    ]
    report = render(with_findings(findings), "markdown")
    assert len(report.encode()) < 2**20
    assert "left out" in report.splitlines()[-1]
    assert report.count("Take a backup") == report.count("DESTRUCTIVE") == report.count("Verify that") > 0


def test_jsonl_events():
    events = [json.loads(line) for line in render(INCIDENT, "jsonl").splitlines()]
    assert [event["event"] for event in events] == ["opened"] * 5 + ["resolved", "report"]
    assert events[-2]["finding"]["id"] == "slow-disk:cp-2"
    assert events[-1]["report"] == json.loads(render(INCIDENT, "json")) == INCIDENT.to_dict()


def test_timeline_json():
    timeline = json.loads(timeline_json(INCIDENT))
    assert list(timeline) == ["schema_version", "input", "members", "events"]
    assert timeline["events"] == INCIDENT.to_dict()["timeline"]


@pytest.mark.parametrize("format", ["markdown", "junit", "github"])
def test_every_incident_is_told_with_its_length_and_impact(format):
    diagnosis = diagnosis_of("week")
    report = render(diagnosis, format)
    assert len(diagnosis.incidents) == 3
    for fact in ("03-02 10:10:02", "03-04 19:02:00", "03-06 12:00:06", "4m58s", "no quorum for 59s; n1 and n3 down"):
        assert fact in report


def test_incidents_add_no_test_case_or_annotation():
    diagnosis = diagnosis_of("one-incident")
    suite = fromstring(render(diagnosis, "junit")).find("testsuite")
    assert [case.get("name") for case in suite][1:] == [finding.id for finding in diagnosis.findings]
    assert "Incident 1 (from 03-04 10:00:00; not over after 6m37s; n3 down)" in suite.find("testcase/failure").text
    assert len(render(diagnosis, "github").splitlines()) == 1 + len(diagnosis.findings)


@pytest.mark.parametrize(
    ("format", "told"), [("markdown", "Of 150 incidents, 20"), ("junit", "50 more"), ("github", "140 more")]
)
def test_too_many_incidents_are_counted_and_one_that_lasts_is_never_left_out(format, told):
    over = replace(diagnosis_of("week").incidents[0], findings=())
    lasting = replace(over, resolved=False, end=None, summary="the oldest goes on")
    report = render(replace(diagnosis_of("week"), incidents=(*[over] * 149, lasting)), format)
    assert told in report
    assert "the oldest goes on" in report


@pytest.mark.parametrize("format", ["markdown", "junit", "html"])
def test_the_same_trouble_on_another_member_keeps_its_evidence_and_its_fix(format):
    evidence, steps = (replace(REMOVED.evidence[0], source="cp-2.log"),), (Step("Look at cp-2."),)
    other = replace(REMOVED, id="member-removed:cp-2", same_as=REMOVED.id, evidence=evidence, remediation=steps)
    report = render(with_findings([REMOVED, other]), format)
    assert "cp-2.log:47" in report
    assert report.count("Look at cp-2.") == report.count("Take a backup.") == 1


@pytest.mark.parametrize("format", ["markdown", "junit", "html"])
@pytest.mark.parametrize("role", ["root_cause", "context"])
def test_a_fault_that_another_plan_repairs_gets_no_steps_of_its_own(format, role):
    other = replace(REMOVED, id="other", role=role, planned_in=REMOVED.id, remediation=(Step("Wipe cp-2."),))
    report = render(with_findings([REMOVED, other]), format)
    assert "Wipe cp-2." not in report
    assert re.search("repairs? this", report) or (format, role) == ("markdown", "context")


@pytest.mark.parametrize("format", ["markdown", "html"])
def test_the_command_that_would_settle_most_is_shown(format):
    report = render(replace(SIMPLE, next_evidence=Step("Ask the members.", "ask-members")), format)
    assert "Ask the members." in report
    assert "ask-members" in report


@pytest.mark.parametrize("indent", [None, 2])
def test_a_number_that_json_lacks_becomes_null(indent):
    assert json.loads(dumps({"p50": [float("nan"), float("-inf"), 0.5]}, indent)) == {"p50": [None, None, 0.5]}
