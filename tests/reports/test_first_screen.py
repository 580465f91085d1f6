"""What a reader sees of a terminal's report without scrolling."""

import json
from dataclasses import replace
from functools import cache
from pathlib import Path
from textwrap import wrap

import pytest

from etcdlogdoctor import analyze
from etcdlogdoctor.diagnosis import Database, Skipped, StatePeriod, Unexplained, Writes
from etcdlogdoctor.privacy import Redactor
from etcdlogdoctor.reports import render
from etcdlogdoctor.reports.quotes import quoted
from etcdlogdoctor.reports.shorthand import shortened
from tests.logs import log, zap
from tests.story import TIMEOUT, Story, diagnose_files

SAMPLES = sorted((Path(__file__).parents[2] / "samples").glob("*/"))
NO_SPACE = "write /data/member/wal/0.wal: no space left on device"
diagnosis_of = cache(analyze)


def rows(diagnosis):
    """As a terminal of 80 columns folds them."""
    lines = render(diagnosis, "text").splitlines()
    return [row for line in lines for row in wrap(line, 80, drop_whitespace=False, break_on_hyphens=False) or [""]]


def first_screen(diagnosis):
    return " ".join(" ".join(render(diagnosis, "text").splitlines()[:24]).split())


def first_command(diagnosis):
    return next(step.command for step in shortened(diagnosis.findings[0].remediation)[1] if step.command)


def damaged():
    return Story().kill("n3", 100, 160).fail("n3", 110).fail("n3", 150)


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample.name)
def test_every_sample(sample):
    diagnosis = diagnosis_of(sample)
    if diagnosis.verdict == "ok":
        assert len(rows(diagnosis)) <= 12
    else:
        root, seen = diagnosis.findings[0], first_screen(diagnosis)
        assert root.summary in seen and f"{root.evidence[0].line}, " in seen
        assert root.resolved or " ".join(first_command(diagnosis).split()) in seen


def test_the_state_since_when_the_proof_and_the_margin():
    seen = first_screen(damaged().diagnosis())
    assert "Since 2026-03-01 10:01:40 UTC, 57s before the end" in seen
    assert "Now n3 (10.0.0.3) is down. n1 (leader) and n2 are up." in seen
    assert "walpb: crc mismatch" in seen
    assert "One more failure stops the cluster. Clients can use the members that are up." in seen


def test_a_lost_quorum_says_how_many_are_needed():
    story = Story().kill("n2", 100, 160, witnesses=["n1"]).kill("n3", 100, 160, witnesses=["n1"])
    seen = first_screen(story.campaign(["n1"], 102, 160).diagnosis())
    assert (
        "n2 (10.0.0.2) and n3 (10.0.0.3) are down. n1 (10.0.0.1) has no leader." in seen
        and "It needs 2 of its 3 members." in seen
    )
    assert "more fault" not in seen


def test_long_explanations_and_many_cautions_make_way_for_the_first_command():
    diagnosis = damaged().diagnosis()
    root = replace(diagnosis.findings[0], explanation="A long story. " * 99, details=("A detail.",) * 20)
    lost = tuple(Skipped(f"{n}.log.gz", "it ends early", lost=True) for n in range(30))
    crowded = replace(diagnosis, findings=(root, *diagnosis.findings[1:]), input=replace(diagnosis.input, skipped=lost))
    assert first_command(crowded) in first_screen(crowded)
    report = render(crowded, "text")
    assert report.count("it ends early") == 30 and report.count("story.") == 99


def test_a_healthy_report_counts_what_does_not_fit():
    diagnosis = Story().compact(300).diagnosis()
    notes = tuple(f"Note number {n}." for n in range(20))
    crowded = replace(
        diagnosis, input=replace(diagnosis.input, notes=notes), unexplained=(Unexplained("warn", "x", 1),)
    )
    shown = rows(crowded)
    assert len(shown) <= 12
    told = sum("Note number" in row for row in shown)
    assert f"{20 - told} notes" in first_screen(crowded) and "1 unexplained message" in first_screen(crowded)
    assert render(crowded, "text", verbose=True).count("Note number") == 20


def test_an_earlier_incident_takes_one_line_below_the_fix():
    story = Story().kill("n2", 100, 160, back=True).compact(300, 600, 900).kill("n3", 1000, 1060)
    before, _, after = render(story.diagnosis(), "text").partition("Earlier incidents")
    assert "\nFix" in before and "n2 was" not in before
    (line,) = (" ".join(line.split()) for line in after.splitlines() if "n2 was" in line)
    assert line.startswith("10:01:40 1m n2 down n2 was")


