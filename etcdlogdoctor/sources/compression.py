"""gzip, bzip2, xz and zstd as streams, in bounded memory, up to the last byte that can be had.

The libraries' file objects wait for full buffers and drop what they hold at an error, so their decoders are used.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from etcdlogdoctor.sources import limits
from etcdlogdoctor.sources.budget import Budget
from etcdlogdoctor.sources.stream import ReadError, gathered


class _Codec(NamedTuple):
    decoder: Callable[[], Any]
    feed: Callable[[Any, bytes], Iterator[bytes]]
    step: int  # bytes fed at a time; where output cannot be capped, this keeps it to about 16 MiB
    error: type[Exception]


def _gzip() -> _Codec:
    import zlib

    def feed(decoder: Any, data: bytes) -> Iterator[bytes]:
        before = decoder.copy()
        try:
            yield decoder.decompress(data)
        except zlib.error:
            # The failed call took its output with it: go over the same bytes singly, up to the bad one.
            yield from filter(None, (before.decompress(bytes([byte])) for byte in data))
            raise

    return _Codec(lambda: zlib.decompressobj(zlib.MAX_WBITS | 16), feed, 16 * limits.KIB, zlib.error)


def _bzip2() -> _Codec:
    import bz2

    return _Codec(bz2.BZ2Decompressor, _feed_capped, 4 * limits.KIB, OSError)


def _xz() -> _Codec:
    import lzma

    return _Codec(
        lambda: lzma.LZMADecompressor(memlimit=limits.WINDOW_BYTES), _feed_capped, 4 * limits.KIB, lzma.LZMAError
    )


def _zstd() -> _Codec:
    import zstandard

    def feed(decoder: Any, data: bytes) -> Iterator[bytes]:
        yield decoder.decompress(data)

    context = zstandard.ZstdDecompressor(max_window_size=limits.WINDOW_BYTES)
    return _Codec(context.decompressobj, feed, 512, zstandard.ZstdError)


def _feed_capped(decoder: Any, data: bytes) -> Iterator[bytes]:
    while not decoder.eof and (output := decoder.decompress(data, limits.BLOCK_BYTES)):
        yield output
        data = b""


CODECS = {"gzip": _gzip, "bzip2": _bzip2, "xz": _xz, "zstd": _zstd}


def decompress(kind: str, chunks: Iterable[bytes], budget: Budget) -> Iterator[bytes]:
    return budget.count_expanded(gathered(_pieces(kind, chunks, budget)))


def _pieces(kind: str, chunks: Iterable[bytes], budget: Budget) -> Iterator[bytes]:
    try:
        codec = CODECS[kind]()
    except ImportError as error:
        raise ReadError(f"this Python cannot read {kind} ({error}); unpack it first") from error
    decoder = None  # between members, of which there can be many, with padding after each
    try:
        for chunk in chunks:
            for start in range(0, len(chunk), codec.step):
                data = chunk[start : start + codec.step]
                budget.decoded += len(data)
                while data := data if decoder else data.lstrip(b"\0"):
                    if not decoder:
                        budget.count_member()
                        decoder = codec.decoder()
                    yield from filter(None, codec.feed(decoder, data))
                    data, decoder = (decoder.unused_data, None) if decoder.eof else (b"", decoder)
            yield b""  # the next chunk may be long in coming
    except codec.error as error:
        raise ReadError(f"the {kind} data is damaged ({error}), so the rest was not read") from error
    if decoder:
        raise ReadError(f"the {kind} data is cut short, so its end is missing")
