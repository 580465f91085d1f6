"""Counts, times, durations and sizes in words. Nothing here depends on the locale or the time zone."""

from collections.abc import Sequence
from datetime import datetime

from etcdlogdoctor.diagnosis import Input

_MAX_NAMES = 7


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(names: Sequence[str]) -> str:
    return (
        ", ".join(names)
        if len(names) <= _MAX_NAMES
        else f"{', '.join(names[:_MAX_NAMES])} and {len(names) - _MAX_NAMES} more"
    )


def duration(seconds: float) -> str:
    if seconds < 0.9995:
        return f"{seconds * 1000:.0f}ms"
    if seconds < 60:
        return f"{seconds:.1f}s".replace(".0s", "s")
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes}m{rest:02}s" if minutes < 60 else f"{minutes // 60}h{minutes % 60:02}m"


def size(count: float) -> str:
    for unit in ("B", "KiB", "MiB"):
        if count < 1024:
            return f"{count:.0f} {unit}"
        count /= 1024
    return f"{count:.1f} GiB"


def clock(time: datetime | None, read: Input) -> str:
    """A time of day, with the date when the input covers more than one."""
    if time is None:
        return ""
    one_day = not (read.first and read.last) or read.first.date() == read.last.date()
    return f"{time:%H:%M:%S}" if one_day else f"{time:%m-%d %H:%M:%S}"


def span(first: datetime, last: datetime) -> str:
    start = f"{first.date()} {first:%H:%M:%S}"
    end = f"{last.date()} {last:%H:%M:%S}"
    if start == end:
        return f"{start} UTC"
    return f"{start} to {end.removeprefix(f'{first.date()} ')} UTC"


def one_line(text: str, limit: int | None = None) -> str:
    text = " ".join(text.split())
    return text if limit is None or len(text) <= limit else text[: limit - 3].rstrip() + "..."
