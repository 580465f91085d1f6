"""The commands that change a setting, run on files. tests/lab/systemd runs them under a real systemd."""

import shutil
import subprocess
import sys

import pytest

from etcdlogdoctor.remedies.situation import Collected
from tests.remedies.kit import command, member, steps

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the commands are for GNU's sed and grep")
LIST = ",".join(f"n{number}=http://10.0.0.{number}:2380" for number in (1, 2, 3))
ENTRIES = Collected(member_lists=({one.id: one.peer_urls for one in map(member, (1, 2, 3))},))
SYSTEMCTL = r"""systemctl() {
  case $3 in *ExecStart*) echo "ExecStart={ path=$PWD/etcd ; argv[]=$(tr -d '\\\n' < unit) ; pid=0 }";; esac
  case $3 in *FragmentPath*) echo "FragmentPath=$PWD/unit";; esac
  case $3 in *EnvironmentFiles*) printf 'EnvironmentFiles=%s (ignore_errors=yes)\n' "$PWD/env" "$PWD/missing";; esac
  [ "$1" != daemon-reload ] || cp unit loaded
  [ "$1" != cat ] || cat unit
}
"""


def run(folder, script, files):
    for name, text in files.items():
        (folder / name).write_text(text)
    if "etcd" not in files:
        shutil.copy(shutil.which("true"), folder / "etcd")
    script = script.replace("/etc/", f"{folder}/")
    done = subprocess.run(["sh", "-c", SYSTEMCTL + script], cwd=folder, capture_output=True, text=True, input="")
    return done, {name: (folder / name).read_text() for name in files}


def join(folder, **files):
    return run(folder, command(steps("configure-join", platform="systemd", collected=ENTRIES), "configure-join"), files)


def test_variables_go_to_the_end_of_the_last_environment_file(tmp_path):
    done, files = join(tmp_path, unit="etcd", env="# --config-file=/x\nETCD_INITIAL_CLUSTER_STATE=new")
    assert done.returncode == 0
    assert files["env"].split()[-2:] == ["ETCD_INITIAL_CLUSTER_STATE=existing", f"ETCD_INITIAL_CLUSTER={LIST}"]


def test_with_no_environment_file_they_go_to_a_drop_in(tmp_path):
    join(tmp_path, unit="etcd")
    written = (tmp_path / "systemd/system/etcd.service.d/zz-settings.conf").read_text()
    assert f"[Service]\nEnvironment=ETCD_INITIAL_CLUSTER={LIST}\n" in written


@pytest.mark.parametrize("old", ["=a=http://a:1", " a=http://a:1", '="a=http://a:1, b=http://b:1"', " '${PEERS}'"])
def test_a_flag_is_changed_where_it_stands_and_gets_no_variable(tmp_path, old):
    unit = "etcd --initial-cluster-token t \\\n  --initial-cluster{} \\\n  --name n3\n"
    _, files = join(tmp_path, unit=unit.format(old), env='ARGS="--initial-cluster-state new"\n')
    assert files == {"unit": unit.format(f"={LIST}"), "env": 'ARGS="--initial-cluster-state=existing"\n'}


def test_a_flag_with_no_value_does_not_swallow_the_next(tmp_path):
    script = command(steps("end-forced-start", platform="systemd"), "edit-config")
    _, files = run(tmp_path, script, {"unit": "etcd --force-new-cluster --name n3"})
    assert files["unit"] == "etcd --force-new-cluster=false --name n3"


def test_systemd_does_not_keep_the_forced_start_for_the_next_restart(tmp_path):
    script = command(steps("end-forced-start", platform="systemd"), "edit-config")
    _, files = run(tmp_path, script, {"unit": "etcd --force-new-cluster", "loaded": ""})
    assert files["loaded"] == "etcd --force-new-cluster=false"


def test_a_configuration_file_outranks_the_rest(tmp_path):
    before = {"unit": f"etcd --config-file {tmp_path}/config", "env": "", "config": "initial-cluster: a\nname: n3"}
    _, files = join(tmp_path, **before)
    assert files.pop("config").split() == [
        "name:",
        "n3",
        "initial-cluster-state:",
        "existing",
        "initial-cluster:",
        LIST,
    ]
    assert files.items() < before.items()


