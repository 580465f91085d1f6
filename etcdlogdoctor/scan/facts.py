"""What etcd's ordinary lines say about the member and the cluster: ids, settings, leaders, membership, sizes."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any, NamedTuple

from etcdlogdoctor.formats.record import Record
from etcdlogdoctor.scan.episodes import LogLine
from etcdlogdoctor.scan.summary import MAX_SUBJECTS, ClusterEvent, Kind, Membership, Run, Size

ID = "[0-9a-f]{1,16}"
RAFT_SIGNATURE = r"(?:raft\.node: |newRaft )?([0-9a-f]{12,16}) (?:\[|[A-Za-z]+ )"
Values = dict[str, Any]  # a record's fields, and what its pattern captured
Handler = Callable[[Run, Values, LogLine], None]

_MAX_SETTINGS = 300
_TELLING_FIELDS = {"local-member-id", "local-member-cluster-id", "local-member-attributes", "remote-peer-cluster-id"}
_TELLING_FIELDS |= {"remote-member-id", "current-db-size-bytes", "backend-size-bytes"}
_ID = re.compile(ID)
_RAFT_SIGNATURE = re.compile(RAFT_SIGNATURE)
_ATTRIBUTES = re.compile(r"\{Name:([^ ]{1,253}) ClientURLs:\[([^\]]{0,2000})\]")
_DATASTORE_SIZE = re.compile(
    r"datastore using (?P<in_use>[0-9]{1,15}) of (?P<size>[0-9]{1,15}) bytes"
    r"|backend store fragmented: (?P<unused>[0-9]{1,2}(?:\.[0-9]{1,6})?) %, dbSize: (?P<db_size>[0-9]{1,15})"
)
_TLS_FILES = re.compile(r"(?:^|, )(cert|key|trusted-ca) = ([^,]{1,500})")


class Fact(NamedTuple):
    pattern: re.Pattern[str]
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


@lru_cache(maxsize=256)
def _fact_in(message: str) -> tuple[Fact, Values] | None:
    if not (first := _ANY_FACT.match(message)):
        return None
    fact = _FACTS[int(str(first.lastgroup)[1:])]
    captures = found.groupdict().items() if (found := fact.pattern.match(message)) else ()
    return fact, {name.replace("_", "-"): value for name, value in captures if value is not None}


def learn_from_fields(run: Run, record: Record, quote: LogLine) -> None:
    """Facts that many messages carry."""
    fields = record.fields
    if _TELLING_FIELDS.isdisjoint(fields):
        return
    if own := _as_id(
        fields.get("local-member-cluster-id") or ("local-member-id" in fields and fields.get("cluster-id"))
    ):
        _cluster_id(run, own, quote)
    peer = _as_id(fields.get("remote-peer-id") or fields.get("remote-peer-server-name"))
    if peer and (theirs := _as_id(fields.get("remote-peer-cluster-id"))):
        _remember(run.peer_cluster_ids, peer, theirs)
    if (asked := _as_id(fields.get("remote-member-id"))) and str(fields.get("address")).endswith("/version"):
        _remember(run.peer_urls, asked, run.peer_urls.get(asked) or _words(fields["address"].removesuffix("/version")))
    if isinstance(attributes := fields.get("local-member-attributes"), str):
        _attributes(run, fields | {"attributes": attributes}, quote)
    size = fields.get("current-db-size-bytes") or fields.get("backend-size-bytes")
    in_use = fields.get("current-db-size-in-use-bytes") or fields.get("backend-size-in-use-bytes")
    if type(size) is int and type(in_use) is int and 0 < in_use <= size < 1 << 60:
        run.measure(Size(quote, size, in_use))


def learn_from_others(run: Run, record: Record, quote: LogLine) -> None:
    """k3s, RKE2 and OpenShift's operator report the size of the database."""
    if found := _DATASTORE_SIZE.search(record.message[:400]):
        size = int(found["size"] or found["db_size"])
        in_use = int(found["in_use"] or size * (1 - float(found["unused"]) / 100))
        if 0 < in_use <= size:
            run.measure(Size(quote, size, in_use))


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
    # Only what one record says belongs together for sure: the records around it may be another member's.
    listed = [entry.split("=", 1) for entry in _words(said.get("initial-cluster")) if "=" in entry]
    listed += [[str(said["name"]), url] for url in _words(said.get("initial-advertise-peer-urls")) if "name" in said]
    for name, url in listed:
        _remember(run.named_urls, url, name)


