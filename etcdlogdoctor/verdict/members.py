"""The members as the report shows them."""

from math import ceil

from etcdlogdoctor.diagnosis import DatabaseSize, Member, MemberState, Period, StatePeriod
from etcdlogdoctor.model.addresses import unique
from etcdlogdoctor.model.cluster import ClusterModel
from etcdlogdoctor.model.members import MemberIdentity
from etcdlogdoctor.reasoning.database import quota_of
from etcdlogdoctor.verdict.assessment import Assessment
from etcdlogdoctor.verdict.periods import states_of
from etcdlogdoctor.verdict.times import moment, periods

_MAX_SIZES = 120
_MAX_HEARSAY = 100  # members known only from what others wrote


def members_of(assessment: Assessment, cluster_index: int) -> dict[MemberIdentity, Member]:
    blamed = {draft.member for draft in assessment.drafts}
    states = states_of(assessment.model)
    return {
        member: _describe(member, assessment.model, states[member], cluster_index)
        for at, member in enumerate(assessment.model.members.all)
        if member.runs or member in blamed or at < _MAX_HEARSAY
    }


def _describe(
    member: MemberIdentity, model: ClusterModel, states: tuple[StatePeriod, ...], cluster_index: int
) -> Member:
    history, settings = model.history(member), model.collected.settings(member)
    runs = [found.run for found in member.runs]
    answers = [one.answer for one in model.collected.about(member)]
    now = [one for one in model.collected.of("status", "metrics") if one.member is member]
    sizes = [
        DatabaseSize(moment(one.output.time), size, one.answer.in_use or size)
        for one in now
        if (size := one.answer.size)
    ]
    versions = [one.answer.version for one in now] + [settings.get("version")]
    versions += [run.settings.get("version") for run in runs] + [answer.version for answer in answers]
    down, offset = model.downtimes(member), model.clock_offsets.get(member)
    return Member(
        name=member.name,
        id=member.id,
        cluster_id=member.cluster_id or next(filter(None, (answer.cluster_id for answer in answers)), None),
        version=next(filter(None, versions), None),
        state=_state(member, model),
        learner=model.membership.is_learner(member) or any(one.answer.is_learner for one in now),
        has_log=bool(runs),
        records=sum(run.records for run in runs),
        starts=len(history.moments_of("start")),
        first=moment(history.first),
        last=moment(history.last),
        peer_urls=tuple(member.urls),
        client_urls=model.collected.client_urls(member),
        aliases=tuple(name for name in unique(member.places + member.ids) if name not in (member.name, member.id)),
        data_dir=settings.get("data-dir"),
        quota=quota_of(member, model),
        sizes=(*_sizes(member), *sizes[:1]),
        led=tuple(Period(one.start, one.end) for one in states if one.state == "leader"),
        down=periods(down),
        node=model.hosting.node_of(member),
        clock_offset=None if offset is None else round(offset, 3) + 0.0,  # never a negative zero
        states=states,
        cluster_index=cluster_index,
        left_behind=member in model.lineage.irreplaceable,
    )


def _state(member: MemberIdentity, model: ClusterModel) -> MemberState:
    status, own = model.status(member), model.history(member).status()
    match status.state:
        case "stopped" | "down" | "removed" | "starting" | "unknown":
            return status.state
        case "serving" if model.collected.standing(member):
            return "leader" if member is model.leader else "follower" if model.leader else "running"
        case _ if standing := model.collected.standing(member):
            return "unknown" if standing.condition == "silent" else "starting" if own.is_starting else "running"
        case _ if own.state == "serving" and own.leader:
            return "leader" if own.leader in member.ids else "follower"
        case _ if own.is_starting:
            return "starting"
    return "running" if member.runs else "unknown"


def _sizes(member: MemberIdentity) -> tuple[DatabaseSize, ...]:
    sizes = [size for found in member.runs if not found.is_mixed for size in found.run.sizes]
    step = ceil(len(sizes) / _MAX_SIZES) or 1
    kept = sizes[(len(sizes) - 1) % step :: step]  # so that the latest is among them
    return tuple(DatabaseSize(moment(size.line.time), size.size, size.in_use) for size in kept)
