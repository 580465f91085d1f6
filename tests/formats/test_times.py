import time

import pytest

from etcdlogdoctor.formats.direction import is_newest_first
from etcdlogdoctor.formats.timestamps import as_datetime, parse_stamp
from tests.formats.kit import CAPNSLOG, TEN, fed, only, read, zap


@pytest.fixture(params=["UTC", "JST-9", "EST5EDT"], autouse=True)
def machine_zone(request):
    if not hasattr(time, "tzset"):
        yield
        return
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", request.param)
        time.tzset()
        yield
    time.tzset()


def test_every_form_of_a_time():
    full = ["2025-03-01T10:00:00.000000000Z", "2025-03-01T18:00:00+0800", "2025-03-01 05:00:00-05:00"]
    zoneless = ["2025/03/01 10:00:00", "2025-03-01 10:00:00,000"]
    epochs = [1740823200.0, 1740823200000, "1740823200000000", "1740823200000000000"]
    assert {parse_stamp(value).seconds for value in full + zoneless + epochs} == {TEN}


def test_what_is_no_time():
    for value in ["2025-13-01T10:00:00Z", "0001-01-01T00:00:00Z", "soon", "nan", 5, 10**400, True, None, [1]]:
        assert parse_stamp(value) is None


def test_month_names():
    for month in ["Mar", "mars", "Mär", "мар", "3月", "3월"]:
        assert only(f"{month} 01 10:00:00 cp1 etcd[1]: hello").time == TEN


def test_etcds_own_time_beats_a_wrappers():
    assert only(f"2031-01-01T09:41:07.1234567Z {zap()}").time == TEN


def test_a_journal_takes_year_and_zone_from_etcd():
    reader, records = fed("Mar 01 17:59:50 cp1 etcd[1]: hello", f"Mar 01 18:00:00 cp1 etcd[1]: {zap()}")
    assert ([record.time for record in records], reader.notes) == ([TEN - 10, TEN], set())


def test_the_year_turns():
    records = read(zap(ts="2020-12-31T23:59:59Z"), "E0101 00:00:01.000000 1 a.go:1] hello")
    assert as_datetime(records[1].time).year == 2021


def test_assumptions_are_stated():
    assert fed(CAPNSLOG)[0].notes == {"Times with no zone were taken as UTC."}
    assert "Times with no year were taken to be in 2024." in fed("Dec 01 10:00:00 a etcd[1]: hello")[0].notes


def test_direction():
    lines = [zap(ts=TEN + second) for second in range(5)]
    assert (is_newest_first(read(*lines)), is_newest_first(read(*lines[::-1]))) == (False, True)


@pytest.mark.parametrize(
    "lines",
    [
        ["2025-03-01T20:00:01+1000 cp1 k3s[1]: E0301 20:00:00.000000 1 a.go:1] hello"],
        ["2025-03-01T20:00:01+1000 cp1 docker[1]: E0301 10:00:00.000000 1 a.go:1] hello"],
        [f"2025-03-01T18:00:00+0800 cp1 etcd[1]: {CAPNSLOG.replace(' 10:', ' 18:')}"],
        [f"Mar 01 18:00:00 cp1 etcd[1]: {zap()}", "Mar 01 18:00:00 cp1 k3s[1]: E0301 18:00:00.000000 1 a.go:1] hello"],
        [f"Mar 01 18:00:00 cp1 etcd[1]: {zap()}", "Mar 01 18:00:00 cp1 api[1]: E0301 10:00:00.000000 1 a.go:1] hello"],
        ["2025-03-01T10:37:00.0000000Z E0301 10:00:00.000000 1 a.go:1] printed later by a CI job"],
    ],
)
def test_a_time_with_no_zone_takes_the_one_that_its_wrapper_shows(lines):
    assert read(*lines)[-1].time == TEN
