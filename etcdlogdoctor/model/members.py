"""A member, and how to find one by what a line calls it."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, TypeVar

from msgspec import Struct, field

from etcdlogdoctor.model.addresses import EVERYONES_NAMES, host_of, pod_of, unique
from etcdlogdoctor.model.runs import MemberRun
from etcdlogdoctor.scan.summary import CLUSTER, NAMED, UNKNOWN, WRITER, Key

T = TypeVar("T", bound="Clues")


class Clues(Struct, eq=False):
    """What is known to belong to one member, while members are still being joined."""

    runs: list[MemberRun] = field(default_factory=list)
    ids: list[str] = field(default_factory=list)
    urls: list[str] = field(default_factory=list)
    own_name: str | None = None
    unused_id: str | None = None  # under which it was added again, while no start has got as far as an id

    @property
    def places(self) -> list[str]:
        """The hosts and pods that its logs come from."""
        return unique(name for found in self.runs if not found.is_mixed for name in found.names)

    @property
    def names(self) -> list[str]:
        """All that it has called itself."""
        own = (found.run.name for found in self.runs if not found.is_mixed)
        return unique(filter(None, (self.own_name, *own)))

    @property
    def pod_names(self) -> list[str]:
        return [pod for url in self.urls if (pod := pod_of(url))]

    @property
    def cluster_ids(self) -> list[str]:
        """One for each of its runs that knows it."""
        return [found.run.cluster_id for found in self.runs if found.run.cluster_id]


class MemberIdentity(Clues, dict=True):
    """A member, with its runs oldest first. One that was replaced under the same name and address is the same."""

    @cached_property
    def id(self) -> str | None:
        own = [found.run.id for found in self.runs if found.run.id]
        return self.unused_id or next(reversed(own or self.ids), None)

    @cached_property
    def name(self) -> str | None:
        """Its own name; failing that, its pod's or host's."""
        return self.own_name or next(iter(self.pod_names + self.places[::-1]), None)

    @property
    def label(self) -> str | None:
        return self.name or self.id

    @cached_property
    def node(self) -> str | None:
        return next((found.node for found in reversed(self.runs) if found.node), None)

    @cached_property
    def cluster_id(self) -> str | None:
        return next(reversed(self.cluster_ids), None)

    @cached_property
    def settings(self) -> dict[str, Any]:
        own = (found.run.settings for found in self.runs if not found.is_mixed)
        return {name: value for settings in own for name, value in settings.items()}

    @cached_property
    def references(self) -> frozenset[str]:
        """Its ids and names, but not its addresses."""
        return frozenset(filter(None, (*self.ids, self.name, *self.names, *self.places)))


class MemberIndex:
    def __init__(self, members: Iterable[MemberIdentity], by_url: Mapping[str, MemberIdentity]) -> None:
        self.all = sorted(members, key=lambda member: (member.label is None, member.label or "", member.id or ""))
        self._by_run = {found: member for member in self.all for found in member.runs}
        self._by_id = {member_id: member for member in self.all for member_id in member.ids}
        self._by_url = by_url
        nodes = Counter(member.node for member in self.all)
        alone = {one.node: one for one in self.all if one.node and nodes[one.node] == 1}
        self._by_name = {node: alone[node] for node in alone.keys() - EVERYONES_NAMES} | by_unique_name(self.all)

    def find(self, reference: str) -> MemberIdentity | None:
        """The member with this id, name, URL or address."""
        text = reference.removeprefix(NAMED)
        found = self._by_id.get(text) or self._by_url.get(text) or self._by_name.get(text)
        return found or self._by_name.get(host_of(text))

    def writer(self, found: MemberRun, *, signed: bool = False) -> MemberIdentity | None:
        """Whose log it is. What others wrote on a member's host or under its pod's name counts as its log."""
        if found.is_mixed and not signed:
            return None
        places = found.names or ([] if found.run.output else [found.node or ""])
        named = (self._by_name[name] for name in reversed(places) if name in self._by_name)
        return self._by_run.get(found) or next(named, None)

    def parties(self, found: MemberRun, key: Key) -> tuple[MemberIdentity | None, MemberIdentity | None]:
        """Who wrote a record, and whom it is about."""
        writer = self.writer(found, signed=key.signed)
        if key.subject in (WRITER, CLUSTER, UNKNOWN):
            return writer, writer if key.subject == WRITER else None
        member = self.find(key.subject)
        if member and member is writer and key.subject.removeprefix(NAMED) not in member.references:
            return writer, None  # a connection from the writer's own address is a local client's
        return writer, member


def by_unique_name(members: Iterable[T]) -> dict[str, T]:
    """Members by every name and address that only one of them has."""
    bearers: dict[str, set[T]] = {}
    for member in members:
        for name in filter(None, (*member.names, *member.places, *member.pod_names, *map(host_of, member.urls))):
            bearers.setdefault(name, set()).add(member)
    return {name: own.pop() for name, own in bearers.items() if len(own) == 1}
