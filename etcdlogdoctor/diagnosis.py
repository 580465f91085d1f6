"""The diagnosis: what reasoning produces and every report renders.

The JSON report is these classes, field for field. Times are UTC, durations are seconds, sizes are bytes,
and what the log does not show is None. Any text may hold words from the log, so none of it is trusted.
"""

from dataclasses import dataclass, field, fields, is_dataclass
from datetime import datetime
from typing import Any, Literal, get_args

Severity = Literal["info", "warning", "error", "critical"]
FailOn = Literal["critical", "error", "warning", "info", "never"]
Verdict = Literal["failing", "degraded", "recovered", "ok", "unknown"]
Role = Literal["root_cause", "consequence", "context", "advisory"]
Quorum = Literal["survives", "lost", "unknown"]
Platform = str  # the name that a file in procedures/ declares
PointsTo = Literal["disk", "stalled-process", "network", "defragmentation", "expensive-requests", "unknown"]
MemberState = Literal["leader", "follower", "running", "starting", "stopped", "down", "removed", "unknown"]
PeriodState = Literal[
    "leader", "serving", "running", "starting", "leaderless", "unreachable", "stopped", "down", "removed"
]
RecordKind = Literal["apply", "call", "trace"]
Compaction = Literal["helps", "no-help", "unknown"]
Remedy = Literal["defragment", "compact", "raise-quota"]  # for free pages, old revisions and live keys
StepKind = Literal["check", "backup", "change", "verify"]
EventKind = Literal["start", "ready", "stop", "crash", "leader", "leaderless", "membership", "finding", "resolved"]

RANK: dict[str, int] = {severity: rank for rank, severity in enumerate(get_args(Severity))}


@dataclass(frozen=True)
class Period:
    start: datetime
    end: datetime


@dataclass(frozen=True)
class StatePeriod:
    state: PeriodState
    start: datetime
    end: datetime


@dataclass(frozen=True)
class QuorumPeriod:
    quorum: Quorum
    start: datetime
    end: datetime


@dataclass(frozen=True)
class Evidence:
    source: str
    line: int
    text: str  # the record as written, clipped
    message: str  # its message and error alone, for short reports
    time: datetime | None = None
    writer: str | None = None  # the member whose log holds it
    figures: tuple[str, ...] = ()  # the record's numbers and switches that the finding rests on, as "took=2.5s"
    is_summary: bool = False  # `message` is in our words, and no quote


@dataclass(frozen=True)
class Step:
    text: str
    command: str | None = None
    destructive: bool = False
    kind: StepKind = "change"
    erases: str | None = None  # what a destructive step erases
    branch: str | None = None  # the outcome of an earlier check under which alone this step applies
    action: str | None = None  # a stable name for what the step does, such as "stop-etcd"
    member: str | None = None  # where it is done
    conditions: tuple[str, ...] = ()  # `branch` in its parts, the outermost first, each with its "if"
    prefix: str | None = None  # how `command` calls etcdctl, where a shell function could stand for that


@dataclass(frozen=True)
class Finding:
    id: str
    rule: str
    severity: Severity
    role: Role
    summary: str
    caused_by: tuple[str, ...] = ()
    resolved: bool = False
    ignored: bool = False
    ignore_reason: str | None = None
    member: str | None = None  # at fault: its name, else its id
    member_id: str | None = None
    count: int = 0
    first_seen: datetime | None = None
    last_seen: datetime | None = None
    periods: tuple[Period, ...] = ()
    resolution: str | None = None  # what shows that it is over
    resolved_at: datetime | None = None
    explanation: str = ""
    details: tuple[str, ...] = ()  # facts from this log that a reader needs beside the summary
    unknown: str | None = None  # what this log cannot show, and which log or command would
    rank_reason: str | None = None  # why it stands above the next root cause
    docs: str | None = None
    evidence: tuple[Evidence, ...] = ()  # the most telling line first
    remediation: tuple[Step, ...] = ()
    planned_in: str | None = None  # the finding whose remediation repairs this fault too, in a safe order
    same_as: str | None = None  # the finding whose summary covers this one: the same trouble, on another member


