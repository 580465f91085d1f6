"""Proves rules: their examples go through the real reader, and their fixes are audited."""

from collections.abc import Iterable, Iterator
from io import BytesIO

from etcdlogdoctor.diagnosis import Finding
from etcdlogdoctor.reasoning.diagnose import diagnose
from etcdlogdoctor.reasoning.policy import Policy
from etcdlogdoctor.remedies import safety_problems
from etcdlogdoctor.rulebook.model import Example, Rule, Rulebook
from etcdlogdoctor.scan.scanning import Scan
from etcdlogdoctor.sources import open_stream


def problems_of(rules: Iterable[Rule], rulebook: Rulebook, now: float) -> Iterator[str]:
    scan = Scan(rulebook, now)
    for rule in rules:
        yield from (f"{rule.place}: {problem}" for problem in safety_problems(rule, rulebook))
        for example in rule.examples:
            scan.outcomes.clear()
            scan.logs(open_stream(BytesIO(example.log.encode(errors="replace")), "example"))
            findings = diagnose(scan.outcomes, rulebook, Policy()).findings
            if problem := _departure(example, rule, findings):
                yield f"{example.place}: {problem}"


def _departure(example: Example, rule: Rule, findings: tuple[Finding, ...]) -> str | None:
    own = [finding for finding in findings if finding.rule == rule.id]
    if not example.fires:
        return f"this example should be silent, but {rule.id} fires: {own[0].summary}" if own else None
    if not own:
        instead = f"It gives {', '.join(finding.rule for finding in findings)}." if findings else "No rule does."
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
