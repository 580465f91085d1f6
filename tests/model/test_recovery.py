"""What is over, and what the gate makes of it."""

from datetime import timedelta

import pytest

from tests.logs import IDS, START, alarms, boot, campaigns, diagnose, fatal, in_time, probes, started, zap

SYNC = zap(10, "slow fdatasync", "warn", took="2s")
FAILED_START = [started("n1", 0), fatal(1, "listen tcp 10.0.0.1:2380: bind: address already in use")]


def test_a_later_start_resolves_a_failed_one_whichever_file_comes_first():
    for logs in ((FAILED_START, boot("n1", 60)), (boot("n1", 60), FAILED_START)):
        diagnosis = diagnose(*logs)
        assert (diagnosis.verdict, diagnosis.gate.exit_status) == ("recovered", 0)
    assert diagnose(FAILED_START, boot("n1", 60), include_resolved=True).gate.exit_status == 1


def test_another_members_start_resolves_nothing():
    assert diagnose(FAILED_START, boot("n2", 60)).verdict == "failing"
    assert diagnose(FAILED_START + boot("n2", 60)).verdict == "failing"


def test_nor_does_it_in_a_mixed_stream():
    lines = in_time(
        boot("n1"), boot("n2", 0.05), [fatal(20, "walpb: crc mismatch"), zap(30, "ready to serve client requests")]
    )
    assert alarms(diagnose(lines)) == [("wal-corrupt", "root_cause")]


def test_a_log_that_merely_ends_proves_nothing():
    assert diagnose([*boot("n1"), SYNC]).verdict == "degraded"
    assert diagnose([*boot("n1"), SYNC], [*boot("n2"), zap(9000, "compact tree index")]).verdict == "degraded"
    assert diagnose([*boot("n1"), SYNC, zap(9000, "compact tree index")]).verdict == "recovered"


def test_silence_does_not_resolve_what_has_no_time():
    assert (
        diagnose(['{"level":"warn","msg":"slow fdatasync","took":"2s"}', zap(9000, "compact tree index")]).verdict
        == "degraded"
    )


def test_neither_silence_nor_a_restart_resolves_an_alarm():
    lines = [*boot("n1"), zap(5, "alarm raised", "warn", alarm="NOSPACE"), *boot("n1", 90_000)]
    assert alarms(diagnose(lines)) == [("quota-exceeded", "root_cause")]


def test_trouble_that_comes_back_is_active():
    lines = [
        *boot("n1"),
        *probes("n3", 10, 30),
        zap(31, "peer became active", peer_id=IDS["n3"]),
        *probes("n3", 500, 530),
    ]
    findings = [finding for finding in diagnose(lines).findings if finding.rule == "peer-unreachable"]
    assert [(finding.resolved, finding.count) for finding in findings] == [(False, 6), (True, 4)]
    assert findings[0].id == "peer-unreachable:n3"


@pytest.mark.parametrize(
    ("window", "rules"),
    [
        ({"since": timedelta(minutes=5)}, ["quota-exceeded"]),
        ({"until": START + timedelta(seconds=20)}, ["slow-disk"]),
        ({"since": START + timedelta(seconds=9), "until": timedelta(0)}, ["quota-exceeded", "slow-disk"]),
    ],
)
def test_a_window_keeps_what_was_active_in_it(window, rules):
    lines = [SYNC, zap(1000, "alarm raised", "warn", alarm="NOSPACE"), zap(9000, "compact tree index")]
    diagnosis = diagnose(lines, **window)
    assert [finding.rule for finding in diagnosis.findings] == rules
    assert diagnosis.input.records == 3


def test_a_symptom_does_not_hide_an_unknown_crash():
    assert ("unknown-fatal", "root_cause") in alarms(diagnose([fatal(0, "odd: etcdserver: request timed out")]))


def test_a_panic_that_the_runtime_prints_again_counts_once():
    message = "tocommit(9) is out of range [lastIndex(0)]. Was the raft log corrupted, truncated, or lost?"
    findings = diagnose([zap(0, message, "panic"), f"panic: {message}", "", "goroutine 1 [running]:"]).findings
    assert [(finding.rule, finding.count) for finding in findings] == [("raft-log-lost", 1)]


