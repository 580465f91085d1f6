"""What is left of a log once it was read. Every collection has a cap, which thins detail and never falsifies it."""

from collections import Counter
from typing import Any, Literal, NamedTuple, TypeVar

from msgspec import Struct, field
from msgspec.structs import replace

from etcdlogdoctor.diagnosis import Skipped
from etcdlogdoctor.formats.gaps import Gaps
from etcdlogdoctor.readings.output import Output
from etcdlogdoctor.scan.episodes import Episode, LogLine, earliest, latest, shift
from etcdlogdoctor.scan.latency import LatencyStats

T = TypeVar("T")

MAX_STREAMS = 1000  # prefixes in one log
MAX_RUNS = 12  # in one stream; older ones are merged
MAX_WRITERS = 200  # members in one stream
MAX_SUBJECTS = 1000  # peers and addresses in one run
MAX_EVENTS = 20_000  # in one run; beyond that the oldest are forgotten
MAX_EPISODES = 4096  # in one run; beyond that the oldest of the most frequent are forgotten
MAX_SAMPLES = 1024  # of recoveries, commits and memberships in one run; beyond that the older half is thinned
MAX_SIZES = 500  # in one run; more are thinned
MAX_TEMPLATES = 200  # of unexplained messages
_DETAILED_EPISODES = 8  # the latest for one rule and subject
_SAME_RECOVERY = 60.0  # within this time only the first and the latest are kept

WRITER, CLUSTER, UNKNOWN = "writer", "cluster", "?"
NAMED = "name:"  # marks a subject that can only be a member's name

Kind = Literal[
    "start",
    "stage",  # the start has passed the stage that `about` names
    "forced",  # with --force-new-cluster
    "ready",
    "stop",
    "crash",
    "vanish",  # the last line of a run, where another start follows
    "alive",  # the first line of a run whose start is not in the log
    "met",  # a new member's first contact with a peer
    "vote",
    "leader",
    "no-leader",
    "handover",
    "commit",  # it applied a committed entry, so there was a quorum; `number` is a compaction's revision
    "added",
    "removed",
    "promoted",
    "expelled",  # it was told that it is removed
    "turned-away",  # it refused a peer that it takes for removed
]
Phase = Literal["", "starting", "serving", "stopping"]


class ClusterEvent(NamedTuple):
    kind: Kind
    line: LogLine
    about: str = ""  # a member id
    number: int = 0  # a term or a revision

    def shifted(self, seconds: float) -> "ClusterEvent":
        return self._replace(line=self.line.shifted(seconds))


class Key(NamedTuple):
    rule: str
    subject: str  # WRITER, CLUSTER, UNKNOWN, or an id, name or address
    signed: bool  # the record itself names its writer


class Size(NamedTuple):
    line: LogLine
    size: int
    in_use: int


class Membership(NamedTuple):
    time: float | None
    voters: tuple[str, ...]
    learners: tuple[str, ...]


