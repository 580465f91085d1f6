"""Members that cannot start because of their flags or their machine."""

import fcntl
import socket

from tests.lab.binaries import find_older_etcd
from tests.lab.host import PEER_PORT
from tests.lab.scenario import scenario

CATCH_ALLS = ("discovery-failed", "unknown-fatal")


@scenario("name-not-in-initial-cluster", absent=CATCH_ALLS, repair=("edit-config",), quick=True)
def wrong_name(cluster):
    """n3 was first started with --name=node3, which --initial-cluster does not list."""
    n1, n2, n3 = cluster.plan()
    cluster.boot(n1, n2)
    n3.start_and_fail("couldn't find local name", name="node3", initial_cluster=cluster.initial_cluster())
    n3.correct_flags = {"name": "n3"}
    # No member is expected: "n3" and "node3" are both fair names for it.


@scenario("address-in-use", absent=CATCH_ALLS, quick=True)
def port_in_use(cluster):
    """Another program took a follower's peer port while the follower was stopped."""
    cluster.boot()
    victim = cluster.follower().stop()
    cluster.obstacles.enter_context(socket.create_server((victim.address, PEER_PORT)))
    victim.start_and_fail("address already in use")
    return victim


@scenario("data-dir-permission", absent=(*CATCH_ALLS, "auth-failed"), quick=True)
def data_dir_permission(cluster):
    """A follower was started twice on a data directory that it may not read."""
    cluster.boot()
    victim = cluster.follower().stop()
    victim.data_dir.chmod(0)
    cluster.obstacles.callback(victim.data_dir.chmod, 0o700)
    for _ in range(2):
        victim.start_and_fail("permission denied|error listing data dir")  # 3.4 leaves out the reason
    return victim


@scenario("data-dir-permission", resolved=True, exit=0, absent=(*CATCH_ALLS, "auth-failed"), quick=True)
def data_dir_permission_repaired(cluster):
    """A follower failed twice on a data directory that it may not read, got access back, and serves again."""
    victim = data_dir_permission(cluster)
    cluster.obstacles.close()
    victim.start().wait_ready()
    cluster.carry_on(3)
    return victim


@scenario("data-dir-locked", absent=("slow-disk", "db-corrupt"))
def data_dir_locked(cluster):
    """Another process held the lock on a follower's db file when the follower started."""
    cluster.boot()
    victim = cluster.follower().stop()
    database = cluster.obstacles.enter_context((victim.data_dir / "member/snap/db").open("rb"))
    fcntl.flock(database, fcntl.LOCK_EX)
    victim.start().wait_for("flocked by another process|holds the file lock")
    return victim


@scenario("version-incompatible", absent=CATCH_ALLS, needs=("older etcd",))
def older_binary(cluster):
    """A follower was restarted with an etcd of the previous minor release."""
    cluster.boot()
    victim = cluster.follower()
    victim.wait_for("set (the )?initial cluster version")
    older = find_older_etcd(cluster.etcd)
    victim.stop().start_and_fail("lower than determined cluster version", program=older.folder / "etcd")
    return victim
