"""Three nodes, each a set of namespaces whose network leads only to the others. cp1 runs the API server."""

import json
import os
import shutil
import subprocess
import tempfile
from contextlib import ExitStack
from pathlib import Path

import yaml

from tests.lab.binaries import clean_environment
from tests.lab.host import can_isolate
from tests.lab.kubeadm import images
from tests.lab.waiting import LabError, wait_for_success

NODE_FILES = Path(__file__).parent / "node"
PROGRAMS = ("kubeadm", "kubelet", "kubectl", "kube-apiserver", "containerd", "ctr", "runc", "busybox", "openssl")
NETWORK = "10.77.0"
QUOTA = 24 * 2**20
SHARED_PKI = (
    "ca.crt",
    "ca.key",
    "sa.key",
    "sa.pub",
    "front-proxy-ca.crt",
    "front-proxy-ca.key",
    "etcd/ca.crt",
    "etcd/ca.key",
)


def reason_to_skip(etcd):
    if missing := [program for program in PROGRAMS if not shutil.which(program)]:
        return f"needs {', '.join(missing)} on PATH"
    if etcd.minor < (3, 5):
        return "needs etcd 3.5 or later in ETCD_DIR"
    return None if can_isolate() else "needs root, iproute2 and the right to create namespaces"


class Node:
    def __init__(self, plane, number):
        self.name, self.address = f"cp{number}", f"{NETWORK}.1{number}"
        self.flags, self.ids = {"name": self.name}, []
        self.root = plane.folder / self.name
        self.data_dir = self.root / "var/lib/etcd"
        self._plane = plane
        namespaces = ("--mount", "--uts", "--ipc", "--net", "--pid", "--mount-proc", "--fork", "--kill-child")
        self._init = plane.hold(*namespaces, NODE_FILES / "init", self.name, self.root)
        self.pid = Path(f"/proc/{self._init.pid}/task/{self._init.pid}/children").read_text().strip()

    @property
    def peer_url(self):
        return f"https://{self.address}:2380"

    @property
    def client_url(self):
        return f"https://{self.address}:2379"

    @property
    def running(self):
        return bool(self.run("crictl ps --name '^etcd$'").stdout)

    def run(self, command, check=True):
        enter = ["nsenter", f"--target={self.pid}", "--mount", "--uts", "--ipc", "--net", "--pid", "--wdns=/root"]
        return self._plane.run(*enter, "sh", "-c", command, check=check)

    def kubeadm(self, command, *documents):
        (self.root / "root/kubeadm.yaml").write_text(yaml.safe_dump_all(documents))
        return self.run(f"kubeadm {command} --config /root/kubeadm.yaml")

    def take_address(self, address):
        self.address = address
        self.run(f"ip address flush eth0 && ip address add {address}/24 dev eth0 && ip link set eth0 up")
        self.run(f"ip link set lo up && ip route replace default via {NETWORK}.1")

    def start_kubelet(self):
        self._init.stdin.write(b"\n")
        self._init.stdin.flush()

    def logs(self, pod="etcd"):
        return sorted(self.root.glob(f"var/log/pods/kube-system_{pod}-*/*/*.log"))


