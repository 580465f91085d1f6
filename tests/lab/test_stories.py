"""A few of the random stories. `make stories` tells a hundred."""

import pytest

from tests.lab.stories.story import tell

pytestmark = pytest.mark.lab


@pytest.mark.parametrize("seed", [2, 7, 9], ids=lambda seed: f"seed-{seed}-quick")
def test_the_story_ends_healthy_with_every_write(seed, etcd, tmp_path):
    outcome = tell(seed, etcd, tmp_path)
    assert outcome.is_healthy, str(outcome)
    assert not outcome.lost_silently, str(outcome)
