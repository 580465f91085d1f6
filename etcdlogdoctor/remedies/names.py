"""The values that procedures may use. A record's own fields are not among them, so a log cannot redirect a command."""

import re
from collections.abc import Collection, Iterable
from typing import Any

from etcdlogdoctor.diagnosis import Member
from etcdlogdoctor.remedies.addresses import address, client_url
from etcdlogdoctor.remedies.roles import DOWN, SERVING, Roles
from etcdlogdoctor.remedies.shell import Words
from etcdlogdoctor.rulebook.platforms import Derivation, Platform
from etcdlogdoctor.rulebook.steps import REPLACING, Effect
from etcdlogdoctor.words import listed

Names = dict[str, Any]

_CERTIFICATE_FLAGS = (
    *("cert-file", "key-file", "trusted-ca-file"),
    *("peer-cert-file", "peer-key-file", "peer-trusted-ca-file"),
)


def cluster_names(roles: Roles, platform: Platform, effects: Collection[Effect], *, is_restored: bool) -> Names:
    """With `is_restored`, the names hold for the time when the survivor runs alone."""
    situation, member = roles.situation, roles.member
    asked = list(filter(None, [roles.survivor])) if is_restored else _asked(roles, effects)
    first = member_names(asked[0] if asked else None, roles, platform)
    endpoint = first.get("client-url")
    voters, own_cluster_id = situation.cluster.voters, member.cluster_id if member else None
    quotas = [other.quota for other in situation.members if other.quota and other.quota > 0]
    has_two_sound = len(roles.healthy) >= 2 and not roles.also_broken and not is_restored
    to_start = [other for other in roles.stopped if other != member and asked and not is_restored]
    # Whatever is held against them, they count towards the quorum.
    answering = situation.collected.with_data - situation.outsiders
    voting = [other for other in roles.also_broken if other in answering and other.state in SERVING and asked]
    urls = [client_url(other, situation) for other in roles.current]
    return _settled_names(roles) | {
        "platform": situation.platform,
        "resolved": situation.values.get("resolved"),
        "version": _first(other.version for other in (member, *asked, *situation.members) if other)
        or situation.values.get("version"),
        "namespace": _first(flags.get("namespace") for flags in situation.settings.values()),
        "blamed": member is not None,
        "starts": "start" in effects,
        "restarts": "restart" in effects,
        "replaces": not REPLACING.isdisjoint(effects),
        "larger-quota": 2 * max(quotas) if quotas else None,
        "quorum": "lost" if is_restored else situation.cluster.quorum,
        "majority": voters and voters // 2 + 1,
        "quorum-without": roles.quorum_without,
        "voters": voters,
        "alone": roles.alone and not situation.irreplaceable,
        "pair": roles.pair,
        "survivor-known": roles.survivor is not None,
        # A new voter that fails to start costs the quorum, unless two sound voters remain.
        "room-for-voter": has_two_sound and not (member and member.learner),
        "chosen": situation.is_chosen and member and member.label,
        "irreplaceable": _labels(situation.irreplaceable) or (situation.is_chosen and not roles.alone and "the others"),
        "restored": _labels(situation.restored),
        "sides": _joined(map(_labels, situation.sides), "; "),
        "sideless": _labels(set(roles.every_copy).difference(*situation.sides))
        or (not roles.knows_all and "the other members"),
        "larger-side": roles.larger_side,
        "side-open": roles.is_side_open,
        "sides-can-start": roles.sides_can_start,
        "also-broken": _joined((other.label for other in roles.also_broken), ", "),
        # Unless it is known to be of their cluster, it may hold data that the others never had.
        "same-cluster": bool(own_cluster_id) and own_cluster_id in (other.cluster_id for other in roles.healthy),
        "listed-id": roles.listed_id,
        "unseen-learner": bool(member and member.learner and not member.records),
        "learner-id": roles.learner and roles.learner.id,
        "stale-id": roles.stale and roles.stale.id,
        "healthy-member": first.get("member"),
        "healthy-endpoint": endpoint,
        "healthy-endpoints": _joined(client_url(other, situation) for other in (*asked, *to_start, *voting)),
        "healthy-address": first.get("address"),
        "healthy-addresses": _joined(map(address, asked)),
        "healthy-container": first.get("container"),
        "healthy-pod": first.get("pod"),
        "healthy-data-dir": first.get("data-dir"),
        "endpoints": _joined(urls),
        "addresses": _joined(address(other) for other in (*roles.current, member) if other),
        "nodes": Words(
            sorted(set(filter(None, (one.node or address(one) for one in (*roles.every_copy, member) if one))))
        ),
        "stopped": _joined((other.label for other in roles.stopped), ", "),
        "started": _joined((other.label for other in roles.current if other in situation.started), " and "),
        "all-serve": all(other.state in SERVING for other in roles.current),
        "all-known": bool(voters) and all(urls) and len(urls) >= (voters or 0),
        **_client_tls(roles, asked, endpoint or _first(urls)),
    }