def _settings(run: Run, values: Values, quote: LogLine) -> None:
    renamed = {"etcd-version": "version", "quota-size-bytes": "quota-backend-bytes"}
    renamed["advertise-peer-urls"] = "initial-advertise-peer-urls"
    _set(
        run,
        ((renamed.get(name, name), value) for name, value in values.items() if name not in ("ts", "caller", "level")),
    )


def _arguments(run: Run, values: Values, quote: LogLine) -> None:
    words = _words(values.get("args"))
    flags = []
    for word, following in zip(words, [*words[1:], "-"], strict=False):
        name, has_value, value = word.lstrip("-").partition("=")
        if word.startswith("-"):
            flags.append((name, value if has_value else "true" if following.startswith("-") else following))
    _set(run, flags)


def _environment(run: Run, values: Values, quote: LogLine) -> None:
    name = str(values.get("variable-name")).removeprefix("ETCD_").lower().replace("_", "-")
    if name != "version":
        _set(run, [(name, values.get("variable-value"))])


def _tls(run: Run, values: Values, quote: LogLine) -> None:
    side = "peer-" if values["side"] == "peer" else ""
    _set(run, ((f"{side}{name}-file", path) for name, path in _TLS_FILES.findall(str(values.get("tls-info")))))


def _cluster_id(run: Run, cluster_id: str | None, quote: LogLine) -> None:
    if cluster_id and cluster_id != run.cluster_id:
        run.cluster_id, run.identified_by = cluster_id, quote


def _identity(run: Run, values: Values, quote: LogLine) -> None:
    run.id = _as_id(values.get("local-member-id")) or run.id
    run.is_new_member = "again" not in values
    _cluster_id(run, _as_id(values.get("cluster-id")), quote)


def _attributes(run: Run, values: Values, quote: LogLine) -> None:
    if found := _ATTRIBUTES.search(values["attributes"]):
        if writer := _as_id(values.get("local-member-id")):
            _remember(run.names, writer, found[1])
        _set(run, [("name", found[1]), ("advertise-client-urls", list(_words(found[2])))])


def _peer(run: Run, values: Values, quote: LogLine) -> str:
    for role in ("added-peer", "remote-peer", "recovered-remote-peer", "removed-remote-peer", "updated-remote-peer"):
        if peer := _as_id(values.get(f"{role}-id")):
            if urls := _words(values.get(f"{role}-urls") or values.get(f"{role}-peer-urls")):
                _remember(run.peer_urls, peer, urls)
            return peer
    return ""


def _knows_peer(run: Run, values: Values, quote: LogLine) -> None:
    _peer(run, values, quote)


def _configuration(run: Run, values: Values, quote: LogLine) -> None:
    def ids(name: str) -> tuple[str, ...]:
        return tuple(f"{int(number):x}" for number in re.findall(r"\d{1,20}", values.get(name, ""))[:100])

    before, run.membership = run.membership, Membership(quote.time, ids("voters"), ids("learners"))
    for promoted in set(before.learners if before else ()) & set(run.membership.voters):
        run.note(ClusterEvent("promoted", _bare(quote), promoted))


def _happens(kind: Kind) -> Handler:
    def handle(run: Run, values: Values, quote: LogLine) -> None:
        about = _as_id(values.get("leader")) or _peer(run, values, quote)
        event = ClusterEvent(
            kind,
            quote if kind == "leader" else _bare(quote),
            about,
            int(values["at-term"]) if str(values.get("at-term")).isdecimal() else 0,
        )
        last = run.events[-1] if run.events else None
        if not (last and last.kind == kind and kind in ("ready", "no-leader", "stop")):
            run.note(event)
        if kind == "ready":
            run.phase = "serving" if run.phase != "stopping" else run.phase
        elif kind == "stop":
            run.phase = "stopping"

    return handle


def _closing(run: Run, values: Values, quote: LogLine) -> None:
    """An embedded etcd is closed with no signal. A failed start logs this too."""
    _settings(run, values, quote)
    if run.phase == "serving":
        _happens("stop")(run, {}, quote)


