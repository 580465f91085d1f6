"""A procedure runs to its end, and no step of it costs data or evidence."""

import subprocess

import pytest

from etcdlogdoctor.remedies.shell import retried
from etcdlogdoctor.rulebook.load import BUILTIN
from tests.remedies.kit import PLATFORMS, actions, command, member, steps

LOST = {"quorum": "lost", "blame": False}
TWO_DOWN = (member(1), member(2, "down"), member(3, "down"))


def commands(planned):
    return "\n".join(step.command or "" for step in planned)


@pytest.mark.parametrize("platform", ["generic", "kubeadm", "k3s", "k0s", "openshift", "talos", "bitnami", "rke1"])
def test_the_copies_are_compared_before_one_is_restored(platform):
    done = actions(steps("restore-quorum", *TWO_DOWN, platform=platform, **LOST))
    assert done.index("check-database") < done.index("restore")


def test_a_newer_copy_on_a_damaged_member_can_be_restored():
    planned = steps("replace-member", member(1), member(2, "down"), quorum="lost")
    (other,) = (step for step in planned if "<newest-db>" in (step.command or ""))
    assert other.branch.endswith("another member is the newest")
    assert "--name=n1" in other.command


def test_the_others_rejoin_one_by_one_through_the_survivor():
    planned = steps("restore-quorum", *TWO_DOWN, **LOST)
    joins = [step for step in planned if step.action in ("add-member", "promote-member")]
    assert [(step.action, step.member) for step in joins] == [
        (action, name) for name in ("n2", "n3") for action in ("add-member", "promote-member")
    ]
    assert all("--endpoints=http://10.0.0.1:2379 " in step.command for step in joins)


def test_no_member_is_asked_after_a_restore_whose_survivor_is_unknown():
    members = (member(1), member(2), *(member(number, "down") for number in (3, 4, 5)))
    add = command(steps("restore-quorum", *members, **LOST), "add-member")
    assert "'<healthy-endpoint>'" in add
    assert "--learner" in add


def test_a_step_for_all_members_takes_no_value_that_holds_for_one():
    assert "'<data-dir>'" in command(steps("restore-quorum", *TWO_DOWN, voters=5, **LOST), "check-database")


def test_a_step_for_all_members_is_spelled_out_where_their_values_differ():
    looks = [step for step in steps("restore-quorum", *TWO_DOWN, **LOST) if step.action == "check-database"]
    assert [(step.member, step.command.split()[3]) for step in looks] == [
        (name, f"/data/{name}/member/snap/db") for name in ("n1", "n2", "n3")
    ]


def test_the_api_servers_are_stopped_for_a_restore():
    done = actions(steps("restore-cluster", *TWO_DOWN, platform="kubeadm", **LOST))
    assert done.index("stop-clients") < done.index("restore") < done.index("start-clients")


def test_a_removed_member_is_compared_before_its_data_is_set_aside():
    done = actions(steps("rejoin-member", member(1), member(2), member(3, "removed")))
    assert done.index("compare-revisions") < done.index("move-data")


def test_after_a_fork_every_copy_is_compared_and_the_loss_is_named():
    members = (member(2, "unknown"), member(3, "unknown"), member(1, "leader"))
    planned = steps("undo-forced-start", *members, irreplaceable=frozenset(members[:2]))
    assert sorted(step.member for step in planned if step.action == "check-database") == ["n1", "n2", "n3"]
    assert "other side" in next(step.erases for step in planned if step.action == "choose-side")
    kept = actions(planned)[actions(planned).index("choose-side") :]
    assert kept[kept.index("await-quorum") :].count("move-data") == 2
    assert [step.member for step in planned if step.action == "promote-member"][-2:] == ["n2", "n3"]


def test_a_member_that_alone_was_heard_is_the_survivor_and_the_one_asked():
    silent = (member(number, "unknown", has_log=False) for number in (2, 3))
    planned = steps("restore-quorum", *silent, member(1, "running"), quorum="unknown", values={"isolated": True})
    assert "/data/n1/" in command(planned, "restore")
    assert "10.0.0.1:2379" in command(planned, "verify")


def test_a_branch_names_the_same_member_in_all_of_its_steps():
    planned = steps("[{procedure: stop-member, on: member}, {procedure: defragment, branch: '{member} is large'}]")
    assert {step.branch for step in planned if step.action == "defragment"} == {"n3 is large"}


def test_hashes_are_compared_at_one_revision():
    assert '--rev="$revision"' in command(steps("check-hashes"), "check-hashes")


@pytest.mark.parametrize("platform", ["kubeadm", "openshift", "talos", "bitnami", "kubeblocks", "gardener"])
def test_the_log_is_saved_before_a_restart_deletes_it(platform):
    first, _, _ = command(steps("restart-member", platform=platform), "restart-etcd").partition(";")
    assert "log" in first
    assert " > " in first or first.startswith("tar ")


def test_a_restart_warns_while_another_member_is_down():
    assert actions(steps("restart-member", member(1), member(2, "down"), member(3)))[0] == "mind-quorum"
    assert "mind-quorum" not in actions(steps("restart-member", member(1), member(2), member(3)))


