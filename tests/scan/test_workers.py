"""Where no worker can start, one process gives the same diagnosis."""

import errno
import shutil
import sys
from types import SimpleNamespace

import pytest

from etcdlogdoctor import analyze
from etcdlogdoctor.scan import scanning, workers
from tests.cli.kit import FAILING


@pytest.fixture(autouse=True)
def any_input_is_worth_workers(monkeypatch):
    monkeypatch.setattr(scanning, "WORTH_WORKERS", 1)


def refuse(*_, **__):
    raise OSError(errno.EROFS, "Read-only file system")


@pytest.mark.parametrize("source", [FAILING, FAILING / "n2.log"], ids=["files", "blocks"])
@pytest.mark.parametrize(
    "what", ["multiprocessing.Event", "multiprocessing.heap.Heap.malloc", "multiprocessing.process.BaseProcess.start"]
)
def test_the_system_refuses(monkeypatch, source, what):
    monkeypatch.setattr(what, refuse)
    assert analyze(source, jobs=2) == analyze(source)


@pytest.mark.skipif(sys.platform == "win32", reason="its shared memory is no file")
def test_shared_memory_is_not_touched_without_room_for_it(monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=1 << 20))
    monkeypatch.setattr(workers, "BufferWrapper", lambda *_: pytest.fail("this would end in SIGBUS"))
    assert analyze(FAILING, jobs=2) == analyze(FAILING)
