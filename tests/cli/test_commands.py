"""The configuration file, the other commands, and the Python function."""

import json
from datetime import datetime, timedelta
from io import BytesIO, StringIO
from pathlib import Path

import pytest

from etcdlogdoctor import DoctorError, __version__, analyze
from etcdlogdoctor.cli.config import load_config
from tests.cli.kit import FAILING, REMOVED, run
from tests.logs import boot, log, zap

RULE = """
title: A compaction took {took}
severity: error
match: finished scheduled compaction
why: It competes with clients.
fix: [do: Compact more often., procedure: verify]
examples: [fires: finished scheduled compaction, silent: saved snapshot]
"""


def test_the_configuration_is_found_and_flags_win():
    Path(".etcdlogdoctor.toml").write_text('fail-on = "never"')
    done = run("analyze", stdin=REMOVED)
    assert done.returncode == 0 and "Configuration: .etcdlogdoctor.toml" in done.stdout
    assert run("analyze", "--fail-on", "error", stdin=REMOVED).returncode == 1


def test_rules_lie_relative_to_the_configuration():
    Path("ci").mkdir()
    Path("ci/compaction.yaml").write_text(RULE)
    Path("ci/doctor.toml").write_text('rules = ["compaction.yaml"]')
    stdin = log([zap(1, "finished scheduled compaction", took="3s")])
    done = run("analyze", "--config", "ci/doctor.toml", stdin=stdin)
    assert done.stdout.startswith("FAILING  A compaction took 3s")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('fail_on = "error"', "Did you mean 'fail-on'"),
        ('fail-on = "warn"', "Did you mean 'warning'"),
        ('expect-members = "3"', "a whole number"),
        ('[[ignore]]\nrule = "slow-disk"', "needs a 'rule' and a 'reason'"),
        ('ignore = ["slow-disk"]', r"\[\[ignore\]\] table"),
        ("[severity]\nslow-disk = 3", "unknown severity"),
        ("fail-on =", "doctor.toml: "),
    ],
)
def test_a_bad_configuration_is_refused(text, message):
    Path("doctor.toml").write_text(text)
    with pytest.raises(DoctorError, match=message):
        load_config(Path("doctor.toml"))


def test_rules_check_passes_a_good_rule_and_places_a_bad_one():
    Path("compaction.yaml").write_text(RULE)
    assert run("rules", "check", "compaction.yaml").stdout == "1 rule and 2 examples are in order.\n"
    Path("compaction.yaml").write_text(RULE.replace("severity", "severty"))
    done = run("rules", "check", "compaction.yaml")
    assert done.returncode == 2 and "compaction.yaml:3: " in done.stderr


def test_rules_list_and_explain():
    assert "member-removed" in [rule["id"] for rule in json.loads(run("rules", "list", "--format", "json").stdout)]
    assert "talosctl" in run("explain", "member-removed:n2", "--platform", "talos").stdout


def test_the_timeline_has_no_gate():
    done = run("timeline", FAILING, "--format", "json")
    assert done.returncode == 0
    assert {"start", "leader", "membership", "finding"} <= {
        event["kind"] for event in json.loads(done.stdout)["events"]
    }
    assert run("timeline").returncode == 2


def test_version():
    assert run("--version").stdout == f"etcdlogdoctor {__version__}\n"


def test_completion_offers_rule_ids():
    words = {
        "_ETCDLOGDOCTOR_COMPLETE": "complete_bash",
        "COMP_WORDS": "etcdlogdoctor explain slow-d",
        "COMP_CWORD": "2",
    }
    assert run(env=words).stdout.split() == ["slow-disk"]


def test_python_gets_what_the_json_shows():
    assert analyze(FAILING).to_dict() == json.loads(run("analyze", FAILING, "--format", "json").stdout)


@pytest.mark.parametrize("wrap", [bytes, BytesIO, lambda data: StringIO(data.decode()), lambda data: [data]])
def test_python_takes_bytes_and_streams(wrap):
    assert analyze(wrap(REMOVED)).findings[0].rule == "member-removed"


def test_a_duration_counts_back_from_the_end_of_the_log():
    data = log([*boot("n1"), zap(5, "slow fdatasync", "warn", took="8s"), zap(9000, "saved snapshot")])
    assert analyze(data, since=timedelta(hours=3)).verdict == "recovered"
    assert analyze(data, since=timedelta(minutes=5)).verdict == "ok"
    assert analyze(data, until=datetime(2026, 3, 1, 9)).verdict == "ok"


@pytest.mark.parametrize(
    ("sources", "options"),
    [([], {}), ([7], {}), ([REMOVED.decode()], {}), ([b""], {"fail_on": "warn"}), ([b""], {"since": "5m"})],
)
def test_python_refuses_bad_arguments(sources, options):
    with pytest.raises(DoctorError):
        analyze(*sources, **options)
