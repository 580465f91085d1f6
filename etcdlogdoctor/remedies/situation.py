"""All that a plan may depend on."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct, field

from etcdlogdoctor.diagnosis import Cluster, Member, Platform


class Collected(Struct, frozen=True):
    """What current state settles, so that a plan need not ask."""

    shows_quorum: bool = False  # that it survives, or that it is lost
    member_lists: tuple[Mapping[str, tuple[str, ...]], ...] = ()  # peer URLs by id
    alarms: frozenset[str] = frozenset()
    with_data: frozenset[Member] = frozenset()  # they answer, or their db file was read
    without_db: frozenset[Member] = frozenset()
    progress: Mapping[Member, int] = field(default_factory=dict)  # higher means newer data


class Situation(Struct, frozen=True):
    platform: Platform = "generic"
    cluster: Cluster = field(default_factory=Cluster)
    members: tuple[Member, ...] = ()
    member: Member | None = None  # the one at fault
    values: Mapping[str, Any] = field(default_factory=dict)  # the finding's, as its rule's texts see them
    settings: Mapping[Member, Mapping[str, Any]] = field(default_factory=dict)  # by etcd's flag names
    faulty: frozenset[Member] = frozenset()  # blamed by any active error or critical finding
    damaged: frozenset[Member] = frozenset()  # they cannot start from their data
    diverged: frozenset[Member] = frozenset()  # they serve, with data that differs from the others'
    outsiders: frozenset[Member] = frozenset()  # removed, never added, or of another cluster
    behind: frozenset[Member] = frozenset()  # the others went on committing without them
    irreplaceable: frozenset[Member] = frozenset()  # after a fork, they may hold writes that the rest lack
    restored: frozenset[Member] = frozenset()  # the other side of that fork, if it has a new cluster id
    sides: tuple[frozenset[Member], ...] = ()  # of all forks, as far as the logs show them
    forced: frozenset[Member] = frozenset()  # their latest start had --force-new-cluster
    cut_short: frozenset[Member] = frozenset()  # their latest start did not get as far as serving
    collected: Collected = field(default_factory=Collected)
    is_chosen: bool = False  # the reader has named `member` as the one to restore from

    # What earlier steps of the same plan have done.
    started: frozenset[Member] = frozenset()
    has_regained_quorum: bool = False
    dropped: tuple[Member, ...] = ()  # removed from the cluster, in the order in which they join again
