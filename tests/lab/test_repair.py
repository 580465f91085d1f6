"""Break real clusters, do what the report says, and check that they are healthy and have lost no key."""

import pytest

from tests.lab.on_call import Operator
from tests.lab.scenarios import SCENARIOS
from tests.lab.verdict import analyze, mistakes

pytestmark = pytest.mark.lab

CHANGES_MEMBERSHIP = {"remove-member", "add-member", "restore"}


def repair(cluster, report):
    operator = Operator(cluster, report["findings"][0]).follow()
    cluster.wait_healthy()
    assert cluster.lost_keys() == []
    return set(operator.done)


@pytest.mark.parametrize("scenario", [scenario for scenario in SCENARIOS.values() if scenario.repair])
def test_following_the_report_repairs_the_cluster(scenario, incident):
    report, status = analyze(incident.logs)
    assert mistakes(report, status, incident.expected) == []
    done = repair(incident.cluster, report)
    assert done & CHANGES_MEMBERSHIP == set(scenario.repair) & CHANGES_MEMBERSHIP
    assert set(scenario.repair) <= done


@pytest.mark.parametrize("scenario", [SCENARIOS[name] for name in ("corrupt-wal", "wiped-state-new")])
@pytest.mark.parametrize("one_more_down", [False, True], ids=["quorum", "no-quorum"])
def test_with_one_log_the_first_check_picks_the_branch(incident, one_more_down):
    cluster = incident.cluster
    if one_more_down:
        cluster.running[-1].kill()
    own_log = [log for log in incident.logs if log.stem == incident.expected["member"]]
    done = repair(cluster, analyze(own_log)[0])
    assert ("start-others" in done) == one_more_down
    assert "restore" not in done
    assert len(cluster.running) == 3