def test_a_copy_and_an_overlap_count_once():
    syncs = [zap(10.5 + at, "slow fdatasync", "warn", took="2s", local_member_id=IDS["n1"]) for at in range(6)]
    whole = boot("n1") + syncs
    for logs in ((whole, whole), (whole[:-2], syncs[2:])):
        assert diagnose(*logs).findings[0].count == 6


def test_an_ignore_takes_only_its_own_findings_out_of_the_gate():
    logs = boot("n1") + probes("n3", 10, 40), [started("n3", 12), fatal(13, "walpb: crc mismatch")]
    assert diagnose(*logs, ignore=["wal-corrupt"]).gate.tripped_by == ("peer-unreachable:n3",)


def test_members_known_by_hearsay_do_not_satisfy_expect_members():
    assert diagnose(boot("n1"), boot("n2"), expect_members=3).gate.exit_status == 2
    assert diagnose(boot("n1"), boot("n2"), boot("n3"), expect_members=3).gate.exit_status == 0


def test_the_time_that_a_witness_was_down_is_no_silence():
    lines = [
        *boot("n1"),
        *probes("n3", 10, 40),
        zap(41, "received signal; shutting down"),
        *boot("n1", 900, leader=None),
    ]
    assert alarms(diagnose(lines)) == [("peer-unreachable:n3", "root_cause")]


def test_one_witness_falling_silent_does_not_clear_anothers_complaint():
    calm = [*boot("n2"), *probes("n3", 10, 20), zap(900, "compact tree index")]
    assert diagnose(boot("n1") + probes("n3", 10, 300), calm).verdict == "failing"


def test_an_earlier_line_of_another_member_proves_nothing_for_standing_later():
    leaderless = boot("n2") + campaigns("n2", 100, 120)
    for lines in (leaderless + boot("n1"), boot("n1") + leaderless):
        assert alarms(diagnose(lines)) == [("quorum-lost", "root_cause")]


def test_a_nameless_crash_among_several_members_logs_stays_nobodys():
    lines = [*boot("n1", 100), fatal(50, "walpb: crc mismatch"), *boot("n2", 400)]
    assert alarms(diagnose(lines)) == [("wal-corrupt", "root_cause")]


def test_another_clusters_recovery_is_not_this_ones():
    full = [*boot("n1"), zap(5, "alarm raised", "warn", alarm="NOSPACE")]
    other = [*boot("n2", cluster="dddd0000dddd0000"), zap(9, "alarm disarmed", "warn", alarm="NOSPACE")]
    assert ("quota-exceeded", "root_cause") in alarms(diagnose(full, other))


def test_an_error_in_place_of_a_pods_log_does_not_satisfy_expect_members():
    lines = [f"[pod/etcd-{name}/etcd] {line}" for name in ("n1", "n2") for line in boot(name)]
    lines.append("[pod/etcd-n3/etcd] unable to retrieve container logs for containerd://4f2a")
    assert diagnose(lines, expect_members=3).gate.exit_status == 2


def test_nameless_crashes_between_two_runs_of_one_member_are_its_own():
    crashes = [
        line for at in (50, 60) for line in (zap(at, "etcd Version: 3.4.23"), fatal(at + 0.1, "walpb: crc mismatch"))
    ]
    diagnosis = diagnose([*boot("n1"), *crashes, *boot("n1", 70), *boot("n2")])
    assert (diagnosis.verdict, diagnosis.findings[0].id) == ("recovered", "wal-corrupt:n1")


@pytest.mark.parametrize(("leader", "is_over"), [(None, False), ("n2", True)])
def test_what_talos_says_after_its_second_launch_is_ended_only_in_the_second_run(leader, is_over):
    launch = "[talos] service[etcd](Running): Started task etcd (PID {}) for container etcd"
    console = [launch.format(810), launch.format(955), "[talos] retrying error: etcdserver: no leader"]
    lines = [*console, *boot("n1"), *boot("n1", 60, leader=leader, term=3)]
    findings = diagnose([f"10.0.0.1: {line}" for line in lines]).findings
    assert [finding.resolved for finding in findings if finding.rule == "quorum-lost"] == [is_over]
