"""The same trouble on several members at once is one fault."""

from tests.story import Story


def stall(story, names, at):
    for second in range(at, at + 30, 10):
        story.say(names, second, "slow fdatasync", "warn", took="2.5s")
    return story


def of_rule(story, rule):
    return [finding for finding in story.diagnosis().findings if finding.rule == rule]


def test_two_members_that_die_together_are_one_fault():
    story = Story().kill("n2", 100, 160, witnesses=["n1"]).kill("n3", 100, 160, witnesses=["n1"])
    first, second = of_rule(story, "peer-unreachable")
    assert first.summary.startswith("n2 and n3 are down")
    assert (first.same_as, second.same_as) == (None, first.id)
    assert second.summary.startswith("n3 is down")


def test_all_disks_at_once_point_to_shared_storage():
    first, *others = of_rule(stall(Story(), ["n1", "n2", "n3"], 100), "slow-disk")
    assert "all 3 members" in first.summary and "share" in first.explanation
    assert [other.same_as for other in others] == [first.id, first.id]


def test_one_disk_does_not():
    (only,) = of_rule(stall(Story(), ["n1"], 100), "slow-disk")
    assert "share" not in only.explanation


def test_the_same_trouble_minutes_apart_is_two_faults():
    story = stall(stall(Story(), ["n1"], 100), ["n2"], 400)
    assert [finding.same_as for finding in of_rule(story, "slow-disk")] == [None, None]


def test_a_member_that_came_back_is_not_counted_with_one_that_did_not():
    story = (
        Story(5).kill("n4", 100, 130, back=True, witnesses=["n1", "n2"]).kill("n5", 100, 200, witnesses=["n1", "n2"])
    )
    assert [finding.same_as for finding in of_rule(story, "peer-unreachable")] == [None, None]


def test_different_troubles_of_one_rule_stay_apart():
    story = Story(5).kill("n4", 100, 160, witnesses=["n1", "n2"]).cut_off("n5", 100, 160)
    assert [finding.same_as for finding in of_rule(story, "peer-unreachable")] == [None, None]


def test_a_rule_with_no_title_for_several_names_the_others():
    first, second = of_rule(Story(5).fail("n2", 100).fail("n3", 101), "wal-corrupt")
    assert first.summary.endswith(f" ({second.member} has this fault too)")
