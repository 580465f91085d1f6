"""Members that are removed, wiped, stuck as learners or in the wrong cluster."""

from tests.lab.scenario import REPLACE, scenario

REMOVED = "permanently removed from the cluster"
PUBLISH_TIMEOUT = "publish error|failed to publish local member"


@scenario(
    "member-removed", absent=("member-orphaned", "peer-unreachable"), repair=("move-data", "add-member"), quick=True
)
def removed_member_restarted(cluster):
    """A follower was removed from the cluster, then started twice on its old data."""
    cluster.boot()
    cluster.settle()
    victim = cluster.follower()
    cluster.etcdctl("member", "remove", cluster.member_id(victim), via=cluster.leader())
    victim.wait_exit()
    for _ in range(2):
        victim.start_and_fail(REMOVED)
    return victim


@scenario(
    "member-orphaned",
    "member-removed",
    require=("member-orphaned",),
    absent=("peer-unreachable", "slow-disk"),
    repair=("move-data", "add-member"),
)
def orphan(cluster):
    """A learner was removed after it had created its WAL but before it received an entry, and was then restarted."""
    cluster.boot()
    learner = cluster.add_learner()
    learner_id = cluster.member_id(learner)
    learner.start().wait_for("starting (local )?member", interval=0.001).pause()
    cluster.etcdctl("member", "remove", learner_id)
    learner.resume()
    learner.wait_for(REMOVED).wait_exit()
    learner.start().wait_for('commit.index(":| )0').wait_for(PUBLISH_TIMEOUT, times=3)
    return learner


@scenario("member-already-bootstrapped", absent=("discovery-failed", "unknown-fatal"), repair=REPLACE, quick=True)
def wiped_state_new(cluster):
    """A follower lost its data directory and was started with its original flags."""
    cluster.boot()
    victim = cluster.follower()
    victim.stop().wipe().start_and_fail("has already been bootstrapped")
    return victim


@scenario("raft-log-lost", absent=("wal-corrupt", "db-corrupt", "unknown-fatal", "member-orphaned"), repair=REPLACE)
def wiped_state_existing(cluster):
    """A follower lost its data directory and was started under its old id with the state "existing"."""
    cluster.boot()
    victim = cluster.follower()
    victim.stop().wipe().start_and_fail(r"tocommit\(\d+\) is out of range", initial_cluster_state="existing")
    return victim


@scenario("cluster-id-mismatch", absent=("peer-unreachable", "member-orphaned"), repair=REPLACE)
def cluster_id_mismatch(cluster):
    """n3 was bootstrapped with another cluster token than n1 and n2."""
    n1, n2, n3 = cluster.plan()
    n3.start(initial_cluster=cluster.initial_cluster(), initial_cluster_token="another").wait_for("new election")
    n3.kill()  # while the others form, which keeps the flood of refusals short
    cluster.boot(n1, n2)
    n3.start().wait_for("cluster ID mismatch").wait_for(PUBLISH_TIMEOUT)
    return n3


@scenario(
    "learner-not-in-sync",
    "too-many-learners",
    "peer-unreachable",
    require=("learner-not-in-sync", "too-many-learners"),
    absent=("member-already-promoted", "quorum-lost"),
    repair=("remove-member",),
)
def stuck_learner(cluster):
    """A learner was added but never started. Promoting it and adding another were both refused."""
    cluster.boot()
    learner = cluster.add_learner()
    cluster.carry_on(6)
    for _ in range(3):
        cluster.refused("in sync with leader", "member", "promote", cluster.member_id(learner))
        cluster.carry_on(2)
    add_second_learner(cluster)


@scenario("too-many-learners", absent=("peer-unreachable", "learner-not-in-sync"), repair=("promote-member",))
def too_many_learners(cluster):
    """A second learner was refused while the first was running and not yet promoted."""
    cluster.boot()
    cluster.add_learner().start().wait_ready()
    cluster.settle()
    add_second_learner(cluster)


@scenario("member-already-promoted", resolved=None, exit=None, absent=("learner-not-in-sync", "peer-unreachable"))
def promoted_twice(cluster):
    """A learner was promoted, and the request was then repeated."""
    cluster.boot()
    learner = cluster.add_learner().start().wait_ready()
    cluster.settle()
    promote = ("member", "promote", cluster.member_id(learner))
    cluster.etcdctl(*promote)
    cluster.refused("can only promote a learner member", *promote)


@scenario("member-count-unequal", absent=("discovery-failed", "unknown-fatal"), repair=("add-member",), quick=True)
def member_count_unequal(cluster):
    """n4 tried to join without having been added."""
    cluster.boot()
    newcomer = cluster.new_member()
    newcomer.start_and_fail(
        "member count is unequal", initial_cluster=cluster.initial_cluster(), initial_cluster_state="existing"
    )
    return newcomer


def add_second_learner(cluster):
    peer_url = cluster["n4"].peer_url.replace(cluster["n4"].address, cluster.host.address(5))
    cluster.refused("too many learner members", "member", "add", "n5", "--learner", f"--peer-urls={peer_url}")
