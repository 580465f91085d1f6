"""One JSON event a line. Each function returns whole lines, newline included."""

from etcdlogdoctor.diagnosis import Diagnosis, Finding, as_json
from etcdlogdoctor.reports import Change
from etcdlogdoctor.reports.json import dumps


def render(diagnosis: Diagnosis, *, verbose: bool = False) -> str:
    opened = [change_line("opened", finding) for finding in diagnosis.findings]
    resolved = [change_line("resolved", finding) for finding in diagnosis.findings if finding.resolved]
    return "".join([*opened, *resolved, report_line(diagnosis)])


def change_line(event: Change, finding: Finding) -> str:
    return dumps({"event": event, "finding": as_json(finding)})


def report_line(diagnosis: Diagnosis) -> str:
    return dumps({"event": "report", "report": diagnosis.to_dict()})
