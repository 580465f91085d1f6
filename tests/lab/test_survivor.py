"""The rare branches, in which the reader names the member to restore from and follows the plan that this prints."""

import time

import pytest

from tests.lab.cluster import Cluster
from tests.lab.host import Host
from tests.lab.on_call import Operator
from tests.lab.verdict import analyze

pytestmark = pytest.mark.lab


@pytest.fixture
def cluster(etcd):
    with Host(etcd) as host:
        yield Cluster(host, etcd)


def restore_from(cluster, survivor, logs, rule):
    first = analyze(logs)[0]["findings"][0]
    assert first["rule"] == rule
    # Where the logs show both sides of a fork, the step that chooses one names the flag.
    offers = {"again with --survivor", f"--survivor {survivor.name} '<logs>'", "--survivor '<best-member>' '<logs>'"}
    assert any(offer in f"{step['text']} {step['command']}" for step in first["remediation"] for offer in offers)

    Operator(cluster, analyze(["--survivor", survivor.name, *logs])[0]["findings"][0]).follow()
    cluster.wait_healthy()
    assert cluster.lost_keys() == []
    assert len(cluster.ask("member", "list")["members"]) == len(cluster.running) == 3


def test_one_member_has_the_data_and_two_were_founded_anew(cluster):
    cluster.boot()
    *emptied, survivor = cluster
    survivor.stop()
    for member in emptied:
        member.kill().wipe().lose_log()
    for member in emptied:
        member.start(initial_cluster_token="another")
    for member in emptied:
        member.wait_ready()
    survivor.start().wait_for("cluster ID mismatch")
    time.sleep(8)
    restore_from(cluster, survivor, [member.log for member in cluster], "cluster-id-mismatch")


def test_no_two_members_have_the_same_data(cluster):
    cluster.boot(experimental_corrupt_check_time="3s")
    survivor, *others = cluster
    for member, value in zip(others, (b"value-X", b"value-Y"), strict=True):
        database = member.stop().data_dir / "member/snap/db"
        database.write_bytes(database.read_bytes().replace(b"value-5", value))
    for member in others:
        member.start()
    survivor.wait_for("alarm CORRUPT raised|alarm raised", timeout=60)
    restore_from(cluster, survivor, [member.log for member in cluster], "data-inconsistency")


def test_the_log_of_a_forced_member_shows_none_of_the_former_ones(cluster, tmp_path):
    cluster.boot()
    survivor, *others = cluster
    survivor.stop()
    for member in others:
        member.kill()
    survivor.lose_log()
    survivor.start(force_new_cluster="true").wait_ready().correct_flags["force_new_cluster"] = None
    # As after a snapshot, when a start no longer replays their entries.
    lines = survivor.log.read_text().splitlines(keepends=True)
    kept = [line for line in lines if not any(one.ids[-1] in line or "switched to conf" in line for one in others)]
    (excerpt := tmp_path / "n1.log").write_text("".join(kept))
    restore_from(cluster, survivor, [excerpt], "force-new-cluster")
