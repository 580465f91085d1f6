"""Whose list of voters is believed."""

from tests.story import Story


def voters(story):
    return [member.label for member in story.model().membership.voters()]


def without_raft_lines(story):
    story.records = {name: [one for one in own if "configuration" not in one[1]] for name, own in story.records.items()}
    return story


def test_a_start_names_the_voters_where_rafts_lines_are_missing():
    assert voters(without_raft_lines(Story(founded=False).start("n1", 0))) == ["n1", "n2", "n3"]
    assert voters(Story(founded=False).fail("n1", 0)) == []


def test_a_change_counts_that_a_member_logged_while_it_ran():
    story = Story().campaign(["n1"], 20, 22)
    story.voters = ["n1", "n2"]
    assert voters(story.configure(["n1"], 30)) == ["n1", "n2"]


def test_a_start_that_found_no_leader_is_not_believed_over_one_that_did():
    story = Story()
    story.voters = ["n1"]
    story.begin("n1", 50).campaign(["n1"], 51, 52).configure(["n1"], 52)
    story.voters = ["n1", "n2", "n3"]
    assert voters(story) == ["n1", "n2", "n3"]


def test_a_later_start_does_not_vouch_for_an_earlier_one():
    story = Story()
    story.voters = ["n1"]
    story.start("n1", 50, ready=False).begin("n1", 60).say("n1", 61, "ready to serve client requests")
    assert voters(story) == ["n1", "n2", "n3"]


def test_with_no_leader_at_all_the_longest_recent_list_counts():
    story = Story(5, founded=False).start("n1", -9000, ready=False)
    story.voters = ["n1", "n2", "n3"]
    story.start("n1", 0, ready=False).voters = ["n1"]
    assert voters(story.start("n1", 10, ready=False)) == ["n1", "n2", "n3"]


def test_an_id_that_the_cluster_lists_again_is_not_removed():
    story = Story().remove("n3", 50)
    story.voters.append("n3")
    model = story.start("n1", 500).model()
    assert model.membership.removed_at(story.ids["n3"]) is None
