import os
import tempfile

import pytest
from hypothesis import HealthCheck, settings

from etcdlogdoctor.programs import set_embedding_programs
from etcdlogdoctor.rulebook.load import load_rulebook

# The rule cache of the tests stays out of the user's home.
_CACHE = tempfile.TemporaryDirectory()
os.environ["XDG_CACHE_HOME"] = os.environ["XDG_STATE_HOME"] = _CACHE.name

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def builtin_programs():
    return [name for platform in load_rulebook().platforms.values() for name in platform.programs]


@pytest.fixture(autouse=True)
def _as_in_a_scan(builtin_programs):
    """Some tests call a parser directly."""
    set_embedding_programs(builtin_programs)
