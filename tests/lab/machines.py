"""Three machines on this one. Each is a set of namespaces whose network leads only to the others."""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from itertools import count
from pathlib import Path

from tests.lab.binaries import clean_environment
from tests.lab.on_call import Operator
from tests.lab.verdict import analyze
from tests.lab.waiting import LabError, wait_for_success, wait_until

NETWORK = "10.77.0"
QUOTA = 24 * 2**20
NAMESPACES = ("--mount", "--uts", "--ipc", "--net", "--pid")
MOVED = {"its peers can go on using the address that they know": False, "its address has changed for good": True}


class Machine:
    """Its first process is `init NAME FOLDER`, which sends all that the machine writes to that folder."""

    scheme = "http"
    data_path = "var/lib/etcd"
    gave_up = False

    def __init__(self, lab, name, init, *arguments):
        self.name, self.address = name, f"{NETWORK}.1{name[-1]}"
        self.flags, self.ids = {"name": name}, []
        self.root = lab.folder / name
        self.data_dir = self.root / self.data_path
        self._lab = lab
        self._init = lab.hold(*NAMESPACES, "--mount-proc", "--fork", "--kill-child", init, name, self.root, *arguments)
        self.pid = Path(f"/proc/{self._init.pid}/task/{self._init.pid}/children").read_text().strip()
        lab.switch(f"ip link add {name} up master br0 type veth peer name eth0 netns {self.pid}")
        self.take_address(self.address)

    @property
    def peer_url(self):
        return f"{self.scheme}://{self.address}:2380"

    @property
    def client_url(self):
        return f"{self.scheme}://{self.address}:2379"

    def run(self, command, check=True):
        enter = ["nsenter", f"--target={self.pid}", *NAMESPACES, "--wdns=/root"]
        return self._lab.run(*enter, "sh", "-c", command, check=check)

    def take_address(self, address):
        self.address = address
        self.run(f"ip address flush eth0 && ip address add {address}/24 dev eth0 && ip link set eth0 up")
        self.run(f"ip link set lo up && ip route replace default via {NETWORK}.1")

    def collect(self, script):
        """Runs the script as "ssh MACHINE sudo sh" would, and returns its archive."""
        (self.root / "root/collect.sh").write_text(script)
        self.run('env -i PATH="$PATH" sh < collect.sh > collected.tar.gz')
        return (self.root / "root/collected.tar.gz").read_bytes()

    def finish_boot(self):
        """The first process waits for this, so that the machine can be set up first."""
        self._init.stdin.write(b"\n")
        self._init.stdin.flush()


class Machines(ExitStack):
    """Closing it ends each machine's first process, and with that all else in the machine."""

    def __init__(self, search_first, **variables):
        super().__init__()
        self.folder = Path(self.enter_context(tempfile.TemporaryDirectory(prefix="etcd-lab-")))
        self.members = {}
        self.search_path = os.pathsep.join([*map(str, search_first), os.environ["PATH"]])
        self._environment = clean_environment() | {"PATH": self.search_path, **variables}

    def __iter__(self):
        return iter(self.members.values())

    def __getitem__(self, name):
        return self.members[name]

    @property
    def running(self):
        return [machine for machine in self if machine.running]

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

    def lay_network(self):
        self._switch = self.hold("--net", "sh", "-c", "echo ready; read line")
        self.switch(f"ip link add br0 up type bridge && ip address add {NETWORK}.1/24 dev br0")

    def switch(self, command):
        self.run("nsenter", f"--target={self._switch.pid}", "--net", "sh", "-c", command)

    def diagnose(self, machines, folder, *options, collected=False):
        """Of the machines' logs, or of what "collect" gathers there. Those stay in the folder, beside the report."""
        folder.mkdir()
        script = collected and self.run(sys.executable, "-m", "etcdlogdoctor", "collect").stdout
        for machine in machines:
            if script:
                (folder / f"{machine.name}.tar.gz").write_bytes(machine.collect(script))
            else:
                machine.save_logs(folder)
        report, status = analyze([*options, folder])
        folder.with_suffix(".json").write_text(json.dumps(report, indent=1))
        return report, status

    def etcdctl(self, arguments, check=True):
        return next(iter(self)).run(f"etcdctl {arguments}", check)

    def settle(self):
        """etcd refuses to change the membership until its connections are five seconds old."""
        time.sleep(6)

    def wait_healthy(self):
        wait_for_success(lambda: self.etcdctl("endpoint health --cluster"), "healthy members", interval=1)

    def fill_quota(self, key):
        """`key` gives the key for the number of a write."""
        next(iter(self)).run("head -c 1000000 /dev/urandom > bulk")
        numbers = count()

        def is_refused():
            return "database space exceeded" in self.etcdctl(f"put {key(next(numbers))} < bulk", check=False).stderr

        wait_until(is_refused, "the quota to fill", timeout=120)

    def voters(self):
        listed = json.loads(self.etcdctl("member list -w json").stdout)["members"]
        return {entry.get("name"): f"{entry['ID']:x}" for entry in listed if not entry.get("isLearner")}

    def note_ids(self):
        for name, member_id in self.voters().items():
            self[name].ids.append(member_id)


class MachineOperator(Operator):
    """Types each command on the machine that the step names, and any other on the first, which no fault destroys."""

    def __init__(self, machines, finding, known):
        super().__init__(machines, finding)
        self._known = known  # what only a look at the machines can tell

    def run(self, command, step, member):
        is_local = member and re.search(rf"\bOn ({member.name}|each|every member|the survivor)", step["text"])
        return (member if is_local else next(iter(self.cluster))).run(command, check=False)

    def _by_hand(self, step, member):
        """Only these steps need no command. The clients are stopped by one where the lab has any."""
        needs_none = ("check-machines", "mind-quorum", "stop-clients", "start-clients")
        needs_none += ("keep-data", "choose-side", "start-others")  # each only introduces the commands after it
        assert step["action"] in needs_none, f"no command for: {step['text']}"

    def _judge(self, condition):
        answers = [answer for wording, answer in self._known.items() if re.fullmatch(wording, condition)]
        return answers[0] if answers else super()._judge(condition)

    def _look_up(self, name, member):
        own = {
            "data-dir": lambda: f"/{member.data_path}",
            "new-address": lambda: member.address,
            "new-peer-url": lambda: member.peer_url,
            "larger-quota": lambda: 2 * QUOTA,
        }
        return own[name]() if name in own else super()._look_up(name, member)

    def _quota(self):
        return QUOTA
