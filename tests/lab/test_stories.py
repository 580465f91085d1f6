"""A few of the random stories. `make stories` tells a hundred."""

import pytest

from tests.lab.stories.evidence import VIEWS
from tests.lab.stories.faults import forced_side_grows, wiped_member_votes
from tests.lab.stories.story import tell

pytestmark = pytest.mark.lab


@pytest.mark.parametrize("seed", [2, 7, 9], ids=lambda seed: f"seed-{seed}-quick")
def test_the_story_ends_healthy_with_every_write(seed, etcd, tmp_path):
    outcome = tell(seed, etcd, tmp_path)
    assert outcome.is_healthy, str(outcome)
    assert not outcome.lost_silently, str(outcome)


@pytest.mark.parametrize("seed", [2, 1, 7, 0, 5], ids=VIEWS)  # the seeds that pick these
def test_a_forced_side_keeps_the_writes_that_it_took_after_its_first_member_died(seed, etcd, tmp_path):
    outcome = tell(seed, etcd, tmp_path, forced_side_grows)
    assert outcome.is_healthy, str(outcome)
    assert not outcome.lost_silently, str(outcome)


def test_a_member_that_cannot_follow_the_leader_is_replaced_after_a_step_that_names_the_loss(etcd, tmp_path):
    outcome = tell(5, etcd, tmp_path, wiped_member_votes)
    assert outcome.is_healthy, str(outcome)
    assert outcome.lost_as_said and not outcome.lost_silently, str(outcome)