def test_the_files_are_kept_as_they_were_before_the_first_change(tmp_path):
    before = {"unit": "etcd --initial-cluster-state new --initial-cluster a=b", "env": "ETCD_NAME=n3"}
    join(tmp_path, **before)
    (kept,) = tmp_path.glob("etcd-settings.*.tar")
    assert run(tmp_path, f"tar -xPf {kept}; cat unit env", {})[0].stdout == "".join(before.values())


def test_nothing_is_changed_without_a_copy(tmp_path):
    script, before = command(steps("end-forced-start", platform="systemd"), "edit-config"), "etcd --force-new-cluster"
    done, files = run(tmp_path, f"tar() {{ false; }}; {script}", {"unit": before})
    assert (done.returncode, files["unit"]) == (1, before)


def test_a_link_stays_a_link(tmp_path):
    (tmp_path / "unit").symlink_to("shipped")
    _, files = join(tmp_path, shipped="etcd --initial-cluster-state new")
    assert files["shipped"] == "etcd --initial-cluster-state=existing"


@pytest.mark.parametrize(
    "before",
    [
        {"unit": "etcd", "env": "", "etcd": "#!/bin/sh\ndocker run etcd --initial-cluster-state=new\n"},
        {"unit": "etcd --config-file=${FILE}", "env": ""},
        {"unit": "etcd --config-file=config", "config": '{"name": "n3"}'},
        {"unit": "etcd --config-file=config", "config": "name: n3\ninitial-cluster-state:\n  new\n"},
    ],
)
def test_a_command_that_cannot_know_stops_and_changes_nothing(tmp_path, before):
    done, files = join(tmp_path, **before)
    assert (done.returncode, files) == (1, before)
    assert "make this change by hand" in done.stderr


@pytest.mark.parametrize(("address", "status", "after"), [("10.0.0.3", 0, "10.0.0.9"), ("10.0.0.30", 1, "10.0.0.30")])
def test_a_new_address_takes_the_place_of_the_old_one(tmp_path, address, status, after):
    script = command(steps("change-address", platform="systemd"), "edit-config").replace("<new-address>", "10.0.0.9")
    setting = "ETCD_LISTEN_CLIENT_URLS=http://{}:2379,http://127.0.0.1:2379"
    done, files = run(tmp_path, script, {"unit": "etcd", "env": setting.format(address)})
    assert (done.returncode, files["env"]) == (status, setting.format(after))


def test_a_name_from_the_log_does_not_reach_sed():
    hostile = (member(1, "leader", name="a~e touch x;#"), member(2), member(3, "down"))
    planned = steps("configure-join", *hostile, platform="systemd", collected=ENTRIES)
    assert "initial-cluster=<printed-cluster>" in command(planned, "configure-join")


@pytest.mark.parametrize(
    ("unit", "status"),
    [("k3s server --server https://a:6443", 0), ("k3s server\n# --server x", 1), ("k3s --server x --cluster-init", 1)],
)
def test_k3s_does_not_start_a_server_that_would_found_a_cluster(tmp_path, unit, status):
    script = command(steps("replace-member", platform="k3s"), "configure-join")
    assert run(tmp_path, script, {"unit": unit})[0].returncode == status


@pytest.mark.parametrize(("files", "is_started"), [(["snap/db", "wal/0.wal"], True), (["snap/db"], False), ([], False)])
def test_the_wal_is_replayed_only_where_there_is_one(tmp_path, files, is_started):
    for name in files:
        (tmp_path / "member" / name).parent.mkdir(parents=True)
        (tmp_path / "member" / name).touch()
    planned = steps("replay-wal", member(1), member(2, "down", data_dir=str(tmp_path)), platform="systemd")
    done, _ = run(tmp_path, f"systemctl() {{ echo $1; }}; sleep() {{ :; }}; {command(planned, 'replay-wal')}", {})
    assert ("start" in done.stdout.split()) == is_started
