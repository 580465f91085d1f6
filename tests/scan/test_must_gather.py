"""A whole bundle, in which most files are other programs'."""

import pytest

from etcdlogdoctor import analyze
from etcdlogdoctor.reports.terminal import render
from tests.logs import IDS, alarms, boot, fatal, log, zap
from tests.sources.kit import write

IMAGE = f"registry-example-tools-sha256-{'5a' * 32}"
KLOG = "E0301 10:09:59.000000       1 status.go:71] "
REFUSED = "grpc: addrConn.createTransport failed to connect: dial tcp 10.0.0.1:2379: connect: connection refused"
BACK_OFF = "CrashLoopBackOff: back-off 10s restarting failed container=etcd pod=etcd-n1_openshift-etcd(0a1b)"


def pod_log(namespace, pod, container):
    return f"{IMAGE}/namespaces/{namespace}/pods/{pod}/{container}/{container}/logs/current.log"


OPERATOR = pod_log("openshift-etcd-operator", "etcd-operator-5c", "etcd-operator")


@pytest.fixture
def gather(tmp_path):
    def diagnosis(changes):
        files = {
            pod_log("openshift-etcd", f"etcd-{name}", "etcd"): [*boot(name), zap(600, "compact tree index")]
            for name in IDS
        }
        files |= {
            "timestamp": ["2026-03-01 10:10:00.5 +0000 UTC m=+0.1"],
            "event-filter.html": [f"<td>{REFUSED}</td>"],
            pod_log("openshift-etcd", "etcd-n1", "etcd-metrics"): [zap(599, REFUSED, "warn")],
            pod_log("openshift-dns", "dns-1", "dns"): [KLOG + "etcdserver: no leader"],
            OPERATOR: [KLOG + "Status changed", f"StaticPodsDegraded: pod/etcd-n1 is waiting: {BACK_OFF}"],
        }
        return analyze(write(tmp_path, {path: log(lines) for path, lines in (files | changes).items()}))

    return diagnosis


def test_a_healthy_cluster_is_ok(gather):
    diagnosis = gather({})
    assert (diagnosis.verdict, diagnosis.unexplained) == ("ok", ())
    assert [member.name for member in diagnosis.members] == list(IDS)


def test_a_broken_member_is_found_and_cited_briefly(gather):
    broken = [*boot("n2", 590, leader=None), fatal(591, "walpb: crc mismatch")]
    diagnosis = gather({pod_log("openshift-etcd", "etcd-n2", "etcd"): broken})
    assert alarms(diagnosis)[0] == ("wal-corrupt:n2", "root_cause")
    assert IMAGE not in render(diagnosis)


def test_a_pod_that_reports_on_a_member_is_no_member(gather):
    diagnosis = gather({OPERATOR: [KLOG + f"pod is not ready: {BACK_OFF}"]})
    assert [member.name for member in diagnosis.members] == list(IDS)
    assert [finding.member for finding in diagnosis.findings if finding.rule == "crash-loop"] in ([None], ["n1"])
