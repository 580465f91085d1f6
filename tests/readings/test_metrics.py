"""Scrapes and probes."""

import pytest

from etcdlogdoctor import analyze
from tests.logs import IDS, log
from tests.readings.kit import active, as_json, everyone, members, read, scrape

LOST_N3 = f'etcd_network_active_peers{{Local="{IDS["n1"]}",Remote="{IDS["n3"]}"}} 0'


def test_a_healthy_scrape_in_a_folder_passes_whatever_its_labels_say(tmp_path):
    (tmp_path / "n1.prom").write_bytes(log(scrape()))
    diagnosis = analyze(tmp_path)
    assert (diagnosis.verdict, diagnosis.findings, diagnosis.members[0].quota) == ("ok", (), 10**8)
    assert (diagnosis.cluster.quorum, diagnosis.cluster.spare) == ("survives", None)


def test_scrapes_in_one_stream_are_told_apart():
    assert active(read(scrape("n1"), scrape("n2", has_leader=0))) == {f"leader-not-found:{IDS['n2']}"}


def test_one_member_with_no_leader_does_not_show_a_lost_quorum():
    diagnosis = read(scrape(has_leader=0, more=[LOST_N3]))
    assert (active(diagnosis), diagnosis.cluster.quorum, diagnosis.gate.exit_status) == ({"quorum-lost"}, "unknown", 1)


@pytest.mark.parametrize(
    ("size", "refused", "rules"), [(9.9e7, 4, ["quota-exceeded"]), (9.9e7, 0, ["db-near-quota"]), (5e6, 4, [])]
)
def test_size_against_quota(size, refused, rules):
    assert [finding.rule for finding in read(scrape(size=size, refused=refused)).findings] == rules


def test_a_status_with_no_alarm_outweighs_old_refusals():
    assert "quota-exceeded" not in active(read(scrape(size=9.9e7, refused=4), as_json(everyone())))


def test_percentiles():
    assert read(scrape(slow_syncs=5)).findings == ()
    (finding,) = read(scrape(slow_syncs=50)).findings
    assert (finding.rule, finding.severity) == ("slow-disk", "warning")
    assert "458ms" in finding.summary  # 39.5 of the 50 in the bucket from 256 to 512 ms
    assert 'le="0.512"' in finding.evidence[0].text


def test_an_inactive_peer_is_an_error_only_if_it_is_still_a_member():
    assert [finding.severity for finding in read(scrape(more=[LOST_N3])).findings] == ["warning"]
    assert read(members(), scrape(more=[LOST_N3])).gate.tripped_by == ("member-unhealthy:n3",)
    assert read(members(["n1", "n2"]), scrape(more=[LOST_N3])).verdict == "ok"
    assert read(scrape(more=[LOST_N3, LOST_N3.replace("active", "known")])).verdict == "ok"


def test_the_api_servers_figure_of_the_database():
    lines = ["# HELP apiserver_storage_size_bytes Size.", 'apiserver_storage_size_bytes{cluster="etcd-0"} 2.0e+09']
    assert active(read(lines)) == {"db-near-quota"}


@pytest.mark.parametrize(
    ("line", "rule"),
    [
        ('{"health":"false","reason":"ALARM NOSPACE"}', "quota-exceeded"),
        ('{"health":"false","reason":"RAFT NO LEADER"}', "quorum-lost"),
        ('{"health":"false"}admin@node-a:~$', "health-check-failed"),
        ("[-]linearizable_read failed: context deadline exceeded", "health-check-failed"),
    ],
)
def test_a_failed_probe(line, rule):
    diagnosis = read([line])
    assert (diagnosis.findings[0].rule, diagnosis.gate.exit_status) == (rule, 1)


@pytest.mark.parametrize(
    "line", ['{"health":"true","reason":""}', "[+]linearizable_read ok", "etcd_mvcc_db_total_size_in_bytes 9"]
)
def test_a_probe_or_a_stray_series_alone_is_never_ok(line):
    assert read([line]).gate.exit_status == 2
