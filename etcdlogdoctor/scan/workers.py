"""Worker processes that never outlive their use. Imported only for large input."""

import gc
import multiprocessing
import os
import shutil
import signal
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from multiprocessing.heap import BufferWrapper
from threading import Thread, current_thread, main_thread
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from etcdlogdoctor.errors import DoctorError
from etcdlogdoctor.scan import portions
from etcdlogdoctor.scan.thinning import Portion

if TYPE_CHECKING:  # importing it fails where there are no semaphores
    from multiprocessing.synchronize import Event

State = TypeVar("State")
T = TypeVar("T")

_state: Any
_interrupted: "Event"
_shared: memoryview
_SLOT = portions.MAX_BYTES
_SEMAPHORES = 1 << 16  # bytes; each is a small file in the same place


class Shared(NamedTuple):
    """A portion on its way to a worker, in shared memory, since a pipe would carry it far slower."""

    numbers: Sequence[int]
    place: slice | bytes  # the data itself if it is too long

    def portion(self, memory: memoryview | None = None) -> Portion:
        data = self.place if isinstance(self.place, bytes) else bytes((memory or _shared)[self.place])
        return Portion(self.numbers, data)


class Workers(Generic[State]):
    """Each builds its own state once, so nothing depends on whether processes are forked or spawned."""

    def __init__(self, count: int, build: Callable[[], State], slots: int) -> None:
        self._interrupted = multiprocessing.Event()
        shared = BufferWrapper(slots * _SLOT)  # a RawArray would fill it, and so take the memory at once
        self._shared, self._free = shared.create_memoryview(), [slot * _SLOT for slot in range(slots)]
        self._pool = ProcessPoolExecutor(count, initializer=_start, initargs=(build, self._interrupted, shared))
        others = set(multiprocessing.active_children())
        try:
            with _ctrl_c_put_off():
                first = self._pool.submit(int)
            first.result()
        except BaseException:  # those that did start would wait for work for ever
            for process in set(multiprocessing.active_children()) - others:
                process.kill()
            raise

    def share(self, portion: Portion) -> Shared:
        """Holds a slot until it is taken back."""
        if len(portion.data) > _SLOT:
            return Shared(*portion)
        place = slice(start := self._free.pop(), start + len(portion.data))
        self._shared[place] = portion.data
        return Shared(portion.numbers, place)

    @contextmanager
    def taking_back(self, shared: Shared) -> Iterator[Callable[[], Portion]]:
        """Gives a way to fetch the portion, and then frees its slot."""
        try:
            yield partial(shared.portion, self._shared)
        finally:
            if isinstance(shared.place, slice):
                self._free.append(shared.place.start)

    def submit(self, task: Callable[..., T], *arguments: object) -> Future[T]:
        """Runs `task(state, *arguments)`."""
        with _reporting_death(), _ctrl_c_put_off():  # workers that are not forked start when they are first needed
            return self._pool.submit(_run, task, *arguments)

    def close(self) -> None:
        """Drops the tasks that have not begun, and has those that have give what they have so far."""
        self._interrupted.set()
        self._pool.shutdown(cancel_futures=True)


def start_workers(count: int, build: Callable[[], State], slots: int) -> Workers[State] | None:
    """None where the system gives no shared memory, semaphores or further processes, as in many containers."""
    try:
        return Workers(count, build, slots) if _has_room(slots * _SLOT) else None
    except (OSError, ImportError, RuntimeError):
        return None


def _has_room(size: int) -> bool:
    """Shared memory is a sparse file in one of these folders. Writing to it when there is no room ends in SIGBUS."""
    if sys.platform == "win32":
        return True
    has_shm = sys.platform == "linux" and shutil.disk_usage("/dev/shm").free >= size + _SEMAPHORES
    return has_shm or shutil.disk_usage(tempfile.gettempdir()).free >= size + _SEMAPHORES


def result(future: Future[T]) -> T:
    with _reporting_death():
        return future.result()


def check_interrupt(_: int) -> None:
    """For a long task to call now and then."""
    if _interrupted.is_set():
        raise KeyboardInterrupt


@contextmanager
def _reporting_death() -> Iterator[None]:
    try:
        yield
    except BrokenExecutor:
        raise DoctorError("a worker process died, perhaps for lack of memory; --jobs 1 does without") from None


@contextmanager
def _ctrl_c_put_off() -> Iterator[None]:
    """While a worker starts, Ctrl-C would end it with a traceback, or leave the pool waiting for it for ever."""
    if sys.platform == "win32" or current_thread() is not main_thread() or signal.getsignal(signal.SIGINT) is None:
        yield
        return
    pressed: list[int] = []
    handler = signal.signal(signal.SIGINT, lambda number, _: pressed.append(number))  # any thread may receive it
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])  # a new process inherits this
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        signal.signal(signal.SIGINT, handler)
        if pressed:
            signal.raise_signal(signal.SIGINT)


def _start(build: Callable[[], object], interrupted: "Event", shared: BufferWrapper) -> None:
    global _state, _interrupted, _shared
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    Thread(target=_leave_with_parent, daemon=True).start()
    gc.freeze()
    gc.set_threshold(200_000)  # a scan makes millions of short-lived objects and few cycles
    _state, _interrupted, _shared = build(), interrupted, shared.create_memoryview()


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def _run(task: Callable[..., T], *arguments: object) -> T:
    return task(_state, *arguments)
