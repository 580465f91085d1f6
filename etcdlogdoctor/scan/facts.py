"""What etcd's ordinary lines say about the member and the cluster: ids, settings, leaders, membership, sizes."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any, NamedTuple

from etcdlogdoctor.formats.record import Record
from etcdlogdoctor.patterns import lazy
from etcdlogdoctor.rulebook.model import Stage
from etcdlogdoctor.scan.episodes import LogLine
from etcdlogdoctor.scan.summary import MAX_SUBJECTS, ClusterEvent, Kind, Membership, Run, Size, sample

ID = "[0-9a-f]{1,16}"
RAFT_SIGNATURE = r"(?:raft\.node: |newRaft )?([0-9a-f]{12,16}) (?:\[|[A-Za-z]+ )"
Values = dict[str, Any]  # a record's fields, and what its pattern captured
Handler = Callable[[Run, Values, LogLine], None]

_MAX_SETTINGS = 300
_EARLY_EVENTS = 50
_FAILED_APPLY = "failed to apply request"
SIZE_FIELDS = {"current-db-size-bytes", "backend-size-bytes"}
TELLING_FIELDS = {"local-member-id", "local-member-cluster-id", "local-member-attributes", "remote-peer-cluster-id"}
TELLING_FIELDS |= {"remote-member-id", *SIZE_FIELDS}
_ID = lazy(ID)
_RAFT_SIGNATURE = lazy(RAFT_SIGNATURE)
_ATTRIBUTES = lazy(r"\{Name:([^ ]{1,253}) ClientURLs:\[([^\]]{0,2000})\]")
_DATASTORE_SIZE = lazy(
    r"datastore using (?P<in_use>[0-9]{1,15}) of (?P<size>[0-9]{1,15}) bytes"
    r"|backend store fragmented: (?P<unused>[0-9]{1,2}(?:\.[0-9]{1,6})?) %, dbSize: (?P<db_size>[0-9]{1,15})"
)
_TLS_FILES = lazy(r"(?:^|, )(cert|key|trusted-ca) = ([^,]{1,500})")


class Fact(NamedTuple):
    pattern: str
    handle: Handler
    boot_stage: int | None  # a start logs its stages in this order


def writer_id(record: Record) -> str | None:
    """The id with which a record names its own writer."""
    signed = record.fields.get("local-member-id")
    if signed is None and (found := _RAFT_SIGNATURE.match(record.message)):
        signed = found[1]
    return _as_id(signed)


def find_fact(record: Record) -> tuple[Fact, Values] | None:
    found = _fact_in(record.message[:4000])
    return (found[0], record.fields | found[1]) if found else None


def may_end_a_run(record: Record) -> bool:
    """Whether it is a crash, or a line of a start or of a stop."""
    fact, _ = _fact_in(record.message[:4000]) or (None, None)
    is_turn = fact is not None and (fact.boot_stage is not None or fact.handle in (_stopping, _closing))
    return is_turn or record.level in ("fatal", "panic")


@lru_cache(maxsize=256)
def _fact_in(message: str) -> tuple[Fact, Values] | None:
    if not (first := _ANY_FACT.match(message)):
        return None
    fact = _FACTS[int(str(first.lastgroup)[1:])]
    captures = found.groupdict().items() if (found := re.match(fact.pattern, message)) else ()
    return fact, {name.replace("_", "-"): value for name, value in captures if value is not None}


def teaches_in_passing(record: Record) -> bool:
    if record.speaker != "etcd":
        return _DATASTORE_SIZE.search(record.message[:400]) is not None
    return record.message.startswith(_FAILED_APPLY) or not TELLING_FIELDS.isdisjoint(record.fields)


def learn_in_passing(run: Run, record: Record, line: LogLine) -> None:
    """Facts that many messages carry."""
    if record.speaker != "etcd":
        _learn_from_others(run, record, line)
        return
    if record.message.startswith(_FAILED_APPLY) and "etcdserver: no space" in record.raw:
        run.latency.writes.add_refused(line.text)
    if not TELLING_FIELDS.isdisjoint(record.fields):
        _learn_from_fields(run, record.fields, line)


def _learn_from_fields(run: Run, fields: Values, line: LogLine) -> None:
    if own := _as_id(
        fields.get("local-member-cluster-id") or ("local-member-id" in fields and fields.get("cluster-id"))
    ):
        _cluster_id(run, own, line)
    peer = _as_id(fields.get("remote-peer-id") or fields.get("remote-peer-server-name"))
    if peer and (theirs := _as_id(fields.get("remote-peer-cluster-id"))):
        _remember(run.peer_cluster_ids, peer, theirs)
    if (asked := _as_id(fields.get("remote-member-id"))) and str(fields.get("address")).endswith("/version"):
        _remember(run.peer_urls, asked, run.peer_urls.get(asked) or _words(fields["address"].removesuffix("/version")))
    if isinstance(attributes := fields.get("local-member-attributes"), str):
        _attributes(run, fields | {"attributes": attributes}, line)
    size = fields.get("current-db-size-bytes") or fields.get("backend-size-bytes")
    in_use = fields.get("current-db-size-in-use-bytes") or fields.get("backend-size-in-use-bytes")
    if type(size) is int and type(in_use) is int and 0 < in_use <= size < 1 << 60:
        run.measure(Size(line, size, in_use))


def _learn_from_others(run: Run, record: Record, line: LogLine) -> None:
    """k3s, RKE2 and OpenShift's operator report the size of the database."""
    if found := _DATASTORE_SIZE.search(record.message[:400]):
        size = int(found["size"] or found["db_size"])
        in_use = int(found["in_use"] or size * (1 - float(found["unused"]) / 100))
        if 0 < in_use <= size:
            run.measure(Size(line, size, in_use))


