"""What fills the database: free pages, old revisions or live keys, and how fast."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

from msgspec import Struct

from etcdlogdoctor.diagnosis import Compaction, Remedy, Writes
from etcdlogdoctor.model.cluster import ClusterModel
from etcdlogdoctor.model.members import MemberIdentity
from etcdlogdoctor.model.readings import Reading
from etcdlogdoctor.reasoning.observation import Observation, observed
from etcdlogdoctor.scan.episodes import LogLine
from etcdlogdoctor.scan.summary import Size
from etcdlogdoctor.scan.writes import By, Figure
from etcdlogdoctor.units import BYTES, SECONDS, Bytes, Seconds, Share, quantity

DEFAULT_QUOTA = 2 << 30
_LARGEST_WRITE = 1.5 * BYTES["MiB"]  # by default
_ROOMY, _NEARLY_FULL, _FULL = 0.7, 0.8, 0.95  # shares of the quota
_COMPACTED_OFTEN = 600.0  # Kubernetes compacts every five minutes, and keeps that much
_SHORTEST_TREND, _LONGEST_TREND = 600.0, SECONDS["d"]
_FARTHEST_FORECAST = 365 * SECONDS["d"]
_MAX_WRITERS = 5


class Forecast(NamedTuple):
    growth: float  # bytes a second
    full_at: float | None


class Usage(Struct, eq=False, dict=True):
    """One member's database, at its latest known size."""

    model: ClusterModel
    member: MemberIdentity | None
    logged: list[Size]
    line: LogLine
    size: int
    in_use: int | None
    reading: Reading | None = None  # if that size is from state

    @cached_property
    def known_quota(self) -> int | None:
        if self.member:
            return quota_of(self.member, self.model)
        told = self.reading.answer.quota if self.reading else None
        return told if told and told > 0 else None

    @property
    def quota(self) -> int | None:
        """A database over the default quota shows that it was raised. An alarm far below it casts doubt too."""
        is_lowered = self.size < _FULL * DEFAULT_QUOTA and _is_alarmed(self.model)
        return self.known_quota or (None if self.size > 1.01 * DEFAULT_QUOTA or is_lowered else DEFAULT_QUOTA)

    @property
    def share(self) -> float:
        return self.size / self.quota if self.quota else 0.0

    @cached_property
    def live(self) -> int | None:
        """What was in use after the latest compaction, where compactions leave little history."""
        if not self.member:
            return None
        times = [one.time for one in self.model.history(self.member).commits if one.event.number][-3:]
        is_regular = len(times) == 3 and all(later - earlier <= _COMPACTED_OFTEN for earlier, later in pairwise(times))
        retention = quantity(self.model.collected.settings(self.member).get("auto-compaction-retention"))
        after = [size.in_use for size in self.logged if "compaction" in size.line.message]
        return min(after[-1], self.in_use or self.size) if after and is_regular and not retention else None

    @cached_property
    def compaction(self) -> Compaction:
        """Only the number of old revisions is known, and not their size."""
        revisions = revisions_of(self.model)
        if self.quota and self.live and self.live > _ROOMY * self.quota:
            return "no-help"
        most, least = revisions.most_old, revisions.least_old
        if most is not None and most * _LARGEST_WRITE < 0.2 * (self.in_use or self.size):
            return "no-help"
        if most is not None and revisions.keys and most <= 0.01 * revisions.keys:
            return "no-help"
        return "helps" if least and least >= 0.25 * (revisions.keys or 0) else "unknown"

    @property
    def remedy(self) -> Remedy | None:
        """None where there is room, and where the sizes are from before it filled up."""
        if _is_alarmed(self.model):
            is_pressing = self.reading is not None or self.share >= _FULL
        else:
            is_pressing = self.share >= _NEARLY_FULL
        if not is_pressing:
            return None
        # The quota that raised an alarm is about the size of the file, unless that has been defragmented since.
        if (self.in_use or self.size) <= _ROOMY * (self.quota or self.size):
            return "defragment"
        if self.compaction == "helps":
            return "compact"
        return "raise-quota" if self.compaction == "no-help" and self.in_use and self.quota else None

    @cached_property
    def forecast(self) -> Forecast | None:
        """Free pages are filled first, so the quota is reached by the file or by the part in use."""
        samples = [(size.line.time, size.size, size.in_use) for size in self.logged if size.line.time]
        if self.reading and self.reading.output.time and self.in_use and samples:
            samples += [(self.reading.output.time, self.size, self.in_use)]
        samples.sort()
        shrunk = max((later[0] for earlier, later in pairwise(samples) if later[1] < earlier[1]), default=0.0)
        samples = [one for one in samples if one[0] >= max(shrunk, samples[-1][0] - _LONGEST_TREND)]
        if len(samples) < 3 or samples[-1][0] - samples[0][0] < _SHORTEST_TREND:
            return None
        rates = [_steady_rate([(one[0], one[column]) for one in samples]) for column in (1, 2)]
        waits = [
            max(0, self.quota - size) / rate
            for size, rate in zip((self.size, self.in_use or samples[-1][2]), rates, strict=True)
            if self.quota and rate
        ]
        wait = min(waits, default=_FARTHEST_FORECAST)
        is_ahead = 0 < wait < _FARTHEST_FORECAST and not _is_alarmed(self.model)
        return Forecast(max(rates), samples[-1][0] + wait if is_ahead else None)


