"""All that a plan may depend on."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from etcdlogdoctor.diagnosis import Cluster, Member, Platform


@dataclass(frozen=True)
class Situation:
    platform: Platform = "generic"
    cluster: Cluster = field(default_factory=Cluster)
    members: tuple[Member, ...] = ()
    member: Member | None = None  # the one at fault
    values: Mapping[str, Any] = field(default_factory=dict)  # the finding's, as its rule's texts see them
    settings: Mapping[Member, Mapping[str, Any]] = field(default_factory=dict)  # by etcd's flag names
    faulty: frozenset[Member] = frozenset()  # blamed by any active error or critical finding
    behind: frozenset[Member] = frozenset()  # the others went on committing without them
    furthest: Member | None = None  # collected state shows that no other voter that answers has more data
    irreplaceable: frozenset[Member] = frozenset()  # after a fork, they may hold writes that the rest lack
