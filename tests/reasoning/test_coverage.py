"""Input that holds too little of etcd's log never passes, and the report says how to collect it again."""

import json
import textwrap
from pathlib import Path

import pytest

from etcdlogdoctor import analyze

SAMPLES = Path(__file__).parents[2] / "samples"
HEALTHY = (SAMPLES / "healthy" / "n1.log").read_text(encoding="utf-8").splitlines()
TEXT = [
    f"2026-02-03 08:15:{second:02}.250000 I | {package}: {package} goes about its usual business, and says so at length"
    for second, package in enumerate(["etcdserver", "mvcc", "rafthttp", "embed", "wal"] * 4)
]
JOURNAL = "Feb 03 08:15:00 oak etcd[77]: "
CUTS = {
    "pager": lambda line: line[:109] + ">",
    "status": lambda line: line[:98] + "…" + line[-11:],
    "old-status": lambda line: line[:98].rstrip(' :,"') + "..." + line[-9:].lstrip(' "'),
    "no-mark": lambda line: line[:110],
}


@pytest.fixture
def read(tmp_path):
    def read(**logs):
        for name, lines in logs.items():
            (tmp_path / f"{name}.log").write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
        return analyze(tmp_path)

    return read


def losses(diagnosis):
    return " ".join(item.reason for item in diagnosis.input.skipped if item.lost)


@pytest.mark.parametrize("cut", CUTS)
@pytest.mark.parametrize("lines", [HEALTHY, TEXT], ids=["json", "text"])
def test_a_log_that_is_cut_at_the_margin(read, lines, cut):
    assert read(oak=[JOURNAL + line for line in lines]).gate.exit_status == 0
    diagnosis = read(oak=[CUTS[cut](JOURNAL + line) for line in lines])
    assert (diagnosis.verdict, diagnosis.gate.exit_status) == ("unknown", 2)
    assert "cut off" in losses(diagnosis) and "--no-pager" in losses(diagnosis)


@pytest.mark.parametrize(("count", "status"), [(10, 0), (30, 2)])
def test_cut_lines_beside_a_whole_log_count_unless_they_are_a_status(read, count, status):
    cut = [CUTS["pager"](JOURNAL + line) for line in HEALTHY[-count:]]
    assert read(elm=HEALTHY, oak=cut).gate.exit_status == status


def test_a_clients_log_that_is_cut(read):
    line = 'time="2026-02-03T08:15:00Z" level=warning msg="Could not add the member to the etcd server at 192.0.2.7:2379 beca'
    assert "cut off" in losses(read(setup=[line] * 3))
    assert not losses(read(setup=[line] * 30, oak=HEALTHY))


def test_an_excerpt_may_end_in_the_middle_of_a_record(read):
    assert not losses(read(oak=["This is the last line:", HEALTHY[-1][:-5]]))


def test_a_few_cut_lines_get_a_note(read):
    diagnosis = read(oak=[*HEALTHY[:-1], HEALTHY[-1][:-5]])
    assert diagnosis.gate.exit_status == 0
    assert any("1 of etcd's messages are cut off" in note for note in diagnosis.input.notes)


@pytest.mark.parametrize(
    "error",
    [
        'Error from server: Get "https://192.0.2.7:10250/containerLogs/kube-system/etcd-elm/etcd": net/http: TLS handshake timeout',
        'Error from server (BadRequest): container "etcd" in pod "store-1" is waiting to start: ContainerCreating',
        'Error from server (NotFound): pods "etcd-elm" not found',
        "Error response from daemon: No such container: etcd2",
        "[pod/etcd-elm/etcd] unable to retrieve container logs for containerd://5be1",
    ],
)
@pytest.mark.parametrize("is_apart", [True, False])
def test_a_log_that_could_not_be_fetched(read, error, is_apart):
    diagnosis = read(oak=HEALTHY, elm=[error]) if is_apart else read(oak=[*HEALTHY, error])
    assert diagnosis.gate.exit_status != 0
    assert "could not be fetched" in losses(diagnosis) and "crictl logs" in losses(diagnosis)


