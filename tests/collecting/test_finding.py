"""The script finds etcd and its log however it runs."""

import gzip
import json
import os
import socket

import pytest

from etcdlogdoctor import analyze
from tests.collecting.kit import (
    CONTAINER,
    CURL,
    ETCDCTL,
    FLAGS,
    HEALTHY,
    PKI,
    POD,
    REFUSED,
    TLS,
    diagnosed,
    in_pod,
    journal,
    losses,
    manifest,
    notes,
    process,
    serving,
)
from tests.collecting.node import files_in
from tests.logs import boot, fatal, log, zap
from tests.readings.kit import ENDPOINTS

DAMAGED = log([*boot("n1"), *boot("n1", 60, leader=None)[:1], fatal(61, "walpb: crc mismatch")])
CONFIG = f"""# a comment
name: 'n1'
data-dir: /var/lib/etcd  # another
advertise-client-urls: "{ENDPOINTS["n1"]}"
initial-advertise-peer-urls: https://10.0.0.1:2380
log-outputs: [stderr, /srv/log/n1.log]
"""


def settings_in(files, number=1):
    return set(files[f"etcd-{number}/settings.txt"].splitlines())


def assert_fine(archive, platform):
    diagnosis = analyze(archive)
    assert (diagnosis.verdict, diagnosis.platform, losses(diagnosis)) == ("ok", platform, "")
    assert next((one.name, one.has_log, one.node) for one in diagnosis.members) == ("n1", True, "cp1")
    assert "etcd-2/settings.txt" not in files_in(archive)


def test_a_process_with_flags_and_variables(any_node):
    file = any_node.write("/srv/out.log", HEALTHY)
    variables = [f"ETCD_ADVERTISE_CLIENT_URLS={ENDPOINTS['n1']}", "ETCD_DATA_DIR=/var/lib/etcd"]
    process(any_node, "--debug", "-name", "n1", FLAGS[3], environment=variables, output=file)
    any_node.program("etcdctl", ETCDCTL)
    archive = any_node.collect()
    assert settings_in(files_in(archive)) == set(FLAGS)
    assert_fine(archive, "generic")
    assert analyze(archive).cluster.spare == 1


def test_a_configuration_file_outweighs_flags(any_node):
    serving(any_node, flags=["--name=ignored", "--config-file", "/etc/etcd.yml"])
    any_node.write(
        "/etc/etcd.yml",
        f"{CONFIG}peer-transport-security:\n  key-file: /k\nclient-transport-security:\n  key-file: /c\n",
    )
    files = files_in(any_node.collect())
    assert settings_in(files) > {*FLAGS, "--peer-key-file=/k", "--key-file=/c"}
    assert files["logs/srv/log/n1.log"] == HEALTHY.decode()


def test_rotated_logs(any_node):
    serving(any_node)
    any_node.write("/srv/log/n1.log.1", "older\n")
    any_node.write("/srv/log/n1.log.2.gz", gzip.compress(b"oldest\n"))
    any_node.write("/srv/log/n1-2026-02-01T10-00-00.000.log", "by etcd\n")
    any_node.write("/srv/log/n10.log", "another's\n")
    logs = {text for name, text in files_in(any_node.collect()).items() if name.startswith("logs/")}
    assert logs == {HEALTHY.decode(), "older\n", "oldest\n", "by etcd\n"}


def test_a_log_that_was_deleted(node):
    file = node.write("/srv/out.log", HEALTHY)
    with file.open("a") as handle:
        file.unlink()
        process(node, *FLAGS, output=f"/proc/{os.getpid()}/fd/{handle.fileno()}")
        assert files_in(node.collect())["logs/proc/100/fd/2"] == HEALTHY.decode()


def test_output_through_a_pipe(node, spawn):
    """Only the file with etcd's lines is taken, of those that the reader writes."""
    file, other = node.write("/srv/out.log", HEALTHY), node.write("/srv/other.log", "a shop's orders\n")
    reader = spawn(f"exec cat >>{file} 3>>{other}")
    process(node, *FLAGS)
    writer = spawn("exec sleep 120", stdout=reader.stdin, stderr=reader.stdin)
    node.link("/proc/100/fd", f"/proc/{writer.pid}/fd")
    node.link(f"/proc/{reader.pid}", f"/proc/{reader.pid}")
    logs = [text for name, text in files_in(node.collect()).items() if name.startswith("logs/")]
    assert logs == [HEALTHY.decode()]


def test_output_to_the_journal_of_any_unit(node):
    with socket.socket(socket.AF_UNIX) as unconnected:
        output = f"/proc/{os.getpid()}/fd/{unconnected.fileno()}"
        process(node, *FLAGS, output=output, cgroup="/system.slice/store.service")
        journal(node, "store", HEALTHY)
        assert "ready to serve" in files_in(node.collect())["logs/journal/store.service.log"]


