"""Break a kubeadm control plane, run the report's commands as printed, and check that kubectl finds its objects."""

import json
import re
import shutil

import pytest

from tests.lab.kubeadm import faults
from tests.lab.kubeadm.control_plane import QUOTA, ControlPlane, reason_to_skip
from tests.lab.on_call import Operator
from tests.lab.verdict import analyze
from tests.lab.waiting import wait_for_success

pytestmark = pytest.mark.kubeadm

GONE = {"they are only down or cut off, with their data intact": False, ".*a majority is gone for good": True}
MOVED = {"its peers can go on using the address that they know": False, "its address has changed for good": True}
REPAIRS = [
    (faults.damaged_member, {}, "add-member"),
    (faults.removed_member, {}, "add-member"),
    (faults.two_nodes_dead, GONE, "restore"),
    (faults.quota_of_history, {}, "disarm"),
    (faults.quota_of_live_objects, {}, "raise-quota"),
    (faults.expired_api_server_certificate, {}, "renew-certificates"),
    (faults.changed_address, MOVED, "update-member"),
]


class NodeOperator(Operator):
    """Types each command on the node that the step names, and any other on cp1."""

    def __init__(self, plane, finding, known):
        super().__init__(plane, finding)
        self._known = known  # what only a look at the machines can tell

    def run(self, command, step, member):
        is_local = member and re.search(rf"\bOn ({member.name}|each|every member|the survivor)", step["text"])
        return (member if is_local else self.cluster["cp1"]).run(command, check=False)

    def _judge(self, condition):
        answers = [answer for wording, answer in self._known.items() if re.fullmatch(wording, condition)]
        return answers[0] if answers else super()._judge(condition)

    def _look_up(self, name, member):
        own = {"new-address": lambda: member.address, "larger-quota": lambda: 2 * QUOTA}
        return own[name]() if name in own else super()._look_up(name, member)

    def _quota(self):
        return QUOTA

    def _by_hand(self, step, member):
        assert step["action"] in ("check-machines", "mind-quorum", "replay-wal"), f"no command for: {step['text']}"


@pytest.fixture
def plane(etcd):
    if reason := reason_to_skip(etcd):
        pytest.skip(reason)
    with ControlPlane(etcd) as plane:
        plane.boot().kubectl(f"create configmap {faults.OBJECT} --from-literal=value=kept")
        plane.kubectl("create configmap later")  # so that a damaged record is not the last
        yield plane


@pytest.mark.parametrize(("fault", "known", "action"), REPAIRS, ids=[fault.__name__ for fault, _, _ in REPAIRS])
def test_the_printed_commands_repair_the_control_plane(plane, fault, known, action, tmp_path):
    for node in fault(plane):
        for log in (*node.logs(), *node.logs("kube-apiserver")):
            copy = tmp_path / "logs" / log.relative_to(node.root / "var/log")
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(log, copy)
    report, _ = analyze([tmp_path / "logs"])
    (tmp_path / "report.json").write_text(json.dumps(report, indent=1))
    assert report["platform"] == "kubeadm"

    assert action in NodeOperator(plane, report["findings"][0], known).follow().done

    plane.wait_for_api()
    assert plane.kubectl(f"get configmap {faults.OBJECT} -o jsonpath={{.data.value}}").stdout == "kept"
    plane.kubectl("create configmap after-the-repair")
    assert sorted(plane.voters()) == ["cp1", "cp2", "cp3"]
    wait_for_success(lambda: plane.etcdctl("endpoint health --cluster"), "healthy members", interval=2)
