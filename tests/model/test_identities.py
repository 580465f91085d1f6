"""Who is who."""

import re

import pytest

from etcdlogdoctor import analyze
from tests.logs import log, zap
from tests.story import Story, diagnose_files, model_of

A, B, C = "a" * 16, "b" * 16, "c" * 16
URL = "http://10.0.0.2:2380"


def members(files):
    return [(member.name, member.ids) for member in model_of(files).members.all]


def knows(at, peer, url, writer=A):
    return zap(at, "added remote peer", local_member_id=writer, remote_peer_id=peer, remote_peer_urls=[url])


def starts(at, name, url=None, **more):
    return zap(at, "starting an etcd server", name=name, initial_advertise_peer_urls=[url] if url else [], **more)


def signs(at, member_id, **more):
    return zap(at, "restarting local member", local_member_id=member_id, **more)


def test_a_peer_url_joins_a_failed_start_to_the_id_that_its_peers_know():
    found = model_of({"a": [knows(1, B, URL)], "b": [starts(2, "n2", URL)]}).members
    assert [(member.name, member.id) for member in found.all] == [(None, A), ("n2", B)]
    assert found.find(URL) is found.find("10.0.0.2:41234") is found.find(B)


def test_a_url_that_several_members_have_joins_none():
    assert members({"a": [knows(1, B, "http://x:2380"), knows(2, C, "http://x:2380")]}) == [
        (None, [A]),
        (None, [B]),
        (None, [C]),
    ]


def test_nor_does_the_default_url():
    default = "http://localhost:2380"
    assert len(members({"a": [knows(1, B, default)], "c": [knows(2, C, default)]})) == 3


def test_a_replaced_member_has_both_ids():
    removed = zap(2, "removed member", removed_remote_peer_id=B)
    assert members({"a": [knows(1, B, URL), removed, knows(3, C, URL)]}) == [(None, [A]), (None, [B, C])]


def test_a_name_comes_from_another_log_only_if_all_agree():
    def name_of_b(*listed):
        lists = {f"l{at}": [starts(at, f"x{at}", initial_cluster=f"{name}={URL}")] for at, name in enumerate(listed)}
        return model_of({"a": [knows(9, B, URL)], **lists}).members.find(B).name

    assert (name_of_b("n2"), name_of_b("n2", "other")) == ("n2", None)


def test_a_member_keeps_its_name_through_a_log_that_lacks_it():
    assert members({"old": [starts(1, "n1"), signs(2, A)], "new": [signs(50, A)]}) == [("n1", [A])]


def test_a_name_joins_two_ids_only_in_the_same_place():
    one, other = [starts(1, "n1"), signs(2, A)], [starts(50, "n1"), signs(51, B)]
    assert len(members({"a": one, "b": other})) == 2
    assert members({"a": one + other}) == [("n1", [A, B])]


def test_the_same_pod_does_not_join_two_ids_that_have_no_name():
    def in_pod(line):
        return [f"[pod/etcd-a/etcd] {line}"]

    assert members({"a": in_pod(signs(1, A)), "b": in_pod(zap(50, "compact tree index"))}) == [("etcd-a", [A])]
    assert len(members({"a": in_pod(signs(1, A)), "b": in_pod(signs(50, B))})) == 2


def test_rotated_files_are_one_members(tmp_path):
    (tmp_path / "etcd.log.1").write_bytes(log([starts(1, "n1"), signs(2, A)]))
    (tmp_path / "etcd.log").write_bytes(log([zap(50, "slow fdatasync", "warn", took="2s")]))
    assert analyze(tmp_path).findings[0].member == "n1"


def test_a_cluster_id_gives_away_a_member_that_was_founded_alone():
    refusal = zap(
        9, "request cluster ID mismatch", "warn", local_member_id=A, remote_peer_id=C, remote_peer_cluster_id="e" * 16
    )
    assert members({"a": [refusal], "b": [starts(1, "n2", URL), signs(2, B, cluster_id="e" * 16)]})[1] == ("n2", [C, B])


def test_a_connection_from_a_members_own_address_is_a_clients():
    refusal = {"remote_addr": "10.0.0.1:41234", "error": "x509: certificate has expired or is not yet valid"}
    story = Story().say("n1", 50, "rejected connection on peer endpoint", "warn", **refusal)
    assert story.diagnosis().findings[0].member is None


def test_with_no_times_the_later_run_is_the_one_further_down():
    def verdict(story):
        return (
            diagnose_files({"n1": [re.sub('"ts":"[^"]*",', "", line) for line in story.files()["n1"]]}).members[0].state
        )

    assert (verdict(Story(1).fail("n1", 50)), verdict(Story(1).fail("n1", 50).start("n1", 60))) == ("down", "leader")


def test_files_are_put_in_order_of_time_and_not_of_name():
    files = {"a": Story(1, founded=False).fail("n1", 50).files()["n1"], "b": Story(1).files()["n1"]}
    assert diagnose_files(files).members[0].state == "down"


def test_a_pod_joins_a_replaced_member_that_kept_its_name():
    def in_pod(*lines):
        return [f"[pod/etcd-a/etcd] {line}" for line in lines]

    assert members({"a": in_pod(starts(1, "n1"), signs(2, A)), "b": in_pod(starts(50, "n1"), signs(51, B))}) == [
        ("n1", [A, B])
    ]


def test_a_member_with_an_id_is_not_renamed_by_the_next_one_at_its_address():
    assert len(members({"a": [starts(1, "n1", URL), signs(2, A), starts(50, "n2", URL), signs(51, B)]})) == 2


def test_a_nameless_crash_after_a_jump_in_time_is_not_the_members_around_it():
    crash = [zap(20, "etcd Version: 3.4.23"), zap(21, "discovery failed", "fatal", error="walpb: crc mismatch")]
    own, again = (
        [starts(at, "n1"), signs(at + 1, A), zap(at + 2, "ready to serve client requests")] for at in (40, 70)
    )
    assert diagnose_files({"a": [*own, *crash, *again, starts(5, "n2"), signs(6, B)]}).verdict == "failing"


def added_again(url, *, has_data=False):
    story = Story().stop("n2", 50).remove("n2", 55)
    story.ids["n2"] = "9" * 16
    story.add("n2", 60)
    for records in (story.records["n1"], story.records["n3"]):
        records[-1][3]["added_peer_peer_urls"] = [url]
    story.fail("n2", 70, "error validating peerURLs {ClusterID:c1d2}: unmatched member while checking PeerURLs")
    story.records["n2"][-2][3]["member_initialized"] = has_data
    return story.probe(["n1", "n3"], "n2", 62, 100)


@pytest.mark.parametrize("url", [URL, "http://10.0.0.2:2390"])
def test_a_member_that_was_added_again_and_fails_to_join_is_down_under_its_new_id(url):
    diagnosis = added_again(url).diagnosis()
    _, member, _ = diagnosis.members
    assert (member.name, member.id, member.state, member.peer_urls) == ("n2", "9" * 16, "down", (URL,))
    assert [one.id for one in diagnosis.findings if one.role == "root_cause" and not one.resolved] == [
        "peer-url-mismatch:n2"
    ]


@pytest.mark.parametrize(("url", "has_data"), [(URL, True), ("http://10.0.0.9:2380", False)])
def test_it_stays_removed_with_its_old_data_or_if_another_machine_was_added(url, has_data):
    states = {member.name: member.state for member in added_again(url, has_data=has_data).diagnosis().members}
    assert states["n2"] == "removed"
