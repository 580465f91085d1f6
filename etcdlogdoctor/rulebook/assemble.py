"""Puts the files of one or more rule folders together."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

from msgspec.structs import replace

from etcdlogdoctor.errors import RuleError
from etcdlogdoctor.rulebook.document import read_document
from etcdlogdoctor.rulebook.model import Clause, Rule, Rulebook, Shows
from etcdlogdoctor.rulebook.parse import Surroundings, advisory_nodes, parse_advisory, parse_harmless, parse_rule
from etcdlogdoctor.rulebook.parse_platforms import parse_platforms

T = TypeVar("T")


def assemble(files: Sequence[Path]) -> Rulebook:
    """A later file replaces an earlier rule with the same id. Raises one RuleError for all bad files."""
    problems: list[str] = []

    def attempt(read: Callable[[], T]) -> list[T]:
        try:
            return [read()]
        except RuleError as error:
            problems.append(str(error))
            return []

    documents = [document for path in files for document in attempt(partial(read_document, path))]
    platforms = parse_platforms(document for document in documents if document.path.parent.name == "procedures")
    readers: dict[str, Callable[[Surroundings], Rule]] = {}
    replaced: dict[str, Callable[[Surroundings], Rule]] = {}
    harmless = []
    for document in documents:
        path = document.path
        if path.parent.name == "harmless":
            for kinds in attempt(document.items):
                harmless += [kind for node in kinds for kind in attempt(partial(parse_harmless, node))]
        elif path.stem == "advisories":
            for nodes in attempt(partial(advisory_nodes, document)):
                readers |= {
                    name: partial(parse_advisory, name, node, document=document) for name, node in nodes.items()
                }
        elif path.parent.name != "procedures":
            if path.stem in readers:
                replaced.setdefault(path.stem, readers[path.stem])
            readers[path.stem] = partial(parse_rule, path.stem, document)

    procedures = {name: platform.procedures for name, platform in platforms.items()}
    surroundings = Surroundings({*readers, *(path.stem for path in files)} - {"advisories"}, procedures)
    rules = {rule.id: rule for name in sorted(readers) for rule in attempt(partial(readers[name], surroundings))}
    for name in replaced.keys() & rules.keys():
        for original in attempt(partial(replaced[name], surroundings)):
            rules[name] = _showing_the_same(rules[name], original)
    if problems:
        raise RuleError("\n".join(problems))
    return Rulebook(rules, tuple(harmless), platforms)


def _showing_the_same(rule: Rule, original: Rule) -> Rule:
    """A rule that replaces another and says nothing of what its records show keeps the cluster model informed."""
    if any(clause.shows for clause in rule.match):
        return rule

    def shown_by(clause: Clause) -> Shows | None:
        alike = (one for one in original.match if one.tag == clause.tag and set(one.phrases) & set(clause.phrases))
        shows = next((one.shows for one in alike), None)
        return "absence" if shows == "silence" else shows  # which would change whom the rule blames

    return replace(rule, match=tuple(replace(clause, shows=shown_by(clause)) for clause in rule.match))
