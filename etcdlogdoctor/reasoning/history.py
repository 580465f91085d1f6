"""What happened to each member and to the cluster: starts and stops, leaders, membership."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from etcdlogdoctor.reasoning.passages import Passage
from etcdlogdoctor.reasoning.roster import Node, Roster
from etcdlogdoctor.scan.episodes import LogLine, latest
from etcdlogdoctor.scan.summary import ClusterEvent

Span = tuple[float, float]

NO_LEADER_FOR = 3.0  # longer than an election takes
_SIGNED_KINDS = ("leader", "no-leader", "handover", "added", "removed", "promoted")
_PLANNED_WITHIN = 5.0
_JOIN_WITHIN = 120.0
_BRIEF = 1.5  # an election that takes no longer is no period without a leader


@dataclass(frozen=True, eq=False)
class Life:
    """One member's own account."""

    node: Node
    events: tuple[ClusterEvent, ...]
    last: float | None
    ends: tuple[Span, ...]  # from the last line of each run to the next start

    def latest(self, *kinds: str, before: float | None = None) -> ClusterEvent | None:
        for event in reversed(self.events):
            time = event.quote.time
            if event.kind in kinds and (before is None or (time is not None and time <= before)):
                return event
        return None

    @property
    def ending(self) -> str | None:
        """`stop` or `crash`, if its last run ended so."""
        last = self.latest("start", "stop", "crash")
        return last.kind if last and last.kind != "start" else None

    @property
    def lacks_leader(self) -> bool:
        since = self.leaderless_since
        return since is not None and self.latest("no-leader") is not None and (self.last or 0) - since >= NO_LEADER_FOR

    @property
    def leader(self) -> ClusterEvent | None:
        """The leader that it knows at the end of its log."""
        last = self.latest("leader", "no-leader", "start", "crash")
        return last if last and last.kind == "leader" and not self.ending else None

    @property
    def leaderless_since(self) -> float | None:
        since = None
        for event in self.events:
            if event.kind in ("no-leader", "start"):
                since = since or event.quote.time
            elif event.kind in ("leader", "ready", "stop", "crash"):
                since = None
        return since


