import re
from dataclasses import replace
from io import BytesIO, StringIO, TextIOWrapper

import pytest
from rich.console import Console

from etcdlogdoctor.diagnosis import SourceRead
from etcdlogdoctor.reports import render
from etcdlogdoctor.reports.terminal import print_change, print_report
from tests.reports import examples
from tests.reports.examples import CORRUPT, EXAMPLES, INCIDENT, LATENCY, LOOP, REMOVED, SIMPLE, SLOW_SYNC


def on_terminal(diagnosis, width=80, **environment):
    text = StringIO()
    console = Console(
        file=text, force_terminal=True, color_system="standard", width=width, legacy_windows=False, _environ=environment
    )
    print_report(diagnosis, console, verbose=False)
    return text.getvalue()


def test_the_whole_answer_is_on_the_first_line():
    summary = "cp-3 was removed " + "and then some " * 9 + "more"
    report = render(replace(SIMPLE, findings=(replace(REMOVED, summary=summary),)), "text")
    assert report.splitlines()[0] == f"FAILING  {summary}"


def test_the_answer_is_an_active_finding():
    findings = (replace(CORRUPT, resolved=True), LOOP)
    assert render(replace(INCIDENT, findings=findings), "text").startswith(f"FAILING  {LOOP.summary}\n")


@pytest.mark.parametrize("name", EXAMPLES)
def test_only_commands_exceed_80_columns(name):
    assert [
        line for line in render(EXAMPLES[name], "text").splitlines() if len(line) > 80 and "etcdctl" not in line
    ] == []


def test_commands_stay_whole_on_a_narrow_terminal():
    lines = [line.strip() for line in re.sub(r"\x1b\[[\d;]*m", "", on_terminal(SIMPLE, width=40)).splitlines()]
    assert all(step.command in lines for step in REMOVED.remediation)


def test_colour_only_on_a_terminal_that_wants_it(monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    colour = re.compile(r"\x1b\[[\d;]*3\dm")
    assert colour.search(on_terminal(SIMPLE))
    assert not colour.search(on_terminal(SIMPLE, NO_COLOR="1"))
    assert "\x1b" not in render(SIMPLE, "text")


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_a_stream_that_is_not_utf8(encoding):
    stream = TextIOWrapper(BytesIO(), encoding=encoding)
    findings = (replace(LATENCY.findings[0], summary="节 is slow"), *LATENCY.findings[1:])
    print_report(replace(LATENCY, findings=findings), Console(file=stream, force_terminal=False), verbose=False)
    text = stream.buffer.getvalue().decode(encoding)
    assert text.startswith("DEGRADED  \\u8282 is slow")
    assert text.count("\\u") == 2  # the tree and the sparkline are drawn in ASCII


@pytest.mark.parametrize("format", ["text", "markdown", "html", "junit"])
def test_no_steps_for_a_fault_that_is_over(format):
    assert "DESTRUCTIVE" in render(SIMPLE, format)
    assert "DESTRUCTIVE" not in render(examples.RECOVERED, format, verbose=True)


@pytest.mark.parametrize("format", ["text", "markdown", "html", "junit"])
@pytest.mark.parametrize("resolved", [False, True])
def test_a_consequence_gets_its_plan_only_once_its_cause_is_over(format, resolved):
    findings = (replace(CORRUPT, resolved=resolved, remediation=()), replace(LOOP, remediation=CORRUPT.remediation))
    assert ("DESTRUCTIVE" in render(replace(INCIDENT, findings=findings), format)) == resolved


def test_a_consequence_is_shown_when_its_cause_is_outside_the_window():
    report = render(replace(INCIDENT, findings=INCIDENT.findings[1:]), "text")
    assert report.count("crash-loop") == report.count("peer-unreachable") == 1


def test_findings_that_blame_each_other_are_shown_once():
    findings = (replace(CORRUPT, role="consequence", caused_by=(LOOP.id,)), LOOP)
    report = render(replace(INCIDENT, findings=findings), "text")
    assert report.count("crash-loop") == report.count("wal-corrupt") == 1


def test_a_long_list_is_cut_but_keeps_what_is_ignored():
    many = [replace(SLOW_SYNC, id=f"slow-disk:{n}") for n in range(20)]
    diagnosis = replace(SIMPLE, findings=(REMOVED, *many, replace(SLOW_SYNC, ignored=True, ignore_reason="known")))
    assert "and 12 more" in render(diagnosis, "text")
    assert "ignored: known" in render(diagnosis, "text")
    assert render(diagnosis, "text", verbose=True).count(SLOW_SYNC.summary) == 21


def test_long_paths_lose_their_shared_folders():
    paths = [f"bundle/namespaces/kube-system/pods/{name}/0.log" for name in ("cp-1", "cp-3")]
    finding = replace(REMOVED, evidence=(replace(REMOVED.evidence[0], source=paths[1]),))
    read = replace(SIMPLE.input, sources=tuple(SourceRead(path, 9, 9) for path in paths))
    assert " cp-3/0.log:47 " in render(replace(SIMPLE, input=read, findings=(finding,)), "text")


def test_differing_cluster_ids_are_in_the_member_table():
    members = (*INCIDENT.members[:2], replace(INCIDENT.members[2], cluster_id="77aa77aa77aa77aa"))
    assert "77aa77aa77aa77aa" in render(replace(INCIDENT, members=members), "text")


def test_changes_on_a_stream():
    text = StringIO()
    console = Console(file=text, force_terminal=False)
    print_change("opened", SLOW_SYNC, console)
    print_change("resolved", SLOW_SYNC, console)
    assert [" ".join(line.split()) for line in text.getvalue().splitlines()] == [
        "02:11:35 WARNING one WAL sync on cp-2 took 1.4s slow-disk",
        'cp-2.log:77 "slow fdatasync"',
        "02:11:35 RESOLVED one WAL sync on cp-2 took 1.4s slow-disk",
        "not seen again for 8 minutes",
    ]
