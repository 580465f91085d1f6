"""Break a kubeadm control plane, run the report's commands as printed, and check that kubectl finds its objects."""

import pytest

from tests.lab.kubeadm import faults
from tests.lab.kubeadm.control_plane import ControlPlane, reason_to_skip
from tests.lab.machines import MOVED, MachineOperator
from tests.lab.waiting import wait_for_success, wait_until

pytestmark = pytest.mark.kubeadm

GONE = {"they are only down or cut off, with their data intact": False, ".*a majority is permanently lost": True}
REPAIRS = [
    (faults.damaged_member, {}, "add-member"),
    (faults.removed_member, {}, "add-member"),
    (faults.two_nodes_dead, GONE, "restore"),
    (faults.quota_of_history, {}, "disarm"),
    (faults.quota_of_live_objects, {}, "raise-quota"),
    (faults.expired_api_server_certificate, {}, "renew-certificates"),
    (faults.expired_peer_certificate, {}, "renew-certificates"),
    (faults.restore_under_the_api_server, {"the members agree": True}, "start-clients"),
    (faults.changed_address, MOVED, "update-member"),
]


class NodeOperator(MachineOperator):
    def run(self, command, step, member):
        if "crictl exec" in command:
            running = wait_until(lambda: self.cluster.running, "a node where etcd runs", timeout=240, interval=2)
            return running[0].run(command, check=False)
        return super().run(command, step, member)


@pytest.fixture
def plane(etcd, tmp_path):
    if reason := reason_to_skip(etcd):
        pytest.skip(reason)
    with ControlPlane(etcd) as plane:
        plane.boot().kubectl(f"create configmap {faults.OBJECT} --from-literal=value=kept")
        plane.kubectl("create configmap later")  # so that a damaged record is not the last
        yield plane
        plane.diagnose(plane, tmp_path / "after")


def repair(plane, report, known):
    assert report["platform"] == "kubeadm"
    done = NodeOperator(plane, report["findings"][0], known).follow().done

    plane.wait_for_api()
    assert plane.kubectl(f"get configmap {faults.OBJECT} -o jsonpath={{.data.value}}").stdout == "kept"
    plane.kubectl("create configmap after-the-repair")
    wait_until(lambda: "after-the-repair" in plane.cached_config_maps(), "the API server's cache", interval=2)
    assert faults.UNDONE not in plane.cached_config_maps()
    assert sorted(plane.voters()) == ["cp1", "cp2", "cp3"]
    wait_for_success(lambda: plane.etcdctl("endpoint health --cluster"), "healthy members", interval=2)
    return done


@pytest.mark.parametrize(("fault", "known", "action"), REPAIRS, ids=[fault.__name__ for fault, _, _ in REPAIRS])
def test_the_printed_commands_repair_the_control_plane(plane, fault, known, action, tmp_path):
    assert plane.diagnose(plane, tmp_path / "before")[1] == 0
    report, _ = plane.diagnose(fault(plane), tmp_path / "broken")
    assert action in repair(plane, report, known)


@pytest.mark.parametrize(("side", "action"), [("cp3", "choose-side"), ("cp1 and cp2", "remove-member")])
def test_either_side_of_a_forced_start_can_be_kept(plane, side, action, tmp_path):
    report, _ = plane.diagnose(faults.forced_start(plane), tmp_path / "broken")
    assert action in repair(plane, report, {f"the data of {side} is the one .*": True, "the data of .*": False})
    assert "force-new-cluster" not in plane["cp3"].run("cat /etc/kubernetes/manifests/etcd.yaml").stdout


def test_the_control_plane_is_restored_from_the_member_that_the_reader_names(plane, tmp_path):
    report, _ = plane.diagnose(faults.forced_start(plane), tmp_path / "broken", "--survivor=cp1")
    assert "restore" in repair(plane, report, {})


def test_what_collect_gathers_shows_the_fault_and_then_its_end(plane, tmp_path):
    report, _ = plane.diagnose(faults.damaged_member(plane), tmp_path / "broken", collected=True)
    assert "add-member" in repair(plane, report, {})
    assert plane.diagnose(plane, tmp_path / "repaired", collected=True)[1] == 0
