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


def portioned(found, look_ahead=lambda _: None):
    return portions.portions_of(iter(found), lambda _: False, look_ahead)


def sizes(chunks):
    return [len(portion.numbers) for portion in portioned(blocks(chunks, pytest.fail))]


def test_the_small_blocks_of_a_pipe_are_joined():
    assert sizes([LINE * 200] * 6) == [100, 1100]


def test_full_blocks_stay_apart():
    assert sizes([LINE * LINES] * 4) == [100, LINES - 100, LINES, LINES, LINES]


@pytest.mark.parametrize(("every", "blocks_in_each"), [(LINES, [1, 12, 7]), (9, [1, 7, 7, 5])])
def test_thin_blocks_are_joined_until_they_fill_a_portion(every, blocks_in_each):
    kept = {at * len(LINE): LINE for at in range(1, LINES, every)}
    _, *found = portioned(blocks([LINE * 100, *[LINE * LINES] * 20], pytest.fail), lambda _: kept)
    assert [(numbers[-1] - numbers[0] + 1) / LINES for numbers, _ in found] == blocks_in_each


def test_blocks_of_many_short_lines_stay_apart():
    assert max(sizes([b"a line that is rather short\n" * 4 * limits.BLOCK_LINES])) <= limits.BLOCK_LINES


@pytest.mark.parametrize("between", [b"cut\0\0off\n", b"\n" * 100_000], ids=["break", "blank"])
@pytest.mark.parametrize("kept", [None, {}], ids=["whole", "thinned"])
def test_blocks_whose_numbers_do_not_follow_on_stay_apart(between, kept):
    chunks = [LINE * 200, between, LINE, b"last\n"]
    *earlier, last = portioned(blocks(chunks, pytest.fail), lambda _: kept)
    assert last.by_number()[b"".join(chunks).count(b"\n")] == b"last"
    assert earlier[1].by_number()[200] == LINE[:-1] and b"last" not in earlier[1].data


@pytest.mark.parametrize("kept", [None, {}], ids=["whole", "thinned"])
def test_what_was_read_before_an_interrupt_counts(kept):
    def interrupted():
        yield from (Block(1, 1, LINE), Block(2, 2, LINE))
        raise KeyboardInterrupt

    found = []
    with pytest.raises(KeyboardInterrupt):
        found += portioned(interrupted(), lambda _: kept)
    assert [number for portion in found for number in portion.numbers] == [1, 2]


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_thin_log_is_read_whole(jobs, monkeypatch):
    monkeypatch.setattr(scanning, "WORTH_WORKERS", 1)
    lines = boot("n1")
    for at in range(1, 601):
        lines += [*[klog(at, "pulling " + "an image " * 100)] * 20, slow(at, "1.5s")]
    found = analyze(log([*lines, fatal(700, "walpb: crc mismatch")]), jobs=jobs).findings
    assert {one.rule: one.count for one in found}["slow-requests"] == 600
    assert found[0].evidence[0].line == len(lines) + 1
