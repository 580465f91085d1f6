"""Telling clusters apart."""

from tests.logs import alarms, zap
from tests.story import Story, diagnose_files


def broken_beside_healthy():
    return Story().kill("n3", 50, 90).fail("n3", 51).files() | Story(net=9).compact(100).files()


def test_each_cluster_has_its_own_verdict_and_the_worst_comes_first():
    diagnosis = diagnose_files(broken_beside_healthy())
    assert [(cluster.id[:2], cluster.verdict, cluster.spare) for cluster in diagnosis.clusters] == [
        ("c0", "failing", 0),
        ("c9", "ok", 1),
    ]
    assert (diagnosis.cluster, diagnosis.cluster.members) == (diagnosis.clusters[0], ("n1", "n2", "n3"))
    assert alarms(diagnosis)[0] == ("wal-corrupt:n3", "root_cause")


def test_a_plan_does_not_reach_into_the_other_cluster():
    commands = " ".join(step.command or "" for step in diagnose_files(broken_beside_healthy()).findings[0].remediation)
    assert "10.0.0.1" in commands
    assert "10.9." not in commands


def test_a_namesake_in_another_cluster_ends_nothing():
    files = Story(1).fail("n1", 50).files() | Story(1, net=9).start("n1", 500).files()
    assert diagnose_files(files).cluster.quorum == "lost"


def test_the_same_fault_in_two_clusters_has_two_ids():
    diagnosis = diagnose_files(Story(1).fail("n1", 50).files() | Story(1, net=9).fail("n1", 51).files())
    assert len({finding.id for finding in diagnosis.findings if finding.rule == "wal-corrupt"}) == 2


def test_clusters_that_follow_each_other_in_one_file_are_two():
    lines = [*Story(1).files()["n1"], *Story(1, net=9, founded=False).start("n1", 50).files()["9n1"]]
    assert len(diagnose_files({"both": lines}).clusters) == 2


def test_a_member_that_moved_to_another_address_is_the_same():
    moved = Story(1, net=9, founded=False).fail(
        "n1", 50, "listen tcp 10.9.0.1:2380: bind: cannot assign requested address"
    )
    assert len(diagnose_files({"n1": [*Story(1).files()["n1"], *moved.files()["9n1"]]}).clusters) == 1


def test_each_cluster_has_its_own_platform():
    kubeadm = [
        line.replace('"/data"', '"/var/lib/etcd","cert-file":"/etc/kubernetes/pki/etcd/server.crt"')
        for line in Story(1, net=9).files()["9n1"]
    ]
    diagnosis = diagnose_files(Story(1).fail("n1", 50).files() | {"other": kubeadm})
    assert [cluster.platform for cluster in diagnosis.clusters] == ["generic", "kubeadm"]


def test_a_clients_log_goes_with_the_cluster_whose_address_it_names():
    def refused(host):
        return [
            f'W0301 10:01:40.000000 1 logging.go:55] grpc: addrConn.createTransport failed to connect to {{Addr: "{host}:2379"}}. Err: connection error: desc = "transport: Error while dialing: dial tcp {host}:2379: connect: connection refused"'
        ]

    both = Story().compact(100).files() | Story(net=9).compact(100).files()
    assert diagnose_files(both | {"client": refused("10.9.0.2")}).cluster.id[:2] == "c9"
    assert diagnose_files(both | {"client": refused("10.5.0.2")}).cluster.id is None


def test_an_excerpt_goes_with_the_only_cluster_unless_it_has_other_peers():
    crash = [zap(50, "discovery failed", "fatal", error="walpb: crc mismatch")]
    assert len(diagnose_files(Story().files() | {"crash": crash}).clusters) == 1
    stranger = Story(net=9, founded=False).follow(["n2"], 40).probe(["n2"], "n3", 50, 70).files()
    assert len(diagnose_files(Story().files() | stranger).clusters) == 2


def test_a_new_cluster_id_at_an_old_address_is_a_fault_until_all_have_it():
    story = Story().compact(40)
    story.cluster_id, story.ids = "e" * 16, {name: f"{name[1]}f" + "ab" * 7 for name in story.ids}
    assert alarms(story.stop("n3", 50).start("n3", 60).diagnosis()) == [("cluster-id-mismatch:n3", "root_cause")]
    restored = story.stop("n1", 50).stop("n2", 50).start("n1", 60).start("n2", 60).diagnosis()
    assert (restored.verdict, len(restored.members), restored.cluster.id) == ("ok", 3, "e" * 16)


def test_members_that_disagree_on_who_belongs_give_no_quorum():
    story = Story()
    story.configure(["n1", "n2"], 60).voters = ["n4", "n5"]
    assert story.configure(["n3"], 50).diagnosis().cluster.quorum == "unknown"


def test_an_excerpt_with_its_own_address_is_not_the_only_clusters():
    crashed = Story(1, net=9, founded=False).fail("n1", 50)
    crashed.records["n1"][0][3]["initial_cluster"] = ""
    diagnosis = diagnose_files(Story().files() | crashed.files())
    assert not any("10.0.0." in (step.command or "") for step in diagnosis.findings[0].remediation)


def test_a_mismatch_begins_when_the_later_id_does():
    story = Story().compact(20)
    story.cluster_id = "e" * 16
    diagnosis = story.stop("n1", 290).stop("n2", 290).start("n1", 300).start("n2", 300).diagnosis()
    assert diagnosis.incidents[0].start.minute == 5


def test_an_excerpt_goes_with_the_run_that_it_follows():
    crash = zap(50, "discovery failed", "fatal", error="walpb: crc mismatch")
    both = [
        *Story(1, net=9).compact(500).files()["9n1"],
        *Story(1).files()["n1"],
        zap(49, "etcd Version: 3.4.23"),
        crash,
    ]
    assert [cluster.id[:2] for cluster in diagnose_files({"both": both}).clusters] == ["c0", "c9"]


def test_a_member_id_alone_ties_an_excerpt_to_its_cluster():
    excerpt = Story(net=9, founded=False).say(
        "n2", 50, "slow fdatasync", "warn", took="2s", local_member_id=Story(net=9).ids["n2"]
    )
    assert diagnose_files(Story().files() | Story(net=9).files("n1") | excerpt.files()).cluster.id[:2] == "c9"


def test_part_of_a_start_does_not_set_a_cluster_apart():
    parts = Story(founded=False)
    for name, peer in (("n1", "n2"), ("n3", "n4")):
        parts.say(name, 1, "added remote peer", remote_peer_id=parts.ids[peer], remote_peer_urls=[parts.url(peer)])
    assert len(parts.diagnosis().clusters) == 1


def test_an_initial_cluster_is_a_whole_list():
    one, other = Story(founded=False).begin("n1", 0), Story(net=9, founded=False).begin("n1", 1)
    assert len(diagnose_files(one.files() | other.files()).clusters) == 2
