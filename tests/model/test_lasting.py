"""Faults that last although each of their lines looks passing, and what ends them."""

import pytest

from etcdlogdoctor.reports.state import members_now
from tests.logs import alarms, in_time, zap
from tests.story import TIMEOUT, Story, diagnose_files

PORT_TAKEN = "listen tcp 10.0.0.1:2380: bind: address already in use"
NO_MATCH = "error validating peerURLs {ClusterID:c1}: PeerURLs: no match found for existing member (b2, [http://10.0.0.9:2380])"


def flapping(times, every=20, away=2):
    story = Story()
    for at in range(100, 100 + times * every, every):
        story.drop(["n1"], "n3", at).regain(["n1"], "n3", at + away)
    return story


def refused(at):
    return f'W0301 10:{at // 60:02}:{at % 60:02}.000000 1 logging.go:55] grpc: addrConn.createTransport failed to connect to {{Addr: "10.0.0.1:2379"}}. Err: connection error: desc = "transport: Error while dialing: dial tcp 10.0.0.1:2379: connect: connection refused"'


@pytest.mark.parametrize(("times", "every", "verdict"), [(2, 20, "ok"), (3, 20, "failing"), (3, 60, "ok"), (4, 60, "failing"), (7, 400, "ok"), (8, 400, "failing"), (9, 1000, "ok")])  # fmt: skip
def test_a_bystander_sees_a_member_flap(times, every, verdict):
    assert flapping(times, every).diagnosis("n1").verdict == verdict


def test_flapping_is_one_incident_and_ends_when_the_member_stays():
    assert flapping(6).compact(230).diagnosis("n1").cluster.spare == 0
    diagnosis = flapping(6).compact(270).diagnosis("n1")
    assert (diagnosis.verdict, len(diagnosis.incidents), diagnosis.findings[0].count) == ("recovered", 1, 6)


def test_the_report_says_why_a_flapping_member_that_is_up_leaves_no_margin():
    story = flapping(6).compact(230)
    assert "keeps disconnecting cannot be relied on" in members_now(story.diagnosis())
    assert "relied on" not in members_now(story.compact(900).diagnosis())


def test_flapping_ends_with_the_members_removal():
    assert flapping(6).remove("n3", 205).diagnosis("n1").verdict == "recovered"


def test_a_member_that_is_stopped_again_and_again_is_failing_until_it_stays():
    story = Story(1)
    for at in range(90, 500, 90):
        story.stop("n1", at).start("n1", at + 1)
    assert alarms(story.compact(500).diagnosis()) == [("crash-loop:n1", "root_cause")]
    assert story.compact(800).diagnosis().verdict == "recovered"


@pytest.mark.parametrize(("runs_on", "verdict"), [(1, "ok"), (25, "failing"), (300, "failing"), (700, "ok")])
def test_a_peer_that_never_comes_back(runs_on, verdict):
    assert Story().drop(["n1"], "n3", 50).compact(50 + runs_on).diagnosis("n1").verdict == verdict


def test_a_bystander_sees_a_member_keep_campaigning():
    story = Story()
    for at in range(50, 70, 3):
        story.say(
            "n1",
            at,
            f"{story.ids['n1']} [logterm: 2, index: 90, vote: 0] ignored MsgPreVote from {story.ids['n3']} [logterm: 2, index: 9] at term 2: lease is not expired",
        )
    diagnosis = story.diagnosis("n1")
    assert (alarms(diagnosis), diagnosis.cluster.spare) == ([("leader-not-found:n3", "root_cause")], 0)


def test_a_partition_lasts_in_a_merged_stream():
    files = Story().cut_off("n3", 30, 70).compact(45, 65, among=["n1", "n2"]).files()
    assert alarms(diagnose_files({"all": in_time(*files.values())}))[0] == ("peer-unreachable:n3", "root_cause")


def test_lines_long_after_a_stop_are_another_members():
    story = Story(founded=False).stop("n1", 10).probe(["n1"], "n3", 12, 60)
    assert story.diagnosis().verdict == "failing"


@pytest.mark.parametrize(("quiet", "verdict"), [(5, "failing"), (25, "recovered")])
def test_the_probers_silence_ends_an_absence(quiet, verdict):
    assert Story().probe(["n1"], "n3", 50, 61, TIMEOUT).compact(60 + quiet).diagnosis("n1").verdict == verdict


def test_life_ends_a_timeout_only_once_the_witness_stops_complaining():
    story = Story().probe(["n1"], "n3", 50, 61, TIMEOUT).compact(70, 300, among=["n3"])
    assert story.diagnosis().verdict == "failing"
    assert story.compact(70, among=["n1"]).diagnosis().verdict == "recovered"


def test_a_later_start_ends_the_faults_of_the_stages_that_it_passes():
    story = Story(1).fail("n1", 50, PORT_TAKEN).fail("n1", 60)
    assert alarms(story.diagnosis())[0] == ("wal-corrupt:n1", "root_cause")
    assert [finding.resolved for finding in story.diagnosis().findings if finding.rule == "address-in-use"] == [True]
    assert alarms(story.fail("n1", 70, NO_MATCH).diagnosis())[0] == ("peer-url-mismatch:n1", "root_cause")


