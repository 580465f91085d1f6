"""Passes over other programs' lines without parsing them."""

import re
from collections.abc import Iterable, Iterator
from itertools import compress, count, groupby
from operator import not_

from ahocorasick_rs import BytesAhoCorasick, Implementation, MatchKind

from etcdlogdoctor.formats.headers import FOREIGN_START
from etcdlogdoctor.formats.prefixes import peel_whole
from etcdlogdoctor.formats.speakers import ETCD_NAMES
from etcdlogdoctor.formats.timestamps import ANY
from etcdlogdoctor.programs import may_host_etcd
from etcdlogdoctor.scan.relevance import GRPC_FAILURE
from etcdlogdoctor.sources import Block

ZAP_START = b'{"level":'
STAMP = re.compile(ANY.encode())

# A line may count if it names etcd, carries a record, or has colours that could hide either.
# With at most 64 signs of at least four bytes the search is vectorised, and ten times as fast.
_SIGNS = {*ETCD_NAMES, '"msg', '"level', '"caller', '"message', "raft2", *(f"{level} | " for level in "CEWNID")}
_SIGNS |= {GRPC_FAILURE, "\x1b[0m", "\x1b[m\x1b", "[[0m"}
_SIGNS |= {"bind: ", "CORRUPT"}  # each stands in for several phrases
_HEADED = re.compile(f"{FOREIGN_START}|{re.escape(ZAP_START.decode())}")
_MAX_PREFIXES = 16
_SAMPLE = 32  # lines of a block from which prefixes are learned
_TAIL = 5


class Headers:
    """Knows the lines that begin with a header, behind the prefixes that it has seen."""

    def __init__(self) -> None:
        self._prefixes: list[bytes] = []
        self.pattern = b"(?!)"

    def learn(self, line: bytes) -> bool:
        """Whether the line has a header. If so, `pattern` matches lines like it from now on."""
        line = line[:1000]
        try:
            rest = peel_whole(line)[0]
        except ValueError:
            return False
        if not _HEADED.match(rest):
            return False
        if len(self._prefixes) < _MAX_PREFIXES and line.endswith(rest.encode()):
            self._prefixes.append(_pattern_of(line.removesuffix(rest.encode())))
            self.pattern = b"(?:%b)(?:%b)" % (b"|".join(self._prefixes), _HEADED.pattern.encode())
        return True


class Chatter:
    def __init__(self, phrases: Iterable[str]) -> None:
        # In a log line quotes may be escaped, but the longest part between them is there in any case.
        signs = _SIGNS | {max(phrase.split('"'), key=len) for phrase in phrases}
        self.signs = sorted(sign.encode() for sign in signs if not any(other in sign for other in signs - {sign}))
        self._search = BytesAhoCorasick(self.signs, MatchKind.LeftmostFirst, Implementation.DFA)
        self._headers = Headers()

    def noteworthy(self, first_line: int, data: bytes) -> tuple[list[int], list[bytes], int]:
        """The numbers and lines that may count, and the last number. Raises ValueError if a line has no header."""
        self._require_headers(b"\n" + data[: data.index(b"\n") + 1])
        self._require_headers(data)
        numbers, lines, last = self._with_signs(first_line, data)
        if last not in numbers[-1:]:  # it tells how long the log ran
            numbers.append(last)
            lines.append(data[data.rfind(b"\n", 0, -1) + 1 : -1])
        return numbers, lines, last

    def thinned(self, block: Block, program: str, headers: Headers) -> Iterable[tuple[int, bytes]]:
        """The lines that may count, of any block. A line with no header may belong to its neighbours, or be etcd's."""
        first, data = block
        lines = data.split(b"\n")[:-1]
        sample = lines[:: 1 + len(lines) // _SAMPLE]
        if all(map(self._search.find_matches_as_indexes, sample)):
            return enumerate(lines, first)
        with_signs = set(self._with_signs(first, data)[0])
        kept = set(with_signs)
        for line in sample:
            if not re.match(headers.pattern, line):
                headers.learn(line)
        headless = compress(count(first), map(not_, map(re.compile(headers.pattern).match, lines)))
        for passage in _passages(headless):
            if may_host_etcd(program) or not with_signs.isdisjoint(passage[:-1]):
                kept.update(passage)
        # The first may end a record of the block before, and the last tell how long the log ran.
        end = first + len(lines)
        kept.update((first,), range(end - _TAIL, end))
        if (dated := data.find(b" level=")) >= 0:  # klog has no year, but logrus has
            kept.add(first + data.count(b"\n", 0, dated))
        return [(number, lines[number - first]) for number in sorted(kept) if first <= number < end]

    def _with_signs(self, first_line: int, data: bytes) -> tuple[list[int], list[bytes], int]:
        numbers, lines = [], []
        number, start, end = first_line, 0, 0
        for _, at, _ in self._search.find_matches_as_indexes(data):
            if at >= end:
                previous, start, end = start, data.rfind(b"\n", 0, at) + 1, data.index(b"\n", at)
                number += data.count(b"\n", previous, start)
                numbers.append(number)
                lines.append(data[start:end])
        return numbers, lines, number + data.count(b"\n", start) - 1

    def _require_headers(self, data: bytes) -> None:
        """For each line that follows a line feed."""
        at = 0
        while unusual := re.compile(rb"\n(?!%b)" % self._headers.pattern).search(data, at, len(data) - 1):
            at = unusual.end()
            if not self._headers.learn(data[at : data.index(b"\n", at)]):
                raise ValueError("a line with no header")


def _passages(numbers: Iterable[int]) -> Iterator[range]:
    """Each unbroken stretch of these lines, with the line before it and the line after."""
    for _, stretch in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        own = [number for _, number in stretch]
        yield range(own[0] - 1, own[-1] + 2)


def _pattern_of(prefix: bytes) -> bytes:
    """Matches the prefix with any time of the same width, and any numbers in place of its own."""
    stamp = STAMP.search(prefix)
    left, right = stamp.span() if stamp else (0, 0)
    before, after = (re.sub(rb"[0-9]+", rb"[0-9]++", re.escape(part)) for part in (prefix[:left], prefix[right:]))
    return b"%b.{%d}%b" % (before, right - left, after)
