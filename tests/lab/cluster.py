"""A cluster of real etcd members, and what a client or an operator does to it."""

import itertools
import json
import threading
import time
from contextlib import ExitStack, contextmanager

from tests.lab.member import Member
from tests.lab.waiting import LabError, wait_until

KEYS = {f"/precious/{number}": f"value-{number}" for number in range(10)}
CONNECTED_LONG_ENOUGH = 5.5  # etcd refuses membership changes until its peers have been connected for 5 s


class Cluster:
    def __init__(self, host, etcd):
        self.host = host
        self.etcd = etcd
        self.members = {}
        self.client_flags = ()  # what etcdctl needs to be let in
        self.client_log = host.folder / "client.log"
        # Undoes what a scenario holds against the cluster from outside: a port, a lock, a packet filter.
        self.obstacles = host.enter_context(ExitStack())

    def __getitem__(self, name):
        return self.members[name]

    def __iter__(self):
        return iter(self.members.values())

    @property
    def running(self):
        return [member for member in self if member.running]

    # Forming the cluster

    def plan(self, size=3):
        """Define members without starting them, so that a scenario can change their flags first."""
        return [self.new_member() for _ in range(size)]

    def new_member(self):
        member = Member(self.host, len(self.members) + 1)
        self.members[member.name] = member
        return member

    def initial_cluster(self):
        return ",".join(f"{member.name}={member.peer_url}" for member in self)

    def boot(self, *members, **flags):
        """Start these members (by default all planned ones, or three new ones) and write KEYS."""
        members = members or list(self) or self.plan()
        for member in members:
            member.start(initial_cluster=self.initial_cluster(), **flags)
        for member in members:
            member.wait_ready()
        self.put_all(KEYS)

    def settle(self):
        """Wait until etcd accepts membership changes. Retrying instead would leave refusals in the logs."""
        time.sleep(max(0, max(member.started_at for member in self) + CONNECTED_LONG_ENOUGH + 2 - time.monotonic()))

    def add_learner(self):
        """Register a new member as a learner, ready to be started."""
        self.settle()
        learner = self.new_member()
        self.etcdctl("member", "add", learner.name, "--learner", f"--peer-urls={learner.peer_url}")
        learner.flags |= {"initial_cluster": self.initial_cluster(), "initial_cluster_state": "existing"}
        return learner

    # Talking to it

    def etcdctl(self, *arguments, via=None, **options):
        """Run etcdctl against one member, by default the first that runs."""
        return self._etcdctl_at((via or self.running[0]).client_url, *arguments, **options)

    def _etcdctl_at(self, url, *arguments, **options):
        return self.host.run("etcdctl", f"--endpoints={url}", *self.client_flags, *arguments, **options)

    def ask(self, *arguments, via=None):
        return json.loads(self.etcdctl(*arguments, "--write-out=json", via=via).stdout)

    def refused(self, reason, *arguments, **options):
        """Run etcdctl, require that it fails with this reason, and keep its complaint in client.log."""
        complaint = self.etcdctl(*arguments, check=False, **options).stderr
        if reason not in complaint:
            raise LabError(f"etcdctl {' '.join(arguments)} did not fail with {reason!r}: {complaint}")
        with self.client_log.open("a") as log:
            log.write(complaint)

    def put_all(self, pairs):
        puts = "".join(f"put {key} {value}\n" for key, value in pairs.items())
        self.etcdctl("txn", "--command-timeout=30s", stdin=f"\n{puts}\n\n")

    def member_id(self, member):
        listed = self.ask("member", "list")["members"]
        return next(f"{entry['ID']:x}" for entry in listed if member.peer_url in entry["peerURLs"])

    def leader(self):
        def leads(member):
            status = self.ask("endpoint", "status", via=member)[0]["Status"]
            return status.get("leader") == status["header"]["member_id"]

        return wait_until(lambda: next(filter(leads, self.running), None), "a leader")

    def followers(self):
        leader = self.leader()
        return [member for member in self.running if member is not leader]

    def follower(self):
        return self.followers()[-1]

    @contextmanager
    def load(self):
        """Keep one slow client writing to and reading from each member."""
        finished = threading.Event()

        def client(member):
            key = f"/load/{member.name}"
            for request in itertools.cycle([("put", key, "value"), ("get", key)]):
                if member.running:
                    self.etcdctl(*request, via=member, check=False)
                if finished.wait(0.7):
                    return

        clients = [threading.Thread(target=client, args=[member]) for member in self]
        for thread in clients:
            thread.start()
        try:
            yield
        finally:
            finished.set()
            for thread in clients:
                thread.join()

    def carry_on(self, seconds):
        """Let time pass under load, for symptoms to repeat or for the logs to show that there are none."""
        with self.load():
            time.sleep(seconds)

    # Judging it

    def problems(self):
        """Why the cluster is not healthy. Healthy means no alarm, and every listed member votes and takes a write."""
        if not self.running:
            return ["no member runs"]
        try:
            problems = self.etcdctl("alarm", "list").stdout.splitlines()
            for entry in self.ask("member", "list")["members"]:
                if entry.get("isLearner") or not entry.get("clientURLs"):
                    problems.append(f"{entry['ID']:x} is a learner or has never started")
                else:
                    self._etcdctl_at(entry["clientURLs"][0], "put", "/health", "ok")
        except LabError as error:
            return [str(error)]
        return problems

    def wait_healthy(self, timeout=60):
        try:
            wait_until(lambda: not self.problems(), "a healthy cluster", timeout=timeout, interval=0.5)
        except LabError as error:
            raise LabError(f"{error}: {'; '.join(self.problems())}") from None

    def lost_keys(self):
        """The KEYS, written before the fault, that some running member no longer has."""
        lost = set() if self.running else set(KEYS)
        for member in self.running:
            words = self.etcdctl("get", "--prefix", "/precious/", via=member).stdout.split()
            held = dict(zip(words[::2], words[1::2], strict=True))
            lost |= {key for key, value in KEYS.items() if held.get(key) != value}
        return sorted(lost)
