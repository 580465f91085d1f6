"""What is left of a log once it was read. Every collection here has a cap."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from etcdlogdoctor.diagnosis import Skipped
from etcdlogdoctor.formats.gaps import Gaps
from etcdlogdoctor.scan.episodes import Episode, LogLine, earliest, latest, trim
from etcdlogdoctor.scan.latency import LatencyStats

MAX_STREAMS = 1000  # prefixes in one log
MAX_RUNS = 12  # in one stream; older ones are merged
MAX_WRITERS = 200  # members in one stream
MAX_SUBJECTS = 1000  # peers and addresses in one run
MAX_EVENTS = 2000  # in one run: the first half and the last
MAX_RECOVERIES = 16  # for one rule and subject: the latest
MAX_SIZES = 500  # in one run; more are thinned
MAX_TEMPLATES = 200  # of unexplained messages

WRITER, CLUSTER, UNKNOWN = "writer", "cluster", "?"
NAMED = "name:"  # marks a subject that can only be a member's name

Kind = Literal["start", "ready", "stop", "crash", "leader", "no-leader", "handover", "added", "removed", "promoted"]
Phase = Literal["", "starting", "serving", "stopping"]


class ClusterEvent(NamedTuple):
    kind: Kind
    quote: LogLine
    about: str = ""  # a member id
    term: int = 0


class Key(NamedTuple):
    rule: str
    subject: str  # WRITER, CLUSTER, UNKNOWN, or an id, name or address
    signed: bool  # the record itself names its writer


class Size(NamedTuple):
    quote: LogLine
    size: int
    in_use: int


class Membership(NamedTuple):
    time: float | None
    voters: tuple[str, ...]
    learners: tuple[str, ...]


@dataclass(eq=False)
class Run:
    """The part of a stream that one etcd process wrote, with what other programs wrote meanwhile."""

    continues: bool = False  # nothing suggests that another member wrote the run before it
    id: str | None = None
    cluster_id: str | None = None
    identified_by: LogLine | None = None
    settings: dict[str, Any] = field(default_factory=dict)  # by etcd's flag names
    phase: Phase = ""
    boot_stage: int = -1
    is_new_member: bool = False
    records: int = 0  # etcd's own
    opening: tuple[float | None, str] | None = None  # its first record, by which a copy is known
    first: float | None = None
    last: float | None = None
    any_first: float | None = None  # the times of the first and the last record, whoever wrote them
    any_last: float | None = None
    hits: dict[Key, list[Episode]] = field(default_factory=dict)
    recoveries: dict[Key, list[LogLine]] = field(default_factory=dict)
    events: list[ClusterEvent] = field(default_factory=list)
    membership: Membership | None = None
    peer_urls: dict[str, tuple[str, ...]] = field(default_factory=dict)  # by id
    names: dict[str, str] = field(default_factory=dict)  # by id
    peer_cluster_ids: dict[str, str] = field(default_factory=dict)  # by id
    named_urls: dict[str, str] = field(default_factory=dict)  # names by peer URL
    sizes: list[Size] = field(default_factory=list)
    latency: LatencyStats = field(default_factory=LatencyStats)
    harmless: Counter[tuple[str, str]] = field(default_factory=Counter)  # by message and reason
    unexplained: Counter[tuple[str, str]] = field(default_factory=Counter)  # by level and template
    others: int = 0  # records about etcd

    @property
    def name(self) -> str | None:
        return self.settings.get("name")

    def note(self, event: ClusterEvent) -> None:
        self.events.append(event)
        del self.events[MAX_EVENTS // 2 : -MAX_EVENTS // 2]

    def recover(self, key: Key, quotes: list[LogLine]) -> None:
        if key in self.recoveries or len(self.recoveries) < 4 * MAX_SUBJECTS:
            self.recoveries[key] = (self.recoveries.get(key, []) + quotes)[-MAX_RECOVERIES:]

    def measure(self, size: Size) -> None:
        self.sizes.append(size)
        if len(self.sizes) > MAX_SIZES:
            del self.sizes[1:-1:2]

    def absorb(self, later: "Run") -> None:
        """Take in a later run of the same member."""
        self.id, self.cluster_id = later.id or self.id, later.cluster_id or self.cluster_id
        self.identified_by = later.identified_by or self.identified_by
        self.membership = later.membership or self.membership
        self.phase = later.phase
        self.records += later.records
        self.others += later.others
        self.first, self.any_first = earliest(self.first, later.first), earliest(self.any_first, later.any_first)
        self.last, self.any_last = latest(self.last, later.last), latest(self.any_last, later.any_last)
        for key, episodes in later.hits.items():
            is_kept = key in self.hits or key.subject in (WRITER, CLUSTER) or len(self.hits) < MAX_SUBJECTS
            key = key if is_kept else key._replace(subject=UNKNOWN)
            self.hits.setdefault(key, []).extend(episodes)
            trim(self.hits[key], len(self.hits))
        for key, quotes in later.recoveries.items():
            self.recover(key, quotes)
        for event in later.events:
            self.note(event)
        for size in later.sizes:
            self.measure(size)
        for mapping in ("settings", "peer_urls", "names", "peer_cluster_ids", "named_urls", "harmless", "unexplained"):
            if len(getattr(self, mapping)) < 2 * MAX_SUBJECTS:
                getattr(self, mapping).update(getattr(later, mapping))
        self.latency.absorb(later.latency)


@dataclass(eq=False)
class Stream:
    """The records of one log that share a prefix."""

    label: str
    via: str
    runs: list[Run] = field(default_factory=lambda: [Run()])
    is_mixed: bool = False  # several members wrote it by turns


@dataclass(eq=False)
class Summary:
    source: str
    origin: str | None = None
    program: str | None = None
    lines: int = 0
    is_about_etcd: bool = False
    streams: dict[str, Stream] = field(default_factory=dict)
    platform_signs: set[str] = field(default_factory=set)
    notes: set[str] = field(default_factory=set)
    losses: set[str] = field(default_factory=set)
    gaps: Gaps = field(default_factory=Gaps)


Outcome = Summary | Skipped
