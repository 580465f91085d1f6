"""The files of a zip archive, without touching the disk."""

import io
import stat
import zipfile
from collections.abc import Callable, Iterator
from typing import IO, BinaryIO, cast

from etcdlogdoctor.sources import limits
from etcdlogdoctor.sources.budget import Budget
from etcdlogdoctor.sources.stream import ReadError, Stream, gathered

_ENCRYPTED = 0x1


def zip_files(
    stream: Stream, seekable: BinaryIO | None, budget: Budget
) -> Iterator[tuple[str, Iterator[bytes] | None]]:
    """Each file's path and content, which is None for a link. `seekable` is the stream's own file, if it has one."""
    if seekable:
        budget.size = seekable.seek(0, io.SEEK_END)
        yield from _files(_Metered(seekable, budget.count_read), budget)
        return
    held_before = budget.in_memory
    try:
        yield from _files(_Metered(_in_memory(stream, budget), lambda _: None), budget)
    finally:
        budget.in_memory = held_before


def _in_memory(stream: Stream, budget: Budget) -> BinaryIO:
    memory = io.BytesIO()
    for chunk in stream:
        budget.in_memory += memory.write(chunk)
        if budget.in_memory > limits.ZIP_IN_MEMORY_BYTES:
            raise ReadError(
                f"a zip on a pipe or inside another archive is limited to "
                f"{limits.in_words(limits.ZIP_IN_MEMORY_BYTES)}; save it as a file and name that"
            )
    return memory


def _files(file: "_Metered", budget: Budget) -> Iterator[tuple[str, Iterator[bytes] | None]]:
    try:
        archive = zipfile.ZipFile(cast("IO[bytes]", file))
    except ReadError:
        raise
    except Exception as error:  # zipfile answers damage with errors of many types
        raise ReadError("the zip is cut short or its index is damaged; copy it again, or try `zip -FF`") from error
    with archive:
        for entry in archive.infolist():
            budget.count_entry()
            if stat.S_ISLNK(entry.external_attr >> 16):
                yield entry.filename, None
            elif not entry.filename.endswith("/"):
                yield entry.filename, budget.count_expanded(gathered(_content(archive, entry)))


def _content(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> Iterator[bytes]:
    if entry.flag_bits & _ENCRYPTED:
        raise ReadError("is encrypted; unzip the archive with its password and name the folder")
    if entry.compress_type == zipfile.ZIP_BZIP2:
        # zipfile would expand it without bound. Taken as stored, it is an ordinary .bz2 with its own checksums.
        entry.compress_type, entry.file_size = zipfile.ZIP_STORED, entry.compress_size
        del entry.CRC
    step = 4 * limits.KIB if entry.compress_type == zipfile.ZIP_LZMA else 64 * limits.KIB
    try:
        with cast("zipfile.ZipExtFile", archive.open(entry)) as content:
            while piece := content.read1(step):
                yield piece
    except NotImplementedError as error:
        raise ReadError("uses a zip method that is not supported; unzip the archive and name the folder") from error
    except Exception as error:
        raise ReadError(f"the zip entry is damaged ({str(error) or 'cut short'}), so the rest was not read") from error


class _Metered:
    """A file whose reads are counted and bounded."""

    def __init__(self, file: BinaryIO, count: Callable[[int], None]) -> None:
        self._file, self._count = file, count
        self.seek, self.tell, self.seekable = file.seek, file.tell, file.seekable

    def read(self, size: int = -1) -> bytes:
        if size > limits.INDEX_BYTES:
            raise ReadError(
                f"the zip's index is over {limits.in_words(limits.INDEX_BYTES)}; unzip it and name the folder"
            )
        data = self._file.read(size)
        self._count(len(data))
        return data
