"""Three servers whose systemd runs etcd from Debian's unit, with its settings in /etc/default/etcd."""

import os
import subprocess
import tempfile
from pathlib import Path

import yaml

from tests.lab.host import can_isolate
from tests.lab.machines import QUOTA, Machine, Machines
from tests.lab.waiting import wait_for_success, wait_until

INIT = Path(__file__).parent / "init"
PACKAGES = {"/lib/systemd/systemd": "systemd", "/lib/systemd/system/etcd.service": "etcd-server"}


def reason_to_skip():
    if missing := [package for path, package in PACKAGES.items() if not Path(path).exists()]:
        return f"needs Debian's {' and '.join(missing)}"
    if not can_isolate():
        return "needs root, iproute2 and the right to create namespaces"
    return None if _own_cgroup() else "needs a cgroup2 hierarchy that it can write to"


class Server(Machine):
    data_path = "var/lib/etcd/default"

    @property
    def running(self):
        return self.run("systemctl show --value --property=MainPID etcd").stdout.strip() != "0"

    def configure(self, **settings):
        self.flags |= settings
        lines = [f"ETCD_{name.upper()}={value}\n" for name, value in self.flags.items()]
        (self.root / "root/settings").write_text("".join(lines))
        self.run("cp settings /etc/default/etcd")

    def move_settings(self, way):
        """Out of /etc/default/etcd, and into a drop-in or a configuration file."""
        flags = {name.replace("_", "-"): value for name, value in self.flags.items()} | {
            "data-dir": f"/{self.data_path}"
        }
        start = "Environment=\nExecStart=\nExecStart=/usr/bin/etcd"
        lines = {
            "flags": " \\\n  ".join([start, *(f"--{name} {value}" for name, value in flags.items())]),
            "config-file": f"{start} --config-file=/etc/etcd.yaml",
            "Environment": "\n".join(f'Environment="ETCD_{name.upper()}={self.flags[name]}"' for name in self.flags),
        }
        (self.root / "root/unit").write_text(f"[Service]\n{lines[way]}\n")
        (self.root / "root/settings").write_text(yaml.safe_dump(flags))
        self.run("install -m 644 settings /etc/etcd.yaml && mv /etc/default/etcd unused")
        self.run("install -D -m 644 unit /etc/systemd/system/etcd.service.d/site.conf")
        self.run("systemctl daemon-reload && systemctl restart etcd")

    def journal(self):
        return self.run("journalctl -u etcd --no-pager").stdout

    def save_logs(self, folder):
        (folder / f"{self.name}.log").write_text(self.journal())


class Servers(Machines):
    def __init__(self, etcd):
        super().__init__(["/usr/local/bin"])
        self._etcd = etcd

    def boot(self):
        self.lay_network()
        for name in ("n1", "n2", "n3"):
            self.members[name] = Server(self, name, INIT, self._new_cgroup(), *self._etcd.programs)
        for server in self:
            server.configure(
                listen_peer_urls=server.peer_url,
                initial_advertise_peer_urls=server.peer_url,
                listen_client_urls=f"{server.client_url},http://127.0.0.1:2379",
                advertise_client_urls=server.client_url,
                initial_cluster=",".join(f"{other.name}={other.peer_url}" for other in self),
                quota_backend_bytes=QUOTA,
            )
            server.finish_boot()
        for server in self:
            wait_for_success(lambda server=server: server.run("systemctl is-active systemd-journald"), "systemd")
        for server in self:
            server.run("systemctl start --no-block etcd")
        self.wait_healthy()
        self.note_ids()
        return self

    def _new_cgroup(self):
        """systemd keeps track of its units by cgroups, so each server gets an empty one, until the lab closes."""
        cgroup = Path(tempfile.mkdtemp(prefix="etcd-lab-", dir=_own_cgroup()))
        self.callback(_remove_cgroup, cgroup)
        return cgroup


def _own_cgroup():
    mounts = subprocess.run(["findmnt", "-rn", "-t", "cgroup2", "-o", "TARGET"], capture_output=True, text=True)
    own = Path("/proc/self/cgroup").read_text().rpartition("0::")[2].strip()
    return next((Path(mount + own) for mount in mounts.stdout.split() if os.access(mount + own, os.W_OK)), None)


def _remove_cgroup(cgroup):
    wait_until(lambda: "populated 0" in (cgroup / "cgroup.events").read_text(), "the server's processes to end")
    for folder, _, _ in os.walk(cgroup, topdown=False):
        Path(folder).rmdir()
