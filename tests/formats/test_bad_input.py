import gzip
import json
import sys

import pytest

from etcdlogdoctor import analyze
from tests.cli.kit import run
from tests.formats.kit import CAPNSLOG, JOURNAL, REMOVED, fed, zap

FAILURE = zap("server error", error=REMOVED)
PAST_A_LIMIT = {
    "brackets": lambda: "[" * 200_000,
    "objects": lambda: '{"a":' * 200_000,
    "deep": lambda: "[" * 100 + zap() + "]" * 100,
    "broken": lambda: '{"msg":x' * 1000,
    "long": lambda: "x" * 2_000_000,
    "dense": lambda: "[" + "[]," * 1_100_000 + "[]]",
}


def diagnose(*lines):
    return analyze("\n".join(lines).encode())


@pytest.mark.parametrize("name", PAST_A_LIMIT)
def test_past_a_limit_nothing_passes_and_a_later_failure_is_found(name):
    line = PAST_A_LIMIT[name]()
    healthy = diagnose(zap("hi"), line, zap("hi"))
    assert (healthy.input.complete, healthy.gate.exit_status) == (False, 2)
    assert [finding.rule for finding in diagnose(line, FAILURE).findings] == ["member-removed"]


@pytest.mark.parametrize("line", [zap() * 20, CAPNSLOG * 20, json.dumps({"log": "\n" * 20})])
def test_too_many_records_on_a_line(line, monkeypatch):
    monkeypatch.setattr("etcdlogdoctor.formats.reader.MAX_PER_LINE", 10)
    reader, records = fed(line, FAILURE)
    assert "one record a line" in next(iter(reader.losses))
    assert records[-1].raw == FAILURE


def test_a_record_over_too_many_lines(monkeypatch):
    monkeypatch.setattr("etcdlogdoctor.formats.joining.MAX_JOINED", 1000)
    reader, records = fed(*["2025-03-01T10:00:00Z stderr P piece"] * 20, FAILURE)
    assert reader.losses
    assert FAILURE in [record.raw for record in records]


def test_fields_of_the_wrong_type():
    names = ["level", "ts", "caller", "msg", "logger", "error", "took", "remote-peer-id", "local-member-id", "MESSAGE"]
    values = [None, True, -1, 1e308, 10**400, [], [[1]], {"a": {}}, "\ud800"]
    lines = [zap("apply request took too long", **{name: value}) for name in names for value in values]
    assert "member-removed" in [finding.rule for finding in diagnose(*lines, FAILURE).findings]


@pytest.mark.parametrize("depth", [600, 1010])
@pytest.mark.parametrize("name", ["level", "took", "error", "revision"])
@pytest.mark.parametrize("message", ["apply request took too long", "compact tree index"])
def test_a_field_that_is_nested_as_deep_as_a_parser_allows(message, name, depth, monkeypatch):
    monkeypatch.setattr("etcdlogdoctor.scan.scanning.WORTH_WORKERS", 1)
    monkeypatch.setattr("etcdlogdoctor.formats.keyed.MIN_SAMPLED", 50)
    usual = zap(message, **{name: "?"})
    lines = [*[usual] * 200, *[usual.replace('"?"', "[" * depth + "]" * depth)] * 5, FAILURE]
    assert "member-removed" in [finding.rule for finding in analyze("\n".join(lines).encode(), jobs=2).findings]


def test_partials_inside_partials_come_to_an_end():
    _, records = fed("2025-03-01T10:00:00Z stderr P " * 1000)
    assert [record.raw.count("stderr P") > 900 for record in records] == [True]


@pytest.mark.skipif(sys.platform != "linux", reason="needs a cap on address space")
@pytest.mark.parametrize(("prefix", "first"), [("", "a"), (f"{JOURNAL}etcd[1]: ", "😀")], ids=["ascii", "wide"])
def test_the_longest_line_fits_in_a_gibibyte(prefix, first):
    import resource

    log = f"{prefix}{zap(note='@').replace('@', first + 'a' * (60 << 20))}\n{FAILURE}\n".encode()
    done = run(
        "analyze", "--jobs", "1", stdin=log, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (1 << 30,) * 2)
    )
    assert done.returncode == 1


def test_a_flood_of_tiny_lines_is_a_bomb():
    diagnosis = analyze(gzip.compress(b"a\n" * 400_000))
    assert "expands" in diagnosis.input.skipped[0].reason


def test_packed_lines_that_only_repeat_are_passed_over(monkeypatch):
    monkeypatch.setattr("etcdlogdoctor.sources.limits.BLOCK_BYTES", 20_000)
    monkeypatch.setattr("etcdlogdoctor.sources.limits.REPEATED_LINES", 500)
    log = f"{zap('hi')}\n".encode() * 3000 + FAILURE.encode()
    diagnosis = analyze(gzip.compress(log))
    assert "only repeat" in diagnosis.input.skipped[0].reason and diagnosis.input.records < 1500
    assert [(finding.rule, finding.evidence[0].line) for finding in diagnosis.findings] == [("member-removed", 3001)]
    assert analyze(log).input.complete


@pytest.mark.parametrize("number", ["9" * 400, "1e999", "NaN", "-Infinity"], ids=lambda number: number[:9])
def test_a_number_beyond_any_float_stays_text(number):
    line = zap("starting an etcd server")[:-1] + f',"name":"n1","election-timeout":{number}}}'
    assert fed(line)[1][0].fields["election-timeout"] == number
    assert [finding.rule for finding in diagnose(line, FAILURE).findings] == ["member-removed"]
