"""Report files, terminals, and what may never reach either."""

import errno
import json
import os
import re
from contextlib import suppress
from pathlib import Path
from xml.etree.ElementTree import fromstring

import pytest

from etcdlogdoctor import DoctorError, analyze
from etcdlogdoctor.cli.output import write_whole
from etcdlogdoctor.reports import FORMATS, render
from etcdlogdoctor.reports.timeline import timeline_json, timeline_text
from etcdlogdoctor.sources.choosing import is_own_report
from tests.cli.kit import FAILING, HEALTHY, REMOVED, posix_only, run
from tests.logs import boot, fatal, log, probes, slow, zap

EVERY_FORMAT = [f"--report={format}:out.{format}" for format in FORMATS]


def written():
    return {format: Path(f"out.{format}").read_text(encoding="utf-8") for format in FORMATS}


def test_one_read_gives_every_format():
    done = run("analyze", "--output", "main.txt", *EVERY_FORMAT, stdin=REMOVED)
    assert (done.returncode, done.stdout, done.stderr) == (1, "", "")
    assert all("member-removed" in report for report in written().values())
    assert len(list(Path().iterdir())) == len(FORMATS) + 1


def test_a_dash_is_standard_output():
    assert run("analyze", "--output", "-", stdin=REMOVED).stdout.startswith("FAILING")


def test_a_failed_write_leaves_the_old_file(monkeypatch):
    def fill_the_disk(path, data):
        path.write_text("half")
        raise OSError(errno.ENOSPC, "No space left on device")

    Path("report").write_text("old")
    monkeypatch.setattr(Path, "write_bytes", fill_the_disk)
    with pytest.raises(DoctorError, match="No space left"):
        write_whole(Path("report"), "new")
    assert [path.read_text() for path in Path().iterdir()] == ["old"]


def test_an_input_is_never_overwritten():
    Path("etcd.log").write_bytes(REMOVED)
    assert run("analyze", "etcd.log", "-o", "etcd.log").returncode == 2
    with Path("etcd.log").open("rb") as stdin:
        assert run("analyze", "-o", "etcd.log", stdin=stdin).returncode == 2
    assert Path("etcd.log").read_bytes() == REMOVED


def test_the_last_runs_report_is_not_read_as_a_log():
    Path("etcd.log").write_bytes(log(boot("n1")))
    assert run("analyze", "-v", "-o", "report.txt", stdin=REMOVED).returncode == 1
    assert run("analyze", ".", "-v", "-o", "report.txt").returncode == 0


def test_secrets_and_names_reach_no_format():
    error = "cannot reach https://alice:hunter2@db.corp.example.com:2379 with password=hunter2"
    lines = [*boot("n1"), *probes("n2", 5, 90), slow(50, "6s", key="/registry/secrets/payroll"), fatal(95, error)]
    Path("n1.log").write_bytes(log(lines))
    run("analyze", "n1.log", "-v", *EVERY_FORMAT)
    plain = written()
    assert "db.corp.example.com" in plain["json"] and "payroll" in plain["json"]
    assert not any("hunter2" in report for report in plain.values())

    done = run("analyze", "n1.log", "-v", "--redact", "--follow", *EVERY_FORMAT)
    timeline = run("timeline", "n1.log", "--redact").stdout
    for report in (*written().values(), done.stdout, done.stderr, timeline):
        assert not re.findall(r"hunter2|alice|corp|payroll|10\.0\.0\.\d|\bn[123]\b", report)
    before, after = (json.loads(reports["json"])["findings"] for reports in (plain, written()))
    assert [(f["rule"], f["role"], f["count"]) for f in before] == [(f["rule"], f["role"], f["count"]) for f in after]


def test_errors_are_redacted_too():
    assert "10.1.2.3" not in run("analyze", "--redact", "logs/10.1.2.3.log").stderr


def test_hostile_log_text_stays_text():
    text = "\x1b]0;x\x07\u202e [/bold] <script>x</script> ]]> \n::stop-commands::x ##[error]x"
    stdin = log([zap(0, "starting an etcd server", name=text), zap(1, text, "error"), fatal(2, text)])
    done = run("analyze", "--follow", "-v", *EVERY_FORMAT, stdin=stdin)
    reports = written()
    for report in (*reports.values(), done.stdout, run("timeline", stdin=stdin).stdout):
        assert report.replace("\n", "").isprintable()
        assert not re.search(r"(?m)^\s*::stop|##\[", report)
    assert "<script>x" not in reports["html"]
    assert fromstring(reports["junit"]).get("failures") == "1"


def on_a_terminal(*arguments, **env):
    import pty

    ours, theirs = pty.openpty()
    done = run(*arguments, stdin=theirs, stdout=theirs, env={"TERM": "xterm", "COLUMNS": "80", **env})
    os.close(theirs)
    shown = b""
    with suppress(OSError):  # how Linux ends a terminal's output
        while more := os.read(ours, 4096):
            shown += more
    os.close(ours)
    return done, shown.decode()


@posix_only
def test_a_terminal_with_nothing_piped_gets_an_explanation():
    done, _ = on_a_terminal("analyze")
    assert done.returncode == 2
    assert "no log was given" in done.stderr


@posix_only
def test_colour_only_on_a_terminal_that_wants_it():
    Path("etcd.log").write_bytes(log([zap(1, "slow fdatasync", "warn", took="8s")]))  # its report fits a pty's buffer
    _, coloured = on_a_terminal("analyze", "etcd.log", "--until", "2000-01-01")
    _, plain = on_a_terminal("analyze", "etcd.log", "--until", "2000-01-01", NO_COLOR="1")
    assert "\x1b[" in coloured
    assert plain == re.sub(r"\x1b\[[\d;]*m", "", coloured)
    assert plain.splitlines() == run("analyze", "etcd.log", "--until", "2000-01-01").stdout.splitlines()
    assert "the log does not cover that time" in " ".join(plain.split())


def test_output_that_is_not_utf8():
    done = run("analyze", FAILING, env={"PYTHONIOENCODING": "ascii"})
    assert done.returncode == 1 and done.stdout.isascii()


def test_a_log_in_a_folder_is_not_overwritten(tmp_path):
    (log := tmp_path / "n1.log").write_bytes(REMOVED)
    done = run("analyze", tmp_path, "-o", log)
    assert (done.returncode, log.read_bytes()) == (2, REMOVED)
    assert "would overwrite" in done.stderr


@pytest.mark.parametrize("log", [HEALTHY, FAILING])
def test_every_report_is_known_as_one_and_so_may_be_written_again(log):
    diagnosis = analyze(log)
    reports = [timeline_text(diagnosis), timeline_json(diagnosis), *(render(diagnosis, format) for format in FORMATS)]
    assert [report[:60] for report in reports if not is_own_report(report.encode())] == []
