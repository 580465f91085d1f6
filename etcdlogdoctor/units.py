"""Durations and sizes: as etcd writes them, and as people read them."""

import re
from itertools import dropwhile, filterfalse

from etcdlogdoctor.patterns import lazy

SECONDS = {"ns": 1e-9, "us": 1e-6, "µs": 1e-6, "μs": 1e-6, "ms": 1e-3, "s": 1.0, "m": 60.0, "h": 3600.0, "d": 86400.0}
BYTES = {"B": 1} | {
    prefix + suffix: base**power
    for power, prefix in enumerate("KMGT", 1)
    for suffix, base in (("B", 1000), ("iB", 1024))
}

_PART = r"(\d{1,18}(?:\.\d{1,18})?)(ns|[uµμm]s|[smhd])"
DURATION = lazy(f"(?:{_PART}){{1,4}}")
_PARTS = lazy(_PART)
_NUMBER = lazy(r"-?\d{1,20}(?:\.\d{1,20})?")
_SIZE = lazy(r"(\d{1,18}(?:\.\d{1,18})?) ?([kKMGT]?i?B)")


class Seconds(float):
    def __str__(self) -> str:
        if abs(self) < 0.9995:
            return f"{self * 1000:.0f}ms"
        if abs(self) < 59.95:
            return f"{self:.1f}".removesuffix(".0") + "s"
        minutes, seconds = divmod(round(abs(self)), 60)
        hours, minutes = divmod(minutes, 60)
        days, hours = divmod(hours, 24)
        parts = list(dropwhile(_is_zero, (f"{days}d", f"{hours}h", f"{minutes}m", f"{seconds}s")))
        return "".join(filterfalse(_is_zero, parts[:2]))


def _is_zero(part: str) -> bool:
    return part[0] == "0"


class Bytes(float):
    def __str__(self) -> str:
        unit = next((unit for unit in ("TiB", "GiB", "MiB", "KiB") if self >= BYTES[unit]), "B")
        return f"{self / BYTES[unit]:.1f}".removesuffix(".0") + f" {unit}"


class Share(float):
    def __str__(self) -> str:
        return f"{self:.0%}"


def duration(text: str) -> Seconds | None:
    """Read a Go duration such as 1m2.5s."""
    if single := _PARTS.fullmatch(text):
        return Seconds(float(single[1]) * SECONDS[single[2]])
    if not DURATION.fullmatch(text):
        return None
    return Seconds(sum(float(amount) * SECONDS[unit] for amount, unit in _PARTS.findall(text)))


def quantity(value: object) -> float | None:
    """The number, duration or size that a value spells."""
    if not isinstance(value, str):
        return value if isinstance(value, int | float) and not isinstance(value, bool) else None
    if not value[:2].lstrip("-")[:1].isdigit():
        return None
    if value.endswith("B") and (size := _SIZE.fullmatch(value)):
        return Bytes(float(size[1]) * BYTES.get(size[2].replace("k", "K"), 1))
    return float(value) if value[-1:].isdigit() and _NUMBER.fullmatch(value) else duration(value)


def release(value: object) -> tuple[int, ...] | None:
    """The numbers of a version such as 3.5.13-k3s1."""
    found = re.match(r"v?(\d{1,4})\.(\d{1,4})\.(\d{1,4})", str(value))
    return tuple(map(int, found.groups())) if found else None
