"""Where reports and messages go."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from rich.console import Console

from etcdlogdoctor.errors import DoctorError
from etcdlogdoctor.privacy import hide_secrets
from etcdlogdoctor.reports.inert import printable


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError  # rich would exit 1, which here means a tripped gate


def complain(message: str) -> None:
    for line in hide_secrets(message).split("\n"):
        print(f"etcdlogdoctor: {printable(line)}", file=sys.stderr)


def show(content: str | Callable[[Console], None]) -> bool:
    """Write to standard output. False when nobody reads it any more, which is no error."""
    try:
        if isinstance(content, str):
            sys.stdout.buffer.write(content.encode(errors="replace"))
        else:
            content(_Console(highlight=False, markup=False, emoji=False))
        sys.stdout.flush()
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes once more on leaving
        if not isinstance(error, BrokenPipeError):
            raise DoctorError(f"cannot write to standard output: {error.strerror}") from None
        return False
    return True


def check_writable(path: Path) -> None:
    """Before reading, since a pipe can be read only once."""
    if path.is_dir() or not path.resolve().parent.is_dir():
        raise DoctorError(f"cannot write {path}: {'it is a folder' if path.is_dir() else 'its folder does not exist'}")


def write_whole(path: Path, text: str) -> None:
    """A reader of the file sees the old content or the new, never a part."""
    data, target = text.encode(errors="replace"), path.resolve()
    draft = target.with_name(f".{target.name}.{os.getpid()}")
    try:
        if path.exists() and (not path.is_file() or path.parts[:2] == ("/", "dev")):  # a device or a pipe
            with path.open("ab") as stream:
                stream.write(data)
            return
        try:
            draft.write_bytes(data)
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise DoctorError(f"cannot write {path}: {error.strerror}") from None


@contextmanager
def progress_bar(total: int | None) -> Iterator[Callable[[int], None] | None]:
    """On a terminal only, and only once enough was read for it to matter."""
    if not sys.stderr.isatty():
        yield None
        return
    bar, done = None, 0

    def advance(size: int) -> None:
        nonlocal bar, done
        done += size
        if bar is None and done > 4 << 20:
            from rich.progress import BarColumn, DownloadColumn, Progress

            bar = Progress(
                "Reading",
                BarColumn(),
                DownloadColumn(),
                console=Console(stderr=True),
                transient=True,
                auto_refresh=False,
            )
            bar.add_task("", total=total)
            bar.start()
        if bar:
            bar.update(bar.task_ids[0], completed=done, refresh=True)

    try:
        yield advance
    finally:
        if bar:
            bar.stop()
