"""Passes over other programs' lines without parsing them."""

import re
from collections.abc import Iterable, Iterator
from functools import partial

from etcdlogdoctor.formats.limits import MAX_TEXT
from etcdlogdoctor.formats.signs import Signs
from etcdlogdoctor.formats.speakers import ETCD_NAMES
from etcdlogdoctor.patterns import spans_of
from etcdlogdoctor.programs import lends_etcds_name, may_host_etcd
from etcdlogdoctor.scan.line_starts import line_starts
from etcdlogdoctor.scan.relevance import GRPC_FAILURE
from etcdlogdoctor.scan.thinning import Kept, Portion, Thinning, lines_around

# A line may count if it names etcd, carries a record, or has colours that could hide either.
# With at most 64 signs of at least four bytes the search is vectorised, and ten times as fast.
_SIGNS = {*ETCD_NAMES, '"msg', '"level', '"message', "raft2", *(f"{level} | " for level in "CEWNID")}
_SIGNS |= {'{"caller', '{\\"caller'}  # a record with sorted keys may be cut before the others
_SIGNS |= {GRPC_FAILURE, "\x1b[0m", "\x1b[m\x1b", "[[0m"}
_SIGNS |= {"bind: ", "CORRUPT"}  # each stands in for several phrases
_SIGNS |= {"Suppressed "}  # the journal has dropped lines
_TELLING = 12  # characters, which other lines hardly hold by chance
_SAMPLE = 32  # lines of a block from which prefixes are learned
_MIN_THIN = 1 << 19  # bytes; for fewer it makes no difference


class Chatter:
    def __init__(self, phrases: Iterable[str]) -> None:
        # In a log line quotes may be escaped, but the longest part between them is there in any case.
        signs = _SIGNS | {max(phrase.split('"'), key=len) or '"' for phrase in phrases}
        needed = (sign for sign in signs if not any(other in sign for other in signs - {sign}))
        self.signs = Signs(sorted(set(map(_from_a_word_end, needed))))

    def is_thin(self, data: bytes) -> bool:
        """Whether it is large, and under a third of the lines of a sample have a sign."""
        sample = _sample_of(data) if len(data) > _MIN_THIN else {}
        return 3 * len(self.signs.lines_in(b"".join(sample.values()))) < len(sample)

    def thinned(self, portion: Portion, program: str) -> Portion:
        """One with gaps is thinned already."""
        if lends_etcds_name(program) or not portion.is_unbroken:
            return portion
        if all(map(self.signs.occur_in, _sample_of(portion.data).values())):
            return portion
        (block,) = portion.blocks()
        with_signs, unheaded = self.lines_to_keep(block.data, program)
        thinning = Thinning()
        thinning.add(block, with_signs | unheaded)
        return thinning.portion()

    def lines_to_keep(self, data: bytes, program: str) -> tuple[Kept, Kept]:
        """The lines with a sign, and those with no header and their neighbours. These may be etcd's, or part of one."""
        with_signs, unheaded = self.signs.lines_in(data), set[int]()
        sample = _sample_of(data)
        unheaded.update(start for start, line in sample.items() if len(line) > MAX_TEXT)  # the reader reports a loss
        headed, foreign = line_starts([line[:-1] for line in sample.values()], program)
        is_foreign = partial(re.compile(foreign if may_host_etcd(program) else b"").match, data)
        for passage in _passages(data, headed):
            if not (with_signs.keys().isdisjoint(passage[:-1]) and all(map(is_foreign, passage[1:-1]))):
                unheaded.update(passage)
        return with_signs, lines_around(data, *unheaded - {len(data)})


def _from_a_word_end(sign: str) -> str:
    """Its last half or more, as "nt received GoAway" of "Client received GoAway".

    The search stops wherever four bytes could begin a sign. That is far less often if the third is always a space.
    """
    spare = min(len(sign) // 2, len(sign) - _TELLING)
    return max((sign[at:] for at in range(spare + 1) if sign[at + 2] == " "), default=sign)


def _sample_of(data: bytes) -> Kept:
    return lines_around(data, *range(0, len(data), 1 + len(data) // _SAMPLE))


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