def test_a_log_whose_download_broke_off_does_not_pass(read):
    diagnosis = read(oak=[*HEALTHY, "error: unexpected EOF"])
    assert diagnosis.gate.exit_status == 2 and "its end could not be fetched" in losses(diagnosis)
    assert not losses(read(oak=[*HEALTHY[:30], "error: unexpected EOF", *HEALTHY[30:]]))


def test_an_error_that_names_no_pod_counts_only_in_place_of_a_log(read):
    error = "Unable to connect to the server: net/http: TLS handshake timeout"
    assert not losses(read(oak=[error, *HEALTHY]))
    assert "could not be fetched" in losses(read(oak=HEALTHY, elm=[error]))


@pytest.mark.parametrize(
    "error",
    [
        'Error from server (BadRequest): previous terminated container "etcd" in pod "etcd-elm" not found',
        'Error from server (NotFound): pods "coredns-5d7" not found',
        'Error from server (NotFound): pods "etcd-oak" not found',
    ],
    ids=["never-restarted", "another-pod", "fetched-after-all"],
)
def test_an_error_by_which_nothing_is_missing(read, error):
    assert read(oak=[f"[pod/etcd-oak/etcd] {line}" for line in HEALTHY], elm=[error]).gate.exit_status == 0


@pytest.mark.parametrize(
    ("lines", "note"),
    [
        ([], "elm.log. If a member"),
        (["", "-- No entries --"], "elm.log. If a member"),
        (["Feb 03 08:15:00 elm systemd-journald[9]: Suppressed 1204 messages from etcd.service"], "dropped 1,204"),
    ],
)
def test_gaps_that_get_a_note(read, lines, note):
    diagnosis = read(oak=HEALTHY, elm=lines)
    assert diagnosis.gate.exit_status == 0
    assert any(note in said for said in diagnosis.input.notes)


def test_lines_that_only_name_etcd_are_no_pass(read):
    diagnosis = read(setup=['I0203 08:15:00.250000     412 certs.go:88] Generating "etcd/peer" certificate and key'])
    assert (diagnosis.verdict, diagnosis.gate.exit_status) == ("unknown", 2)
    assert any("journalctl -u etcd" in note for note in diagnosis.input.notes)


@pytest.mark.parametrize(("level", "status"), [("warn", 2), ("info", 0)])
def test_a_few_cut_lines_matter_if_one_is_a_warning(read, level, status):
    head = json.dumps({"level": level, "ts": json.loads(HEALTHY[-1])["ts"], "caller": "embed/config_logging.go:170"})
    cut = f'{head[:-1]},"msg":"rejected connection","remote-addr":"10.0.0.9:40100","error":"tls: failed to ver>'
    diagnosis = read(n1=[*HEALTHY, cut, cut])
    assert diagnosis.gate.exit_status == status
    assert ("a warning of etcd's is cut off" in losses(diagnosis)) == bool(status)


REFUSED = 'rejected connection from "10.0.0.{}:40100" (error "tls: failed to verify client certificate: x509: {}", ServerName "")'
EXPIRED = [REFUSED.format(host, "certificate has expired or is not yet valid") for host in (8, 19)]


@pytest.mark.parametrize(
    "wrap",
    [
        lambda line: [line[:80], line[80:160], line[160:]],
        lambda line: [line[:107], line[107:]],
        lambda line: textwrap.wrap(line, 100),
    ],
    ids=["terminal", "any-width", "at-spaces"],
)
def test_a_short_wrapped_paste_with_no_headers(read, wrap):
    diagnosis = read(n1=[piece for line in EXPIRED for piece in wrap(line) if piece])
    assert [(finding.rule, finding.count) for finding in diagnosis.findings] == [("cert-expired", 2)]
    assert any("wrapped lines were joined" in note for note in diagnosis.input.notes)