def _removed_itself(run: Run, values: Values, quote: LogLine) -> None:
    if run.id:
        run.note(ClusterEvent("removed", _bare(quote), run.id))


def _bare(quote: LogLine) -> LogLine:
    return quote._replace(text="", message="")


def _nothing(run: Run, values: Values, quote: LogLine) -> None:
    pass


_TERM = r"at term (?P<at_term>\d{1,18})"
_TABLE: list[tuple[str, Handler, int | None]] = [
    (r"Running http and grpc server on single port|unrecognized env", _nothing, 0),
    (r"recognized and used environment variable(?: (?P<variable_name>\w+)=(?P<variable_value>.*))?", _environment, 0),
    (r"Running: ?$", _arguments, 1),
    (r"starting an etcd server$|etcd Version: (?P<version>\d\S*)", _settings, 2),
    (r"(?P<again>re|forcing re)?start(?:ing local| ) ?member$", _identity, 3),
    (
        rf"(?P<again>re|forcing re)?start(?:ing| of) member (?P<local_member_id>{ID}) in cluster (?P<cluster_id>{ID})",
        _identity,
        3,
    ),
    (r"name = (?P<name>\S+)$|data dir = (?P<data_dir>.+)|dedicated WAL dir = (?P<wal_dir>.+)", _settings, None),
    (
        r"advertise client URLs = (?P<advertise_client_urls>\S+)|initial cluster = (?P<initial_cluster>\S+)",
        _settings,
        None,
    ),
    (r"initial advertise peer URLs = (?P<initial_advertise_peer_urls>\S+)|enabled backend quota", _settings, None),
    (r"starting server\.\.\. \[version: (?P<version>[\d.]+)", _settings, None),
    (r"(?:starting with )?(?P<side>peer|[cC]lient) ?TLS(?:: (?P<tls_info>.*))?$", _tls, None),
    (r"published (?P<attributes>\{Name:.*)", _attributes, None),
    (r"(?:the )?data-dir used by this member must be removed", _removed_itself, None),
    (r"closing etcd server$", _closing, None),
    (r"ready to serve client requests", _happens("ready"), None),
    (r"received (?:signal; shutting down|\w+ signal, shutting down)", _happens("stop"), None),
    (
        rf"raft\.node: {ID} (?:elected leader|changed leader from {ID} to) (?P<leader>{ID}) {_TERM}",
        _happens("leader"),
        None,
    ),
    (
        rf"(?:raft\.node: {ID} lost leader {ID}|{ID} (?:is starting a new election|no leader)) {_TERM}",
        _happens("no-leader"),
        None,
    ),
    (rf"{ID} stepped down to follower since quorum", _happens("no-leader"), None),
    (
        rf"{ID} \[term \d+\] (?:received MsgTimeoutNow|starts to transfer)|leadership transfer starting",
        _happens("handover"),
        None,
    ),
    (
        rf"{ID} switched to configuration voters=\((?P<voters>[\d ]*)\)(?:.*learners=\((?P<learners>[\d ]*)\))?",
        _configuration,
        None,
    ),
    (
        rf"added member (?P<added_peer_id>{ID}) \[(?P<added_peer_urls>[^\]]*)\] to cluster {ID} from store",
        _knows_peer,
        None,
    ),
    (
        rf"failed to reach the peerURL\((?P<remote_peer_urls>\S+)\) of member (?P<remote_peer_id>{ID})",
        _knows_peer,
        None,
    ),
    (r"added (?:new )?remote peer$|recovered/added member from store$|updated member$", _knows_peer, None),
    (rf"added member(?:$| (?P<added_peer_id>{ID}) \[(?P<added_peer_urls>[^\]]*)\])", _happens("added"), None),
    (rf"removed member(?:$| (?P<removed_remote_peer_id>{ID}) from cluster)", _happens("removed"), None),
]
_FACTS = [Fact(re.compile(pattern), handle, stage) for pattern, handle, stage in _TABLE]
_ANY_FACT = re.compile(
    "|".join(f"(?P<f{at}>{re.sub(r'[(][?]P<[a-z_]+>', '(?:', row[0])})" for at, row in enumerate(_TABLE))
)
