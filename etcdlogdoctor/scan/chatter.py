"""Part of the shortcut: passes over other programs' lines without parsing them, or even splitting them."""

import re
from collections.abc import Iterable

from ahocorasick_rs import BytesAhoCorasick, Implementation, MatchKind

from etcdlogdoctor.formats.headers import FOREIGN_START
from etcdlogdoctor.formats.prefixes import peel_whole
from etcdlogdoctor.formats.speakers import ETCD_NAMES
from etcdlogdoctor.formats.timestamps import ANY

ZAP_START = b'{"level":'
STAMP = re.compile(ANY.encode())

# A line may count if it names etcd, carries a record, or has colours that could hide either.
# With at most 64 signs of at least four bytes the search is vectorised, and ten times as fast.
_SIGNS = {*ETCD_NAMES, '"msg', '"level', '"caller', '"message', "raft2", *(f"{level} | " for level in "CEWNID")}
_SIGNS |= {"\x1b[0m", "\x1b[m\x1b", "[[0m"}
_HEADED = re.compile(f"{FOREIGN_START}|{re.escape(ZAP_START.decode())}")
_MAX_PREFIXES = 16


class Chatter:
    def __init__(self, phrases: Iterable[str]) -> None:
        # In a log line quotes may be escaped, but the longest part between them is there in any case.
        signs = _SIGNS | {max(phrase.split('"'), key=len) for phrase in phrases}
        shortest = sorted(sign.encode() for sign in signs if not any(other in sign for other in signs - {sign}))
        self._search = BytesAhoCorasick(shortest, MatchKind.LeftmostFirst, Implementation.DFA)
        self._prefixes: list[bytes] = []  # patterns for those seen so far

    def noteworthy(self, first_line: int, data: bytes) -> tuple[list[int], list[bytes], int]:
        """The numbers and lines that may count, and the last number. Raises ValueError if a line has no header."""
        self._require_headers(b"\n" + data[: data.index(b"\n") + 1])
        self._require_headers(data)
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
        while unusual := self._unusual().search(data, at, len(data) - 1):
            at = unusual.end()
            line = data[at : data.index(b"\n", at)][:1000]
            rest = peel_whole(line)[0]
            if not _HEADED.match(rest):
                raise ValueError("a line with no header")
            if len(self._prefixes) < _MAX_PREFIXES and line.endswith(rest.encode()):
                self._prefixes.append(_pattern_of(line.removesuffix(rest.encode())))

    def _unusual(self) -> re.Pattern[bytes]:
        """Finds the next line that is not a known prefix followed by a header."""
        return re.compile(rb"\n(?!(?:%b)(?:%b))" % (b"|".join(self._prefixes) or b"(?!)", _HEADED.pattern.encode()))


def _pattern_of(prefix: bytes) -> bytes:
    """Matches the prefix with any time of the same width, and any numbers in place of its own."""
    stamp = STAMP.search(prefix)
    left, right = stamp.span() if stamp else (0, 0)
    before, after = (re.sub(rb"[0-9]+", rb"[0-9]++", re.escape(part)) for part in (prefix[:left], prefix[right:]))
    return b"%b.{%d}%b" % (before, right - left, after)
