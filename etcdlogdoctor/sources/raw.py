"""Reading from the operating system: a file, or a pipe that may be live."""

import os
import select
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import BinaryIO

from etcdlogdoctor.sources import limits
from etcdlogdoctor.sources.stream import ReadError, gathered

_LONG_LINE = 16 * limits.KIB
_NO_DESCRIPTOR = (OSError, ValueError, AttributeError)  # the last from a file in a tar archive


def read_chunks(file: BinaryIO, count: Callable[[int], None]) -> Iterator[bytes]:
    """Large chunks while data is ready, and whatever there is as soon as it is not."""
    for chunk in gathered(_pieces(file)):
        if chunk:
            count(len(chunk))
            yield chunk


def _pieces(file: BinaryIO) -> Iterator[bytes]:
    read = getattr(file, "read1", file.read)  # a buffered read() would wait for the full amount
    pipe = _pipe_of(file)
    try:
        while True:
            piece = read(_to_a_line_end(file) if pipe is None else limits.BLOCK_BYTES)
            if not piece and pipe is not None and not os.get_blocking(pipe):
                # A pipe that was left non-blocking reads as empty when it is merely quiet.
                select.select([pipe], [], [])
                piece = read(limits.BLOCK_BYTES)
            if not piece:
                return
            yield piece
            if pipe is None or not select.select([pipe], [], [], 0)[0]:
                yield b""
    except OSError as error:
        raise ReadError.from_os(error) from error


def _to_a_line_end(file: BinaryIO) -> int:
    """How much to read. A chunk of whole lines becomes a block without being copied."""
    if sys.platform != "win32":
        with suppress(*_NO_DESCRIPTOR):
            end = os.pread(file.fileno(), _LONG_LINE, file.tell() + limits.BLOCK_BYTES - _LONG_LINE)
            return limits.BLOCK_BYTES - len(end.rpartition(b"\n")[2])
    return limits.BLOCK_BYTES


def _pipe_of(file: BinaryIO) -> int | None:
    """The descriptor, if this is a pipe or the like and can be asked whether more is ready."""
    try:
        descriptor = file.fileno()
        if stat.S_ISREG(os.fstat(descriptor).st_mode):
            return None
        select.select([descriptor], [], [], 0)  # Windows refuses
    except _NO_DESCRIPTOR:
        return None
    if sys.platform == "linux":
        import fcntl

        with suppress(OSError):  # lets the writer run a block ahead
            fcntl.fcntl(descriptor, fcntl.F_SETPIPE_SZ, limits.MIB)
    return descriptor
