"""Break etcd under a real systemd, run the report's commands as printed, and check that the cluster has its keys."""

import pytest

from tests.lab.machines import MachineOperator
from tests.lab.systemd import faults
from tests.lab.systemd.servers import Servers, reason_to_skip

pytestmark = pytest.mark.systemd

DOWN = {"they are only down or cut off, with their data intact": True, ".*a majority is permanently lost": False}
GONE = {wording: not answer for wording, answer in DOWN.items()}
REPAIRS = [
    (faults.damaged_member, {}, "add-member"),
    (faults.removed_member, {}, "add-member"),
    (faults.two_members_stopped, DOWN, "start-etcd"),
    (faults.two_members_damaged, GONE, "restore"),
    (faults.quota_of_history, {}, "disarm"),
    (faults.quota_of_live_keys, {}, "raise-quota"),
    (faults.forced_start, {}, "edit-config"),
]


@pytest.fixture
def servers(etcd, tmp_path):
    if reason := reason_to_skip():
        pytest.skip(reason)
    with Servers(etcd) as servers:
        servers.boot().etcdctl(f"put {faults.KEY} kept")
        servers.etcdctl("put later kept")  # so that a damaged record is not the last
        yield servers
        servers.diagnose(servers, tmp_path / "after")


def repair(servers, report, known):
    assert report["platform"] == "systemd"
    done = MachineOperator(servers, report["findings"][0], known).follow().done

    servers.wait_healthy()
    assert sorted(servers.voters()) == ["n1", "n2", "n3"]
    for server in servers:
        assert server.run("systemctl is-active etcd", check=False).stdout == "active\n"
        assert server.run(f"etcdctl get {faults.KEY} --print-value-only").stdout == "kept\n"
        server.run("etcdctl put after-the-repair written")
    return done


@pytest.mark.parametrize(("fault", "known", "action"), REPAIRS, ids=[fault.__name__ for fault, _, _ in REPAIRS])
def test_the_printed_commands_repair_the_cluster(servers, fault, known, action, tmp_path):
    report, _ = servers.diagnose(fault(servers), tmp_path / "broken")
    assert action in repair(servers, report, known)


@pytest.mark.parametrize("way", ["flags", "config-file", "Environment"])
def test_a_member_is_replaced_wherever_its_settings_are(servers, way, tmp_path):
    servers["n2"].move_settings(way)
    servers.wait_healthy()
    report, _ = servers.diagnose(faults.damaged_member(servers), tmp_path / "broken")
    assert "configure-join" in repair(servers, report, {})


def test_the_cluster_is_restored_from_the_member_that_the_reader_names(servers, tmp_path):
    report, _ = servers.diagnose(faults.forced_start(servers), tmp_path / "broken", "--survivor=n1")
    assert "restore" in repair(servers, report, {})


def test_what_collect_gathers_shows_the_fault_and_then_its_end(servers, tmp_path):
    report, _ = servers.diagnose(faults.damaged_member(servers), tmp_path / "broken", collected=True)
    assert "add-member" in repair(servers, report, {})
    assert servers.diagnose(servers, tmp_path / "repaired", collected=True)[1] == 0
