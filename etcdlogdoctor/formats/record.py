"""One thing that one program said."""

import re
from dataclasses import dataclass, field
from typing import Any, Literal

Speaker = Literal["etcd", "client", "supervisor", "text", "other"]

# Users choose what these hold, so a phrase inside them says nothing about etcd.
_QUOTING_FIELDS = {
    "request",
    "request content",
    "response",
    "detail",
    "steps",
    "key",
    "range-end",
    "range_end",
    "value",
}
_QUOTING_FIELDS |= {"prefix", "args", "variable-value", "stacktrace", "user", "user-name", "role-name", "remote"}
_TIMING_FIELDS = {"ts", "took", "expected-duration", "duration", "start", "end", "start time", "time spent"}
UNSEARCHED_FIELDS = frozenset({"level", "caller", *_QUOTING_FIELDS, *_TIMING_FIELDS})
_QUOTED_KEY = re.compile(r'\b(key|range_end|value): ?(\\{0,15})"(?:.*?(?<!\\)\2"|.*)')
_ESCAPED_QUOTE = re.compile(r'\\{1,15}"')
_MAX_TEXT = 32_768  # of each field


@dataclass(slots=True)
class Record:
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

    def searchable(self) -> str:
        """The text in which phrases are looked for: the message and the fields, a line each."""
        parts = [self.message[:_MAX_TEXT]]
        parts += [
            value[:_MAX_TEXT]
            for name, value in self.fields.items()
            if isinstance(value, str) and name not in UNSEARCHED_FIELDS
        ]
        if self.stack:
            parts.append(self.stack)
        text = "\n".join(parts)
        if not text.isascii():
            text = text.encode(errors="replace").decode()  # JSON can spell half a surrogate pair
        return _ESCAPED_QUOTE.sub('"', _QUOTED_KEY.sub(r'\1:""', text)) if '"' in text else text

    def brief(self) -> str:
        """The message with its error."""
        error = self.fields.get("error") or self.fields.get("err")
        return f"{self.message}: {error}" if isinstance(error, str) else self.message or self.stack.partition("\n")[0]
