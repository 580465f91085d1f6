"""From chunks to numbered blocks of whole lines."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate, repeat

import stringzilla

from etcdlogdoctor.patterns import lazy
from etcdlogdoctor.sources import limits
from etcdlogdoctor.sources.budget import Budget
from etcdlogdoctor.sources.encoding import BREAK
from etcdlogdoctor.sources.log import Block
from etcdlogdoctor.sources.stream import ReadError

_BREAKS = lazy(BREAK + b"+")
_BLANK_RUN = lazy(rb"\n[ \t\n]{100,}\n")

_Numbered = tuple[int, bytes]  # lines, after the number of the first


def blocks(
    chunks: Iterable[bytes], report_loss: Callable[[str], None], budget: Budget | None = None
) -> Iterator[Block]:
    """Every line that can be had. What cannot is reported, never raised."""
    number, has_passed_over = 1, False
    for data in _whole_lines(chunks, report_loss):
        if data is None:
            report_loss(f"line {number} is longer than {limits.in_words(limits.LINE_BYTES)} and was not read")
            number += 1
            continue
        lines = count_lines(data)
        kept = budget.affordable(data, lines) if budget else data
        if len(kept) < len(data) and not has_passed_over:
            has_passed_over = True
            report_loss(
                f"expands to over {limits.REPEATED_LINES:,} lines that only repeat, so further such lines were not "
                "read; if it is a real log, unpack it first"
            )
        if kept:
            is_sparse = lines * limits.SHORT_LINE_BYTES > len(data)
            for unbroken in _split_at_breaks(number, kept) if b"\0" in kept else [(number, kept)]:
                for first, part in _without_blank_runs(*unbroken) if is_sparse else [unbroken]:
                    yield from _halved(first, part, lines if part is data else count_lines(part))
        number += lines


def _whole_lines(chunks: Iterable[bytes], report_loss: Callable[[str], None]) -> Iterator[bytes | None]:
    """Runs of whole lines, and None in place of each line that is too long."""
    begun: list[bytes] = []  # the line that has not ended yet
    length = 0
    try:
        for chunk in chunks:
            first_end = chunk.find(b"\n")
            length += len(chunk) if first_end < 0 else first_end
            is_too_long = length > limits.LINE_BYTES
            if is_too_long:
                begun.clear()
            if first_end < 0:
                begun.append(chunk)
                continue
            if is_too_long:
                yield None
            start, end = first_end + 1 if is_too_long else 0, chunk.rfind(b"\n") + 1
            is_whole = end - start == len(chunk) and not any(begun)
            lines = chunk if is_whole else b"".join([*begun, memoryview(chunk)[start:end]])
            begun, length = [chunk[end:]], len(chunk) - end
            if lines:
                yield lines
    except ReadError as error:
        report_loss(str(error))
    if length > limits.LINE_BYTES:
        yield None
    elif any(piece.strip(b"\0") for piece in begun):
        yield b"".join([*begun, b"\n"])


def count_lines(data: bytes) -> int:
    """Five times as fast as `bytes.count`."""
    return int(stringzilla.count(data, b"\n"))


def decoded_lines(data: bytes) -> list[str]:
    """A third faster than `str.split`, which looks at one character at a time."""
    try:
        return list(map(str, stringzilla.split_iter(data, b"\n")))[:-1]
    except UnicodeDecodeError:
        return data.decode(errors="replace").split("\n")[:-1]


def numbers_at(block: Block, starts: Sequence[int]) -> list[int]:
    """Of the lines that start at these places, which are in order."""
    between = map(stringzilla.count, repeat(block.data), repeat(b"\n"), [0, *starts], starts)
    return list(accumulate(between, initial=block.first_line))[1:]


def _halved(number: int, data: bytes, lines: int) -> Iterator[Block]:
    """Until each has few enough lines."""
    if lines <= limits.BLOCK_LINES or not (middle := data.rfind(b"\n", 0, len(data) // 2) + 1):
        yield Block(number, number + lines - 1, data)
        return
    before = count_lines(first := data[:middle])
    yield from _halved(number, first, before)
    yield from _halved(number + before, data[middle:], lines - before)


def _without_blank_runs(number: int, data: bytes) -> Iterator[_Numbered]:
    """A long run of blank lines means no more than one."""
    at = 0
    for run in _BLANK_RUN.finditer(data):
        start, end = run.start() + 1, data.rfind(b"\n", 0, run.end() - 1) + 1
        if end > start:
            yield number, data[at:start]
            number, at = number + data.count(b"\n", at, end), end
    yield number, data[at:]


def _split_at_breaks(number: int, data: bytes) -> Iterator[_Numbered]:
    """What follows a break starts a new block under the same number: a line to the formats, but not to the file."""
    *parts, rest = _BREAKS.split(data, limits.BREAKS_PER_BLOCK)
    held: list[bytes] = []
    for part in filter(None, (part.replace(b"\0", b"") for part in [*parts, _BREAKS.sub(b"\n", rest)])):
        if held and not held[-1].endswith(b"\n") and not part.startswith(b"\n"):
            lines = b"".join(held)
            yield number, lines + b"\n"
            number, held = number + count_lines(lines), []
        held.append(part)
    yield number, b"".join(held)
