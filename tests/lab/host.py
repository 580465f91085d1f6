"""Where a cluster runs: a temporary folder and a block of loopback addresses, optionally in private namespaces."""

import os
import random
import shutil
import socket
import subprocess
import tempfile
from contextlib import ExitStack
from pathlib import Path

from tests.lab.binaries import clean_environment
from tests.lab.waiting import LabError

CLIENT_PORT, PEER_PORT = 2379, 2380


class Host(ExitStack):
    """Runs the cluster's programs. Closing it ends them all and removes the folder."""

    def __init__(self, etcd):
        super().__init__()
        self.folder = Path(self.enter_context(tempfile.TemporaryDirectory(prefix="etcd-lab-")))
        self._block = self._reserve_addresses()
        self._enter = []
        # Links, so that a plain `etcd` or `etcdctl` is the chosen one and its real path stays out of the logs.
        links = self.folder / "bin"
        links.mkdir()
        for program in etcd.programs:
            (links / program.name).symlink_to(program)
        self._environment = clean_environment() | {"PATH": f"{links}{os.pathsep}{os.environ['PATH']}"}

    def address(self, number):
        return f"{self._block}.{number}"

    def run(self, *command, stdin="", check=True):
        done = subprocess.run(
            self._inside(command),
            input=stdin,
            capture_output=True,
            text=True,
            errors="replace",
            env=self._environment,
            cwd=self.folder,
            timeout=180,
        )
        if check and done.returncode:
            raise LabError(f"{' '.join(map(str, command))} failed: {done.stderr.strip()}")
        return done

    def spawn(self, *command, **streams):
        process = subprocess.Popen(self._inside(command), env=self._environment, cwd=self.folder, **streams)
        self.enter_context(process)
        self.callback(process.kill)
        return process

    def isolate(self):
        """Run everything from now on in new network and mount namespaces, which hold only a loopback device."""
        keep_open = "echo ready; read line"
        holder = self.spawn(
            "unshare", "--net", "--mount", "sh", "-c", keep_open, stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        if not holder.stdout.readline():
            raise LabError("could not create network and mount namespaces")
        self._enter = ["nsenter", f"--target={holder.pid}", "--net", "--mount", f"--wd={self.folder}"]
        self.run("ip", "link", "set", "lo", "up")
        # Make room for the rules of `identity`, which must come before the table of local addresses.
        self.run("ip", "rule", "add", "priority", "1000", "table", "local")
        self.run("ip", "rule", "del", "priority", "0")

    def run_isolated(self, *command, stdin=""):
        """Run a command that changes routes, packet filters or mounts: never on the machine itself."""
        if not self._enter:
            raise LabError(f"{command[0]} may run only in a scenario that needs 'namespaces'")
        return self.run(*command, stdin=stdin)

    def identity(self, number):
        """Set up the account of member `number`, and return the words that run a program under it."""
        if self._enter:
            # Loopback connections all come from 127.0.0.1, unless a route for the member's own uid says otherwise.
            uid, table = 60000 + number, 100 + number
            self.run_isolated(
                "ip", "route", "add", "local", "127.0.0.0/8", "dev", "lo", "src", self.address(number), "table", table
            )
            self.run_isolated("ip", "rule", "add", "priority", table, "uidrange", f"{uid}-{uid}", "table", table)
            return ["setpriv", f"--reuid={uid}", "--inh-caps=+dac_override", "--ambient-caps=+dac_override"]
        if os.geteuid() == 0:  # root would ignore file permissions
            return ["setpriv", "--bounding-set=-all", "--inh-caps=-all"]
        return []

    def _inside(self, command):
        return [*self._enter, *map(str, command)]

    def _reserve_addresses(self):
        """Claim a block 127.x.y.* by holding a port on its last address, so that clusters can run side by side."""
        for _ in range(20):
            block = f"127.{random.randint(10, 99)}.{random.randint(10, 99)}"
            try:
                self.enter_context(socket.create_server((f"{block}.254", PEER_PORT)))
            except OSError as error:
                failure = error
            else:
                return block
        raise LabError(f"the lab needs port {PEER_PORT} free on the loopback range 127.0.0.0/8 of Linux: {failure}")


def can_isolate():
    if os.geteuid() != 0 or not all(map(shutil.which, ("unshare", "nsenter", "setpriv", "ip"))):
        return False
    return subprocess.run(["unshare", "--net", "--mount", "true"], capture_output=True).returncode == 0
