"""Part of the shortcut: passes over other programs' lines without parsing them."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate
from operator import itemgetter

from ahocorasick_rs import BytesAhoCorasick, Implementation, MatchKind

from etcdlogdoctor.formats.headers import FOREIGN_START
from etcdlogdoctor.formats.prefixes import peel_whole
from etcdlogdoctor.formats.speakers import ETCD_NAMES

ZEROS = bytes.maketrans(b"123456789", b"000000000")

# A line may count if it names etcd, carries a record, or has colours or escapes that could hide either.
_SIGNS = (*ETCD_NAMES, '"msg', '"level', '"caller', '"message', " | ", "raft2", "\x1b", "[0m")
_FOREIGN_START = re.compile(FOREIGN_START)
_HEADER = re.compile(FOREIGN_START.encode())
_HEADER_WIDTH = 64
_MAX_CACHED = 20_000


class Chatter:
    def __init__(self, phrases: Iterable[str]) -> None:
        # In a log line, quotes are escaped; the longest part between them is there in any case.
        signs = {max(sign.split('"'), key=len) if sign not in _SIGNS else sign for sign in (*_SIGNS, *phrases)}
        shortest = sorted(sign for sign in signs if not any(other in sign for other in signs - {sign}))
        self._search = BytesAhoCorasick(
            [sign.encode() for sign in shortest], MatchKind.LeftmostFirst, Implementation.DFA
        )
        self._foreign_heads: set[bytes] = set()

    def noteworthy(self, lines: list[bytes]) -> list[int]:
        """The rows that may count. Raises ValueError unless every line has another program's header."""
        self._require_headers(lines)
        found = self._search.find_matches_as_indexes(b"\n".join(lines))
        if not found:
            return []
        ends = list(accumulate(len(line) + 1 for line in lines))
        return sorted({bisect_right(ends, start) for _, start, _ in found})

    def _require_headers(self, lines: list[bytes]) -> None:
        """Lines that begin alike but for their digits are alike in this, so each beginning is parsed once."""
        if len(self._foreign_heads) > _MAX_CACHED:
            self._foreign_heads.clear()
        header = _HEADER.search(lines[0][:400])
        width = (header.start() if header else 0) + _HEADER_WIDTH
        heads = b"\n".join(map(itemgetter(slice(width)), lines)).translate(ZEROS).split(b"\n")
        for head in set(heads) - self._foreign_heads:
            if _has_foreign_header(head):
                self._foreign_heads.add(head)
            elif not all(
                _has_foreign_header(line[:1000]) for line, own in zip(lines, heads, strict=True) if own == head
            ):
                raise ValueError("a line with no header")


def _has_foreign_header(line: bytes) -> bool:
    return _FOREIGN_START.match(peel_whole(line)[0]) is not None
