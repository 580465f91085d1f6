"""CSV and TSV, as Grafana, Kibana, Datadog, Splunk, CloudWatch and spreadsheets export logs.

Each row is handed on as a JSON envelope, which is then read like any other.
"""

import csv
from collections.abc import Callable
from typing import Any, NamedTuple

from etcdlogdoctor.formats import json_text
from etcdlogdoctor.formats.documents import holds_record
from etcdlogdoctor.formats.headers import starts_record
from etcdlogdoctor.formats.limits import MAX_TEXT
from etcdlogdoctor.formats.timestamps import parse_stamp
from etcdlogdoctor.patterns import lazy

# The names of columns, best first, in lower case and without "@", "_", "." and spaces.
_LINE = ("raw", "line", "log", "textpayload", "logmessage", "logentry", "message", "content", "body", "syslogmessage")
_ENVELOPE = {
    "timestamp": ("tsns", "timestamp", "time", "date", "datetime", "timegenerated", "timegenerated[utc]", "ts"),
    "pod": ("pod", "podname", "kubernetespodname", "k8spodname", "resourcelabelspodname"),
    "hostname": ("logstream", "logstreamname", "host", "hostname", "node", "nodename", "instance", "computer"),
    "container": (
        *("container", "containername", "kubernetescontainername", "resourcelabelscontainername"),
        *("syslogidentifier", "processname", "unit", "service"),
    ),
}
_DELIMITERS = ",;\t|"
_NAME = lazy(r"(?:[^\W\d]|[@#])[\w@.:/#()\[\] -]{0,100}|")
_PUNCTUATION = lazy(r"^_source\.|[@_. ]")
_PARSED = lazy(r"^(?:_source|jsonPayload|attributes|log_processed)\.|^@(?!timestamp)")
_QUOTED_JSON = lazy(r'(?:^|([,;\t]))"[^"]{0,300}\{""[\w@.]{1,40}"" ?:.*?(?:[^"]"([,;\t])|$)')
_HEADER_WITHIN = 20  # lines; a title or the query may stand above it
_MAX_ROW_LINES = 2000


class _Layout(NamedTuple):
    delimiter: str
    names: list[str]
    line: int | None  # the column with the log line; None if only its parsed fields were exported
    spares: list[int]  # other columns that may hold it
    envelope: dict[str, int]


class Tables:
    """Takes lines, and hands on an envelope for each row of a table, and every other line as it is."""

    def __init__(self, deliver: Callable[[int, str], None]) -> None:
        self._deliver = deliver
        self._layout: _Layout | None = None
        self._heading = ""  # a line of names, none of which is known as the log line's
        self._row: list[tuple[int, str]] = []  # while a cell goes on in the next line
        self._size = 0

    @property
    def is_idle(self) -> bool:
        return self._layout is None

    @property
    def is_waiting(self) -> bool:
        return bool(self._row)

    def add(self, number: int, line: str) -> None:
        if self._row:
            self._go_on(number, line)
            return
        if len(line) > MAX_TEXT:
            self._deliver(number, line)
            return
        if (self._layout or number <= _HEADER_WITHIN) and (layout := _headed_by(line, is_first=number == 1)):
            self._layout = layout
            return
        if self._layout is None and (number <= _HEADER_WITHIN or '{""' in line):
            self._layout = _guessed_from(line, self._heading)
        if number <= _HEADER_WITHIN and len(_names(line, _delimiter_of(line))) > 1:
            self._heading = line
        if self._layout is None or (line.startswith('{"') and self._layout.line != 0):
            self._deliver(number, line)
        else:
            self._row, self._size = [(number, line)], len(line)
            self._read_row()

    def flush(self) -> None:
        while self._row:
            self._give_up()

    def _go_on(self, number: int, line: str) -> None:
        self._row.append((number, line))
        self._size += len(line)
        if self._size > MAX_TEXT or len(self._row) > _MAX_ROW_LINES:
            self._give_up()
        elif '"' in line.replace('""', ""):
            self._read_row()

    def _read_row(self) -> None:
        assert self._layout
        try:
            cells = _cells("\n".join(line for _, line in self._row), self._layout.delimiter)
        except csv.Error as error:
            if "end of data" not in str(error):  # which only means that the cell goes on
                self._give_up()
            return
        if envelope := _envelope(cells, self._layout):
            self._deliver(self._row[0][0], json_text.compact(envelope))
            self._row = []
        else:
            self._give_up()

    def _give_up(self) -> None:
        """It is no row, or was cut. Its first line is read as text, and the last may be a row of its own."""
        (*lines, last), self._row = self._row, []
        for number, line in lines or [last]:
            self._deliver(number, line.replace('""', '"') if '{""' in line else line)
        if lines:
            self.add(*last)


