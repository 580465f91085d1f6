"""Words a case as a finding, with its evidence and its fix."""

from collections.abc import Mapping, Sequence

from etcdlogdoctor.diagnosis import Evidence, Finding, Step
from etcdlogdoctor.reasoning.cases import Case
from etcdlogdoctor.reasoning.times import moment, periods
from etcdlogdoctor.rulebook.texts import first_said
from etcdlogdoctor.scan.episodes import earliest, latest

_MAX_EVIDENCE = 8
_PLAIN = 140  # characters


def finding_ids(cases: Sequence[Case]) -> dict[Case, str]:
    ids: dict[Case, str] = {}
    for case in cases:
        name = f"{case.rule.id}:{case.member.label}" if case.member else case.rule.id
        ids[case] = f"{name}:{(case.member and case.member.id) or len(ids)}" if name in ids.values() else name
    return ids


def finding_of(case: Case, ids: Mapping[Case, str], steps: tuple[Step, ...]) -> Finding:
    rule, main = case.rule, case.main
    episodes = [spell.episode for spell in case.spells]
    values = main.values | ({} if case.member or rule.as_of else {"member": None})
    writers = {quote: node.label for spell in case.spells for quote, node in spell.writers.items()}
    # The member's own words come first, and a short line before one that only wraps it.
    own = sorted(
        main.episode.quotes, key=lambda quote: (main.writers.get(quote) is not case.member, len(quote.message) > _PLAIN)
    )
    quotes = [*own, *(quote for episode in episodes for quote in episode.quotes)]
    summary = first_said(rule.title, values) or rule.title[-1].say(values)
    return Finding(
        id=ids[case],
        rule=rule.id,
        severity=main.severity,
        role=case.role,
        summary=summary,
        caused_by=tuple(ids[cause] for cause in case.causes),
        resolved=main.resolution is not None,
        member=case.member.label if case.member else None,
        member_id=values.get("member-id") if case.member else None,
        count=sum(episode.count for episode in episodes),
        first_seen=moment(earliest(*(episode.first for episode in episodes))),
        last_seen=moment(latest(*(episode.last for episode in episodes))),
        periods=periods(
            sorted((episode.first, episode.last) for episode in episodes if episode.first and episode.last)
        ),
        resolution=main.resolution,
        resolved_at=moment(main.resolved_at),
        explanation=first_said(rule.why, values) or rule.why[-1].say(values),
        details=(
            *(text.say(values) for text in rule.details if text.applies(values)),
            *([f"This advice dates from {rule.as_of}."] if rule.as_of else []),
        ),
        unknown=first_said(rule.unknown, values),
        rank_reason=case.rank_reason,
        docs=rule.docs,
        evidence=tuple(
            Evidence(quote.source, quote.line, quote.text, quote.message, moment(quote.time), writers.get(quote))
            for quote in list(dict.fromkeys(quotes))[:_MAX_EVIDENCE]
        ),
        remediation=steps,
    )
