"""Break real clusters and check the diagnosis. `-k quick` selects the scenarios that CI runs."""

import pytest

from tests.lab.scenarios import SCENARIOS
from tests.lab.verdict import analyze, mistakes

pytestmark = pytest.mark.lab


@pytest.mark.parametrize("scenario", SCENARIOS.values())
def test_the_report_names_the_fault(incident):
    report, status = analyze(incident.logs)
    assert mistakes(report, status, incident.expected) == [], f"the logs are in {incident.logs[0].parent}"
