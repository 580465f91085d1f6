"""Partitions and names that do not resolve, each in a network namespace of its own."""

import time

from tests.lab.host import PEER_PORT
from tests.lab.scenario import scenario

NFT = ("namespaces", "nft")
LOOK_ALIKES = ("quorum-lost", "slow-disk", "slow-network", "expensive-requests")


@scenario("peer-unreachable", absent=LOOK_ALIKES, needs=NFT)
def partitioned_follower(cluster):
    """All peer traffic to and from a follower was dropped."""
    cluster.boot()
    return partition(cluster, cluster.follower())


@scenario("peer-unreachable", absent=LOOK_ALIKES, needs=NFT)
def partitioned_leader(cluster):
    """All peer traffic to and from the leader was dropped. The other two elected a new one."""
    cluster.boot()
    return partition(cluster, cluster.leader())


@scenario("peer-unreachable", resolved=True, exit=0, absent=(*LOOK_ALIKES, "peer-unreachable"), needs=NFT)
def partition_healed(cluster):
    """A follower was cut off from its peers for 40 s, and then came back."""
    victim = partitioned_follower(cluster)
    cluster.obstacles.close()
    cluster.wait_healthy()
    cluster.carry_on(12)
    return victim


@scenario("dns-failure", absent=("cert-san-mismatch", "quorum-lost"), needs=("namespaces",))
def dns_failure(cluster):
    """The host name in n3's peer URL stopped resolving, and n3 was restarted."""
    *others, victim = cluster.plan()
    for member in cluster:
        member.flags["initial_advertise_peer_urls"] = f"http://{member.name}.etcd.test:{PEER_PORT}"
    hosts, nsswitch = cluster.host.folder / "hosts", cluster.host.folder / "nsswitch.conf"

    def publish(members):
        hosts.write_text("".join(f"{member.address} {member.name}.etcd.test\n" for member in members))

    publish(cluster)
    nsswitch.write_text("hosts: files\n")
    for file in (hosts, nsswitch):
        cluster.host.run_isolated("mount", "--bind", file, f"/etc/{file.name}")
    cluster.boot()
    publish(others)
    cluster.obstacles.callback(publish, cluster)
    time.sleep(6)  # Go caches the hosts file for 5 s
    victim.stop().start()
    others[0].wait_for("no such host|no suitable address found")  # the wording depends on the Go release
    cluster.carry_on(15)
    return victim


def partition(cluster, member):
    drops = "\n".join(
        f"ip {end} {member.address} tcp {port} {PEER_PORT} drop"
        for end in ("saddr", "daddr")
        for port in ("sport", "dport")
    )
    table = f"table ip lab {{\nchain input {{\ntype filter hook input priority 0\n{drops}\n}}\n}}\n"
    cluster.host.run_isolated("nft", "-f", "-", stdin=table)
    cluster.obstacles.callback(cluster.host.run_isolated, "nft", "delete", "table", "ip", "lab")
    cluster.carry_on(40)  # after a good probe, etcd reports on a peer only 30 s later
    return member.wait_for("i/o timeout")