class ControlPlane(ExitStack):
    """Closing it ends each node's first process, and with that all else in the node."""

    def __init__(self, etcd):
        super().__init__()
        self.folder = Path(self.enter_context(tempfile.TemporaryDirectory(prefix="kubeadm-lab-")))
        self.members = {}
        path = os.pathsep.join([str(NODE_FILES), str(etcd.folder), os.environ["PATH"]])
        self._environment = clean_environment() | {"PATH": path, "KUBECONFIG": "/etc/kubernetes/super-admin.conf"}

    def __iter__(self):
        return iter(self.members.values())

    def __getitem__(self, name):
        return self.members[name]

    @property
    def running(self):
        return [node for node in self if node.running]

    def run(self, *command, check=True):
        done = subprocess.run(command, input="", capture_output=True, text=True, env=self._environment, timeout=300)
        if check and done.returncode:
            raise LabError(f"{command[-1]} failed: {done.stderr.strip()}")
        return done

    def hold(self, *arguments):
        """Starts a process in new namespaces, which last until the lab closes."""
        command = ["unshare", *map(str, arguments)]
        process = self.enter_context(
            subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=self._environment)
        )
        self.callback(process.kill)
        if not process.stdout.readline():
            raise LabError(f"{' '.join(command)} failed")
        return process

    def switch(self, command):
        self.run("nsenter", f"--target={self._switch.pid}", "--net", "sh", "-c", command)

    def kubectl(self, arguments, check=True):
        return self["cp1"].run(f"kubectl --request-timeout=20s {arguments}", check)

    def etcdctl(self, arguments, check=True):
        pki = "/etc/kubernetes/pki/etcd"
        flags = f"--endpoints=https://127.0.0.1:2379 --cacert={pki}/ca.crt --cert={pki}/peer.crt --key={pki}/peer.key"
        return self["cp1"].run(f"etcdctl {flags} {arguments}", check)

    def voters(self):
        listed = json.loads(self.etcdctl("member list -w json").stdout)["members"]
        return {entry.get("name"): f"{entry['ID']:x}" for entry in listed if not entry.get("isLearner")}

    def settle(self):
        """The steps of this platform take longer than etcd's guard."""

    def wait_for_api(self):
        wait_for_success(lambda: self.kubectl("get --raw /readyz"), "the API server", timeout=240, interval=2)

    def boot(self):
        release = self.run("kubeadm", "version", "-o", "short").stdout.strip()
        archives = self._images(release)
        self._switch = self.hold("--net", "sh", "-c", "echo ready; read line")
        self.switch(f"ip link add br0 up type bridge && ip address add {NETWORK}.1/24 dev br0")
        for number in (1, 2, 3):
            node = self.members[f"cp{number}"] = Node(self, number)
            self.switch(f"ip link add {node.name} up master br0 type veth peer name eth0 netns {node.pid}")
            self._prepare(node, archives, release)
        first, *others = self
        for phase in ("etcd local", "control-plane apiserver"):
            first.kubeadm(f"init phase {phase}", *_init_settings(first, release))
        self.wait_for_api()
        for phase in ("upload-config kubeadm", "bootstrap-token"):
            first.kubeadm(f"init phase {phase}", *_init_settings(first, release))
        wait_for_success(lambda: self.kubectl("get node cp1 cp2 cp3"), "the nodes", timeout=120, interval=2)
        first.run("kubeadm init phase upload-config kubelet --config /root/kubeadm.yaml", check=False)
        for node in others:
            node.kubeadm("join phase etcd-join", _join_settings(node))
        for name, member_id in self.voters().items():
            self[name].ids.append(member_id)
        return self

    def _images(self, release):
        contents = [
            ("pause:lab", ["busybox"], ["busybox", "sleep", "86400"]),
            ("etcd:3.5.0-0", ["etcd", "etcdctl", "etcdutl"], []),
            (f"kube-apiserver:{release}", ["kube-apiserver"], []),
        ]
        path = self._environment["PATH"]
        return [images.build(self.folder / f"{files[0]}.tar", name, files, path, run) for name, files, run in contents]

    def _prepare(self, node, archives, release):
        node.take_address(node.address)
        for archive in archives:
            wait_for_success(lambda archive=archive: node.run(f"ctr -n k8s.io images import {archive}"), "containerd")
        for name in SHARED_PKI if node.name != "cp1" else ():
            content = self["cp1"].root / "etc/kubernetes/pki" / name
            node.run(f"install -D -m 600 {content} /etc/kubernetes/pki/{name}")
        for phase in ("certs", "kubeconfig"):
            node.kubeadm(f"init phase {phase} all", *_init_settings(node, release))
        node.run(f"sed -i s/{node.address}:6443/{NETWORK}.11:6443/ /etc/kubernetes/kubelet.conf")
        node.start_kubelet()


def _document(kind, **content):
    return {"apiVersion": "kubeadm.k8s.io/v1beta4", "kind": kind, **content}


def _registration(node):
    return {"name": node.name, "criSocket": "unix:///run/containerd/containerd.sock", "imagePullPolicy": "Never"}


def _init_settings(node, release):
    quota = {"name": "quota-backend-bytes", "value": str(QUOTA)}
    return [
        _document(
            "InitConfiguration",
            localAPIEndpoint={"advertiseAddress": node.address},
            nodeRegistration=_registration(node),
        ),
        _document(
            "ClusterConfiguration",
            kubernetesVersion=release,
            imageRepository=images.REGISTRY,
            controlPlaneEndpoint=f"{NETWORK}.11:6443",
            etcd={"local": {"imageTag": "3.5.0-0", "dataDir": "/var/lib/etcd", "extraArgs": [quota]}},
        ),
    ]


def _join_settings(node):
    return _document(
        "JoinConfiguration",
        controlPlane={"localAPIEndpoint": {"advertiseAddress": node.address}},
        nodeRegistration=_registration(node),
        discovery={"file": {"kubeConfigPath": "/etc/kubernetes/admin.conf"}},
    )