def test_lines_of_one_length_are_not_taken_for_wrapped(read):
    diagnosis = read(n1=[EXPIRED[0], EXPIRED[0], "the end"])
    assert diagnosis.findings[0].count == 2
    assert not any("wrapped" in note for note in diagnosis.input.notes)


def test_a_line_between_marks_for_code(read):
    line = '`"remote-peer-id":"7d3a91c0b2e4f865","rtt":"0s","error":"remote error: tls: bad certificate"`'
    assert read(n1=[line]).findings[0].rule == "cert-rejected-by-peer"


def test_a_timeout_that_nothing_ended_goes_on_in_a_later_one(read):
    own = '2026-02-03 08:00:00.000000 W | etcdserver: failed to revoke 694d7a1c ("etcdserver: request timed out")'
    client = "E0203 09:40:00.000000       1 status.go:71] apiserver received an error: etcdserver: request timed out"
    assert [(finding.rule, finding.count) for finding in read(n1=[own, client]).findings] == [("request-timeouts", 2)]


def test_a_talos_node_that_has_no_etcd_log(read):
    refusal = 'ERROR: rpc error: code = Unknown desc = log "etcd" was not registered'
    assert "could not be fetched" in losses(read(all=[*HEALTHY, refusal]))


def test_a_table_above_a_log_is_not_taken_for_wrapping(read):
    rows = [f"| {word:<150} |" for word in ("start", "stop", "delete", "addons", "tunnel")]
    assert not any("wrapped" in note for note in read(n1=[*rows, *TEXT]).input.notes)


@pytest.mark.parametrize("times", [2, 3])
@pytest.mark.parametrize("following", ["Error: context deadline exceeded", "--"])
def test_a_whole_record_that_repeats_is_not_taken_for_wrapped(read, times, following):
    retry = '{{"level":"warn","ts":"2026-01-05T10:00:00Z","logger":"etcd-client","msg":"retrying","target":"{}"}}'
    lines = [line for name in "abc"[:times] for line in (retry.format(name), following)]
    assert not any("wrapped" in note for note in read(n1=lines).input.notes)


def test_a_table_drawn_with_boxes_is_not_taken_for_wrapping(read):
    rows = [left + fill * 150 + right for left, fill, right in ("┌─┐", "│a│", "├─┤", "│b│", "└─┘")]
    assert not any("wrapped" in note for note in read(n1=[*rows, *TEXT]).input.notes)


def test_a_long_line_after_a_shorter_one_is_not_its_rest(read):
    lines = [
        "2026-01-05 10:00:00.000000 I | warning: this option of the client is old, and a later release will not have it",
        "10.0.0.11:2379 is healthy: successfully committed proposal: took = 2.5ms",
        "10.0.0.12:2379 is unhealthy: failed to connect: no answer",
    ]
    assert not any("wrapped" in note for note in read(n1=lines).input.notes)


def test_a_placeholder_at_the_end_of_a_line_is_no_pagers_mark(read):
    lines = [f"E | rafthttp: failed to find member <{name}> in cluster <cluster-id>" for name in ("one", "two")]
    assert read(n1=lines).input.complete


@pytest.mark.parametrize(
    ("before", "end", "status"),
    [
        (2, '"msg":"leader failed', 2),
        (2, '"msg":"simple', 0),
        (30, '"msg":"leader failed', 0),
        (2, '"msg":"something new","took":"1', 0),
        (2, '"msg":"simple token is not cryptographically signed', 0),
    ],
)
def test_a_few_lines_that_end_within_the_words_of_a_warning(read, before, end, status):
    head = json.dumps({"level": "warn", "ts": json.loads(HEALTHY[-1])["ts"], "caller": "etcdserver/raft.go:400"})
    assert read(n1=[*HEALTHY[-before:], f"{head[:-1]},{end}"]).gate.exit_status == status
