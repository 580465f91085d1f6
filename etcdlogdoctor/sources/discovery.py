"""From the paths that the user gave to the files worth opening."""

import errno
import os
import stat
from collections import Counter, deque
from collections.abc import Hashable, Iterator, Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from etcdlogdoctor.diagnosis import Skipped
from etcdlogdoctor.errors import DoctorError
from etcdlogdoctor.sources.layouts import Place, place_of, unrotated
from etcdlogdoctor.sources.stream import ReadError

_OWN_DESCRIPTORS = ("/dev/stdin", "/dev/fd/", "/proc/self/")  # mean something else in another process


class File(Struct, frozen=True):
    path: Path
    name: str  # for display
    size: int
    regular: bool = True  # False for a pipe or the like, which only this process can read, and only once
    named: bool = True  # by the user, rather than found in a folder
    family: str | None = None  # the name that it shares with its rotated copies, if any were found


def discover(paths: Sequence[Path]) -> list[File | Skipped]:
    """Each file once, in the order given. A folder's files are in order of name, and what links lead to comes last."""
    named_files = {_identity(path, status) for path in paths if (status := _check(path)) and not path.is_dir()}
    walk = _Walk(named_files)
    found = [item for path in paths for item in walk.visit(path, named=True)]
    found += walk.follow_links()
    return _with_families(found)


def layout_path(path: Path) -> str:
    """In full, since the folders that tell the layout may be above the working directory."""
    return Path(os.path.normpath(path.absolute())).as_posix()


def printable(name: str | Path) -> str:
    """File names need not be valid Unicode, but reports must be."""
    return str(name).encode(errors="backslashreplace").decode()


def _check(path: Path) -> os.stat_result | None:
    try:
        return path.stat()
    except PermissionError:
        return None  # the walk reports it
    except OSError as error:
        raise DoctorError(f"{printable(path)}: {error.strerror}") from error


def _identity(path: Path, status: os.stat_result) -> Hashable:
    # Some file systems on Windows number no files.
    return (status.st_dev, status.st_ino) if status.st_ino else os.path.realpath(path)


class _Walk:
    def __init__(self, named_files: set[Hashable]) -> None:
        self._named_files = named_files
        self._seen: set[Hashable] = set()
        self._places: set[Place] = set()
        self._links: deque[Path] = deque()  # put off, because a file's real path says more about it

    def visit(self, top: Path, named: bool) -> Iterator[File | Skipped]:
        waiting = [top]
        while waiting:
            path = waiting.pop()
            try:
                if path is not top and path.is_symlink():
                    self._links.append(path)
                elif not stat.S_ISDIR((status := path.stat()).st_mode):
                    yield from self._file(path, status, named and path is top)
                elif not (named and path is top) and (reason := place_of(layout_path(path) + "/").irrelevant):
                    yield Skipped(printable(path), reason, lost=False)
                elif self._is_new(path, status):
                    waiting += sorted(path.iterdir(), key=lambda child: child.name, reverse=True)
            except OSError as error:
                yield self._unreadable(path, error, named and path is top)

    def follow_links(self) -> Iterator[File | Skipped]:
        while self._links:
            link = self._links.popleft()
            if Path(os.path.realpath(link.parent)).is_relative_to(os.path.realpath(link)):
                yield Skipped(printable(link), "a link to a folder that holds it", lost=False)
            else:
                yield from self.visit(link, named=False)

    def _file(self, path: Path, status: os.stat_result, named: bool) -> Iterator[File | Skipped]:
        place = place_of(layout_path(path))
        regular = stat.S_ISREG(status.st_mode) and not layout_path(path).startswith(_OWN_DESCRIPTORS)
        if not named and _identity(path, status) in self._named_files:
            return
        if not named and (place.irrelevant or not regular):
            yield Skipped(printable(path), place.irrelevant or "a pipe, socket or device", lost=False)
        elif self._is_new(path, status):
            self._places.add(place)
            yield File(path, printable(path), status.st_size if regular else 0, regular, named)

    def _is_new(self, path: Path, status: os.stat_result) -> bool:
        identity = _identity(path, status)
        is_new = identity not in self._seen
        self._seen.add(identity)
        return is_new

    def _unreadable(self, path: Path, error: OSError, named: bool) -> Skipped:
        place = place_of(layout_path(path))
        if place.irrelevant and not named:
            return Skipped(printable(path), place.irrelevant, lost=False)
        if error.errno == errno.ELOOP:
            return Skipped(printable(path), "a link that leads back to itself", lost=False)
        # In a copy of /var/log the links of containers/ dangle, while their files are there under pods/.
        if error.errno == errno.ENOENT and place.origin and place in self._places:
            return Skipped(printable(path), "a broken link to a log that was found elsewhere", lost=False)
        return Skipped(printable(path), str(ReadError.from_os(error)), lost=True)


def _with_families(found: list[File | Skipped]) -> list[File | Skipped]:
    def family(file: File) -> str:
        return unrotated("/" + file.name.replace(os.sep, "/"))[1:]

    sizes = Counter(family(item) for item in found if isinstance(item, File))
    return [
        replace(item, family=family(item)) if isinstance(item, File) and sizes[family(item)] > 1 else item
        for item in found
    ]
