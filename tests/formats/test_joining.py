import json

import pytest

from tests.formats.kit import CAPNSLOG, JOURNAL, TEN, messages, only, panic, read, zap

STACK = panic("go.etcd.io/etcd/etcdserver.NewServer", "go.etcd.io/bbolt.(*DB).page")
FRAMES = "go.etcd.io/etcd/etcdserver.NewServer\ngo.etcd.io/bbolt.(*DB).page"


def cri(stream, tag, text):
    return f"2025-03-01T10:00:00Z {stream} {tag} {text}"


def docker(stream, tag, text):
    return json.dumps({"log": text + "\n" * (tag == "F"), "stream": stream, "time": "2025-03-01T10:00:00Z"})


def folded(line, width):
    return [line[at : at + width] for at in range(0, len(line), width)]


@pytest.mark.parametrize("runtime", [cri, docker])
def test_partials_join_within_their_stream(runtime):
    records = read(
        runtime("stderr", "P", zap()[:90]), runtime("stdout", "F", "hello"), runtime("stderr", "F", zap()[90:])
    )
    assert [(record.line, record.raw) for record in records] == [(2, "hello"), (1, zap())]


def test_indented_records_of_two_pods_take_turns():
    pods = [[f"etcd-{n} etcd {line}" for line in json.dumps(json.loads(zap(n)), indent=2).split("\n")] for n in "01"]
    records = read(*(line for pair in zip(*pods, strict=True) for line in pair))
    assert [(record.label, record.message) for record in records] == [("etcd-0", "0"), ("etcd-1", "1")]


def test_a_prefix_alone_heads_the_indented_record_below():
    record = only("2025-03-01T10:00:00.123000+00:00 my-stream ", json.dumps(json.loads(zap()), indent=4))
    assert (record.label, record.message) == ("my-stream", "slow fdatasync")


@pytest.mark.parametrize("line", [zap(), CAPNSLOG])
def test_one_wrapped_record_among_prose(line):
    assert read("This is what I get:", *folded(line, 60), "", "Any idea?")[1].raw == line


@pytest.mark.parametrize("width", [20, 33, 80])
@pytest.mark.parametrize("trim", [str, str.rstrip])
def test_a_whole_log_wrapped_at_any_width(width, trim):
    lines = [
        f"{JOURNAL}etcd[1]: {CAPNSLOG} {(chr(97 + count) * 4 + ' ') * count}{chr(97 + count) * 2}"
        for count in range(20)
    ]
    records = read(*(trim(piece) for line in lines for piece in folded(line, width)))
    assert [f"{JOURNAL}etcd[1]: {record.raw}" for record in records] == lines
    assert records[1].line == len(folded(lines[0], width)) + 1


@pytest.mark.parametrize("line", ["Error: context deadline exceeded", CAPNSLOG, zap()[:-9], f"{JOURNAL}etcd[1]: hello"])
def test_lines_of_one_width_are_not_wrapped_for_that(line):
    assert len(read(*[line] * 30)) == 30


def test_another_programs_line_does_not_continue_a_cut_record():
    records = read(f"{JOURNAL}etcd[1]: {zap()[:-9]}", f"{JOURNAL}nginx[2]: no space left on device")
    assert [(record.program, record.speaker) for record in records] == [("etcd", "etcd"), ("nginx", "other")]


@pytest.mark.parametrize("lines", [STACK, STACK[::-1], [" ".join(STACK)]], ids=["forwards", "backwards", "joined"])
def test_a_panic_is_one_record(lines):
    record = only(*lines)
    assert (record.speaker, record.level, record.message, record.stack) == ("etcd", "panic", "panic: it broke", FRAMES)


@pytest.mark.parametrize("pending", [STACK, STACK[3:], [zap()[:-9]], ["{"], [CAPNSLOG], ["MESSAGE=hello"]])
@pytest.mark.parametrize("line", [zap("f(x)"), CAPNSLOG])
def test_a_record_ends_whatever_was_pending(pending, line):
    assert read(*pending, line)[-1].raw == line


@pytest.mark.parametrize("step", [1, -1])
def test_each_of_several_panics_counts(step):
    assert messages(*(STACK * 3)[::step]) == ["panic: it broke"] * 3


def test_the_end_of_a_cut_stack_is_no_part_of_the_next_panic():
    assert read(*panic("main.other")[-1:], *STACK)[-1].stack == FRAMES


@pytest.mark.parametrize("message", [[f"MESSAGE={CAPNSLOG}"], ["MESSAGE", "P", CAPNSLOG]], ids=["text", "binary"])
def test_a_journal_export(message):
    records = read(*["_HOSTNAME=cp1", *message, "SYSLOG_IDENTIFIER=etcd", ""] * 2)
    assert [(record.label, record.program, record.raw, record.time) for record in records] == [
        ("cp1", "etcd", CAPNSLOG, TEN)
    ] * 2
    assert records[0].line == 2
