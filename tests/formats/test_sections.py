"""Several logs under headings in one file."""

import pytest

from tests.formats.kit import read
from tests.logs import alarms, boot, diagnose, slow, zap

FULL = "etcdserver: mvcc: database space exceeded"
LAST_START = f"W0301 18:30:00.000000   41 logs.go:138] Found kubelet problem: {FULL}"


def minikube_logs(bullet="", last_start="Last Start"):
    sections = {
        "Audit": ["| start | --driver=docker | minikube |"],
        last_start: ["Log file created at: 2026/03/01 18:29:00", LAST_START],
        "container status": ["0a1b2c3d4e5f6  9f8e7d6c5b4a3  2 minutes ago  Running  etcd  1"],
        "dmesg": ["[  +0.000004] overlayfs: no space left on device"],
        "etcd [0a1b2c3d4e5f]": [slow(4000, "110ms"), zap(4001, "compact tree index")],
        "etcd [f5e4d3c2b1a0]": [slow(10, "120ms"), zap(11, "compact tree index")],
        "storage-provisioner [112233445566]": ["panic: it broke", "", "goroutine 1 [running]:"],
    }
    return [line for title, lines in sections.items() for line in (f"{bullet}==> {title} <==", *lines, "")]


@pytest.mark.parametrize("options", [{}, {"bullet": "* "}, {"last_start": "Letzter Start"}])
def test_minikube_has_one_member_and_the_times_of_its_node(options):
    diagnosis = diagnose(minikube_logs(**options))
    assert ([member.name for member in diagnosis.members], alarms(diagnosis)) == (["etcd-minikube"], [])
    assert diagnosis.input.last.hour == 11


def test_minikubes_own_account_alone_gives_no_verdict():
    assert diagnose(minikube_logs()[:6]).verdict == "unknown"


def test_a_log_of_etcd_after_a_report_that_was_cut_short_is_read():
    assert diagnose([*minikube_logs()[:6], *boot("n1")]).members[0].name == "n1"


def test_a_dumps_resources_are_no_log():
    events = ["{", '    "kind": "EventList",', '    "items": [', "        {", f'            "message": "{FULL}"']
    events += ["        }", "    ]", "}"]
    start = "==== START logs for container etcd of pod kube-system/etcd-n1 ===="
    diagnosis = diagnose([*events, start, *boot("n1"), start.replace("START", "END")])
    assert (diagnosis.verdict, diagnosis.members[0].name) == ("ok", "n1")
    assert diagnose([*events, f"Error: {FULL}"]).findings[0].count == 1


@pytest.mark.parametrize(("pod", "counts"), [("kube-system/coredns-1", False), ("shop/cart-1", True)])
def test_a_dumps_pods_are_chosen_like_a_folders(pod, counts):
    lines = [f"==== START logs for container main of pod {pod} ====", f"[ERROR] cannot list: {FULL}"]
    assert bool(diagnose(lines).findings) == counts


def test_a_sidecar_says_nothing():
    assert read(f"[pod/etcd-cp1/etcd-metrics] {zap(0, 'failed', 'fatal')}") == []
