"""What is news in the latest diagnosis of a stream."""

from collections.abc import Iterator
from dataclasses import replace

from etcdlogdoctor.diagnosis import RANK, Diagnosis, Finding
from etcdlogdoctor.reports import Change


class Changes:
    """Remembers what was announced, so that nothing is said twice. It holds no more than the diagnosis does."""

    def __init__(self) -> None:
        self._told: dict[str, Finding] = {}  # the open ones by their id in the diagnosis, each as last announced
        self._over: set[tuple[object, ...]] = set()

    def since_last(self, diagnosis: Diagnosis) -> Iterator[tuple[Change, Finding]]:
        # A finding that recurs passes its id on to the newer one, and is itself old news.
        current = {one.id: one for one in diagnosis.findings if one.role != "advisory" and not self._was_told(one)}
        gone = {key: self._told.pop(key) for key in list(self._told) if key not in current}
        for key, finding in current.items():
            told = self._told.get(key) or _under_earlier_id(finding, gone)
            matters = finding.severity != "info" or key in diagnosis.gate.tripped_by
            news = list(_news(told, finding, matters=matters))
            self._told.pop(key, None)
            if (latest := news[-1][1] if news else told) and not latest.resolved:
                self._told[key] = latest
            self._over |= {_identity(finding) for change, _ in news if change == "resolved"}
            yield from news
        for told in gone.values():
            yield "resolved", _withdrawn(told)

    def _was_told(self, finding: Finding) -> bool:
        return finding.resolved and _identity(finding) in self._over


def _identity(finding: Finding) -> tuple[object, ...]:
    return finding.rule, finding.first_seen or finding.id


def _news(told: Finding | None, finding: Finding, *, matters: bool) -> Iterator[tuple[Change, Finding]]:
    if told:
        finding = replace(finding, id=told.id)  # a reader pairs the events by id
        if finding.resolved:
            yield "resolved", finding
        elif not matters:
            yield "resolved", _withdrawn(finding)
        elif RANK[finding.severity] > RANK[told.severity]:
            yield "escalated", finding
    elif matters:
        yield "opened", finding
        if finding.resolved:
            yield "resolved", finding


def _withdrawn(finding: Finding) -> Finding:
    return replace(finding, resolved=True, resolution="withdrawn: with the later lines it no longer counts")


def _under_earlier_id(finding: Finding, gone: dict[str, Finding]) -> Finding | None:
    """A finding's id changes when a later line names its member."""
    for key, told in gone.items():
        if told.rule == finding.rule and told.member_id in (None, finding.member_id):
            return gone.pop(key)
    return None
