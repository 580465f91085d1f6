"""Which runs count: a copy does not, and a throw-away etcd only by its crashes."""

import pytest

from etcdlogdoctor.model.runs import runs_of
from tests.logs import alarms, diagnose, zap
from tests.story import Story, summaries_of

A, B = "a" * 16, "b" * 16


def kept(**files):
    return sorted(found.summary.source[0] for found in runs_of(summaries_of(files))[0])


def lines(*times, member=A, message="compact tree index", prefix=""):
    return [prefix + zap(at, message, **({"local_member_id": member} if member else {})) for at in times]


def sync(at):
    return [zap(at, "slow fdatasync", "warn", took="2s")]


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        (lines(0.5, 1.5), lines(0.5, 1.5, 2.5), ["b"]),  # the beginning of a longer log
        (lines(0.5, 1.5, prefix="[pod/x/etcd] "), lines(0.5, 1.5, prefix="[pod/y/etcd] "), ["a"]),
        (lines(0.5, 1.5), lines(0.5, 1.5, member=B), ["a", "b"]),
        (lines(0.5, 1.5, 2.5), lines(0.5, 9.5), ["a", "b"]),  # it goes on for longer
        (lines(0.5, 1.5, 2.5), lines(0.5) + sync(1.5), ["a", "b"]),  # it holds what the other lacks
        (lines(1, 2, member=None), lines(1, 2, member=None), ["a"]),
        (lines(1, 2, 3), lines(1, 2), ["a", "b"]),  # in whole seconds only a twin is a copy
        (lines(1, 2, member=None), lines(1, member=None) + sync(2), ["a", "b"]),
        (
            lines(1, 2, member=None, prefix="[pod/x/etcd] "),
            lines(1, 2, member=None, prefix="[pod/y/etcd] "),
            ["a", "b"],
        ),
    ],
)
def test_copies(one, other, expected):
    assert kept(a=one, b=other) == expected


def test_a_crash_of_the_throw_away_etcd_counts():
    story = Story(1).stop("n1", 40).fail("n1", 50)
    story.records["n1"][-2][3]["data_dir"] = "/var/lib/rancher/k3s/server/db/etcd-tmp"
    diagnosis = story.diagnosis()
    assert (diagnosis.findings[0].id, diagnosis.members[0].state) == ("wal-corrupt:n1", "down")


def test_an_excerpt_that_begins_within_the_start_of_the_throw_away_etcd():
    path = "/var/lib/rancher/k3s/server/db/etcd-tmp/member/snap/db"
    lines = [zap(0, "opened backend db", path=path), zap(1, "forcing restart member", local_member_id="1a" * 8)]
    assert alarms(diagnose(lines)) == []
