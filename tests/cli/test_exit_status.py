import gzip
import json
import os
import signal
import subprocess
from pathlib import Path

import pytest

from tests.cli.kit import COMMAND, FAILING, HEALTHY, REMOVED, environment, posix_only, run, running, send
from tests.logs import boot, log, zap

RECOVERED = log([*boot("n1"), zap(5, "slow fdatasync", "warn", took="8s"), zap(9000, "saved snapshot")])


@pytest.mark.parametrize(
    ("arguments", "stdin", "status"),
    [
        ([HEALTHY, "--fail-on", "warning", "--expect-members", "3"], b"", 0),
        ([HEALTHY, "--expect-members", "4"], b"", 2),
        ([FAILING, "--expect-members", "4"], b"", 2),
        ([HEALTHY, "-"], REMOVED, 1),
        (["--fail-on", "never"], REMOVED, 0),
        (["--ignore", "member-removed"], REMOVED, 0),
        (["--fail-on", "warning"], RECOVERED, 0),
        (["--fail-on", "warning", "--include-resolved"], RECOVERED, 1),
        (["--fail-on", "never"], b"", 2),
        ([], b"GET /index.html 200\n", 2),
        ([], b'Error from server (NotFound): pods "etcd-cp1" not found\n', 2),
        ([], gzip.compress(log(boot("n1")))[:-6], 2),
        ([], gzip.compress(REMOVED)[:-6], 1),
    ],
    ids=lambda value: f"{len(value)}B" if isinstance(value, bytes) else None,
)
def test_the_status_is_the_gates(arguments, stdin, status):
    done = run("analyze", "--format", "json", *arguments, stdin=stdin)
    assert done.returncode == json.loads(done.stdout)["gate"]["exit_status"] == status
    assert bool(done.stderr) == (status == 2)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["analyse"], "analyze"),
        (["analyze", "--format", "jsn"], "Did you mean 'json'?"),
        (["analyze", "--ignore", "slow-dsk"], "Did you mean 'slow-disk'?"),
        (["explain", "member-remove"], "Did you mean 'member-removed'?"),
        (["analyze", "missing.log"], "missing.log"),
        (["analyze", ""], "a path is empty"),
        (["analyze", "--since", "yesterday"], "a duration such as 15m"),
        (["analyze", "--since", "2026-02-01", "--until", "2026-01-01"], "lies after"),
        (["analyze", "--report", "junit"], "FORMAT:FILE"),
        (["analyze", "--report", "json:a", "--output", "a"], "two reports"),
        (["analyze", "--output", "missing/a"], "does not exist"),
        (["analyze", "--follow", "--format", "html"], "text or jsonl"),
        (["analyze", "--rules", "missing"], "no such rule file"),
    ],
)
def test_bad_usage_exits_2_and_names_the_cause(arguments, message):
    done = run(*arguments, stdin=REMOVED)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr


def test_a_bug_exits_2_and_quotes_nothing():
    program = (
        "import etcdlogdoctor.analysis as a, etcdlogdoctor.cli as c; a.diagnose = lambda *_: {}['db.corp']; c.main()"
    )
    done = subprocess.run([COMMAND[0], "-c", program, "analyze"], input=REMOVED, capture_output=True, env=environment())
    assert done.returncode == 2
    assert b"this is a bug: KeyError" in done.stderr and b"db.corp" not in done.stderr


@pytest.mark.parametrize(
    ("arguments", "status"), [([FAILING], 1), ([HEALTHY, "--format", "json"], 0), ([FAILING / "n2.log", "-f"], 1)]
)
def test_a_closed_pipe_is_quiet_and_keeps_the_status(arguments, status):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as pipe:
        done = run("analyze", *arguments, stdout=pipe)
    assert done.returncode == status
    assert "pipe:" not in done.stderr.lower() and "broken" not in done.stderr.lower()


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_output_that_cannot_be_written_is_no_tripped_gate():
    with Path("/dev/full").open("wb") as full:
        assert run("analyze", FAILING, stdout=full).returncode == 2
        assert run("analyze", "missing.log", stderr=full).returncode == 2


@posix_only
def test_no_standard_output_at_all():
    assert run("analyze", HEALTHY, preexec_fn=lambda: os.close(1)).returncode == 0


@posix_only
@pytest.mark.parametrize("jobs", ["1", "2"])
def test_ctrl_c_gives_the_report_so_far(jobs):
    with running("analyze", "--format", "json", "--jobs", jobs) as process:
        send(process, REMOVED + log([zap(6, "saved snapshot")]) * 150_000)  # more than a pipe holds, so it is reading
        process.send_signal(signal.SIGINT)
        report = json.loads(process.stdout.read())
        assert process.wait() == 130
    assert report["findings"][0]["rule"] == "member-removed"
    assert not report["input"]["complete"]
