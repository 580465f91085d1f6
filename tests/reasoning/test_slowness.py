"""What "took too long" points to."""

import pytest

from tests.logs import alarms, boot, diagnose, in_time, slow, trace, zap

SLOW = [slow(10 + at, "2.5s") for at in range(5)]


def test_a_few_slightly_slow_requests_are_no_warning():
    diagnosis = diagnose(boot("n1") + [slow(10 * at, "280ms") for at in range(1, 9)])
    assert (diagnosis.verdict, diagnosis.findings[0].count) == ("ok", 8)


def test_percentiles_are_right_to_half_a_percent_and_each_request_counts_once():
    lines = [line for at in range(1, 201) for line in (slow(at, f"{100 + at}ms"), trace(at, f"{100 + at}ms"))]
    (latency,) = diagnose(boot("n1") + lines).latency
    assert (latency.member, latency.count, latency.max) == ("n1", 200, 0.3)
    assert (latency.p50, latency.p99) == pytest.approx((0.2, 0.298), rel=0.005)
    assert [(step.name, step.share) for step in latency.steps] == [("process raft request", 1.0)]
    assert latency.worst[0].max == 0.3


@pytest.mark.parametrize(
    ("beside", "points_to"),
    [
        ([zap(11, "slow fdatasync", "warn", took="2s")], "disk"),
        ([zap(11, "1a1a1a1a1a1a1a1a A tick missed to fire. Node blocks too long!", "warn")], "stalled-process"),
        ([trace(11, "2s", "marshal mvccpb.KeyValue")], "stalled-process"),
        ([zap(9, "defragmenting"), zap(16, "finished defragmenting directory", took="7s")], "defragmentation"),
        ([slow(11, "3s", "range_response_count:9000 size:80000000")], "expensive-requests"),
        (
            [zap(11, "dropped internal Raft message since sending buffer is full", "warn", remote_peer_active=True)],
            "network",
        ),
        ([trace(11, "2s")], "unknown"),
    ],
)
def test_the_evidence_points_somewhere_or_says_that_it_cannot(beside, points_to):
    assert diagnose(boot("n1") + in_time(SLOW, beside)).latency[0].points_to == points_to


def test_large_reads_name_their_prefix_and_client():
    call = {"time spent": "3s", "remote": "10.0.0.9:51234", "response size": 80_000_000}
    lines = [
        slow(11, "3s", "range_response_count:9000 size:80000000", "/registry/secrets/"),
        zap(11, "request stats", "warn", **call),
    ]
    (latency,) = diagnose(lines).latency
    assert [(read.name, read.bytes) for read in (*latency.prefixes, *latency.clients)] == [
        ("/registry/secrets", 80_000_000),
        ("10.0.0.9", 80_000_000),
    ]


def test_a_trickle_does_not_keep_an_old_spike_alive():
    diagnosis = diagnose(boot("n1") + SLOW + [slow(at, "120ms") for at in range(100, 4000, 100)])
    assert (diagnosis.verdict, alarms(diagnosis)) == ("recovered", [])


def test_the_loud_symptom_never_outranks_its_quiet_cause():
    lines = in_time([slow(at / 10, "3s") for at in range(100, 600)], [zap(30, "slow fdatasync", "warn", took="1.1s")])
    assert alarms(diagnose(boot("n1") + lines)) == [("slow-disk:n1", "root_cause"), ("slow-requests:n1", "consequence")]


def test_a_request_that_is_logged_twice_is_not_twice_as_bad():
    lines = [
        line for at in (1, 2) for line in (slow(at, "1.2s"), zap(at, "request stats", "warn", **{"time spent": "1.2s"}))
    ]
    assert diagnose(lines).verdict == "ok"
