"""Lays out lines for a terminal. Text is never read as markup, and only prose is wrapped, between words."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from math import ceil
from typing import TYPE_CHECKING, TypeAlias

from msgspec import Struct

from etcdlogdoctor.words import one_line

if TYPE_CHECKING:
    from rich.console import Console

Span = tuple[str, str]  # text and style

PIPE_WIDTH = 80
MAX_WIDTH = 100
STYLES = {
    "failing": "bold red",
    "degraded": "bold yellow",
    "recovered": "bold green",
    "ok": "bold green",
    "unknown": "bold magenta",
    "critical": "bold red",
    "error": "red",
    "warning": "yellow",
    "info": "dim",
}


class Plain(Struct):
    """Collects text for a pipe or a file, which need no rich: loading it takes longer than reading a small log."""

    encoding: str = "utf-8"
    text: str = ""


Device: TypeAlias = "Console | Plain"


class Screen:
    def __init__(self, console: Device, widest_label: str = "") -> None:
        self._console, self._widest_label = console, widest_label
        self._lines: list[Sequence[Span]] = []
        self._first_command: int | None = None  # the row on which it ends
        self.margin = max(len(widest_label), len("CAUTION")) + 2
        self.width = PIPE_WIDTH
        if not isinstance(console, Plain) and console.is_terminal:
            self.width = min(console.width, MAX_WIDTH)
        self.unicode = console.encoding.startswith("utf")

    def part(self) -> "Screen":
        """An empty screen of the same kind, to be measured and then added to this one."""
        return Screen(self._console, self._widest_label)

    @property
    def rows(self) -> int:
        """As a terminal shows them, which folds a line that is too long."""
        return sum(ceil(_width(spans) / self.width) or 1 for spans in self._lines)

    @property
    def rows_to_first_command(self) -> int:
        return self._first_command or self.rows

    def add(self, *parts: "Screen") -> None:
        for part in parts:
            self._lines += part._lines

    def add_what_fits(self, parts: Iterable["Screen"], *, rows: int | None) -> list["Screen"]:
        """Adds parts while this screen stays within the rows. Returns the others."""
        left = []
        for part in parts:
            if rows is None or self.rows + part.rows <= rows:
                self.add(part)
            else:
                left.append(part)
        return left

    def row(self, label: str, text: str, style: str = "", *, tag: str = "") -> None:
        self.paragraph(text, style, lead=[(label.ljust(self.margin), "bold")], tag=tag)

    def line(self, *spans: Span) -> None:
        """One line, however long."""
        self._lines.append(spans)

    def paragraph(
        self, text: str, style: str = "", *, lead: Sequence[Span] = (), indent: int | None = None, tag: str = ""
    ) -> None:
        """Prose that wraps under its first word, or at the indent. The tag ends it, at the right edge."""
        indent = _width(lead) if indent is None else indent
        if indent < _width(lead) > self.width - 24:  # a long lead, such as a path, gets a line of its own
            self.line(*lead[:-1], (lead[-1][0].rstrip(), lead[-1][1]))
            lead = [(" " * indent, "")]
        for row in _wrap(text, max(self.width - indent, 24), taken=_width(lead) - indent):
            self.line(*lead, (row, style))
            lead = [(" " * indent, "")]
        if tag := one_line(tag):
            last = self._lines.pop() if _width(self._lines[-1]) + 2 + cell_len(tag) <= self.width else ()
            self.line(*last, (" " * (self.width - _width(last) - cell_len(tag)) + tag, "dim"))

    def indented(self, indent: int, text: str, style: str = "") -> None:
        self.paragraph(text, style, lead=[(" " * indent, "")])

    def verbatim(self, indent: int, text: str, style: str = "") -> None:
        for row in text.rstrip("\n").split("\n"):
            self.line((" " * indent, ""), (row, style))

    def command(self, indent: int, text: str) -> None:
        self.verbatim(indent, text, "cyan")
        self._first_command = self._first_command or self.rows

    def caution(self, text: str) -> None:
        self.paragraph(text, "yellow", lead=[("CAUTION".ljust(self.margin), "bold yellow")])

    def heading(self, text: str) -> None:
        self.gap()
        self.paragraph(text, "bold")

    def table(self, columns: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
        for index, text in enumerate(_in_columns([columns, *rows])):
            self.line((f"  {text}", "" if index else "dim"))

    def aligned(self, label: str, rows: Sequence[Sequence[str]]) -> None:
        for index, text in enumerate(_in_columns(rows)):
            self.line((("" if index else label).ljust(self.margin), "bold"), (text, ""))

    def gap(self) -> None:
        self._lines.append([])

    def show(self) -> None:
        encoding = self._console.encoding
        for spans in _with_single_gaps(self._lines):
            encodable = ((text.encode(encoding, "backslashreplace").decode(encoding), style) for text, style in spans)
            if isinstance(self._console, Plain):
                self._console.text += "".join(text for text, _ in encodable) + "\n"
            else:
                from rich.text import Text

                self._console.print(Text.assemble(*encodable), soft_wrap=True)


def cell_len(text: str) -> int:
    if text.isascii() or text.strip() == "└":
        return len(text)
    from rich import cells

    return cells.cell_len(text)


def _width(spans: Sequence[Span]) -> int:
    return sum(cell_len(text) for text, _ in spans)


def _in_columns(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    cells = [[one_line(cell) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        yield "  ".join(cell + " " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)).rstrip()


def _with_single_gaps(lines: Sequence[Sequence[Span]]) -> Iterator[Sequence[Span]]:
    """None at the start or the end, and never two in a row."""
    paragraphs = (group for is_text, group in groupby(lines, key=bool) if is_text)
    for index, paragraph in enumerate(paragraphs):
        yield from [[]] if index else []
        yield from paragraph


def _wrap(text: str, width: int, taken: int) -> list[str]:
    rows = [""]
    for word in _words(text):
        if rows[-1] and cell_len(rows[-1]) + 1 + cell_len(word) > width - (taken if len(rows) == 1 else 0):
            rows.append("")
        rows[-1] += f" {word}" if rows[-1] else word
    return rows


def _words(text: str) -> list[str]:
    """A `command in backticks` counts as one word."""
    words: list[str] = []
    paired = text.count("`") % 2 == 0
    for word in text.split():
        if paired and words and words[-1].count("`") % 2:
            words[-1] += f" {word}"
        else:
            words.append(word)
    return words
