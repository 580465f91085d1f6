"""No shortcut changes a diagnosis."""

import multiprocessing
import os
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from etcdlogdoctor import DoctorError, analyze
from etcdlogdoctor.rulebook.load import load_rulebook
from etcdlogdoctor.scan import scanning
from etcdlogdoctor.scan.chatter import Chatter, Headers
from etcdlogdoctor.scan.matching import Matcher
from etcdlogdoctor.scan.scanning import Scan
from etcdlogdoctor.sources import Block, Log
from etcdlogdoctor.verdict.diagnose import diagnose
from etcdlogdoctor.verdict.policy import Policy
from tests.logs import IDS, START, boot, fatal, log, slow, trace, zap

RULEBOOK = load_rulebook()
KLOG = "E0301 10:00:00.000000     900 kubelet.go:80] "
REFUSED = '}. Err: connection error: desc = "transport: Error while dialing dial tcp [::1]:2379: connection refused"'


def call(at, took, size):
    fields = {
        "start time": "-",
        "time spent": took,
        "remote": "10.0.0.9:51234",
        "response type": "/etcdserverpb.KV/Range",
    }
    fields |= {
        "request count": 0,
        "request size": 9,
        "response count": 1,
        "response size": size,
        "request content": 'key:"/a/b" ',
    }
    return zap(at, "request stats", "warn", **fields)


ROUTINE = [
    lambda at, took: [slow(at, took)],
    lambda at, took: [trace(at, took)],
    lambda at, took: [call(at, took, 90)],
    lambda at, took: [KLOG + '"Failed to pull image" err="no space left on device"'],
]
OTHER = [
    lambda at, took: [slow(at, took, "range_response_count:4000 size:9000000", "/registry/pods/")],
    lambda at, took: [call(at, took, 9_000_000)],
    lambda at, took: [slow(at, took, key='slow fdatasync\\","error":"walpb: crc mismatch')],
    lambda at, took: [slow(at, took)[:-1] + ',"error":"etcdserver: request timed out"}'],
    lambda at, took: [slow(at, took)[:150]],
    lambda at, took: [slow(at, took) + " " + fatal(at, "walpb: crc mismatch")],
    lambda at, took: [slow(at, took).replace("etcdserver/server.go", "main/other.go")],
    lambda at, took: [slow(at - 900, took)],
    lambda at, took: [zap(at, "slow fdatasync", "warn", took=took)],
    lambda at, took: [zap(at, "peer became active", peer_id=IDS["n2"], local_member_id=IDS["n1"])],
    lambda at, took: [KLOG + 'request failed err="etcdserver: no leader"'],
    lambda at, took: ["panic: assertion failed: Page expected to be: 3", "", "goroutine 1 [running]:"],
    lambda at, took: ["some prose"],
    lambda at, took: [
        KLOG + "grpc: addrConn.createTransport failed to connect to {",
        '  "Addr": "[::1]:2379"',
        REFUSED,
    ],
    lambda at, took: boot("n1", at),
]
PREFIXES = [
    lambda at, member: "",
    lambda at, member: f"2026-03-01T{10 + int(at) // 3600}:{int(at) // 60 % 60:02}:{int(at) % 60:02}.5Z stderr F ",
    lambda at, member: f"Mar 01 {10 + int(at) // 3600}:{int(at) // 60 % 60:02}:{int(at) % 60:02} {member} k3s[9]: ",
    lambda at, member: f"[pod/etcd-{member}/etcd] ",
]
steps = st.tuples(
    st.sampled_from(ROUTINE * 12 + OTHER),
    st.sampled_from([0.5, 1, 7, 90, 400]),
    st.sampled_from(["101.5ms", "999ms", "1.25s", "1m2.5s", "900µs", "soon"]),
    st.sampled_from(["n1", "n2"]),
)


def scanned(lines, size, *, shortcuts):
    scan = Scan(RULEBOOK, START.timestamp(), shortcuts=shortcuts)
    blocks = (Block(at + 1, log(lines[at : at + size])) for at in range(0, len(lines), size))
    scan.logs([Log("a.log", blocks)])
    return diagnose(scan.outcomes, RULEBOOK, Policy()).to_dict()