def _settled_names(roles: Roles) -> Names:
    """What the evidence settles, so that a plan neither asks nor branches."""
    situation, collected = roles.situation, roles.situation.collected
    return {
        "quorum-seen": collected.shows_quorum and not situation.has_regained_quorum,
        "quorum-regained": situation.has_regained_quorum,
        "damaged": _joined((member.label for member in roles.current if member in situation.damaged), ", "),
        "majority-damaged": roles.has_lost_majority,
        "majority-intact": roles.has_intact_majority,
        "newest": roles.newest and roles.newest == roles.survivor and roles.newest.label,
        "list-seen": bool(roles.entries),
        "unlisted": roles.member and (roles.member.state == "removed" or (roles.entries and not roles.listed_id)),
        "no-row": situation.values.get("no-row"),  # the reader has found no row for it in the member list
        "rejoined": roles.has_rejoined,
        "db-remedy": situation.cluster.database and situation.cluster.database.remedy,
        "only-nospace": collected.alarms == {"NOSPACE"},
        "has-log": all(member.records for member in situation.members) and roles.knows_all and not roles.member,
    }


def _asked(roles: Roles, effects: Collection[Effect]) -> list[Member]:
    """A plan that replaces or restores takes neither answers nor backups from the member at fault."""
    is_trusted = REPLACING.isdisjoint(effects)
    if roles.member and (roles.situation.is_chosen or (roles.is_only_witness and "restore" in effects)):
        return [roles.member]
    if roles.alone and (is_trusted or "restore" in effects):
        return list(roles.current)
    healthy = [other for other in roles.healthy if client_url(other, roles.situation)] or list(roles.healthy)
    if not healthy and roles.situation.collected.with_data and not roles.anyone_suspect:  # the plan starts these
        healthy = list(filter(None, [roles.survivor] if "restore" in effects else roles.stopped))
    if healthy or not is_trusted:
        return healthy
    return [other for other in roles.current if other.has_log and other.state not in DOWN and not other.learner]


def shared_names(roles: Roles, platform: Platform) -> Names:
    """For one step that is done on all members: the values that hold for each of them."""
    members = [*roles.every_copy, *([] if roles.knows_all else [None])] or [None]
    first, *rest = (member_names(member, roles, platform) for member in members)
    names = {name: value for name, value in first.items() if all(other.get(name) == value for other in rest)}
    labels = [other.get("name") for other in (first, *rest)]
    if rest and all(labels):
        names["member"] = f"each of {', '.join(map(str, labels[:-1]))} and {labels[-1]}"
    return names


def member_names(member: Member | None, roles: Roles, platform: Platform) -> Names:
    """What the log says of the member, and what the platform works out from that."""
    names = _logged_names(member, roles) if member else {}
    names["any-data-dir"] = _first(other.data_dir for other in (member, *roles.situation.members) if other)
    for name, derivations in platform.values.items():
        names[name] = _first(_derived(derivation, names) for derivation in derivations)
    return {name: value for name, value in names.items() if value}


