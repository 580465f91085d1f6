"""What one command printed, whatever its version and format."""

from typing import Literal, NamedTuple, get_args

from msgspec import Struct, field
from msgspec.structs import replace

OfNode = Literal["settings", "certificate", "disk", "inodes", "container"]  # these name no member by its id
Command = Literal["status", "health", "members", "alarms", "hashes", "snapshot", "metrics", "storage", "probe", OfNode]
OF_NODE: tuple[OfNode, ...] = get_args(OfNode)
Role = Literal["server", "peer", "client", "ca", "peer-ca", "client-ca", "server-ca"]  # a CA by what it checks


class Malformed(ValueError):
    """It begins like state, and does not go on like it."""


def is_endpoint(url: str) -> bool:
    """OpenShift advertises unixs://IP:0, on which nothing is meant to answer."""
    return not url.endswith(":0")


class Certificate(NamedTuple):
    subject: str  # common names
    issuer: str
    not_before: float | None
    not_after: float
    names: tuple[str, ...] | None  # None if they were not printed
    is_ca: bool = False
    key_id: str = ""
    issuer_key_id: str = ""


class End(NamedTuple):
    line: int
    reason: str
    code: int | None
    time: float | None
    message: str  # the line of its termination message that tells most


class Container(NamedTuple):
    pod: str
    state: str  # running, waiting or terminated
    reason: str
    is_ready: bool | None
    restarts: int | None
    end: End | None  # of this run, or else of the one before
    message: str = ""


class FileSystem(NamedTuple):
    mount: str
    used: int  # bytes or inodes
    free: int


class Answer(Struct, eq=False):
    """What an output says about one endpoint or member. What it does not say is None or empty."""

    line: int
    text: str
    endpoint: str = ""
    id: str | None = None
    cluster_id: str | None = None
    name: str | None = None
    peer_urls: tuple[str, ...] = ()
    client_urls: tuple[str, ...] = ()
    version: str | None = None
    is_learner: bool = False

    is_leader: bool = False
    leader: str | None = None
    has_leader: bool | None = None
    is_healthy: bool | None = None  # a read that needs a quorum went through
    error: str = ""  # why the command failed for this endpoint
    is_refused: bool = False  # nothing listens there
    is_absent: bool = False  # a look at its node found no process
    alarms: frozenset[str] | None = None

    term: int | None = None
    index: int | None = None
    applied: int | None = None
    revision: int | None = None
    compacted: int | None = None
    keys: int | None = None
    puts: int | None = None  # since its process started
    hash: int | None = None
    size: int | None = None
    in_use: int | None = None
    quota: int | None = None

    started: float | None = None  # when its process did
    figures: dict[str, "Figure"] = field(default_factory=dict)  # of a scrape, by the names that rules use
    settings: dict[str, str] = field(default_factory=dict)  # by etcd's flag names
    lost_peers: dict[str, "Figure"] = field(default_factory=dict)  # by id
    certificate: Certificate | None = None
    container: Container | None = None
    file_system: FileSystem | None = None


class Figure(Struct, frozen=True):
    value: float
    line: int
    text: str


class Output(Struct, eq=False):
    command: Command
    answers: list[Answer] = field(default_factory=list)
    time: float | None = None  # of its collection
    until: float | None = None  # where only the start and the end of a whole bundle's collection are known
    read_at: float = 0.0
    prompt: int | None = None  # the line on which it was asked for
    call: str = ""  # that line
    shell: str = ""  # what stands before etcdctl on that line, which tells one node's localhost from another's
    is_plain: bool = False  # in etcdctl's default format, as start scripts also print it into a log
    file: str | None = None  # of a certificate
    role: Role | None = None

    @property
    def line(self) -> int:
        return self.answers[0].line

    def shifted(self, seconds: float) -> "Output":
        """A copy on another clock. Its answers may be of other nodes, so they stay as they are."""
        return replace(self, time=self.time and self.time + seconds, until=self.until and self.until + seconds)

    @property
    def is_enough(self) -> bool:
        """For a verdict of its own. A probe, or a few series picked out of a scrape, can only show trouble."""
        if self.command == "metrics":
            return any(answer.has_leader is not None for answer in self.answers)
        if self.command in ("status", "health", "hashes", "snapshot"):  # not if all that it holds are refusals
            return any(one.version or one.is_healthy or one.hash or one.revision for one in self.answers)
        return self.command not in ("probe", *OF_NODE)
