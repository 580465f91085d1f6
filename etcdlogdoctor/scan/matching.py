"""Finds the clauses that a record matches."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple

from etcdlogdoctor.formats.record import Record
from etcdlogdoctor.rulebook.model import Clause, Rule, Rulebook
from etcdlogdoctor.rulebook.phrases import BrokenPhrases, Phrase, PhraseIndex
from etcdlogdoctor.scan.platforms import Detector

Purpose = Literal["match", "until", "after", "harmless"]


class Target(NamedTuple):
    """What a clause is there for."""

    purpose: Purpose
    clause: Clause
    rule: Rule | None = None
    reason: str = ""


@dataclass(slots=True)
class Match:
    """A target that a record hit. It also gives the values that conditions and texts ask for."""

    target: Target
    record: Record
    phase: str
    captures: dict[str, str]
    phrase: Phrase | None = None

    def get(self, name: str, /) -> Any:
        if name in self.captures:
            return self.captures[name]
        if name in ("level", "message"):
            return getattr(self.record, name)
        fields = self.record.fields
        return self.phase if name == "phase" else fields.get(name, fields.get(name.replace("-", " ")))


class Matcher:
    def __init__(self, rulebook: Rulebook) -> None:
        targets = [
            Target("harmless", clause, reason=kind.reason) for kind in rulebook.harmless for clause in kind.match
        ]
        for rule in rulebook.rules.values():
            targets += [Target("match", clause, rule) for clause in rule.match if not clause.measure]
            targets += [Target("after", clause.after, rule) for clause in rule.match if clause.after]
            targets += [Target("until", clause, rule) for clause in rule.ended_by]
        self.index = PhraseIndex((phrase, target) for target in targets for phrase in target.clause.phrases)
        self._targets = targets
        self.detector = Detector(rulebook.platforms)
        self._by_level = [target for target in targets if not target.clause.phrases and not target.clause.measure]
        # The only phrases that can make a line count although it does not name etcd.
        self.foreign_anchors = sorted(
            {
                phrase.anchor
                for target in targets
                if "other" in target.clause.speakers
                for phrase in target.clause.phrases
            }
        )

    def is_broken_between(self, line: str, following: str) -> bool:
        """Whether a phrase begins in one line and ends in the next."""
        return self._broken_phrases.spans(line, following)

    @cached_property
    def _broken_phrases(self) -> BrokenPhrases:
        return BrokenPhrases(phrase for target in self._targets for phrase in target.clause.phrases)

    def matches(self, record: Record, text: str, phase: str) -> list[Match]:
        found = []
        for phrase, target in self.index.candidates(text):
            if record.speaker in target.clause.speakers and (captures := phrase.find(text)) is not None:
                found.append(Match(target, record, phase, captures, phrase))
        if record.level in ("error", "fatal", "panic") and record.speaker != "other":
            found += [
                Match(target, record, phase, {})
                for target in self._by_level
                if record.speaker in target.clause.speakers
            ]
        return [match for match in found if _passes(match, text)]


def _passes(match: Match, text: str) -> bool:
    clause = match.target.clause
    if clause.also:
        more = next((captures for phrase in clause.also if (captures := phrase.find(text)) is not None), None)
        if more is None:
            return False
        match.captures = more | match.captures
    return all(phrase.find(text) is None for phrase in clause.without) and clause.when.holds(match)
