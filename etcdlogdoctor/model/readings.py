"""Whom each answer of a command is about."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from etcdlogdoctor.model.addresses import EVERYONES_NAMES, host_of
from etcdlogdoctor.model.members import MemberIdentity, MemberIndex
from etcdlogdoctor.model.runs import MemberRun
from etcdlogdoctor.readings.output import Answer, Figure, Output
from etcdlogdoctor.scan.episodes import LogLine

_ONE_COLLECTION = 60.0


@dataclass(eq=False)
class Reading:
    source: str
    output: Output
    answer: Answer
    member: MemberIdentity | None

    @cached_property
    def folder(self) -> str:
        return re.sub(r"[^/\\!]*$", "", self.source)

    @property
    def subject(self) -> MemberIdentity | str:
        return self.member or _address(self.answer.endpoint) or self.source

    @property
    def line(self) -> LogLine:
        return self.cite(self.answer)

    def cite(self, part: Answer | Figure) -> LogLine:
        """With no time, which the reasoning takes to mean the end of the input."""
        return LogLine(self.source, part.line, part.line, None, part.text, part.text, ("state", 0))

    def is_after(self, other: "Reading") -> bool:
        """False where nothing shows their order."""
        if self.source == other.source:
            return self.output is not other.output and self.output.line > other.output.line
        if self.output.time and other.output.time:
            return self.output.time > other.output.time + _ONE_COLLECTION
        return self.subject == other.subject and (self.answer.index or 0) > (other.answer.index or float("inf"))


def readings_in(runs: Sequence[MemberRun], members: MemberIndex) -> list[Reading]:
    readings = [
        Reading(found.summary.source, output, answer, members.find(answer.id) if answer.id else None)
        for found in runs
        if (output := found.run.output)
        for answer in output.answers
    ]
    by_address: dict[str, list[Reading]] = {}
    for reading in (reading for reading in readings if reading.member):
        for url in (reading.answer.endpoint, *reading.answer.client_urls):
            by_address.setdefault(_address(url), []).append(reading)
    for reading in readings:
        if reading.member is None and (address := _address(reading.answer.endpoint)):
            reading.member = _member_at(address, reading, by_address.get(address, []), members)
    return readings


def is_local(url: str) -> bool:
    return host_of(url) in (*EVERYONES_NAMES, "::1")


def _member_at(address: str, reading: Reading, named: list[Reading], members: MemberIndex) -> MemberIdentity | None:
    """localhost is another member on each node, so what was collected together is asked first."""
    advertising = {
        member
        for member in members.all
        if address in map(_address, str(member.settings.get("advertise-client-urls", "")).replace(",", " ").split())
    }
    for candidates in (
        {other.member for other in named if other.source == reading.source},
        {other.member for other in named if other.folder == reading.folder},
        {other.member for other in named} | advertising,
    ):
        if candidates:
            return candidates.pop() if len(candidates) == 1 else None
    return None if is_local(address) else members.find(host_of(address))


def _address(url: str) -> str:
    return url.rpartition("://")[2].rstrip("/")
