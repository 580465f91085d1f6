"""Seconds, as the diagnosis gives them."""

from collections.abc import Iterable
from datetime import datetime

from etcdlogdoctor.diagnosis import Period
from etcdlogdoctor.formats.timestamps import as_datetime
from etcdlogdoctor.model.times import known


def moment(seconds: float | None) -> datetime | None:
    return as_datetime(seconds) if seconds is not None and known(seconds) is not None else None


def periods(spans: Iterable[tuple[float, float]]) -> tuple[Period, ...]:
    timed = ((start, end) for start, end in spans if known(start) and known(end))
    return tuple(Period(as_datetime(start), as_datetime(max(start, end))) for start, end in timed)
