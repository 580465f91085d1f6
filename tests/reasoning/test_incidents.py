"""Incidents, and the causes within one."""

from datetime import timedelta

import pytest

from etcdlogdoctor.cli.changes import Changes
from etcdlogdoctor.reports import render
from tests.logs import START, alarms
from tests.story import T0, Story, diagnose_files

DAY = 86_400


def outage(story, at):
    story.kill("n2", at, at + 60, back=True, witnesses=["n1"]).kill("n3", at, at + 60, back=True, witnesses=["n1"])
    return story.campaign(["n1"], at + 2, at + 60).follow(["n1"], at + 60.3)


def sync(story, name, at):
    return story.say(name, at, "slow fdatasync", "warn", took="2s")


def timeouts(story, name, *times):
    for at in times:
        story.say(name, at, "failed to revoke lease", "warn", error="etcdserver: request timed out")
    return story


def causes(story, rule):
    return [finding.caused_by for finding in story.diagnosis().findings if finding.rule == rule]


def test_the_verdict_is_about_the_end_and_earlier_incidents_are_listed():
    diagnosis = outage(Story(), 100).kill("n3", DAY, DAY + 30).fail("n3", DAY + 1).diagnosis()
    now, earlier = diagnosis.incidents
    assert (now.start.timestamp() - T0, now.end, now.quorum_lost, now.findings[0]) == (
        DAY,
        None,
        False,
        "wal-corrupt:n3",
    )
    assert (earlier.start.timestamp() - T0, round(earlier.end.timestamp() - T0), earlier.quorum_lost) == (
        100,
        160,
        True,
    )
    assert "peer-unreachable:n3" in now.findings
    assert "peer-unreachable:n3@2026-03-01T10:01:40Z" in earlier.findings
    text = render(diagnosis, "text")
    assert "10:01:40 1m no quorum" in " ".join(text.partition("Earlier incidents")[2].split())
    assert "quorum-lost" not in text
    assert "quorum-lost" in render(diagnosis, "text", verbose=True)


def test_of_incidents_that_are_over_the_graver_leads():
    diagnosis = sync(Story(1).fail("n1", 100).start("n1", 110), "n1", DAY).compact(2 * DAY).diagnosis()
    assert (diagnosis.findings[0].rule, diagnosis.incidents[0].findings) == ("wal-corrupt", ("slow-disk:n1",))


def test_a_fault_that_lasts_for_days_does_not_swallow_what_follows():
    story = Story().say("n1", 100, "alarm raised", "warn", alarm="NOSPACE")
    assert len(sync(story, "n2", DAY).compact(2 * DAY).diagnosis().incidents) == 2


def test_faults_that_begin_together_are_one_incident():
    assert (
        len(Story(5).fail("n2", 100).say("n1", 200, "alarm raised", "warn", alarm="NOSPACE").diagnosis().incidents) == 1
    )


def test_starts_restarts_and_joins_are_no_incidents():
    story = timeouts(Story(1), "n1", 0.35, 0.36, 0.37).stop("n1", 200).start("n1", 210)
    timeouts(story.add("n2", 400), "n1", 405, 410, 415).campaign(["n1"], 402, 420).probe(["n1"], "n2", 405, 420)
    diagnosis = story.start("n2", 420, new=True).elect("n1", 420.3).regain(["n1"], "n2", 420.2).compact(900).diagnosis()
    assert (diagnosis.verdict, diagnosis.incidents) == ("ok", ())


def test_the_same_trouble_just_after_a_start_is_one():
    assert timeouts(Story(1), "n1", 10, 11, 12).compact(900).diagnosis().verdict == "recovered"


def test_a_kill_is_not_routine_because_another_member_restarts_at_that_time():
    story = Story().compact(95).stop("n2", 99).start("n2", 101).kill("n3", 100, 120, back=True).compact(130)
    assert [(one.rule, one.severity) for one in story.diagnosis().findings][:1] == [("peer-unreachable", "warning")]


