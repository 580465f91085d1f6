"""What the user asked for: the gate, the ignores, the window of time and the member to restore from."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import NamedTuple

from msgspec import Struct, field

from etcdlogdoctor.diagnosis import FailOn, Finding, Platform, Severity

Bound = datetime | timedelta | None  # a duration counts back from the end of the log


class Ignore(Struct, frozen=True):
    rule: str
    member: str | None = None
    reason: str | None = None

    def covers(self, finding: Finding) -> bool:
        return finding.rule == self.rule and self.member in (None, finding.member, finding.member_id)


class Window(NamedTuple):
    since: float
    until: float

    def touches(self, start: float | None, end: float | None) -> bool:
        """What has no time cannot be shown to lie outside."""
        return (start is None or start <= self.until) and (end is None or end >= self.since)


class Policy(Struct, frozen=True):
    fail_on: FailOn = "error"
    include_resolved: bool = False
    ignores: tuple[Ignore, ...] = ()
    severities: Mapping[str, Severity] = field(default_factory=dict)
    expect_members: int | None = None
    platform: Platform | None = None
    since: Bound = None
    until: Bound = None
    config: str | None = None
    expect_spare: int | None = None
    survivor: str | None = None

    def window(self, end: float | None) -> Window:
        def seconds(bound: Bound, default: float) -> float:
            if isinstance(bound, timedelta):
                return default if end is None else end - bound.total_seconds()
            return bound.timestamp() if bound else default

        return Window(seconds(self.since, float("-inf")), seconds(self.until, float("inf")))
