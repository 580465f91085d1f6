"""Prints the table of docs/performance.md. Needs a Unix, jq, ripgrep, gzip and about 3 GB of temporary space."""

import argparse
import compileall
import json
import os
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import etcdlogdoctor
from bench.logs import PROFILES, write_log

PYTHON = shlex.quote(sys.executable)
DOCTOR = f"{PYTHON} -m etcdlogdoctor analyze --fail-on never"
EXTRA_RULE = """{{title: t, severity: error, match: "no log says {number} this", why: w, fix: [{{procedure: verify}}],
examples: [{{fires: a}}, {{silent: b}}]}}"""


class Cost(NamedTuple):
    seconds: float
    mebibytes: float  # the peak of the largest process


def cost(command: str) -> Cost:
    began = time.perf_counter()
    process = subprocess.Popen(command, shell=True, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"failed: {command}")
    return Cost(time.perf_counter() - began, usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10))


def medians(commands: dict[str, str], rounds: int) -> dict[str, Cost]:
    """The commands take turns, so that a change in the machine's pace touches them all alike."""
    runs = [{name: cost(command) for name, command in commands.items()} for _ in range(rounds)]
    return {
        name: Cost(statistics.median(run[name].seconds for run in runs), max(run[name].mebibytes for run in runs))
        for name in commands
    }


def check_counts(log: Path, written: Counter[str]) -> None:
    report = json.loads(subprocess.check_output(f"{DOCTOR} --format json {log}", shell=True))
    counts = {finding["rule"]: finding["count"] for finding in report["findings"]}
    found = report["input"]["records"], counts["member-removed"], counts["slow-disk"], counts["slow-requests"]
    slow = written["apply request took too long"] + written["request stats"]
    if found != (written.total(), 1, written["slow fdatasync"], slow):
        sys.exit(f"{log}: the counts {found} are not those that were written")


def prepare(megabytes: int) -> None:
    for profile in PROFILES:
        log = Path(f"{profile}.log")
        check_counts(log, write_log(log, profile, megabytes * 10**6))
    write_log(Path("small.log"), "busy", 50_000)
    write_log(Path("large.log"), "busy", megabytes * 10**7)
    subprocess.run(["gzip", "-k", "busy.log"], check=True)
    Path("extra").mkdir()
    for number in range(500):
        Path(f"extra/rule-{number}.yaml").write_text(EXTRA_RULE.format(number=number))
    cost(f"{DOCTOR} --rules extra small.log")  # fills the rule cache


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--megabytes", type=int, default=200)
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    if missing := [tool for tool in ("jq", "rg", "gzip") if not shutil.which(tool)]:
        sys.exit(f"install {' and '.join(missing)} first (on Debian: apt-get install jq ripgrep gzip)")
    compileall.compile_dir(Path(etcdlogdoctor.__file__).parent, quiet=1)

    jq = "jq: count the warnings of `busy`"
    commands = {
        jq: "jq -r 'select(.level!=\"info\")|.msg' busy.log | sort | uniq -c",
        "ripgrep: count one string in `busy`": "rg -c 'took too long' busy.log",
        **{f"`{profile}`": f"{DOCTOR} {profile}.log" for profile in PROFILES},
        "`busy` through a pipe": f"cat busy.log | {DOCTOR}",
        "`busy` gzipped": f"{DOCTOR} busy.log.gz",
        "`busy` with 500 more rules": f"{DOCTOR} --rules extra busy.log",
        "`busy` on one core": f"{DOCTOR} --jobs 1 busy.log",
    }
    small = {"imports": f"{PYTHON} -c 'import typer, rich.console, orjson, yaml'", "small": f"{DOCTOR} small.log"}
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ["XDG_CACHE_HOME"] = folder
        prepare(options.megabytes)
        costs = medians(commands, options.rounds) | {"`busy`, ten times as long": cost(f"{DOCTOR} large.log")}
        imports, whole = medians(small, 4 * options.rounds).values()

    print(f"| {options.megabytes} MB | Seconds | Times jq | Peak MiB |\n|---|---|---|---|")
    for name, own in costs.items():
        print(f"| {name} | {own.seconds:.2f} | {own.seconds / costs[jq].seconds:.2f} | {own.mebibytes:.0f} |")
    ratio = whole.seconds / imports.seconds
    print(
        f"\nA 50 KB log takes {whole.seconds:.2f} s, {ratio:.1f} times the {imports.seconds:.2f} s of the bare imports."
    )


if __name__ == "__main__":
    main()