def initial_cluster(member: Member | None, roles: Roles, *, is_restored: bool) -> str | None:
    """What "member add" will print for it, where the plan knows who is listed by then."""
    queue = roles.targets("others") if is_restored else roles.situation.dropped or (member,)
    if member is None or member not in queue or None in queue or not (is_restored or roles.entries):
        return None
    if roles.is_side_open:
        return None
    later = queue[queue.index(member) + 1 :]
    present = [one for one in dict.fromkeys((*roles.every_copy, *queue)) if one and one not in later]
    known = {url for one in (*present, *later) if one for url in one.peer_urls}
    if not is_restored and not known.issuperset(url for urls in roles.entries.values() for url in urls):
        return None
    entries = [_logged_names(one, roles)["own-cluster"] for one in present]
    return ",".join(sorted(entries)) if all(entries) else None


def _derived(derivation: Derivation, names: Names) -> str | None:
    if not all(map(names.get, derivation.text.names)):
        return None
    text = derivation.text.fill(lambda name: str(names[name]))
    found = re.fullmatch(derivation.part or "(?s)(.*)", text)
    return found[1] if found else None


def _logged_names(member: Member, roles: Roles) -> Names:
    flags = roles.situation.settings.get(member, {})
    name = flags.get("name") if _is_named_by_address(member) else member.name or flags.get("name")
    peer_urls = member.peer_urls or tuple(filter(None, str(flags.get("initial-advertise-peer-urls") or "").split(",")))
    data_dir, wal_dir = (
        str(path or "").rstrip("/") for path in (flags.get("data-dir") or member.data_dir, flags.get("wal-dir"))
    )
    return {
        "member": member.label,
        "name": name,
        "member-id": member.id,
        "cluster-id": member.cluster_id,
        "peer-url": _joined(peer_urls),
        "own-cluster": name and _joined(f"{name}={url}" for url in peer_urls),
        "client-url": client_url(member, roles.situation),
        "address": address(member),
        "data-dir": data_dir,
        "relative-data-dir": bool(data_dir) and not re.match(r"/|\w:", data_dir),
        "wal-dir": None if wal_dir.startswith(f"{data_dir}/member/") else wal_dir,
        "host": member.node or flags.get("host"),
        "collected-unit": flags.get("unit"),
        "container": flags.get("container"),
        "pod": flags.get("pod"),
        "namespace": flags.get("namespace"),
        "has-log": member.records > 0,
        "has-data": member in roles.situation.collected.with_data,
        "no-db": member in roles.situation.collected.without_db,
        "foreign": roles.is_foreign(member),
        "is-damaged": member in roles.situation.damaged,
        "is-learner": member.learner,
        "outsider": member in roles.situation.outsiders,
        "sound": member in roles.healthy,
        "removed": member.state == "removed",
        "down": roles.is_down(member),
        "cut-short": member in roles.situation.cut_short,
        "serving": member.state in SERVING,
        **{flag: flags.get(flag) for flag in _CERTIFICATE_FLAGS},
    }


def _is_named_by_address(member: Member) -> bool:
    """A peer that is known only from a failed connection is called by its address, which is not its --name."""
    name = member.name or ""
    return not member.has_log and (":" in name or ("." in name and name == address(member)))


def _client_tls(roles: Roles, asked: list[Member], endpoint: str | None) -> Names:
    """A peer certificate is always fit for a client, so it is used when the same CA signs both kinds."""
    settings = roles.situation.settings
    holder = _first(member for member in (*asked, *settings) if settings.get(member, {}).get("cert-file"))
    flags = settings.get(holder, {})
    shared_ca = flags.get("peer-cert-file") and flags.get("peer-trusted-ca-file") == flags.get("trusted-ca-file")
    kind = "peer-" if shared_ca else ""
    return {
        "tls": endpoint.startswith("https") if endpoint else bool(flags),
        "tls-member": holder and holder.label,
        "ca-cert": flags.get("trusted-ca-file"),
        "client-cert": flags.get(f"{kind}cert-file"),
        "client-key": flags.get(f"{kind}key-file"),
    }


def _labels(members: Iterable[Member]) -> str:
    return listed(sorted({member.label for member in members if member.label}))


def _first(values: Iterable[Any]) -> Any:
    return next(filter(None, values), None)


def _joined(values: Iterable[str | None], separator: str = ",") -> str:
    return separator.join(dict.fromkeys(filter(None, values)))
