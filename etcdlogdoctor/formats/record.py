"""One thing that one program said."""

from collections.abc import Callable
from typing import Any, Literal

from msgspec import Struct, field

from etcdlogdoctor.formats.limits import MAX_TEXT
from etcdlogdoctor.formats.timestamps import Stamp
from etcdlogdoctor.patterns import lazy

Speaker = Literal["etcd", "client", "supervisor", "text", "other"]

MAYBE_SPACE = "\xad"  # stands where a wrapped line was joined, and it cannot be told whether a space was lost

# Users choose what these hold, so a phrase inside them says nothing about etcd.
_KEY_FIELDS = {"request", "request content", "response", "detail", "steps", "key", "range-end", "range_end", "prefix"}
_VALUE_FIELDS = {"value", "args", "variable-value", "stacktrace", "user", "user-name", "role-name", "remote"}
_TIMING_FIELDS = {"ts", "took", "expected-duration", "duration", "start", "end", "start time", "time spent"}
UNSEARCHED_FIELDS = frozenset({"level", "caller", *_KEY_FIELDS, *_VALUE_FIELDS, *_TIMING_FIELDS})
_QUOTED_KEY = lazy(r'\b(key|range_end|value)(?:: ?|=)(\\{0,15})"(?:.*?(?<!\\)\2"|.*)')
_TRACED_KEY = lazy(r"\{(range_begin|key):[^}\n]*+")
# A line that was cut in the middle of a key, known by what follows a key in a request or a trace.
_AFTER_KEY = r'\\" (?:"|>|range_end:|limit:|count_only:|revision:|value_size:)|; (?:range_end|req_size):'
_CUT_KEY = lazy(rf'(?:[a-z_:]{{0,9}}\\?")?[^"]{{0,4096}}?(?={_AFTER_KEY})')
_ESCAPED_QUOTE = lazy(r'\\{1,15}"')


class Record(Struct):
    line: int
    raw: str
    message: str
    speaker: Speaker = "text"
    level: str = ""
    time: float | None = None  # seconds since 1970, UTC
    fields: dict[str, Any] = field(default_factory=dict)
    label: str = ""  # the pod, node or container that its prefix names
    program: str = ""
    via: str = ""  # what kind of name the label is
    stack: str = ""  # the function names of a Go panic
    assumed: bool = False  # nothing but its shape says that etcd wrote it
    undated: tuple[Stamp | None, Stamp | None] | None = None  # its own time and its wrapper's, if the year is a guess
    other_reading: str = ""  # of its message and error, with spaces where it was joined without

    def read_both_ways(self) -> None:
        """Take out each MAYBE_SPACE, and keep the text with spaces in their place for the search."""
        self.other_reading = self.brief().replace(MAYBE_SPACE, " ")
        self.rewrite(lambda text: text.replace(MAYBE_SPACE, ""))

    def rewrite(self, change: Callable[[str], str]) -> None:
        self.raw, self.message, self.other_reading = map(change, (self.raw, self.message, self.other_reading))
        for name, value in self.fields.items():
            if isinstance(value, str):
                self.fields[name] = change(value)
            elif isinstance(value, list):
                self.fields[name] = [change(item) if isinstance(item, str) else item for item in value]

    def searchable(self) -> str:
        """The text in which phrases are looked for: the message and the fields, a line each."""
        parts = [self.message[:MAX_TEXT]]
        if not self.level and (key := _CUT_KEY.match(self.raw)):
            parts = [parts[0].replace(key[0], "", 1)]
        parts += [
            value[:MAX_TEXT]
            for name, value in self.fields.items()
            if isinstance(value, str) and name not in UNSEARCHED_FIELDS
        ]
        if self.stack:
            parts.append(self.stack)
        if self.other_reading:
            parts.append(self.other_reading)
        text = "\n".join(parts)
        if not text.isascii():
            text = text.encode(errors="replace").decode()  # JSON can spell half a surrogate pair
        return without_keys(text)

    def brief(self) -> str:
        return brief_of(self.message, self.fields.get("error"), self.fields.get("err")) or self.stack.partition("\n")[0]


def brief_of(message: str, error: object, err: object) -> str:
    """The message with its error, which has one of two keys."""
    error = error or err
    return f"{message}: {error}" if isinstance(error, str) else message


def without_keys(text: str) -> str:
    if "{" in text:
        text = _TRACED_KEY.sub(r"{\1:", text)
    return _ESCAPED_QUOTE.sub('"', _QUOTED_KEY.sub(r'\1:""', text)) if '"' in text else text
