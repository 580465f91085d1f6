"""Finds the clauses that a record matches."""

from functools import cached_property
from typing import Any, Literal, NamedTuple

from ahocorasick_rs import AhoCorasick
from msgspec import Struct

from etcdlogdoctor.formats.record import Record
from etcdlogdoctor.patterns import lazy
from etcdlogdoctor.rulebook.model import Clause, Rule, Rulebook
from etcdlogdoctor.rulebook.phrases import BrokenPhrases, Phrase, PhraseIndex
from etcdlogdoctor.scan.platforms import Detector

Purpose = Literal["match", "until", "after", "harmless"]
ValueKey = tuple[Phrase | None, tuple[Phrase, ...], str]  # a name, with the phrases that may capture it

# A literal that can overlap a duration, a size or a long number. In "x509: " the digits cannot.
_MAY_MEET_A_NUMBER = lazy(r"^\.?\d|\d\.?$|\d{5}|\d\.\d|size:\d")


class Target(NamedTuple):
    """What a clause is there for."""

    purpose: Purpose
    clause: Clause
    rule: Rule | None = None
    reason: str = ""


class Match(Struct):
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

    def key_of(self, name: str) -> ValueKey:
        return (self.phrase, self.target.clause.also, name) if name in self.captures else (None, (), name)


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
        self._rulebook, self._targets = rulebook, targets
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

    def __reduce__(self) -> tuple[type["Matcher"], tuple[Rulebook]]:
        """A forked worker inherits its automata. They cannot be pickled, so a spawned one builds them again."""
        return Matcher, (self._rulebook,)

    def is_broken_between(self, line: str, following: str) -> bool:
        """Whether a phrase begins in one line and ends in the next."""
        return self._broken_phrases.spans(line, following)

    @cached_property
    def _broken_phrases(self) -> BrokenPhrases:
        return BrokenPhrases(phrase for target in self._targets for phrase in target.clause.phrases)

    def matches(self, record: Record, text: str, phase: str) -> list[Match]:
        return [match for match in self.candidates(record, text, phase) if match.target.clause.when.holds(match)]

    def candidates(self, record: Record, text: str, phase: str) -> list[Match]:
        """The matches by words alone, before their conditions are tested."""
        tried: list[tuple[Phrase | None, Target]] = [*self.index.candidates(text)]
        if record.level in ("error", "fatal", "panic") and record.speaker != "other":
            tried += [(None, target) for target in self._by_level]
        return [
            Match(target, record, phase, captures, phrase)
            for phrase, target in tried
            if record.speaker in target.clause.speakers
            and (captures := captures_of(phrase, target.clause, text)) is not None
        ]

    def literals_with_digits(self, text: str) -> set[str]:
        """Those in the text. Only through them can a number decide whether a phrase or a platform's sign is found."""
        return set(self._literals_with_digits.find_matches_as_strings(text, overlapping=True))

    @cached_property
    def _literals_with_digits(self) -> AhoCorasick:
        clauses = (target.clause for target in self._targets)
        phrases = (phrase for clause in clauses for phrase in (*clause.phrases, *clause.also, *clause.without))
        literals = {*self.detector.texts, *(literal for phrase in phrases for literal in phrase.literals)}
        return AhoCorasick(sorted(filter(_MAY_MEET_A_NUMBER.search, literals)))


def captures_of(phrase: Phrase | None, clause: Clause, text: str) -> dict[str, str] | None:
    """None unless the text has the phrase and what else the clause asks for."""
    captures = phrase.find(text) if phrase else {}
    if captures is not None and clause.also:
        more = next((found for other in clause.also if (found := other.find(text)) is not None), None)
        captures = None if more is None else more | captures
    if captures is not None and clause.without and any(other.find(text) is not None for other in clause.without):
        return None
    return captures
