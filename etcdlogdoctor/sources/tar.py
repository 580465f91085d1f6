"""The files of a tar archive, in one pass and without touching the disk."""

import tarfile
from collections.abc import Iterator
from typing import IO, cast

from etcdlogdoctor.sources import limits
from etcdlogdoctor.sources.budget import Budget
from etcdlogdoctor.sources.stream import ReadError, Stream

_CUT_SHORT = "the tar archive is cut short, so its end is missing"


def tar_files(stream: Stream, budget: Budget) -> Iterator[tuple[str, Iterator[bytes] | None]]:
    """Each file's path and content, which is None for a link or a device."""
    tape = _Tape(stream)
    while stream.skip_padding():  # archives can be concatenated
        for header in _headers(tape):
            budget.count_entry()
            if header.isreg():
                yield header.name, tape.chunks(_stored_size(header))
            elif not header.isdir():
                yield header.name, None


def _stored_size(header: tarfile.TarInfo) -> int:
    # The holes of a sparse file are NULs, which would only be removed again.
    parts = cast("list[tuple[int, int]] | None", header.sparse)
    return header.size if parts is None else sum(size for _, size in parts)


def _headers(tape: "_Tape") -> Iterator[tarfile.TarInfo]:
    try:
        archive = tarfile.TarFile(fileobj=cast("IO[bytes]", tape), encoding="utf-8")
        while header := archive.next():
            vars(archive)["members"].clear()  # or it keeps every header
            yield header
    except ReadError:
        raise
    except Exception as error:  # tarfile answers a bad header with errors of many types
        raise ReadError(f"the tar archive is damaged ({error}), so the rest was not read") from error
    # tarfile takes any header that it cannot read for the end.
    if tape.last_read != bytes(tarfile.BLOCKSIZE):
        raise ReadError("the tar archive has a damaged header, so the rest was not read")


class _Tape:
    """A stream as the file that tarfile reads headers from. It seeks forward only."""

    def __init__(self, stream: Stream) -> None:
        self._stream = stream
        self._position = 0
        self.last_read = b""

    def chunks(self, size: int) -> Iterator[bytes]:
        while size > 0:
            if not (chunk := self._stream.read_some(size)):
                raise ReadError(_CUT_SHORT)
            size -= len(chunk)
            self._position += len(chunk)
            yield chunk

    def read(self, size: int) -> bytes:
        if size > limits.INDEX_BYTES:
            raise ReadError(f"the tar archive has a header of over {limits.in_words(limits.INDEX_BYTES)}")
        self.last_read = b"".join(self.chunks(size))
        return self.last_read

    def seek(self, position: int) -> None:
        if position < self._position:
            raise ValueError("an entry overlaps the next")
        for _ in self.chunks(position - self._position):
            pass

    def tell(self) -> int:
        return self._position