@pytest.mark.parametrize("platform", ["kubeadm", "openshift"])
def test_stopping_a_static_pod_waits_for_a_slow_kubelet(platform, tmp_path):
    stop = command(steps("stop-member", platform=platform), "stop-etcd")
    stubs = "tar() { :; }; mv() { :; }; mkdir() { :; }; sleep() { echo >> naps; }"
    slow_kubelet = 'crictl() { [ "$(wc -l < naps)" -ge 5 ] || echo 4f1c; }'
    subprocess.run(["sh", "-c", f"{stubs}; {slow_kubelet}; {stop}"], cwd=tmp_path, check=True)
    assert (tmp_path / "naps").read_text() == "\n" * 5


def test_verifying_waits_only_for_a_change():
    assert "sleep" in command(steps("start-member"), "verify")
    assert "sleep" not in command(steps("check-members"), "verify")


@pytest.mark.parametrize(("attempt", "status"), [('[ "$try" = 3 ]', 0), ("false", 1)])
def test_a_retried_command_fails_only_if_it_never_succeeds(attempt, status):
    assert subprocess.run(["sh", "-c", f"sleep() {{ :; }}; {retried(attempt)}"]).returncode == status


@pytest.mark.parametrize("fix", ["restart-member", "rejoin-member", "start-member"])
def test_bitnami_copies_the_data_before_a_pod_can_delete_it(fix):
    planned = steps(fix, platform="bitnami")
    assert planned[0].action == "copy-data"
    assert "ETCD_DISASTER_RECOVERY" in planned[1].command


def test_talos_wipes_only_what_holds_etcd():
    wipes = {
        step.branch: step.command for step in steps("replace-member", platform="talos") if step.action == "erase-data"
    }
    assert wipes["ETCD is a partition"].endswith("=ETCD")


def test_openshift_takes_a_current_backup_before_it_stops_the_survivor():
    script = commands(steps("restore-quorum", *TWO_DOWN, platform="openshift", **LOST))
    assert script.index("cluster-backup.sh --force") < script.index("disable-etcd.sh")


@pytest.mark.parametrize(("folder", "flag"), [("/data/k3s", " --data-dir=/data/k3s"), ("/var/lib/rancher/k3s", "")])
def test_k3s_resets_the_folder_that_it_copied(folder, flag):
    survivor = member(1, data_dir=f"{folder}/server/db/etcd")
    planned = steps("restore-quorum", survivor, *TWO_DOWN[1:], platform="k3s", **LOST)
    assert command(planned, "restore") == f"k3s server --cluster-reset{flag}"


def test_rke2_kills_no_workload_for_a_restart():
    assert "killall" not in commands(
        steps("[{procedure: restart-member}, {procedure: renew-certificates}]", platform="rke2")
    )


@pytest.mark.parametrize(
    ("changes", "unit"),
    [
        ({}, "etcd"),
        ({"data_dir": "/var/lib/etcd-events"}, "etcd-events"),
        ({"peer_urls": ("http://h:2480",)}, "'<etcd-unit>'"),
    ],
)
def test_systemd_stops_the_unit_of_this_member(changes, unit):
    planned = steps("stop-member", member(3, "down", **changes), platform="systemd")
    assert command(planned, "stop-etcd") == f"systemctl stop {unit}"


def test_a_peer_that_is_down_is_not_the_only_one_asked():
    writer, peer = member(1, peer_urls=(), client_urls=()), member(2, "down", has_log=False)
    assert "'<healthy-endpoint>'," in command(steps("check-status", writer, peer), "check-status")


def test_an_address_is_not_taken_for_a_name():
    peer = member(3, "down", name="10.0.0.3", has_log=False)
    assert "member add '<name>'" in command(steps("replace-member", member(1), member(2), peer), "add-member")


def test_a_quota_that_live_keys_fill_is_raised_before_the_alarm_is_cleared():
    planned = steps("reclaim-space", member(1, quota=1000), platform="kubeadm", blame=False)
    assert actions(planned).index("raise-quota") < actions(planned).index("disarm")
    assert "--quota-backend-bytes=2000" in command(planned, "raise-quota")


@pytest.mark.parametrize("platform", PLATFORMS)
def test_each_member_gets_a_snapshot_of_its_own(platform):
    planned = steps("back-up-each", member(1), member(2), member(3), platform=platform)
    saved = {(step.text, step.command): step.member for step in planned if step.action == "back-up-member"}
    assert list(saved.values()) == ["n1", "n2", "n3"]
    assert all(name in script or f"n {name}," in text for (text, script), name in saved.items())


def test_kubeblocks_says_that_a_replacement_may_stall():
    assert "may stall" in steps("replace-member", platform="kubeblocks")[0].text


def test_no_step_sends_the_reader_to_look_up_another_procedure():
    assert not [
        path.name
        for path in BUILTIN.rglob("*.yaml")
        if "etcdlogdoctor explain" in " ".join(path.read_text("utf-8").split())
    ]


def test_a_member_that_cannot_take_a_new_address_is_replaced():
    assert "remove-member" in actions(steps("change-address", platform="k3s"))
