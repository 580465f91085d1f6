"""Divides a log into the portions that are sifted at once. Each costs a few milliseconds, however little it holds."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain

from etcdlogdoctor.formats.unwrapping import SAMPLE_LINES
from etcdlogdoctor.scan.thinning import Kept, Portion, Thinning
from etcdlogdoctor.sources import Block, limits

MAX_LOAD = 1.06  # blocks; one has the line that runs over its end too
MAX_BYTES = int(MAX_LOAD * limits.BLOCK_BYTES)  # of nearly every portion

_FULL = 0.95  # from here a portion does not wait for the next block
_THINNED_FULL = 0.75  # lower, since what is left of one more block is added whatever its size
_THIN_BLOCKS = 12  # at most in a portion, so that the reader does not fall far behind
_UNTIL_DIRECTION = 2000  # lines of a thin log, among which are enough of etcd's to show which way time runs

LookAhead = Callable[[Block], Kept | None]  # None for a block that stays whole


def portions_of(blocks: Iterator[Block], is_thin: Callable[[bytes], bool], look_ahead: LookAhead) -> Iterator[Portion]:
    """The first lines must go the plain way, to show how the log is written. Portions of their own keep them few."""
    if (rest := next(blocks, None)) is None:
        return
    for count in (SAMPLE_LINES, _UNTIL_DIRECTION) if is_thin(rest.data) else (SAMPLE_LINES,):
        first, rest = _cut(rest, count)
        yield Portion.of(first)
        if not rest.data:
            break
    interrupts: list[KeyboardInterrupt] = []
    later = _until_interrupted(chain(iter([rest] if rest.data else []), blocks), interrupts)
    del first, rest  # or they would stay in memory
    yield from _thinned(_filled(later), look_ahead)
    if interrupts:
        raise interrupts[0]


def _cut(block: Block, count: int) -> tuple[Block, Block]:
    *lines, rest = block.data.split(b"\n", count)
    first = Block(block.first_line, block.first_line + len(lines) - 1, block.data[: len(block.data) - len(rest)])
    return first, Block(first.last_line + 1, block.last_line, rest)


def _until_interrupted(blocks: Iterable[Block], interrupts: list[KeyboardInterrupt]) -> Iterator[Block]:
    """After Ctrl-C while waiting for input, what was read still counts."""
    try:
        yield from blocks
    except KeyboardInterrupt as interrupt:
        interrupts.append(interrupt)


def _filled(blocks: Iterable[Block]) -> Iterator[Block]:
    """Joins small blocks, as a pipe gives them."""
    held: list[Block] = []
    total = 0.0
    for block in blocks:
        load = _load(len(block.data), block.last_line - block.first_line)
        if held and (total + load > MAX_LOAD or block.first_line != held[-1].last_line + 1):
            yield _emptied(held)
            total = 0.0
        held.append(block)
        total += load
        if total >= _FULL:
            yield _emptied(held)
            total = 0.0
    if held:
        yield _emptied(held)


def _emptied(held: list[Block]) -> Block:
    """As one block. Its parts would otherwise stay in memory beside it."""
    block = Block(held[0].first_line, held[-1].last_line, b"".join([own.data for own in held]))
    held.clear()
    return block


def _thinned(blocks: Iterable[Block], look_ahead: LookAhead) -> Iterator[Portion]:
    """Several thin blocks make one portion. Thinning one takes little longer than handing it to a worker would."""
    thinning: Thinning | None = None
    for at, block in enumerate(blocks):
        kept = look_ahead(block)
        if thinning and (kept is None or not thinning.goes_on_with(block)):
            yield thinning.portion()
            thinning = None
        if kept is None:
            yield Portion.of(block)
            continue
        thinning = thinning or Thinning()
        thinning.add(block, kept)
        if at == 0 or _is_full(thinning):  # with the first, the workers start
            yield thinning.portion()
            thinning = None
    if thinning:
        yield thinning.portion()


def _is_full(thinning: Thinning) -> bool:
    return thinning.blocks >= _THIN_BLOCKS or _load(len(thinning.data), len(thinning.numbers)) >= _THINNED_FULL


def _load(size: int, lines: int) -> float:
    return max(size / limits.BLOCK_BYTES, lines / limits.BLOCK_LINES)
