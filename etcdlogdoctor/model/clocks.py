"""One clock for a cluster. Members log the same raft events at nearly the same moment, which gives their offsets."""

from collections.abc import Hashable, Iterator, Sequence
from statistics import median, median_low
from typing import NamedTuple

from etcdlogdoctor.model.history import MemberHistory
from etcdlogdoctor.model.members import MemberIdentity
from etcdlogdoctor.model.times import known

NOTICEABLE = 2.0  # a smaller offset may be a slow apply, and changes no order that matters

_AGREE = 1.0  # differences this close to each other show the same offset
_LATEST = 25  # of the shared events, since the verdict is about the end and a clock may be set meanwhile
_NO_LAG = 30.0  # a member that has a leader is not this late with applying an entry
_SURE = 2


class _Sighting(NamedTuple):
    """When one member logged an event that all of them log."""

    time: float
    is_prompt: bool  # it took part in the event, so it cannot have heard of it late
    is_applied: bool  # an entry that it applied while it had a leader


def clock_offsets(histories: Sequence[MemberHistory]) -> dict[MemberIdentity, float]:
    """By how much each clock is ahead of that of most members. Those that share no event with them are left out."""
    sightings = {history.member: _sightings(history) for history in histories}
    unplaced = sorted((member for member in sightings if sightings[member]), key=lambda member: -len(sightings[member]))
    best: dict[MemberIdentity, float] = {}
    while len(unplaced) > len(best):
        offsets = {unplaced.pop(0): 0.0}
        pending = list(offsets)
        while pending:
            reference = pending.pop(0)
            for member in list(unplaced):
                if (ahead := _ahead(sightings[member], sightings[reference])) is not None:
                    offsets[member] = offsets[reference] + ahead
                    unplaced.remove(member)
                    pending.append(member)
        best = max(best, offsets, key=len)
    if len(best) < 2:
        return {}
    middle = median_low(best.values())
    return {member: offset - middle for member, offset in best.items()}


def _ahead(own: dict[Hashable, _Sighting], theirs: dict[Hashable, _Sighting]) -> float | None:
    shared = sorted((own[event], theirs[event]) for event in own.keys() & theirs.keys())[-_LATEST:]
    differences = [(one.time - other.time, _weight(one, other)) for one, other in shared]

    def agreeing(difference: float) -> list[tuple[float, int]]:
        return [entry for entry in differences if abs(entry[0] - difference) <= _AGREE]

    def support(difference: float) -> int:
        return sum(weight for _, weight in agreeing(difference))

    likeliest = max((entry[0] for entry in differences), key=lambda one: (support(one), -abs(one)), default=None)
    # One event that a member may have heard of late can show that two clocks agree, but not that they differ.
    if likeliest is None or (support(likeliest) < _SURE and abs(likeliest) > _AGREE and not _is_no_lag(shared)):
        return None
    return median(difference for difference, _ in agreeing(likeliest))


def _weight(one: _Sighting, other: _Sighting) -> int:
    return _SURE if one.is_prompt and other.is_prompt else 1


def _is_no_lag(shared: list[tuple[_Sighting, _Sighting]]) -> bool:
    (one, other), *more = shared
    return not more and one.is_applied and other.is_applied and abs(one.time - other.time) > _NO_LAG


def _sightings(history: MemberHistory) -> dict[Hashable, _Sighting]:
    first: dict[Hashable, _Sighting] = {}
    for event, sighting in _shared_events(history):
        if known(sighting.time):
            first.setdefault(event, sighting)
    return first


def _shared_events(history: MemberHistory) -> Iterator[tuple[Hashable, _Sighting]]:
    """What a start replays, or a member catches up on just after finding its leader, is left out."""
    for time, event, before in history.moments:
        first_run = history.member.runs[0].run
        is_current = before.state in ("running", "serving") and not before.is_starting
        is_current &= before.line is None or time - before.since > history.patience
        if event.kind in ("vote", "leader"):
            is_prompt = event.kind == "vote" or event.about in history.member.ids
            yield ("term", event.about, event.number), _Sighting(time, is_prompt, is_applied=False)
        elif event.kind == "met" and first_run.is_new_member and time <= (first_run.last or time):
            yield ("met", frozenset((first_run.id, event.about))), _Sighting(time, is_prompt=True, is_applied=False)
        elif is_current and (
            event.kind in ("added", "removed", "promoted") or (event.kind == "commit" and event.number)
        ):
            yield (event.kind, event.about, event.number), _Sighting(time, is_prompt=False, is_applied=True)