def _as_id(value: object) -> str | None:
    return value if isinstance(value, str) and value != "0" and _ID.fullmatch(value) else None


def _remember(mapping: dict[str, Any], key: str, value: object) -> None:
    if key in mapping or len(mapping) < MAX_SUBJECTS:
        mapping[key] = value


def _words(value: object) -> tuple[str, ...]:
    items = value if isinstance(value, list) else re.split("[ ,]", value) if isinstance(value, str) else ()
    return tuple(item[:2000] for item in items[:200] if isinstance(item, str) and item)


def _set(run: Run, settings: Iterable[tuple[str, Any]]) -> None:
    said = {}
    for name, value in settings:
        value = ",".join(_words(value)) if isinstance(value, list) else value
        is_usable = isinstance(value, str) or (isinstance(value, int) and name not in ("name", "version", "data-dir"))
        if is_usable and value != "" and len(run.settings) < _MAX_SETTINGS:
            said[name] = run.settings[name[:100]] = value[:4000] if isinstance(value, str) else value
    run.is_throwaway |= str(said.get("data-dir")).endswith("/etcd-tmp")
    # Only what one record says belongs together for sure: the records around it may be another member's.
    listed = [entry.split("=", 1) for entry in _words(said.get("initial-cluster")) if "=" in entry]
    listed += [[str(said["name"]), url] for url in _words(said.get("initial-advertise-peer-urls")) if "name" in said]
    for name, url in listed:
        _remember(run.named_urls, url, name)


def _settings(run: Run, values: Values, line: LogLine) -> None:
    renamed = {"etcd-version": "version", "quota-size-bytes": "quota-backend-bytes"}
    renamed["advertise-peer-urls"] = "initial-advertise-peer-urls"
    _set(
        run,
        ((renamed.get(name, name), value) for name, value in values.items() if name not in ("ts", "caller", "level")),
    )


def _arguments(run: Run, values: Values, line: LogLine) -> None:
    words = _words(values.get("args"))
    flags = []
    for word, following in zip(words, [*words[1:], "-"], strict=False):
        name, has_value, value = word.lstrip("-").partition("=")
        if word.startswith("-"):
            flags.append((name, value if has_value else "true" if following.startswith("-") else following))
    _set(run, flags)


def _environment(run: Run, values: Values, line: LogLine) -> None:
    name = str(values.get("variable-name")).removeprefix("ETCD_").lower().replace("_", "-")
    if name != "version":
        _set(run, [(name, values.get("variable-value"))])


def _database(run: Run, values: Values, line: LogLine) -> None:
    """An excerpt may begin after the settings. One that has served cannot be opening its database."""
    if run.phase != "serving" and "/etcd-tmp/" in str(values.get("path")):
        run.is_throwaway, run.boot_stage = True, min(run.boot_stage, 2)  # the rest of its start is no restart


def _tls(run: Run, values: Values, line: LogLine) -> None:
    side = "peer-" if values["side"] == "peer" else ""
    _set(run, ((f"{side}{name}-file", path) for name, path in _TLS_FILES.findall(str(values.get("tls-info")))))


def _cluster_id(run: Run, cluster_id: str | None, line: LogLine) -> None:
    if cluster_id and cluster_id != run.cluster_id:
        run.cluster_id, run.identified_by = cluster_id, line


def _identity(run: Run, values: Values, line: LogLine) -> None:
    run.id = _as_id(values.get("local-member-id")) or run.id
    run.is_new_member = "again" not in values
    _cluster_id(run, _as_id(values.get("cluster-id")), line)
    if values.get("again") == "forcing re":
        run.note(ClusterEvent("forced", line))


def _attributes(run: Run, values: Values, line: LogLine) -> None:
    if found := _ATTRIBUTES.search(values["attributes"]):
        if writer := _as_id(values.get("local-member-id")):
            _remember(run.names, writer, found[1])
        _set(run, [("name", found[1]), ("advertise-client-urls", list(_words(found[2])))])