class Revisions(NamedTuple):
    current: int | None
    compacted: int | None  # 0 if it never was
    keys: int | None
    puts: int  # since the process started

    @property
    def kept(self) -> int | None:
        if self.current is None or self.compacted is None:
            return None
        return max(0, self.current - max(self.compacted, 1))

    @property
    def least_old(self) -> int | None:
        """Of the revisions since the compaction, only one for each key can be its latest."""
        return None if self.kept is None or self.keys is None else max(0, self.kept - self.keys)

    @property
    def most_old(self) -> int | None:
        """With no compaction ever, each key took one write. A transaction makes several in one revision."""
        if self.kept is None:
            return None
        if self.compacted:
            return self.kept
        writes = max(self.kept, self.puts)
        return writes - self.keys if self.keys is not None and self.keys <= writes else writes


def quota_of(member: MemberIdentity, model: ClusterModel) -> int | None:
    told = (one.answer.quota for one in model.collected.current if one.member is member and one.answer.quota)
    quota = next(told, None) or quantity(model.collected.settings(member).get("quota-backend-bytes"))
    return None if quota is None or quota < 0 else int(quota) or DEFAULT_QUOTA


def usages(model: ClusterModel) -> list[Usage]:
    logged: dict[MemberIdentity | None, list[Size]] = {}
    for found in (found for found in model.runs if found.run.sizes):
        own = logged.setdefault(model.members.writer(found), [])
        is_later = not own or found.run.sizes[-1].line.is_after(own[-1].line)
        own[:] = own + found.run.sizes if is_later else found.run.sizes + own
    by_member = {member: Usage(model, member, sizes, *sizes[-1]) for member, sizes in logged.items()}
    readings = model.collected.of("status", "metrics") or model.collected.of("storage")
    for one in sorted(readings, key=lambda one: one.answer.in_use is not None):
        if one.answer.size and one.answer.size > 0:
            line, sizes = one.cite(one.answer.figures.get("size", one.answer)), logged.get(one.member, [])
            by_member[one.member] = Usage(model, one.member, sizes, line, one.answer.size, one.answer.in_use, one)
    return list(by_member.values())


def fullest(model: ClusterModel) -> Usage | None:
    """One member's file raises the alarm for all. What is known of the present comes first."""
    present = (one for one in usages(model) if not (one.member and model.status(one.member).state == "removed"))
    return max(present, key=lambda one: (one.reading is not None, one.share, one.size), default=None)


def revisions_of(model: ClusterModel) -> Revisions:
    answers = [one.answer for one in model.collected.of("status", "metrics", "hashes")]
    current = [one.answer.revision for one in model.collected.of("status", "metrics") if one.answer.revision]
    compacted = [max(0, answer.compacted) for answer in answers if answer.compacted is not None]
    logged = [one.event.number for history in model.histories for one in history.commits if one.event.number]
    keys = [answer.keys for answer in answers if answer.keys is not None]
    puts = max((answer.puts or 0 for answer in answers), default=0)
    return Revisions(max(current, default=None), max(compacted or logged, default=None), min(keys, default=None), puts)


def writers(model: ClusterModel, by: By) -> tuple[Writes, ...]:
    """Every member applies every write, so the member that logged the most counts."""
    totals: dict[tuple[str, Figure], dict[MemberIdentity | None, int]] = {}
    for found in model.runs:
        for (kind, name, figure), amount in found.run.latency.writes.totals.items():
            if kind == by:
                own, member = totals.setdefault((name, figure), {}), model.members.writer(found)
                own[member] = own.get(member, 0) + amount
    figures: tuple[Figure, ...] = ("large", "bytes", "refused")
    rows = [
        Writes(name, *(max(totals.get((name, figure), {}).values(), default=0) for figure in figures))
        for name in {name for name, _ in totals}
    ]
    return tuple(sorted(rows, key=lambda row: (-row.bytes, -row.refused, row.name))[:_MAX_WRITERS])


def database_observations(model: ClusterModel) -> Iterator[Observation]:
    for usage in usages(model):
        size, in_use, quota = usage.size, usage.in_use, usage.quota
        values: dict[str, Any] = {"size": Bytes(size), "quota-known": usage.known_quota is not None}
        if in_use is not None:
            values |= {"in-use": Bytes(in_use), "unused": Bytes(size - in_use)}
            values |= {"unused-share": Share(1 - in_use / size)}
        values |= {"quota": Bytes(quota), "quota-share": Share(usage.share)} if quota else {}
        if usage.forecast and usage.forecast.full_at and model.end:
            values |= {"full-in": Seconds(max(60, usage.forecast.full_at - model.end))}
            values |= {"growth-an-hour": Bytes(usage.forecast.growth * SECONDS["h"])}
        yield observed("database", usage.member, [usage.line], values)


def database_values(model: ClusterModel) -> dict[str, Any]:
    """What every rule and procedure may test."""
    values: dict[str, Any] = {"db-revision": revisions_of(model).current}
    if usage := fullest(model):
        sizes = {"db-size": usage.size, "db-in-use": usage.in_use, "db-quota": usage.quota}
        values |= {name: Bytes(size) for name, size in sizes.items() if size}
        values |= {"db-remedy": usage.remedy}
        values |= {"db-compaction": usage.compaction} if usage.compaction != "unknown" else {}
    return values


def _is_alarmed(model: ClusterModel) -> bool:
    """By the state, or by a finding that the end of the alarm would end."""
    untils = (clause for one in model.testimonies if one.ending is None for clause in one.rule.until)
    return "NOSPACE" in model.collected.alarms or any(
        clause.measure == "alarm" and clause.when.holds({"alarm": "NOSPACE"}) for clause in untils
    )


def _steady_rate(samples: Sequence[tuple[float, float]]) -> float:
    """That of the slower half, since one burst is no trend."""
    halves = pairwise((samples[0], samples[len(samples) // 2], samples[-1]))
    return max(0.0, min((later[1] - earlier[1]) / max(1.0, later[0] - earlier[0]) for earlier, later in halves))