@dataclass(frozen=True)
class LatencyPeriod:
    start: datetime
    end: datetime
    count: int
    max: float
    max_at: datetime | None = None


@dataclass(frozen=True)
class Peak:
    time: datetime
    seconds: float


@dataclass(frozen=True)
class SlowRecords:
    """Figures of one kind of record. etcd may log one slow request in several kinds."""

    kind: RecordKind
    count: int
    p50: float
    p99: float
    max: float


@dataclass(frozen=True)
class TraceStep:
    name: str
    seconds: float
    share: float  # of all traced time, 0 to 1


@dataclass(frozen=True)
class LargeRead:
    name: str  # a key prefix or a client's address
    count: int
    bytes: int


@dataclass(frozen=True)
class Latency:
    """One member's slow requests. etcd logs only those over its threshold, so this is the slow tail."""

    member: str | None
    count: int
    p50: float
    p99: float
    max: float
    points_to: PointsTo
    reason: str
    steps: tuple[TraceStep, ...] = ()
    worst: tuple[LatencyPeriod, ...] = ()
    series: tuple[LatencyPeriod, ...] = ()  # in time order; periods with no slow request are left out
    prefixes: tuple[LargeRead, ...] = ()
    clients: tuple[LargeRead, ...] = ()
    kinds: tuple[SlowRecords, ...] = ()  # together they are the records that findings count
    peaks: tuple[Peak, ...] = ()  # the slowest request of each period, in time order; closer together in incidents
    cluster_index: int = 0  # in Diagnosis.clusters
    cause: str | None = None  # the finding that `points_to` rests on


@dataclass(frozen=True)
class DatabaseSize:
    time: datetime | None
    size: int
    in_use: int


@dataclass(frozen=True)
class Writes:
    """Of one key prefix or user, as far as etcd logged them: it does for those that are slow or refused."""

    name: str
    large: int  # of 100 kB or more
    bytes: int  # of the large ones
    refused: int  # for the quota


@dataclass(frozen=True)
class Database:
    """That of the member that is nearest to its quota."""

    member: str | None = None
    time: datetime | None = None  # of these sizes
    size: int | None = None  # of the file, which is what the quota counts
    in_use: int | None = None  # by live keys and old revisions
    reclaimable: int | None = None  # by a defragmentation alone
    live: int | None = None  # in use after the latest compaction, where those leave little history
    quota: int | None = None
    quota_assumed: bool = False
    keys: int | None = None
    revisions: int | None = None  # since the latest compaction
    compaction: Compaction = "unknown"
    remedy: Remedy | None = None  # None where there is room, or the cause is unknown
    growth: float | None = None  # bytes a second
    full_at: datetime | None = None  # None unless within a year
    prefixes: tuple[Writes, ...] = ()  # the most bytes first
    users: tuple[Writes, ...] = ()


@dataclass(frozen=True)
class Member:
    name: str | None
    id: str | None
    cluster_id: str | None = None
    version: str | None = None
    state: MemberState = "unknown"
    learner: bool = False
    has_log: bool = False  # False for a member known only from what others wrote
    records: int = 0
    starts: int = 0
    first: datetime | None = None
    last: datetime | None = None
    peer_urls: tuple[str, ...] = ()
    client_urls: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()  # pod and host names, and earlier names and ids
    data_dir: str | None = None
    quota: int | None = None
    # Plans look members up all the time, and these can be long.
    sizes: tuple[DatabaseSize, ...] = field(default=(), hash=False)
    led: tuple[Period, ...] = field(default=(), hash=False)
    down: tuple[Period, ...] = field(default=(), hash=False)
    clock_offset: float | None = None  # by how much its clock is ahead of the cluster's
    states: tuple[StatePeriod, ...] = field(default=(), hash=False)  # in time order; between them it is unknown
    cluster_index: int = 0  # in Diagnosis.clusters
    node: str | None = None  # on which `collect` found it
    left_behind: bool = False  # a forced start or a restore went on without it, so its data may be newer

    @property
    def label(self) -> str | None:
        """What findings, events and latency call this member."""
        return self.name or self.id


