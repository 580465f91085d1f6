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
