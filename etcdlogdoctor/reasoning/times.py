"""Seconds, as the diagnosis gives them."""

from collections.abc import Iterable
from datetime import datetime

from etcdlogdoctor.diagnosis import Period
from etcdlogdoctor.formats.timestamps import as_datetime


def moment(seconds: float | None) -> datetime | None:
    return None if seconds is None else as_datetime(seconds)


def periods(spans: Iterable[tuple[float, float]]) -> tuple[Period, ...]:
    return tuple(Period(as_datetime(start), as_datetime(max(start, end))) for start, end in spans)
