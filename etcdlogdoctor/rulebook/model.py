"""Rules, once loaded."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Literal

from msgspec import Struct

from etcdlogdoctor.diagnosis import Severity
from etcdlogdoctor.errors import DoctorError, suggestion
from etcdlogdoctor.formats.record import Speaker
from etcdlogdoctor.rulebook.conditions import ALWAYS, Burst, Condition, leaves
from etcdlogdoctor.rulebook.phrases import Phrase
from etcdlogdoctor.rulebook.platforms import Platform
from etcdlogdoctor.rulebook.steps import FixStep, step_texts
from etcdlogdoctor.rulebook.texts import Text

DEFAULT_SPEAKERS: frozenset[Speaker] = frozenset({"etcd", "client", "supervisor", "text"})
DEFAULT_GAP = 600.0
MEASURES: tuple[str, ...] = ("latency", "large-reads", "database", "restarts", "elections", "cluster-ids", "settings")
MEASURES += ("short-runs", "not-serving", "forks")
MEASURES += (
    "standing",
    "no-db-file",
    "unstarted",
    "lost-peer",
    "alarm",
    "lag",
    "hashes",
    "syncs",
    "refusals",
    "probe",
    "storage-requests",
    "certificate",
    "disk",
    "container",
)
FINDING_NAMES = (
    frozenset(
        ("count", "span", "resolved", "member", "member-id", "witnesses", "isolated", "restarted", "planned", "version")
    )
    | {"cluster-version", "db-size", "db-in-use", "db-quota", "db-revision", "db-remedy", "db-compaction"}
    | {"cluster-id", "data-dir", "peer-url", "client-url", "initial-cluster", "initial-cluster-names"}
    | {"listed-id", "leaderless", "quorum", "voters", "majority", "start-quota", "platform", "affected", "logged"}
    | {"state", "absent", "away", "flapping", "ongoing", "routine", "on-copy", "lone", "spare", "clients-only"}
    | {"cut-from", "excerpt"}
)

# What a record tells the cluster model about its subject.
Shows = Literal["absence", "silence", "disconnect", "campaign", "exit"]
Stage = Literal["flags", "listeners", "data-dir", "wal", "cluster", "raft", "serving"]  # of a start, in order


class Clause(Struct, frozen=True):
    phrases: tuple[Phrase, ...] = ()  # none: it is tried on every error or worse
    also: tuple[Phrase, ...] = ()
    without: tuple[Phrase, ...] = ()
    when: Condition = ALWAYS
    speakers: frozenset[Speaker] = DEFAULT_SPEAKERS
    subject: tuple[str, ...] = ("writer",)
    tag: str = ""
    after: "Clause | None" = None
    fallback: bool = False
    unexplained: bool = False  # it sees only what no rule takes and is not harmless, and leaves that listed
    mutual: bool = False
    stale: float = 0.0
    measure: str = ""
    shows: Shows | None = None


_READY = Clause((Phrase.parse("ready to serve client requests"),))


class Example(Struct, frozen=True):
    place: str
    log: str
    fires: bool
    expected: Mapping[str, object]  # attributes of the finding


class Rule(Struct, frozen=True, dict=True):
    id: str
    area: str
    place: str
    title: tuple[Text, ...]
    severity: tuple[tuple[Severity, Condition], ...]  # highest first
    match: tuple[Clause, ...]
    why: tuple[Text, ...]
    fix: tuple[FixStep, ...]
    examples: tuple[Example, ...]
    until: tuple[Clause, ...] = ()
    quiet: float | None = None
    causes: tuple[str, ...] = ()
    ruled_out_by: tuple[str, ...] = ()
    symptom: bool = False
    details: tuple[Text, ...] = ()
    unknown: tuple[Text, ...] = ()
    docs: str | None = None
    listed_as: str | None = None  # in lists of rules, in place of the last title
    as_of: str | None = None  # an advisory's date
    stops_member: bool = False
    stage: Stage = "serving"  # a later start that passes it ends the failure

    @property
    def ended_by(self) -> tuple[Clause, ...]:
        """The lines that prove recovery."""
        return (*self.until, _READY) if self.stops_member else self.until

    @property
    def gap(self) -> float:
        """The silence that ends an episode."""
        return self.quiet or DEFAULT_GAP

    @property
    def is_advisory(self) -> bool:
        return self.as_of is not None

    @cached_property
    def is_for_unexplained(self) -> bool:
        return all(clause.unexplained for clause in self.match)

    @cached_property
    def is_always_critical(self) -> bool:
        return self.severity[0] == ("critical", ALWAYS)

    @cached_property
    def names(self) -> frozenset[str]:
        """Every name that its texts and its conditions on findings use."""
        in_conditions = {leaf.name for condition in self._conditions() for leaf in leaves(condition)}
        return frozenset(in_conditions.union(*(text.names for text in self._texts())))

    @cached_property
    def bursts(self) -> frozenset[Burst]:
        return frozenset(
            leaf for condition in self._conditions() for leaf in leaves(condition) if isinstance(leaf, Burst)
        )

    def _texts(self) -> Iterator[Text]:
        yield from (*self.title, *self.why, *self.details, *self.unknown, *step_texts(self.fix))

    def _conditions(self) -> Iterator[Condition]:
        yield from (condition for _, condition in self.severity)
        yield from (text.when for text in self._texts())
        yield from (step.when for step in self.fix)


class HarmlessKind(Struct, frozen=True):
    place: str
    reason: str
    match: tuple[Clause, ...]
    examples: tuple[Example, ...] = ()


class Rulebook(Struct, frozen=True):
    rules: Mapping[str, Rule]
    harmless: tuple[HarmlessKind, ...]
    platforms: Mapping[str, Platform]

    def rule(self, rule_id: str) -> Rule:
        if rule_id not in self.rules:
            hint = suggestion(rule_id, self.rules) or "'etcdlogdoctor rules list' shows them all."
            raise DoctorError(f"there is no rule '{rule_id}'. {hint}")
        return self.rules[rule_id]
