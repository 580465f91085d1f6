"""A report that was left among the logs is not read as one."""

import pytest

from etcdlogdoctor import analyze
from tests.cli.kit import run
from tests.logs import boot, fatal, log


@pytest.mark.parametrize("form", ["text", "json", "jsonl", "markdown", "html", "junit", "github"])
@pytest.mark.parametrize("is_named", [False, True])
def test_an_earlier_report_is_passed_over(tmp_path, form, is_named):
    (tmp_path / "broken.log").write_bytes(log([*boot("n1", leader=None), fatal(5, "walpb: crc mismatch")]))
    (logs := tmp_path / "logs").mkdir()
    run("analyze", tmp_path / "broken.log", "--format", form, "--output", logs / "earlier")
    (logs / "n1.log").write_bytes(log(boot("n1", 900)))
    diagnosis = analyze(sorted(logs.iterdir()) if is_named else logs)
    assert diagnosis.verdict == "ok"
    assert [skipped.reason for skipped in diagnosis.input.skipped] == ["a report of etcdlogdoctor's, not a log"]
