"""Where the parts that read a line hand what they find."""

from typing import Protocol

from etcdlogdoctor.formats.prefixes import Wrapper
from etcdlogdoctor.formats.record import Record
from etcdlogdoctor.formats.timestamps import Stamp


class Sink(Protocol):
    def record(self, record: Record, stamp: Stamp | None, wrapper: Wrapper) -> None:
        """A record, with the time that it gives itself."""

    def carried_line(self, text: str, wrapper: Wrapper, depth: int) -> None:
        """Text from inside an envelope, to be read like any other line."""

    def end_carried(self, wrapper: Wrapper) -> None:
        """An export that parses some lines and carries others has a parsed one next."""

    def lose(self, reason: str) -> None:
        """Something that may have been etcd's cannot be read."""
