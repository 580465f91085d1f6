"""No shortcut changes a diagnosis."""

import json
import multiprocessing
import os
import random
import subprocess
import sys
import tarfile
from datetime import timedelta
from itertools import cycle, product
from unittest import mock

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from msgspec.structs import asdict

from etcdlogdoctor import DoctorError, analyze
from etcdlogdoctor.formats import keyed
from etcdlogdoctor.formats.prefix_groups import by_day
from etcdlogdoctor.formats.reader import Reader
from etcdlogdoctor.rulebook.load import load_rulebook
from etcdlogdoctor.scan import episodes, latency, portions, scanning, summarizer
from etcdlogdoctor.scan.chatter import Chatter
from etcdlogdoctor.scan.episodes import Episode
from etcdlogdoctor.scan.matching import Matcher
from etcdlogdoctor.scan.scanning import Scan
from etcdlogdoctor.scan.thinning import Portion
from etcdlogdoctor.sources import Log
from etcdlogdoctor.sources.lines import blocks
from etcdlogdoctor.verdict.diagnose import diagnose
from etcdlogdoctor.verdict.policy import Policy
from tests import wrappers
from tests.logs import IDS, START, boot, fatal, log, slow, trace, zap
from tests.scan.traffic import FLOODS, KLOG, PANIC, REFUSED, call, klog, slow_text, text, traffic

RULEBOOK = load_rulebook()


def where_whole(reshape):
    def reshaped(entry):
        try:
            return reshape([entry])
        except ValueError:
            return [entry]

    return lambda entries: [new for entry in entries for new in reshaped(entry)]


def pasted(paste):
    return lambda entries: [("", None, line) for line in paste([line for _, _, line in entries])]


FORMS = {"bare": list, **wrappers.NAMING, **wrappers.PLAIN}
FORMS |= {name: where_whole(reshape) for name, reshape in wrappers.SHAPES.items()}
FORMS |= {name: pasted(wrappers.PASTES[name]) for name in ("grep", "mail", "curly", "entities")}
USUAL_FORMS = ["bare", "cri", "journal", "kubectl", "docker", "journal-json"]
SEEDS = range(int(os.environ.get("SHORTCUT_SEEDS", "1")))
USERS_RULE = """{title: "{took} for {size}", severity: info, why: w, fix: [{procedure: verify}],
match: [{text: apply request took too long, when: took > 5s}, {text: 'size:{size}" took too long ({took})', when: took > 5s}],
examples: [{fires: a}, {silent: b}]}"""


def scanned(lines, size, rulebook=RULEBOOK, *, shortcuts, program=None):
    scan = Scan(rulebook, START.timestamp(), shortcuts=shortcuts)
    chunks = (log(lines[at : at + size]) for at in range(0, len(lines), size))
    with (
        mock.patch.object(summarizer, "MAX_PRECEDENTS", summarizer.MAX_PRECEDENTS * shortcuts),
        mock.patch.object(portions, "MAX_LOAD", 0),  # so that the blocks stay apart
    ):
        scan.logs([Log("a.log", blocks(chunks, pytest.fail), program=program)])
    return scan.outcomes


def diagnosed(*arguments, **options):
    return diagnose(scanned(*arguments, **options), RULEBOOK, Policy()).to_dict()


def summarized(*arguments, **options):
    """All that a diagnosis is made from, which is much more than it shows."""
    (summary,) = scanned(*arguments, **options)
    streams = [(own.label, own.via, own.is_mixed, list(map(asdict, own.runs))) for own in summary.streams.values()]
    gaps = {name: getattr(summary.gaps, name) for name in dir(summary.gaps) if name[0] != "_"}
    return asdict(summary) | {
        "streams": streams,
        "outputs": repr(summary.outputs),
        "gaps": {name: value for name, value in gaps.items() if not callable(value)},
    }


def lines_of(entries):
    return [line.removesuffix("\r") for _, _, line in entries]


@pytest.fixture
def lines_read(monkeypatch):
    numbers, feed = [], Reader.feed
    monkeypatch.setattr(
        Reader, "feed", lambda reader, number, line: numbers.append(number) or feed(reader, number, line)
    )
    return numbers


