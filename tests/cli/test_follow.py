import json
import signal
from dataclasses import replace

import pytest

from etcdlogdoctor.cli.changes import Changes
from tests.cli.kit import REMOVED, SAMPLES, posix_only, run, running, send
from tests.logs import boot, diagnose, log, zap
from tests.reports import examples
from tests.reports.examples import SIMPLE

JSONL = ("analyze", "--follow", "--format", "jsonl")
SLOW_SYNC = replace(examples.SLOW_SYNC, resolved=False)


def next_event(process):
    event = json.loads(process.stdout.readline())
    return event["event"], event.get("finding", {}).get("rule")


@pytest.mark.parametrize(
    ("line", "rule"),
    [
        (REMOVED, "member-removed"),
        (b"2026-01-05 10:00:01.000000 W | wal: sync duration of 2.5s, expected less than 1s\n", "slow-disk"),
        (b"panic: freepages: failed to get all reachable pages\n", "db-corrupt"),
    ],
    ids=["json", "text", "panic"],
)
def test_a_lone_line_is_reported_while_the_stream_is_silent(line, rule):
    with running(*JSONL) as process:
        send(process, line)
        assert next_event(process) == ("opened", rule)


def test_a_finding_opens_once_and_resolves():
    with running(*JSONL) as process:
        send(process, log([*boot("n1"), zap(5, "slow fdatasync", "warn", took="2s")]))
        assert next_event(process) == ("opened", "slow-disk")
        send(process, log([zap(6, "slow fdatasync", "warn", took="2s"), zap(9000, "saved snapshot")]))
        assert next_event(process) == ("resolved", "slow-disk")
        process.stdin.close()
        assert next_event(process) == ("report", None)
        assert process.wait() == 0


@posix_only
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_is_the_normal_end(number):
    with running("analyze", "--follow") as process:
        send(process, REMOVED)
        assert b"CRITICAL" in process.stdout.readline()
        process.send_signal(number)
        assert b"\nFAILING" in process.stdout.read()
        assert (process.wait(), process.stderr.read()) == (1, b"")


@posix_only
def test_a_stop_with_much_left_unread_is_no_pass(tmp_path):
    filler = (b"2026-01-05 10:00:02.000000 I | mvcc: " + b"idle " * 70 + b"\n") * 150_000
    (file := tmp_path / "n1.log").write_bytes(log([*boot("n1"), zap(5, "slow fdatasync", "warn", took="2s")]) + filler)
    with running(*JSONL, "--fail-on", "critical", str(file)) as process:
        assert next_event(process) == ("opened", "slow-disk")
        process.send_signal(signal.SIGINT)
        assert b"stopped before it had caught up" in process.stdout.read()
        assert process.wait() == 2


def test_an_empty_stream_is_no_pass():
    assert run(*JSONL).returncode == 2


def test_a_file_is_read_once_and_gives_the_usual_report():
    file = SAMPLES / "network-partition" / "n3.log"
    done = run(*JSONL, file)
    assert "tail -n +1 -F" in done.stderr
    usual = json.loads(run("analyze", "--format", "json", file).stdout)
    assert json.loads(done.stdout.splitlines()[-1])["report"] == usual


def told(*moments):
    changes = Changes()
    diagnoses = (replace(SIMPLE, findings=findings) for findings in moments)
    return [(event, finding.id) for diagnosis in diagnoses for event, finding in changes.since_last(diagnosis)]


def test_only_changes_are_told():
    worse, over = replace(SLOW_SYNC, severity="error"), replace(SLOW_SYNC, resolved=True)
    moments = [(finding,) for finding in (SLOW_SYNC, SLOW_SYNC, worse, SLOW_SYNC, worse, over, over, SLOW_SYNC)]
    assert [event for event, _ in told(*moments)] == ["opened", "escalated", "resolved", "opened"]


def test_a_finding_keeps_its_id_when_its_member_gets_a_name():
    nameless = replace(SLOW_SYNC, id="slow-disk", member=None, member_id=None)
    moments = (nameless,), (SLOW_SYNC,), (replace(SLOW_SYNC, resolved=True),)
    assert told(*moments) == [("opened", "slow-disk"), ("resolved", "slow-disk")]


def test_a_finding_that_vanishes_is_closed():
    assert told((SLOW_SYNC,), (), ()) == [("opened", SLOW_SYNC.id), ("resolved", SLOW_SYNC.id)]


@pytest.mark.parametrize(("fail_on", "count"), [("error", 0), ("info", 1)])
def test_info_is_told_only_when_it_trips_the_gate(fail_on, count):
    lines = [*boot("n1"), zap(5, "received signal; shutting down", signal="terminated")]
    assert len(list(Changes().since_last(diagnose(lines, fail_on=fail_on)))) == count
