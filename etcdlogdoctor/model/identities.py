"""Who is who: joins runs, ids, addresses and names into members, the surest clues first."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence

from etcdlogdoctor.model.addresses import EVERYONES_NAMES, host_of, is_default, is_member_id, own_urls, unique
from etcdlogdoctor.model.members import Clues, MemberIdentity, MemberIndex, by_unique_name
from etcdlogdoctor.model.runs import MemberRun
from etcdlogdoctor.model.times import BEGINNING, NOW
from etcdlogdoctor.patterns import lazy
from etcdlogdoctor.scan.summary import NAMED, Stream

_STATIC_POD = lazy(r"etcd-(?!\d+$)")  # the rest is its node's name, which kubeadm gives the member too


def identify(runs: Sequence[MemberRun]) -> MemberIndex:
    joiner = _Joiner(runs)
    own = [found for found in runs if found.run.id or (found.run.records and not found.is_mixed)]
    for found in own:
        joiner.add_own_word(found)
    for found in sorted(runs, key=lambda found: found.run.first or BEGINNING):
        joiner.add_word_on_peers(found)
    joiner.join_by_place(own)
    joiner.join_by_name()
    joiner.join_by_cluster_id(runs)
    joiner.join_replacements(runs)
    joiner.add_hearsay(runs)
    return joiner.index()


class _Joiner:
    def __init__(self, runs: Sequence[MemberRun]) -> None:
        self._by_key: dict[Hashable, Clues] = {}  # by run, ("id", id), ("url", url) and ("name", name)
        self._keys: dict[Clues, list[Hashable]] = {}
        self._shared_urls = _shared_urls(runs)
        self._agreed_names = _agreed_names(runs)

    def add_own_word(self, found: MemberRun) -> None:
        run, clues = found.run, self._under(found)
        clues.runs.append(found)
        if not found.is_mixed:
            clues.own_name, clues.urls = run.name, own_urls(run)
        urls = clues.urls
        if _is_renamed(found) and found.previous in self._by_key:
            self._by_key[found.previous].own_name = run.name
        if run.id:
            # The id is what the cluster goes by, even if the member was renamed.
            known = self._with_id(run.id)
            known.own_name = clues.own_name or known.own_name
            self._join(known, clues)
        for url in filter(self._is_telling, urls):
            self._join(self._by_key[found], self._with_url(url))

    def add_word_on_peers(self, found: MemberRun) -> None:
        run = found.run
        for member_id in (*run.listed_ids, *run.peer_cluster_ids):
            self._with_id(member_id)
        for member_id, name in run.names.items():
            clues = self._with_id(member_id)
            clues.own_name = clues.own_name or name
        for member_id, urls in run.peer_urls.items():
            clues = self._with_id(member_id)
            clues.urls = unique([*clues.urls, *urls])
            for url in urls:
                if self._is_telling(url):
                    self._join(self._with_url(url), self._with_id(member_id))
                if url not in self._shared_urls:
                    clues = self._with_id(member_id)
                    clues.own_name = clues.own_name or run.named_urls.get(url) or self._agreed_names.get(url)

    def join_by_place(self, own: Sequence[MemberRun]) -> None:
        """Runs that follow each other in a stream, or come from one pod or one rotated file."""
        first_at: dict[object, MemberRun] = {}
        crowded = _crowded_streams(own)
        for found in (found for found in own if not found.is_mixed):
            before, run = found.previous, found.run
            if before in self._by_key and before and run.continues:
                is_same_name = run.name is not None and run.name == before.run.name
                if is_same_name or found.stream not in crowded or (_is_anyones(found) and _is_anyones(before)):
                    self._join_if_alike(self._by_key[before], self._by_key[found], same_place=True)
                elif _is_anyones(before) and self._by_key.get(_last_named_before(before)) is self._by_key[found]:
                    self._join(self._by_key[found], self._by_key[before])  # between two runs of one member
            is_rotation = before is None and found.summary.origin is not None
            if found.names or is_rotation:
                earlier = first_at.setdefault(found.place, found)
                self._join_if_alike(self._by_key[earlier], self._by_key[found], same_place=True)

    def join_by_name(self) -> None:
        bearers: dict[str, Hashable] = {}  # by one of their keys, since joining replaces the clues
        for clues, (key, *_) in list(self._keys.items()):
            names = (clues.own_name or "", *clues.pod_names, *clues.places[-1:], *map(host_of, clues.urls))
            names += tuple(place[5:] for place in clues.places[-1:] if _STATIC_POD.match(place))
            for name in unique(name for name in names if name not in EVERYONES_NAMES):
                self._join_if_alike(self._by_key[bearers.get(name, key)], self._by_key[key], same_place=False)
                bearers[name] = key

    def join_by_cluster_id(self, runs: Sequence[MemberRun]) -> None:
        """A member founded with other values has another id than its peers expect. Its cluster id gives it away."""
        claims: dict[str, set[Clues]] = defaultdict(set)
        for found in runs:
            for member_id, cluster_id in found.run.peer_cluster_ids.items():
                claims[cluster_id].add(self._with_id(member_id))
        for clues in self._keys:
            if clues.cluster_ids and clues.cluster_ids[-1] in claims:
                claims[clues.cluster_ids[-1]].add(clues)
        for claimants in claims.values():
            known = [clues for clues in claimants if clues.runs or clues.urls]
            strangers = [clues for clues in claimants if clues not in known]
            if len(known) == len(strangers) == 1 and claimants <= self._keys.keys():
                listed = known[0].ids[:]
                self._join(known[0], strangers[0])
                known[0].ids.sort(key=listed.__contains__)

    def join_replacements(self, runs: Sequence[MemberRun]) -> None:
        """One that was removed, emptied and added again is the new member, even if it fails before it learns that."""
        events = [event for found in runs for event in found.run.events]
        removed = {event.about for event in events if event.kind == "removed"}
        added = {event.about: event.line.time or NOW for event in events if event.kind == "added"}
        unused = added.keys() - removed - {found.run.id for found in runs}
        emptied = {clues: at for clues in self._keys if (at := _starts_empty_at(clues, removed))} if unused else {}
        pairs = [
            (clues, new_id)
            for clues, started in emptied.items()
            for new_id in unused
            if added[new_id] <= started and self._may_be(clues, new_id)
        ]
        claims = Counter(party for pair in pairs for party in pair)
        for clues, new_id in (pair for pair in pairs if all(claims[party] == 1 for party in pair)):
            urls = clues.urls
            self._join(clues, self._with_id(new_id))
            clues.urls, clues.unused_id = urls, new_id  # the URL that it was added with may be the mistake

    def _may_be(self, clues: Clues, member_id: str) -> bool:
        """Whether the id is its own already, or is that of a nameless member on its machine."""
        other = self._by_key.get(("id", member_id))
        if other is None or other.runs or other.own_name:
            return other is clues
        return not set(map(host_of, clues.urls)).isdisjoint(map(host_of, other.urls))

    def add_hearsay(self, runs: Sequence[MemberRun]) -> None:
        """An id or a name that only a line about it gives is a member too."""
        names = by_unique_name(self._keys)
        for run in (found.run for found in runs):
            leaders = (event.about for event in run.events if event.kind in ("leader", "added", "removed"))
            for subject in (*(key.subject for key in (*run.hits, *run.recoveries)), *leaders):
                text = subject.removeprefix(NAMED)
                if text not in names and is_member_id(text):
                    self._with_id(text)
                elif subject != text:
                    clues = names.get(text) or self._under(("name", text))
                    clues.own_name = clues.own_name or text

    def index(self) -> MemberIndex:
        members = {
            clues: MemberIdentity(_in_time(clues.runs), clues.ids, clues.urls, clues.own_name, clues.unused_id)
            for clues in self._keys
            if clues.runs or clues.ids or clues.own_name
        }
        by_url = {url: member for clues, member in members.items() for url in clues.urls if self._owns(clues, url)}
        return MemberIndex(members.values(), by_url)

    def _owns(self, clues: Clues, url: str) -> bool:
        return self._by_key.get(("url", url)) is clues

    def _is_telling(self, url: str) -> bool:
        return url not in self._shared_urls and not is_default(url)

    def _under(self, key: Hashable, new: Clues | None = None) -> Clues:
        if key not in self._by_key:
            self._by_key[key] = clues = new or Clues()
            self._keys[clues] = [key]
        return self._by_key[key]

    def _with_id(self, member_id: str) -> Clues:
        return self._under(("id", member_id), Clues(ids=[member_id]))

    def _with_url(self, url: str) -> Clues:
        return self._under(("url", url), Clues(urls=[url]))

    def _join(self, one: Clues, other: Clues) -> None:
        """Two that call themselves by different names stay two."""
        if one is other or (one.own_name and other.own_name and one.own_name != other.own_name):
            return
        one.runs += other.runs
        one.ids += other.ids
        one.urls = unique(one.urls + other.urls)
        one.own_name = one.own_name or other.own_name
        for key in self._keys.pop(other):
            self._by_key[key] = one
            self._keys[one].append(key)

    def _join_if_alike(self, one: Clues, other: Clues, *, same_place: bool) -> None:
        """A shared pod, file or name joins two only when nothing speaks against it."""
        is_same_name = one.own_name is not None and one.own_name == other.own_name
        clash = (one.ids and other.ids) or (one.urls and other.urls and set(one.urls).isdisjoint(other.urls))
        if not clash or (same_place and is_same_name):
            self._join(one, other)


def _starts_empty_at(clues: Clues, removed: set[str]) -> float | None:
    """When its latest start with no data began, if no start has had an id since its own was removed."""
    for run in (found.run for found in reversed(_in_time(clues.runs))):
        if run.id:
            return None
        if run.settings.get("member-initialized") is False:
            own = {found.run.id for found in clues.runs if found.run.id}
            return run.first if own and own <= removed else None
    return None


def _is_anyones(found: MemberRun) -> bool:
    return not (found.run.name or found.run.id)


def _last_named_before(found: MemberRun) -> MemberRun | None:
    """With nothing in between that suggests another member."""
    while found.run.continues and found.previous:
        found = found.previous
        if not _is_anyones(found):
            return found
    return None


def _is_renamed(found: MemberRun) -> bool:
    """A start that failed before it had an id is followed by one at the same peer URL, under another name."""
    before, run = found.previous, found.run
    if before is None or before.run.id or not run.continues or found.is_mixed:
        return False
    return bool(run.name and own_urls(run)) and own_urls(run) == own_urls(before.run)


def _in_time(runs: list[MemberRun]) -> list[MemberRun]:
    """By time. If some have none, by position within a stream, and streams by time."""
    if all(found.run.first for found in runs):
        return sorted(runs, key=lambda found: (_opens_at(found), found.summary.source))
    begins: dict[Stream, float] = {}
    for found in runs:
        begins[found.stream] = min(begins.get(found.stream, NOW), found.run.first or NOW)
    return sorted(runs, key=lambda found: (begins[found.stream], found.summary.source, _position(found)))


def _opens_at(found: MemberRun) -> float | None:
    """Not its earliest time: 3.4's raft rounds down, to before the runs that came in the same second."""
    line = found.run.first_line
    return (line.time if line else None) or found.run.first


