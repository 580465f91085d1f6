"""The files of a tar archive, in one pass and without touching the disk.

Only a header's name, kind and size are read. A bundle has thousands, and `tarfile` takes ten times as long over each.
"""

import zlib
from collections.abc import Iterator

from etcdlogdoctor.sources import limits
from etcdlogdoctor.sources.budget import Budget
from etcdlogdoctor.sources.stream import ReadError, Stream

_BLOCK = 512
_END = bytes(_BLOCK)
_NAME, _SIZE, _CHECKSUM, _PREFIX = slice(0, 100), slice(124, 136), slice(148, 156), slice(345, 500)
_KIND, _MAGIC = 156, slice(257, 263)
_HEADER_GOES_ON, _MAP_GOES_ON = 482, 504  # where GNU's map of a sparse file says that another block follows

_FILES = b"07S\0"
_WITHOUT_CONTENT = b"123456"  # links, devices and folders, whatever size they state
_FOLDER, _GNU_SPARSE, _GNU_NAME = b"5SL"
_PAX = b"xX"
_PRELUDES = b"LKg" + _PAX  # headers whose content is about what follows
_PAX_KEYS = (b"path", b"size", b"GNU.sparse.name", b"GNU.sparse.major")
_MAX_PRELUDES = 16
_ADLER_MODULUS = 65521

_CUT_SHORT = "the tar archive is cut short, so its end is missing"
_DAMAGED = "the tar archive has a damaged header, so the rest was not read"


def tar_files(stream: Stream, budget: Budget) -> Iterator[tuple[str, Iterator[bytes] | None]]:
    """Each file's path and content, which is None for a link or a device."""
    while stream.skip_padding():  # archives can be concatenated
        while found := _next_header(stream):
            budget.count_entry()
            header, said = found
            kind, name = header[_KIND], _name(header, said)
            size = 0 if kind in _WITHOUT_CONTENT else _decimal(said[b"size"]) if b"size" in said else _size(header)
            if kind == _GNU_SPARSE and header[_HEADER_GOES_ON]:
                while _read(stream, _BLOCK)[_MAP_GOES_ON]:
                    budget.count_entry()
            end = stream.position + size
            if said.get(b"GNU.sparse.major") == b"1":
                _skip_sparse_map(stream, end, budget)
            if kind != _FOLDER and not (kind == 0 and name.endswith("/")):
                # The holes of a sparse file stay out. They are NULs, which would only be removed again.
                yield name, _content(stream, end) if kind in _FILES else None
            if not stream.skip_to(end + -size % _BLOCK):
                raise ReadError(_CUT_SHORT)


def _next_header(stream: Stream) -> tuple[bytes, dict[bytes, bytes]] | None:
    """An entry's own header, and what those before it say of the entry under pax's keys. None at the end."""
    said: dict[bytes, bytes] = {}
    for preludes in range(_MAX_PRELUDES + 1):
        header = _read(stream, _BLOCK)
        if header == _END and not preludes:
            return None
        if not _is_intact(header):
            break
        if (kind := header[_KIND]) not in _PRELUDES:
            return header, said
        if (size := _size(header)) > limits.INDEX_BYTES:
            raise ReadError(f"the tar archive has a header of over {limits.in_words(limits.INDEX_BYTES)}")
        content = _read(stream, size + -size % _BLOCK)[:size]
        if kind == _GNU_NAME:
            said.setdefault(b"path", _text(content))
        elif kind in _PAX:
            said = _pax_fields(content) | said
    raise ReadError(_DAMAGED)


def _is_intact(header: bytes) -> bool:
    """The checksum is the sum of its bytes, with spaces in place of its own. Some old programs take them as signed."""
    stated = _octal(header[_CHECKSUM])
    summed = header[: _CHECKSUM.start] + b"        " + header[_CHECKSUM.stop :]
    if zlib.adler32(summed, 0) & 0xFFFF == stated % _ADLER_MODULUS:  # its lower half is that sum, and comes sooner
        return True
    return sum(memoryview(summed).cast("b")) == stated


def _pax_fields(content: bytes) -> dict[bytes, bytes]:
    """Each is "<its whole length> <key>=<value>\\n"."""
    fields, at = {}, 0
    while at < len(content) and content[at]:
        length = content[at : at + 20].partition(b" ")[0]
        field = content[at + len(length) + 1 : (at := at + _decimal(length))]
        if at > len(content) or not field.endswith(b"\n"):
            raise ReadError(_DAMAGED)
        key, _, value = field[:-1].partition(b"=")
        if key in _PAX_KEYS and value:
            fields[key] = value
    return fields


def _skip_sparse_map(stream: Stream, end: int, budget: Budget) -> None:
    """It fills the first blocks of the content: the number of parts in a line, and two lines for each."""
    block = _read(stream, _BLOCK)
    lines = 1 + 2 * _decimal(block.partition(b"\n")[0])
    while (lines := lines - block.count(b"\n")) > 0 and stream.position <= end:
        budget.count_entry()
        block = _read(stream, _BLOCK)
    if stream.position > end:
        raise ReadError(_DAMAGED)


def _name(header: bytes, said: dict[bytes, bytes]) -> str:
    if not (name := said.get(b"GNU.sparse.name") or said.get(b"path")):
        prefix = _text(header[_PREFIX]) if header[_MAGIC] == b"ustar\0" else b""  # GNU's format has times there
        name = (prefix and prefix + b"/") + _text(header[_NAME])
    return name.decode(errors="surrogateescape")


def _size(header: bytes) -> int:
    field = header[_SIZE]
    return int.from_bytes(field[1:]) if field[0] == 0x80 else _octal(field)  # GNU's form from 8 GiB on


def _octal(field: bytes) -> int:
    digits = _text(field).strip()
    if digits.strip(b"01234567"):
        raise ReadError(_DAMAGED)
    return int(digits or b"0", 8)


def _decimal(digits: bytes) -> int:
    if not digits.isdigit() or len(digits) > 20:
        raise ReadError(_DAMAGED)
    return int(digits)


def _text(field: bytes) -> bytes:
    return field.partition(b"\0")[0]


def _read(stream: Stream, size: int) -> bytes:
    data = stream.read_some(size) if size else b""
    return data if len(data) == size else b"".join([data, *_content(stream, stream.position + size - len(data))])


def _content(stream: Stream, end: int) -> Iterator[bytes]:
    while stream.position < end:
        if not (chunk := stream.read_some(end - stream.position)):
            raise ReadError(_CUT_SHORT)
        yield chunk