def test_a_restart_after_a_kill_is_not_routine():
    story = timeouts(Story().compact(95).kill("n3", 100, 110, back=True), "n1", 101, 102, 103).compact(900)
    assert {finding.rule: finding.severity for finding in story.diagnosis().findings}["request-timeouts"] == "error"


@pytest.mark.parametrize(("cause_at", "is_linked"), [(30, False), (50, True), (125, True), (140, False)])
def test_a_passing_cause_is_close_in_time_to_its_effect(cause_at, is_linked):
    story = timeouts(sync(Story(1), "n1", cause_at), "n1", 100, 101, 102)
    assert causes(story, "request-timeouts") == [("slow-disk:n1",) if is_linked else ()]


def test_a_cause_does_not_follow_its_effect():
    story = Story().probe(["n1"], "n3", 100, 400, "i/o timeout").compact(200, 300).fail("n3", 390)
    assert causes(story, "peer-unreachable") == [()]


def test_unless_its_member_could_not_log_it_sooner():
    assert causes(Story().kill("n3", 100, 400).fail("n3", 390), "peer-unreachable") == [("wal-corrupt:n3",)]


def test_a_cause_that_is_over_does_not_head_a_live_fault():
    story = Story().kill("n3", 100, 110).fail("n3", 101).start("n3", 110).cut_off("n3", 112, 150)
    assert alarms(story.diagnosis()) == [("peer-unreachable:n3", "root_cause")]
    assert story.diagnosis().findings[0].rule == "peer-unreachable"


def test_a_symptom_ends_only_with_all_its_causes():
    story = timeouts(Story(5).compact(95).kill("n4", 100, 120, back=True), "n1", 101, 105, 110)
    assert story.diagnosis().verdict == "recovered"
    assert ("request-timeouts", "consequence") in alarms(story.kill("n5", 100, 125).diagnosis())


def test_one_members_fault_does_not_rule_out_anothers():
    story = (
        Story(5)
        .fail("n2", 100, "fatal error: runtime: out of memory")
        .fail("n3", 100, "something that nobody has seen")
    )
    story.records["n3"][-1] = (100.05, "something that nobody has seen", "fatal", {})
    assert {"out-of-memory:n2", "unknown-fatal:n3"} <= {finding_id for finding_id, _ in alarms(story.diagnosis())}


def test_a_month_with_200_incidents_is_short_and_true():
    story, hours = Story().compact(*range(300, 30 * DAY, 1800)), range(2, 602, 3)
    for number, hour in enumerate(hours):
        story.kill(f"n{2 + number % 2}", hour * 3600 + 10, hour * 3600 + 50, back=True)
    files = story.files()
    diagnosis = diagnose_files(files)
    assert [(one.start.timestamp() - T0, (one.end - one.start).seconds) for one in diagnosis.incidents] == [
        (hour * 3600 + 10, 40) for hour in reversed(hours)
    ]
    assert {(one.count, one.summary[2:]) for one in diagnosis.findings if one.rule == "peer-unreachable"} == {
        (18, " was unreachable for 40.2s")
    }
    assert len(render(diagnosis, "text").splitlines()) < 50
    quiet_hour = {"since": START + timedelta(hours=3), "until": START + timedelta(hours=4)}
    assert diagnose_files(files, **quiet_hour).incidents == ()


def test_thousands_of_elections_are_all_counted():
    story = Story(1)
    for number in range(3000):
        story.elect("n1", 100 + number * 20)
    assert story.diagnosis().findings[0].summary == "The leader changed unexpectedly 3000 times in 16h39m"


def test_what_a_cap_drops_is_said(monkeypatch):
    monkeypatch.setattr("etcdlogdoctor.scan.summary.MAX_EPISODES", 5)
    story = Story(1)
    for day in range(1, 9):
        sync(story, "n1", day * DAY)
    diagnosis = story.diagnosis()
    assert (len(diagnosis.incidents), "up to 2026-03-04 10:00:00 is left out" in diagnosis.input.notes[0]) == (5, True)