@dataclass(frozen=True)
class Cluster:
    quorum: Quorum = "unknown"
    quorum_reason: str = ""
    voters: int | None = None
    leader: str | None = None
    term: int | None = None
    leaderless: tuple[Period, ...] = ()
    spare: int | None = None  # how many more voters can fail
    id: str | None = None
    members: tuple[str, ...] = ()  # as findings call them
    platform: Platform = "generic"
    verdict: Verdict = "unknown"
    quorum_periods: tuple[QuorumPeriod, ...] = ()  # in time order; between them it is unknown
    database: Database | None = None


@dataclass(frozen=True)
class Incident:
    start: datetime | None
    end: datetime | None  # None while it lasts, or if its records have no time
    summary: str
    quorum_lost: bool = False
    findings: tuple[str, ...] = ()  # ids, the root cause first
    resolved: bool = False
    severity: Severity = "warning"  # of its worst finding
    cluster_id: str | None = None
    cluster_index: int = 0  # in Diagnosis.clusters


@dataclass(frozen=True)
class Event:
    time: datetime | None
    kind: EventKind
    member: str | None
    text: str
    count: int = 1  # repeats are folded
    until: datetime | None = None
    severity: Severity | None = None
    source: str | None = None
    line: int | None = None


@dataclass(frozen=True)
class Unexplained:
    level: str
    message: str
    count: int


@dataclass(frozen=True)
class Harmless:
    message: str
    reason: str
    count: int


@dataclass(frozen=True)
class SourceRead:
    source: str
    lines: int
    records: int


@dataclass(frozen=True)
class Skipped:
    source: str
    reason: str
    lost: bool  # True when it may have held etcd's records, which makes the input incomplete


@dataclass(frozen=True)
class Input:
    complete: bool
    records: int  # from or about etcd
    first: datetime | None = None
    last: datetime | None = None
    skipped: tuple[Skipped, ...] = ()
    sources: tuple[SourceRead, ...] = ()
    notes: tuple[str, ...] = ()  # assumptions made, and signs of a partial log


@dataclass(frozen=True)
class Gate:
    fail_on: FailOn = "error"
    tripped_by: tuple[str, ...] = ()
    doubts: tuple[str, ...] = ()  # why a pass could not be trusted: empty, foreign or partial input, missing members
    exit_status: int = 0
    config: str | None = None  # the configuration file that was used


@dataclass(frozen=True)
class Diagnosis:
    verdict: Verdict
    gate: Gate
    input: Input
    platform: Platform = "generic"
    cluster: Cluster = Cluster()
    members: tuple[Member, ...] = ()
    findings: tuple[Finding, ...] = ()  # most likely root cause first, advisories last
    latency: tuple[Latency, ...] = ()
    timeline: tuple[Event, ...] = ()
    unexplained: tuple[Unexplained, ...] = ()
    harmless: tuple[Harmless, ...] = ()
    platform_title: str = ""  # how reports name the platform; empty for "generic"
    clusters: tuple[Cluster, ...] = ()  # the worst first; `cluster` and `platform` are those of the first finding
    incidents: tuple[Incident, ...] = ()  # newest first
    redacted: bool = False  # names and addresses are stand-ins
    next_evidence: Step | None = None  # with logs alone, the one command that would settle most

    def to_dict(self) -> dict[str, Any]:
        """The JSON report."""
        return {"schema_version": 1, **as_json(self)}


def as_json(value: object) -> Any:
    """Any part of a diagnosis, as plain JSON values."""
    if value is None or isinstance(value, str):  # most are
        return value
    if is_dataclass(value):
        return {one.name: as_json(getattr(value, one.name)) for one in fields(value)}
    if isinstance(value, tuple):
        return [as_json(item) for item in value]
    if isinstance(value, datetime):
        return value.replace(tzinfo=None).isoformat(timespec="microseconds") + "Z"
    return value
