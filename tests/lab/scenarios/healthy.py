"""Routine operations. They log alarming lines, and none of it is a fault."""

import time

from tests.lab.cluster import KEYS
from tests.lab.scenario import healthy


@healthy(quick=True)
def healthy_start(cluster):
    """Three members started and took a light load."""
    cluster.boot()
    cluster.carry_on(6)


@healthy()
def healthy_staggered_start(cluster):
    """The members of a new cluster started 9 s apart."""
    for member in cluster.plan():
        member.start(initial_cluster=cluster.initial_cluster())
        time.sleep(9)
    cluster.put_all(KEYS)
    cluster.carry_on(3)


@healthy()
def healthy_rolling_restart(cluster):
    """Each member was stopped and started at once, the leader last."""
    restart_in_turn(cluster, downtime=0)


@healthy()
def healthy_slow_rolling_restart(cluster):
    """Each member was stopped for 10 s, the leader last."""
    restart_in_turn(cluster, downtime=10)


@healthy()
def healthy_full_restart(cluster):
    """All members were stopped, then all were started."""
    cluster.boot()
    cluster.carry_on(3)
    for member in cluster:
        member.stop()
    time.sleep(3)
    for member in cluster:
        member.start()
    for member in cluster:
        member.wait_ready()
    cluster.carry_on(6)


@healthy()
def healthy_learner_join(cluster):
    """n4 joined as a learner and was promoted."""
    cluster.boot()
    learner = cluster.add_learner()
    time.sleep(2)
    learner.start().wait_ready()
    cluster.settle()
    cluster.etcdctl("member", "promote", cluster.member_id(learner))
    cluster.carry_on(5)


@healthy()
def healthy_planned_removal(cluster):
    """A follower was removed on purpose, and stayed away."""
    cluster.boot()
    cluster.settle()
    leaving = cluster.follower()
    cluster.etcdctl("member", "remove", cluster.member_id(leaving), via=cluster.leader())
    leaving.wait_exit()
    cluster.carry_on(10)


@healthy()
def healthy_leader_transfer(cluster):
    """The leadership was handed on three times with move-leader."""
    cluster.boot()
    for _ in range(3):
        cluster.etcdctl("move-leader", cluster.member_id(cluster.follower()), via=cluster.leader())
        cluster.carry_on(2)


@healthy(quick=True)
def healthy_maintenance(cluster):
    """The history was compacted, each member was defragmented, and a snapshot was saved."""
    cluster.boot()
    cluster.carry_on(2)
    cluster.etcdctl("compact", "--physical", cluster.ask("get", "/")["header"]["revision"])
    for member in cluster:
        cluster.etcdctl("defrag", via=member)
    cluster.etcdctl("snapshot", "save", "backup.db")
    cluster.carry_on(2)


def restart_in_turn(cluster, downtime):
    cluster.boot()
    with cluster.load():
        for member in [*cluster.followers(), cluster.leader()]:
            time.sleep(3)
            member.stop()
            time.sleep(downtime)
            member.start().wait_ready()
        time.sleep(6)
