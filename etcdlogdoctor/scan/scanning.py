"""Scans many logs, or the blocks of one, on several cores."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property, partial
from itertools import chain
from typing import TYPE_CHECKING

from msgspec.structs import replace

from etcdlogdoctor.diagnosis import Skipped
from etcdlogdoctor.programs import set_embedding_programs
from etcdlogdoctor.rulebook.model import Rulebook
from etcdlogdoctor.scan.bundle import Bundle, Context, WaitingLog
from etcdlogdoctor.scan.collection import summary_of_index
from etcdlogdoctor.scan.matching import Matcher
from etcdlogdoctor.scan.portions import portions_of
from etcdlogdoctor.scan.reading import Reading
from etcdlogdoctor.scan.sieve import Sieve, Sifted
from etcdlogdoctor.scan.summary import Outcome, Summary
from etcdlogdoctor.sources import Block, File, Log, open_file
from etcdlogdoctor.sources.collection import collected

if TYPE_CHECKING:
    from concurrent.futures import Future

    from etcdlogdoctor.scan.workers import Shared, Workers

WORTH_WORKERS = 2_000_000  # bytes, a little less than a block; below this, starting them takes longer than it saves
_USUAL_LINE = 200  # bytes
_MANY_STEPS = 5000  # in a portion. Workers are then faster than this process, and what they send ahead takes memory.
_SHORT_LOG = 6 << 20  # bytes that a worker is sent at once
_WORTH_SENDING = 4 << 10  # compressed bytes of waiting records; fewer are summarized sooner than sent
_DOMINANT = 0.7  # a file with this share of all bytes is faster with the workers on its blocks

Progress = Callable[[int], None]
_Scanned = tuple[list[Outcome], Bundle]
_Pending = deque[tuple[int, "Future[_Scanned]"]]  # each task with the bytes that it stands for


class Scan:
    """Gathers outcomes as it goes, so that an interrupted scan still has them."""

    def __init__(
        self, rulebook: Rulebook, now: float, jobs: int = 1, *, shortcuts: bool = True, matcher: Matcher | None = None
    ) -> None:
        set_embedding_programs(name for platform in rulebook.platforms.values() for name in platform.programs)
        self.outcomes: list[Outcome] = []
        self.bundle = Bundle()
        self.matcher = matcher or Matcher(rulebook)
        self.sieve = Sieve(self.matcher)
        self._ahead = min(jobs, 3) + 1  # portions; one process cannot take in more than three sift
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
        self._settle()

    def read(self, items: Iterable[Log | Skipped]) -> None:
        """Where there are many, as in an archive, workers take the short logs whole."""
        size = 0
        with self._gathering() as pending:
            for item in items:
                if isinstance(item, Skipped):
                    self.outcomes.append(item)
                    continue
                is_worth_it = size > WORTH_WORKERS // 4 and self._workers  # many logs take longer than one as large
                held, is_whole = _beginning(item.blocks) if is_worth_it else ([], False)
                if is_whole and self._workers:
                    task = self._workers.submit(_scan_log, replace(item, blocks=iter(held)))
                    pending.append((sum(len(block.data) for block in held), task))
                    while sum(own for own, _ in pending) > 2 * _SHORT_LOG:
                        self._gather(pending, until=len(pending) - 1)
                else:
                    self._gather(pending)
                    size += self._read_log(replace(item, blocks=chain(held, item.blocks)))

    def close(self) -> None:
        try:
            self._settle()
        finally:
            self._stop_workers()

    def _settle(self) -> None:
        """Fill in the summaries of the logs that wait. Workers that are running take the longer ones."""
        context, workers = self.bundle.context(), self.__dict__.get("_workers")
        waiting, self.bundle.waiting = sorted(self.bundle.waiting, key=lambda log: -log.spool.size), []
        tasks = [
            (log, workers.submit(_settle_log, log, context))
            for log in waiting
            if workers and log.spool.size >= _WORTH_SENDING
        ]
        for log in waiting[len(tasks) :]:
            log.settle(context, self.matcher)
        places = {id(outcome): at for at, outcome in enumerate(self.outcomes)}
        for log, task in tasks:
            from etcdlogdoctor.scan.workers import result

            self.outcomes[places[id(log.summary)]] = result(task)

    def _stop_workers(self) -> None:
        if workers := self.__dict__.pop("_workers", None):
            workers.close()

    def _share_out(self, workers: "Workers[Scan]", files: Sequence[File], progress: Progress | None) -> None:
        with self._gathering(progress) as pending:
            pending += ((file.size, workers.submit(_scan_file, file)) for file in files)

    @contextmanager
    def _gathering(self, progress: Progress | None = None) -> Iterator[_Pending]:
        """Waits for the tasks that are put in it. After Ctrl-C, it takes what they have so far."""
        pending: _Pending = deque()
        try:
            yield pending
            self._gather(pending, progress=progress)
        except KeyboardInterrupt:
            if pending:
                self._stop_workers()
                self._gather(deque(task for task in pending if not task[1].cancelled()))
            raise

    def _gather(self, pending: _Pending, until: int = 0, progress: Progress | None = None) -> None:
        while len(pending) > until:
            from etcdlogdoctor.scan.workers import result

            outcomes, bundle = result(pending[0][1])
            size, _ = pending.popleft()
            self.outcomes += outcomes
            self.bundle.absorb(bundle)
            if progress:
                progress(size)

    def _read_log(self, log: Log) -> int:
        """Gives about its size."""
        if (taken := collected(log.name)) and taken.is_index:
            self.outcomes.append(summary_of_index(log, taken.node))
            return 0
        reading = Reading(log, self.matcher, self._now)
        try:
            return self._read_blocks(log, reading)
        finally:
            self.outcomes.append(reading.summary())
            self.bundle.absorb(reading.bundle())

    def _read_blocks(self, log: Log, reading: Reading) -> int:
        """Workers sift a few portions ahead."""
        ahead: deque[tuple[Shared, Future[Sifted]]] = deque()
        size, steps, sieve = 0, _MANY_STEPS, self.sieve if self._shortcuts else None

        def catch_up(to: int) -> None:
            nonlocal steps
            while len(ahead) > to and self._workers:
                from etcdlogdoctor.scan.workers import result

                sifted = result(ahead[0][1])
                steps = len(sifted.steps[0])
                with self._workers.taking_back(ahead.popleft()[0]) as fetch:
                    reading.add_sifted(sifted, fetch, self.sieve)

        look_ahead = partial(reading.look_ahead, chatter=sieve.chatter) if sieve else lambda _: None
        try:
            for portion in portions_of(log.blocks, self.sieve.chatter.is_thin, look_ahead):
                size = max(size + len(portion.data), portion.numbers[-1] * _USUAL_LINE)  # if thinned, by its lines
                if sieve and size > WORTH_WORKERS and self._workers:
                    shared = self._workers.share(portion)
                    ahead.append((shared, self._workers.submit(_sift, reading.source, reading.program, shared)))
                    catch_up(self._ahead if steps < _MANY_STEPS else 2)
                else:
                    reading.add(portion, sieve)
        except KeyboardInterrupt:  # while waiting for input: what was read still counts
            catch_up(0)
            raise
        catch_up(0)
        return size

    @cached_property
    def _workers(self) -> "Workers[Scan] | None":
        """With none, this process does it all."""
        if self._jobs == 1:
            return None
        from etcdlogdoctor.scan.workers import start_workers

        build = partial(Scan, self._rulebook, self._now, matcher=self.matcher)
        return start_workers(self._jobs, build, slots=self._ahead + 1)


def _beginning(blocks: Iterator[Block]) -> tuple[list[Block], bool]:
    """The first blocks, and whether they are all."""
    held, size = [], 0
    for block in blocks:
        held.append(block)
        if (size := size + len(block.data)) > _SHORT_LOG:
            return held, False
    return held, True


def _scan_log(scan: Scan, log: Log) -> _Scanned:
    scan.outcomes, scan.bundle = [], Bundle()
    scan.read([log])
    return scan.outcomes, scan.bundle


def _scan_file(scan: Scan, file: File) -> _Scanned:
    from etcdlogdoctor.scan.workers import check_interrupt

    scan.outcomes, scan.bundle = [], Bundle()
    with suppress(KeyboardInterrupt):
        scan.read(open_file(file, check_interrupt))
    return scan.outcomes, scan.bundle


def _settle_log(scan: Scan, log: WaitingLog, context: Context) -> Summary:
    from etcdlogdoctor.scan.workers import check_interrupt

    log.settle(context, scan.matcher, check_interrupt)
    return log.summary


def _sift(scan: Scan, source: str, program: str, shared: "Shared") -> Sifted:
    return scan.sieve.sift(source, program, shared.portion())