def _cells(text: str, delimiter: str) -> list[str]:
    if len(text) > csv.field_size_limit():
        csv.field_size_limit(2 * MAX_TEXT)
    is_padded = f'{delimiter} "' in text.partition('"')[0] + '"'
    return next(csv.reader([text], delimiter=delimiter, skipinitialspace=is_padded, strict=True), [])


def _delimiter_of(heading: str) -> str:
    return max(_DELIMITERS, key=heading.count)


def _names(line: str, delimiter: str) -> list[str]:
    """Empty unless every cell could be the name of a column."""
    try:
        names = [cell.strip() for cell in _cells(line, delimiter)]
    except csv.Error:
        return []
    return names if all(map(_NAME.fullmatch, names)) else []


def _headed_by(line: str, *, is_first: bool) -> _Layout | None:
    if "{" in line or line[:1].isdigit():
        return None
    delimiter = _delimiter_of(line)
    names = _names(line, delimiter)
    layout = _layout(delimiter, names, _column(names, _LINE))
    has_message = layout.line is not None or any(_PARSED.sub("", name) == "msg" for name in names)
    is_sure = bool(layout.envelope) or (is_first and line != "MESSAGE")  # that is how the journal's export says it
    return layout if has_message and is_sure else None


def _guessed_from(row: str, heading: str) -> _Layout | None:
    """With no header, or with names that are not known, a row with a record in it shows where the log line is."""
    quoted = _QUOTED_JSON.search(row) if '{""' in row else None
    delimiter = (quoted[1] or quoted[2] or ",") if quoted else _delimiter_of(heading)
    names = _names(heading, delimiter)
    if not quoted and (len(names) < 2 or starts_record(row)):
        return None
    try:
        cells = _cells(row, delimiter)
    except csv.Error:
        return None
    line = max((at for at, cell in enumerate(cells) if holds_record(cell)), key=lambda at: len(cells[at]), default=None)
    if line is None or not (quoted or len(names) == len(cells)):
        return None
    layout = _layout(delimiter, names if len(names) == len(cells) else [""] * len(cells), line)
    if times := [at for at, cell in enumerate(cells) if at != line and parse_stamp(cell)]:
        layout.envelope.setdefault("timestamp", times[0])
    return layout if quoted or layout.envelope else None


def _layout(delimiter: str, names: list[str], line: int | None) -> _Layout:
    columns = {key: _column(names, known) for key, known in _ENVELOPE.items()}
    spares = [at for name in _LINE if (at := _column(names, (name,))) is not None]
    return _Layout(delimiter, names, line, spares, {key: at for key, at in columns.items() if at is not None})


def _column(names: list[str], known: tuple[str, ...]) -> int | None:
    plain = [_PUNCTUATION.sub("", name).lower() for name in names]
    return next((plain.index(name) for name in known if name in plain), None)


def _envelope(cells: list[str], layout: _Layout) -> dict[str, Any] | None:
    """None if the cells are no row of this table."""
    surplus = len(cells) - len(layout.names)
    if layout.line is not None and surplus > 0:  # a log line with delimiters in it and no quotes around it
        start, end = layout.line, layout.line + surplus + 1
        cells = [*cells[:start], layout.delimiter.join(cells[start:end]), *cells[end:]]
    elif surplus > 0 or len(cells) <= (layout.line or 0):
        return None
    row = {at: cell for at, cell in enumerate(cells) if cell.strip() not in ("", "-")}  # Kibana's empty cell is a dash
    envelope: dict[str, Any] = {key: row[at].strip('" ') for key, at in layout.envelope.items() if at in row}
    named = {_PARSED.sub("", layout.names[at]): cell for at, cell in row.items()}
    if isinstance(labels := json_text.whole(named.get("labels", "")), dict):
        envelope["labels"] = labels
    line = next((row[at] for at in (layout.line, *layout.spares) if at in row), "").strip(" ")
    if ("msg" in named or "caller" in named) and not holds_record(line):  # the shipper has parsed the record
        return {"msg": line, **named, **envelope}
    return {**envelope, "message": line}
