"""Which lines, and how much silence, end what a log testifies to."""

import pytest

from tests.logs import fatal, zap
from tests.model.test_lasting import NO_MATCH, flapping, refused
from tests.story import T0, TIMEOUT, Story, diagnose_files

READY = "ready to serve client requests"
DB_DAMAGED = "freepages: failed to get all reachable pages"


def first(story, *names, **view):
    return story.diagnosis(*names, **view).findings[0]


def test_a_leader_ends_a_fault_of_the_raft_stage_but_not_a_later_one():
    def after(error):
        story = Story().say("n1", 50, error, "panic").start("n1", 60, ready=False).follow(["n1"], 61)
        return next(one.resolved for one in story.diagnosis().findings if one.evidence[0].message == error)

    assert (after("tocommit(9) is out of range [lastIndex(0)]."), after(DB_DAMAGED)) == (True, False)


def test_a_commit_ends_any_fault_that_stops_a_member():
    assert Story(1).say("n1", 50, DB_DAMAGED, "panic").compact(500).diagnosis().verdict == "recovered"


def test_only_a_failed_start_at_a_known_stage_shows_an_earlier_stage_passed():
    story = Story(1).fail("n1", 50).begin("n1", 60).say("n1", 60.1, "something new", "fatal")
    assert not next(one.resolved for one in story.diagnosis().findings if one.rule == "wal-corrupt")


def test_the_first_proof_is_the_one_that_is_named():
    story = Story(1).fail("n1", 50).start("n1", 60).compact(100).stop("n1", 200).start("n1", 210)
    assert round(first(story).resolved_at.timestamp() - T0) == 60


def test_a_stale_repeat_just_after_the_recovery_does_not_reopen_it():
    expired = "x509: certificate has expired or is not yet valid"
    for back_at, is_over in ((30, False), (37, True)):
        findings = Story().probe(["n1"], "n3", 20, 41, expired).regain(["n1"], "n3", back_at).diagnosis().findings
        assert next(one.resolved for one in findings if one.rule == "cert-expired") == is_over


def test_a_line_that_stands_above_a_jump_in_time_is_no_proof_for_a_nameless_member():
    assert (
        diagnose_files(
            {"a": [*(zap(at, "something") for at in range(90, 99)), zap(100, READY), fatal(50, "walpb: crc mismatch")]}
        ).verdict
        == "failing"
    )
    named = (
        Story(1, founded=False).start("n1", 100).files()["n1"] + Story(1, founded=False).fail("n1", 50).files()["n1"]
    )
    assert diagnose_files({"a": named}).verdict == "recovered"


def test_a_clients_complaint_is_not_ended_by_a_line_above_a_jump_in_time():
    lines = [zap(100, READY), zap(40, "something"), refused(50)]
    assert not diagnose_files({"a": lines}).findings[0].resolved
    assert diagnose_files({"a": [zap(100, READY)], "b": [refused(50)]}).findings[0].resolved


def test_a_start_scripts_complaint_is_ended_only_in_its_own_log():
    waits = [
        f"etcd 10:00:{at:02}.00 WARN  ==> Cluster not healthy, not adding self to cluster for now, keeping trying..."
        for at in (1, 2, 3)
    ]
    joins = "etcd 10:00:09.00 INFO  ==> Adding new member to existing cluster"
    assert diagnose_files({"a": [*waits, joins]}).gate.exit_status == 0
    assert diagnose_files({"a": waits, "b": [joins]}).gate.exit_status == 1


def test_neither_an_addition_nor_its_own_word_nor_an_earlier_removal_ends_a_members_fault():
    def verdict(change):
        story = Story().fail("n3", 50)
        change(story)
        return story.diagnosis().verdict

    assert verdict(lambda story: story.say("n1", 100, "added member", added_peer_id=story.ids["n3"])) == "failing"
    assert verdict(lambda story: story.remove("n3", 49)) == "failing"
    assert verdict(lambda story: story.remove("n3", 51)) == "failing"


def test_a_removal_on_a_clock_that_cannot_be_compared_ends_nothing():
    assert (
        Story(founded=False).start("n1", 0).start("n3", 20).fail("n3", 50).remove("n3", 100, ["n1"]).diagnosis().verdict
        == "failing"
    )


def test_a_removal_ends_the_absence_of_a_member_with_no_log():
    story = Story(founded=False).start("n1", 0).start("n2", 20).say("n2", 50, "clock drift", "warn")
    assert story.probe(["n2"], "n3", 50, 61).remove("n3", 100, ["n1"]).diagnosis().gate.exit_status == 0


def test_a_proof_more_than_a_day_later_is_found_among_many_that_are_too_close_to_trust():
    story = Story(founded=False).start("n1", 0).start("n2", 20).say("n1", 50, "alarm raised", "warn", alarm="NOSPACE")
    for at in (*range(100, 3000, 100), 90_000):
        story.say("n2", at, "alarm disarmed", "warn", alarm="NOSPACE")
    assert story.diagnosis().verdict == "recovered"


def test_in_a_mixed_stream_silence_is_that_of_the_whole_stream():
    story = Story().say("n1", 50, "slow fdatasync", "warn", took="2s")
    lines = sorted((line for own in story.files().values() for line in own), key=lambda line: line.split('"ts"')[1])
    assert diagnose_files({"all": [*lines, zap(100, "something")]}).verdict == "degraded"
    assert diagnose_files({"all": [*lines, zap(9000, "something")]}).verdict == "recovered"


