"""Words a draft as a finding, with its evidence and its fix."""

from collections.abc import Mapping, Sequence

from etcdlogdoctor.diagnosis import Finding, Step
from etcdlogdoctor.model.times import BEGINNING
from etcdlogdoctor.reasoning.causes import LINGERS
from etcdlogdoctor.reasoning.drafts import DraftFinding
from etcdlogdoctor.reasoning.together import summary_of
from etcdlogdoctor.rulebook.texts import THE_MEMBER, first_said
from etcdlogdoctor.scan.episodes import earliest, latest
from etcdlogdoctor.verdict.assessment import Assessment
from etcdlogdoctor.verdict.evidence import evidence_of
from etcdlogdoctor.verdict.times import moment, periods


def finding_ids(assessments: Sequence[Assessment]) -> dict[DraftFinding, str]:
    """The rule and the member. Where those recur the newest keeps that id, and the others add their time."""
    ids: dict[DraftFinding, str] = {}
    taken: set[str] = set()
    for assessment in assessments:
        seen: set[object] = set()
        ends = {draft: incident.span.end for incident in assessment.incidents for draft in incident.drafts}
        for draft in sorted(assessment.drafts, key=lambda draft: ends.get(draft, BEGINNING), reverse=True):
            member, start = draft.member, moment(draft.main.span.start)
            plain = f"{draft.rule.id}:{member.label}" if member else draft.rule.id
            choices = [plain]
            if (draft.rule.id, member) in seen and start and not draft.rule.is_advisory:
                choices.append(f"{plain}@{start:%Y-%m-%dT%H:%M:%SZ}")
            choices += [f"{plain}:{member.id}"] if member and member.id else []
            ids[draft] = next((choice for choice in choices if choice not in taken), f"{plain}:{len(ids)}")
            taken.add(ids[draft])
            seen.add((draft.rule.id, member))
    return ids


def finding_of(
    draft: DraftFinding, ids: Mapping[DraftFinding, str], steps: tuple[Step, ...], planned_in: DraftFinding | None
) -> Finding:
    rule, main = draft.rule, draft.main
    episodes = [occurrence.episode for occurrence in draft.occurrences]
    values = main.values | ({} if draft.member or rule.is_advisory else {"member": None})
    values["affected"] = draft.affected
    summary = summary_of(draft, values)
    return Finding(
        id=ids[draft],
        rule=rule.id,
        severity=main.severity,
        role=draft.role,
        summary=summary,
        caused_by=tuple(ids[cause] for cause in draft.causes),
        resolved=main.ending is not None,
        member=draft.member.label if draft.member else None,
        member_id=values.get("member-id") if draft.member else None,
        count=sum(episode.count for episode in episodes),
        first_seen=moment(earliest(*(episode.first for episode in episodes))),
        last_seen=moment(latest(*(episode.last for episode in episodes))),
        periods=periods(
            sorted((episode.first, episode.last) for episode in episodes if episode.first and episode.last)
        ),
        resolution=main.ending.reason if main.ending else None,
        resolved_at=moment(main.ending.time) if main.ending else None,
        explanation=first_said(rule.why, values, THE_MEMBER) or rule.why[-1].say(values, THE_MEMBER),
        details=(
            *(text.say(values, THE_MEMBER) for text in rule.details if text.applies(values)),
            *(["This began before its cause was first logged."] if _precedes_its_causes(draft) else []),
            *([f"This advice dates from {rule.as_of}."] if rule.is_advisory else []),
        ),
        unknown=first_said(rule.unknown, values, THE_MEMBER),
        rank_reason=draft.rank_reason,
        docs=rule.docs,
        evidence=evidence_of(draft, summary),
        remediation=steps,
        planned_in=ids[planned_in] if planned_in else None,
        same_as=ids[draft.same_as] if draft.same_as else None,
    )


def _precedes_its_causes(draft: DraftFinding) -> bool:
    """A passing cause is logged only at its worst, and its log may begin later than that of its effect."""
    starts = [one.span.start for cause in draft.ancestry() - {draft} for one in cause.occurrences]
    return bool(starts) and BEGINNING < draft.main.span.start < min(starts) - LINGERS