class History:
    def __init__(self, roster: Roster, passages: Sequence[Passage]) -> None:
        self.roster = roster
        self.passages = passages
        self._lives: dict[Node, Life] = {}
        self.end = latest(*(passage.run.any_last for passage in passages))

    def life(self, node: Node) -> Life:
        if node not in self._lives:
            events = tuple(
                event
                for passage in node.passages
                for event in passage.run.events
                if event.kind in _SIGNED_KINDS or not passage.stream.is_mixed
            )
            runs = [passage.run for passage in node.passages if not passage.stream.is_mixed]
            ends = tuple(
                (run.last, following.first)
                for run, following in pairwise(runs)
                if run.last and following.first and any(event.kind == "start" for event in following.events)
            )
            self._lives[node] = Life(node, events, latest(*(passage.run.last for passage in node.passages)), ends)
        return self._lives[node]

    @cached_property
    def lives(self) -> list[Life]:
        return [self.life(node) for node in self.roster.nodes if node.passages]

    @cached_property
    def changes(self) -> list[tuple[ClusterEvent, Node]]:
        """Each change of membership once, with who logged it. A start replays old ones, which are left out."""
        found: dict[tuple[str, str], tuple[ClusterEvent, Node]] = {}
        for life in self.lives:
            is_replaying = False
            for event in life.events:
                is_replaying = event.kind == "start" or (is_replaying and event.kind != "ready")
                if event.kind in ("added", "removed", "promoted") and not is_replaying:
                    known = found.get((event.kind, event.about))
                    if known is None or event.about in known[1].ids:
                        found[event.kind, event.about] = event, life.node
        return list(found.values())

    @cached_property
    def removed_ids(self) -> set[str]:
        return {event.about for life in self.lives for event in life.events if event.kind == "removed"}

    @cached_property
    def voter_ids(self) -> tuple[str, ...]:
        """By the latest word of the members that have a leader, or else of any."""
        accounts = []
        for life in self.lives:
            for run in (passage.run for passage in life.node.passages):
                time, voters = (run.membership.time, run.membership.voters) if run.membership else (None, ())
                if not voters and run.peer_urls and any(event.kind == "start" for event in run.events):
                    voters = tuple(sorted({*run.peer_urls, run.id or ""} - {"", *self.removed_ids}))
                accounts.append((bool(voters), life.leader is not None, time or 0, len(voters), voters))
        return max(accounts)[-1] if accounts else ()

    @cached_property
    def voters(self) -> list[Node] | None:
        return list(dict.fromkeys(filter(None, map(self.roster.find, self.voter_ids)))) or None

    @cached_property
    def has_several_clusters(self) -> bool:
        """Whether some member's own list of voters has nobody in common with the one that is believed."""
        lists = (passage.run.membership for life in self.lives for passage in life.node.passages[-1:])
        return any(
            own and own.voters and set(map(self.roster.find, own.voters)).isdisjoint(self.voters or ()) for own in lists
        )

    @cached_property
    def learner_ids(self) -> set[str]:
        accounts = [passage.run.membership for passage in self.passages if passage.run.membership]
        ever = {member_id for account in accounts for member_id in account.learners}
        return ever - {member_id for node in self.voters or () for member_id in node.ids}

    @cached_property
    def elections(self) -> list[ClusterEvent]:
        """The first word of each term's leader, in order."""
        terms: dict[tuple[str, int], ClusterEvent] = {}
        for life in self.lives:
            for event in life.events:
                if event.kind == "leader":
                    known = terms.setdefault((event.about, event.term), event)
                    if known.quote.is_after(event.quote):
                        terms[event.about, event.term] = event
        return sorted(terms.values(), key=lambda event: (event.quote.time or 0, event.term))

    @cached_property
    def unplanned_elections(self) -> list[ClusterEvent]:
        """Not those that follow a handover, a stop or a removal, nor those that every member only met on starting."""
        interrupted, planned_at = set(), []
        for life in self.lives:
            is_starting = False
            for event in life.events:
                if event.kind == "leader" and not is_starting:
                    interrupted.add((event.about, event.term))
                if event.kind in ("handover", "stop", "removed") and event.quote.time:
                    planned_at.append(event.quote.time)
                is_starting = event.kind == "start" or (is_starting and event.kind != "leader")
        return [
            election
            for election in self.elections
            if (election.about, election.term) in interrupted
            and not any(-1 <= (election.quote.time or 0) - time <= _PLANNED_WITHIN for time in planned_at)
        ]

    @cached_property
    def leaderless(self) -> list[Span]:
        """When no member whose log was read had a leader, although one was looking for it."""
        moments = []
        for at, life in enumerate(self.lives):
            moments += [(end, at, "gone") for end, _ in life.ends]
            moments += [(time, at, event.kind) for event in life.events if (time := event.quote.time)]
        states: dict[int, str] = {}
        spans: list[Span] = []
        since = None
        for time, at, kind in sorted(moments, key=lambda moment: moment[0]):
            if kind in ("leader", "no-leader", "gone", "start", "stop", "crash"):
                states[at] = kind
            # A member that never logs again may have been killed, so its last word does not count.
            is_led = any(state == "leader" and (self.lives[own].last or 0) >= time for own, state in states.items())
            if is_led or "no-leader" not in states.values():
                spans += [(since, time)] if since else []
                since = None
            else:
                since = since or time
        spans += [(since, self.end or since)] if since else []
        return [(start, end) for start, end in spans if end - start > _BRIEF]

    def restarted_after(self, node: Node, quote: LogLine) -> bool:
        return any(event.kind == "start" and event.quote.is_after(quote) for event in self.life(node).events)

    def is_planned(self, node: Node, time: float | None) -> bool:
        """Whether the member was being stopped cleanly, removed, or started for the first time."""
        if time is None:
            return False
        life = self.life(node)
        has_served = life.latest("ready", before=time) is not None
        for change, witness in self.changes:
            if change.about in node.ids and witness is not node and change.quote.time:
                since = time - change.quote.time
                is_joining = change.kind == "added" and not has_served and -1 <= since <= _JOIN_WITHIN
                if is_joining or (change.kind == "removed" and abs(since) <= _PLANNED_WITHIN):
                    return True
        # Raft's lines have whole seconds in 3.4, and a quick restart is ready again within one.
        stop = life.latest("stop", before=time + 1)
        if stop and (
            stop is life.latest("stop", "crash", "ready", before=time + 1) or time - (stop.quote.time or 0) <= 1
        ):
            return True
        is_founding = bool(node.passages) and node.passages[0].run.is_new_member and life.latest("ready") is not None
        return is_founding and not life.latest("crash", "ready", before=time + 1)
