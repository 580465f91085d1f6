"""What logs that were given together tell about each other: the year, the zone, and where etcd listens.

A client's log often shows none of these. Its records wait until all logs are read, so their order does not matter.
"""

from collections.abc import Callable, Set

from msgspec import Struct, field

from etcdlogdoctor.formats.calendar import NO_YEAR, Calendar
from etcdlogdoctor.formats.record import Record
from etcdlogdoctor.formats.spool import Spool
from etcdlogdoctor.scan.matching import Matcher
from etcdlogdoctor.scan.relevance import GRPC_FAILURE, judge
from etcdlogdoctor.scan.summarizer import Summarizer
from etcdlogdoctor.scan.summary import Summary

MAX_WAITING = 16 << 20  # compressed bytes of one log; a larger one goes by what it shows itself
_RECORDS_PER_CHECK = 1000


class Context(Struct, frozen=True):
    """All that a waiting log is told."""

    ports: set[str]
    collected: float | None
    offset: float | None


class WaitingLog(Struct):
    summary: Summary
    calendar: Calendar
    spool: Spool = field(default_factory=lambda: Spool(MAX_WAITING))

    def hold(self, records: list[Record], matcher: Matcher) -> None:
        """Of other programs' records only those that may yet count, and the last, which tells how long the log ran."""
        last = next((record for record in reversed(records) if record.time), None)
        self.spool.hold([record for record in records if record is last or _may_count(record, matcher)])

    def settle(self, context: Context, matcher: Matcher, check: Callable[[int], None] | None = None) -> None:
        """Fill in its summary. `check` is called now and then, with the number of records so far."""
        self.calendar.borrow(context.collected, context.offset)
        summarizer = Summarizer(self.summary, matcher)
        self.release(summarizer, context.ports, check)
        summarizer.settle()

    def release(self, summarizer: Summarizer, ports: Set[str], check: Callable[[int], None] | None = None) -> None:
        notes = self.summary.notes
        notes -= {note for note in notes if note.startswith(NO_YEAR)}
        for count, record in enumerate(self.spool.release(), 1):
            if check and count % _RECORDS_PER_CHECK == 0:
                check(count)
            if record.undated:
                record.time = self.calendar.time(*record.undated, set() if record.speaker == "other" else notes)
            judge(record, ports)
            summarizer.add(record)


class Bundle(Struct):
    ports: set[str] = field(default_factory=set)
    ends: list[tuple[bool, float]] = field(default_factory=list)  # of each log: whether it is etcd's, its last date
    offsets: set[float] = field(default_factory=set)  # of the journals that showed their zone
    waiting: list[WaitingLog] = field(default_factory=list)

    def absorb(self, other: "Bundle") -> None:
        self.ports |= other.ports
        self.ends += other.ends
        self.offsets |= other.offsets
        self.waiting += other.waiting

    def context(self) -> Context:
        # Any file may hold a stray date, so those of etcd's own logs come first.
        collected = max(self.ends)[1] if self.ends else None
        return Context(self.ports, collected, min(self.offsets) if len(self.offsets) == 1 else None)


def _may_count(record: Record, matcher: Matcher) -> bool:
    return (
        record.speaker != "other"
        or GRPC_FAILURE in record.raw
        or bool(matcher.matches(record, record.searchable(), ""))
    )
