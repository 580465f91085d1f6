"""The cluster as it is planned for once the reader has chosen the member to restore from."""

import dataclasses
from collections.abc import Iterator
from itertools import chain

from msgspec.structs import replace

from etcdlogdoctor.diagnosis import Member
from etcdlogdoctor.remedies.roles import Roles
from etcdlogdoctor.remedies.situation import Situation


def with_each_survivor(situation: Situation) -> Iterator[Situation]:
    outsiders = sorted(situation.outsiders, key=lambda member: member.label or "")
    seen_from = (Roles(replace(situation, member=member)).every_copy for member in (None, *outsiders))
    everyone = _one_at_each_place([*chain.from_iterable(seen_from), *outsiders])
    voters = situation.cluster.voters and max(situation.cluster.voters, sum(not one.learner for one in everyone))
    if voters == 1 and situation.forced:  # it had others before, of which the logs show nothing
        voters = None
    for survivor in everyone:
        if survivor.label and survivor not in situation.collected.without_db:
            yield replace(
                situation,
                cluster=dataclasses.replace(situation.cluster, quorum="lost", voters=voters),
                members=tuple(everyone),
                member=survivor,
                is_chosen=True,
                irreplaceable=frozenset(everyone) - {survivor},  # any of them may have writes that it lacks
                restored=frozenset(),
                forced=situation.forced.intersection(everyone),
            )


def _one_at_each_place(members: list[Member]) -> list[Member]:
    """An earlier identity of the survivor has its data directory, which must not be moved aside as another's."""
    kept: list[Member] = []
    for member in members:
        if not any(_is_same_place(member, other) for other in kept):
            kept.append(member)
    return kept


def _is_same_place(one: Member, other: Member) -> bool:
    if one.peer_urls and other.peer_urls:
        return not set(one.peer_urls).isdisjoint(other.peer_urls)
    return one.label == other.label
