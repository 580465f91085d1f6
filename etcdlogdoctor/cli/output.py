"""Where reports and messages go."""

import errno
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from etcdlogdoctor.errors import DoctorError
from etcdlogdoctor.privacy import hide_secrets
from etcdlogdoctor.reports.inert import printable
from etcdlogdoctor.reports.terminal.screen import Device, Plain


def complain(message: str) -> None:
    try:
        for line in hide_secrets(message).split("\n"):
            print(f"etcdlogdoctor: {printable(line)}", file=sys.stderr, flush=True)
    except OSError:
        _discard(sys.stderr)


def show(content: str | Callable[[Device], None]) -> bool:
    """Write to standard output. False when nobody reads it any more, which is no error."""
    try:
        if isinstance(content, str):
            sys.stdout.buffer.write(content.encode(errors="replace"))
        elif sys.stdout.isatty() or os.environ.get("FORCE_COLOR"):
            content(_terminal())
        else:
            content(plain := Plain(sys.stdout.encoding.lower()))
            sys.stdout.write(plain.text)
        sys.stdout.flush()
    except OSError as error:
        _discard(sys.stdout)
        if error.errno not in (errno.EPIPE, errno.ECONNRESET, errno.EINVAL):  # the last is how Windows says it
            raise DoctorError(f"cannot write to standard output: {error.strerror}") from None
        return False
    return True


def _terminal() -> Device:
    from rich.console import Console

    class Terminal(Console):
        def on_broken_pipe(self) -> None:
            raise BrokenPipeError(errno.EPIPE, "Broken pipe")  # rich would exit 1, which here means a tripped gate

    colours = not os.environ.get("NO_COLOR")  # rich alone would keep bold and dim
    return Terminal(highlight=False, markup=False, emoji=False, color_system="auto" if colours else None)


def _discard(stream: TextIO) -> None:
    """Python flushes once more on leaving, and a failure there would change the exit status."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def check_writable(path: Path) -> None:
    """Before reading, since a pipe can be read only once."""
    folder = path.resolve().parent
    if path.is_dir():
        raise DoctorError(f"cannot write {path}: it is a folder")
    if not is_stream(path) and not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise DoctorError(f"cannot write {path}: its folder {'is read-only' if folder.is_dir() else 'does not exist'}")


def is_stream(path: Path) -> bool:
    """A device, a pipe, or a name for an open descriptor, none of which can be replaced."""
    return path.exists() and (not path.is_file() or path.as_posix().startswith(("/dev/std", "/dev/fd/", "/proc/")))


def write_whole(path: Path, text: str) -> None:
    """A reader of the file sees the old content or the new, never a part."""
    data, target = text.encode(errors="replace"), path.resolve()
    draft = target.with_name(f".{target.name}.{os.getpid()}")
    try:
        if is_stream(path):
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
            from rich.console import Console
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
