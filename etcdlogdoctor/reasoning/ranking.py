"""Links causes to consequences, and puts the likeliest root cause first."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from etcdlogdoctor.diagnosis import RANK
from etcdlogdoctor.reasoning.cases import Case, is_alarm
from etcdlogdoctor.reasoning.recovery import end_with_causes
from etcdlogdoctor.reasoning.spells import Spell
from etcdlogdoctor.rulebook.model import Rule

_LOGGED_LATE = 30.0  # a cause is often logged after its effect
_LINGERS = 60.0  # and an effect goes on for a while after its cause


class _Weight(NamedTuple):
    """The criteria by which roots are ordered, weightiest first. `_REASONS` words them."""

    is_alarming: bool
    is_active: bool
    is_specific: bool
    severity: int
    own_severity: int
    explains: int
    earliness: float


_REASONS = (
    "it is a warning or worse, and the next is not",
    "it is still going on, and the next is resolved",
    "it is a specific failure, and the next is only a symptom",
    "it, or what it caused, is more severe than the next",
    "it is itself more severe than the next",
    "it explains more of the other findings than the next",
    "it began before the next",
)


def ranked(cases: Sequence[Case], rules: Mapping[str, Rule]) -> list[Case]:
    """Each root followed by its consequences, then context, then advisories."""
    advisories = sorted(
        (case for case in cases if case.rule.as_of), key=lambda case: (-RANK[case.severity], case.rule.id)
    )
    cases = sorted((case for case in cases if not case.rule.as_of), key=_name)
    _link(cases, rules)
    weights = {case: _weight(case, cases) for case in cases}
    cases = sorted(cases, key=weights.__getitem__, reverse=True)
    unexplained = [case for case in cases if not case.causes]
    roots = [case for case in unexplained if _is_root(case, unexplained[0], weights)]
    for case, following in zip(roots, [*roots[1:], *(case for case in unexplained if case not in roots)], strict=False):
        case.rank_reason = next(
            (reason for reason, a, b in zip(_REASONS, weights[case], weights[following], strict=True) if a != b), None
        )
    for case in cases:
        case.role = "consequence" if case.causes else "root_cause" if case in roots else "context"
    for case in advisories:
        case.role = "advisory"
    tops = roots + [case for case in unexplained if case not in roots]
    return list(dict.fromkeys([*(case for top in tops for case in _tree(top, cases)), *advisories]))


def _name(case: Case) -> tuple[bool, int, str, str]:
    return case.rule.symptom, -RANK[case.severity], case.rule.id, case.member.label or "" if case.member else ""


def _link(cases: Sequence[Case], rules: Mapping[str, Rule]) -> None:
    """Direct links first. A link through steps that left no trace is drawn only for what is still unexplained."""
    for cause in cases:
        for effect in cases:
            if effect.rule.id in cause.rule.causes and _may_explain(cause, effect) and _fits(cause, effect):
                effect.causes.append(cause)
    reachable = {case: _reachable(case.rule, rules) for case in cases}
    for effect in cases:
        for cause in () if effect.causes else cases:
            if effect.rule.id in reachable[cause] and _may_explain_indirectly(cause, effect) and _fits(cause, effect):
                effect.causes.append(cause)
    for case in sorted(cases, key=lambda case: len(case.ancestry())):
        end_with_causes(case)
    for case in cases:
        further = {ancestor for cause in case.causes for ancestor in cause.ancestry() - {cause}}
        case.causes = [cause for cause in case.causes if cause not in further]


def _reachable(rule: Rule, rules: Mapping[str, Rule]) -> set[str]:
    """What a failure leads to. A symptom has many causes, so nothing is concluded from one that was not seen."""
    found, pending = set(), list(rule.causes)
    while pending:
        if (rule_id := pending.pop()) not in found:
            found.add(rule_id)
            pending += () if rules[rule_id].symptom else rules[rule_id].causes
    return found


def _may_explain(cause: Case, effect: Case) -> bool:
    if effect.rule.symptom:
        # One member's trouble slows or stalls the others, but it takes a fault of its own to make one critical.
        return effect.severity != "critical" or cause.member is effect.member or None in (cause.member, effect.member)
    if cause.rule.symptom:
        return cause.member is not None and cause.member is effect.member
    return cause.member is effect.member or cause.member is None or effect.member is None


def _may_explain_indirectly(cause: Case, effect: Case) -> bool:
    if effect.severity == "info" or (cause.rule.symptom and not effect.rule.symptom):
        return False
    return effect.member in (cause.member, None) or (effect.rule.symptom and cause.member is None)


def _fits(cause: Case, effect: Case) -> bool:
    """In weight and in time, and without closing a circle."""
    spells = [spell for spell in cause.spells if spell.severity != "info" or effect.severity == "info"]
    is_timely = any(_in_time(spell, effect.main, lasting=not effect.rule.symptom) for spell in spells)
    return is_timely and effect not in cause.ancestry()


def _in_time(cause: Spell, effect: Spell, *, lasting: bool) -> bool:
    if cause.episode.first is None or effect.episode.first is None or effect.episode.last is None:
        return not (cause.resolution and is_alarm(effect) and lasting)
    end = (cause.episode.last or 0) if cause.rule.quiet and not cause.episode.fatal else cause.end
    # What is over cannot explain what still goes on.
    outlives = is_alarm(effect) and effect.episode.last > end + _LINGERS
    return (
        cause.episode.first <= effect.episode.last + _LOGGED_LATE
        and effect.episode.first <= end + _LINGERS
        and not (outlives and cause.resolution)
    )


def _tree(top: Case, cases: Sequence[Case]) -> Iterator[Case]:
    yield top
    for case in cases:
        if top in case.causes:
            yield from _tree(case, cases)


def _weight(case: Case, cases: Sequence[Case]) -> _Weight:
    explained = [other for other in cases if case in other.ancestry()]
    # What a graver finding explains as well does not make this one grave.
    tree = [other for other in explained if not _has_graver_root(other, case)]
    is_active = any(is_alarm(other.main) for other in tree)
    return _Weight(
        is_alarming=case.severity != "info",
        is_active=is_active or (case.severity == "info" and case.main.resolution is None),
        is_specific=not case.rule.symptom,
        severity=max(RANK[other.severity] for other in tree if is_alarm(other.main) or not is_active),
        own_severity=RANK[case.severity],
        explains=len(explained),
        earliness=-(case.main.episode.first or float("inf")),
    )


def _has_graver_root(effect: Case, case: Case) -> bool:
    rivals = effect.ancestry() - case.ancestry()
    return any(
        not rival.causes and is_alarm(rival.main) and RANK[rival.severity] > RANK[case.severity] for rival in rivals
    )


def _is_root(case: Case, first: Case, weights: Mapping[Case, _Weight]) -> bool:
    """The first is a root. Another is one unless it is lesser, and may be part of the first one's story."""
    weight, top = weights[case], weights[first]
    if case is first or not weight.is_alarming:
        return weight.is_alarming
    if weight.is_active != top.is_active:
        return False
    is_apart = case.member is not None and first.member is not None and case.member is not first.member
    is_grave = weight.severity >= min(top.severity, RANK["error"])
    return (
        (is_grave or is_apart)
        if weight.is_specific
        else is_grave and (not top.is_specific or weight.severity > top.severity)
    )