@pytest.fixture(scope="module")
def with_users_rule(tmp_path_factory):
    (file := tmp_path_factory.mktemp("rules") / "mine.yaml").write_text(USERS_RULE)
    return load_rulebook([file])


# Each form has one style, and those that logs mostly come in have both.
CASES = [*zip(FORMS, cycle(FLOODS)), *product(USUAL_FORMS, FLOODS)]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(("form", "style"), dict.fromkeys(CASES))
def test_sifting_gives_what_the_plain_path_gives(form, style, seed, with_users_rule):
    dice = random.Random(f"{form} {style} {seed}")
    lines = lines_of(FORMS[form](traffic(dice.random(), style)))
    size, rulebook = dice.choice([150, 400, 5000]), dice.choice([RULEBOOK, with_users_rule])
    assert summarized(lines, size, rulebook, shortcuts=True) == summarized(lines, size, rulebook, shortcuts=False)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("form", USUAL_FORMS)
def test_a_decoder_for_the_usual_keys_gives_what_the_plain_path_gives(form, seed, monkeypatch):
    monkeypatch.setattr(keyed, "MIN_SAMPLED", 50)
    lines = lines_of(FORMS[form](traffic(f"{form} {seed}", "json")))
    assert summarized(lines, 300, shortcuts=True) == summarized(lines, 300, shortcuts=False)


@pytest.mark.parametrize(
    "usual",
    [['{"caller":"a","n":1}'], ['{"caller":"a","n":1}', '{"caller":"b","msg":"m"}'], ['{"n":1}'], ['{"msg":"m"}']],
)
def test_objects_that_are_unlike_the_usual_ones_keep_their_own_keys(usual):
    odd = ['{"n":1}', '{"caller":"a"}', '{"caller":7,"n":1}', '{"caller":"a","n":1,"x":[]}', '{"n":2,"caller":"a"}']
    odd += ['{"caller":"a","n":[[1]]}', '{"caller":"a","n":1,"n":2}', '{"caller":"a","n":18446744073709551615}']
    odd += ['{"caller":"b","msg":"other"}', '{"caller":"b","msg":7}', '{"msg":"other"}']
    texts = [*usual * 401, *odd, '{"a\\"b":1}', '{"caller":"a","n":1']
    found = {
        number: {key: column[row] for key, column in fields.items()}
        for numbers, _, fields in keyed.by_keys(range(len(texts)), texts)
        for row, number in enumerate(numbers)
    }
    assert found == dict(enumerate(map(json.loads, texts[:-1])))


def test_both_decoders_read_a_huge_integer_alike():
    text = '{"n":' + "9" * 30 + "}"
    read = [
        {n for _, _, fields in keyed.by_keys(range(count), [text] * count) for n in fields["n"]} for count in (1, 401)
    ]
    assert read[0] == read[1]


@pytest.mark.parametrize("seed", range(4 * len(SEEDS)))
@pytest.mark.parametrize("style", FLOODS)
def test_a_flood_that_is_added_at_once_leaves_the_same_episode(style, seed, with_users_rule, monkeypatch):
    monkeypatch.setattr(episodes, "_SAMPLED", 6)
    monkeypatch.setattr(episodes, "MAX_TIMES", 24)
    lines = lines_of(traffic(seed, style, spells=25))
    with mock.patch.object(Episode, "lengthen", autospec=True, side_effect=Episode.lengthen) as lengthen:
        sifted = summarized(lines, 700, with_users_rule, shortcuts=True)
    assert lengthen.called
    assert sifted == summarized(lines, 700, with_users_rule, shortcuts=False)


@pytest.mark.parametrize("style", FLOODS)
def test_the_order_in_which_slow_requests_are_folded_does_not_show(style):
    lines = lines_of(FORMS["kubectl"](traffic(1, style)))
    assert diagnosed(lines, 5000, shortcuts=True) == diagnosed(lines, 5000, shortcuts=False)


def test_a_line_that_is_torn_in_its_time_leaves_the_others_to_the_shortcuts(lines_read):
    lines = boot("n1") + [slow(at, "1s") for at in range(1, 900)]
    lines[500] = lines[500].replace('Z"', '2026-03-01T10:08:20.836065880Z .835Z"', 1)
    sifted = summarized(lines, 5000, shortcuts=True)
    assert 501 in lines_read and len(lines_read) < 200
    assert sifted == summarized(lines, 5000, shortcuts=False)


