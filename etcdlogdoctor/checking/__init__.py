"""Proves rules: their examples go through the real reader, and their fixes are audited."""

from collections.abc import Iterable, Iterator

from etcdlogdoctor.checking.coverage import unreached_phrases
from etcdlogdoctor.checking.examples import Entry, failed_examples
from etcdlogdoctor.remedies import safety_problems
from etcdlogdoctor.rulebook.model import Rule, Rulebook

__all__ = ["Entry", "problems_of", "unreached_phrases", "unsafe_steps"]


def problems_of(entries: Iterable[Entry], rulebook: Rulebook, now: float) -> Iterator[str]:
    for entry in entries:
        if isinstance(entry, Rule):
            yield from unsafe_steps(entry, rulebook)
        yield from failed_examples(entry, rulebook, now)


def unsafe_steps(rule: Rule, rulebook: Rulebook) -> list[str]:
    return [f"{rule.place}: {problem}" for problem in safety_problems(rule, rulebook)]