def _position(found: MemberRun) -> int:
    return 1 + _position(found.previous) if found.previous else 0


def _crowded_streams(runs: Iterable[MemberRun]) -> set[Stream]:
    """Those with no prefix that hold several members' logs. There a nameless run may be anyone's."""
    marks: dict[tuple[Stream, str], set[str | None]] = defaultdict(set)
    for found in runs:
        if not found.stream.label:
            marks[found.stream, "name"].add(found.run.name)
            marks[found.stream, "id"].add(found.run.id)
    return {stream for (stream, _), own in marks.items() if len(own - {None}) > 1}


def _agreed_names(runs: Iterable[MemberRun]) -> dict[str, str]:
    """Names by peer URL, where all logs agree."""
    names: dict[str, set[str]] = defaultdict(set)
    for found in runs:
        for url, name in found.run.named_urls.items():
            names[url].add(name)
    return {url: own.pop() for url, own in names.items() if len(own) == 1 and not is_default(url)}


def _shared_urls(runs: Iterable[MemberRun]) -> set[str]:
    """URLs that several members have at once, as when a paste replaced them all by one placeholder."""
    shared: set[str] = set()
    for found in runs:
        run = found.run
        lists = [[entry.partition("=")[2] for entry in str(run.settings.get("initial-cluster", "")).split(",")]]
        if not found.is_mixed:
            removed = {event.about for event in run.events if event.kind == "removed"}
            current = (urls for peer, urls in run.peer_urls.items() if peer not in removed)
            lists.append([url for urls in current for url in urls])
        shared.update(url for urls in lists for url, count in Counter(urls).items() if count > 1)
    return shared
