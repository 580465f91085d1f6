import io
import zlib

import pytest

from etcdlogdoctor.sources import limits, open_stream
from tests.sources.kit import COMPRESSORS, numbered, read

EACH = pytest.mark.parametrize("compress", COMPRESSORS.values(), ids=COMPRESSORS)


@EACH
@pytest.mark.parametrize("step", [1, 1 << 16])
def test_members_are_joined_across_padding(compress, step):
    reading = read(compress(b"one\ntw") + compress(b"") + bytes(8) + compress(b"o\n") + bytes(4), step)
    assert (reading.lines, reading.skipped) == ([(1, b"one"), (2, b"two")], [])


@EACH
def test_truncation_keeps_the_start_and_is_reported(compress):
    text = numbered(50_000)
    packed = compress(text)
    reading = read(packed[: len(packed) * 9 // 10])
    assert len(reading.lines) > 20_000
    assert text.startswith(reading.text[:-1])
    assert len(reading.losses) == 1
    assert "cut short" in reading.losses[0]


@EACH
def test_garbage_after_the_data_is_reported(compress):
    reading = read(compress(b"one\n") + b"this is no member of it")
    assert reading.text == b"one\n"
    assert "damaged" in reading.losses[0]


def test_a_bad_gzip_checksum_costs_no_lines():
    packed = bytearray(COMPRESSORS["gzip"](numbered(50)))
    packed[-6] ^= 1
    reading = read(bytes(packed))
    assert reading.text == numbered(50)
    assert "damaged" in reading.losses[0]


def test_gzip_gives_every_byte_before_the_cut():
    cut = COMPRESSORS["gzip"](numbered(500))[:-900]
    assert read(cut).text.rstrip() == zlib.decompressobj(31).decompress(cut).rstrip()


def test_zstd_skippable_frame():
    reading = read(b"\x50\x2a\x4d\x18\4\0\0\0skip" + COMPRESSORS["zstd"](b"one\n"))
    assert (reading.text, reading.skipped) == (b"one\n", [])


@EACH
def test_blocks_are_large_but_bounded(compress, monkeypatch):
    monkeypatch.setattr(limits, "REPEATED_LINES", 200_000)
    log = next(open_stream(io.BytesIO(compress((b"0123456789" * 15 + b"abcdefghi\n") * 20_000)), "in"))
    sizes = [len(block.data) for block in log.blocks]
    assert sum(sizes) == 3_200_000
    assert len(sizes) <= 8
    assert max(sizes) <= limits.BLOCK_BYTES + 16


@EACH
def test_a_bomb_is_cut_off(compress, monkeypatch):
    monkeypatch.setattr(limits, "FREE_EXPANSION_BYTES", 10_000)
    monkeypatch.setattr(limits, "EXPANSION_RATIO", 10)
    reading = read(compress(b"one\n" + bytes(limits.BLOCK_BYTES)) * 3 + compress(b"never\n"))
    assert reading.text == b"one\n"
    assert "expands to over" in reading.losses[0]


def test_an_ordinary_ratio_has_no_size_limit(monkeypatch):
    monkeypatch.setattr(limits, "FREE_EXPANSION_BYTES", 0)
    reading = read(COMPRESSORS["gzip"](numbered(50_000)))
    assert (len(reading.lines), reading.losses) == (50_000, [])


def test_nesting_limit():
    data = b"one\n"
    for _ in range(limits.NESTING):
        data = COMPRESSORS["gzip"](data)
    assert read(data).text == b"one\n"
    assert "layers" in read(COMPRESSORS["gzip"](data)).losses[0]


@pytest.mark.parametrize("inner", [b"\n" * 50_000, COMPRESSORS["gzip"](b"") * 500], ids=["lines", "members"])
def test_what_is_small_but_slow_counts_as_expansion(inner, monkeypatch):
    monkeypatch.setattr(limits, "BLOCK_BYTES", 1000)
    monkeypatch.setattr(limits, "FREE_EXPANSION_BYTES", 100_000)
    assert "expands to over" in read(COMPRESSORS["gzip"](inner)).losses[0]


@pytest.mark.parametrize(
    ("clock", "is_read"),
    [(lambda at: "", False), (lambda at: "10:00:00", False), (lambda at: f"10:00:{at // 200:02}", True)],
)
def test_lines_that_only_count_up_are_passed_over_unless_time_goes_on(monkeypatch, clock, is_read):
    monkeypatch.setattr(limits, "REPEATED_LINES", 100)
    text = "".join(f"{clock(at)} the same words again, number {at}\n" for at in range(10_000))
    reading = read(COMPRESSORS["gzip"](text.encode()))
    assert (len(reading.lines) == 10_000, not reading.losses) == (is_read, is_read)
