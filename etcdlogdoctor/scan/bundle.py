"""What logs that were given together tell about each other: the year, the zone, and where etcd listens.

A client's log often shows none of these. Its records wait until all logs are read, so their order does not matter.
"""

from collections.abc import Set

from msgspec import Struct, field

from etcdlogdoctor.formats.calendar import NO_YEAR, Calendar
from etcdlogdoctor.formats.record import Record
from etcdlogdoctor.formats.spool import Spool
from etcdlogdoctor.scan.matching import Matcher
from etcdlogdoctor.scan.relevance import GRPC_FAILURE, judge
from etcdlogdoctor.scan.summarizer import Summarizer
from etcdlogdoctor.scan.summary import Summary

MAX_WAITING = 16 << 20  # compressed bytes of one log; a larger one goes by what it shows itself


class WaitingLog(Struct):
    summary: Summary
    calendar: Calendar
    spool: Spool = field(default_factory=lambda: Spool(MAX_WAITING))

    def hold(self, records: list[Record], matcher: Matcher) -> None:
        """Of other programs' records only those that may yet count, and the last, which tells how long the log ran."""
        last = next((record for record in reversed(records) if record.time), None)
        self.spool.hold([record for record in records if record is last or _may_count(record, matcher)])

    def release(self, summarizer: Summarizer, ports: Set[str]) -> None:
        notes = self.summary.notes
        notes -= {note for note in notes if note.startswith(NO_YEAR)}
        for record in self.spool.release():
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

    def settle(self, matcher: Matcher) -> None:
        """Fill in the summaries of the logs that wait."""
        # Any file may hold a stray date, so those of etcd's own logs come first.
        collected = max(self.ends)[1] if self.ends else None
        offset = min(self.offsets) if len(self.offsets) == 1 else None
        while self.waiting:
            log = self.waiting.pop()
            log.calendar.borrow(collected, offset)
            summarizer = Summarizer(log.summary, matcher)
            log.release(summarizer, self.ports)
            summarizer.settle()


def _may_count(record: Record, matcher: Matcher) -> bool:
    return (
        record.speaker != "other"
        or GRPC_FAILURE in record.raw
        or bool(matcher.matches(record, record.searchable(), ""))
    )
