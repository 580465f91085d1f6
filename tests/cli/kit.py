"""Runs the program as a user does, in a process of its own."""

import os
import signal
import subprocess
import sys
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from threading import Timer

import pytest

from tests.logs import log, zap

ROOT = Path(__file__).parents[2]
SAMPLES = ROOT / "samples"
HEALTHY, FAILING = SAMPLES / "healthy", SAMPLES / "member-removed"
COMMAND = [sys.executable, "-m", "etcdlogdoctor"]
PATIENCE = 60  # seconds until a process counts as hung
REMOVED = log([zap(5, "server error", "warn", error="the member has been permanently removed from the cluster")])

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals, terminals or a shell")


def environment(**changes):
    inherited = {name: value for name, value in os.environ.items() if name not in ("NO_COLOR", "FORCE_COLOR")}
    return inherited | {"PYTHONPATH": str(ROOT), "PYTHONIOENCODING": "utf-8"} | changes


def run(*arguments, stdin=b"", env=None, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
    options |= {"input": stdin} if isinstance(stdin, bytes) else {"stdin": stdin}
    done = subprocess.run([*COMMAND, *map(str, arguments)], env=environment(**env or {}), timeout=PATIENCE, **options)
    done.stdout, done.stderr = (done.stdout or b"").decode(), (done.stderr or b"").decode()
    assert "Traceback" not in done.stderr and "this is a bug" not in done.stderr
    return done


@contextmanager
def running(*arguments):
    """A process whose standard input stays open."""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    # A job that a shell runs in the background ignores Ctrl-C, and so would its children.
    heed_ctrl_c = partial(signal.signal, signal.SIGINT, signal.SIG_DFL) if os.name == "posix" else None
    with subprocess.Popen([*COMMAND, *arguments], env=environment(), preexec_fn=heed_ctrl_c, **pipes) as process:
        watchdog = Timer(PATIENCE, process.kill)
        watchdog.start()
        try:
            yield process
        finally:
            watchdog.cancel()
            process.kill()


def send(process, data):
    process.stdin.write(data)
    process.stdin.flush()
