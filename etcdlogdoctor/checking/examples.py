"""Runs examples, and says where the result is not the one that they state."""

from collections.abc import Iterator
from io import BytesIO

from etcdlogdoctor.diagnosis import Diagnosis
from etcdlogdoctor.rulebook.model import Example, HarmlessKind, Rule, Rulebook
from etcdlogdoctor.scan.scanning import Scan
from etcdlogdoctor.sources import open_stream
from etcdlogdoctor.verdict.diagnose import diagnose
from etcdlogdoctor.verdict.policy import Policy

Entry = Rule | HarmlessKind


def diagnose_example(example: Example, rulebook: Rulebook, now: float) -> Diagnosis:
    scan = Scan(rulebook, now)
    scan.logs(open_stream(BytesIO(example.log.encode(errors="replace")), "example"))
    return diagnose(scan.outcomes, rulebook, Policy())


def failed_examples(entry: Entry, rulebook: Rulebook, now: float) -> Iterator[str]:
    for example in entry.examples:
        diagnosis = diagnose_example(example, rulebook, now)
        if isinstance(entry, Rule):
            problem = _rule_problem(example, entry, diagnosis)
        else:
            problem = _harmless_problem(example, entry, diagnosis)
        if problem:
            yield f"{example.place}: {problem}"


def _rule_problem(example: Example, rule: Rule, diagnosis: Diagnosis) -> str | None:
    own = [finding for finding in diagnosis.findings if finding.rule == rule.id]
    if not example.fires:
        return f"this example should be silent, but {rule.id} fires: {own[0].summary}" if own else None
    if not own:
        others = ", ".join(finding.rule for finding in diagnosis.findings)
        instead = f"It gives {others}." if others else "No rule does."
        return f"{rule.id} does not fire on this example. {instead} Check the phrase, 'when', 'from' and 'severity'."
    departures = [
        [
            f"{key} is {getattr(finding, key)}, not {value}"
            for key, value in example.expected.items()
            if getattr(finding, key) != value
        ]
        for finding in own
    ]
    return "; ".join(departures[0]) if all(departures) else None


def _harmless_problem(example: Example, kind: HarmlessKind, diagnosis: Diagnosis) -> str | None:
    is_counted = any(harmless.reason == kind.reason for harmless in diagnosis.harmless)
    if not example.fires:
        return "this example should be silent, but it is counted as harmless" if is_counted else None
    if diagnosis.unexplained:
        return f"this example has a line that nothing explains: {diagnosis.unexplained[0].message}"
    if not is_counted:
        return "this example is not counted as harmless. It must be a warning or worse that nothing else takes."
    return None
