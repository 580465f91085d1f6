"""Literal phrases with {captures}. They are found with plain searches, so no text can make them backtrack."""

import re
from collections.abc import Iterable, Sequence
from typing import Generic, TypeVar

from ahocorasick_rs import AhoCorasick, BytesAhoCorasick, Implementation
from msgspec import Struct

from etcdlogdoctor.patterns import lazy
from etcdlogdoctor.rulebook.texts import split_names

T = TypeVar("T")

MIN_ANCHOR = 4
_MAX_CAPTURE = 4000
_MAX_TRIES = 8
_ENOUGH = 24  # bytes of an anchor to nominate a text by
_WORTH_A_TABLE = 1 << 20  # bytes. An automaton with a full table is twice as fast, but takes long to build.
_MIN_TELLING, _MAX_LITERAL = 14, 100  # characters; a shorter literal may span two lines by chance
_WORD = lazy(r"[^\s\"]{1,500}")
_PUNCTUATION = ".,;:()[]{}'"


class Phrase(Struct, frozen=True):
    source: str
    literals: tuple[str, ...]  # one more than there are names; the outer ones may be empty
    names: tuple[str, ...]

    @classmethod
    def parse(cls, source: str) -> "Phrase":
        literals, names = split_names(source)
        if not all(literals[1:-1]):
            raise ValueError("two captures need some text between them")
        return cls(source, literals, names)

    @property
    def anchor(self) -> str:
        """Text that every match holds."""
        return max(self.literals, key=len)

    def find(self, text: str) -> dict[str, str] | None:
        """The captures of the first match, or None."""
        if not self.names:
            return {} if self.literals[0] in text else None
        first = self.literals[0] or self.literals[1]
        start = -1
        for _ in range(_MAX_TRIES):
            if (start := text.find(first, start + 1)) < 0:
                break
            if (captures := self._match_at(text, start)) is not None:
                captures.pop("_", None)
                return captures
        return None

    def _match_at(self, text: str, start: int) -> dict[str, str] | None:
        captures = {}
        steps = list(zip(self.names, self.literals[1:], strict=True))
        if self.literals[0]:
            at = start + len(self.literals[0])
        else:
            name, literal = steps.pop(0)
            before = text[max(0, start - 500) : start]
            if not before or before[-1].isspace():
                return None
            captures[name] = before.split()[-1].strip(_PUNCTUATION + '"')
            at = start + len(literal)
        for name, literal in steps:
            if not literal:
                word = _WORD.match(text, at)
                return captures | {name: word[0].strip(_PUNCTUATION)} if word else None
            end = text.find(literal, at, at + _MAX_CAPTURE + len(literal))
            if end < 0 or (name != "_" and "\n" in text[at:end]):
                return None
            captures[name], at = text[at:end], end + len(literal)
        return captures


class PhraseIndex(Generic[T]):
    """Finds in one pass, however many phrases there are, which of them a text may hold."""

    def __init__(self, entries: Iterable[tuple[Phrase, T]]) -> None:
        self._entries = list(entries)
        by_anchor: dict[str, list[int]] = {}
        for position, (phrase, _) in enumerate(self._entries):
            by_anchor.setdefault(phrase.anchor, []).append(position)
        self.anchors = list(by_anchor)
        self._positions = list(by_anchor.values())
        self._automaton = AhoCorasick(self.anchors)
        self._searches: dict[bool, BytesAhoCorasick] = {}

    def candidates(self, text: str) -> list[tuple[Phrase, T]]:
        """The entries whose anchor is in the text, in the order in which they were given."""
        found = self._automaton.find_matches_as_indexes(text, overlapping=True)
        if not found:
            return []
        positions = {position for anchor in {match[0] for match in found} for position in self._positions[anchor]}
        return [self._entries[position] for position in sorted(positions)]

    def may_hold(self, texts: Sequence[str]) -> list[int]:
        """Which of many texts may have a candidate, once their keys and the escapes of their quotes are taken out."""
        distinct = set(texts) if texts[0] in texts[1:9] else texts  # they are mostly all the same, or all unlike
        data = "\n".join(distinct).encode()
        find = self._between_quotes(is_for_much=len(data) > _WORTH_A_TABLE).find_matches_as_indexes
        if not find(data):
            return []
        holding = {text for text in distinct if find(text.encode())}
        return [at for at, text in enumerate(texts) if text in holding]

    def _between_quotes(self, *, is_for_much: bool) -> BytesAhoCorasick:
        if is_for_much not in self._searches:
            parts = {
                (max(re.split('["}]', anchor), key=len) or anchor[0]).encode()[:_ENOUGH] for anchor in self.anchors
            }
            kind = Implementation.DFA if is_for_much else Implementation.ContiguousNFA
            self._searches[is_for_much] = BytesAhoCorasick(list(parts), implementation=kind)
        return self._searches[is_for_much]


class BrokenPhrases:
    """Knows the words that rules look for, and so can tell that a line was broken between two of them."""

    def __init__(self, phrases: Iterable[Phrase]) -> None:
        literals = {literal.strip() for phrase in phrases for literal in phrase.literals}
        self._automaton = AhoCorasick([text for text in literals if " " in text and len(text) >= _MIN_TELLING])

    def spans(self, line: str, following: str) -> bool:
        before, after = line.rstrip()[-_MAX_LITERAL:], following.lstrip()[:_MAX_LITERAL]
        text = f"{before} {after}".encode(errors="replace").decode()
        found = self._automaton.find_matches_as_indexes(text, overlapping=True)
        return any(start < len(before) < end for _, start, end in found)