def test_with_no_info_lines_a_lost_connection_is_over_when_no_probe_fails():
    story = Story().drop(["n1"], "n3", 50).say("n1", 150, "something odd", "warn")
    assert [story.diagnosis("n1", warnings_only=only).gate.exit_status for only in (True, False)] == [0, 1]


def test_a_lost_stream_alone_is_over_after_the_rules_quiet_time():
    story = Story().say(
        "n1", 50, "lost TCP streaming connection with remote peer", "warn", remote_peer_id=Story().ids["n3"]
    )
    assert first(story.compact(150), "n1").resolved


@pytest.mark.parametrize(
    ("times", "file_runs_on", "input_runs_on"),
    [
        ((100, 110), 0, 18_000),
        ((100, 110, 120), 0, 17_000),
        ((100, 110, 120), 100, 18_000),
        ((120, 120, 120), 0, 18_000),
    ],
)
def test_a_complaint_that_does_not_look_like_another_zone_ends(times, file_runs_on, input_runs_on):
    end = times[-1] + file_runs_on
    client = [*map(refused, times), f"I0301 10:{end // 60:02}:{end % 60:02}.000000 1 cache.go:9] synced"]
    assert (
        diagnose_files(Story().compact(times[-1] + input_runs_on).files() | {"client": client}).verdict == "recovered"
    )


def test_a_member_is_absent_only_while_it_is_certainly_missed():
    model = Story().kill("n3", 50, 70, back=True).drop(["n1"], "n3", 200).model()
    member = model.members.find("n3")
    assert [model.absences.at(member, T0 + at) is not None for at in (40, 60, 100, 201)] == [False, True, False, False]


def test_an_absence_lasts_as_long_as_the_witnesss_log_although_that_never_gets_ready():
    story = Story(founded=False).begin("n1", 0).drop(["n1"], "n3", 2).say("n1", 9, "something")
    assert story.diagnosis().verdict == "failing"


def test_witnesses_whose_logs_end_one_after_the_other_show_one_absence():
    story = Story().probe(["n1"], "n3", 50, 61, TIMEOUT).probe(["n2"], "n3", 80, 91, TIMEOUT)
    assert len(story.model().absences.all) == 1


def test_the_witness_that_still_misses_a_member_says_how():
    story = Story(founded=False).start("n1", 0).start("n2", 20).probe(["n2"], "n3", 52, 53, TIMEOUT)
    story.probe(["n1"], "n3", 50, 56).regain(["n1"], "n3", 58)
    assert story.model().absences.all[0].latest.witness.label == "n2"


def test_orderly_restarts_are_no_flapping():
    story = flapping(5, every=400)
    for at in range(100, 2100, 400):
        story.stop("n3", at - 0.1).start("n3", at + 1)
    for at in range(100, 2100, 400):
        story.drop(["n1"], "n3", at + 0.2).regain(["n1"], "n3", at + 0.3).drop(["n1"], "n3", at + 0.4)
    assert story.model().absences.flappings == []


def test_flapping_lasts_while_the_member_is_away():
    assert flapping(5).drop(["n1"], "n3", 200).model("n1").absences.flappings[0].lasts


def test_a_disarm_above_a_jump_in_time_does_not_answer_a_client_below_it():
    disarm = zap(100, "alarm disarmed", "warn", alarm="NOSPACE")
    full = zap(
        50,
        "retrying of unary invoker failed",
        "warn",
        caller="v3/retry_interceptor.go:63",
        error="etcdserver: mvcc: database space exceeded",
    )
    earlier = [zap(at, "something") for at in range(90, 99)]
    assert diagnose_files({"a": [*earlier, disarm, zap(40, "something"), full]}).verdict == "failing"
    assert diagnose_files({"a": [*earlier, zap(40, "something"), full, disarm]}).verdict == "recovered"


def test_a_supervisors_word_on_an_unknown_member_is_answered_only_in_its_own_log():
    exited = "Mar 01 10:00:00 cp1 systemd[1]: etcd.service: Main process exited, code=exited, status=1/FAILURE"
    healthy = "Mar 01 10:01:00 cp1 machined[1]: service[etcd](Running): Health check successful"
    assert diagnose_files({"a": [exited, healthy]}).gate.exit_status == 0
    assert diagnose_files({"a": [exited], "b": [healthy]}).verdict == "failing"


def test_a_stage_alone_or_a_stop_alone_is_enough_for_life_to_end_a_fault():
    assert Story(1).fail("n1", 50, NO_MATCH).start("n1", 60).diagnosis().verdict == "recovered"
    crowded = Story(1).say("n1", 50, "failed to purge snap file", "fatal", error="open /data: too many open files")
    assert crowded.compact(500).diagnosis().verdict == "recovered"


def test_a_last_line_about_something_else_does_not_hide_that_a_client_complains_to_its_end():
    client = [*map(refused, (100, 110, 120)), "I0301 10:02:01.000000 1 cache.go:9] synced"]
    assert diagnose_files(Story().compact(120 + 5 * 3600).files() | {"client": client}).verdict == "failing"