def in_journal(at, line, hours_east):
    return f"{START + timedelta(seconds=at, hours=hours_east):%b %d %H:%M:%S} n1 k3s[9]: {line}"


def test_a_journals_hours_share_their_groups_and_a_new_zone_is_noticed(lines_read):
    said = [(0, line) for line in boot("n1") + [slow(1, "1s")] * 100]
    for at in range(60, 72000, 60):
        klog = f"E{START + timedelta(seconds=at):%m%d %H:%M:%S.%f}       1 a.go:9] "  # only the journal tells its zone
        said += [(at, zap(at, "slow fdatasync", "warn", took="2s")), *[(at, klog + "pulling")] * 3]
        said += [(at, klog + 'request failed err="etcdserver: no leader"')] * (at == 39000)
    lines = [in_journal(at, line, hours_east=1 if at < 37000 else 3) for at, line in said]
    sifted = summarized(lines, 5000, shortcuts=True)
    assert len(lines_read) < 200
    assert sifted == summarized(lines, 5000, shortcuts=False)


@pytest.mark.parametrize(
    "odd", ["Mar 01 10:00:05 n2 k3s[9]: ", "Mar 01 10:00:05 n1 k3s[8]: ", "Mar 01 10:00:05 n1 x n1 k3s[9]: "]
)
def test_a_prefix_that_differs_in_more_than_its_time_is_set_apart(odd):
    usual = "Mar 01 10:00:01 n1 k3s[9]: "
    assert by_day([usual, odd, usual.replace(":01 ", ":09 ")]) == [[0, 2], [1]]


def test_a_long_unexplained_warning_is_counted_as_one_whatever_its_numbers():
    lines = boot("n1") + [zap(at, f"odd at {10 ** (4 + at % 5)}: " + "and so on " * 40, "warn") for at in range(1, 300)]
    assert summarized(lines, 5000, shortcuts=True) == summarized(lines, 5000, shortcuts=False)


def test_a_repeated_exit_keeps_the_latest_last_words():
    def journal(at, program, message):
        return f"2026-03-01T10:00:{at:02}+0000 n1 {program}[9]: {message}"

    lines = [journal(0, "etcd", zap(0, "hello"))]
    for at, words in enumerate(["cannot open the moon", "cannot open the moon", "cannot open the sun"], 1):
        lines += [journal(at, "etcd", words), journal(at, "kubelet", klog(at, "etcd exited: exit status 1"))]
    assert summarized(lines, 5000, shortcuts=True) == summarized(lines, 5000, shortcuts=False)
    assert "the sun" in str(diagnosed(lines, 5000, shortcuts=True)["findings"])


def test_a_wrapped_line_counts_once_wherever_a_block_ends():
    lines = [text(at, "all is quiet, and has been so for a long while", "I") for at in range(120)]
    lines += [text(120, "read wal error (walpb: crc"), "mismatch) and cannot be repaired"]
    assert summarized(lines, 121, shortcuts=True) == summarized(lines, 5000, shortcuts=False)


def test_a_phrase_may_be_nothing_but_quotes():
    assert Chatter(['""""']).signs.occur_in(b"etcd")


CLIENTS_LINES = [[KLOG + '"Failed to pull image" err="no space left on device"']] * 60 + [
    [KLOG + 'request failed err="etcdserver: no leader"'],
    [KLOG + "grpc: addrConn.createTransport failed to connect to {", '  "Addr": "[::1]:2379"', REFUSED],
    PANIC,
    ["some prose"],
]


@given(
    st.lists(st.sampled_from(CLIENTS_LINES), max_size=200),
    st.sampled_from(["", "2026-03-01T10:00:00.5Z stderr F ", "Mar 01 10:00:00 n1 k3s[9]: ", "[pod/etcd-n1/etcd] "]),
    st.integers(20, 80),
)
def test_thinning_a_clients_log_gives_what_the_plain_path_gives(plan, prefix, size):
    lines = [prefix + line for own in CLIENTS_LINES[:1] * 100 + plan for line in own]
    assert diagnosed(lines, size, shortcuts=True) == diagnosed(lines, size, shortcuts=False)


