"""Takes off what a viewer or a mail program puts beside every line: its number, quotation marks, or a frame."""

from etcdlogdoctor.formats.headers import starts_record
from etcdlogdoctor.formats.prefixes import Peeler, Wrapper
from etcdlogdoctor.patterns import lazy

_QUOTATION = lazy(r" {0,3}>(?: ?>){0,9} ?")
# less -N, cat -n, grep -n and its context, bat, editors, numbered lists, and counts of seconds. Not a date or a clock.
_NUMBER = lazy(
    r" {0,9}(?:L|\[(?=\d{1,9}\] ))?(?!\d\d:\d\d:\d\d[ .,]|\d{4}-\d\d-\d\d|\d\d-\d\d \d\d:|\d+ [月월])"
    r"(\d{1,10})(?:\.\d{1,3} | {0,4}[│|] ?|[:.)\]] |[:\t -]|$)"
)
_FIRST_CHARACTERS = frozenset(" >│L[0123456789")
_MEMORY = 100  # lines without a margin, after which it must prove itself again


class Margins:
    """A margin counts once a record stood behind it, or two lines in a row had it. Then any line may have it."""

    def __init__(self) -> None:
        self._peeler = Peeler()
        self._quoted_until = self._numbered_until = self._framed_until = self._at = 0
        self._last_quoted = 0  # as if the line before the first were
        self._last_numbered = (0, 0)  # the place of that line, and the number that it bore

    @property
    def is_idle(self) -> bool:
        return self._at >= max(self._quoted_until, self._numbered_until, self._framed_until)

    def strip(self, line: str) -> str:
        self._at += 1
        if line[:1] not in _FIRST_CHARACTERS:
            return line
        if line[0] == "│":
            return self._unframed(line)
        unquoted = self._unquoted(line)
        bare = self._unnumbered(unquoted)
        return self._unquoted(bare) if unquoted is line and bare is not line else bare

    def _unframed(self, line: str) -> str:
        """k9s draws a box around a log. A table's row has bars within it too."""
        rest = line[1:].removeprefix(" ").rstrip().removesuffix("│").rstrip()
        if "│" in rest or not (self._at <= self._framed_until or self._begins_an_entry(rest)):
            return line
        self._framed_until = self._at + _MEMORY
        return rest

    def _unquoted(self, line: str) -> str:
        if not (margin := _QUOTATION.match(line)):
            return line
        rest = line[margin.end() :]
        goes_on, self._last_quoted = self._last_quoted == self._at - 1, self._at
        if not (self._at <= self._quoted_until or goes_on or self._begins_an_entry(rest)):
            return line
        self._quoted_until = self._at + _MEMORY
        return rest

    def _unnumbered(self, line: str) -> str:
        if not (margin := _NUMBER.match(line)):
            return line
        rest, number = line[margin.end() :], int(margin[1])
        (place, earlier), is_known = self._last_numbered, self._at <= self._numbered_until
        # grep leaves numbers out, and less repeats one on the pieces of a long line.
        goes_on = place == self._at - 1 and (number == earlier + 1 or (is_known and number >= earlier))
        self._last_numbered = self._at, number
        if not (goes_on or self._begins_an_entry(rest)):
            return line
        self._numbered_until = self._at + _MEMORY
        return rest

    def _begins_an_entry(self, text: str) -> bool:
        rest, wrapper = self._peeler.peel(text + " ", Wrapper())
        return starts_record(rest) or bool(wrapper.via or wrapper.stamp)
