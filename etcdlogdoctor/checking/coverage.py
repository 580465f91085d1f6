"""Finds the phrases that no example reaches, in which a typo would fail nothing.

A phrase is reached when it changes the result of an example. So each is tried alone: the rule is cut down to the one
clause with the one phrase, and compared with the rule cut down to nothing. No other phrase can then stand in for it.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Literal, NamedTuple

from msgspec.structs import replace

from etcdlogdoctor.checking.examples import Entry, diagnose_example
from etcdlogdoctor.diagnosis import Finding
from etcdlogdoctor.rulebook.conditions import ALWAYS
from etcdlogdoctor.rulebook.model import Clause, Example, HarmlessKind, Rule, Rulebook
from etcdlogdoctor.rulebook.phrases import Phrase

Section = Literal["match", "until"]


class _Trial(NamedTuple):
    """Two versions of a section, whose results differ only if the phrase does its job."""

    key: str
    phrase: Phrase
    with_phrase: tuple[Clause, ...]
    without_phrase: tuple[Clause, ...] = ()


def unreached_phrases(entries: Iterable[Entry], rulebook: Rulebook, now: float) -> Iterator[str]:
    for entry in entries:
        name = entry.id if isinstance(entry, Rule) else "harmless"
        yield from (f"{entry.place}: {name}: no example reaches {gap}" for gap in _gaps(entry, rulebook, now))


def _gaps(entry: Entry, rulebook: Rulebook, now: float) -> Iterator[str]:
    """A phrase that several clauses share need be reached in only one, since a typo would make it a new phrase."""

    @cache
    def passes(section: Section, trial: _Trial) -> bool:
        return _is_reached(trial, entry, section, rulebook, now)

    for section, clauses in _sections(entry):
        by_phrase: dict[tuple[str, str], list[_Trial]] = defaultdict(list)
        for clause in clauses:
            for trial in _trials(clause):
                by_phrase[trial.phrase.source, trial.key].append(trial)
        for (phrase, key), trials in by_phrase.items():
            if not any(passes(section, trial) for trial in trials):
                yield f"'{phrase}' ({section}, {key})"
        for number, clause in enumerate(clauses, 1):
            trials = [trial for trial in _trials(clause) if trial.key == "text"]
            is_shared = any(len(by_phrase[phrase.source, "text"]) > 1 for phrase in clause.phrases)
            if is_shared and not any(passes(section, trial) for trial in trials):
                yield f"clause {number} of {section}"


def _sections(entry: Entry) -> Iterator[tuple[Section, tuple[Clause, ...]]]:
    yield "match", entry.match
    if isinstance(entry, Rule):
        yield "until", entry.until


def _trials(clause: Clause) -> Iterator[_Trial]:
    for phrase in clause.phrases:
        yield _Trial("text", phrase, (replace(clause, phrases=(phrase,)),))
    for phrase in clause.also:
        yield _Trial("with", phrase, (replace(clause, also=(phrase,)),))
    for phrase in clause.without:
        yield _Trial("without", phrase, (replace(clause, without=(phrase,)),), (replace(clause, without=()),))
    for trial in _trials(clause.after) if clause.after else ():
        yield _Trial(
            "after",
            trial.phrase,
            tuple(replace(clause, after=after) for after in trial.with_phrase),
            tuple(replace(clause, after=after) for after in trial.without_phrase),
        )


def _is_reached(trial: _Trial, entry: Entry, section: Section, rulebook: Rulebook, now: float) -> bool:
    def result(clauses: tuple[Clause, ...], example: Example) -> object:
        if not clauses and section == "match":
            return 0
        if isinstance(entry, HarmlessKind):
            return _harmless_lines(replace(entry, match=clauses), example, rulebook, now)
        if section == "until":
            return _resolutions(replace(entry, until=clauses), example, rulebook, now)
        return _counts(replace(entry, match=clauses), example, rulebook, now)

    return any(
        result(trial.with_phrase, example) != result(trial.without_phrase, example)
        for example in entry.examples
        if _may_hold(example, trial.phrase)
    )


def _may_hold(example: Example, phrase: Phrase) -> bool:
    """Saves most runs. It goes by words, since a log escapes its punctuation."""
    return all(word in example.log for word in re.findall(r"[A-Za-z0-9]+", phrase.anchor))


def _harmless_lines(kind: HarmlessKind, example: Example, rulebook: Rulebook, now: float) -> int:
    diagnosis = diagnose_example(example, replace(rulebook, harmless=(kind,)), now)
    return sum(harmless.count for harmless in diagnosis.harmless)


def _counts(rule: Rule, example: Example, rulebook: Rulebook, now: float) -> int:
    return sum(finding.count for finding in _findings(rule, example, rulebook, now))


def _resolutions(rule: Rule, example: Example, rulebook: Rulebook, now: float) -> list[str | None]:
    return [finding.resolution for finding in _findings(rule, example, rulebook, now) if finding.resolved]


def _findings(rule: Rule, example: Example, rulebook: Rulebook, now: float) -> list[Finding]:
    # Conditions such as "3 times within 1m" or "not resolved" would hide what the one phrase did.
    rule = replace(rule, severity=(("warning", ALWAYS),))
    diagnosis = diagnose_example(example, replace(rulebook, rules={**rulebook.rules, rule.id: rule}), now)
    return [finding for finding in diagnosis.findings if finding.rule == rule.id]
