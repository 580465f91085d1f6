"""Whether what a log testifies to is over: by a later line, by proof of life, or by silence."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple, get_args

from etcdlogdoctor.model.accounts import Accounts
from etcdlogdoctor.model.history import Moment
from etcdlogdoctor.model.members import MemberIdentity
from etcdlogdoctor.model.silence import Silence, latest_time
from etcdlogdoctor.model.testimony import ONE_OF_SEVERAL, Ending, Testimony
from etcdlogdoctor.model.times import BEGINNING, NOW, known
from etcdlogdoctor.rulebook.model import Stage
from etcdlogdoctor.scan.episodes import LogLine, latest
from etcdlogdoctor.scan.summary import CLUSTER, UNKNOWN, WRITER

_STAGES: tuple[Stage, ...] = get_args(Stage)
_DISORDER = 2.0  # by which lines of the same moment may differ in time
_ANY_CLOCK = 86_400.0  # no clock or time zone is off by more
_NOBODY, _A_PEER = "nobody", "a peer"
_TRIED = 20  # of the proofs in other files, in order of time


class _Proof(NamedTuple):
    line: LogLine
    writer: MemberIdentity | None
    cluster_id: str | None = None


class _Proofs:
    """The lines that prove one kind of recovery, quick to search however many files there are."""

    def __init__(self, proofs: list[_Proof]) -> None:
        self._in_time = sorted((proof for proof in proofs if proof.line.time), key=_time)
        self._by_source: dict[str, list[_Proof]] = defaultdict(list)
        for proof in proofs:
            self._by_source[proof.line.source].append(proof)

    def near(self, last: LogLine, time: float) -> Iterator[_Proof]:
        """Those that may be the first to follow that line."""
        beside = (proof for proof in self._by_source.get(last.source, ()) if proof.line.is_after(last))
        yield from islice(beside, _TRIED)
        for start in (time, time + _ANY_CLOCK):
            at = bisect_left(self._in_time, start, key=_time)
            yield from self._in_time[at : at + _TRIED]


class Recovery:
    def __init__(self, accounts: Accounts, silence: Silence, testimonies: Sequence[Testimony]) -> None:
        self._accounts, self._silence = accounts, silence
        self._failed_starts = [one for one in testimonies if one.episode.fatal and one.rule.stage != "serving"]
        self._until: dict[str, dict[Hashable, _Proofs]] = {}
        self._life: dict[Hashable, _Proofs] = {}

    def ending_of(self, testimony: Testimony) -> Ending | None:
        episode = testimony.episode
        if episode.ended_by:
            return _shown_by(episode.ended_by, testimony)
        last, time = episode.quotes[-1], episode.firm_last or testimony.span.end
        candidates = (proof for proofs in self._proofs_for(testimony) for proof in proofs.near(last, time))
        following = [proof.line for proof in candidates if self._follows(proof, testimony)]
        if following:
            return _shown_by(min(following, key=lambda line: (line.time or NOW, line.source, line.line)), testimony)
        return self._by_removal(testimony) or _by_new_cluster(testimony) or self._silence.ending_of(testimony)

    def _proofs_for(self, testimony: Testimony) -> Iterator[_Proofs]:
        rule, member = testimony.rule, testimony.member
        keys: list[Hashable] = [CLUSTER, *(about for about in (member, testimony.accused) if about)]
        if member is None and testimony.subject == WRITER:  # no known member, such as a start script
            keys.append(_NOBODY)
        elif member is None and testimony.subject != ONE_OF_SEVERAL:
            keys += [WRITER, UNKNOWN, _A_PEER] if testimony.subject == CLUSTER else [WRITER, UNKNOWN]
        until = self._until_lines(rule.id)
        yield from (until[key] for key in keys if key in until)

        shows = testimony.episode.shows
        if member and (rule.stops_member or rule.stage != "serving" or "exit" in shows):
            yield self._passing(member, rule.stage)
        elif member and shows & {"absence", "disconnect"} and self._would_be_renewed(testimony):
            yield self._passing(member, "serving")

    def _until_lines(self, rule_id: str) -> dict[Hashable, _Proofs]:
        """By the member that they are about, and by their kind of subject."""
        if rule_id not in self._until:
            proofs: dict[Hashable, list[_Proof]] = defaultdict(list)
            for found in self._accounts.runs:
                for key in (key for key in found.run.recoveries if key.rule == rule_id):
                    writer, member = self._accounts.members.parties(found, key)
                    cluster_id = found.run.cluster_id or (writer.cluster_id if writer else None)
                    own = [_Proof(line, writer, cluster_id) for line in found.run.recoveries[key]]
                    proofs[member or _NOBODY] += own
                    proofs[key.subject if key.subject in (CLUSTER, WRITER, UNKNOWN) else _A_PEER] += own
            self._until[rule_id] = {key: _Proofs(own) for key, own in proofs.items()}
        return self._until[rule_id]

    def _would_be_renewed(self, testimony: Testimony) -> bool:
        """A member that times out may live and be cut off. Its life counts once the witness stops saying so."""
        return not testimony.episode.ends_mutual or self._silence.has_missed_a_repeat(testimony)

    def _passing(self, member: MemberIdentity, stage: Stage) -> _Proofs:
        """The lines that show the member past that stage of a start, if only by failing at a later one."""
        if (member, stage) not in self._life:
            history = self._accounts.history(member)
            passed = _STAGES[_STAGES.index(stage) :]
            moments: list[Moment] = [*history.moments_of("ready"), *history.commits, *history.revivals]
            moments += [moment for moment in history.moments_of("stage") if moment.event.about in passed]
            moments += history.moments_of("leader") if "raft" in passed else []
            later = (one for one in self._failed_starts if one.member is member and one.rule.stage in passed[1:])
            lines = [moment.event.line for moment in moments] + [line for one in later for line in one.episode.quotes]
            lines.sort(key=lambda line: (line.time or BEGINNING, line.position))
            self._life[member, stage] = _Proofs([_Proof(line, member) for line in lines])
        return self._life[member, stage]

    def _follows(self, proof: _Proof, testimony: Testimony) -> bool:
        line, episode, witness = proof.line, testimony.episode, testimony.witness
        last = episode.quotes[-1]
        if testimony.member is None and testimony.subject == WRITER and line.source != last.source:
            return False
        if self._is_another_clusters(proof, testimony):
            return False
        is_far_later = line.time is not None and line.time - testimony.span.end > _ANY_CLOCK
        if not (line.is_beside(last) or is_far_later or self._accounts.share_a_clock(proof.writer, witness)):
            return False
        is_above = (line.source, line.segment[0]) == (last.source, last.segment[0]) and line.line < last.line
        if is_above and line.segment != last.segment and not (witness and witness.label):
            return False  # time jumped back between them: another member's log, or a clock that was set back
        if line.time is not None and episode.firm_last is not None and episode.firm_last != episode.last:
            return line.time > max(episode.firm_last, testimony.span.start)
        if last.time is None and (line.time or NOW) < (episode.undated_after or BEGINNING) - _DISORDER:
            return False  # it stands further down, but is of an earlier run
        if last.time is None and line.time is not None and not line.is_beside(last):
            return line.time > (latest_time(episode) or NOW) or line.is_after(last)
        return line.is_after(last)

    @staticmethod
    def _is_another_clusters(proof: _Proof, testimony: Testimony) -> bool:
        """A member that split off has another cluster id, and its good news is not this cluster's."""
        witness = testimony.witness
        if witness is None or proof.writer in (witness, testimony.member, testimony.accused):
            return False
        return bool(proof.cluster_id and witness.cluster_id and proof.cluster_id != witness.cluster_id)

    def _by_removal(self, testimony: Testimony) -> Ending | None:
        """Once its peers have removed a member, neither its earlier faults nor its complaints are the cluster's."""
        member, witness, last = testimony.member, testimony.witness, testimony.span.end
        for time, ending in self._removals(member):
            if time > last + _DISORDER:
                return ending
        if witness and member and member is not witness and self._accounts.membership.removed_at(witness.id):
            return next(
                (Ending(ending.reason, known(max(time, last))) for time, ending in self._removals(witness)), None
            )
        return None

    def _removals(self, member: MemberIdentity | None) -> Iterator[tuple[float, Ending]]:
        for (time, event, _), peer in self._accounts.membership.changes_of(member) if member else ():
            is_timely = member and (not member.runs or self._accounts.share_a_clock(peer, member))
            if member and event.kind == "removed" and peer is not member and is_timely:
                reason = f"{event.line.source}:{event.line.line} shows that {member.label} was removed"
                yield time, Ending(reason, known(time))


def _by_new_cluster(testimony: Testimony) -> Ending | None:
    """A complaint about an unnamed peer is over once its writer runs in another cluster than it did then."""
    witness, then = testimony.witness, testimony.found_in and testimony.found_in.run.cluster_id
    if testimony.subject != UNKNOWN or not (witness and then) or witness.cluster_id == then:
        return None
    lines = (found.run.identified_by for found in witness.runs if found.run.cluster_id == witness.cluster_id)
    later = (line for line in lines if line and line.is_after(testimony.episode.quotes[-1]))
    return next((_shown_by(line, testimony) for line in later), None)


def _time(proof: _Proof) -> float:
    return proof.line.time or BEGINNING


def _shown_by(line: LogLine, testimony: Testimony) -> Ending:
    reason = f'{line.source}:{line.line} shows recovery: "{line.message[:100]}"'
    return Ending(reason, latest(line.time, testimony.episode.first), line)
