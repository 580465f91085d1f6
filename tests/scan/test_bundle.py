"""Logs that come together share a year, a zone and etcd's endpoints, in whatever order they are read."""

from datetime import UTC, datetime
from io import BytesIO
from types import SimpleNamespace

import pytest

from etcdlogdoctor import analyze
from etcdlogdoctor.rulebook.load import load_rulebook
from etcdlogdoctor.scan import scanning, workers
from etcdlogdoctor.sources import open_stream
from tests.logs import diagnose, log, zap

KLOG = "W0301 10:00:05.000000       1 logging.go:59] "
TIMED_OUT = KLOG + "failed to list: etcdserver: request timed out"
MEMBER = [zap(0, "serving client traffic securely", address="[::]:4711", ts="2019-03-01T10:00:00Z")]
HAPPENED = datetime(2019, 3, 1, 10, 0, 5, tzinfo=UTC)


def dialling(port):
    target = f"10.0.0.1:{port}"
    error = f'"transport: Error while dialing: dial tcp {target}: connect: connection refused"'
    return f'{KLOG}grpc: addrConn.createTransport failed to connect to {{Addr: "{target}"}}. Err: desc = {error}'


def rules(*logs):
    return [finding.rule for finding in diagnose(*logs).findings]


@pytest.mark.parametrize("logs", [(MEMBER, [TIMED_OUT]), ([TIMED_OUT], MEMBER)])
def test_a_log_with_no_year_borrows_one(logs):
    diagnosis = diagnose(*logs)
    assert diagnosis.findings[0].last_seen == HAPPENED
    assert [note for note in diagnosis.input.notes if "no year" in note] == [
        "Times with no year were placed by the dates in the other logs."
    ]


def test_the_year_may_come_late_in_the_same_log():
    assert diagnose([TIMED_OUT, *[KLOG + "about etcd"] * 6000, *MEMBER]).findings[0].last_seen == HAPPENED


def test_a_borrowed_year_turns():
    old = TIMED_OUT.replace("W0301", "W0801")
    assert diagnose(MEMBER, [old]).findings[0].last_seen == HAPPENED.replace(year=2018, month=8)


def test_a_stray_date_in_another_programs_log_lends_no_year():
    stray = ['time="2031-01-01T00:00:00Z" level=info msg="the clock was set"']
    assert diagnose(stray, MEMBER, [TIMED_OUT]).findings[0].last_seen == HAPPENED


def test_a_journal_borrows_the_zone_of_another():
    journals = (
        [f"Mar 01 15:30:00 cp1 etcd[1]: {MEMBER[0]}"],
        ["Mar 01 15:30:05 cp1 app[2]: etcdserver: request timed out"],
    )
    assert diagnose(*journals).findings[0].last_seen == HAPPENED


@pytest.mark.parametrize("worth_sending", [1, 1 << 20], ids=["settled by a worker", "settled by the parent"])
def test_workers_share_what_they_learn(tmp_path, monkeypatch, worth_sending):
    monkeypatch.setattr(scanning, "WORTH_WORKERS", 1)
    monkeypatch.setattr(scanning, "_WORTH_SENDING", worth_sending)
    (tmp_path / "a.log").write_bytes(log([dialling(4711)]))
    (tmp_path / "b.log").write_bytes(log(MEMBER))
    diagnosis = analyze(tmp_path, jobs=2)
    assert diagnosis.findings[0].last_seen == HAPPENED
    assert diagnosis == analyze(tmp_path)


def test_ctrl_c_stops_a_worker_that_settles_a_long_log(monkeypatch):
    scan = scanning.Scan(load_rulebook(), 0)
    scan.read(open_stream(BytesIO(log([TIMED_OUT] * 1000)), "a.log"))
    monkeypatch.setattr(workers, "_interrupted", SimpleNamespace(is_set=lambda: True), raising=False)
    with pytest.raises(KeyboardInterrupt):
        scanning._settle_log(scan, scan.bundle.waiting[0], scan.bundle.context())


@pytest.mark.parametrize("port", [2379, 22379, 4711])
def test_a_line_that_dials_an_endpoint_of_etcd_counts(port):
    assert rules([dialling(port)], MEMBER) == rules([*MEMBER, dialling(port)]) == ["endpoint-unreachable"]


@pytest.mark.parametrize(
    "line",
    [
        dialling(4712),
        dialling(23790),
        "WARNING: 2019/03/01 10:00:05 grpc: addrConn.createTransport failed to connect: dial unix /run/csi.sock: EOF",
        "Error: UPGRADE FAILED: context deadline exceeded",
        "error: dial tcp 127.0.0.1:8443: connect: connection refused",
        "Error: rpc error: code = Unavailable desc = dial tcp 10.0.0.7:50051: connect: connection refused",
        f'{KLOG}Get "https://10.96.0.1:443/api/v1/secrets/etcd-client.crt": dial tcp 10.96.0.1:443: connection refused',
        "Mar 01 10:00:00 s1 rke2[9]: "
        + zap(5, dialling(2399).removeprefix(KLOG), "warn", caller="grpclog/grpclog.go:60", ts="2019-03-01T10:00:05Z"),
    ],
)
def test_a_line_that_dials_elsewhere_does_not(line):
    assert rules(MEMBER, [line]) == []


def test_a_line_that_plainly_names_etcd_counts_at_any_port():
    assert rules([f"{KLOG}cannot read from etcd: dial tcp 10.0.0.7:443: connection refused"]) == [
        "endpoint-unreachable"
    ]


def cannot_pull(container, pod):
    error = f'failed to \\"StartContainer\\" for \\"{container}\\" with ImagePullBackOff: image tools/etcd:9'
    return f'{KLOG}"Error syncing pod, skipping" err="{error}" pod="{pod}"'


@pytest.mark.parametrize(
    ("line", "counts"),
    [
        (cannot_pull("etcd", "shop/kv-0"), True),
        (cannot_pull("etcd-metrics", "openshift-etcd/etcd-cp1"), False),
        (cannot_pull("pruner", "openshift-etcd/revision-pruner-3-cp1"), False),
        (cannot_pull("job", "ops/etcd-backup-1"), False),
        ("Mar 01 10:00:05 cp1 systemd[1]: etcd.service: Main process exited, code=killed, status=9/KILL", True),
        ("Mar 01 10:00:05 cp1 systemd[1]: backup-etcd.service: Main process exited, code=killed, status=9/KILL", False),
    ],
)
def test_a_supervisor_counts_when_it_reports_on_etcds_own_container_or_unit(line, counts):
    assert bool(rules(MEMBER, [line])) == counts
