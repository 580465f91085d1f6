"""What a command reads, kept apart from what it writes."""

import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from msgspec import Struct

from etcdlogdoctor.cli.output import check_writable, is_stream
from etcdlogdoctor.diagnosis import Skipped
from etcdlogdoctor.errors import DoctorError
from etcdlogdoctor.sources import File, discover
from etcdlogdoctor.sources.choosing import is_own_report
from etcdlogdoctor.sources.limits import SNIFF_BYTES

_NOTHING_PIPED = """no log was given. Name a file, a folder or an archive, or pipe a log in:
  etcdlogdoctor analyze etcd.log
  kubectl -n kube-system logs -l component=etcd --prefix --tail=-1 | etcdlogdoctor analyze
To paste a log, run 'etcdlogdoctor analyze -' and end with Ctrl-D."""


class Inputs(Struct, frozen=True):
    files: list[File | Skipped]
    streams: dict[str, BinaryIO]

    @property
    def size(self) -> int | None:
        return None if self.streams else sum(file.size for file in self.files if isinstance(file, File))


def inputs_of(paths: Sequence[str] | None, outputs: Sequence[Path]) -> Inputs:
    if "" in (paths or ()):  # an unset shell variable, which as a Path would mean this folder
        raise DoctorError("a path is empty")
    named = [Path(path) for path in paths or () if path != "-"]
    reads_stdin = not paths or "-" in paths
    if reads_stdin and (sys.stdin is None or (not paths and sys.stdin.isatty())):
        raise DoctorError(_NOTHING_PIPED)
    _check_outputs(outputs, [*named, *([sys.stdin.fileno()] if reads_stdin and outputs else [])])
    existing = [output for output in outputs if output.is_file()]
    files = [
        _as_earlier_report(file)
        if isinstance(file, File) and any(_is_same(output, file.path) for output in existing)
        else file
        for file in discover(named)
    ]
    return Inputs(files, {"stdin": sys.stdin.buffer} if reads_stdin else {})


def _as_earlier_report(file: File) -> Skipped:
    """A folder may hold the report of the last run. Anything else in it may be the only copy of the evidence."""
    with file.path.open("rb") as stream:
        head = stream.read(SNIFF_BYTES)
    if head.strip() and not is_own_report(head):
        raise DoctorError(f"{file.name} is also an input, and the report would overwrite it; choose another name")
    return Skipped(file.name, "the report is written there", lost=False)


def _check_outputs(outputs: Sequence[Path], inputs: Sequence[Path | int]) -> None:
    targets = [output.resolve() for output in outputs if not is_stream(output)]
    for output in outputs:
        check_writable(output)
        if targets.count(output.resolve()) > 1:
            raise DoctorError(f"{output} is named for two reports")
        if output.is_file() and any(_is_same(output, source) for source in inputs):
            raise DoctorError(f"{output} is also an input, and the report would overwrite it")


def _is_same(file: Path, other: Path | int) -> bool:
    with suppress(OSError):
        return os.path.samestat(file.stat(), os.fstat(other) if isinstance(other, int) else other.stat())
    return False
