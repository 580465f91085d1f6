"""Past a cap the scan says so, and still finds what comes later."""

from etcdlogdoctor.scan import summary
from tests.logs import diagnose, fatal, zap


def test_too_many_peers_are_counted_together():
    peers = summary.MAX_SUBJECTS + 200
    lines = [
        zap(at / 100, "prober found high clock drift", "warn", remote_peer_id=f"{at + (1 << 60):x}", clock_drift="9s")
        for at in range(peers)
    ]
    diagnosis = diagnose([*lines, fatal(99, "walpb: crc mismatch")])
    assert not diagnosis.input.complete
    assert diagnosis.findings[0].rule == "wal-corrupt"
    assert sum(finding.count for finding in diagnosis.findings if finding.rule == "clock-drift") == peers


def test_too_many_prefixes_are_never_a_pass():
    diagnosis = diagnose(
        [f"[pod/etcd-{at}/etcd] {zap(at, 'compact tree index')}" for at in range(summary.MAX_STREAMS + 5)]
    )
    assert (diagnosis.verdict, diagnosis.gate.exit_status) == ("unknown", 2)


def test_unexplained_messages_are_grouped_by_template_and_none_is_dropped():
    numbered = [zap(at, f"odd thing {at} at 10.0.0.{at}:80", "warn") for at in range(30)]
    worded = [zap(40, "odd " + "x" * length, "warn") for length in range(1, summary.MAX_TEMPLATES + 50)]
    unexplained = diagnose(numbered + worded).unexplained
    assert (unexplained[0].count, unexplained[1].message, unexplained[1].count) == (50, "odd thing … at …", 30)
    assert sum(item.count for item in unexplained) == len(numbered + worded)
