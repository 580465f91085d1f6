"""However a log is portioned, each line keeps its number."""

import pytest

from etcdlogdoctor import analyze
from etcdlogdoctor.scan import portions, scanning
from etcdlogdoctor.sources import Block, limits
from etcdlogdoctor.sources.lines import blocks
from tests.logs import boot, fatal, log, slow
from tests.scan.traffic import klog

LINE = b"x" * 999 + b"\n"
LINES = limits.BLOCK_BYTES // len(LINE)


def sizes(chunks, *, is_thin=False):
    found = map(portions.joined, portions.portions_of(blocks(chunks, pytest.fail), lambda _: is_thin))
    return [block.last_line - block.first_line + 1 for block in found]


def test_the_small_blocks_of_a_pipe_are_joined():
    assert sizes([LINE * 200] * 6) == [100, 1100]


def test_full_blocks_are_joined_only_if_they_are_thin():
    assert sizes([LINE * LINES] * 4) == [100, LINES - 100, LINES, LINES, LINES]
    assert sizes([LINE * LINES] * 7, is_thin=True) == [100, LINES - 100, 3 * LINES, 3 * LINES]


def test_blocks_of_many_short_lines_stay_apart():
    assert max(sizes([b"a line that is rather short\n" * 4 * limits.BLOCK_LINES])) <= limits.BLOCK_LINES


@pytest.mark.parametrize("between", [b"cut\0\0off\n", b"\n" * 100_000], ids=["break", "blank"])
def test_blocks_whose_numbers_do_not_follow_on_stay_apart(between):
    chunks = [LINE * 200, between, LINE, b"last\n"]
    *_, last = map(portions.joined, portions.portions_of(blocks(chunks, pytest.fail), lambda _: False))
    assert last.first_line + last.data.count(b"\n") - 1 == b"".join(chunks).count(b"\n")


def test_what_was_read_before_an_interrupt_counts():
    def interrupted():
        yield from (Block(1, 1, LINE), Block(2, 2, LINE))
        raise KeyboardInterrupt

    found = []
    with pytest.raises(KeyboardInterrupt):
        found += portions.portions_of(interrupted(), lambda _: False)
    assert [block.first_line for portion in found for block in portion] == [1, 2]


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_thin_log_is_read_whole(jobs, monkeypatch):
    monkeypatch.setattr(scanning, "WORTH_WORKERS", 1)
    lines = boot("n1")
    for at in range(1, 601):
        lines += [*[klog(at, "pulling " + "an image " * 100)] * 20, slow(at, "1.5s")]
    found = analyze(log([*lines, fatal(700, "walpb: crc mismatch")]), jobs=jobs).findings
    assert {one.rule: one.count for one in found}["slow-requests"] == 600
    assert found[0].evidence[0].line == len(lines) + 1