def _peer(run: Run, values: Values, line: LogLine) -> str:
    for role in ("added-peer", "remote-peer", "recovered-remote-peer", "removed-remote-peer", "updated-remote-peer"):
        if peer := _as_id(values.get(f"{role}-id")):
            if urls := _words(values.get(f"{role}-urls") or values.get(f"{role}-peer-urls")):
                _remember(run.peer_urls, peer, urls)
            return peer
    return ""


def _knows_peer(run: Run, values: Values, line: LogLine) -> None:
    _peer(run, values, line)


def _configuration(run: Run, values: Values, line: LogLine) -> None:
    def ids(name: str) -> tuple[str, ...]:
        return tuple(f"{int(number):x}" for number in re.findall(r"\d{1,20}", values.get(name, ""))[:100])

    membership = Membership(line.time, ids("voters"), ids("learners"))
    for promoted in set(run.memberships[-1].learners if run.memberships else ()) & set(membership.voters):
        run.note(ClusterEvent("promoted", line.bare(), promoted))
    if run.phase == "starting":
        run.memberships.clear()  # a start replays the earlier ones
    sample(run.memberships, membership)


def _number(value: object) -> int:
    text = str(value)
    return int(text) if text.isascii() and text.isdecimal() and len(text) <= 18 else 0


def _happens(kind: Kind) -> Handler:
    def handle(run: Run, values: Values, line: LogLine) -> None:
        about = _as_id(values.get("leader")) or _peer(run, values, line)
        event = ClusterEvent(
            kind, line if kind in ("leader", "ready", "stop") else line.bare(), about, _number(values.get("at-term"))
        )
        if not (kind in ("ready", "no-leader", "stop") and run.has_just(kind)):
            run.note(event)
        if kind == "ready" and run.phase != "stopping":
            run.phase = "serving"
        elif kind == "stop":
            run.phase = "stopping"

    return handle


def _passes(stage: Stage, then: Handler | None = None) -> Handler:
    def handle(run: Run, values: Values, line: LogLine) -> None:
        if then:
            then(run, values, line)
        run.note(ClusterEvent("stage", line._replace(text=""), stage))

    return handle


def _commit(run: Run, values: Values, line: LogLine) -> None:
    revision = _number(values.get("revision") or values.get("compact-revision"))
    if not (revision and run.commits and run.commits[-1].number == revision):  # a compaction logs its start and its end
        sample(run.commits, ClusterEvent("commit", line._replace(text=""), number=revision))


def _met(run: Run, values: Values, line: LogLine) -> None:
    peer = _as_id(values.get("peer-id"))
    if peer and run.is_new_member and len(run.events) < _EARLY_EVENTS:
        run.note(ClusterEvent("met", line.bare(), peer))


def _turned_away(run: Run, values: Values, line: LogLine) -> None:
    """Of a series, the latest refusal of each peer is kept."""
    if peer := _as_id(values.get("remote-peer-id-from") or values.get("removed-member-id")):
        run.events[-8:] = [event for event in run.events[-8:] if (event.kind, event.about) != ("turned-away", peer)]
        run.note(ClusterEvent("turned-away", line, peer))


def _serving(run: Run, values: Values, line: LogLine) -> None:
    """3.4 does not say that it is ready when it logs JSON."""
    if run.phase != "serving":
        _happens("ready")(run, values, line)


_stopping = _happens("stop")


def _closing(run: Run, values: Values, line: LogLine) -> None:
    """An embedded etcd is closed with no signal. A failed start logs this too."""
    _settings(run, values, line)
    if run.phase == "serving":
        _stopping(run, {}, line)


def _removed_itself(run: Run, values: Values, line: LogLine) -> None:
    if not run.has_just("expelled"):
        run.note(ClusterEvent("expelled", line, run.id or ""))


def _server_error(run: Run, values: Values, line: LogLine) -> None:
    if "permanently removed" in str(values.get("error")):
        _removed_itself(run, values, line)


def _nothing(run: Run, values: Values, line: LogLine) -> None:
    pass


