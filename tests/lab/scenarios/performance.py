"""Slow disks, frozen processes and demanding clients. These pass, so either state and exit status is accepted."""

import subprocess
import time

from tests.lab.scenario import scenario

PASSING = {"resolved": None, "exit": None, "timing": True}
STRACE = ("root", "strace")
NOT_THE_DISK = ("peer-unreachable", "process-stalled", "slow-network", "expensive-requests")


@scenario("slow-disk", absent=NOT_THE_DISK, needs=STRACE, **PASSING)
def slow_disk_leader(cluster):
    """Every fdatasync of the leader was delayed by 1.2 s."""
    cluster.boot()
    return slow_down(cluster, cluster.leader(), 1200).wait_for("slow fdatasync|sync duration of")


@scenario("slow-disk", absent=NOT_THE_DISK, needs=STRACE, **PASSING)
def slow_disk_follower(cluster):
    """Every fdatasync of a follower was delayed by 1.2 s."""
    cluster.boot()
    return slow_down(cluster, cluster.follower(), 1200).wait_for("slow fdatasync|sync duration of")


@scenario("slow-disk", "heartbeat-delayed", absent=NOT_THE_DISK, needs=STRACE, **PASSING)
def slow_disk_350ms(cluster):
    """Every fdatasync of the leader was delayed by 350 ms, which is too little for etcd to log the sync itself."""
    cluster.boot()
    return slow_down(cluster, cluster.leader(), 350).wait_for("failed to send out heartbeat on time")


@scenario("process-stalled", absent=("slow-disk", "peer-unreachable"), **PASSING)
def paused_leader(cluster):
    """The leader was frozen twice for 0.5 s and then for 4 s, which cost it the leadership."""
    cluster.boot()
    victim = cluster.leader()
    with cluster.load():
        for seconds in (0.5, 0.5, 4):
            freeze(victim, seconds)
    return victim.wait_for("failed to send out heartbeat on time")


@scenario("process-stalled", "peer-unreachable", absent=("slow-disk", "quorum-lost"), **PASSING)
def paused_follower(cluster):
    """A follower was frozen for 15 s."""
    cluster.boot()
    victim = cluster.follower()
    with cluster.load():
        freeze(victim, 15)
        time.sleep(5)
    return victim


@scenario("expensive-requests", absent=("slow-disk", "peer-unreachable"), **PASSING)
def expensive_reads(cluster):
    """A client listed 150,000 keys from one follower, again and again."""
    batch = 1000  # small enough to be applied without a warning
    cluster.boot(max_txn_ops=batch)
    for start in range(0, 150_000, batch):
        cluster.put_all({f"/pods/{number}": "running" for number in range(start, start + batch)})
    victim = cluster.follower()
    for _ in range(10):
        cluster.etcdctl("get", "--prefix", "/pods/", "--sort-by=MODIFY", "--command-timeout=30s", via=victim)
    return victim.wait_for("range_response_count:150000", times=3)


@scenario("request-too-large", absent=("quota-exceeded",), resolved=None, exit=None, quick=True)
def request_too_large(cluster):
    """A client put a value over the server's limit, then one over its own."""
    cluster.boot()
    cluster.refused("request is too large", "put", "/large", stdin="x" * 1_700_000)
    cluster.refused("message larger than max", "put", "/large", stdin="x" * 3_000_000)


def slow_down(cluster, member, milliseconds):
    delay = f"--inject=fdatasync:delay_enter={milliseconds * 1000}"
    tracer = cluster.host.spawn(
        "strace", "-f", f"--attach={member.process.pid}", "--trace=fdatasync", delay, stderr=subprocess.DEVNULL
    )
    cluster.obstacles.callback(tracer.terminate)
    cluster.carry_on(15)
    return member


def freeze(member, seconds):
    time.sleep(2)
    member.pause()
    time.sleep(seconds)
    member.resume()
    time.sleep(2)
