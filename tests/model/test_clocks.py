"""Putting members on one clock."""

import pytest

from etcdlogdoctor.model.clocks import _sightings
from tests.logs import alarms
from tests.story import T0, Story


def offsets(diagnosis):
    return {member.name: member.clock_offset for member in diagnosis.members}


@pytest.mark.parametrize("seconds", [40, -40, 18_000, -18_000])
@pytest.mark.parametrize("name", ["n1", "n3"])
def test_a_wrong_clock_does_not_hide_a_partition(name, seconds):
    diagnosis = Story().compact(10, 20).cut_off("n3", 30, 60).diagnosis(ahead={name: seconds})
    assert alarms(diagnosis) == [("peer-unreachable:n3", "root_cause")]
    assert (diagnosis.cluster.quorum, offsets(diagnosis)[name]) == ("survives", seconds)
    assert any(
        f"The clock of {name} is" in note and ("ahead" in note) == (seconds > 0) for note in diagnosis.input.notes
    )


def test_clocks_that_agree_are_not_mentioned():
    diagnosis = Story().diagnosis(ahead={"n2": 0.5})
    assert (offsets(diagnosis), diagnosis.input.notes) == ({"n1": 0, "n2": 0.5, "n3": 0}, ())


def test_one_log_has_no_offset():
    assert offsets(Story().diagnosis("n1"))["n1"] is None


def test_what_a_start_replays_is_not_a_shared_moment():
    story = Story(founded=False).start("n1", 0).start("n2", 0).compact(100, among=["n1", "n2"]).start("n3", 300)
    assert offsets(story.say("n3", 300.2, "compact tree index", revision=101).diagnosis())["n3"] is None


def test_one_late_entry_is_a_slow_member_and_not_a_wrong_clock():
    story = (
        Story(founded=False)
        .say("n1", 100, "compact tree index", revision=7)
        .say("n2", 110, "compact tree index", revision=7)
    )
    for name in ("n1", "n2"):
        story.follow([name], 0 if name == "n1" else 60)
    assert not story.model().skewed


def test_one_entry_hours_apart_is_a_wrong_clock():
    story = Story(founded=False).say(["n1", "n2"], 100, "compact tree index", revision=7)
    assert list(story.model(ahead={"n2": 7200}).skewed.values()) == [7200]


def test_most_shared_events_outvote_one_that_came_late():
    story = (
        Story().compact(100, 200).compact(300, among=["n1", "n2"]).say("n3", 345, "compact tree index", revision=301)
    )
    assert offsets(story.diagnosis())["n3"] == 0


def test_founders_are_aligned_by_their_first_contact():
    story = Story(2, founded=False).start("n1", 0, new=True, ready=False).start("n2", 20, new=True, ready=False)
    story.regain(["n1"], "n2", 20.3).regain(["n2"], "n1", 20.3)
    assert list(story.model(ahead={"n2": 40}).skewed.values()) == [40]


def test_with_no_shared_event_one_members_time_does_not_end_anothers_trouble():
    def verdict(story, at):
        story.say("n1", 50, "alarm raised", "warn", alarm="NOSPACE").say(
            "n2", at, "alarm disarmed", "warn", alarm="NOSPACE"
        )
        return story.diagnosis().verdict

    def strangers():
        return Story(founded=False).start("n1", 0).start("n2", 20)

    assert [verdict(Story(), 90), verdict(strangers(), 90), verdict(strangers(), 90_000)] == [
        "recovered",
        "failing",
        "recovered",
    ]


def test_what_a_member_catches_up_on_is_not_a_shared_moment():
    story = Story(founded=False).start("n1", 0).start("n2", 20).campaign(["n2"], 90, 92).compact(100, among=["n1"])
    assert not story.follow(["n2"], 200).say("n2", 200.5, "compact tree index", revision=101).model().skewed


def test_a_vote_and_the_election_that_it_wins_are_one_moment():
    story = Story(2, founded=False).follow(["n1"], 10)
    story.say(
        "n2",
        10,
        f"{story.ids['n2']} [logterm: 1, index: 3, vote: 0] cast MsgVote for {story.ids['n1']} [logterm: 1, index: 3] at term 2",
    )
    assert list(story.model(ahead={"n2": 20}).skewed.values()) == [20]


def test_snapshots_and_later_meetings_are_no_shared_moments():
    story = (
        Story(2, founded=False)
        .start("n1", 0)
        .start("n2", 20)
        .say("n1", 100, "triggering snapshot")
        .say("n2", 400, "triggering snapshot")
    )
    assert not story.regain(["n1"], "n2", 500).regain(["n2"], "n1", 900).model().skewed


def test_only_what_a_member_logs_as_it_happens_is_compared():
    story = Story().regain(["n1"], "n2", 0.3).compact(1, 50).say("n1", 60, "triggering snapshot")
    story.campaign(["n1"], 70, 72).compact(80).follow(["n1"], 90).compact(91, 120)
    story.start("n1", 200, new=True).regain(["n1"], "n3", 200.3)
    shared = _sightings(story.model().histories[0])
    assert sorted((event[0], round(seen.time - T0)) for event, seen in shared.items()) == [
        ("commit", 50),
        ("commit", 120),
        ("met", 0),
        ("term", 0),
    ]


def test_one_entry_half_a_minute_late_may_be_lag():
    story = Story(founded=False).say(["n1", "n2"], 100, "compact tree index", revision=7)
    assert not story.model(ahead={"n2": 20}).skewed