def test_each_cluster_takes_a_line_before_the_worst_one():
    healthy, broken = Story(net=1).compact(150), damaged()
    lines = render(diagnose_files(healthy.files() | broken.files()), "text").splitlines()
    assert lines[1].split()[:3] == ["Cluster", broken.cluster_id, "FAILING"]
    assert lines[2].split()[:2] == [healthy.cluster_id, "OK"]
    assert lines[4].startswith("Now      n3 (10.0.0.3) is down. n1 (leader) and n2 are up.")


def test_no_finding_id_reaches_the_reader():
    diagnosis = Story(5).fail("n2", 100).kill("n3", 100, 160, witnesses=["n1"]).diagnosis()
    report = render(diagnosis, "text")
    assert "Another fault: n3" in report
    assert not [finding.id for finding in diagnosis.findings if finding.member and finding.id in report]


def test_with_logs_alone_it_names_the_command_that_settles_most():
    diagnosis = damaged().diagnosis()
    assert diagnosis.next_evidence.command in render(diagnosis, "text").partition("\nTip ")[2]


def test_a_kill_before_a_start_that_fails_is_no_second_fault():
    diagnosis = diagnosis_of(SAMPLES[0].with_name("systemd-wal-corrupt"))
    assert {one.rule: one.role for one in diagnosis.findings}["killed-by-signal"] == "context"
    assert "more fault" not in first_screen(diagnosis) and "SIGKILL" in render(diagnosis, "text")


def test_the_proof_has_the_figure_that_matters():
    story = Story().say("n2", 100, "slow fdatasync", "warn", took="2.512345s", expected_duration="1s")
    assert '"slow fdatasync" took=2.512s Meaning' in first_screen(story.diagnosis())


def test_the_proof_keeps_the_end_of_a_long_error():
    error = "connection error: " + "attributes and more " * 30 + "remote error: tls: expired certificate"
    line = zap(100, "retrying of unary invoker failed", "warn", logger="etcd-client", error=error)
    assert 'tls: expired certificate"' in first_screen(analyze(log([line])))


def test_an_effect_of_something_lesser_is_no_second_fault():
    diagnosis = damaged().diagnosis()
    lesser = replace(diagnosis.findings[0], id="lesser", role="context", severity="warning")
    effect = replace(lesser, id="effect", role="consequence", caused_by=("lesser",))
    findings = (diagnosis.findings[0], lesser, effect)
    assert "more fault" not in first_screen(replace(diagnosis, findings=findings))


def test_a_quorum_does_not_sound_like_health_while_writes_are_refused():
    story = damaged().say("n1", 155, "alarm raised", "warn", alarm="NOSPACE", **{"from": "10" + "ab" * 7})
    seen = first_screen(story.diagnosis())
    assert "Requests can fail although there is a quorum." in seen and "Clients can use" not in seen


def test_a_quote_is_in_the_logs_own_words():
    story = damaged().say("n1", 150, "apply request took too long", "warn", took="1m6.73456s")
    findings = story.diagnosis().findings
    slow = next(one for one in findings if one.rule == "slow-requests")
    assert quoted(slow.evidence[0], 80) == '"apply request took too long" took=1m6.734s'
    restarts = next(
        one for one in diagnosis_of(SAMPLES[0].with_name("member-removed")).findings if one.rule == "crash-loop"
    )
    assert all(line.is_summary or line.message in line.text for line in restarts.evidence)


def test_a_summary_of_etcdctls_output_is_not_set_as_a_quote():
    status = {"header": {"cluster_id": 7, "member_id": 9}, "leader": 9, "errors": ["memberID:9 alarm:NOSPACE "]}
    status |= {"version": "3.5.9", "dbSize": 4096, "raftIndex": 8, "raftTerm": 2}
    rows = [{"Endpoint": "http://10.0.0.1:2379", "Status": status}]
    diagnosis = analyze(json.dumps(rows, separators=(",", ":")).encode())
    assert (
        quoted(diagnosis.findings[0].evidence[0], 80)
        == "http://10.0.0.1:2379: alarm NOSPACE, database 4 KiB, raft index 8"
    )


def test_an_alarm_stops_clients_even_if_its_member_is_down():
    diagnosis = damaged().diagnosis()
    alarmed = replace(diagnosis, findings=(replace(diagnosis.findings[0], rule="data-inconsistency"),))
    assert "Requests can fail" in first_screen(alarmed)


def test_a_fault_of_another_cluster_says_nothing_of_this_ones_clients():
    other = Story(net=1).say("n1", 20, "slow fdatasync", "warn", took="2s").compact(150)
    diagnosis = diagnose_files(other.files() | damaged().files())
    graver = tuple(replace(one, severity="error") if one.rule == "slow-disk" else one for one in diagnosis.findings)
    assert "Clients can use" in first_screen(replace(diagnosis, findings=graver))


