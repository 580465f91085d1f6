import pytest

from tests.lab.binaries import find_etcd
from tests.lab.waiting import LabError


@pytest.fixture(scope="session")
def etcd():
    """Without etcd the run stops with an error, because a lab that skips everything would look like a pass."""
    try:
        return find_etcd()
    except LabError as error:
        pytest.exit(str(error), returncode=pytest.ExitCode.USAGE_ERROR)


@pytest.fixture
def incident(scenario, etcd, tmp_path):
    """The scenario's cluster, still broken. Its logs outlast the test, in pytest's temporary folder."""
    if reason := scenario.reason_to_skip(etcd):
        pytest.skip(reason)
    with scenario.run(etcd, tmp_path) as incident:
        yield incident


def pytest_make_parametrize_id(val, argname):
    """Name a test after its scenario, so that `-k quick` or `-k tls` selects some."""
    if argname == "scenario" and hasattr(val, "quick"):
        return f"{val.name}-quick" if val.quick else val.name
    return None