@given(
    st.lists(st.sampled_from([*CLIENTS_LINES, [KLOG + "two lines\nwalpb: crc mismatch"]]), max_size=200),
    st.sampled_from(["docker", "journal-json"]),
)
@example([[KLOG + "two lines\nwalpb: crc mismatch"], *CLIENTS_LINES[:20]], "docker")
def test_thinning_within_an_envelope_gives_what_the_plain_path_gives(plan, form):
    lines = enveloped(form, [line for own in CLIENTS_LINES[:1] * 120 + plan for line in own])
    assert diagnosed(lines, 500, shortcuts=True) == diagnosed(lines, 500, shortcuts=False)


def test_the_beginning_of_a_line_that_docker_split_is_kept():
    chatter = enveloped("docker", [KLOG + "pulling"] * 120)
    begun, other, rest = enveloped("docker", [KLOG + "request failed: et", KLOG + "pulling", "cdserver: no leader"])
    lines = [*chatter, begun.replace("\\n", ""), *[other.replace("stderr", "stdout")] * 3, rest, *chatter]
    found = [diagnosed(lines, 500, shortcuts=shortcuts) for shortcuts in (True, False)]
    assert found[0] == found[1] and found[0]["findings"]


def enveloped(form, lines):
    if form == "docker":
        return [json.dumps({"log": line + "\n", "stream": "stderr", "time": "2026-03-01T10:00:00Z"}) for line in lines]
    entry = {"__REALTIME_TIMESTAMP": "1772359200000000", "_HOSTNAME": "n1", "SYSLOG_IDENTIFIER": "k3s"}
    return [json.dumps(entry | {"MESSAGE": line}) for line in lines]


@pytest.mark.parametrize("form", ["docker", "journal-json"])
def test_few_lines_of_chatter_in_an_envelope_go_the_plain_way(form, lines_read):
    logrus = 'time="2026-03-01T10:00:00Z" level=info msg="pulling"'
    lines = [line for at in range(300) for line in (slow(at, "1s"), logrus, *[KLOG + "pulling"] * 8)]
    scanned(enveloped(form, lines), 5000, shortcuts=True)
    assert len(lines_read) < 450


def whole_journal(*odd):
    usual = [f"k3s[9]: {KLOG}pulling", "systemd[1]: Started Session 4.", "k8s[2]: so is this"] * 100
    return [f"Mar 01 10:00:00 cp1 {line}" for line in (*usual, *odd, *usual)]


@pytest.mark.parametrize(
    "odd",
    [
        ["k3s[9]: walpb: crc mismatch"],
        ["systemd[1]: etcd.service: Main process exited, code=exited, status=1/FAILURE"],
        ["systemd[1]: Suppressed 900 messages from k3s.service"],
        [f"systemd[1]: {line}" for line in PANIC],
    ],
    ids=["host", "named", "dropped", "panic"],
)
def test_a_journals_line_with_no_header_is_read_if_it_may_count(odd):
    quiet = [f"k3s[9]: {KLOG}pulling"] * 3
    lines = whole_journal(*quiet, *odd, *quiet)
    assert summarized(lines, 5000, shortcuts=True) == summarized(lines, 5000, shortcuts=False)
    assert summarized(lines, 5000, shortcuts=True)["gaps"]["suppressed"] == 900 * ("900" in odd[0])


def test_systemds_own_lines_are_passed_over(lines_read):
    scanned([line for line in whole_journal() if "k8s" not in line], 5000, shortcuts=True)
    assert len(lines_read) < 120


@pytest.mark.parametrize(("every", "is_thin"), [(997, True), (2, False)])
def test_a_journal_is_not_thin_if_many_lines_have_a_sign(every, is_thin):
    said = (KLOG + ("etcd is slow" if at % every == 1 else "pulling") for at in range(9001))
    lines = [f"Mar 01 10:00:00 cp1 k3s[900]: {text:<99}" for text in said]
    assert Scan(RULEBOOK, 0).sieve.chatter.is_thin(log(lines)) == is_thin


