"""Peeling compression and archives off a file or stream, down to its logs."""

from collections.abc import Callable, Iterable, Iterator
from typing import BinaryIO

from msgspec import Struct
from msgspec.structs import replace

from etcdlogdoctor.diagnosis import Skipped
from etcdlogdoctor.sources import limits
from etcdlogdoctor.sources.budget import Budget
from etcdlogdoctor.sources.choosing import refusal
from etcdlogdoctor.sources.compression import CODECS, decompress
from etcdlogdoctor.sources.discovery import File, layout_path, printable
from etcdlogdoctor.sources.encoding import normalised
from etcdlogdoctor.sources.layouts import place_of, reason_to_skip, unrotated
from etcdlogdoctor.sources.lines import blocks
from etcdlogdoctor.sources.log import Log
from etcdlogdoctor.sources.raw import read_chunks
from etcdlogdoctor.sources.sniffing import is_telling, kind_of
from etcdlogdoctor.sources.stream import ReadError, Stream

Progress = Callable[[int], None]  # is given the number of raw bytes consumed since its last call


class _Source(Struct, frozen=True):
    name: str
    path: str  # for the layouts, with an archive as one more folder
    named: bool
    family: str | None = None
    depth: int = 0


def open_file(file: File, progress: Progress | None = None) -> Iterator[Log | Skipped]:
    """The logs in a file. Bad input never raises: what was lost of a log is reported right after it."""
    budget = Budget(progress)
    try:
        handle = file.path.open("rb")
    except OSError as error:
        yield Skipped(file.name, str(ReadError.from_os(error)), lost=True)
    else:
        with handle:
            yield from _open_raw(handle, _Source(file.name, layout_path(file.path), file.named, file.family), budget)
    budget.count_read(file.size - budget.read)  # what was skipped is done with, too


def open_stream(stream: BinaryIO, name: str, progress: Progress | None = None) -> Iterator[Log | Skipped]:
    """The logs in a stream, as `open_file` gives them. The stream may be live, and is left open."""
    return _open_raw(stream, _Source(name, name, named=True), Budget(progress))


def _open_raw(file: BinaryIO, source: _Source, budget: Budget) -> Iterator[Log | Skipped]:
    return _open(read_chunks(file, budget.count_read), source, budget, file if file.seekable() else None)


def _open(
    chunks: Iterable[bytes], source: _Source, budget: Budget, seekable: BinaryIO | None = None
) -> Iterator[Log | Skipped]:
    stream = Stream(chunks)
    head = stream.peek(lambda head: source.named and is_telling(head))  # only what was named can be live
    kind = kind_of(head)
    try:
        if not head:
            stream.read_some(1)  # raises unless it is truly empty
        if kind in CODECS or kind in ("tar", "zip"):
            yield from _unpack(kind, stream, replace(source, depth=source.depth + 1), budget, seekable)
        elif refused := refusal(kind, head, source.path, source.named):
            yield Skipped(source.name, *refused)
        else:
            yield from _read_log(normalised(stream, head), source, budget)
    except ReadError as error:
        yield Skipped(source.name, str(error), lost=True)


def _unpack(
    kind: str, stream: Stream, source: _Source, budget: Budget, seekable: BinaryIO | None
) -> Iterator[Log | Skipped]:
    if source.depth > limits.NESTING:
        raise ReadError(f"is packed in more than {limits.NESTING} layers; unpack the outer ones first")
    if kind == "tar":
        from etcdlogdoctor.sources.tar import tar_files

        return _open_entries(tar_files(stream, budget), source, budget)
    if kind == "zip":
        from etcdlogdoctor.sources.zip import zip_files

        return _open_entries(zip_files(stream, seekable, budget), source, budget)
    return _open(decompress(kind, stream, budget), source, budget)


def _open_entries(
    entries: Iterable[tuple[str, Iterator[bytes] | None]], archive: _Source, budget: Budget
) -> Iterator[Log | Skipped]:
    for inner, content in entries:
        inner = printable(inner[-limits.PATH_CHARACTERS :].replace("\\", "/")).removeprefix("./")
        name, path = f"{archive.name}!{inner}", f"{archive.path}/{inner}"
        if reason := reason_to_skip(path):
            yield Skipped(name, reason, lost=False)
        elif content is None:
            yield Skipped(name, "a link or a device", lost=False)
        else:
            # Rotated copies may be yet to come, so any log could have a family.
            family = f"{archive.name}!{unrotated('/' + inner)[1:]}"
            yield from _open(content, _Source(name, path, False, family, archive.depth), budget)


def _read_log(text: Iterator[bytes], source: _Source, budget: Budget) -> Iterator[Log | Skipped]:
    place = place_of(source.path)
    losses: list[str] = []
    yield Log(source.name, blocks(text, losses.append, budget), place.origin or source.family, place.program)
    yield from (Skipped(source.name, reason, lost=True) for reason in losses)
