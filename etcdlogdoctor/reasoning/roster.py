"""Who is who: joins runs, ids, addresses and names into members."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from etcdlogdoctor.reasoning.passages import Passage
from etcdlogdoctor.scan.facts import ID
from etcdlogdoctor.scan.summary import NAMED

_HOST = re.compile(r"(?:\w+://)?(?:\[([^\]]+)\]|([^/:]+))")
DEFAULT_URL = re.compile(r"\w+://(?:localhost|127\.0\.0\.1|0\.0\.0\.0):(?:2380|7001)$")
_POD_DOMAIN = re.compile(r"\w+://([a-z0-9-]+-\d+)\.[a-z0-9-]+(?:\.[a-z0-9-]+\.svc\b|:\d+$)")
_EVERYONES = ("", "default", "localhost", "127.0.0.1", "0.0.0.0")


@dataclass(eq=False)
class Node:
    """A member. One that was replaced under the same name and address is still the same member."""

    passages: list[Passage] = field(default_factory=list)  # oldest first
    ids: list[str] = field(default_factory=list)
    urls: list[str] = field(default_factory=list)
    own_name: str | None = None

    @property
    def id(self) -> str | None:
        return next((passage.run.id for passage in reversed(self.passages) if passage.run.id), None) or next(
            reversed(self.ids), None
        )

    @property
    def name(self) -> str | None:
        """Its own name; failing that, its pod's or host's."""
        return self.own_name or next(iter(self.pod_names + self.aliases[::-1]), None)

    @property
    def label(self) -> str | None:
        return self.name or self.id

    @property
    def aliases(self) -> list[str]:
        return unique(name for passage in self.passages if not passage.stream.is_mixed for name in passage.names)

    @property
    def pod_names(self) -> list[str]:
        return [found[1] for url in self.urls if (found := _POD_DOMAIN.match(url))]

    @property
    def cluster_id(self) -> str | None:
        return next((passage.run.cluster_id for passage in reversed(self.passages) if passage.run.cluster_id), None)

    @property
    def settings(self) -> dict[str, Any]:
        own = (passage.run.settings for passage in self.passages if not passage.stream.is_mixed)
        return {name: value for settings in own for name, value in settings.items()}


class Roster:
    def __init__(self, passages: Sequence[Passage]) -> None:
        self._nodes: dict[object, Node] = {}  # by ("id", id), ("url", url) and run
        self._owned: dict[Node, list[object]] = {}
        own = [
            passage for passage in passages if passage.run.id or (passage.run.records and not passage.stream.is_mixed)
        ]
        shared_urls = _shared_urls(passages)
        agreed_names = _agreed_names(passages)
        for passage in own:
            self._join_own(passage, shared_urls)
        for passage in sorted(passages, key=lambda passage: passage.run.first or 0):
            self._join_reported(passage, shared_urls, agreed_names)
        self._join_loosely(own)
        self._join_strangers(passages)
        for node in self._owned:
            node.passages.sort(key=_in_time(node.passages))
        self._by_name = self._index()

    @property
    def nodes(self) -> list[Node]:
        known = (node for node in self._owned if node.passages or node.ids or node.own_name)
        return sorted(known, key=lambda node: (node.label is None, node.label or "", node.id or ""))

    def writer(self, passage: Passage, *, signed: bool = False) -> Node | None:
        if passage.stream.is_mixed and not signed:
            return None
        return self._nodes.get(passage.run) or next(filter(None, map(self._by_name.get, passage.names[::-1])), None)

    def find(self, reference: str) -> Node | None:
        """The member with this id, name, URL or address. An id or a name that is new makes a member."""
        if reference.startswith(NAMED) and not re.fullmatch(ID, reference := reference.removeprefix(NAMED)):
            named = self._by_name.get(reference) or self._node(reference)
            named.own_name = named.own_name or reference
            return named
        found = (
            self._nodes.get(("id", reference)) or self._nodes.get(("url", reference)) or self._by_name.get(reference)
        )
        if found is None and re.fullmatch(ID, reference) and (len(reference) > 5 or not reference.isdigit()):
            return self._node(("id", reference))
        return found or self._by_name.get(host_of(reference))

    def _node(self, key: Any) -> Node:
        if key not in self._nodes:
            self._nodes[key] = node = Node()
            self._owned[node] = [key]
            if isinstance(key, tuple):
                (node.ids if key[0] == "id" else node.urls).append(key[1])
        return self._nodes[key]

    def _join(self, one: Node, other: Node) -> Node:
        if one is other or (one.own_name and other.own_name and one.own_name != other.own_name):
            return one
        one.passages += other.passages
        one.ids += other.ids
        one.urls = unique(one.urls + other.urls)
        one.own_name = one.own_name or other.own_name
        for key in self._owned.pop(other):
            self._nodes[key] = one
            self._owned[one].append(key)
        return one

    def _join_own(self, passage: Passage, shared_urls: set[str]) -> None:
        run, node = passage.run, self._node(passage.run)
        node.passages.append(passage)
        if not passage.stream.is_mixed:
            node.own_name = run.name
            node.urls = str(run.settings.get("initial-advertise-peer-urls", "")).replace(",", " ").split()
        if run.id:
            # The id is what the cluster goes by, even if the member was renamed.
            known = self._node(("id", run.id))
            known.own_name = node.own_name or known.own_name
            node = self._join(known, node)
        for url in node.urls:
            if url not in shared_urls and not DEFAULT_URL.match(url):
                node = self._join(node, self._node(("url", url)))

    def _join_reported(self, passage: Passage, shared_urls: set[str], agreed_names: dict[str, str]) -> None:
        run = passage.run
        for member_id in (
            *(run.membership.voters + run.membership.learners if run.membership else ()),
            *run.peer_cluster_ids,
        ):
            self._node(("id", member_id))
        for member_id, name in run.names.items():
            node = self._node(("id", member_id))
            node.own_name = node.own_name or name
        for member_id, urls in run.peer_urls.items():
            node = self._node(("id", member_id))
            node.urls = unique([*node.urls, *urls])
            for url in urls:
                if url not in shared_urls and not DEFAULT_URL.match(url):
                    self._join(self._node(("url", url)), node)
                    node = self._node(("id", member_id))
                if url not in shared_urls:
                    node.own_name = node.own_name or run.named_urls.get(url) or agreed_names.get(url)

    def _join_loosely(self, own: list[Passage]) -> None:
        """A shared pod, file or name joins two runs only when nothing speaks against it."""
        first_at: dict[object, Passage] = {}
        crowded = _crowded_streams(own)
        for passage in own:
            if passage.stream.is_mixed:
                continue
            run = passage.run
            is_same_name = passage.previous is not None and run.name is not None and run.name == passage.previous.name
            if run.continues and passage.previous in self._nodes and (is_same_name or passage.stream not in crowded):
                self._join_if_alike(self._nodes[passage.previous], self._nodes[run], same_place=True)
            is_rotation = passage.previous is None and passage.summary.origin is not None
            if passage.names or is_rotation:
                earlier = first_at.setdefault(passage.place, passage)
                self._join_if_alike(self._nodes[earlier.run], self._nodes[run], same_place=True)
        by_name: dict[str, Node] = {}
        for node in list(self._owned):
            for name in unique([node.own_name or "", *node.pod_names, *node.aliases[-1:], *map(host_of, node.urls)]):
                earlier_node = by_name.get(name)
                if name not in _EVERYONES and earlier_node in self._owned and node in self._owned and earlier_node:
                    node = self._join_if_alike(earlier_node, node, same_place=False)
                if name:
                    by_name[name] = node

    def _join_strangers(self, passages: Sequence[Passage]) -> None:
        """A member founded with other values has another id than its peers expect. Its cluster id gives it away."""
        claims: dict[str, set[Node]] = defaultdict(set)
        for passage in passages:
            for member_id, cluster_id in passage.run.peer_cluster_ids.items():
                claims[cluster_id].add(self._nodes["id", member_id])
        for node in self._owned:
            if node.cluster_id in claims:
                claims[node.cluster_id].add(node)
        for nodes in claims.values():
            known = [node for node in nodes if node.passages or node.urls]
            strangers = sorted((node for node in nodes if node not in known), key=lambda node: node.ids)
            if len(known) == len(strangers) == 1 and all(node in self._owned for node in nodes):
                listed = known[0].ids[:]
                self._join(known[0], strangers[0])
                known[0].ids.sort(key=listed.__contains__)

    def _join_if_alike(self, one: Node, other: Node, *, same_place: bool) -> Node:
        same_name = one.own_name is not None and one.own_name == other.own_name
        clash = (one.ids and other.ids) or (one.urls and other.urls and set(one.urls).isdisjoint(other.urls))
        if clash and not (same_place and same_name):
            return other
        self._join(one, other)
        return other if other in self._owned else one

    def _index(self) -> dict[str, Node]:
        """Members by every name and address that only one of them has."""
        bearers: dict[str, set[Node]] = {}
        for node in self.nodes:
            for name in (node.own_name, *node.aliases, *node.pod_names, *map(host_of, node.urls)):
                if name:
                    bearers.setdefault(name, set()).add(node)
        return {name: nodes.pop() for name, nodes in bearers.items() if len(nodes) == 1}


def host_of(address: str) -> str:
    found = _HOST.match(address)
    return address if not found or ("::" in address and "[" not in address) else found[1] or found[2]


def unique(items: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(items))


def _in_time(passages: list[Passage]) -> Any:
    """Sorts runs by position within a stream, and streams by time."""
    begins: dict[object, float] = {}
    for passage in passages:
        begins[passage.stream] = min(begins.get(passage.stream, float("inf")), passage.run.first or float("inf"))
    if all(passage.run.first for passage in passages):
        return lambda passage: (passage.run.first, passage.summary.source)
    return lambda passage: (begins[passage.stream], passage.summary.source, passage.stream.runs.index(passage.run))


def _crowded_streams(passages: Iterable[Passage]) -> set[object]:
    """Those with no prefix that hold several members' logs. There a nameless run may be anyone's."""
    marks: dict[tuple[object, str], set[str | None]] = defaultdict(set)
    for passage in passages:
        if not passage.stream.label:
            marks[passage.stream, "name"].add(passage.run.name)
            marks[passage.stream, "id"].add(passage.run.id)
    return {stream for (stream, _), own in marks.items() if len(own - {None}) > 1}


def _agreed_names(passages: Iterable[Passage]) -> dict[str, str]:
    """Names by peer URL, where all logs agree."""
    names: dict[str, set[str]] = defaultdict(set)
    for passage in passages:
        for url, name in passage.run.named_urls.items():
            names[url].add(name)
    return {url: own.pop() for url, own in names.items() if len(own) == 1 and not DEFAULT_URL.match(url)}


def _shared_urls(passages: Iterable[Passage]) -> set[str]:
    """URLs that several members have at once, as when a paste replaced them all by one placeholder."""
    shared: set[str] = set()
    for passage in passages:
        run = passage.run
        removed = {event.about for event in run.events if event.kind == "removed"}
        current = [url for member_id, urls in run.peer_urls.items() if member_id not in removed for url in urls]
        listed = [entry.partition("=")[2] for entry in str(run.settings.get("initial-cluster", "")).split(",")]
        for urls in (current,) * (not passage.stream.is_mixed) + (listed,):
            seen: set[str] = set()
            for url in urls:
                (shared if url in seen else seen).add(url)
    return shared
