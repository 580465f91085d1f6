"""Which spells are over."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from etcdlogdoctor.reasoning.cases import Case
from etcdlogdoctor.reasoning.passages import Passage
from etcdlogdoctor.reasoning.roster import Node, Roster
from etcdlogdoctor.reasoning.spells import ONE_OF_SEVERAL, Spell, parties
from etcdlogdoctor.scan.episodes import LogLine, latest
from etcdlogdoctor.scan.summary import CLUSTER, UNKNOWN, WRITER
from etcdlogdoctor.units import Seconds

_SETTLES = 10.0  # seconds for which a symptom may outlast its cause


class _Recovery(NamedTuple):
    subject: str
    member: Node | None
    quotes: list[LogLine]
    cluster_id: str | None


def settle(spells: Sequence[Spell], passages: Sequence[Passage], roster: Roster) -> None:
    """A spell is resolved when a later line proves recovery, or its witnesses' logs run on in silence."""
    recoveries: dict[str, list[_Recovery]] = defaultdict(list)
    for passage in passages:
        for key, quotes in passage.run.recoveries.items():
            writer, member = parties(passage, key, roster)
            recoveries[key.rule].append(_Recovery(key.subject, member, quotes, writer.cluster_id if writer else None))
    for spell in spells:
        episode, quiet = spell.episode, spell.rule.quiet
        silence = min(spell.silences.values(), default=0)
        if proofs := [quote for quote in _about(spell, recoveries[spell.rule.id]) if _follows(quote, spell)]:
            proof = min(proofs, key=lambda quote: (quote.time or 0, quote.source, quote.line))
            spell.resolution = f'{proof.source}:{proof.line} shows recovery: "{proof.message[:100]}"'
            spell.resolved_at = latest(proof.time, episode.first)
        elif quiet and silence >= quiet and not episode.fatal:
            spell.resolution = f"the log runs on for {Seconds(silence)} without it"


def _about(spell: Spell, recoveries: list[_Recovery]) -> Iterator[LogLine]:
    clusters = {witness.cluster_id for witness in spell.witnesses} - {None}
    for subject, member, quotes, cluster_id in recoveries:
        if member is not None and (member is spell.member or member in spell.accused):
            yield from quotes
        elif clusters and cluster_id and clusters != {cluster_id}:
            continue  # another cluster's recovery
        elif subject == CLUSTER:
            yield from quotes
        elif spell.member is not None or spell.subject == ONE_OF_SEVERAL:
            continue
        elif spell.subject == WRITER:  # a writer that is no known member, such as a start script
            yield from (quote for quote in quotes if member is None and quote.source == spell.episode.quotes[-1].source)
        elif spell.subject == CLUSTER or subject in (WRITER, UNKNOWN):
            yield from quotes


def _follows(proof: LogLine, spell: Spell) -> bool:
    episode = spell.episode
    last = episode.quotes[-1]
    is_above = (proof.source, proof.segment[0]) == (last.source, last.segment[0]) and proof.line < last.line
    if is_above and proof.segment != last.segment and not any(witness.label for witness in spell.witnesses):
        return False  # time jumped back between them: another member's log, or a clock that was set back
    if proof.time is not None and episode.firm_last is not None and episode.firm_last != episode.last:
        return proof.time > max(episode.firm_last, episode.first or 0)
    ends = {(quote.source, quote.segment): quote for quote in episode.quotes}
    return all(proof.is_after(end) for end in ends.values())


def end_with_causes(case: Case) -> None:
    """A symptom that stopped when all its causes were seen to recover is over too."""
    causes = [
        cause.main for cause in case.causes if cause.severity != "info" and not (cause.rule.symptom and cause.causes)
    ]
    if not causes or not case.rule.symptom or not all(cause.resolved_at for cause in causes):
        return
    recovered = max(cause.resolved_at or 0 for cause in causes)
    for spell in case.spells:
        if not spell.resolution and spell.episode.last and spell.episode.last <= recovered + _SETTLES:
            spell.resolution, spell.resolved_at = "it stopped when its cause did", max(recovered, spell.episode.last)
