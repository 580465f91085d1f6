"""Builders of inputs, and a reader that flattens what the sources give."""

import bz2
import gzip
import io
import lzma
import tarfile
import zipfile
from dataclasses import dataclass, field

import zstandard

from etcdlogdoctor.diagnosis import Skipped
from etcdlogdoctor.sources import File, discover, open_file, open_stream

COMPRESSORS = {
    "gzip": lambda data: gzip.compress(data, mtime=0),
    "bzip2": bz2.compress,
    "xz": lambda data: lzma.compress(data, preset=0),
    "zstd": zstandard.compress,
}


def tar_of(files, format=tarfile.PAX_FORMAT):
    out = io.BytesIO()
    with tarfile.open(fileobj=out, mode="w", format=format) as archive:
        for name, data in files.items():
            header = tarfile.TarInfo(name)
            header.size = len(data)
            archive.addfile(header, io.BytesIO(data))
    return out.getvalue()


def zip_of(files, method=zipfile.ZIP_DEFLATED):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data, method)
    return out.getvalue()


def write(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return folder


def numbered(count):
    return b"".join(b"record %d of the log, %x\n" % (n, n * 2654435761 % 2**32) for n in range(1, count + 1))


class Pipe(io.RawIOBase):
    """Cannot seek, hands over `step` bytes at a time, and ends in `error` if there is one."""

    def __init__(self, data, step=1 << 16, error=None):
        self.data, self.step, self.error = io.BytesIO(data), step, error

    def read(self, size):
        piece = self.data.read(min(size, self.step))
        if not piece and self.error:
            raise self.error
        return piece


@dataclass
class Reading:
    logs: list = field(default_factory=list)
    lines: list = field(default_factory=list)  # (number, text)
    skipped: list = field(default_factory=list)

    @property
    def names(self):
        return [log.name for log in self.logs]

    @property
    def text(self):
        return b"".join(line + b"\n" for _, line in self.lines)

    @property
    def losses(self):
        return [skip.reason for skip in self.skipped if skip.lost]


def collect(items):
    reading = Reading()
    for item in items:
        if isinstance(item, Skipped):
            reading.skipped.append(item)
            continue
        reading.logs.append(item)
        for first, last, data in item.blocks:
            assert last - first + 1 == data.count(b"\n")
            assert data.endswith(b"\n") and b"\0" not in data and b"\r" not in data
            reading.lines += enumerate(data[:-1].split(b"\n"), first)
    return reading


def read(data, step=1 << 16):
    return collect(open_stream(Pipe(data, step), "in"))


def read_paths(*paths):
    return collect(
        item for found in discover(paths) for item in (open_file(found) if isinstance(found, File) else [found])
    )
