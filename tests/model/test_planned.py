"""What counts as meant to happen. Too little cries wolf at every restart, and too much hides a fault."""

import pytest

from etcdlogdoctor.model.times import BEGINNING, Span
from tests.story import T0, Story


def explained(story, name, *times):
    model = story.model()
    member = model.members.find(story.ids[name])
    return [at for at in times if model.planned.explains_absence(member, T0 + at)]


def covered(story, *times):
    model = story.model()
    return [at for at in times if model.planned.covers(Span(T0 + at, T0 + at))]


def test_a_clean_stop_explains_an_absence_until_the_member_is_back_or_crashes():
    assert explained(Story().stop("n3", 100).start("n3", 130), "n3", 90, 99.5, 120, 130.2, 140) == [99.5, 120]
    assert explained(Story().stop("n3", 100).fail("n3", 110), "n3", 105, 120) == [105]
    assert explained(Story().stop("n3", 100).start("n3", 100.1), "n3", 100.8, 103) == [100.8]


def test_a_stop_that_follows_its_removal_explains_nothing():
    assert explained(Story().expel("n3", 99).stop("n3", 100), "n3", 120) == []


def test_a_founder_is_expected_to_be_missing_until_it_is_first_ready():
    story = Story(founded=False).start("n1", 0, new=True).start("n3", 50, new=True)
    assert explained(story, "n3", 10, 49.6, 60) == [10]
    assert explained(Story(founded=False).start("n1", 0).start("n3", 50), "n3", 10) == []
    assert explained(Story(founded=False).start("n1", 0).start("n3", 50, new=True, ready=False), "n3", 10) == []


def test_a_new_member_is_expected_to_be_missing_for_two_minutes():
    assert explained(Story().add("n4", 100), "n4", 90, 99.5, 200, 230) == [99.5, 200]
    assert explained(Story().add("n4", 100).start("n4", 150), "n4", 120, 150.35, 160) == [120, 150.35]


def test_only_the_peers_word_makes_a_removal_planned():
    assert explained(Story().remove("n3", 100, witnesses=["n3", "n1"]), "n3", 90, 103, 110) == [103]
    assert explained(Story().remove("n3", 100, witnesses=["n3"]), "n3", 103) == []


def test_what_has_no_time_is_not_planned():
    model = Story().stop("n3", 100).model()
    assert not model.planned.explains_absence(model.members.find("n3"), BEGINNING)


def test_a_restart_is_routine_from_the_stop_until_just_after_it_is_ready():
    assert covered(Story().stop("n3", 500).start("n3", 700), 490, 499.5, 600, 702, 705) == [499.5, 600, 702]


def test_a_member_that_stays_away_makes_only_its_stop_and_its_start_routine():
    assert covered(Story().stop("n3", 500).start("n3", 5000), 520, 540, 2000, 4900, 5002) == [520, 4900, 5002]


@pytest.mark.parametrize(("size", "crashes", "is_routine"), [(1, False, True), (1, True, False), (3, False, False)])
def test_a_start_with_no_stop_is_routine_only_if_everything_was_switched_off(size, crashes, is_routine):
    story = Story(size).fail("n1", 10) if crashes else Story(size)
    assert bool(covered(story.start("n1", 5000), 4990)) == is_routine


def test_a_start_that_fails_or_takes_long_is_not_routine_but_a_later_one_may_be():
    slow = Story(1, founded=False).start("n1", 0, ready=False).say("n1", 300, "ready to serve client requests")
    assert covered(slow.stop("n1", 1000).start("n1", 1100), 5, 1090) == [1090]
    assert covered(Story(1, founded=False).fail("n1", 0).start("n1", 10), 5) == []


def test_a_log_that_begins_in_the_middle_of_a_start():
    story = Story(1, founded=False).say("n1", 500, "something").say("n1", 505, "ready to serve client requests")
    assert covered(story, 300, 502, 506, 510) == [502, 506]
    assert (
        covered(Story(1, founded=False).say("n1", 0, "something").say("n1", 505, "ready to serve client requests"), 502)
        == []
    )


def test_a_join_is_routine_until_the_member_is_ready_and_a_removal_is_none():
    assert covered(Story().add("n4", 500).start("n4", 900), 490, 550, 650) == [550]
    assert covered(Story().add("n4", 500).start("n4", 520), 522, 560) == [522]
    assert covered(Story().remove("n3", 500), 550) == []
