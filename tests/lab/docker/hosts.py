"""Three hosts, each with a Docker daemon and one member, whose container is made in another way on each."""

import shutil
from pathlib import Path

import yaml

from tests.lab.host import can_isolate
from tests.lab.kubeadm import images
from tests.lab.machines import QUOTA, Machine, Machines
from tests.lab.waiting import wait_for_success

INIT = Path(__file__).parent / "init"
PROGRAMS = ("dockerd", "docker", "docker-proxy", "docker-compose", "containerd", "runc", "curl")
IMAGE = f"{images.REGISTRY}/etcd:lab"
DATA = "/etcd-data"
SUBNET = "172.30.0.0/24"


def reason_to_skip():
    if missing := [program for program in PROGRAMS if not shutil.which(program)]:
        return f"needs {', '.join(missing)} on PATH"
    return None if can_isolate() else "needs root, iproute2 and the right to create namespaces"


class DockerHost(Machine):
    @property
    def running(self):
        return self.inspect("{{.State.Status}}") == "running"

    def inspect(self, template):
        return self.run(f"docker inspect -f '{template}' etcd").stdout.strip()

    def find_data(self):
        self.data_path = self.inspect("{{(index .Mounts 0).Source}}").lstrip("/")
        self.data_dir = self.root / self.data_path

    def with_flags(self, flags):
        """On the host's network, with a folder of the host."""
        words = " ".join(f"--{name} {value}" for name, value in flags.items())
        self.run(f"docker run -d --name etcd --network host -v /var/lib/etcd:{DATA} {IMAGE} etcd {words}")

    def with_variables(self, flags):
        """With a named volume, and restarted by Docker."""
        words = " ".join(f"-e ETCD_{name.upper().replace('-', '_')}={value}" for name, value in flags.items())
        self.run(f"docker run -d --name etcd --network host --restart always -v etcd:{DATA} {words} {IMAGE} etcd")

    def with_compose(self, flags):
        """With a network of its own, published ports and an anonymous volume."""
        flags = flags | {"listen-peer-urls": "http://0.0.0.0:2380", "listen-client-urls": "http://0.0.0.0:2379"}
        service = {
            "image": IMAGE,
            "container_name": "etcd",
            "command": ["etcd", *(f"--{name}={value}" for name, value in flags.items())],
            "ports": [f"{self.address}:{port}:{port}" for port in (2379, 2380)],
            "volumes": [DATA],
        }
        project = {"services": {"etcd": service}, "networks": {"default": {"ipam": {"config": [{"subnet": SUBNET}]}}}}
        (self.root / "root/compose.yaml").write_text(yaml.safe_dump(project))
        self.run("docker-compose up -d")

    def log(self):
        return self.run("docker logs etcd 2>&1").stdout

    def save_logs(self, folder):
        (folder / f"{self.name}.log").write_text(self.log())


class DockerHosts(Machines):
    def __init__(self, etcd):
        super().__init__([etcd.folder], DOCKER_HOST="unix:///run/docker.sock", DOCKER_CONFIG="/root/.docker")

    def route_to_compose(self):
        """In place of the masquerading that Docker would do with iptables."""
        for name in ("n1", "n2"):
            self[name].run(f"ip route replace {SUBNET} via {self['n3'].address}")

    def boot(self):
        archive = images.build(self.folder / "etcd.tar", "etcd:lab", ["etcd", "etcdctl"], self.search_path)
        self.lay_network()
        for name in ("n1", "n2", "n3"):
            self.members[name] = DockerHost(self, name, INIT)
            self[name].finish_boot()
        self.route_to_compose()
        ways = (DockerHost.with_flags, DockerHost.with_variables, DockerHost.with_compose)
        for host, way in zip(self, ways, strict=True):
            wait_for_success(lambda host=host: host.run(f"docker load -i {archive}"), "dockerd", interval=1)
            host.settings = {
                "name": host.name,
                "data-dir": DATA,
                "listen-peer-urls": host.peer_url,
                "initial-advertise-peer-urls": host.peer_url,
                "listen-client-urls": f"{host.client_url},http://127.0.0.1:2379",
                "advertise-client-urls": host.client_url,
                "initial-cluster": ",".join(f"{other.name}={other.peer_url}" for other in self),
                "quota-backend-bytes": QUOTA,
            }
            way(host, host.settings)
            host.find_data()
        self.wait_healthy()
        self.note_ids()
        return self
