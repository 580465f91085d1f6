"""Break etcd under a real Docker, run the report's commands as printed, and check that the cluster has its keys."""

import pytest

from tests.lab.docker import faults
from tests.lab.docker.hosts import IMAGE, DockerHosts, reason_to_skip
from tests.lab.machines import MOVED, MachineOperator
from tests.lab.waiting import wait_for_success
from tests.remedies.kit import command, steps

pytestmark = pytest.mark.docker

REPAIRS = [
    (faults.two_members_damaged, {}, "restore"),
    (faults.forced_start, {}, "edit-config"),
    (faults.quota_of_live_keys, {}, "raise-quota"),
    (faults.changed_address, MOVED, "update-member"),
]


class HostOperator(MachineOperator):
    def run(self, command, step, member):
        if "docker exec" in command:
            running = sorted(self.cluster.running, key=lambda host: host is self.culprit)
            return (running or list(self.cluster))[0].run(command, check=False)
        return super().run(command, step, member)

    def _look_up(self, name, member):
        return "etcd" if name.endswith("container") else super()._look_up(name.removesuffix("-on-host"), member)


@pytest.fixture
def hosts(etcd, tmp_path):
    if reason := reason_to_skip():
        pytest.skip(reason)
    with DockerHosts(etcd) as hosts:
        hosts.boot().etcdctl(f"put {faults.KEY} kept")
        hosts.etcdctl("put later kept")  # so that a damaged record is not the last
        yield hosts
        hosts.diagnose(hosts, tmp_path / "after")


def repair(hosts, report, known):
    assert report["platform"] == "docker"
    kept = "{{.HostConfig.RestartPolicy}} {{.HostConfig.NetworkMode}} {{range .Mounts}}{{.Source}}{{end}}"
    before = [host.inspect(kept) for host in hosts]
    done = HostOperator(hosts, report["findings"][0], known).follow().done

    hosts.wait_healthy()
    assert sorted(hosts.voters()) == ["n1", "n2", "n3"]
    assert [host.inspect(kept) for host in hosts] == before
    for host in hosts:
        assert host.run(f"docker exec etcd etcdctl get {faults.KEY} --print-value-only").stdout == "kept\n"
        host.run("docker exec etcd etcdctl put after-the-repair written")
    container = hosts["n3"].inspect("{{.Id}}")
    hosts["n3"].run("docker-compose up -d")
    assert hosts["n3"].run("docker ps -aq --no-trunc").stdout.split() == [container]
    return done


@pytest.mark.parametrize(("fault", "known", "action"), REPAIRS, ids=[fault.__name__ for fault, _, _ in REPAIRS])
def test_the_printed_commands_repair_the_cluster(hosts, fault, known, action, tmp_path):
    report, _ = hosts.diagnose(fault(hosts), tmp_path / "broken")
    assert action in repair(hosts, report, known)


def test_the_cluster_is_restored_from_the_member_that_the_reader_names(hosts, tmp_path):
    report, _ = hosts.diagnose(faults.forced_start(hosts), tmp_path / "broken", "--survivor=n1")
    assert "restore" in repair(hosts, report, {})
    assert "force-new-cluster" not in hosts["n3"].inspect("{{.Args}}").replace("--force-new-cluster=false", "")


def test_what_collect_gathers_shows_the_fault_and_then_its_end(hosts, tmp_path):
    report, _ = hosts.diagnose(faults.damaged_member(hosts, "n1"), tmp_path / "broken", collected=True)
    assert "configure-join" in repair(hosts, report, {})
    assert hosts.diagnose(hosts, tmp_path / "repaired", collected=True)[1] == 0


def test_a_container_loses_nothing_whatever_it_was_made_with(hosts):
    host = hosts["n1"]

    def run(procedure, action, container):
        script = command(steps(procedure, platform="docker"), action).replace("'<container>'", container)
        return host.run(f"sleep() {{ :; }}; {script}", check=False)

    # Its data is in no volume.
    host.run(f"docker run -d --name plain {IMAGE} etcd --force-new-cluster --name plain --data-dir /data/n3")
    wait_for_success(lambda: host.run("docker exec plain etcdctl put key kept"), "etcd", interval=1)
    assert run("end-forced-start", "edit-config", "plain").returncode == 0
    assert '"--force-new-cluster=false"' in host.run("docker inspect plain").stdout
    assert host.run("docker exec plain etcdctl get key --print-value-only").stdout == "kept\n"
    assert "ready to serve" in host.run("cat plain-*.log").stdout

    # Docker deletes it when it stops.
    host.run(f"docker run -d --rm --name brief {IMAGE} etcd")
    assert run("end-forced-start", "edit-config", "brief").returncode == 1
    assert run("stop-member", "stop-etcd", "brief").returncode == 1
    assert host.run("docker inspect -f {{.State.Status}} brief").stdout == "running\n"

    # Its data is in memory.
    for name, option in (("short", "--tmpfs /data"), ("long", "--mount type=tmpfs,dst=/data")):
        host.run(f"docker run -d --name {name} {option} {IMAGE} etcd --data-dir /data/n3")
        assert run("end-forced-start", "edit-config", name).returncode == 1
        assert run("stop-member", "stop-etcd", name).returncode == 1
        assert host.run(f"docker inspect -f {{{{.State.Status}}}} {name}").stdout == "running\n"

    # Another program starts etcd.
    host.run(f"docker create --name wrapped {IMAGE} /start.sh")
    assert "does not run etcd itself" in run("end-forced-start", "edit-config", "wrapped").stderr

    # The copy before a change by hand can take the place of the data.
    assert run("edit-config", "stop-etcd", "plain").returncode == 0
    assert run("edit-config", "copy-data", "plain").returncode == 0
    host.run(f'docker run -d --name again -v "$(realpath etcd-old-*.data)":/data {IMAGE} etcd --data-dir /data')
    wait_for_success(lambda: host.run("docker exec again etcdctl get key | grep kept"), "the key", interval=1)

    # Before Docker 25, the API refuses to create a container on two networks.
    host.run("docker network create second && docker network connect second plain")
    run("end-forced-start", "edit-config", "plain")
    assert host.run("docker inspect -f '{{len .NetworkSettings.Networks}}' plain").stdout == "2\n"
