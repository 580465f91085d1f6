"""Whom each answer of a command is about."""

from collections.abc import Hashable, Sequence
from functools import cached_property

from msgspec import Struct

from etcdlogdoctor.model.addresses import EVERYONES_NAMES, host_of
from etcdlogdoctor.model.members import MemberIdentity, MemberIndex
from etcdlogdoctor.model.neighbours import is_configured_by
from etcdlogdoctor.model.places import folder_of
from etcdlogdoctor.model.runs import MemberRun
from etcdlogdoctor.readings.output import Answer, Figure, Output
from etcdlogdoctor.scan.episodes import LogLine
from etcdlogdoctor.units import Bytes

_ONE_COLLECTION = 60.0
_WORDY = ("status", "health", "hashes", "members")  # a row of these is too long for a short report


class Reading(Struct, eq=False, dict=True):
    source: str
    output: Output
    answer: Answer
    member: MemberIdentity | None

    @cached_property
    def folder(self) -> str:
        return folder_of(self.source)

    @property
    def subject(self) -> Hashable:
        """Equal for readings of the same member or endpoint."""
        if self.member or not is_local(self.answer.endpoint):
            return self.member or address_of(self.answer.endpoint)
        return address_of(self.answer.endpoint), self.source, self.output.shell or self.output

    @property
    def line(self) -> LogLine:
        return self.cite(self.answer)

    def cite(self, part: Answer | Figure) -> LogLine:
        """With no time, which the reasoning takes to mean the end of the input."""
        gist = _gist(part) if isinstance(part, Answer) and self.output.command in _WORDY else ""
        return LogLine(self.source, part.line, part.line, None, part.text, gist or part.text, ("state", 0), bool(gist))

    def is_after(self, other: "Reading") -> bool:
        """False where nothing shows their order."""
        own, theirs = self.answer.index, other.answer.index
        if self.subject == other.subject and own and theirs and own != theirs:
            return own > theirs
        if self.source == other.source:
            return self.output is not other.output and self.output.line > other.output.line
        time, other_time = self.output.time, other.output.time
        return time is not None and other_time is not None and time > other_time + _ONE_COLLECTION


def readings_in(runs: Sequence[MemberRun], members: MemberIndex) -> list[Reading]:
    readings = [
        Reading(found.summary.source, output, answer, members.find(answer.id) if answer.id else None)
        for found in runs
        if (output := found.run.output) and output.command != "settings"
        for answer in output.answers
    ]
    by_address: dict[str, list[Reading]] = {}
    for reading in (reading for reading in readings if reading.member):
        for url in (reading.answer.endpoint, *reading.answer.client_urls):
            by_address.setdefault(address_of(url), []).append(reading)
    for reading in readings:
        if reading.member is None and (address := address_of(reading.answer.endpoint)):
            reading.member = _member_at(address, reading, by_address.get(address, []), members)
    return readings


def configured_in(runs: Sequence[MemberRun], members: MemberIndex) -> dict[MemberIdentity, dict[str, str]]:
    """Each member's settings by its manifest, unit or configuration, where all of those agree."""
    said: dict[MemberIdentity, list[dict[str, str]]] = {}
    for answer in (answer for found in runs if found.run.output for answer in found.run.output.answers):
        for member in members.all if answer.settings else ():
            if is_configured_by(member, answer):
                said.setdefault(member, []).append(answer.settings)
    return {
        member: {
            key: value for one in own for key, value in one.items() if all(o.get(key, value) == value for o in own)
        }
        for member, own in said.items()
    }


def is_local(url: str) -> bool:
    return host_of(url) in (*EVERYONES_NAMES, "::1")


def _gist(answer: Answer) -> str:
    facts = [answer.error or ("no leader" if answer.has_leader is False else "")]
    facts += [f"alarm {kind}" for kind in sorted(answer.alarms or ())]
    if answer.hash is not None:
        facts += [f"hash {answer.hash}" + (f" at revision {answer.revision}" if answer.revision else "")]
    facts += [f"database {Bytes(answer.size)}"] if answer.size else []
    facts += [f"raft index {answer.index}"] if answer.index else []
    facts += ["not started"] if answer.peer_urls and not answer.name else []
    subject = answer.endpoint or ",".join(answer.peer_urls)
    return f"{subject}: {', '.join(filter(None, facts))}" if subject and any(facts) else ""


def _member_at(address: str, reading: Reading, named: list[Reading], members: MemberIndex) -> MemberIdentity | None:
    """localhost is another member on each node, so what was collected together is asked first."""
    if is_local(address):
        named = [one for one in named if one.answer.client_urls or one.output.shell == reading.output.shell]
    advertising = {
        member
        for member in members.all
        if address in map(address_of, str(member.settings.get("advertise-client-urls", "")).replace(",", " ").split())
    }
    for candidates in (
        {other.member for other in named if other.source == reading.source},
        {other.member for other in named if other.folder == reading.folder},
        {other.member for other in named} | advertising,
    ):
        if candidates:
            return candidates.pop() if len(candidates) == 1 else None
    return None if is_local(address) else members.find(host_of(address))


def address_of(url: str) -> str:
    return url.rpartition("://")[2].rstrip("/")
