"""Workers give the same diagnosis as one process, which does it all where none can start."""

import errno
import shutil
import subprocess
import sys
from types import SimpleNamespace

import pytest

from etcdlogdoctor import analyze
from etcdlogdoctor.scan import scanning, workers
from tests.cli.kit import FAILING
from tests.logs import fatal, log, slow
from tests.scan.traffic import KLOG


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


@pytest.mark.parametrize("damage", [str, "> {}".format], ids=["whole", "quoted"])
def test_a_block_that_was_sifted_ahead_is_read_as_any_other(damage):
    lines = [slow(at, "1s") for at in range(900)]
    lines[200] = KLOG + "reading /var/lib/rancher/k3s/agent/kubelet.kubeconfig"
    data = log(map(damage, [*lines, fatal(901, "walpb: crc mismatch")]))
    diagnosis = analyze(data, jobs=2)
    assert diagnosis == analyze(data)
    assert (diagnosis.platform, diagnosis.input.records) == ("k3s", 900)


CTRL_C_AT_A_START = """
import multiprocessing, os, signal, sys, time
from multiprocessing.process import BaseProcess
from etcdlogdoctor.scan.workers import start_workers

def start(process, start=BaseProcess.start):
    start(process)
    if len(multiprocessing.active_children()) == int(sys.argv[2]):
        time.sleep(0.05)  # so that a spawned one has Python's handler, and is still importing
        os.killpg(0, signal.SIGINT)

signal.signal(signal.SIGINT, signal.default_int_handler)
multiprocessing.set_start_method(sys.argv[1])
BaseProcess.start, pool = start, None
try:
    pool = start_workers(2, int, slots=1)
    for _ in range(3):
        pool.submit(str)
    time.sleep(20)
except KeyboardInterrupt:
    print("interrupted")
if pool:
    pool.close()
"""


@pytest.mark.skipif(sys.platform == "win32", reason="it has no process groups")
@pytest.mark.parametrize("method", ["fork", "spawn", "forkserver"])
@pytest.mark.parametrize("worker", ["1", "2"])
def test_ctrl_c_while_a_worker_starts(method, worker):
    command = [sys.executable, "-c", CTRL_C_AT_A_START, method, worker]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, start_new_session=True) as process:
        try:
            assert process.communicate(timeout=30)[0] == b"interrupted\n"
        finally:
            process.kill()
