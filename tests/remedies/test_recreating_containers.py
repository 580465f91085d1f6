"""The command that changes a container's settings, run on a stand-in. tests/lab/docker runs it under a real Docker."""

import json
import subprocess
import sys

import pytest

from tests.remedies.kit import actions, command, steps

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the commands are for GNU's sed and grep")
DOCKER = r"""sleep() { :; }
curl() { cat > posted; }
docker() {
  case $1$3 in
    inspect*Status*) echo "$STATE";;
    inspect*Path*) echo "$RUNS";;
    inspect*Config*) printf '%s@"Image":"old"}' "$(cat config)";;
    inspect) cat config;;
    *) echo "$1" >> calls; [ "$1" != "$FAILS" ];;
  esac
}
"""


def end_forced_start(folder, config, state="running", fails="", runs="/bin/etcd []"):
    """The exit status, the commands that Docker got, and the settings of the new container."""
    (folder / "config").write_text(json.dumps(config, separators=(",", ":")).replace(":true", ": true"))
    (folder / "calls").touch()
    change = command(steps("end-forced-start", platform="docker"), "edit-config")
    script = f"exec 2> said; STATE={state} FAILS={fails} RUNS='{runs}'; {DOCKER}{change}"
    status = subprocess.run(["sh", "-c", script], cwd=folder, capture_output=True).returncode
    posted = json.loads((folder / "posted").read_text()) if (folder / "posted").exists() else None
    return status, (folder / "calls").read_text().split(), posted


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ({"Cmd": ["--force-new-cluster", "--name=a"]}, {"Cmd": ["--force-new-cluster=false", "--name=a"]}),
        ({"Cmd": ["-force-new-cluster=true"]}, {"Cmd": ["--force-new-cluster=false"]}),
        ({"Env": ["ETCD_FORCE_NEW_CLUSTER=1", "A=b"]}, {"Env": ["ETCD_FORCE_NEW_CLUSTER=false", "A=b"]}),
        ({"Env": ["A=b"]}, {"Env": ["ETCD_FORCE_NEW_CLUSTER=false", "A=b"]}),
    ],
)
def test_a_setting_is_changed_where_it_stands(tmp_path, before, after):
    assert end_forced_start(tmp_path, before)[2] == after | {"Image": "old"}


@pytest.mark.parametrize(("state", "ending"), [("running", ["rename", "start"]), ("exited", ["rm", "rename"])])
def test_the_new_container_runs_only_if_the_old_one_did(tmp_path, state, ending):
    status, calls, _ = end_forced_start(tmp_path, {"Env": ["A=b"]}, state)
    assert (status, calls[-2:]) == (0, ending)


@pytest.mark.parametrize("fails", ["stop", "logs", "commit", "port"])
def test_the_old_container_stays_unless_it_was_saved_and_the_new_one_exists(tmp_path, fails):
    status, calls, _ = end_forced_start(tmp_path, {"Env": ["A=b"]}, fails=fails)
    assert (status, calls[-1]) == (1, fails)


@pytest.mark.parametrize("config", [{"Cmd": ["--config-file=/a"]}, {"Subpath": "etcd"}])
def test_a_container_that_cannot_be_made_again_is_not_even_stopped(tmp_path, config):
    assert end_forced_start(tmp_path, config | {"Env": ["A=b"]}) == (1, [], None)
    assert "docker cp" in (tmp_path / "said").read_text()


@pytest.mark.parametrize("runs", ["/start.sh []", 'sh ["-c","etcd --force-new-cluster; x"]', '/entry.sh ["/bin/etcd"]'])
def test_a_script_that_may_hold_the_flag_is_not_taken_for_changed(tmp_path, runs):
    assert end_forced_start(tmp_path, {"Env": ["A=b"]}, runs=runs) == (1, [], None)


def test_the_script_of_bitnami_reads_the_variables(tmp_path):
    runs = '/opt/bitnami/scripts/etcd/entrypoint.sh ["/opt/bitnami/scripts/etcd/run.sh"]'
    assert end_forced_start(tmp_path, {"Env": ["A=b"]}, runs=runs)[0] == 0


def test_a_setting_that_could_not_be_made_is_not_passed_over(tmp_path):
    assert end_forced_start(tmp_path, {"Env": None}) == (1, ["stop", "logs"], None)


@pytest.mark.parametrize("setting", ['"AutoRemove": true,', '"Tmpfs": {', '"Type": "tmpfs",'])
@pytest.mark.parametrize("procedure", ["stop-member", "edit-config", "raise-quota"])
def test_a_container_whose_data_could_go_with_it_is_not_stopped(tmp_path, procedure, setting):
    (tmp_path / "config").write_text(setting)
    step = next(step for step in steps(procedure, platform="docker") if "docker stop" in (step.command or ""))
    script = f"RUNS='etcd []'; {DOCKER}{step.command}"
    done = subprocess.run(["sh", "-c", script], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode and not (tmp_path / "calls").exists()
    assert "first save a snapshot" in step.text + done.stderr


def test_the_data_is_copied_out_before_a_container_is_made_again_by_hand():
    planned = steps("edit-config", platform="docker")
    assert actions(planned)[:3] == ["stop-etcd", "copy-data", "edit-config"]
    assert "docker cp -a '<container>':/data/n3 " in command(planned, "copy-data")


def test_a_member_that_had_crashed_is_started_at_its_new_address():
    start = next(step for step in steps("change-address", platform="docker") if step.action == "restart-etcd")
    assert "Skip" not in start.text


def test_docker_exec_names_its_host():
    assert "on the host of n1" in steps("check-members", platform="docker")[0].text


def test_rke_keeps_its_own_containers():
    assert command(steps("end-forced-start", platform="rke1"), "edit-config") == "rke up"
