"""Each folder of samples/ holds logs of a real etcd, and the diagnosis that they must get."""

import json
from pathlib import Path

import pytest

from tests.lab.verdict import analyze, mistakes

SAMPLES = sorted(path.parent for path in (Path(__file__).parent.parent / "samples").glob("*/expected.json"))


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample.name)
def test_the_sample_gets_its_diagnosis(sample):
    report, status = analyze([sample])
    assert mistakes(report, status, json.loads((sample / "expected.json").read_text())) == []


def test_every_sample_has_an_expectation():
    assert sorted({log.parent for log in SAMPLES[0].parent.glob("*/*.log")}) == SAMPLES
