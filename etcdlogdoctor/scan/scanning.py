"""Scans many logs, or the blocks of one, on several cores."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property, partial
from itertools import islice
from typing import TYPE_CHECKING

from etcdlogdoctor.diagnosis import Skipped
from etcdlogdoctor.formats.unwrapping import SAMPLE_LINES
from etcdlogdoctor.programs import set_embedding_programs
from etcdlogdoctor.rulebook.model import Rulebook
from etcdlogdoctor.scan.bundle import Bundle
from etcdlogdoctor.scan.collection import summary_of_index
from etcdlogdoctor.scan.matching import Matcher
from etcdlogdoctor.scan.reading import Reading
from etcdlogdoctor.scan.sieve import Sieve, Sifted
from etcdlogdoctor.scan.summary import Outcome
from etcdlogdoctor.sources import Block, File, Log, open_file
from etcdlogdoctor.sources.collection import collected

if TYPE_CHECKING:
    from etcdlogdoctor.scan.workers import Workers

WORTH_WORKERS = 2 << 20  # bytes; below this, starting them takes longer than it saves
_DOMINANT = 0.7  # a file with this share of all bytes is faster with the workers on its blocks

Progress = Callable[[int], None]


class Scan:
    """Gathers outcomes as it goes, so that an interrupted scan still has them."""

    def __init__(self, rulebook: Rulebook, now: float, jobs: int = 1, *, shortcuts: bool = True) -> None:
        set_embedding_programs(name for platform in rulebook.platforms.values() for name in platform.programs)
        self.outcomes: list[Outcome] = []
        self.bundle = Bundle()
        self.matcher = Matcher(rulebook)
        self.sieve = Sieve(self.matcher)
        self._ahead = min(jobs, 4) + 2  # blocks; one process cannot take in more than four sift
        self._rulebook, self._now, self._jobs, self._shortcuts = rulebook, now, jobs, shortcuts

    def files(self, files: Sequence[File], progress: Progress | None = None) -> None:
        sizes = [file.size for file in files if file.regular]
        if sum(sizes) >= WORTH_WORKERS and max(sizes) <= sum(sizes) * _DOMINANT and self._workers:
            self._share_out(self._workers, [file for file in files if file.regular], progress)
            files = [file for file in files if not file.regular]
        for file in files:
            self.read(open_file(file, progress))

    def logs(self, items: Iterable[Log | Skipped]) -> None:
        """Read these as the last logs of the input."""
        self.read(items)
        self.bundle.settle(self.matcher)

    def read(self, items: Iterable[Log | Skipped]) -> None:
        for item in items:
            if isinstance(item, Skipped):
                self.outcomes.append(item)
                continue
            if (taken := collected(item.name)) and taken.is_index:
                self.outcomes.append(summary_of_index(item, taken.node))
                continue
            reading = Reading(item, self.matcher, self._now)
            try:
                self._read_blocks(item, reading)
            finally:
                self.outcomes.append(reading.summary())
                self.bundle.absorb(reading.bundle())

    def close(self) -> None:
        self._stop_workers()
        self.bundle.settle(self.matcher)

    def _stop_workers(self) -> None:
        if workers := self.__dict__.pop("_workers", None):
            workers.close()

    def _share_out(self, workers: "Workers[Scan]", files: Sequence[File], progress: Progress | None) -> None:
        from etcdlogdoctor.scan.workers import result

        pending = deque((file, workers.submit(_scan_file, file)) for file in files)
        try:
            while pending:
                self._gather(*result(pending[0][1]))
                file, _ = pending.popleft()
                if progress:
                    progress(file.size)
        except KeyboardInterrupt:
            self._stop_workers()
            for _, future in pending:
                if not future.cancelled():
                    self._gather(*result(future))
            raise

    def _gather(self, outcomes: list[Outcome], bundle: Bundle) -> None:
        self.outcomes += outcomes
        self.bundle.absorb(bundle)

    def _read_blocks(self, log: Log, reading: Reading) -> None:
        """Workers sift a few blocks ahead."""
        ahead: deque[tuple[Block, Callable[[], Sifted]]] = deque()
        size, sieve = 0, self.sieve if self._shortcuts else None

        def catch_up(to: int) -> None:
            while len(ahead) > to:
                block, sifted = ahead[0][0], ahead[0][1]()
                ahead.popleft()
                reading.add(block, sieve, sifted)

        try:
            for block in _small_first(log.blocks):
                size += len(block.data)
                if sieve and size > WORTH_WORKERS and self._workers:
                    ahead.append((block, _sift_elsewhere(self._workers, reading, block)))
                    catch_up(self._ahead)
                else:
                    reading.add(block, sieve)
        except KeyboardInterrupt:  # while waiting for input: what was read still counts
            catch_up(0)
            raise
        catch_up(0)

    @cached_property
    def _workers(self) -> "Workers[Scan] | None":
        """With none, this process does it all."""
        if self._jobs == 1:
            return None
        from etcdlogdoctor.scan.workers import start_workers

        return start_workers(self._jobs, partial(Scan, self._rulebook, self._now), slots=self._ahead + 1)


def _sift_elsewhere(workers: "Workers[Scan]", reading: Reading, block: Block) -> Callable[[], Sifted]:
    from etcdlogdoctor.scan.workers import result

    data = workers.share(block.data)
    return partial(result, workers.submit(_sift, reading.source, reading.program, block.first_line, data))


def _small_first(blocks: Iterator[Block]) -> Iterator[Block]:
    """The first lines must go the plain way, to show how the log is written. A block of their own keeps them few."""
    for number, data in islice(blocks, 1):
        *first, rest = data.split(b"\n", SAMPLE_LINES)
        yield Block(number, data[: len(data) - len(rest)])
        if rest:
            yield Block(number + len(first), rest)
    yield from blocks


def _scan_file(scan: Scan, file: File) -> tuple[list[Outcome], Bundle]:
    from etcdlogdoctor.scan.workers import check_interrupt

    scan.outcomes, scan.bundle = [], Bundle()
    with suppress(KeyboardInterrupt):
        scan.read(open_file(file, check_interrupt))
    return scan.outcomes, scan.bundle


def _sift(scan: Scan, source: str, program: str, first_line: int, data: Callable[[], bytes]) -> Sifted:
    return scan.sieve.sift(source, program, Block(first_line, data()))
