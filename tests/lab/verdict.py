"""Running the product on logs, and comparing its report with a scenario's expectation."""

import json
import subprocess
import sys


def analyze(logs):
    """Return the JSON report and the exit status."""
    command = [sys.executable, "-m", "etcdlogdoctor", "analyze", "--format", "json", *logs]
    done = subprocess.run(command, capture_output=True, text=True, timeout=180)
    assert done.stdout, f"no report, exit status {done.returncode}: {done.stderr}"
    return json.loads(done.stdout), done.returncode


def mistakes(report, status, expected):
    """Every way in which a report departs from the content of an expected.json."""
    findings = [finding for finding in report["findings"] if finding["role"] != "advisory"]
    alarms = {finding["rule"] for finding in findings if is_alarm(finding)}
    wrong = []
    if expected["root"]:
        first = findings[0] if findings else {}
        if first.get("rule") not in expected["root"]:
            wrong.append(f"the first finding is {first.get('rule')}, not {' or '.join(expected['root'])}")
        for key in ("member", "resolved"):
            if key in expected and first.get(key) != expected[key]:
                wrong.append(f"its {key} is {first.get(key)}, not {expected[key]}")
        alarms &= set(expected["absent"])
    wrong += [f"false alarm: {rule}" for rule in sorted(alarms)]
    reported = {finding["rule"] for finding in findings}
    wrong += [f"missing: {rule}" for rule in expected["require"] if rule not in reported]
    if status not in ([expected["exit"]] if "exit" in expected else [0, 1]):
        wrong.append(f"exit status {status}")
    return wrong


def is_alarm(finding):
    # Whatever takes a member down also makes it unreachable, and the report may say so.
    follows = (finding["rule"], finding["role"]) == ("peer-unreachable", "consequence")
    return finding["severity"] != "info" and not finding["resolved"] and not follows
