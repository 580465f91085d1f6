"""Scans many logs, or the blocks of one, on several cores."""

import gc
import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property, partial
from itertools import islice
from typing import TYPE_CHECKING

from etcdlogdoctor.diagnosis import Skipped
from etcdlogdoctor.errors import DoctorError
from etcdlogdoctor.rulebook.model import Rulebook
from etcdlogdoctor.scan.matching import Matcher
from etcdlogdoctor.scan.reading import Reading
from etcdlogdoctor.scan.sieve import Sieve, Sifted
from etcdlogdoctor.scan.summary import Outcome
from etcdlogdoctor.sources import Block, File, Log, open_file

if TYPE_CHECKING:
    from concurrent.futures import Future, ProcessPoolExecutor

MAX_WORKERS = 8
WORTH_WORKERS = 4 << 20  # bytes; below this, starting them takes longer than it saves
_FIRST_BLOCKS = 1 << 16

Progress = Callable[[int], None]


class Scan:
    """Gathers outcomes as it goes, so that an interrupted scan still has them."""

    def __init__(self, rulebook: Rulebook, now: float, workers: int = 1, *, shortcuts: bool = True) -> None:
        self.outcomes: list[Outcome] = []
        self.matcher = Matcher(rulebook)
        self.sieve = Sieve(self.matcher)
        self._rulebook, self._now, self._workers, self._shortcuts = rulebook, now, workers, shortcuts

    def files(self, files: Sequence[File], progress: Progress | None = None) -> None:
        shared = [file for file in files if file.regular]
        total = sum(file.size for file in shared)
        # One large file is faster with the workers on its blocks.
        if self._workers < 2 or total < WORTH_WORKERS or max(file.size for file in shared) > total * 0.7:
            shared = []
        for file, future in [(file, self._pool.submit(_scan_file, file)) for file in shared]:
            self.outcomes += future.result()
            if progress:
                progress(file.size)
        for file in files:
            if not (shared and file.regular):
                self.logs(open_file(file, progress))

    def logs(self, items: Iterable[Log | Skipped]) -> None:
        for item in items:
            if isinstance(item, Skipped):
                self.outcomes.append(item)
                continue
            reading = Reading(item, self.matcher, self._now)
            try:
                for block, sift in self._with_sifting(item, reading):
                    reading.add(block, sift)
            finally:
                self.outcomes.append(reading.summary())

    @contextmanager
    def running(self) -> Iterator[None]:
        """Ends the workers afterwards. One that died is an error, never a partial result."""
        try:
            yield
        except RuntimeError as error:
            from concurrent.futures import BrokenExecutor

            if isinstance(error, BrokenExecutor):
                raise DoctorError("a worker process died, perhaps for lack of memory; --jobs 1 does without") from None
            raise
        finally:
            if "_pool" in self.__dict__:
                processes = list((self._pool._processes or {}).values())
                self._pool.shutdown(wait=False, cancel_futures=True)
                for process in processes:
                    process.terminate()

    def _with_sifting(self, log: Log, reading: Reading) -> Iterator[tuple[Block, Callable[[], Sifted | None]]]:
        """Each block with a way to get it sifted. Workers run a few blocks ahead."""
        ahead: deque[tuple[Block, Future[Sifted | None]]] = deque()
        size = 0
        try:
            for block in _small_first(log.blocks):
                size += len(block.data)
                if self._workers > 1 and self._shortcuts and size > WORTH_WORKERS:
                    ahead.append((block, self._pool.submit(_sift, log.name, block)))
                    if len(ahead) > 2 * self._workers:
                        oldest, future = ahead.popleft()
                        yield oldest, future.result
                else:
                    yield block, partial(self.sieve.sift, log.name, block) if self._shortcuts else lambda: None
        except KeyboardInterrupt:
            for block, _ in ahead:
                reading.add(block)
            raise
        for block, future in ahead:
            yield block, future.result

    @cached_property
    def _pool(self) -> "ProcessPoolExecutor":
        from concurrent.futures import ProcessPoolExecutor

        return ProcessPoolExecutor(self._workers, initializer=_start_worker, initargs=(self._rulebook, self._now))


def _small_first(blocks: Iterator[Block]) -> Iterator[Block]:
    """The first lines must go the plain way, to show how the log is written. Small blocks keep them few."""
    for number, data in islice(blocks, 1):
        while (end := data.find(b"\n", _FIRST_BLOCKS) + 1) and end < len(data):
            yield Block(number, data[:end])
            number, data = number + data.count(b"\n", 0, end), data[end:]
        yield Block(number, data)
    yield from blocks


def collect_rarely() -> None:
    """A scan makes millions of short-lived objects and few cycles, so the usual pace of the collector only costs."""
    gc.freeze()
    gc.set_threshold(200_000)


def available_workers() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, MAX_WORKERS)


_worker: Scan


def _start_worker(rulebook: Rulebook, now: float) -> None:
    global _worker
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    collect_rarely()
    _worker = Scan(rulebook, now)


def _scan_file(file: File) -> list[Outcome]:
    _worker.outcomes = []
    _worker.logs(open_file(file))
    return _worker.outcomes


def _sift(source: str, block: Block) -> Sifted | None:
    return _worker.sieve.sift(source, block)
