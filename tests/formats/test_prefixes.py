import pytest

from etcdlogdoctor.formats.prefixes import peel_whole
from tests.formats.kit import CAPNSLOG, only, read, zap

STAMP = "2025-03-01T10:00:05.123456789Z"


@pytest.mark.parametrize("body", [zap(), CAPNSLOG], ids=["zap", "capnslog"])
@pytest.mark.parametrize(
    ("prefix", "label", "program"),
    [
        (f"{STAMP} ", "", ""),
        (f"{STAMP} stderr F ", "", ""),
        (f"[pod/etcd-cp1/etcd] {STAMP} ", "etcd-cp1", "etcd"),
        ("prod etcd-0 etcd ", "etcd-0", "etcd"),
        ("etcd-0 etcd 03-01 10:00:00 ", "etcd-0", "etcd"),
        ("db-0 main ", "db-0", "main"),
        ("etcd-1  | ", "etcd-1", "etcd-1"),
        ("Mar 01 10:00:00 cp1 etcd[812]: ", "cp1", "etcd"),
        ("мар 01 10:00:00 cp1 k3s[812]: ", "cp1", "k3s"),
        (" 3月 01 10:00:00 cp1 etcd[812]: ", "cp1", "etcd"),
        ("Sat 2025-03-01 11:00:00 CET cp1 etcd[812]: ", "cp1", "etcd"),
        ("1740823200.123456 cp1 etcd[812]: ", "cp1", "etcd"),
        ("[  12.345678] cp1 etcd[812]: ", "cp1", "etcd"),
        ("Mar  1 10:00:00 cp1 etcd: ", "cp1", "etcd"),
        ("<28>1 2025-03-01T10:00:00.123456+00:00 cp1 etcd 812 - - ", "cp1", "etcd"),
        ("10.5.0.2: ", "10.5.0.2", ""),
        ("[2025-03-01 10:00:00] ", "", ""),
        ('2025-03-01T10:00:00Z {container="etcd", pod="etcd-0"}   ', "etcd-0", "etcd"),
        ("2025-03-01T10:00:00.123000+00:00 my-stream ", "my-stream", ""),
        ("e2e\tDump logs\t\ufeff2025-03-01T10:00:00.1234567Z [pod/etcd-0/etcd] ", "etcd-0", "etcd"),
        ("\x1b[32metcd-0\x1b[0m \x1b[96metcd\x1b[0m ", "etcd-0", "etcd"),
        ("> ", "", ""),
    ],
)
def test_a_prefix_names_the_writer_and_leaves_the_record_alone(prefix, label, program, body):
    record = only(prefix + body)
    assert (record.label, record.program, record.raw, record.speaker) == (label, program, body, "etcd")


@pytest.mark.parametrize("line", ["rpc error: code = Unavailable", "Error: context deadline exceeded", "etcd is down"])
def test_words_are_no_prefix(line):
    assert (only(line).raw, only(line).label) == (line, "")


def test_the_runtime_that_cannot_exec_etcd_is_no_host():
    line = "exec /usr/bin/etcd: exec format error"
    assert only(f"2026-01-05T10:00:00.000000000Z {line}").raw == line


def test_a_doubtful_prefix_counts_once_it_stood_before_a_record():
    assert [record.label for record in read("cp-1: hello", f"cp-1: {zap()}", "cp-1: hello")] == ["", "cp-1", "cp-1"]


def test_the_sections_of_a_cluster_dump():
    edge = "==== {} logs for container etcd of pod kube-system/etcd-cp1 ===="
    records = read(edge.format("START"), zap(), edge.format("END"), zap())
    assert [(record.label, record.line) for record in records] == [("etcd-cp1", 2), ("", 4)]


def test_a_partial_line_cannot_stand_alone():
    assert peel_whole(f"{STAMP} stderr F hello".encode())[0] == "hello"
    with pytest.raises(ValueError, match="partial"):
        peel_whole(f"{STAMP} stderr P hello".encode())
