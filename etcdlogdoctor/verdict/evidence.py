"""Picks the lines that prove a finding."""

import re

from etcdlogdoctor.diagnosis import Evidence
from etcdlogdoctor.patterns import lazy
from etcdlogdoctor.reasoning.drafts import DraftFinding
from etcdlogdoctor.rulebook.conditions import leaves
from etcdlogdoctor.rulebook.model import Rule
from etcdlogdoctor.scan.episodes import LogLine
from etcdlogdoctor.scan.timings import wording_of
from etcdlogdoctor.verdict.times import moment

_MAX_EVIDENCE = 8
_PLAIN = 140  # characters
_DURATIONS = {"took", "time-spent", "duration"}  # how long a request took, in each record that etcd writes of it
_FIGURE = lazy(r'"([\w -]{1,40}+)": ?"?(true|(?:\d{1,3}[hm]){0,2}\d{1,15})(?:(\.\d{1,3})\d*)?([nµm]?s)?"?[,}]')


def evidence_of(draft: DraftFinding, summary: str) -> tuple[Evidence, ...]:
    """First the line closest to the summary; among equals one that gives a reason, and then the first that is short."""
    lines, said, named = _lines(draft), _stems(summary), _stems(draft.rule.id)

    def merit(line: Evidence) -> tuple[int, bool, bool]:
        own = _stems(" ".join((line.message, *line.figures)))
        return len(own & said) + len(own & (said | named)), ": " in line.message, len(line.message) <= _PLAIN

    if len(lines) < 2:
        return lines
    best = max(lines, key=merit)
    return tuple(sorted(lines, key=lambda line: line is not best))


def _lines(draft: DraftFinding) -> tuple[Evidence, ...]:
    """The member's own words come first, and a short line before one that only wraps it."""
    main, occurrences = draft.main, draft.occurrences[:_MAX_EVIDENCE]
    writers = {line: writer for one in (*occurrences, main) for line, writer in one.writers.items()}
    own = sorted(
        main.episode.quotes, key=lambda line: (writers.get(line) is not draft.member, len(line.message) > _PLAIN)
    )
    lines = dict.fromkeys([*own, *(line for one in occurrences for line in one.episode.quotes)])
    names = _names_in(draft.rule)
    return tuple(
        Evidence(
            line.source,
            line.line,
            line.text,
            line.message,
            moment(line.time),
            writers[line].label if line in writers else None,
            _figures(line, names),
            is_summary=line.is_summary,
        )
        for line in list(lines)[:_MAX_EVIDENCE]
    )


def _figures(line: LogLine, names: set[str]) -> tuple[str, ...]:
    """Only numbers and switches, which can hold no name or secret."""
    used = names | _DURATIONS if wording_of(line.message) else names
    figures = []
    for key, whole, fraction, unit in _FIGURE.findall(line.text) if used else ():
        if (name := key.replace(" ", "-")) in used and not name.endswith("id"):
            figures.append(f"{name}={whole}{fraction}{unit}")
    return tuple(figures)


def _names_in(rule: Rule) -> set[str]:
    tested = {leaf.name for clause in rule.match for leaf in leaves(clause.when)}
    return tested.union(*(title.names for title in rule.title))


def _stems(text: str) -> set[str]:
    return {word[:5] for word in re.findall(r"[a-z]{4,}", text.lower())}
