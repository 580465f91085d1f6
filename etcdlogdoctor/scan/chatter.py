"""Passes over other programs' lines without parsing them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import accumulate, filterfalse

from etcdlogdoctor.formats.signs import Signs
from etcdlogdoctor.formats.speakers import ETCD_NAMES
from etcdlogdoctor.patterns import spans_of
from etcdlogdoctor.programs import may_host_etcd
from etcdlogdoctor.scan.line_starts import line_starts
from etcdlogdoctor.scan.relevance import GRPC_FAILURE
from etcdlogdoctor.sources import Block
from etcdlogdoctor.sources.lines import count_lines

# A line may count if it names etcd, carries a record, or has colours that could hide either.
# With at most 64 signs of at least four bytes the search is vectorised, and ten times as fast.
_SIGNS = {*ETCD_NAMES, '"msg', '"level', '"caller', '"message', "raft2", *(f"{level} | " for level in "CEWNID")}
_SIGNS |= {GRPC_FAILURE, "\x1b[0m", "\x1b[m\x1b", "[[0m"}
_SIGNS |= {"bind: ", "CORRUPT"}  # each stands in for several phrases
_SIGNS |= {"Suppressed "}  # the journal has dropped lines
_SAMPLE = 32  # lines of a block from which prefixes are learned
_TAIL = 5
_MIN_THIN = 1 << 19  # bytes; for fewer it makes no difference


class Chatter:
    def __init__(self, phrases: Iterable[str]) -> None:
        # In a log line quotes may be escaped, but the longest part between them is there in any case.
        signs = _SIGNS | {max(phrase.split('"'), key=len) or '"' for phrase in phrases}
        self.signs = Signs(sorted(sign for sign in signs if not any(other in sign for other in signs - {sign})))

    def is_thin(self, data: bytes, program: str) -> bool:
        """Whether, going by a sample, under a third of the lines are kept. One with no header keeps two others."""
        sample = _sample_of(data) if len(data) > _MIN_THIN else []
        unsigned = list(filterfalse(self.signs.occur_in, sample))
        unknown = list(filterfalse(re.compile(b"|".join(line_starts(unsigned, program))).match, unsigned))
        return 3 * (len(sample) - len(unsigned) + 3 * len(unknown)) < len(sample)

    def thinned(self, block: Block, program: str) -> tuple[Sequence[int], bytes]:
        """The lines that may count, and their numbers. One with no header may be etcd's, or part of one."""
        first, last, data = block
        sample = _sample_of(data)
        if all(map(self.signs.occur_in, sample)):
            return range(first, last + 1), data
        with_signs = set(self._lines_with_signs(data))
        kept = set(with_signs)  # lines, by where they start
        headed, foreign = line_starts(sample, program)
        is_foreign = partial(re.compile(foreign if may_host_etcd(program) else b"").match, data)
        for passage in _passages(data, headed):
            if not (with_signs.isdisjoint(passage[:-1]) and all(map(is_foreign, passage[1:-1]))):
                kept.update(passage)
        # The first may end a record of the block before, and the last tell how long the log ran.
        kept.add(0)
        start = len(data)
        for _ in range(_TAIL):
            kept.add(start := data.rfind(b"\n", 0, max(0, start - 1)) + 1)
        if (dated := data.find(b" level=")) >= 0:  # klog has no year, but logrus has
            kept.add(data.rfind(b"\n", 0, dated) + 1)
        ordered = sorted(kept - {len(data)})
        numbers = accumulate(map(partial(count_lines, data), ordered, ordered[1:]), initial=first)
        return list(numbers), b"".join([data[start : data.index(b"\n", start) + 1] for start in ordered])

    def _lines_with_signs(self, data: bytes) -> Iterator[int]:
        end = -1
        for at in self.signs.starts_in(data):
            if at > end:  # a record has several
                yield data.rfind(b"\n", 0, at) + 1
                end = data.index(b"\n", at)


def _sample_of(data: bytes) -> list[bytes]:
    starts = (data.rfind(b"\n", 0, at) + 1 for at in range(0, len(data), 1 + len(data) // _SAMPLE))
    return [data[start : data.index(b"\n", start)] for start in dict.fromkeys(starts)]


def _passages(data: bytes, header: bytes) -> Iterator[list[int]]:
    """The starts of each unbroken stretch of lines with no header, of the line before it and of the line after."""
    stretches = spans_of(rb"(?>\n(?!%b).*+(?=\n))++" % header, data)  # from the line feed before it to its last
    if not re.match(header, data):
        end = data.index(b"\n")
        stretches.insert(0, (-1, stretches.pop(0)[1] if stretches and stretches[0][0] == end else end))
    for start, end in stretches:
        passage = [data.rfind(b"\n", 0, max(0, start)) + 1, start + 1]
        while passage[-1] <= end:
            passage.append(data.index(b"\n", passage[-1]) + 1)
        yield passage
