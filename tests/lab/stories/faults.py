"""What can happen in a story. Each fault takes the cluster, the member that it strikes, and the story's dice."""

import shutil
import time
from contextlib import suppress

from tests.lab.on_call import has_data
from tests.lab.scenarios.storage import BULK, PAGE, overwrite
from tests.lab.waiting import LabError, wait_until

QUOTA = 8 * 2**20
OLD_SNAPSHOT = "backup.db"


def crash(cluster, member, dice):
    member.kill()


def power_cut(cluster, member, dice):
    """All members die at once, and some do not come back."""
    for other in cluster:
        other.kill()
    for other in cluster:
        if dice.random() < 0.6 and has_data(other):
            other.start()


def stall(cluster, member, dice):
    """It falls behind while it is frozen, and is killed before it can catch up."""
    if member.running:
        member.pause()
        time.sleep(3)
        member.kill()


def dead_disk(cluster, member, dice):
    _wipe(member)


def damaged_wal(cluster, member, dice):
    member.kill()
    for wal in sorted(member.data_dir.glob("member/wal/*.wal"))[:1]:
        with wal.open("rb") as file:
            offset = file.read(2**20).find(b"/precious/5")
        if offset > 0:
            overwrite(wal, offset, b"?" * 8)
        member.start()


def damaged_db(cluster, member, dice):
    database = member.kill().data_dir / "member/snap/db"
    if database.exists():
        overwrite(database, 2 * PAGE, bytes(database.stat().st_size - 2 * PAGE))
        member.start()


def full_quota(cluster, member, dice):
    for _ in range(2 * QUOTA // len(BULK)):
        if cluster.etcdctl("put", "/bulk", via=member, stdin=BULK, check=False).returncode:
            return


def wiped_directory(cluster, member, dice):
    _wipe(member).start(initial_cluster_state=dice.choice(["new", "existing"]))


def forced_start(cluster, member, dice):
    if has_data(member):
        member.stop().start(force_new_cluster="true")
        member.correct_flags["force_new_cluster"] = None


def one_member_restored(cluster, member, dice):
    """From the snapshot of the story's start, into the old cluster or into one of its own."""
    listed = dice.choice([cluster.initial_cluster(), f"{member.name}={member.peer_url}"])
    _wipe(member)
    cluster.host.run(
        *("etcdutl" if cluster.etcd.minor >= (3, 5) else "etcdctl", "snapshot", "restore", OLD_SNAPSHOT),
        *(f"--data-dir={member.data_dir}", f"--name={member.name}", f"--initial-cluster={listed}"),
        f"--initial-advertise-peer-urls={member.peer_url}",
    )
    member.start()


def wrong_member_removed(cluster, member, dice):
    if len(cluster.running) > 1:
        cluster.settle()
        with suppress(LabError, StopIteration):  # etcd may refuse, which is no fault then
            cluster.etcdctl("member", "remove", cluster.member_id(member))
            member.wait_exit().start()  # as its supervisor would


def forced_side_grows(cluster, writer):
    """A plot: n4 and n5 join the forced n1, and take writes after it has died."""
    forced_start(cluster, cluster["n1"], None)
    side = [cluster["n1"].wait_ready()]
    for _ in range(2):
        cluster.settle()
        side.append(new := cluster.new_member())
        cluster.etcdctl("member", "add", new.name, f"--peer-urls={new.peer_url}", via=side[0])
        listed = ",".join(f"{one.name}={one.peer_url}" for one in side)
        new.start(initial_cluster=listed, initial_cluster_state="existing", quota_backend_bytes=QUOTA).wait_ready()
    side[0].kill()
    wait_until(lambda: writer.write_now(side[1], 1), "n4 and n5 to take a write")
    return writer.write_now(side[1], 500)  # enough for the reader to choose this side


def wiped_member_votes(cluster, writer):
    """A plot: two members commit without the third. One of them is wiped and elects it, and the other cannot follow."""
    leader, (behind, wiped) = cluster.leader(), cluster.followers()
    behind.kill()
    writer.write_now(leader, 10)
    leader.kill()
    _wipe(wiped).start()
    writer.write_now(behind.start().wait_ready(), 100)
    leader.start().wait_for("failed to publish|publish error")
    return set()


def _wipe(member):
    shutil.rmtree(member.kill().data_dir, ignore_errors=True)
    return member


ACCIDENTS = (crash, power_cut, stall, dead_disk, damaged_wal, damaged_db, full_quota)
WRONG_REPAIRS = (wiped_directory, forced_start, one_member_restored, wrong_member_removed)
