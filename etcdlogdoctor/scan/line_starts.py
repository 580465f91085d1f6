"""Learns from a few lines of a block how those begin that are plainly another program's, or a whole record."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from etcdlogdoctor.formats.headers import FOREIGN_START
from etcdlogdoctor.formats.prefixes import peel_whole
from etcdlogdoctor.formats.timestamps import ANY
from etcdlogdoctor.patterns import lazy
from etcdlogdoctor.programs import may_host_etcd

_STAMP = lazy(ANY.encode())
# The usual widths of klog and logrus come first, since skipping characters is faster than testing them.
_USUAL_HEADER = r'(?s:[IWEF].... ..:..:..\..{14}+ [^ ]++(?<=\d\]) |time=".{20}+" level=|\{"level":)'
_HEADER = lazy(f"{_USUAL_HEADER}|{FOREIGN_START}")
_ESCAPED_HEADER = _USUAL_HEADER.replace('"', r'\\"').encode()
# Docker's or the journal's, if it carries one whole line.
_IN_ENVELOPE = rb'\{.*"(?:log": ?"(?=.*\\n")|MESSAGE": ?")(?:%b)(?!.*\\n[^"])' % _ESCAPED_HEADER
_GO_LOG = rb"\d{4}/\d\d/\d\d \d\d:\d\d:\d\d[ .]"
_DIGIT = lazy(r"\d")
_MAX_PREFIXES = 16
_MAX_HEAD = 1000  # bytes


class LineStarts(NamedTuple):
    """Patterns."""

    headed: bytes  # a header, behind the prefixes that were seen
    foreign: bytes  # the journal's prefix for a program that cannot pass on etcd's lines, such as systemd


def line_starts(sample: Iterable[bytes], program: str) -> LineStarts:
    # Where etcd may write, what follows a bare time could be anything of etcd's.
    unprefixed = _IN_ENVELOPE if may_host_etcd(program) else b"%b|%b" % (_GO_LOG, _IN_ENVELOPE)
    starts = LineStarts(unprefixed, b"(?!)")
    prefixes: list[bytes] = []
    for line in sample:
        if len(prefixes) >= _MAX_PREFIXES or re.match(starts.headed, line):
            continue
        try:
            rest, wrapper = peel_whole(head := line[:_MAX_HEAD])
        except ValueError:
            continue
        if not head.endswith(rest.encode()):
            continue
        prefix = _pattern_of(head.removesuffix(rest.encode()))
        # A prefix's pattern has any digits, so that of k8s would do for k3s.
        is_foreign = wrapper.via == "host" and not may_host_etcd(wrapper.program) and not _DIGIT.search(wrapper.program)
        if _HEADER.match(rest):
            prefixes.append(prefix)
            headed = b"(?:%b)(?:%b)|%b" % (b"|".join(prefixes), _HEADER.pattern.encode(), unprefixed)
            starts = starts._replace(headed=headed)
        elif is_foreign and prefix not in starts.foreign:
            starts = starts._replace(foreign=b"%b|%b" % (prefix, starts.foreign))
    return starts


def _pattern_of(prefix: bytes) -> bytes:
    """Matches the prefix with any time of the same width, and any numbers in place of its own."""
    stamp = _STAMP.search(prefix)
    left, right = stamp.span() if stamp else (0, 0)
    before, after = (re.sub(rb"[0-9]+", rb"[0-9]++", re.escape(part)) for part in (prefix[:left], prefix[right:]))
    return b"%b(?s:.{%d}+)%b" % (before, right - left, after)
