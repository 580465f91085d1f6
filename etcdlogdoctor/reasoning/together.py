"""The same trouble on several members at once is one fault."""

from collections.abc import Mapping, Sequence

from etcdlogdoctor.model.cluster import ClusterModel
from etcdlogdoctor.reasoning.drafts import DraftFinding
from etcdlogdoctor.reasoning.incidents import DraftIncident
from etcdlogdoctor.rulebook.texts import Text
from etcdlogdoctor.words import listed

_AT_ONCE = 60.0
_MAX_NAMES = 30  # characters; longer lists are counted


def join_alike(ranked: Sequence[DraftFinding], incidents: Sequence[DraftIncident], model: ClusterModel) -> None:
    """The first of each such group speaks for the others."""
    incident_of = {draft: incident for incident in incidents for draft in incident.drafts}
    firsts: dict[tuple[object, ...], list[DraftFinding]] = {}
    for draft in ranked:
        if draft.member is None or draft.causes or draft.severity == "info" or draft not in incident_of:
            continue
        kind = incident_of[draft], draft.rule.id, draft.main.ending is None, _title(draft, {"affected": "several"})
        rivals = firsts.setdefault(kind, [])
        first = next((one for one in rivals if one.main.span.overlaps(draft.main.span, _AT_ONCE)), None)
        if first:
            first.alike.append(draft)
            first.affected = _names([first, *first.alike], model)
            draft.same_as = first
        else:
            rivals.append(draft)


def summary_of(draft: DraftFinding, values: Mapping[str, object]) -> str:
    """A rule that has no title for several members gets the others' names added."""
    title = _title(draft, values)
    summary = title.say(values)
    if title.names[:1] == ("affected",) and summary.startswith("all "):
        return summary.replace("a", "A", 1)
    if draft.alike and "member" in title.names and "affected" not in title.names:
        others = sorted(map(_label, draft.alike))
        return f"{summary} ({listed(others)} {'has' if len(others) == 1 else 'have'} this fault too)"
    return summary


def _title(draft: DraftFinding, more: Mapping[str, object]) -> Text:
    titles, values = draft.rule.title, {**draft.main.values, **more}
    return next((title for title in titles if title.applies(values)), titles[-1])


def _names(drafts: Sequence[DraftFinding], model: ClusterModel) -> str:
    members = {draft.member for draft in drafts}
    if len(members) > 2 and members >= {one for one in model.members.all if model.status(one).state != "removed"}:
        return f"all {len(members)} members"
    names = listed(sorted(map(_label, drafts)))
    return names if len(names) <= _MAX_NAMES or len(members) == 2 else f"{len(members)} members"


def _label(draft: DraftFinding) -> str:
    return (draft.member and draft.member.label) or "a member"
