"""Members that die or are stopped."""

import resource
import socket
import time

from tests.lab.host import CLIENT_PORT
from tests.lab.scenario import REGROW, scenario

NOT_SLOWNESS = ("slow-disk", "slow-network", "expensive-requests")


@scenario("peer-unreachable", absent=("quorum-lost", *NOT_SLOWNESS), repair=("start-etcd",))
def killed_follower(cluster):
    """A follower got SIGKILL and stayed down."""
    cluster.boot()
    victim = cluster.follower().kill()
    cluster.carry_on(20)
    return victim


@scenario("peer-unreachable", absent=("quorum-lost", "leader-churn", *NOT_SLOWNESS))
def killed_leader(cluster):
    """The leader got SIGKILL and stayed down. The other two elected a new one."""
    cluster.boot()
    victim = cluster.leader().kill()
    cluster.carry_on(20)
    return victim


@scenario("peer-unreachable", resolved=True, exit=0, absent=("quorum-lost", "crash-loop", "peer-unreachable"))
def killed_then_restarted(cluster):
    """A follower got SIGKILL, and was started again after 20 s."""
    victim = killed_follower(cluster)
    victim.start().wait_ready()
    cluster.carry_on(10)
    return victim


@scenario("killed-by-signal", "peer-unreachable", absent=("quorum-lost", *NOT_SLOWNESS))
def stopped_for_good(cluster):
    """A follower was shut down cleanly and was still down over a minute later."""
    cluster.boot()
    victim = cluster.follower().stop()
    time.sleep(65)
    return victim


@scenario("crash-loop", absent=("quorum-lost", *NOT_SLOWNESS))
def crash_loop(cluster):
    """A follower got SIGKILL soon after each of five starts, as from the kernel's out-of-memory killer."""
    cluster.boot()
    victim = cluster.follower().kill()
    for _ in range(4):
        time.sleep(2)
        victim.start().wait_ready()
        time.sleep(1)
        victim.kill()
    cluster.carry_on(6)
    return victim


@scenario("quorum-lost", "peer-unreachable", require=("quorum-lost",), absent=NOT_SLOWNESS, repair=("start-etcd",))
def two_members_down(cluster):
    """Both followers got SIGKILL. Their data is intact, so starting them is enough."""
    cluster.boot()
    cluster.settle()
    survivor = cluster.leader()
    for follower in cluster.followers():
        follower.kill()
    survivor.wait_for("stepped down to follower")
    cluster.carry_on(12)


@scenario("quorum-lost", "peer-unreachable", require=("quorum-lost",), absent=NOT_SLOWNESS, repair=REGROW)
def lost_majority(cluster):
    """Two of three machines are gone for good, with their data and their logs."""
    two_members_down(cluster)
    for member in cluster:
        if not member.running:
            member.wipe().lose_log()


@scenario("too-many-open-files", absent=("unknown-fatal", "data-dir-permission"))
def too_many_open_files(cluster):
    """Idle client connections used up a follower's 64 file descriptors."""
    cluster.boot()
    victim = cluster.follower()
    resource.prlimit(victim.process.pid, resource.RLIMIT_NOFILE, (64, 64))
    for _ in range(80):
        cluster.obstacles.enter_context(socket.create_connection((victim.address, CLIENT_PORT)))
    victim.wait_for("too many open files").wait_exit()  # its next sweep for old files is fatal
    cluster.carry_on(3)
    return victim