_TERM = r"at term (?P<at_term>\d{1,18})"
_AGAIN = "(?P<again>re|forcing re)?"
_PEER_URLS = r"\[(?P<added_peer_urls>[^\]]*)\]"
# A pattern, what is learnt from it, and its place among the lines of a start. tests/scan/test_facts.py proves each.
_TABLE: list[tuple[str, Handler, int | None]] = [
    (r"Running http and grpc server on single port", _nothing, 0),
    (r"unrecognized env", _nothing, 0),
    (r"recognized and used environment variable(?: (?P<variable_name>\w+)=(?P<variable_value>.*))?", _environment, 0),
    (r"Running: ?$", _arguments, 1),
    (r"configuring peer listeners$", _passes("flags"), None),
    (r"etcd Version: (?P<version>\d\S*)", _passes("flags", _settings), 2),
    (r"starting an etcd server$", _passes("listeners", _settings), 2),
    (r"name = (?P<name>\S+)$", _passes("listeners", _settings), None),
    (rf"{_AGAIN}start(?:ing local| ) ?member$", _passes("cluster", _identity), 3),
    (
        rf"{_AGAIN}start(?:ing| of) member (?P<local_member_id>{ID}) in cluster (?P<cluster_id>{ID})",
        _passes("cluster", _identity),
        3,
    ),
    (r"data dir = (?P<data_dir>.+)", _settings, None),
    (r"opened backend db$", _database, None),
    (r"dedicated WAL dir = (?P<wal_dir>.+)", _settings, None),
    (r"election = (?P<election_timeout>\d{1,9}ms)", _settings, None),
    (r"advertise client URLs = (?P<advertise_client_urls>\S+)", _settings, None),
    (r"initial cluster = (?P<initial_cluster>\S+)", _settings, None),
    (r"initial advertise peer URLs = (?P<initial_advertise_peer_urls>\S+)", _settings, None),
    (r"enabled backend quota", _settings, None),
    (r"starting server\.\.\. \[version: (?P<version>[\d.]+)", _settings, None),
    (r"(?:starting with )?(?P<side>peer|[cC]lient) ?TLS(?:: (?P<tls_info>.*))?$", _tls, None),
    (r"published (?P<attributes>\{Name:.*)", _attributes, None),
    (r"(?:the )?data-dir used by this member must be removed", _removed_itself, None),
    (r"the member has been permanently removed", _removed_itself, None),
    (r"server error$", _server_error, None),
    (r"closing etcd server$", _closing, None),
    (r"serving client traffic", _serving, None),
    (r"ready to serve client requests", _happens("ready"), None),
    (r"received (?:signal; shutting down|\w+ signal, shutting down)", _stopping, None),
    (rf"{ID} \[logterm[^\]]*\] cast MsgVote for (?P<leader>{ID}) \[[^\]]*\] {_TERM}", _happens("vote"), None),
    (rf"raft\.node: {ID} elected leader (?P<leader>{ID}) {_TERM}", _happens("leader"), None),
    (rf"raft\.node: {ID} changed leader from {ID} to (?P<leader>{ID}) {_TERM}", _happens("leader"), None),
    (rf"raft\.node: {ID} lost leader {ID} {_TERM}", _happens("no-leader"), None),
    (rf"{ID} (?:is starting a new election|no leader) {_TERM}", _happens("no-leader"), None),
    (rf"{ID} stepped down to follower since quorum", _happens("no-leader"), None),
    (rf"{ID} \[term \d+\] (?:received MsgTimeoutNow|starts to transfer)", _happens("handover"), None),
    (rf"peer (?:(?P<peer_id>{ID}) )?became active", _met, None),
    (r"leadership transfer starting", _happens("handover"), None),
    (r"compact tree index$", _commit, None),
    (r"store\.index: compact (?P<revision>\d+)", _commit, None),
    (r"finished scheduled compaction(?:$| at (?P<revision>\d+))", _commit, None),
    (r"triggering snapshot$|start to snapshot \(applied", _commit, None),
    (r"/health OK", _commit, None),
    (
        rf"{ID} switched to configuration voters=\((?P<voters>[\d ]*)\)(?:.*learners=\((?P<learners>[\d ]*)\))?",
        _configuration,
        None,
    ),
    (rf"added member (?P<added_peer_id>{ID}) {_PEER_URLS} to cluster {ID} from store", _knows_peer, None),
    (
        rf"failed to reach the peerURL\((?P<remote_peer_urls>\S+)\) of member (?P<remote_peer_id>{ID})",
        _knows_peer,
        None,
    ),
    (r"added (?:new )?remote peer$|recovered/added member from store$|updated member$", _knows_peer, None),
    (rf"added member(?:$| (?P<added_peer_id>{ID}) {_PEER_URLS})", _happens("added"), None),
    (rf"removed member(?:$| (?P<removed_remote_peer_id>{ID}) from cluster)", _happens("removed"), None),
    (
        r"rejected (?:stream from remote peer because it was removed|Raft message from removed member)",
        _turned_away,
        None,
    ),
    (rf"rejected the stream from peer (?P<removed_member_id>{ID}) since it was removed", _turned_away, None),
]
_FACTS = list(map(Fact._make, _TABLE))
_ANY_FACT = lazy("|".join(f"(?P<f{at}>{re.sub(r'[(][?]P<[a-z_]+>', '(?:', row[0])})" for at, row in enumerate(_TABLE)))
