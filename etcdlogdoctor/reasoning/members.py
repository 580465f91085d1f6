"""The members as the report shows them."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from etcdlogdoctor.diagnosis import DatabaseSize, Member, MemberState
from etcdlogdoctor.reasoning.history import History, Span
from etcdlogdoctor.reasoning.measures import quota_of
from etcdlogdoctor.reasoning.roster import Node, unique
from etcdlogdoctor.reasoning.times import moment, periods
from etcdlogdoctor.scan.episodes import earliest

_MAX_SIZES = 120
_MAX_HEARSAY = 100  # members known only from what others wrote


def members_of(
    history: History, silent: Mapping[Node, float | None], blamed: Collection[Node | None]
) -> dict[Node, Member]:
    nodes = (
        node for at, node in enumerate(history.roster.nodes) if node.passages or node in blamed or at < _MAX_HEARSAY
    )
    return {node: _describe(node, history, silent) for node in nodes}


def _describe(node: Node, history: History, silent: Mapping[Node, float | None]) -> Member:
    life, settings = history.life(node), node.settings
    runs = [passage.run for passage in node.passages]
    sizes = [size for passage in node.passages if not passage.stream.is_mixed for size in passage.run.sizes]
    down = list(life.ends)
    if (life.ending or node in silent) and history.end and (since := silent.get(node) or life.last):
        down.append((since, history.end))
    return Member(
        name=node.name,
        id=node.id,
        cluster_id=node.cluster_id,
        version=settings.get("version")
        or next((run.settings["version"] for run in runs if "version" in run.settings), None),
        state=_state(node, history, is_silent=node in silent),
        learner=node.id in history.learner_ids,
        has_log=bool(runs),
        records=sum(run.records for run in runs),
        starts=sum(event.kind == "start" for event in life.events),
        first=moment(earliest(*(run.first for run in runs))),
        last=moment(life.last),
        peer_urls=tuple(node.urls),
        client_urls=tuple(str(settings.get("advertise-client-urls", "")).replace(",", " ").split()),
        aliases=tuple(name for name in unique(node.aliases + node.ids) if name not in (node.name, node.id)),
        data_dir=settings.get("data-dir"),
        quota=quota_of(node),
        sizes=tuple(
            DatabaseSize(moment(size.quote.time), size.size, size.in_use)
            for size in sizes[:: -(len(sizes) // _MAX_SIZES + 1)][::-1]
        ),
        led=periods(_led(node, history, down)),
        down=periods(down),
    )


def settings_of(node: Node) -> dict[str, Any]:
    """Its flags, and the pod or host that it runs in."""
    places = {}
    for passage in node.passages:
        if passage.names and not passage.stream.is_mixed:
            is_pod = passage.stream.via in ("pod", "docker") or (
                not passage.stream.label and "etcd" in passage.names[-1]
            )
            if is_pod or passage.stream.via == "host" or not passage.stream.label:
                places["pod" if is_pod else "host"] = passage.names[-1]
    return node.settings | places


def _state(node: Node, history: History, *, is_silent: bool) -> MemberState:
    life = history.life(node)
    last = life.latest("start", "ready", "stop", "crash")
    if node.id in history.removed_ids:
        return "removed"
    if last and last.kind in ("stop", "crash"):
        return "stopped" if last.kind == "stop" else "down"
    if is_silent:
        return "down"
    if life.leader:
        return "leader" if life.leader.about in node.ids else "follower"
    if last and last.kind == "start":
        return "starting"
    return "running" if node.passages else "unknown"


def _led(node: Node, history: History, down: list[Span]) -> Iterable[Span]:
    starts = [(election.quote.time, election.about) for election in history.elections if election.quote.time]
    for (start, leader), (end, _) in zip(starts, [*starts[1:], (history.end or 0, "")], strict=False):
        if leader in node.ids:
            yield start, min([end, *(since for since, _ in (*down, *history.leaderless) if since > start)])
