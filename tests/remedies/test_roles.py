"""Which members a plan picks."""

from etcdlogdoctor.remedies.roles import Roles
from tests.remedies.kit import member, situation


def roles(*members, **more):
    return Roles(situation(*members, **more))


def test_a_learner_is_neither_asked_nor_restored_from():
    picked = roles(member(4, learner=True), member(1, "down"), member(2, "down"), member(3, "down"), quorum="lost")
    assert (picked.healthy, picked.survivor) == ((), None)


def test_the_survivor_is_named_only_when_all_voters_were_seen():
    members = member(1, "running"), member(2, "down"), member(3, "down")
    assert roles(*members, quorum="lost").survivor == members[0]
    assert roles(*members, quorum="lost", voters=5).survivor is None
    assert roles(*members, quorum="lost", voters=None).survivor is None


def test_a_member_that_is_behind_is_no_survivor():
    members = member(1, "running"), member(2, "down"), member(3, "down")
    assert roles(*members, quorum="lost", behind=frozenset(members[:1])).survivor is None


def test_a_member_that_serves_is_never_a_stale_entry():
    for state, is_stale in (("follower", False), ("removed", False), ("down", True)):
        assert (roles(member(1, "leader"), member(2, state, learner=True)).stale is not None) == is_stale


def test_removed_members_and_earlier_identities_are_not_among_the_others():
    earlier_self = member(4, peer_urls=member(3).peer_urls)
    assert [one.name for one in roles(member(1), member(2, "removed"), earlier_self, member(3, "down")).others] == [
        "n1"
    ]


def test_a_member_whose_cluster_id_is_not_known_is_among_the_others():
    others = roles(member(1, cluster_id=None), member(2), member(4, cluster_id="c2"), member(3, "down")).others
    assert [one.name for one in others] == ["n1", "n2"]


def test_a_member_is_alone_only_if_nothing_shows_another():
    assert roles(member(1, "down")).alone
    assert roles(member(1, "down"), blame=False).alone is False  # then it is one of the others
    assert not roles(member(2), member(1, "down"), voters=1).alone
    assert not roles(member(1, "down"), values={"listed-id": "f" * 16}).alone
    assert not roles(member(1, "removed"), voters=1).alone


def test_more_members_than_voters_make_no_pair():
    assert not roles(member(1), member(2, "down"), member(3, "down"), voters=2).pair


def test_a_second_broken_member_leaves_the_quorum_of_five_but_not_of_three():
    five = roles(member(1, "leader"), member(2), member(3), member(4, "down"), member(5, "down"))
    three = roles(member(1, "leader"), member(4, "down"), member(5, "down"))
    assert (five.quorum_without, three.quorum_without) == ("survives", "unknown")


def test_a_step_for_a_healthy_member_goes_to_the_leader():
    assert roles(member(1), member(2, "leader"), member(3, "down")).targets("healthy")[0].name == "n2"


def test_a_step_for_all_or_the_others_names_only_what_is_sure():
    members = member(1, "running"), member(2, "down"), member(3, "down")
    lost = roles(*members, quorum="lost")
    assert (lost.targets("all"), set(lost.targets("others"))) == ((None,), set(members[1:]))
    assert roles(*members, quorum="lost", voters=5).targets("others") == (None,)
    assert roles(members[1]).targets("all") == members[1:2]
