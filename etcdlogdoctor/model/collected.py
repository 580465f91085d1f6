"""How the cluster stood when its state was collected, as far as the logs do not speak against that."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, Literal

from msgspec import Struct

from etcdlogdoctor.model.accounts import Accounts
from etcdlogdoctor.model.freshness import Freshness
from etcdlogdoctor.model.history import GONE, Status
from etcdlogdoctor.model.members import MemberIdentity
from etcdlogdoctor.model.neighbours import Neighbours
from etcdlogdoctor.model.outputs import membership_in
from etcdlogdoctor.model.readings import Reading, address_of, configured_in, is_local, readings_in
from etcdlogdoctor.model.times import BEGINNING, NOW
from etcdlogdoctor.patterns import lazy
from etcdlogdoctor.readings.output import OF_NODE, Command, is_endpoint
from etcdlogdoctor.scan.episodes import latest
from etcdlogdoctor.scan.summary import Membership

Condition = Literal[
    "serving",
    "leaderless",
    "stalled",  # it answers, and a read that needs a quorum fails
    "silent",
    "refused",  # silent, and nothing listens on its port
]
_WORST_FIRST: tuple[Condition, ...] = ("leaderless", "refused", "stalled", "silent", "serving")
_ENDPOINTS = lazy(r"""--endpoints[= ]["']?([\w.:/\[\],-]+:\d+)(?![^\s"'])""")


class Standing(Struct, frozen=True):
    """One member's condition, or that of an endpoint whose member is not known."""

    member: MemberIdentity | None
    condition: Condition
    readings: list[Reading]  # those that show it
    leader: str = ""


class CollectedState:
    def __init__(self, accounts: Accounts, by_logs: Callable[[MemberIdentity], Status]) -> None:
        self._accounts, self._by_logs = accounts, by_logs
        self.all = readings_in(accounts.runs, accounts.members)
        self._configured = configured_in(accounts.runs, accounts.members)
        for reading in self.all:
            if container := reading.answer.container:
                reading.member = self.neighbours.member_in(container.pod, reading.source)
        freshness = Freshness(accounts)
        self.ages, self.replaced = freshness.ages(self.all), freshness.replaced
        self.latest = _without_superseded([one for one in self.all if one.source not in self.replaced])
        self.objections = {
            one.source: f"is older than the log: {why}"
            for one in self.all
            if one.source not in self.replaced and (why := self._older(one))
        }
        self.current = [one for one in self.latest if not self._older(one)]
        # It may be from after a repair, or from before the fault. Then only its bad news counts.
        doubted = {one.folder: why for one, why in self._contradictions()}
        suspect = [one for one in self.current if one.folder in doubted and not self.is_newer(one)]
        self.objections |= {one.source: f"contradicts the log: {doubted[one.folder]}" for one in suspect}
        self.current = [one for one in self.current if one not in suspect or _is_bad_news(one)]

    def is_newer(self, reading: Reading) -> bool:
        return self.ages[reading.output].is_newer

    def of(self, *commands: Command) -> list[Reading]:
        return [one for one in self.current if one.output.command in commands]

    def about(self, member: MemberIdentity) -> list[Reading]:
        """Also what is old, since an address or a version seldom changes. What is current comes first."""
        own = [one for one in self.all if one.member is member and one.output.command != "alarms"]
        return sorted(own, key=lambda one: one not in self.current)

    def settings(self, member: MemberIdentity) -> dict[str, Any]:
        """What it logged wins, since a file may have been edited after its start."""
        return self._configured.get(member, {}) | member.settings

    def client_urls(self, member: MemberIdentity) -> tuple[str, ...]:
        """As the member list gives them; else as it advertised them at its start; else where it was asked."""
        answers = [one.answer for one in self.about(member) if one in self.current]
        listed = next((answer.client_urls for answer in answers if answer.client_urls), ())
        advertised = tuple(str(self.settings(member).get("advertise-client-urls", "")).replace(",", " ").split())
        old = next((one.answer.client_urls for one in self.about(member) if one.answer.client_urls), ())
        asked = [one.answer.endpoint for one in self.about(member) if "://" in one.answer.endpoint]
        return listed or advertised or old or tuple(sorted(asked, key=is_local)[:1])

    @cached_property
    def neighbours(self) -> Neighbours:
        return Neighbours(self._accounts.runs, self._accounts.members)

    @cached_property
    def membership(self) -> Membership | None:
        """None if several lists disagree."""
        lists = [membership_in(output) for output in {one.output for one in self.of("members")}]
        is_agreed = len({(frozenset(one.voters), frozenset(one.learners)) for one in lists}) == 1
        return Membership(None, tuple(sorted(lists[0].voters)), lists[0].learners) if is_agreed else None

    @cached_property
    def standings(self) -> list[Standing]:
        return list(_standings(self.current))

    @cached_property
    def unlocked(self) -> int:
        """How many members' db files could be read, which a running etcd does not allow."""
        read = (one for one in self.of("snapshot") if one.answer.revision and "/member/snap/db" in one.output.call)
        return len({(one.source, one.output.call) for one in read})

    @cached_property
    def has_answer(self) -> bool:
        """If no endpoint answers, the fault may as well be in how they were asked."""
        is_seen_absent = self.unlocked > 0 or any(one.answer.is_absent for one in self.current)
        return is_seen_absent or any(one.condition not in ("silent", "refused") for one in self.standings)

    @cached_property
    def left_out(self) -> dict[str, str]:
        """Members and endpoints that were asked and have no line, with the file. etcdctl names them only on stderr."""
        asked = self.of("status", "health")
        heard = [*asked, *self.of("metrics")]
        members, addresses = {one.member for one in heard}, {address_of(one.answer.endpoint) for one in heard}
        voters = [one for one in self._accounts.membership.voters() if one not in members]
        missing: dict[str, str] = {}
        for output, source in {one.output: one.source for one in asked}.items():
            rows = {one.member for one in asked if one.output is output}
            if None not in members and (len(rows) > 1 or "--cluster" in output.call):
                missing |= {one.label or "": source for one in voters if self._by_logs(one).state not in GONE}
            urls = _ENDPOINTS.search(output.call)
            if urls and not (missing or "|" in output.call or "--cluster" in output.call):
                unheard = (url for url in urls[1].split(",") if is_endpoint(url) and address_of(url) not in addresses)
                missing |= dict.fromkeys(unheard, source)
        return missing

    def standing(self, member: MemberIdentity) -> Standing | None:
        return next((one for one in self.standings if one.member is member and self.has_answer), None)

    def status(self, member: MemberIdentity, by_logs: Status) -> Status:
        """The logs may know better since when, and why."""
        end, standing = self._accounts.end or BEGINNING, self.standing(member)
        if standing is None and by_logs.state not in GONE and (halted := self._halted.get(member)):
            return Status("down", end, halted.line)
        if standing is None:
            listed = self.membership
            is_unlisted = listed and member.ids and set(member.ids).isdisjoint(listed.voters + listed.learners)
            return Status("removed", end) if is_unlisted and by_logs.state == "unknown" else by_logs
        line = standing.readings[0].line
        match standing.condition:
            case "serving":
                since = by_logs.since if by_logs.state == "serving" else end
                return Status("serving", since, line, standing.leader)
            case "leaderless":
                return by_logs if by_logs.state == "leaderless" else Status("leaderless", end, line)
            case _ if by_logs.state in ("starting", "leaderless", *GONE):
                return by_logs
        return Status("down" if standing.condition == "refused" else "unreachable", end, line)

    @cached_property
    def alarms(self) -> dict[str, list[Reading]]:
        """Those that stand, by kind. Age does not end one: only a later look that finds none does."""
        raised: dict[str, list[Reading]] = {}
        looks = [one for one in self.all if one.answer.alarms is not None]
        for reading in looks:
            for kind in reading.answer.alarms or ():
                if not any(self._follows(look, reading) for look in self.without_alarm(kind)):
                    raised.setdefault(kind, []).append(reading)
        return raised

    def without_alarm(self, kind: str) -> Iterator[Reading]:
        """A member with no leader may not have heard of an alarm, and a list names each on a line of its own."""
        for one in self.of("status", "alarms"):
            answers = one.output.answers if one.output.command == "alarms" else [one.answer]
            is_informed = one.answer.alarms is not None and one.answer.has_leader is not False
            if is_informed and not any(kind in (answer.alarms or ()) for answer in answers):
                yield one

    @cached_property
    def _halted(self) -> dict[MemberIdentity | None, Reading]:
        containers = ((one, one.answer.container) for one in self.current)
        return {one.member: one for one, container in containers if container and container.state != "running"}

    def _follows(self, later: Reading, earlier: Reading) -> bool:
        is_same_call = later.output is earlier.output
        return not is_same_call and (later.is_after(earlier) or bool(self._older(earlier)))

    def _older(self, reading: Reading) -> str:
        return self.ages[reading.output].older

    def _contradictions(self) -> Iterator[tuple[Reading, str]]:
        for standing in _standings(self.current):
            member, first = standing.member, standing.readings[0]
            if member and standing.condition == "serving" and not self.is_newer(first):
                status = self._by_logs(member)
                state = status.state
                if state in ("leaderless", "unreachable", *GONE) or (state == "starting" and status.has_failed):
                    yield first, f"{member.label} serves in it, and is {state} when the log ends"
        for reading in (one for one in self.of("members") if not self.is_newer(one)):
            listed = {answer.id for answer in reading.output.answers}
            for member in self._accounts.membership.voters():
                if listed.isdisjoint(member.ids):
                    yield reading, f"it does not list {member.label}, which votes when the log ends"


def _without_superseded(readings: Sequence[Reading]) -> list[Reading]:
    """The latest answer to each question. A health check that passes also outdates what came before it."""
    alike: dict[object, list[Reading]] = {}
    for one in readings:
        alike.setdefault(_question(one), []).append(one)

    def is_superseded(one: Reading) -> bool:
        passes = [other for other in alike.get(("health", one.subject), ()) if other.answer.is_healthy]
        has_failed = bool(one.answer.error) or one.answer.has_leader is False
        rivals = (*alike[_question(one)], *(passes if has_failed else ()))
        return any(other.is_after(one) and not _lists_another_cluster(other, one) for other in rivals)

    return [one for one in readings if not is_superseded(one)]


def _lists_another_cluster(later: Reading, earlier: Reading) -> bool:
    """With no date and no id in common, two member lists may as well be from the two sides of a split."""
    if earlier.output.command != "members" or later.output.time:
        return False
    return {row.id for row in later.output.answers}.isdisjoint(row.id for row in earlier.output.answers)


def _question(reading: Reading) -> object:
    command = reading.output.command
    if command in ("certificate", "disk", "inodes"):  # which of these are the same is not known until they are placed
        return reading
    if container := reading.answer.container:
        return command, container.pod or reading.subject
    if command == "probe":  # one check's pass says nothing of another
        return command, reading.subject, reading.answer.name
    return command if command in ("members", "alarms") else (command, reading.subject)


def _is_bad_news(reading: Reading) -> bool:
    answer = reading.answer
    return bool(answer.error) or answer.has_leader is False or reading.output.command in ("hashes", *OF_NODE)


def _standings(readings: Iterable[Reading]) -> Iterator[Standing]:
    by_subject: dict[object, list[Reading]] = {}
    for one in (one for one in readings if one.output.command in ("status", "health", "metrics", "probe")):
        by_subject.setdefault(one.subject, []).append(one)
    for own in by_subject.values():
        # It may have died between two nodes' looks at it.
        absent_at = latest(*(one.output.time for one in own if one.answer.is_absent)) or BEGINNING
        since = [one for one in own if (one.output.time or NOW) >= absent_at]
        answers = any(one.answer.version or one.answer.has_leader is not None for one in since)
        shown = {one: condition for one in own if (condition := _condition(one, answers=answers))}
        if shown:
            worst = min(shown.values(), key=_WORST_FIRST.index)
            leaders = (one.answer.id if one.answer.is_leader else one.answer.leader for one in own)
            proofs = [one for one in shown if (shown[one] == "serving") == (worst == "serving")]
            proofs.sort(key=lambda one: shown[one] != worst)
            yield Standing(own[0].member, worst, proofs, next(filter(None, leaders), ""))


def _condition(reading: Reading, *, answers: bool) -> Condition | None:
    answer = reading.answer
    if answer.has_leader is False:
        return "leaderless"
    if answer.error and reading.output.command != "probe":
        return "stalled" if answers else "refused" if answer.is_refused else "silent"
    # An old etcdctl's row does not say whether a follower has a leader, but the leader's row shows that there is one.
    is_led = answer.has_leader or any(one.is_leader and one.term == answer.term for one in reading.output.answers)
    return "serving" if answer.is_healthy or (is_led and not answer.error) else None
