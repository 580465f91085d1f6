"""An entry of `journalctl -o export` or `-o verbose`: a field a line."""

from collections.abc import Iterator

from etcdlogdoctor.formats import json_text
from etcdlogdoctor.formats.pending import Line, Pending
from etcdlogdoctor.patterns import lazy

START = lazy(r" {0,4}(?:(?:_[A-Z_]{2,60}|MESSAGE|PRIORITY|SYSLOG_[A-Z]{3,20})=|MESSAGE$)")

# A name alone announces a binary value: a line with what is left of its length, then the value's own lines.
_FIELD = lazy(r" {0,4}([A-Z_][A-Z0-9_]{2,63})(?:(=)|$)")
_LENGTH_BYTES = 2


class JournalEntry(Pending):
    is_contiguous = True

    def __init__(self, first: Line) -> None:
        self._values: dict[str, list[str]] = {}
        self._binary: list[str] | None = None
        super().__init__(first)

    def take(self, line: Line) -> bool:
        is_after_gap = not self.lines[-1].text and self._binary != []
        if _FIELD.match(line.text):
            if is_after_gap:
                return False
        elif line.text and self._binary is None:
            return False
        self._keep(line)
        return True

    def joined(self) -> Iterator[tuple[int, str]]:
        if "MESSAGE" in self._values:
            entry = {name: "\n".join(lines).rstrip("\n") for name, lines in self._values.items()}
            number = next(line.number for line in self.lines if line.text.lstrip().startswith("MESSAGE"))
            yield number, json_text.compact(entry)

    def _keep(self, line: Line) -> None:
        super()._keep(line)
        if field := _FIELD.match(line.text):
            value = self._values.setdefault(field[1], [])
            value += [line.text[field.end() :]] if field[2] else []
            self._binary = None if field[2] else value
        elif self._binary is not None and (self._binary or len(line.whole) > _LENGTH_BYTES):
            self._binary.append(line.whole)
