import json

import pytest

from tests.formats.kit import CAPNSLOG, JOURNAL, TEN, fed, messages, only, read, zap


@pytest.mark.parametrize(
    ("line", "speaker", "level", "message", "time"),
    [
        (zap(), "etcd", "warn", "slow fdatasync", TEN),
        ('{"M": "hi", "T": 1740823200, "L": "WARN", "caller": "wal/wal.go:1"}', "etcd", "warn", "hi", TEN),
        ('2025-03-01T10:00:00Z\tinfo\traft\traft/node.go:1\thi there\t{"a": 1}', "etcd", "info", "hi there", TEN),
        ("2025-03-01T10:00:00Z#011warn#011wal/wal.go:1#011hi", "etcd", "warn", "hi", TEN),
        ("2025-03-01 10:00:00.000000 C | etcdmain: no way", "etcd", "fatal", "no way", TEN),
        ("W | rafthttp: lost it", "etcd", "warn", "lost it", None),
        ("rafthttp: lost it", "etcd", "", "lost it", None),
        ("raft2025/03/01 10:00:00 INFO: a became leader", "etcd", "info", "a became leader", TEN),
        ("E0301 10:00:00.000000  8 a.go:7] etcdserver: no leader", "client", "error", "etcdserver: no leader", TEN),
        ('time="2025-03-01T10:00:00Z" level=info msg="Stopping etcd"', "supervisor", "info", "Stopping etcd", TEN),
        ("etcd 10:00:00.12 INFO  ==> Adding new member", "supervisor", "info", "Adding new member", None),
    ],
)
def test_each_format(line, speaker, level, message, time):
    record = only(line)
    assert (record.speaker, record.level, record.message, record.time) == (speaker, level, message, time)


@pytest.mark.parametrize(
    ("document", "label"),
    [
        ({"log": zap() + "\n", "stream": "stderr", "time": "2025-03-01T10:00:09Z"}, ""),
        ({"MESSAGE": list(f"\x1b[1m{zap()}".encode()), "_HOSTNAME": "cp1"}, "cp1"),
        ({"message": zap(), "podName": "etcd-0"}, "etcd-0"),
        ({"message": json.loads(zap()), "pod": "etcd-0"}, "etcd-0"),
        ({"data": {"result": [{"stream": {"pod": "etcd-0"}, "values": [["1740823209000000000", zap()]]}]}}, "etcd-0"),
        ({"hits": {"hits": [{"_source": {"kubernetes": {"pod_name": "etcd-0"}, **json.loads(zap())}}]}}, "etcd-0"),
        ({"events": [{"logStreamName": "cp1", "timestamp": 1740823209000, "message": zap()}]}, "cp1"),
        ([{"resource": {"labels": {"pod_name": "etcd-0"}}, "jsonPayload": json.loads(zap())}], "etcd-0"),
        ({"line": json.dumps({"log": f"{JOURNAL}etcd[1]: {zap()}\n"})}, "cp1"),
    ],
)
@pytest.mark.parametrize("indent", [None, 2])
def test_each_envelope(document, label, indent):
    text = json.dumps(document, indent=indent, separators=(",", ":"))
    (record,) = [record for record in read(text) if record.level]
    assert (record.message, record.speaker, record.label, record.time) == ("slow fdatasync", "etcd", label, TEN)


@pytest.mark.parametrize("quoted", [zap(), json.dumps(zap()), CAPNSLOG])
def test_a_record_inside_another_programs(quoted):
    records = read(f"E0301 10:00:09.000000 1 a.go:1] it said {quoted}")
    assert [record.time for record in records if record.speaker == "etcd"] == [TEN]


@pytest.mark.parametrize("body", [zap(), CAPNSLOG], ids=["zap", "capnslog"])
def test_lines_that_a_paste_joined_keep_their_prefixes(body):
    records = read(" ".join(f"Mar 01 10:00:00 {host} etcd[1]: {body}" for host in ("a", "b", "a")))
    assert [(record.label, record.raw) for record in records] == [("a", body), ("b", body), ("a", body)]


def test_a_record_cut_at_its_end_keeps_what_it_has():
    cut, following = read(zap(took="1.8s", error="it goes on")[:-8], zap("next"))
    assert (cut.speaker, cut.fields["took"], cut.fields["error"], following.message) == ("etcd", "1.8s", "it g", "next")


def test_a_record_cut_anywhere_before_its_error_still_counts():
    line = zap(error="it broke")
    for start in range(line.index("it broke")):
        record = only(line[start:])
        assert record.speaker in ("etcd", "text"), start
        assert "it broke" in record.searchable(), start


@pytest.mark.parametrize("line", ['{"MESSAGE":null,"SYSLOG_IDENTIFIER":"etcd"}', JOURNAL + "etcd[1]: [1.2K blob data]"])
def test_what_journalctl_left_out_is_a_loss_only_for_etcd(line):
    assert "--all" in next(iter(fed(line)[0].losses))
    assert not fed(line.replace("etcd", "nginx"))[0].losses


def test_syslog_spells_out_line_feeds():
    assert messages(f"{JOURNAL}etcd[1]: {zap('one')}#012{zap('two')}") == ["one", "two"]
    assert messages(f"{JOURNAL}etcd[1]: {zap('a#012b')}") == ["a#012b"]


def test_no_break_spaces_from_a_web_page():
    assert only(CAPNSLOG.replace(" ", "\xa0")).raw == CAPNSLOG
