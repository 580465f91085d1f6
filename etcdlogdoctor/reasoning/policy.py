"""What the user asked for: the gate, the ignores and the window of time."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from etcdlogdoctor.diagnosis import FailOn, Finding, Platform, Severity

Bound = datetime | timedelta | None  # a duration counts back from the end of the log


@dataclass(frozen=True)
class Ignore:
    rule: str
    member: str | None = None
    reason: str | None = None

    def covers(self, finding: Finding) -> bool:
        return finding.rule == self.rule and self.member in (None, finding.member, finding.member_id)


@dataclass(frozen=True)
class Policy:
    fail_on: FailOn = "error"
    include_resolved: bool = False
    ignores: tuple[Ignore, ...] = ()
    severities: Mapping[str, Severity] = field(default_factory=dict)
    expect_members: int | None = None
    platform: Platform | None = None
    since: Bound = None
    until: Bound = None
    config: str | None = None

    def window(self, end: float | None) -> tuple[float, float]:
        def seconds(bound: Bound, default: float) -> float:
            if isinstance(bound, timedelta):
                return default if end is None else end - bound.total_seconds()
            return bound.timestamp() if bound else default

        return seconds(self.since, float("-inf")), seconds(self.until, float("inf"))
