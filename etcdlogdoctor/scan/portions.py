"""Divides a log into the portions that are sifted at once. Each costs a few milliseconds, however little it holds."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain

from etcdlogdoctor.formats.unwrapping import SAMPLE_LINES
from etcdlogdoctor.sources import Block, limits

MAX_LOAD = 1.06  # blocks; one has the line that runs over its end too
THIN_BLOCKS = 3  # that are mostly other programs' lines make one load
MAX_BYTES = int(THIN_BLOCKS * MAX_LOAD * limits.BLOCK_BYTES)  # unless a single line is longer

_UNTIL_DIRECTION = 2000  # lines of a thin log, among which are enough of etcd's to show which way time runs

Portion = list[Block]  # with no line missing between them


def portions_of(blocks: Iterator[Block], is_thin: Callable[[bytes], bool]) -> Iterator[Portion]:
    """The first lines must go the plain way, to show how the log is written. Portions of their own keep them few."""
    if (rest := next(blocks, None)) is None:
        return
    for count in (SAMPLE_LINES, _UNTIL_DIRECTION) if is_thin(rest.data) else (SAMPLE_LINES,):
        first, rest = _cut(rest, count)
        yield [first]
        if not rest.data:
            break
    yield from _filled(chain([rest] if rest.data else [], blocks), is_thin)


def joined(portion: Portion) -> Block:
    data = b"".join([block.data for block in portion])
    return Block(portion[0].first_line, portion[-1].last_line, data)


def _cut(block: Block, count: int) -> tuple[Block, Block]:
    *lines, rest = block.data.split(b"\n", count)
    first = Block(block.first_line, block.first_line + len(lines) - 1, block.data[: len(block.data) - len(rest)])
    return first, Block(first.last_line + 1, block.last_line, rest)


def _filled(blocks: Iterable[Block], is_thin: Callable[[bytes], bool]) -> Iterator[Portion]:
    held: list[Block] = []
    total = 0.0
    try:
        for block in blocks:
            load = max(len(block.data) / limits.BLOCK_BYTES, (block.last_line - block.first_line) / limits.BLOCK_LINES)
            load /= THIN_BLOCKS if is_thin(block.data) else 1
            if held and (total + load > MAX_LOAD or block.first_line != held[-1].last_line + 1):
                yield held
                held, total = [], 0.0
            held.append(block)
            total += load
    except KeyboardInterrupt:  # while waiting for input: what was read still counts
        yield from [held] if held else []
        raise
    yield from [held] if held else []
