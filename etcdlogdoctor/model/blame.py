"""Who is cut off, where either end of a connection may be at fault. The witness is not, unless it blames everyone."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence

from etcdlogdoctor.model.accounts import Accounts
from etcdlogdoctor.model.members import MemberIdentity
from etcdlogdoctor.model.testimony import Testimony
from etcdlogdoctor.model.times import NOW, Span
from etcdlogdoctor.scan.summary import WRITER

_TOGETHER = 6.0  # probes are five seconds apart
_A_PASSING_ERROR = 2  # records; a lost connection is logged for each of its two streams


def shift_blame(testimonies: Sequence[Testimony], accounts: Accounts) -> None:
    by_rule: dict[str, list[Testimony]] = defaultdict(list)
    for testimony in testimonies:
        if testimony.member and testimony.subject != WRITER and testimony.member is not testimony.witness:
            by_rule[testimony.rule.id].append(testimony)
    for own in by_rule.values():
        accusations = _Accusations(own, accounts)
        culprits = [(one, accusations.culprit(one, one.member)) for one in own if one.episode.mutual and one.member]
        for testimony, culprit in culprits:
            if culprit is not testimony.member:
                testimony.accused, testimony.member = testimony.member, culprit


class _Accusations:
    """Those of one rule."""

    def __init__(self, testimonies: list[Testimony], accounts: Accounts) -> None:
        self._accounts = accounts
        self._by_witness: dict[MemberIdentity | None, dict[object, list[Testimony]]] = defaultdict(dict)
        for testimony in sorted(testimonies, key=lambda testimony: testimony.span):
            self._by_witness[testimony.witness].setdefault((testimony.member, testimony.subject), []).append(testimony)

    def culprit(self, testimony: Testimony, accused: MemberIdentity) -> MemberIdentity | None:
        witness, span = testimony.witness, testimony.span
        if self._accounts.history(accused).status(span.start + 1).state == "stopped":
            return accused
        suspects = [witness] if witness else [history.member for history in self._accounts.histories]
        losers = [suspect for suspect in suspects if self._is_on_losing_side(suspect, accused, span)]
        if len(losers) == 1:
            return losers[0]

        # What it said of others only when this began, as during a start, is no part of it.
        own = list(self._made_by(witness, Span(span.end - _TOGETHER, span.end) if span.end < NOW else span))
        blamed = {other.member for other in own if other.member}
        if not blamed >= self._peers_of(testimony) or not all(other.episode.mutual for other in own):
            return accused
        if witness is None:  # the lines of a mixed stream blame everyone, and do not say who wrote them
            return None if len(blamed) > 2 else accused
        return self._culprit_if_all_are_blamed(testimony, witness, blamed)

    def _peers_of(self, testimony: Testimony) -> set[MemberIdentity | None]:
        """Where the voters are not known, all whose logs were read. None stands for one that it must still reach."""
        accounts, witness = self._accounts, testimony.witness
        if voters := accounts.membership.voters(testimony.span.start):
            return {voter for voter in voters if voter is not witness}
        peers: set[MemberIdentity | None] = {one.member for one in accounts.histories if one.member.id}
        peers.discard(witness)
        commit = accounts.history(witness).latest("commit", testimony.span.end) if witness else None
        return peers | {None} if commit and commit.time > testimony.span.start + _TOGETHER else peers

    def _culprit_if_all_are_blamed(
        self, testimony: Testimony, witness: MemberIdentity, blamed: set[MemberIdentity]
    ) -> MemberIdentity | None:
        accused, span = testimony.member, testimony.span
        if testimony.episode.shows and len(blamed) > 1 and self._still_leads(witness, span):
            return accused
        theirs = [other for peer in blamed for other in self._made_by(peer, span)]
        if len(blamed) == 1:  # one word against another
            return None if theirs and all(other.episode.mutual for other in theirs) else accused
        if any(other.member is not witness and other.episode.count > _A_PASSING_ERROR for other in theirs):
            return accused  # they miss each other too
        answering = {other.witness for other in theirs}
        for peer in blamed - answering:
            if peer.runs and self._accounts.history(peer).heard() < span.start:
                return accused  # a peer whose log ends before it is blamed may really be dead
        # A refusal comes from a peer that lives. Silence is the same whether the witness or all the others are gone.
        is_silence = "silence" in testimony.episode.shows and not any(peer.runs for peer in blamed)
        return None if is_silence else witness

    def _still_leads(self, witness: MemberIdentity, span: Span) -> bool:
        """A leader that really reaches no peer steps down."""
        history = self._accounts.history(witness)
        return history.status(span.end).leader in witness.ids and span.end - span.start > history.patience

    def _is_on_losing_side(self, suspect: MemberIdentity, accused: MemberIdentity, span: Span) -> bool:
        """Of two members that miss each other, the one left without a leader is the one that is cut off."""
        ids = [history.member.cluster_id for history in self._accounts.histories if history.member.cluster_id]
        if accused.cluster_id not in (None, suspect.cluster_id) and 2 * ids.count(suspect.cluster_id or "") > len(ids):
            return False  # the accused has a leader only because it runs a cluster of its own
        own, theirs = self._accounts.history(suspect), self._accounts.history(accused)
        for time in (span.end, (span.start + span.end) / 2 if span.end < NOW else NOW):
            status = own.status(time)
            noticed = status.since + own.patience
            if status.state != "leaderless" or own.status(noticed) is not status or own.heard() < noticed:
                continue
            since = max(noticed, span.start)
            has_quorum = self._accounts.has_quorum_in(Span(since, span.end + _TOGETHER))
            is_led = theirs.status(max(time, noticed)).state == "serving"
            if (is_led and (has_quorum or theirs.heard() >= since)) or (suspect is accused and has_quorum):
                return True
        return False

    def _made_by(self, witness: MemberIdentity | None, span: Span) -> Iterator[Testimony]:
        """What that member said at the same time."""
        for series in self._by_witness.get(witness, {}).values():
            at = bisect_right(series, span.end + _TOGETHER, key=lambda testimony: testimony.span.start)
            while at and series[at - 1].span.overlaps(span, _TOGETHER):
                at -= 1
                yield series[at]
