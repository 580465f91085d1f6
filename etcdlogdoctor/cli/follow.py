"""--follow: says what opens and what resolves while a stream is being read."""

import signal
import time
from collections.abc import Iterable
from functools import partial
from itertools import chain
from math import inf
from queue import Empty, Queue
from threading import Thread
from typing import BinaryIO

from etcdlogdoctor.analysis import Analysis
from etcdlogdoctor.cli.changes import Changes
from etcdlogdoctor.cli.inputs import Inputs
from etcdlogdoctor.cli.output import complain, show
from etcdlogdoctor.cli.turns import Turns
from etcdlogdoctor.diagnosis import Diagnosis, Skipped
from etcdlogdoctor.reports.jsonl import change_line
from etcdlogdoctor.reports.terminal.stream import print_turn
from etcdlogdoctor.scan.reading import Reading
from etcdlogdoctor.scan.summary import Summary
from etcdlogdoctor.scan.thinning import Portion
from etcdlogdoctor.sources import Block, File, Log, open_file, open_stream

_PAUSE = 0.15  # after this silence, a record that might go on in the next line is taken as it is
_SHORT_PAUSE = 0.01  # does as well once a diagnosis is due, or one busy pod would hold back another's panic
_INTERVAL = 0.4  # between diagnoses
_RECHECK = 10.0  # in a silence, whether what flapped has stayed away long enough
_LAST_CALL = 0.5  # after a signal, for the lines that were already sent
_STRAGGLERS = 1 << 14  # bytes

_Item = Log | Block | Skipped | Exception | None  # None ends the stream


def follow_stream(analysis: Analysis, inputs: Inputs, *, as_json: bool) -> None:
    """Returns at the end of the stream, on Ctrl-C or SIGTERM, or when nobody reads the output any more."""
    if any(isinstance(file, File) and file.regular for file in inputs.files):
        complain("a file is read once, to its end. To follow it as it grows, pipe it in from 'tail -n +1 -F'.")
    follower = _Follower(analysis, as_json)
    for number in (signal.SIGINT, signal.SIGTERM):  # for good: Ctrl-C also ends the writer, and may come second
        signal.signal(number, follower.stop_soon)
    follower.run(_in_background(inputs))


class _Follower:
    def __init__(self, analysis: Analysis, as_json: bool) -> None:
        self._analysis, self._as_json = analysis, as_json
        self._changes, self._turns = Changes(), Turns()
        self._latest: Diagnosis | None = None
        self._reading: Reading | None = None
        self._deadline = inf

    def stop_soon(self, *_: object) -> None:
        self._deadline = min(self._deadline, time.monotonic() + _LAST_CALL)

    def run(self, queue: "Queue[_Item]") -> None:
        is_stale, due, patience = False, 0.0, 0.0
        while (now := time.monotonic()) < self._deadline:
            try:
                item = queue.get(timeout=_SHORT_PAUSE if is_stale and patience <= now else _PAUSE)
            except Empty:
                if self._deadline < inf:
                    break
                is_idle = True
            else:
                if item is None:
                    break
                self._take(item)
                if not is_stale:  # a burst is judged as a whole: the first half of a healthy start looks alarming
                    due, patience = max(due, time.monotonic() + _PAUSE), time.monotonic() + _INTERVAL
                is_idle, is_stale = False, True
            began = time.monotonic()
            if self._reading and is_stale and (is_idle or began >= due):
                self._announce(self._reading.summary(final=False, is_idle=is_idle))
                is_stale, due = not is_idle, time.monotonic() + max(_INTERVAL, time.monotonic() - began)
            elif self._latest and is_idle and began >= due + _RECHECK and not self._as_json:
                self._tell(self._latest)
                due = began
        self._end_log()
        if _holds_a_backlog(queue):
            unread = Skipped("the rest of the input", "--follow was stopped before it had caught up", lost=True)
            self._analysis.scan.outcomes.append(unread)
        self._announce()

    def _take(self, item: Log | Block | Skipped | Exception) -> None:
        scan = self._analysis.scan
        if isinstance(item, Exception):
            raise item
        if isinstance(item, Log):
            self._end_log()
            self._reading = Reading(item, scan.matcher, self._analysis.now, is_live=True)
        elif isinstance(item, Skipped):
            scan.outcomes.append(item)
        elif self._reading:
            self._reading.add(Portion.of(item), scan.sieve)

    def _end_log(self) -> None:
        if self._reading:
            self._analysis.scan.outcomes.append(self._reading.summary())

    def _announce(self, *unfinished: Summary) -> None:
        self._latest = self._analysis.diagnosis(*unfinished)
        self._tell(self._latest)

    def _tell(self, diagnosis: Diagnosis) -> None:
        if self._as_json:
            shown = [show(change_line(*change)) for change in self._changes.since_last(diagnosis)]
        else:
            turns = self._turns.since_last(diagnosis, time.monotonic())
            shown = [show(partial(print_turn, *turn, diagnosis)) for turn in turns]
        if not all(shown):
            self._deadline = 0


def _holds_a_backlog(queue: "Queue[_Item]") -> bool:
    """Whether more is left than the few lines that a live stream may have sent since the signal."""
    left = [queue.get() for _ in range(queue.qsize())]
    size = sum(len(item.data) for item in left if isinstance(item, Block))
    return size > _STRAGGLERS or any(isinstance(item, Log) for item in left)


def _in_background(inputs: Inputs) -> "Queue[_Item]":
    """A thread does the reading, since only that can wait for a pipe and a clock at once on every system."""
    sources = [open_file(file) if isinstance(file, File) else iter([file]) for file in inputs.files]
    sources += [open_stream(_unshared(stream), name) for name, stream in inputs.streams.items()]
    queue: Queue[_Item] = Queue(4)
    Thread(target=_pump, args=(chain(*sources), queue), daemon=True).start()
    return queue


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