@pytest.mark.parametrize(("program", "unusual"), [("", [500, 501, 502]), ("kubelet", [])])
def test_most_of_a_journal_is_never_parsed(program, unusual):
    lines = [f"Mar 01 10:00:00 cp1 kubelet[900]: {KLOG}pulling image {at}" for at in range(1000)]
    lines[500] = "Mar 01 10:00:00 cp1 k3s[1]: Started Session 4."
    numbers, _ = Scan(RULEBOOK, 0).sieve.chatter.thinned(Portion(range(1, 1001), log(lines)), program)
    assert numbers == [1, *unusual, *range(996, 1001)]


@pytest.mark.parametrize("style", FLOODS)
@pytest.mark.parametrize("form", USUAL_FORMS)
def test_few_lines_of_a_flood_go_the_plain_way(form, style, lines_read, with_users_rule):
    dice, floods = random.Random(1), [*FLOODS[style][:3], FLOODS[style][4], FLOODS[style][-1]]
    entries = [("n1", START + timedelta(seconds=at), dice.choice(floods)(at, dice)) for at in range(2000)]
    scanned(lines_of(FORMS[form](entries)), 5000, with_users_rule, shortcuts=True)
    assert len(lines_read) < 250


def test_a_rule_about_slow_requests_sees_every_one(tmp_path):
    (tmp_path / "mine.yaml").write_text(USERS_RULE)
    findings = analyze(log(slow(at, "6s" if at % 2 else "120ms") for at in range(2000)), rules=[tmp_path]).findings
    assert [finding.count for finding in findings if finding.rule == "mine"] == [1000]


def busy_second(at):
    return [slow(at, "1.5s"), trace(at, "1.5s"), call(at, "1.5s", 90), FLOODS["json"][-1](at, random.Random(at)), KLOG]


@pytest.fixture
def busy_files(tmp_path):
    for name in IDS:
        lines = boot(name) + [line for at in range(1, 600) for line in busy_second(at)]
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


@pytest.mark.skipif(multiprocessing.get_start_method() != "fork", reason="the patch reaches only forked workers")
def test_workers_take_the_short_logs_of_an_archive_whole(busy_files, monkeypatch, tmp_path):
    for at in range(6):
        busy_files.insert(1 + at % 2, tmp_path / f"apiserver-{at}.log")
        busy_files[1 + at % 2].write_bytes(log([KLOG + 'request failed err="etcdserver: no leader"'] * (at + 1)))
    with tarfile.open(archive := tmp_path / "logs.tar", "w") as tar:
        for file in busy_files:
            tar.add(file, file.name)
    monkeypatch.setattr(scanning, "WORTH_WORKERS", 10_000)
    assert analyze(archive, jobs=2) == analyze(archive, jobs=1)
    monkeypatch.setattr(scanning, "_scan_log", die)
    with pytest.raises(DoctorError, match="a worker process died"):
        analyze(archive, jobs=2)


def test_state_in_a_block_that_a_worker_sifted_is_not_read_as_a_log(monkeypatch):
    monkeypatch.setattr(scanning, "WORTH_WORKERS", 1)
    health = "https://10.0.0.2:2379 is unhealthy: failed to commit proposal: context deadline exceeded"
    data = log([*boot("n1"), *(slow(at, "1s") for at in range(1, 300)), "$ etcdctl endpoint health", health])
    assert analyze(data, jobs=2) == analyze(data, jobs=1)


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
    signs = Chatter(Matcher(load_rulebook()).foreign_anchors).signs.encoded
    assert len(signs) <= 64
    assert min(map(len, signs)) >= 4


def test_one_odd_text_line_does_not_send_its_like_the_plain_way(lines_read):
    lines = [slow_text(at, "1.5s") + " " * (at == 900) for at in range(2000)]
    scanned(lines, 5000, shortcuts=True)
    assert len(lines_read) < 250


@pytest.mark.parametrize("odd", ["5", "1,2s", "", "-3s", "1e5s", "true", "[1s", "1s2", "\ud800s"])
def test_a_malformed_duration_is_zero_and_leaves_the_others_as_they_are(odd):
    assert latency._in_seconds(["1.5s", odd, "1m2s", "250ms", "07ms", "9µs"]) == [1.5, 0, 62, 0.25, 0.007, 9e-6]