def test_a_unit_whose_etcd_is_dead(any_node):
    unit = "[Service]\nEnvironmentFile=-/etc/default/%p\nExecStart=/opt/etcd \\\n  --name ${SLOT} \\\n  --data-dir '/var/lib/etcd'\n"
    any_node.write("/lib/systemd/system/etcd3.service", unit)
    any_node.write("/etc/default/etcd3", f'SLOT=n1\n#ETCD_NAME=old\nETCD_ADVERTISE_CLIENT_URLS="{ENDPOINTS["n1"]}"')
    drop_in = '[Service]\nEnvironment="ETCD_INITIAL_ADVERTISE_PEER_URLS=https://10.0.0.1:2380"\n'
    any_node.write("/etc/systemd/system/etcd3.service.d/peer.conf", drop_in)
    any_node.program("curl", REFUSED)
    journal(any_node, "etcd3", DAMAGED)
    archive = any_node.collect()
    assert settings_in(files_in(archive)) == set(FLAGS)
    diagnosis = analyze(archive)
    assert (diagnosis.findings[0].id, diagnosis.platform) == ("wal-corrupt:n1", "systemd")
    stop = next(step for step in diagnosis.findings[0].remediation if step.action == "stop-etcd")
    assert stop.command == "systemctl stop etcd3"
    assert "n1 (node cp1)" in stop.text


@pytest.mark.parametrize(
    ("flags", "is_enabled"),
    [("--name=n1 --data-dir=/var/lib/etcd/default", True), ("--listen-client-urls=http://10.0.0.1:9", False)],
)
def test_a_unit_that_is_not_used_is_passed_over(node, flags, is_enabled):
    serving(node)
    node.write("/lib/systemd/system/etcd.service", f"[Service]\nExecStart=/usr/bin/etcd {flags}\n")
    if is_enabled:
        node.link("/etc/systemd/system/multi-user.target.wants/etcd.service", "/nowhere")
    assert_fine(node.collect(), "generic")


def test_kubeadm_with_etcdctl_only_in_the_container(any_node):
    cgroup = f"/kubepods.slice/cri-containerd-{CONTAINER}.scope"
    process(any_node, *FLAGS, *TLS, cgroup=cgroup, environment=["ETCDCTL_API=3"])
    any_node.write("/etc/kubernetes/manifests/etcd.yaml", manifest(*FLAGS, *TLS))
    any_node.write(f"{POD}/4.log", in_pod(log([zap(-9, "the run before")])))
    any_node.write(f"{POD}/5.log", in_pod(HEALTHY))
    any_node.program("crictl", f"case $1 in ps) echo {CONTAINER} ;; exec) {ETCDCTL} ;; esac")
    archive = any_node.collect()
    assert {f"logs{POD}/4.log", f"logs{POD}/5.log"} <= files_in(archive).keys()
    assert_fine(archive, "kubeadm")
    status = next(call for call in any_node.calls if "endpoint status" in call)
    assert status.startswith(f"crictl exec {CONTAINER} etcdctl --endpoints={','.join(ENDPOINTS.values())} ")
    assert f"--cert={PKI}/peer.crt --key={PKI}/peer.key --cacert={PKI}/ca.crt" in status


def test_a_dead_pod_with_the_kubelets_and_the_kernels_lines(node):
    node.write("/etc/kubernetes/manifests/etcd.yaml", manifest(*FLAGS, *TLS))
    node.write(f"{POD}/0.log", in_pod(HEALTHY))
    head = "2026-03-01T10:05:00+0000 cp1"
    node.program(
        "journalctl",
        f"""case "$*" in
          *-k) echo '{head} kernel: Out of memory: Killed process 812 (etcd) total-vm:9000kB, anon-rss:8000kB' ;;
          *kubelet*) echo '{head} kubelet[3]: pod=shop/cart'; echo '{head} kubelet[3]: pod=kube-system/etcd-cp1' ;;
        esac""",
    )
    node.program("curl", REFUSED)
    archive = node.collect()
    assert files_in(archive)["logs/supervisor.log"] == f"{head} kubelet[3]: pod=kube-system/etcd-cp1\n"
    assert analyze(archive).findings[0].id == "out-of-memory:n1"


def test_a_dead_docker_container(node):
    inspected = node.write("/inspected", json.dumps([{"Args": FLAGS, "Config": {"Env": ["TZ=UTC"]}}], indent=4))
    logged = node.write("/logged", DAMAGED)
    listed = f"printf '%s\\n' '{CONTAINER} store-1 quay.io/coreos/etcd:v3.5.9' '77 etcd-backup alpine' '88 web nginx'"
    node.program(
        "docker", f"case $1 in ps) {listed} ;; inspect) cat {inspected} ;; logs) cat {logged} >&2 ;; *) exit 1 ;; esac"
    )
    diagnosis = diagnosed(node)
    assert (diagnosis.findings[0].id, diagnosis.platform) == ("wal-corrupt:n1", "docker")
    assert any("docker stop store-1" in (step.command or "") for step in diagnosis.findings[0].remediation)
    assert not any(call.endswith((" 77", " 88")) for call in node.calls)


