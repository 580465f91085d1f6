"""Every way of writing a time, read without the locale or the zone of this machine."""

from datetime import UTC, datetime
from functools import lru_cache
from typing import NamedTuple

from etcdlogdoctor.patterns import lazy

_CLOCK = r"\d\d:\d\d:\d\d(?>[.,]\d{1,9}+)?+"
FULL = rf"\d{{4}}[-/]\d\d[-/]\d\d[T ]{_CLOCK}(?:Z| ?[+-]\d\d:?\d\d| UTC)?"
YEARLESS = rf"(?:[^\W\d_][^\s\d:]{{1,9}}| ?\d{{1,2}} ?[月월]) {{1,2}}\d{{1,2}} {_CLOCK}|\d\d-\d\d {_CLOCK}"
ANY = rf"(?:{FULL}|{YEARLESS})"

ZEROS = bytes.maketrans(b"123456789", b"000000000")  # leaves the shape of a time
PLACEHOLDER_YEAR = 1972  # a leap year, so that every day exists in it

_MONTH_NAMES = (
    "jan ene gen sty led oca tam янв січ",
    "feb fév fev lut úno şub hel фев лют",
    "mar mär mrz mrt maa bře már мар бер",
    "apr avr abr kwi dub nis huh ápr апр кві",
    "may mai mag mei maj kvě tou máj мая май тра",
    "jun juin giu cze čen haz kes jún июн чер",
    "jul juil lug lip čec tem hei júl июл лип",
    "aug aoû ago sie srp ağu elo agu авг сер",
    "sep set wrz zář eyl syy sze сен вер",
    "oct okt ott out paź říj eki lok окт жов",
    "nov lis kas marr ноя лис",
    "dec déc dez dic gru pro ara jou des дек гру",
)
_MONTHS = {name: month for month, names in enumerate(_MONTH_NAMES, 1) for name in names.split()}
_FULL = lazy(rf"(\d{{4}}[-/]\d\d[-/]\d\d[T ]{_CLOCK}) ?(Z|[+-]\d\d:?\d\d|UTC)?")
_YEARLESS = lazy(rf" ?(\d\d?(?=\d\d |\D)|[^\s\d]+)[- 月월]*(\d\d?) ({_CLOCK})")
_KIBANA = lazy(rf"(\w{{3}}) (\d\d?), (\d{{4}}) @ ({_CLOCK})")


class Stamp(NamedTuple):
    seconds: float  # as if UTC when there is no zone, and in PLACEHOLDER_YEAR when there is no year
    has_zone: bool = True
    has_year: bool = True


def parse_stamp(value: object) -> Stamp | None:
    if isinstance(value, int | float):
        return _epoch(value)
    if not isinstance(value, str):
        return None
    try:
        if found := _FULL.match(value):
            zone = "Z" if found[2] in (None, "UTC") else found[2]
            seconds = datetime.fromisoformat(found[1].replace("/", "-") + zone).timestamp()
            return Stamp(seconds, found[2] is not None) if 0 < seconds < 1e11 else None
        if found := _YEARLESS.match(value):
            name = found[1].lower()
            month = int(name) if name.isdigit() else _MONTHS.get(name[:4]) or _MONTHS.get(name[:3], 0)
            moment = datetime.fromisoformat(f"{PLACEHOLDER_YEAR}-{month:02}-{int(found[2]):02}T{found[3]}Z")
            return Stamp(moment.timestamp(), has_zone=False, has_year=False)
        if found := _KIBANA.match(value):
            return parse_stamp(f"{found[3]}-{_MONTHS.get(found[1].lower(), 0):02}-{int(found[2]):02} {found[4]}")
        return _epoch(float(value))
    except (ValueError, OverflowError):
        return None


def _epoch(number: float) -> Stamp | None:
    """Seconds, milliseconds, microseconds or nanoseconds: only one of them gives a plausible year."""
    units = (unit for unit in (1, 1e3, 1e6, 1e9) if 1e9 * unit <= number < 1e10 * unit)
    return next((Stamp(round(number / unit, 6)) for unit in units), None)


def near(yearless: float, anchor: float) -> float:
    """The time with that month, day and clock that is nearest to the anchor."""
    day, clock = divmod(yearless, 86400)
    return _nearest_day(day * 86400, anchor // 86400 * 86400) + clock


@lru_cache(maxsize=256)
def _nearest_day(yearless: float, anchor: float) -> float:
    moment, year = as_datetime(yearless), as_datetime(anchor).year
    day = moment - moment.replace(day=1)  # counted from the first, since 29 February may not exist
    candidates = ((moment.replace(year=year + shift, day=1) + day).timestamp() for shift in (-1, 0, 1))
    return min(candidates, key=lambda candidate: abs(candidate - anchor))


def as_datetime(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)
