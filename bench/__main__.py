"""Prints the table of docs/performance.md. Needs a Unix, jq, xz and eight times the size of a log on the disk."""

import argparse
import compileall
import json
import os
import shlex
import shutil
import statistics
import subprocess
import sys
import time
import zlib
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

import etcdlogdoctor
from bench import logs

PYTHON = shlex.quote(sys.executable)
DOCTOR = f"{PYTHON} -m etcdlogdoctor analyze --fail-on never"
USERS_RULE = """{title: A request took over a second, severity: info, match: [{text: took too long, when: took > 1s}],
why: It is only here to be measured., fix: [{procedure: verify}], examples: [{fires: a}, {silent: b}]}"""
ROTATED_BYTES, SMALL_BYTES = 20_000, 50_000
SHORT_ROUNDS = 5  # times as many for a run that is mostly start-up


class Run(NamedTuple):
    command: str
    log: str = ""  # the folder or file of ours that it reads


class Row(NamedTuple):
    title: str
    run: Run
    yardstick: str
    goal: float


class Cost(NamedTuple):
    seconds: float
    processor: float  # of all its processes
    mebibytes: float  # the peak of the largest one


def doctor(log: str, options: str = "") -> Run:
    return Run(f"{DOCTOR} {options} {log}", log)


def table(must_gather: Path | None) -> tuple[dict[str, Row], dict[str, Run]]:
    """The rows by name, and the yardsticks."""
    goals = {"busy": 0.6, "cri": 0.6, "journal": 0.3, "sorted": 0.8, "docker": 0.8, "export": 0.8, "text": 1.2}
    rows = {name: Row(f"`{name}`", doctor(name), "jq", goal) for name, goal in (goals | {"outage": 1.5}).items()}
    rows["pipe"] = Row("`busy` through a pipe", Run(f"cat busy/etcd.log | {DOCTOR}", "busy"), "jq", 0.7)
    rows["rule"] = Row("`busy` with a rule on slow requests", doctor("busy", "--rules mine.yaml"), "jq", 1.2)
    rows["rotated"] = Row("2,000 rotated files", doctor("rotated-2000"), "200 files", 10)
    rows["small"] = Row("A 50 KB log", doctor("small"), "the imports", 2.5)
    yardsticks = {
        "jq": Run("jq -r 'select(.level!=\"info\")|.msg' busy/etcd.log | sort | uniq -c", "busy"),
        "200 files": doctor("rotated-200"),
        "the imports": Run(f"{PYTHON} -c 'import typer, rich.console, orjson, yaml'"),
    }
    if must_gather:
        archive = shlex.quote(str(must_gather.resolve()))
        rows["must-gather"] = Row("A must-gather", Run(f"{DOCTOR} {archive}"), "xz", 8)
        yardsticks["xz"] = Run(f"xz -dc {archive}")
    return rows, yardsticks


def prepare(log: str, size: int) -> None:
    """Writes the log unless it is there. Its counts come last, and so show that it is whole."""
    if not (counts := Path(f"{log}.json")).exists():
        Path(log).mkdir(exist_ok=True)
        kind, _, files = log.partition("-")
        size = {"rotated": ROTATED_BYTES, "small": SMALL_BYTES}.get(kind, size)
        written = logs.write_log(Path(log, "etcd.log"), log if log in logs.PROFILES else "busy", size, int(files or 1))
        counts.write_text(json.dumps(written))


def check_counts(run: Run) -> None:
    cost(Run(f"{run.command} --report json:report.json"))
    written = Counter(json.loads(Path(f"{run.log}.json").read_text()))
    report = json.loads(Path("report.json").read_text())
    found = Counter[str]()
    for finding in report["findings"]:
        found[finding["rule"]] += finding["count"]
    expected = {
        "member-removed": 1,
        "slow-disk": written["slow fdatasync"],
        "slow-requests": written["apply request took too long"] + written["request stats"],
        "peer-unreachable": written["prober detected unhealthy status"],
    }
    if report["input"]["records"] != written.total() or any(found[rule] != count for rule, count in expected.items()):
        sys.exit(f"{run.log}: {report['input']['records']} records and {found} are not what was written, {written}")


def cost(run: Run) -> Cost:
    began = time.perf_counter()
    process = subprocess.Popen(run.command, shell=True, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - began
    if status:
        sys.exit(f"failed: {run.command}")
    mebibytes = usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10)
    return Cost(seconds, usage.ru_utime + usage.ru_stime, mebibytes)


def medians(runs: dict[str, Run], rounds: int) -> dict[str, Cost]:
    """The commands take turns, so that a change in the machine's pace touches them all alike."""
    turns = [*runs, *[name for name in runs if name in ("small", "the imports")] * (SHORT_ROUNDS - 1)]
    costs: dict[str, list[Cost]] = {name: [] for name in runs}
    for name in turns * rounds:
        costs[name].append(cost(runs[name]))
    return {name: Cost(*map(statistics.median, zip(*own, strict=True))) for name, own in costs.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", help=f"by default all: {', '.join(table(Path())[0])}")
    parser.add_argument("--megabytes", type=int, default=200)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--must-gather", type=Path, help="a .tar.xz to measure too")
    parser.add_argument("--folder", type=Path, default=Path(".bench"), help="where the logs are kept between runs")
    options = parser.parse_args()
    rows, yardsticks = table(options.must_gather)
    if unknown := set(options.rows) - rows.keys():
        parser.error(f"no such row: {', '.join(sorted(unknown))}. must-gather needs --must-gather.")
    if missing := [tool for tool in ("jq", "xz") if not shutil.which(tool)]:
        sys.exit(f"install {' and '.join(missing)} first (on Debian: apt-get install jq xz-utils)")
    rows = {name: rows[name] for name in options.rows or rows}
    runs = {row.yardstick: yardsticks[row.yardstick] for row in rows.values()}
    runs |= {name: row.run for name, row in rows.items()}

    package = Path(etcdlogdoctor.__file__).resolve().parent
    compileall.compile_dir(package, quiet=1)
    folder = options.folder.resolve() / f"{options.megabytes}-{zlib.crc32(Path(logs.__file__).read_bytes()):08x}"
    folder.mkdir(parents=True, exist_ok=True)
    os.chdir(folder)
    os.environ |= {"XDG_CACHE_HOME": str(folder), "PYTHONPATH": str(package.parent)}
    needed = sorted({run.log for run in runs.values() if run.log})
    with ProcessPoolExecutor() as pool:
        list(pool.map(prepare, needed, [options.megabytes * 10**6] * len(needed)))
    Path("mine.yaml").write_text(USERS_RULE)
    for run in runs.values():
        if run.log and DOCTOR in run.command:
            check_counts(run)  # which also fills the rule cache
    print_table(rows, medians(runs, options.rounds))


def print_table(rows: dict[str, Row], costs: dict[str, Cost]) -> None:
    print("| Input | Seconds | CPU seconds | Peak MiB | Yardstick | Times that | Goal |\n|---|---|---|---|---|---|---|")
    for name, row in rows.items():
        own, base = costs[name], costs[row.yardstick]
        cells = [row.title, f"{own.seconds:.2f}", f"{own.processor:.2f}", f"{own.mebibytes:.0f}"]
        cells += [f"{row.yardstick}, {base.seconds:.2f} s", f"{own.seconds / base.seconds:.2f}", f"{row.goal:g}"]
        print(f"| {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
