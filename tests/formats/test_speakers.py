import json

import pytest

from etcdlogdoctor import analyze
from tests.formats.kit import JOURNAL, REMOVED, only, panic, read, zap

FULL = "no space left on device"
KLOG = "E0301 10:00:00.123456     820 status.go:71] "
KEY = f"/{FULL}/{REMOVED}"
SLOW = "apply request took too long"
QUOTING_A_KEY = [
    zap(SLOW, took="150ms", request=f'key:"{KEY}" ', response="size:5"),
    zap("trace[1] range", detail=f"{{range_begin:{KEY}; range_end:; }}", duration="150ms"),
    f"2025-03-01T10:00:00Z\twarn\tetcdserver/util.go:1\t{SLOW}\t" + json.dumps({"request": f'key:"{KEY}" '}),
    f'2025-03-01 10:00:00.000000 W | etcdserver: request "key:\\"{KEY}\\" " with result "size:5" took too long (150ms)',
    f"2025-03-01 10:00:00.000000 I | traceutil: trace[1] range {{range_begin:{KEY}; range_end:; }} (duration: 150ms)",
]


def alarms(program, *lines):
    log = "".join(
        f"{JOURNAL}{name}[1]: {line}\n" for name, line in [("etcd", zap("hi")), *((program, x) for x in lines)]
    )
    return [finding.rule for finding in analyze(log.encode()).findings if finding.severity != "info"]


@pytest.mark.parametrize(
    ("program", "lines"),
    [
        ("kubelet", [f"{KLOG}open /var/log/pods/kube-system_etcd-cp1_abc/etcd/0.log: {FULL}"]),
        ("kubelet", [f'{KLOG}"no status" pod="kube-system/etcd-cp1" err="x509: certificate has expired"']),
        ("nginx", [f"write: {FULL}"]),
        ("python3", [json.dumps({"level": "fatal", "msg": FULL})]),
        ("app", [zap(FULL, level="fatal", caller="cmd/main.go:1")]),
        ("prometheus", [zap(FULL, level="fatal", caller="wal/wal.go:1")]),
        ("locksmithd", [f"2025-03-01 10:00:00.000000 C | {FULL}"]),
        ("containerd", panic("go.etcd.io/bbolt.(*DB).page")),
        ("dockerd", panic("go.etcd.io/etcd/raft/v3.(*raftLog).commitTo")),
        ("k3s", panic("k8s.io/kubernetes/pkg/kubelet.Run")),
    ],
)
def test_another_programs_trouble_is_not_etcds(program, lines):
    assert alarms(program, *lines) == []


@pytest.mark.parametrize("program", ["etcd", "k3s", "start.sh", "myapp"])
def test_etcd_is_known_under_any_name(program):
    assert alarms(program, zap("hi"), zap("failed", level="fatal", caller="wal/wal.go:1", error=FULL)) == ["disk-full"]


@pytest.mark.parametrize(
    ("function", "speaker"),
    [("go.etcd.io/etcd/raft.New", "etcd"), ("runtime.throw", "text"), ("k8s.io/kubelet/pkg.Run", "other")],
)
def test_a_bare_panic_goes_by_its_frames(function, speaker):
    assert only(*panic(function)).speaker == speaker


@pytest.mark.parametrize(
    "headline",
    ["SIGABRT: abort", "SIGILL: illegal instruction", "runtime/cgo: pthread_create failed: Operation not permitted"],
)
def test_a_signal_dump_is_one_panic_of_whoever_owns_the_main_goroutine(headline):
    idle = ["PC=0x470001 m=0 sigcode=0", "", "goroutine 0 [idle]:", "runtime.futex()", ""]
    record = only(headline, *idle, "goroutine 1 [select]:", "go.etcd.io/etcd/server/v3/etcdmain.Main()")
    assert (record.speaker, record.level) == ("etcd", "panic")
    assert record.message.startswith(headline)


def test_the_panic_of_another_program_counts_if_it_names_etcd():
    stack = ["", "goroutine 1 [running]:", "example.com/app/store.Open()"]
    assert only("panic: failed to create etcd client", *stack).speaker == "client"
    assert only("panic: failed to create a client", *stack).speaker == "other"


@pytest.mark.parametrize(
    ("line", "level"),
    [
        ("2026/01/05 10:00:00 [error] 7#7: cannot fetch from etcd", "error"),
        ("2026-01-05 10:00:00,120 CRITICAL: cannot fetch from etcd", "fatal"),
        ('level=error msg="cannot fetch from etcd"', "error"),
        ("2026-01-05 10:00:00,120 INFO: no error from etcd", ""),
        ("2026-01-05 10:00:00,120 ERROR: cannot fetch from the cache", ""),
    ],
)
def test_a_client_in_a_format_of_its_own_has_a_level_when_it_fails(line, level):
    assert only(line).level == level


def test_a_caller_that_a_web_page_took_for_an_address():
    assert only(zap(caller="[email protected]/raft.go:1")).speaker == "etcd"
    assert only(zap(caller="[email protected]/retry_interceptor.go:1")).speaker == "client"


@pytest.mark.parametrize("line", QUOTING_A_KEY)
def test_a_key_is_not_searched_wherever_its_line_is_cut(line):
    for at in range(len(line)):
        for record in read(line[at:]) + read(line[:at]):
            assert REMOVED not in record.searchable(), (at, record.raw)


def test_a_record_inside_a_key_is_no_record():
    forged = f'2025-03-01 10:00:00.000000 W | etcdserver: request "key:\\"/a 2025-03-01 10:00:00.000000 C | wal: {FULL}'
    assert only(forged).level == "warn"
    assert only(zap(SLOW, request=f'key:"{zap(level="fatal")}"')).level == "warn"


