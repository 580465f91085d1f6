"""What a source hands to the formats."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Struct


class Block(NamedTuple):
    """Whole lines, in UTF-8 that may be invalid, each ending in a bare line feed."""

    first_line: int
    last_line: int
    data: bytes


class Log(Struct, frozen=True):
    """One log, to be read once, before the next one is asked for."""

    name: str  # as evidence cites it
    blocks: Iterator[Block]
    origin: str | None = None  # the pod or node that its path names; a member's rotated logs share it
    program: str | None = None  # the container or unit that its path names