class Run(Struct, eq=False):
    """The part of a stream that one etcd process wrote, with what other programs wrote meanwhile."""

    continues: bool = False  # nothing suggests that another member wrote the run before it
    id: str | None = None
    cluster_id: str | None = None
    identified_by: LogLine | None = None
    settings: dict[str, Any] = field(default_factory=dict)  # by etcd's flag names
    phase: Phase = ""
    boot_stage: int = -1
    is_new_member: bool = False
    is_throwaway: bool = False  # k3s and RKE2 run an etcd on a copy of the data at every start, only to read it
    has_info: bool = False  # the log was not cut down to warnings and errors
    records: int = 0  # etcd's own
    opening: tuple[float | None, str] | None = None  # its first record, by which a copy is known
    first_line: LogLine | None = None  # of etcd's own
    first: float | None = None
    last: float | None = None
    any_first: float | None = None  # the times of the first and the last record, whoever wrote them
    any_last: float | None = None
    hits: dict[Key, list[Episode]] = field(default_factory=dict)
    recoveries: dict[Key, list[LogLine]] = field(default_factory=dict)
    events: list[ClusterEvent] = field(default_factory=list)
    commits: list[ClusterEvent] = field(default_factory=list)
    memberships: list[Membership] = field(default_factory=list)
    forgotten_until: float | None = None  # events or episodes up to this time were dropped at a cap
    peer_urls: dict[str, tuple[str, ...]] = field(default_factory=dict)  # by id
    names: dict[str, str] = field(default_factory=dict)  # by id
    peer_cluster_ids: dict[str, str] = field(default_factory=dict)  # by id
    named_urls: dict[str, str] = field(default_factory=dict)  # names by peer URL
    sizes: list[Size] = field(default_factory=list)
    latency: LatencyStats = field(default_factory=LatencyStats)
    harmless: Counter[tuple[str, str]] = field(default_factory=Counter)  # by message and reason
    unexplained: Counter[tuple[str, str]] = field(default_factory=Counter)  # by level and template
    others: int = 0  # records about etcd
    output: Output | None = None  # set where it is no process's run, and stands for what a command printed

    @property
    def name(self) -> str | None:
        return self.settings.get("name")

    @property
    def listed_ids(self) -> tuple[str, ...]:
        return self.memberships[-1].voters + self.memberships[-1].learners if self.memberships else ()

    @property
    def start(self) -> LogLine | None:
        """Where it starts, if the log has that."""
        first = next((event for event in self.events if event.kind != "stage"), None)
        return first.line if first and first.kind == "start" else None

    def has_just(self, kind: Kind) -> bool:
        return bool(self.events) and self.events[-1].kind == kind

    def count(self, time: float | None, *, is_etcd: bool) -> None:
        self.records += is_etcd
        self.others += not is_etcd
        if not time:
            return
        if self.any_first is None or time < self.any_first:
            self.any_first = time
        if self.any_last is None or time > self.any_last:
            self.any_last = time
        if is_etcd and (self.first is None or time < self.first):
            self.first = time
        if is_etcd and (self.last is None or time > self.last):
            self.last = time

    def note(self, event: ClusterEvent) -> None:
        self.events.append(event)
        if len(self.events) > MAX_EVENTS:
            self.forgotten_until = latest(self.forgotten_until, self.events[MAX_EVENTS // 4 - 1].line.time)
            del self.events[: MAX_EVENTS // 4]

    def open_episode(self, key: Key) -> None:
        self._add_episodes(key, [Episode()])

    def recover(self, key: Key, proof: LogLine) -> None:
        if key not in self.recoveries and len(self.recoveries) >= 4 * MAX_SUBJECTS:
            return
        proofs = self.recoveries.setdefault(key, [])
        is_repeat = len(proofs) > 1 and proof.time and proofs[-2].time and proof.time - proofs[-2].time < _SAME_RECOVERY
        if is_repeat and proof.is_beside(proofs[-2]) and not self._has_hit_since(key, proofs[-2]):
            proofs.pop()
        sample(proofs, proof)

    def measure(self, size: Size) -> None:
        self.sizes.append(size)
        if len(self.sizes) > MAX_SIZES:
            del self.sizes[1:-1:2]

    def absorb(self, later: "Run") -> None:
        """Take in a later run of the same member."""
        for event in (*self.vanishing_before(later), *later.events):
            self.note(event)
        self.id, self.cluster_id = later.id or self.id, later.cluster_id or self.cluster_id
        self.identified_by = later.identified_by or self.identified_by
        self.phase = later.phase
        self.has_info |= later.has_info
        self.records += later.records
        self.others += later.others
        self.first, self.any_first = earliest(self.first, later.first), earliest(self.any_first, later.any_first)
        self.last, self.any_last = latest(self.last, later.last), latest(self.any_last, later.any_last)
        self.forgotten_until = latest(self.forgotten_until, later.forgotten_until)
        for key, episodes in later.hits.items():
            is_kept = key in self.hits or key.subject in (WRITER, CLUSTER) or len(self.hits) < MAX_SUBJECTS
            self._add_episodes(key if is_kept else key._replace(subject=UNKNOWN), episodes)
        for key, proofs in later.recoveries.items():
            for proof in proofs:
                self.recover(key, proof)
        for commit in later.commits:
            sample(self.commits, commit)
        for membership in later.memberships:
            sample(self.memberships, membership)
        for size in later.sizes:
            self.measure(size)
        for mapping in ("settings", "peer_urls", "names", "peer_cluster_ids", "named_urls", "harmless", "unexplained"):
            if len(getattr(self, mapping)) < 2 * MAX_SUBJECTS:
                getattr(self, mapping).update(getattr(later, mapping))
        self.latency.absorb(later.latency)

    def vanishing_before(self, later: "Run") -> list[ClusterEvent]:
        """Where this run ends, if the later one is a new start."""
        start = later.start
        if start is None or self.last is None or start.time is None or start.time < self.last:
            return []
        return [ClusterEvent("vanish", start.bare()._replace(time=self.last))]

    def shifted(self, seconds: float) -> "Run":
        """A copy on another clock."""
        return replace(
            self,
            identified_by=self.identified_by.shifted(seconds) if self.identified_by else None,
            first_line=self.first_line.shifted(seconds) if self.first_line else None,
            first=shift(self.first, seconds),
            last=shift(self.last, seconds),
            any_first=shift(self.any_first, seconds),
            any_last=shift(self.any_last, seconds),
            hits={key: [episode.shifted(seconds) for episode in episodes] for key, episodes in self.hits.items()},
            recoveries={key: [proof.shifted(seconds) for proof in proofs] for key, proofs in self.recoveries.items()},
            events=[event.shifted(seconds) for event in self.events],
            commits=[commit.shifted(seconds) for commit in self.commits],
            memberships=[listed._replace(time=shift(listed.time, seconds)) for listed in self.memberships],
            sizes=[size._replace(line=size.line.shifted(seconds)) for size in self.sizes],
            latency=self.latency.shifted(seconds),
            output=self.output.shifted(seconds) if self.output else None,
        )

    def _has_hit_since(self, key: Key, line: LogLine) -> bool:
        return any(episode.quotes[-1].is_after(line) for episode in self.hits.get(key, [])[-1:])

    def _add_episodes(self, key: Key, added: list[Episode]) -> None:
        episodes = self.hits.setdefault(key, [])
        episodes += added
        for episode in episodes[-_DETAILED_EPISODES - len(added) : -_DETAILED_EPISODES]:
            episode.thin_out()
        for _ in range(sum(map(len, self.hits.values())) - MAX_EPISODES):
            oldest = max(self.hits.values(), key=len).pop(0)
            self.forgotten_until = latest(self.forgotten_until, oldest.last)


def sample(kept: list[T], item: T) -> None:
    """Keeps all recent items, and ever fewer of the older ones."""
    kept.append(item)
    if len(kept) > MAX_SAMPLES:
        del kept[1 : MAX_SAMPLES // 2 : 2]


class Stream(Struct, eq=False):
    """The records of one log that share a prefix."""

    label: str
    via: str
    runs: list[Run] = field(default_factory=lambda: [Run()])
    is_mixed: bool = False  # several members wrote it by turns


class Index(Struct):
    """How etcd runs on a node."""

    node: str
    platform: str  # as it was given to `collect`, or empty
    supervisors: dict[str, tuple[str, str]]  # by member name: systemd and its unit, or docker and its container


class Summary(Struct, eq=False):
    source: str
    origin: str | None = None
    program: str | None = None
    lines: int = 0
    ends_at: float | None = None  # the time of its last line, if that is not about etcd
    is_about_etcd: bool = False
    streams: dict[str, Stream] = field(default_factory=dict)
    platform_signs: Counter[str] = field(default_factory=Counter)
    outputs: list[Output] = field(default_factory=list)  # the state that it holds
    index: Index | None = None  # if it is the index of a `collect` archive
    collected: list[float] = field(default_factory=list)  # when its folder's collection began and ended, if it says so
    notes: set[str] = field(default_factory=set)
    losses: set[str] = field(default_factory=set)
    gaps: Gaps = field(default_factory=Gaps)


Outcome = Summary | Skipped