def test_k0s_passes_on_etcds_lines_in_order_although_it_names_no_stream():
    said = [
        "2025-03-01 10:00:00.000000 N | pkg/osutil: received terminated signal, shutting down...",
        "WARNING: 2025/03/01 10:00:00 grpc: addrConn.createTransport failed to connect to {127.0.0.1:2379 0}. "
        "Err: dial tcp 127.0.0.1:2379: connect: connection refused",
    ]
    log = "".join(f'time="2025-03-01 10:00:00" level=info msg="{text}" component=etcd\n' for text in said)
    diagnosis = analyze(log.encode())
    assert (diagnosis.platform, diagnosis.verdict) == ("k0s", "ok")


def test_the_client_library_is_known_by_its_message_alone():
    line = "retrying of unary invoker failed: rpc error: code = DeadlineExceeded desc = context deadline exceeded"
    assert [finding.rule for finding in analyze(line.encode()).findings] == ["request-timeouts"]


@pytest.mark.parametrize(("last", "is_quoted"), [("cannot do what nobody has seen", True), ("all is well", False)])
def test_an_exit_quotes_etcds_last_line_if_that_has_no_level_and_tells_of_a_failure(last, is_quoted):
    log = (
        f"{JOURNAL}etcd[1]: an earlier step failed\n{JOURNAL}etcd[1]: {last}\n"
        f"{JOURNAL}systemd[1]: etcd.service: Main process exited, code=exited, status=1/FAILURE\n"
    )
    details = " ".join(analyze(log.encode()).findings[0].details)
    assert (last in details) == is_quoted
    assert "earlier" not in details


def test_a_grpc_error_is_joined_although_only_its_first_line_names_the_component():
    first = "etcd W0301 10:00:00.000000 9 logging.go:59] grpc: addrConn.createTransport failed to connect to {"
    lines = [first, '"Addr": "localhost:2379",', '"Metadata": null', '}. Err: connection error: desc = "transport: Err']
    log = "".join(f"{JOURNAL}microshift[9]: {line}\n" for line in lines)
    assert [finding.rule for finding in analyze(log.encode()).findings] == ["endpoint-unreachable"]


@pytest.mark.parametrize(
    ("line", "speaker"),
    [
        (f"{KLOG}cannot list etcd members: x509: certificate has expired", "client"),
        ('time="2025-03-01T10:00:00Z" level=warning msg="Etcd probe: context deadline exceeded"', "client"),
        ("[ERROR][8] etcdv3.go 400: no lease", "client"),
        ("curl: (7) Failed to connect to 10.0.0.1 port 2379", "client"),
        ("panic: cannot create etcd client: context deadline exceeded", "client"),
        ('"msg":"retrying of unary invoker failed","error":"something odd"}', "client"),
        (f"{KLOG}cannot list etcd members: no reason", "supervisor"),
        (f"{KLOG}no status for container etcd in pod a: context deadline exceeded", "supervisor"),
        (f"{KLOG}cannot pull the etcd image: context deadline exceeded", "supervisor"),
        (f"{KLOG}cannot mount etcd-data: context deadline exceeded", "supervisor"),
    ],
)
def test_a_program_that_failed_to_call_etcd_is_its_client(line, speaker):
    assert only(line).speaker == speaker


@pytest.mark.parametrize(
    ("line", "level"),
    [
        ("2025/03/01 10:00:00 cannot read from etcd", "warn"),
        ("2025/03/01 10:00:00 [warn] 7#7: slow answer from etcd", "warn"),
        ("2025-03-01 10:00:00,000 INFO: read an ERROR page from etcd", ""),
        ("2025/03/01 10:00:00 read 3 keys from etcd", ""),
        ("I cannot read from etcd", ""),
        ('"msg":"retrying of unary invoker failed","error":"something odd"}', "warn"),
    ],
)
def test_the_level_of_a_client_with_a_format_of_its_own(line, level):
    assert only(line).level == level


@pytest.mark.parametrize(
    ("line", "is_client"),
    [
        ("init etcd failed: dial tcp 192.0.2.1:31000: connect: connection refused", True),
        ('init etcd failed: Get "https://etcd.example/version": context deadline exceeded', True),
        ("10:00:22 runtime.go:80] init etcd failed: context deadline exceeded", True),
        ("Error: release web failed: etcdserver: request timed out", True),
        ("Failed to upload the etcd snapshot: context deadline exceeded", False),
        ('sync of etcd failed: Get "https://git.example/refs": context deadline exceeded', False),
        ("[etcd] no tunnel: dial tcp 192.0.2.1:22: i/o timeout", False),
        ("Error: release etcd failed: context deadline exceeded", False),
    ],
)
def test_a_network_error_beside_etcds_name_is_a_clients_unless_another_was_called(line, is_client):
    assert (only(line).speaker == "client") == is_client


@pytest.mark.parametrize(
    ("text", "level"),
    [
        ("read from etcd failed: 0.5s passed", "warn"),
        ("synced with etcd: added=3 failed=0", ""),
        ("read 3 keys from etcd, 0 errors", ""),
        ("read /jobs/failed and error_pages from etcd", ""),
    ],
)
def test_a_line_with_no_level_warns_if_it_tells_of_a_failure(text, level):
    assert only(f"2026/01/05 10:00:00 {text}").level == level


def test_a_record_takes_the_level_that_its_envelope_took_from_it():
    assert (
        only(json.dumps({"log": {"caller": "etcdserver/a.go:1", "msg": "odd"}, "severity": "FATAL"})).level == "fatal"
    )
