"""Run scenarios and keep their logs: python -m tests.lab.capture OUT [SCENARIO...]"""

import argparse
import json
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.lab.binaries import find_etcd
from tests.lab.scenarios import SCENARIOS
from tests.lab.waiting import LabError


def capture(scenario, etcd, out):
    """Write OUT/<scenario>-<version>/, and say whether that went without an error."""
    folder = out / f"{scenario.name}-{etcd.version}"
    if reason := scenario.reason_to_skip(etcd):
        print(f"skipped {folder.name}: {reason}", flush=True)
        return True
    shutil.rmtree(folder, ignore_errors=True)
    try:
        with scenario.run(etcd, folder) as incident:
            (folder / "expected.json").write_text(json.dumps(incident.expected, indent=2) + "\n")
    except LabError as error:
        print(f"FAILED {folder.name}: {error}", file=sys.stderr, flush=True)
        return False
    print(f"wrote {folder}", flush=True)
    return True


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.lab.capture", epilog=f"Scenarios: {', '.join(SCENARIOS)}")
    parser.add_argument("out", type=Path, help="folder that gets one folder of logs for each scenario")
    parser.add_argument("scenarios", nargs="*", help="default: all")
    parser.add_argument("--jobs", type=int, default=2, help="clusters to run at once (default: 2)")
    arguments = parser.parse_intermixed_args()
    if unknown := [name for name in arguments.scenarios if name not in SCENARIOS]:
        parser.error(f"no scenario named {', '.join(unknown)}; --help lists them")
    if arguments.jobs < 1:
        parser.error("--jobs must be at least 1")
    try:
        etcd = find_etcd()
    except LabError as error:
        parser.exit(2, f"{error}\n")

    chosen = [SCENARIOS[name] for name in dict.fromkeys(arguments.scenarios or SCENARIOS)]
    with ThreadPoolExecutor(arguments.jobs) as pool:
        results = list(pool.map(lambda one: capture(one, etcd, arguments.out), [s for s in chosen if not s.timing]))
    results += [capture(scenario, etcd, arguments.out) for scenario in chosen if scenario.timing]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