@pytest.mark.parametrize(("kept", "members"), [("--name=", 1), ("--initial-advertise-peer-urls=", 1), ("none", 2)])
def test_a_stopped_container_is_no_member_if_a_running_etcd_took_its_place(node, kept, members):
    serving(node)
    flags = ["--advertise-client-urls=http://10.9.9.9:2379", *(flag for flag in FLAGS if flag.startswith(kept))]
    inspected = node.write("/inspected", json.dumps([{"Args": flags}], indent=4))
    node.program("docker", f"case $1 in ps) echo '{CONTAINER} old-etcd etcd:v3' ;; inspect) cat {inspected} ;; esac")
    files = files_in(node.collect())
    assert len({path.split("/")[0] for path in files if path.startswith("etcd-")}) == members
    assert any("took its place" in text for text in files.values()) == (members == 1)


def test_k3s_with_no_etcdctl(node):
    node.write(
        "/var/lib/rancher/k3s/server/db/etcd/config",
        CONFIG.replace("/var/lib/etcd", "/var/lib/rancher/k3s/server/db/etcd"),
    )
    process(node, "server", comm="k3s-server", cgroup="/system.slice/k3s.service")
    node.link("/proc/100/cwd", node.path("/var/lib/rancher/k3s/server"))
    journal(node, "k3s", HEALTHY)
    node.program("curl", CURL)
    archive = node.collect()
    assert_fine(archive, "k3s")
    diagnosis = analyze(archive)
    assert "etcdctl's answers (there is no etcdctl)" in notes(diagnosis)
    assert [member.client_urls for member in diagnosis.members] == [(url,) for url in ENDPOINTS.values()]


def test_rke2_with_its_own_crictl(node):
    config = "/var/lib/rancher/rke2/server/db/etcd/config"
    node.write(config, CONFIG)
    node.write("/var/lib/rancher/rke2/agent/etc/crictl.yaml", "")
    process(node, f"--config-file={config}", cgroup=f"/kubepods/{CONTAINER}")
    node.write(f"{POD}/0.log", in_pod(HEALTHY))
    journal(node, "rke2-server", b'level=info msg="Connection to etcd is ready" path=/var/lib/rancher/rke2/server')
    node.program("crictl", f'[ -f "$CRI_CONFIG_FILE" ] || exit 1; case $1 in exec) {ETCDCTL} ;; esac')
    node.link("/var/lib/rancher/rke2/bin/crictl", (node.bin / "crictl").rename(node.root / "crictl"))
    archive = node.collect()
    assert "logs/journal/rke2-server.service.log" in files_in(archive)
    assert_fine(archive, "rke2")
    assert analyze(archive).cluster.spare == 1


@pytest.mark.parametrize("runs", [True, False])
def test_k0s(node, runs):
    node.path("/var/lib/k0s/etcd").mkdir(parents=True)
    journal(node, "k0scontroller", HEALTHY.replace(b"/var/lib/etcd", b"/var/lib/k0s/etcd"))
    if runs:
        process(node, *(flag.replace("lib/", "lib/k0s/") for flag in FLAGS))
        node.program("curl", CURL)
        assert_fine(node.collect(), "k0s")
    else:
        assert "does not run" in losses(diagnosed(node))


def test_two_members_on_one_node(node):
    serving(node)
    process(
        node,
        *(flag.replace("n1", "n2").replace(".1:", ".2:") for flag in FLAGS),
        pid=200,
        output=node.write("/n2.log", log(boot("n2"))),
    )
    process(node, "grpc-proxy", "start", "--advertise-client-urls=http://10.0.0.9:1", pid=300)
    diagnosis = diagnosed(node)
    assert [(one.name, one.has_log, one.node) for one in diagnosis.members] == [
        ("n1", True, "cp1"),
        ("n2", True, "cp1"),
        ("n3", False, None),
    ]
    assert diagnosis.verdict == "ok"


def test_a_log_can_be_named(node):
    diagnosis = diagnosed(node, node.write("/by-hand.out", DAMAGED))
    assert diagnosis.findings[0].id == "wal-corrupt:n1"


@pytest.mark.parametrize(("active", "host"), [("docker.socket", "unix:///dev/null"), ("docker.*", ""), ("none", "")])
def test_a_stopped_docker_is_not_started_through_its_socket(node, active, host):
    serving(node)
    node.program("systemctl", f'case "$3" in {active}) ;; *) exit 3 ;; esac')
    node.program("docker", f'echo "at $DOCKER_HOST" >>{node.bin}/calls')
    node.collect()
    assert {call for call in node.calls if call.startswith("at ")} == {f"at {host}"}