def test_a_member_that_was_unreachable_long_ago_is_not_said_to_be_so_now():
    diagnosis = Story().compact(300).diagnosis()
    past = (StatePeriod("unreachable", diagnosis.input.first, diagnosis.input.first),)
    members = (*diagnosis.members[:2], replace(diagnosis.members[2], state="unknown", has_log=False, states=past))
    assert "The input shows no trouble on n3." in first_screen(replace(diagnosis, members=members))


@pytest.mark.parametrize("state", ["running", "unknown"])
def test_nothing_good_is_said_of_a_failing_member_whose_state_is_vague(state):
    diagnosis = damaged().diagnosis()
    members = tuple(replace(one, state=state, states=()) if one.name == "n3" else one for one in diagnosis.members)
    assert "The state of n3 is unknown." in first_screen(replace(diagnosis, members=members))


def test_members_are_not_called_all_while_their_number_is_unknown():
    diagnosis = Story().compact(300).diagnosis()
    assert "All 3" in first_screen(diagnosis)
    assert "All 3" not in first_screen(replace(diagnosis, cluster=replace(diagnosis.cluster, voters=None)))


def test_redaction_keeps_the_links_between_findings():
    diagnosis = damaged().diagnosis()
    root = replace(diagnosis.findings[0], id="wal-corrupt:db", member="db")
    other = replace(root, id="other", planned_in=root.id, same_as=root.id)
    root, other = Redactor().apply(replace(diagnosis, findings=(root, other))).findings
    assert other.planned_in == other.same_as == root.id != "wal-corrupt:db"


def test_a_member_whose_log_ends_with_its_kill_is_down():
    lines = Story().compact(100).files()["n1"]
    diagnosis = analyze(log([*lines, "./run.sh: line 9:    31 Killed                  etcd --name n1"]))
    assert "Now n1 (10.0.0.1) is down." in first_screen(diagnosis)


def test_every_rule_that_trips_the_gate_is_named():
    diagnosis = damaged().diagnosis()
    many = tuple(replace(diagnosis.findings[0], id=f"r{n}", rule=f"rule-{n}", remediation=()) for n in range(12))
    gate = replace(diagnosis.gate, tripped_by=tuple(one.id for one in many))
    last_words = render(replace(diagnosis, findings=many, gate=gate), "text").partition("\nGate ")[2]
    assert all(one.rule in last_words for one in many)


def test_members_with_no_leader_and_an_address_that_tells_nothing():
    diagnosis = Story().compact(300).diagnosis()
    lost = (StatePeriod("leaderless", diagnosis.input.first, diagnosis.input.last),)
    members = tuple(replace(one, state="running", states=lost) for one in diagnosis.members)
    assert "None of the 3 members has a leader." in first_screen(replace(diagnosis, members=members))
    local = replace(members[0], peer_urls=("http://127.0.0.1:2380",))
    assert "Now n1 has no leader." in first_screen(replace(diagnosis, members=(local,)))


def test_those_that_a_forced_start_left_behind_are_not_called_removed():
    story = Story().compact(10, 20).cut_off("n3", 30, 60).compact(40, 50, among=["n1", "n2"]).force("n3", 60)
    diagnosis = story.turn_away("n3", "n1", 70).turn_away("n3", "n2", 70).diagnosis()
    assert all("left behind" in render(diagnosis, name) for name in ("text", "html"))
    seen = first_screen(diagnosis)
    assert "n1 and n2 may have newer data" in seen
    assert "Now n1 (10.0.0.1) and n2 (10.0.0.2) are not in the new cluster. n3 (leader) is up." in seen


def test_a_member_that_lost_only_the_leader_is_not_cut_off_from_all():
    story = Story().probe(["n1"], "n3", 32, 90, TIMEOUT).probe(["n3"], "n1", 32, 90, TIMEOUT).campaign(["n3"], 31, 90)
    assert story.compact(60, 89, among=["n1", "n2"]).diagnosis().findings[0].summary == "n3 is cut off from n1"
    assert Story().cut_off("n3", 30, 90).diagnosis().findings[0].summary == "n3 is cut off from all other members"


def test_writes_that_were_refused_earlier_do_not_stand_beside_another_fault():
    diagnosis = damaged().diagnosis()
    database = Database("n1", size=1 << 20, quota=1 << 30, prefixes=(Writes("/jobs", 0, 0, refused=18),))
    diagnosis = replace(diagnosis, cluster=replace(diagnosis.cluster, database=database))
    assert "18 refused" not in render(diagnosis, "text")
    assert "18 refused" in render(diagnosis, "text", verbose=True)


def test_a_step_that_starts_a_sentence_with_an_unknown_member_has_a_capital():
    diagnosis = diagnose_files(
        {"etcd": [zap(1, "failed to save Raft hard state and entries", "fatal", error=NO_SPACE)]}
    )
    assert any("files. The member cannot start" in step.text for step in diagnosis.findings[0].remediation)
