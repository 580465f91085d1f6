import codecs
import errno
import random

import pytest

from etcdlogdoctor.sources import limits, open_stream
from etcdlogdoctor.sources.lines import blocks
from tests.sources.kit import Pipe, collect, numbered, read

STEPS = pytest.mark.parametrize("step", [1, 3, 1 << 16])


@STEPS
@pytest.mark.parametrize(
    ("data", "lines"),
    [
        (b"", []),
        (b"one\n\nthree", [(1, b"one"), (2, b""), (3, b"three")]),
        (b"one\r\ntwo\r\n", [(1, b"one"), (2, b"two")]),
        (b"one\r\r\ntwo\r\r\n", [(1, b"one"), (2, b"two")]),
        (b"one\rtwo\r\rfour", [(1, b"one"), (2, b"two"), (3, b""), (4, b"four")]),
        (b"10%\r20%\ntwo\n", [(1, b"10%"), (1, b"20%"), (2, b"two")]),
        (codecs.BOM_UTF8 + b"one\n", [(1, b"one")]),
        (b"\xff bad \xc3\n", [(1, b"\xff bad \xc3")]),
        (b"\0" * 5000 + b"one\ntwo\n" + b"\0" * 9, [(1, b"one"), (2, b"two")]),
        (b"one\ncut sho\0\0\0\0\0next\nthree\n", [(1, b"one"), (2, b"cut sho"), (2, b"next"), (3, b"three")]),
        (b"one\0\0\0\n\0\0\0two\n", [(1, b"one"), (2, b"two")]),
        (b"a stray\0 one\n", [(1, b"a stray one")]),
    ],
)
def test_line_ends_marks_and_nuls(data, lines, step):
    reading = read(data, step)
    assert (reading.lines, reading.skipped) == (lines, [])


@STEPS
@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_wide_encodings(encoding, mark, step):
    assert read(f"{mark}took 5µs 🐌\r\nnext".encode(encoding), step).lines == [
        (1, "took 5µs 🐌".encode()),
        (2, b"next"),
    ]


def test_a_long_run_of_blank_lines_is_passed_over_and_still_counted():
    found = list(blocks([b"first\n" + b" \n\n" * 500_000 + b"last\n"], pytest.fail))
    assert found == [(1, 1, b"first\n"), (1_000_001, 1_000_002, b"\nlast\n")]


def test_utf16_cut_inside_a_character():
    assert read("\ufeffone\ntwo".encode("utf-16-le")[:-1]).lines == [(1, b"one"), (2, "tw\ufffd".encode())]


def test_many_breaks_lose_no_text_and_later_numbers_hold(monkeypatch):
    monkeypatch.setattr(limits, "BREAKS_PER_BLOCK", 2)
    lines = read(b"aa\0\0bb\0\0cc\0\0dd\0\0e\nlast\n", step=18).lines
    assert [text for _, text in lines] == [b"aa", b"bb", b"cc", b"dd", b"e", b"last"]
    assert lines[-1] == (2, b"last")


@pytest.fixture
def short_lines(monkeypatch):
    monkeypatch.setattr(limits, "LINE_BYTES", 100)
    monkeypatch.setattr(limits, "BLOCK_BYTES", 64)


@STEPS
def test_overlong_lines_are_reported_and_counted(short_lines, step):
    reading = read(b"one\n" + b"x" * 101 + b"\n" + b"y" * 100 + b"\nfour\n" + b"z" * 999, step)
    assert reading.lines == [(1, b"one"), (3, b"y" * 100), (4, b"four")]
    assert reading.losses == [f"line {n} is longer than 100 bytes and was not read" for n in (2, 5)]


def test_a_nul_run_is_not_a_long_line(short_lines):
    reading = read(b"\0" * 1000 + b"one\n")
    assert (reading.lines, reading.losses) == ([(1, b"one")], [])


@pytest.mark.parametrize("before", [b"", b"one\ntw"])
def test_an_io_error_keeps_what_came_before(before):
    reading = collect(open_stream(Pipe(before, error=OSError(errno.EIO, "Input/output error")), "in"))
    assert [text for _, text in reading.lines] == before.split()
    assert reading.losses == ["cannot be read: Input/output error"]


def test_ctrl_c_passes_through():
    with pytest.raises(KeyboardInterrupt):
        collect(open_stream(Pipe(b"one\n", error=KeyboardInterrupt()), "in"))


@pytest.mark.parametrize(
    ("data", "advice"),
    [
        (random.Random(1).randbytes(9000), "binary"),
        (b"LPKSHHRH" + bytes(200), "journalctl"),
        (b"age-encryption.org/v1\n-> X25519 abc\n", "age --decrypt"),
        (b"7z\xbc\xaf\x27\x1c\0\4", "unpack it"),
        (bytes(8) + b"\4" + bytes(7) + b"\xed\xda\x0c\xed" + bytes(4000), "etcd's data"),
    ],
    ids=["noise", "journal", "age", "7z", "bbolt"],
)
def test_what_is_not_text_is_refused_with_advice(data, advice):
    reading = read(data)
    assert not reading.logs
    assert advice in reading.losses[0]


def test_a_log_that_starts_with_noise_is_read():
    record = b'{"level":"fatal","caller":"etcdmain/etcd.go:204","msg":"discovery failed"}'
    assert read(random.Random(1).randbytes(4000) + b"\n" + record + b"\n").lines[-1][1] == record


def test_progress_adds_up_to_the_raw_size():
    steps = []
    collect(open_stream(Pipe(numbered(100), 500), "in", steps.append))
    assert len(steps) > 1
    assert sum(steps) == len(numbered(100))


@pytest.mark.parametrize("line", [b"line %d of a log with short lines\n", b"line %d \n"])
def test_a_block_of_many_lines_is_halved_and_keeps_its_numbers(monkeypatch, line):
    monkeypatch.setattr(limits, "BLOCK_LINES", 10)
    lines = [line % number for number in range(1, 96)]
    found = list(blocks([b"".join(lines)], pytest.fail))
    assert max(block.data.count(b"\n") for block in found) <= 10
    assert b"".join(block.data for block in found) == b"".join(lines)
    assert all(block.data.startswith(b"line %d " % block.first_line) for block in found)
