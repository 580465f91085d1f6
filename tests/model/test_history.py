"""The state machine of one member's own lines."""

import pytest

from tests.story import T0, Story, model_of


def status(story, name="n1"):
    model = story.model()
    return model.history(model.members.find(name)).status()


@pytest.mark.parametrize("after", [1, 15])
def test_a_member_that_stops_still_logs_leaders_and_commits(after):
    story = Story().stop("n1", 50).elect("n2", 50 + after).campaign(["n1"], 51 + after, 52 + after).compact(52 + after)
    assert status(story).state == "stopped"


def test_long_after_a_crash_a_leader_shows_that_it_runs_again():
    assert status(Story().fail("n1", 50).elect("n2", 500)).state == "serving"


def test_a_line_or_two_after_a_crash_do_not():
    assert status(Story().fail("n1", 50).say("n1", 60, "one").say("n1", 62, "two")).state == "down"


def test_a_member_lacks_a_leader_since_it_first_did():
    story = Story().campaign(["n1"], 20, 22).say("n1", 30, "leadership transfer starting").campaign(["n1"], 40, 42)
    assert status(story).since - T0 == 20


@pytest.mark.parametrize(("after", "state"), [(5, "leaderless"), (30, "leaderless"), (90, "serving")])
def test_a_compaction_that_ends_after_the_leader_was_lost_is_old_news(after, state):
    assert status(Story().campaign(["n1"], 20, 22).compact(20 + after)).state == state


@pytest.mark.parametrize(("after", "state"), [(5, "starting"), (20, "serving")])
def test_a_replay_is_counted_from_when_the_wal_was_read(after, state):
    story = Story(founded=False).begin("n1", 0)
    story.say("n1", 100, "restarting local member", local_member_id=story.ids["n1"], cluster_id=story.cluster_id)
    assert status(story.compact(100 + after, among=["n1"])).state == state


def test_a_member_sees_its_own_removal_but_not_in_a_replay():
    assert status(Story().remove("n1", 50, witnesses=["n1"])).state == "removed"
    story = Story().start("n1", 50, ready=False)
    assert status(story.say("n1", 50.25, "removed member", removed_remote_peer_id=story.ids["n1"])).state == "starting"


def test_a_time_that_raft_rounded_down_keeps_its_place():
    story = Story().start("n1", 50.5, ready=False).follow(["n1"], 50.9)
    files = story.files()
    files["n1"][-1] = files["n1"][-1].replace("50.900000", "50.000000")
    model = model_of(files)
    assert model.history(model.members.find("n1")).status().state == "serving"


def test_serving_traffic_is_being_ready():
    story = Story().start("n1", 50, ready=False).follow(["n1"], 51)
    assert status(story).is_starting
    assert not status(story.say("n1", 52, "serving client traffic securely")).is_starting


def test_being_ready_ends_a_crash_at_once_but_not_a_stop():
    ready = "ready to serve client requests"
    assert status(Story().fail("n1", 50).say("n1", 55, ready)).state == "serving"
    assert status(Story().stop("n1", 50).say("n1", 51, ready)).state == "stopped"


def test_a_failure_that_stops_a_member_needs_no_fatal_line():
    assert status(Story().say("n1", 50, "flag provided but not defined: -enable-v2", "warn")).state == "down"


def test_a_rounded_time_does_not_put_a_run_before_a_crash_of_the_same_second():
    files = Story().fail("n1", 50.1).start("n1", 50.3).files()
    files["n1"] = [line.replace("50.600000", "50.000000") for line in files["n1"]]
    model = model_of(files)
    assert model.history(model.members.find("n1")).status().state == "serving"