def test_a_start_that_fails_sooner_ends_nothing():
    assert ("wal-corrupt:n1", "root_cause") in alarms(Story(1).fail("n1", 50).fail("n1", 60, PORT_TAKEN).diagnosis())


def test_getting_past_a_fault_is_not_yet_serving():
    assert Story().fail("n1", 50).start("n1", 60, ready=False).diagnosis("n1").verdict == "failing"
    story = Story(founded=False).fail("n1", 50).start("n1", 60, ready=False)
    assert alarms(story.diagnosis()) == [("member-not-serving:n1", "root_cause")]


def test_a_new_name_at_the_same_address_mends_a_name_that_was_not_listed():
    story = Story(1, founded=False).fail(
        "n1", 0, 'couldn\'t find local name "typo" in the initial cluster configuration'
    )
    story.records["n1"][0][3]["name"] = "typo"
    assert story.start("n1", 30, new=True).diagnosis().verdict == "recovered"


def test_with_no_info_lines_a_run_that_goes_on_ends_a_failed_start():
    story = Story().fail("n1", 50).probe(["n1"], "n3", 60, 90)
    assert [rule for rule, _ in alarms(story.diagnosis("n1", warnings_only=True))] == [
        f"peer-unreachable:{story.ids['n3']}"
    ]


def test_a_members_removal_ends_its_fault_but_not_one_that_follows():
    story = Story().fail("n3", 50).remove("n3", 100)
    assert story.diagnosis().verdict == "recovered"
    assert story.fail("n3", 110).diagnosis().verdict == "failing"


def test_silence_does_not_end_a_fatal_record():
    story = Story(1).say("n1", 50, "lost TCP streaming connection with remote peer", "fatal", remote_peer_id="b" * 16)
    assert story.say("n1", 5000, "x").say("n1", 9000, "x").diagnosis().verdict == "failing"


def test_proof_must_follow_every_witness():
    story = (
        Story()
        .say("n1", 50, "alarm raised", "warn", alarm="NOSPACE")
        .say("n1", 60, "alarm disarmed", "warn", alarm="NOSPACE")
    )
    assert story.diagnosis().verdict == "recovered"
    assert story.say("n2", 70, "alarm raised", "warn", alarm="NOSPACE").diagnosis().verdict == "failing"


@pytest.mark.parametrize(("runs_on", "verdict"), [(30, "failing"), (400, "recovered")])
def test_a_clients_complaint_ends_when_any_log_runs_on(runs_on, verdict):
    client = {"client": [refused(100), refused(101)]}
    assert diagnose_files(Story().compact(100 + runs_on).files() | client).verdict == verdict
    client["client"].append(
        f"I0301 10:{(100 + runs_on) // 60:02}:{(100 + runs_on) % 60:02}.000000 1 cache.go:9] synced"
    )
    assert diagnose_files(client).verdict == verdict


def test_a_client_that_complains_to_its_end_may_be_in_another_zone():
    client = {"client": [refused(at) for at in (100, 110, 120)]}
    assert diagnose_files(Story().compact(120 + 5 * 3600).files() | client).verdict == "failing"


def test_an_exit_is_not_ended_by_other_programs_lines():
    journal = [
        "Mar 01 10:00:00 cp1 systemd[1]: etcd.service: Main process exited, code=exited, status=1/FAILURE",
        "Mar 01 14:10:00 cp1 sshd[7]: Accepted publickey",
    ]
    assert diagnose_files({"journal": journal}).verdict == "failing"


def test_a_record_with_no_time_is_dated_by_its_neighbours():
    cut = '{"level":"warn","msg":"slow fdatasync","took":"2s"}'
    before, after, end = (zap(at, "compact tree index") for at in (10, 20, 9000))
    assert diagnose_files({"n1": [before, cut, after, end]}).verdict == "recovered"
    assert diagnose_files({"n1": [before, cut, end, zap(20_000, "compact tree index")]}).verdict == "degraded"


def test_the_clusters_own_line_answers_a_clients_last_word():
    error = "etcdserver: can only promote a learner member which is in sync with leader"
    client = [
        zap(
            50,
            "retrying of unary invoker failed",
            "warn",
            logger="etcd-client",
            caller="v3/retry_interceptor.go:63",
            error=error,
        ),
        f"Error: {error}",
    ]
    assert diagnose_files(Story().files() | {"client": client}).verdict == "failing"
    assert diagnose_files(Story().say("n1", 52, "promote member").files() | {"client": client}).gate.exit_status == 0


def test_stops_after_long_runs_are_no_loop():
    story = Story(1)
    for at in range(1000, 6000, 1000):
        story.stop("n1", at).start("n1", at + 1)
    assert story.diagnosis().verdict == "ok"
    for at in range(5020, 5100, 20):
        story.stop("n1", at).start("n1", at + 1)
    assert story.diagnosis().verdict == "failing"
