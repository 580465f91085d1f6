"""Where a line stands in indented JSON, in YAML, or in what `kubectl describe` prints.

All three nest by indentation, with one key a line. Following that takes no more memory for a dump of all pods, cites
exact lines, and reads an excerpt, none of which a parser of whole documents would.
"""

from typing import NamedTuple

from etcdlogdoctor.patterns import lazy

_ENTRY = lazy(r'( *)(- +)?(?:"([\w./ -]{1,80})"|([A-Za-z][\w./ -]{0,80})):(?: +(.*?))?,?|( *)\{')


class Entry(NamedTuple):
    parents: tuple[str, ...]
    key: str  # empty for the brace that begins an item
    value: str  # as written
    indent: int
    begins_item: bool

    @property
    def word(self) -> str:
        return self.value.strip("\"'")


class Outline:
    def __init__(self) -> None:
        self._open: list[tuple[int, str]] = []

    def follow(self, line: str) -> Entry | None:
        if not (found := _ENTRY.fullmatch(line)):
            return None
        margin, dash, quoted, bare, value, before_brace = found.groups("")
        indent, key = len(margin + dash + before_brace), quoted or bare
        while self._open and self._open[-1][0] >= indent:
            self._open.pop()
        entry = Entry(tuple(parent for _, parent in self._open), key, value, indent, bool(dash) or not key)
        if key and len(self._open) < 20:
            self._open.append((indent, key))
        return entry
