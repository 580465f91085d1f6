"""What a reader must know to weigh collected state."""

from collections.abc import Iterator

from etcdlogdoctor.model.cluster import ClusterModel
from etcdlogdoctor.reasoning.state_measures import comparable_hashes
from etcdlogdoctor.units import Bytes

_ASK = "etcdctl endpoint status --cluster -w json"


def notes_on_state(model: ClusterModel) -> Iterator[str]:
    state = model.collected
    by_objection: dict[str, list[str]] = {}
    for source, objection in state.objections.items():
        by_objection.setdefault(objection, []).append(source)
    for objection, sources in by_objection.items():
        yield f"The state in {', '.join(sources)} {objection}. It ends no fault. Collect both again."

    hashes = [one for one in state.of("hashes") if one.answer.hash is not None]
    compared = [one for group in comparable_hashes(state) for one in group]
    if len({one.answer.hash for one in hashes}) > 1 and len(compared) < len(hashes):
        yield (
            f"{hashes[0].source}: hashes are compared only where they are of one revision. "
            "Ask for one with: etcdctl endpoint hashkv --cluster --rev REVISION -w json"
        )
    for one in state.of("snapshot"):
        size = f" and {Bytes(one.answer.size)}" if one.answer.size else ""
        yield f"{one.source}:{one.answer.line} describes a snapshot of revision {one.answer.revision}{size}."
    if state.all and not state.standings and not model.histories and not state.objections:
        yield f"Nothing in the input shows whether the members serve. This would: {_ASK}"
    unasked = [
        member.label or "" for member in model.membership.voters() if not (member.runs or state.standing(member))
    ]
    if state.has_answer and state.standings and unasked:
        yield f"Neither the state nor a log shows the condition of {', '.join(unasked)}. This would: {_ASK}"
