"""What one log says about one failure and one member, for one stretch of time."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct

from etcdlogdoctor.model.members import MemberIdentity, MemberIndex
from etcdlogdoctor.model.runs import MemberRun
from etcdlogdoctor.model.times import BEGINNING, NOW, Span
from etcdlogdoctor.rulebook.model import Rule, Rulebook
from etcdlogdoctor.scan.episodes import Episode, LogLine, earliest, latest
from etcdlogdoctor.scan.summary import WRITER

ONE_OF_SEVERAL = "mixed"  # the writer of a line in a mixed stream, whom no other member's recovery may clear


class Ending(NamedTuple):
    reason: str
    time: float | None = None  # None when only silence shows it
    line: LogLine | None = None  # that shows it


class Testimony(Struct, eq=False):
    rule: Rule
    episode: Episode  # the summary's own, which nothing may change
    subject: str  # as the record gave it
    witness: MemberIdentity | None  # in whose log it stands
    member: MemberIdentity | None  # who is at fault
    found_in: MemberRun | None = None  # None for what was measured
    accused: MemberIdentity | None = None  # whom the witness blamed, when it is at fault itself
    ending: Ending | None = None
    is_fallback: bool = False  # it speaks only where nothing else does
    # Only for what was measured:
    is_whole: bool = False  # the measure has drawn its bounds
    is_decided: bool = False  # the model, and no line or silence, says whether it is over
    is_collected: bool = False  # from state, and not from a log

    @property
    def span(self) -> Span:
        return span_of(self.episode)


def span_of(episode: Episode) -> Span:
    """From its first record to its last. One with no time stands by its neighbours, or else anywhere."""
    first = episode.first or earliest(episode.undated_after, episode.undated_before)
    last = latest(episode.last, episode.undated_after) or first
    return Span(first or BEGINNING, last or NOW)


def testimonies_in(runs: Sequence[MemberRun], members: MemberIndex, rulebook: Rulebook) -> Iterator[Testimony]:
    for found in runs:
        for key, episodes in found.run.hits.items():
            witness, member = members.parties(found, key)
            subject = ONE_OF_SEVERAL if key.subject == WRITER and found.is_mixed and not witness else key.subject
            rule = rulebook.rules[key.rule]
            for episode in episodes:
                yield Testimony(rule, episode, subject, witness, member, found, is_fallback=rule.is_for_unexplained)
