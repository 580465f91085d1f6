"""--follow: says what opens and what resolves while a stream is being read."""

import signal
import time
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from queue import Empty, Queue
from threading import Thread
from typing import BinaryIO, Literal

from etcdlogdoctor.analysis import Analysis
from etcdlogdoctor.cli.output import show
from etcdlogdoctor.diagnosis import RANK, Finding, Skipped
from etcdlogdoctor.reports.jsonl import change_line
from etcdlogdoctor.reports.terminal import print_change
from etcdlogdoctor.scan.reading import Reading
from etcdlogdoctor.sources import Block, File, Log, open_file, open_stream

_IDLE = 0.15  # after this silence, a record that might go on in the next line is taken as it is
_INTERVAL = 0.4  # between diagnoses while lines keep coming

Change = tuple[Literal["opened", "resolved"], Finding]
_Item = Log | Block | Skipped | BaseException | None


class Changes:
    """Remembers what was announced, so that nothing is said twice."""

    def __init__(self) -> None:
        self._open: dict[str, Finding] = {}
        self._closed: dict[str, Finding] = {}

    def since_last(self, findings: Iterable[Finding]) -> Iterator[Change]:
        current = {finding.id: finding for finding in findings if finding.role != "advisory"}
        for finding in current.values():
            known = self._open.get(finding.id) or self._renamed(finding, current)
            is_news = finding.id not in self._closed or not finding.resolved
            if (
                finding.severity != "info"
                and is_news
                and (known is None or RANK[finding.severity] > RANK[known.severity])
            ):
                known = finding
                yield "opened", finding
            if known and (finding.resolved or finding.severity == "info"):
                self._open.pop(finding.id, None)
                self._closed[finding.id] = finding
                yield "resolved", finding
            elif known:
                self._open[finding.id] = known

    def _renamed(self, finding: Finding, current: dict[str, Finding]) -> Finding | None:
        """A finding's id changes when a later line names its member."""
        for known in self._open.values():
            if known.id not in current and known.rule == finding.rule and known.member_id in (None, finding.member_id):
                return self._open.pop(known.id)
        return None


def follow_stream(
    analysis: Analysis, files: list[File | Skipped], streams: dict[str, BinaryIO], *, as_json: bool, is_shown: bool
) -> None:
    """Returns at the end of the stream, on Ctrl-C, or when nobody reads the output any more."""
    sources = [open_file(file) if isinstance(file, File) else iter([file]) for file in files]
    sources += [open_stream(_unshared(stream), name) for name, stream in streams.items()]
    queue: Queue[_Item] = Queue(4)
    Thread(target=_pump, args=(chain(*sources), queue), daemon=True).start()
    stop: list[int] = []
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda number, _: stop.append(number))

    changes, reading = Changes(), None
    is_stale, due = False, 0.0
    while True:
        try:
            item, is_idle = queue.get(timeout=_IDLE), False
        except Empty:
            item, is_idle = None, True
        if isinstance(item, BaseException):
            raise item
        if isinstance(item, Log):
            analysis.scan.outcomes += [reading.summary()] if reading else []
            reading = Reading(item, analysis.scan.matcher, analysis.now, is_live=True)
        elif isinstance(item, Skipped):
            analysis.scan.outcomes.append(item)
        elif item and reading:
            reading.add(item, partial(analysis.scan.sieve.sift, reading.source, item))
            is_stale = True
        is_over = bool(stop) or (item is None and not is_idle)
        if reading and is_stale and is_shown and (is_over or is_idle or time.monotonic() >= due):
            began = time.monotonic()
            diagnosis = analysis.diagnosis(reading.summary(final=is_over, is_idle=is_idle))
            is_stale, due = not is_idle, time.monotonic() + max(_INTERVAL, time.monotonic() - began)
            for event, finding in changes.since_last(diagnosis.findings):
                is_over |= not show(change_line(event, finding) if as_json else partial(print_change, event, finding))
        if is_over:
            analysis.scan.outcomes += [reading.summary()] if reading else []
            return


def _unshared(stream: BinaryIO) -> BinaryIO:
    """Python cannot exit while a thread waits on the lock of standard input's buffer."""
    raw: BinaryIO = getattr(stream, "raw", stream)
    return raw


def _pump(items: Iterable[Log | Skipped], queue: "Queue[_Item]") -> None:
    try:
        for item in items:
            queue.put(item)
            for block in item.blocks if isinstance(item, Log) else ():
                queue.put(block)
    except Exception as error:
        queue.put(error)
    queue.put(None)