def test_warnings_do_not_crowd_out_an_unexplained_error():
    story = Story(1)
    for number in range(250):
        story.say("n1", 10, f"oddity {chr(97 + number // 26)}{chr(97 + number % 26)}", "warn")
    assert (
        story.say("n1", 20, "a new kind of failure", "error").diagnosis().unexplained[0].message
        == "a new kind of failure"
    )


def test_orderly_stops_that_cost_the_quorum_are_an_incident():
    story = Story().stop("n2", 100).stop("n3", 100).campaign(["n1"], 102, 400).start("n2", 400).start("n3", 400)
    (incident,) = story.elect("n1", 400.3).compact(900).diagnosis().incidents
    assert incident.quorum_lost


def test_a_stream_tells_of_every_incident_once():
    story, changes, told = Story(1), Changes(), []
    for day in (1, 2, 3):
        diagnosis = sync(story, "n1", day * DAY).compact(day * DAY + 3600).diagnosis()
        told += [change for _ in range(2) for change, finding in changes.since_last(diagnosis)]
    assert told == ["opened", "resolved"] * 3


def test_what_has_no_time_and_was_over_before_a_fault_is_not_its_effect():
    above = [
        "[talos] etcd is waiting to join the cluster",
        "[talos] service[etcd](Running): Started task etcd (PID 7) for container etcd",
    ]
    (lines,) = Story().remove("n2", 2).expel("n2", 2).files("n2").values()
    findings = {finding.rule: finding for finding in diagnose_files({"n2": above + lines}).findings}
    assert findings["member-removed"].role == "root_cause"
    assert (findings["join-waiting"].resolved, findings["join-waiting"].caused_by) == (True, ())


def test_a_past_outage_outranks_a_later_warning():
    story = Story().campaign(["n1"], 101, 160)
    for name in ("n2", "n3"):
        story.kill(name, 100, 160, back=True, witnesses=["n1"])
    story.elect("n1", 162).say("n1", 5000, "slow fdatasync", "warn", took="1.3s").compact(*range(300, 9000, 300))
    diagnosis = story.diagnosis()
    assert (diagnosis.verdict, diagnosis.findings[0].rule) == ("recovered", "peer-unreachable")
    assert [incident.severity for incident in diagnosis.incidents] == ["warning", "error"]


def test_an_effect_that_began_long_before_its_cause_was_logged_says_so():
    story = Story().say("n1", 400, "slow fdatasync", "warn", took="3s")
    for at in range(100, 420, 10):
        story.say("n1", at, "apply request took too long", "warn", took="2s")
    slow = next(finding for finding in story.diagnosis().findings if finding.rule == "slow-requests")
    assert slow.caused_by and "This began before its cause was first logged." in slow.details


def test_the_first_evidence_is_the_line_that_the_summary_speaks_of():
    story = Story()
    for at, what in enumerate(("has been compacted", "is a future revision", "is a future revision")):
        story.say("n1", 100 + at, "failed to serve a watch", "warn", error=f"mvcc: required revision {what}")
    finding = next(finding for finding in story.diagnosis().findings if finding.rule == "revision-compacted")
    assert "future" in finding.summary and "future" in finding.evidence[0].message


def test_an_outage_that_a_repair_ended_is_not_put_down_to_the_starts_of_that_repair():
    story = Story().campaign(["n1"], 101, 160).stop("n1", 160)
    for name in ("n2", "n3"):
        story.kill(name, 100, 160, witnesses=["n1"])
        del story.records[name]  # their logs went with their disks
    story.start("n1", 162).start("n2", 170, new=True).start("n3", 175, new=True)
    story.regain(["n1"], "n2", 171).regain(["n1"], "n3", 176).compact(180)
    assert story.diagnosis().verdict == "recovered"


def test_a_learner_that_never_started_may_be_removed_but_a_voter_that_is_down_is_only_started():
    def actions(story):
        return {step.action for step in story.diagnosis().findings[0].remediation}

    stuck = Story().add("n4", 50, learner=True).probe(["n1", "n2", "n3"], "n4", 55, 400)
    assert {"start-etcd", "remove-member"} <= actions(stuck)
    assert "remove-member" not in actions(Story().kill("n3", 100, 160))
