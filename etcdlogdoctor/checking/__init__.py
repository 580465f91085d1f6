"""Proves rules: their examples go through the real reader, and their fixes are audited."""

from collections.abc import Iterable, Iterator

from etcdlogdoctor.checking.coverage import unreached_phrases
from etcdlogdoctor.checking.examples import Entry, failed_examples
from etcdlogdoctor.remedies import safety_problems
from etcdlogdoctor.rulebook.model import Rule, Rulebook

__all__ = ["Entry", "problems_of", "unreached_phrases"]


def problems_of(entries: Iterable[Entry], rulebook: Rulebook, now: float) -> Iterator[str]:
    for entry in entries:
        if isinstance(entry, Rule):
            yield from (f"{entry.place}: {problem}" for problem in safety_problems(entry, rulebook))
        yield from failed_examples(entry, rulebook, now)
