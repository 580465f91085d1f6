"""Which spells are over."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from etcdlogdoctor.reasoning.passages import Passage
from etcdlogdoctor.reasoning.roster import Node, Roster
from etcdlogdoctor.reasoning.spells import ONE_OF_SEVERAL, Spell, parties
from etcdlogdoctor.scan.episodes import Episode, Quote, latest
from etcdlogdoctor.scan.summary import CLUSTER, UNKNOWN, WRITER
from etcdlogdoctor.units import Seconds


class _Recovery(NamedTuple):
    subject: str
    member: Node | None
    quotes: list[Quote]


def settle(spells: Sequence[Spell], passages: Sequence[Passage], roster: Roster) -> None:
    """A spell is resolved when a later line proves recovery, or its witnesses' logs run on in silence."""
    recoveries: dict[str, list[_Recovery]] = defaultdict(list)
    for passage in passages:
        for key, quotes in passage.run.recoveries.items():
            recoveries[key.rule].append(_Recovery(key.subject, parties(passage, key, roster)[1], quotes))
    for spell in spells:
        episode, quiet = spell.episode, spell.rule.quiet
        silence = (spell.horizon or 0) - episode.last if episode.last else 0
        if proofs := [quote for quote in _about(spell, recoveries[spell.rule.id]) if _follows(quote, episode)]:
            proof = min(proofs, key=lambda quote: (quote.time or 0, quote.source, quote.position))
            spell.resolution = f'{proof.source}:{proof.line} shows recovery: "{proof.message[:100]}"'
            spell.resolved_at = latest(proof.time, episode.first)
        elif quiet and silence >= quiet and not episode.fatal:
            spell.resolution = f"the log runs on for {Seconds(silence)} without it"


def _about(spell: Spell, recoveries: list[_Recovery]) -> Iterator[Quote]:
    for subject, member, quotes in recoveries:
        if subject == CLUSTER or (member is not None and (member is spell.member or member in spell.accused)):
            yield from quotes
        elif spell.member is not None or spell.subject == ONE_OF_SEVERAL:
            continue
        elif spell.subject == WRITER:  # a writer that is no known member, such as a start script
            yield from (quote for quote in quotes if member is None and quote.source == spell.episode.quotes[-1].source)
        elif spell.subject == CLUSTER or subject in (WRITER, UNKNOWN):
            yield from quotes


def _follows(proof: Quote, episode: Episode) -> bool:
    if proof.time is not None and episode.firm_last is not None and episode.firm_last != episode.last:
        return proof.time > max(episode.firm_last, episode.first or 0)
    ends = {quote.source: quote for quote in episode.quotes}
    return all(proof.is_after(end) for end in ends.values())
