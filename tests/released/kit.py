"""The released files, and what the program makes of them today."""

import json
from functools import cache
from pathlib import Path

from tests.cli.kit import run

HERE = Path(__file__).parent
CASES = {
    "clauses": "logs/clauses --rules rules",
    "configured": "logs/clauses --config config.toml",
    "cut-off": "logs/cut-off --rules rules",
    "foreign": "logs/foreign --rules rules --platform rke2",
    "measures": "logs/measures --rules rules",
    "no-quorum": "logs/no-quorum --rules rules",
    "one-down": "logs/one-down --rules rules",
    "one-down-systemd": "logs/one-down --rules rules --platform systemd",
    "restart": "logs/restart --rules rules",
}


def read(name):
    return json.loads((HERE / name).read_text(encoding="utf-8"))


def released_report(case):
    return read(f"reports/{case}.json")


@cache
def todays_report(case):
    done = run("analyze", *CASES[case].split(), "--format", "json", cwd=HERE)
    assert done.returncode in (0, 1), done.stderr
    return json.loads(done.stdout)