@given(st.lists(steps, min_size=20, max_size=90), st.sampled_from(PREFIXES), st.integers(2, 25))
def test_sifting_gives_what_the_plain_path_gives(plan, prefix, size):
    at, lines = 0, []
    for write, pause, took, member in [(ROUTINE[0], 1, "120ms", "n1")] * 70 + plan:
        at += pause
        lines += [prefix(at, member) + line for line in write(at, took)]
    assert scanned(lines, size, shortcuts=True) == scanned(lines, size, shortcuts=False)


@given(
    st.lists(st.sampled_from([ROUTINE[3]] * 60 + OTHER[-5:-1]), max_size=200),
    st.sampled_from(PREFIXES),
    st.integers(20, 80),
)
def test_thinning_a_clients_log_gives_what_the_plain_path_gives(plan, prefix, size):
    lines = [prefix(at, "n1") + line for at, write in enumerate([ROUTINE[3]] * 100 + plan) for line in write(at, "")]
    assert scanned(lines, size, shortcuts=True) == scanned(lines, size, shortcuts=False)


@pytest.mark.parametrize(("program", "unusual"), [("", [500, 501, 502]), ("kubelet", [])])
def test_most_of_a_journal_is_never_parsed(program, unusual):
    lines = [f"Mar 01 10:00:00 cp1 kubelet[900]: {KLOG}pulling image {at}" for at in range(1000)]
    lines[500] = "Mar 01 10:00:00 cp1 systemd[1]: Started Session 4."
    kept = Scan(RULEBOOK, 0).sieve.chatter.thinned(Block(1, log(lines)), program, Headers())
    assert [number for number, _ in kept] == [1, *unusual, *range(996, 1001)]


@pytest.mark.parametrize("prefix", PREFIXES)
def test_the_built_in_rules_leave_the_shortcut_open(prefix):
    lines = [prefix(at, "n1") + line for at in range(10) for write in ROUTINE[:3] for line in write(at, "120ms")]
    sifted = Scan(RULEBOOK, 0).sieve.sift("a.log", Block(1, log(lines)))
    assert ([number for number, *_ in sifted.kept], [routine.records for routine in sifted.routine]) == ([1], [29])


def test_a_rule_about_slow_requests_sees_every_one(tmp_path):
    rule = "{title: t, severity: info, match: [{text: took too long, when: took > 1s}], why: w, fix: [{procedure: verify}], examples: [{fires: a}, {silent: b}]}"
    (tmp_path / "mine.yaml").write_text(rule)
    findings = analyze(log(slow(at, "2s" if at % 2 else "120ms") for at in range(2000)), rules=[tmp_path]).findings
    assert [finding.count for finding in findings if finding.rule == "mine"] == [1000]


@pytest.fixture
def busy_files(tmp_path):
    for name in IDS:
        lines = boot(name) + [line for at in range(1, 600) for write in ROUTINE for line in write(at, "1.5s")]
        (tmp_path / f"{name}.log").write_bytes(log([*lines, fatal(700, "walpb: crc mismatch")]))
    return sorted(tmp_path.iterdir())


@pytest.mark.parametrize(
    "start_method", [method for method in ("fork", "spawn") if method in multiprocessing.get_all_start_methods()]
)
@pytest.mark.parametrize("files", [1, 3])
def test_workers_give_the_same_diagnosis(busy_files, start_method, files):
    program = f"""
import multiprocessing, sys
from etcdlogdoctor import analyze
from etcdlogdoctor.scan import scanning
multiprocessing.set_start_method({start_method!r})
scanning.WORTH_WORKERS = 1000
sys.exit(analyze(sys.argv[1:], jobs=2) != analyze(sys.argv[1:], jobs=1))
"""
    assert subprocess.run([sys.executable, "-c", program, *busy_files[:files]], timeout=120).returncode == 0


def die(*arguments):
    os._exit(9)


@pytest.mark.skipif(multiprocessing.get_start_method() != "fork", reason="the patch reaches only forked workers")
@pytest.mark.parametrize("files", [1, 3])
def test_a_dead_worker_is_an_error(busy_files, monkeypatch, files):
    monkeypatch.setattr(scanning, "WORTH_WORKERS", 1000)
    monkeypatch.setattr(scanning, "_sift", die)
    monkeypatch.setattr(scanning, "_scan_file", die)
    with pytest.raises(DoctorError, match="a worker process died"):
        analyze(busy_files[:files], jobs=2)


def test_the_built_in_rules_leave_the_search_of_chatter_vectorised():
    signs = Chatter(Matcher(load_rulebook()).foreign_anchors).signs
    assert len(signs) <= 64
    assert min(map(len, signs)) >= 4
