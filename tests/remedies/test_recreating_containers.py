"""The command that changes a container's settings, run on a stand-in. tests/lab/docker runs it under a real Docker."""

import json
import subprocess
import sys

import pytest

from tests.remedies.kit import command, steps

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the commands are for GNU's sed and grep")
DOCKER = r"""sleep() { :; }
curl() { cat > posted; }
docker() {
  case $1$3 in
    inspect*Status*) echo "$STATE";;
    inspect*Config*) printf '%s@"Image":"old"}' "$(cat config)";;
    inspect) cat config;;
    *) echo "$1" >> calls; [ "$1" != "$FAILS" ];;
  esac
}
"""


def end_forced_start(folder, config, state="running", fails=""):
    """The exit status, the commands that Docker got, and the settings of the new container."""
    (folder / "config").write_text(json.dumps(config, separators=(",", ":")).replace(":true", ": true"))
    (folder / "calls").touch()
    script = (
        f"STATE={state} FAILS={fails}; {DOCKER}{command(steps('end-forced-start', platform='docker'), 'edit-config')}"
    )
    status = subprocess.run(["sh", "-c", script], cwd=folder, capture_output=True).returncode
    posted = json.loads((folder / "posted").read_text()) if (folder / "posted").exists() else None
    return status, (folder / "calls").read_text().split(), posted


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ({"Cmd": ["--force-new-cluster", "--name=a"]}, {"Cmd": ["--force-new-cluster=false", "--name=a"]}),
        ({"Cmd": ["-force-new-cluster=true"]}, {"Cmd": ["--force-new-cluster=false"]}),
        ({"Cmd": ["etcd --force-new-cluster --name a\n"]}, {"Cmd": ["etcd --force-new-cluster=false --name a\n"]}),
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


@pytest.mark.parametrize("config", [{"AutoRemove": True}, {"Cmd": ["--config-file=/a"]}, {"Subpath": "etcd"}])
def test_a_container_that_cannot_be_made_again_is_not_even_stopped(tmp_path, config):
    assert end_forced_start(tmp_path, config | {"Env": ["A=b"]}) == (1, [], None)


def test_a_setting_that_could_not_be_made_is_not_passed_over(tmp_path):
    assert end_forced_start(tmp_path, {"Env": None}) == (1, ["stop", "logs"], None)


def test_a_container_that_docker_would_delete_is_not_stopped(tmp_path):
    (tmp_path / "config").write_text('"AutoRemove": true')
    subprocess.run(["sh", "-c", DOCKER + command(steps("stop-member", platform="docker"), "stop-etcd")], cwd=tmp_path)
    assert not (tmp_path / "calls").exists()


def test_rke_keeps_its_own_containers():
    assert command(steps("end-forced-start", platform="rke1"), "edit-config") == "rke up"
