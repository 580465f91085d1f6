"""When state was collected: as `date` prints it, and as bundles note it."""

from contextlib import suppress
from datetime import UTC, datetime

from etcdlogdoctor.patterns import lazy

_GO = lazy(r"(\d{4}-\d\d-\d\d [\d:.]+) ?([-+]\d{4})(?: \S+)?(?: m=\S+)?")  # must-gather's timestamp
_FORMS: tuple[str, ...] = ("%a %b %d %H:%M:%S UTC %Y", "%a %b %d %I:%M:%S %p UTC %Y", "%a %d %b %Y %I:%M:%S %p UTC")
_FORMS += ("%a %d %b %H:%M:%S UTC %Y", "%a, %d %b %Y %H:%M:%S %z")


def zoned_time(text: str) -> float | None:
    """Only a time that says its zone."""
    if go := _GO.fullmatch(text):
        text = go[1] + go[2]
    with suppress(ValueError, OverflowError):
        time = datetime.fromisoformat(text)
        return time.timestamp() if time.tzinfo else None
    for form in _FORMS:
        with suppress(ValueError, OverflowError):
            time = datetime.strptime(text, form)
            return time.replace(tzinfo=time.tzinfo or UTC).timestamp()
    return None
