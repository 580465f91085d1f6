"""From a file's encoding and line ends to UTF-8 with line feeds."""

import codecs
from collections.abc import Iterable, Iterator

from etcdlogdoctor.patterns import lazy
from etcdlogdoctor.sources.sniffing import wide_encoding

BREAK = b"\0\0"  # one record ends and another may begin, within one line of the file

_LONG_NUL_RUN = lazy(rb"\0\0\0+")


def normalised(chunks: Iterable[bytes], head: bytes) -> Iterator[bytes]:
    """UTF-8 without carriage returns, in which only a BREAK or a stray NUL is left to deal with."""
    if encoding := wide_encoding(head):
        chunks = (text.encode() for text in codecs.iterdecode(chunks, encoding, "replace"))
        head = head.decode(encoding, "replace").encode()
    if head.startswith(codecs.BOM_UTF8):
        chunks = _without_first(len(codecs.BOM_UTF8), chunks)
    if b"\r" in head and b"\n" not in head:
        chunks = _ending_lines_at_returns(chunks)
    for chunk in chunks:
        if b"\r" in chunk:  # among line feeds, a lone one redraws a progress bar; grep and less count no line for it
            chunk = chunk.replace(b"\r\n", b"\n").replace(b"\r", BREAK)
        if b"\0" in chunk:  # a crash or a truncation in place leaves any number, which must not count as a long line
            chunk = chunk[:2] if chunk == bytes(len(chunk)) else _LONG_NUL_RUN.sub(BREAK, chunk)
        yield chunk


def _without_first(count: int, chunks: Iterable[bytes]) -> Iterator[bytes]:
    for chunk in chunks:
        yield chunk[count:]
        count = max(0, count - len(chunk))


def _ending_lines_at_returns(chunks: Iterable[bytes]) -> Iterator[bytes]:
    after_return = False
    for chunk in chunks:
        rest = chunk.removeprefix(b"\n") if after_return else chunk
        after_return = chunk.endswith(b"\r")
        yield rest.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
