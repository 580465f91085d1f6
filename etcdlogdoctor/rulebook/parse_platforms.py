"""Reads the files in `procedures/`. Each declares a platform, or changes one."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from graphlib import CycleError, TopologicalSorter
from typing import TypeVar, get_args

from etcdlogdoctor.rulebook.document import Fields, Node
from etcdlogdoctor.rulebook.parse_steps import ProcedureNames, parse_step, parse_text
from etcdlogdoctor.rulebook.platforms import GENERIC, Derivation, Platform, Sign, Trait, Weight
from etcdlogdoctor.rulebook.steps import FixStep
from etcdlogdoctor.rulebook.texts import Text

T = TypeVar("T")

_KEYS = ("platform", "title", "parent", "traits", "programs", "detect", "values", "snippets", "notes", "procedures")
_SHORTEST_SIGN = 4


def parse_platforms(documents: Iterable[Node]) -> dict[str, Platform]:
    """What a later file defines for a platform replaces what an earlier one did."""
    every_file = [document.mapping(_KEYS) for document in documents]
    files = _by_platform(every_file)
    ancestors = _ancestors(files)

    def defined(section: str, name: str) -> dict[str, Node]:
        return {key: node for file in files[name] for key, node in file.one(section, Node.mapping, Fields()).items()}

    def inherited(own: Mapping[str, Mapping[str, T]], name: str) -> dict[str, T]:
        return {key: value for source in (*reversed(ancestors[name]), name) for key, value in own[source].items()}

    def parsed(section: str, read: Callable[[str, Node], T]) -> dict[str, dict[str, T]]:
        own = {name: {key: read(name, node) for key, node in defined(section, name).items()} for name in files}
        return {name: inherited(own, name) for name in files}

    procedures = parsed("procedures", partial(_steps, parsed("procedures", lambda _, node: node)))
    snippets = parsed("snippets", lambda _, node: tuple(map(_alternative, node.items())))
    notes = parsed("notes", lambda _, node: parse_text(node))
    values = parsed("values", lambda _, node: tuple(map(_derivation, node.items())))
    for name in files:
        calls = {key: [step.procedure for step in steps if step.procedure] for key, steps in procedures[name].items()}
        uses = {key: [used for text in texts for used in text.names] for key, texts in snippets[name].items()}
        _refuse_cycle(calls, "procedures", every_file)
        _refuse_cycle(uses, "snippets", every_file)

    return {
        name: Platform(
            name=name,
            title=title.text().strip() if (title := _latest(own, "title")) else "",
            ancestors=ancestors[name],
            traits=tuple(
                trait
                for source in (name, *ancestors[name])
                for file in files[source]
                for trait in file.many("traits", lambda node: node.choice(get_args(Trait), "trait"))
            ),
            programs=tuple(program for file in own for program in file.many("programs", lambda n: n.parsed(_program))),
            signs=tuple(
                _sign(item, weight)
                for file in own
                if "detect" in file
                for weight in get_args(Weight)
                for item in file["detect"].mapping(get_args(Weight)).many(weight, lambda node: node)
            ),
            procedures=procedures[name],
            snippets=snippets[name],
            notes=notes[name],
            values=values[name],
        )
        for name, own in files.items()
    }


def _by_platform(files: Sequence[Fields]) -> dict[str, list[Fields]]:
    """Only a file with a title declares a platform, so that a mistyped name is not taken for a new one."""
    declared = [GENERIC, *(file["platform"].parsed(_name) for file in files if {"platform", "title"} <= set(file))]
    grouped: dict[str, list[Fields]] = {name: [] for name in declared}
    for file in files:
        grouped[file.one("platform", lambda node: node.choice(grouped, "platform"), GENERIC)].append(file)
    return grouped


def _name(text: str) -> str:
    if not re.fullmatch(r"[a-z0-9][a-z0-9-]*", text):
        raise ValueError("a platform's name has lower-case letters, digits and hyphens")
    return text


def _program(text: str) -> str:
    if not re.fullmatch(r"[\w.-]{3,}", text):
        raise ValueError("expected the name of a program as the journal shows it, with no path")
    return text


def _latest(files: Sequence[Fields], key: str) -> Node | None:
    return next((file[key] for file in reversed(files) if key in file), None)


def _ancestors(files: Mapping[str, Sequence[Fields]]) -> dict[str, tuple[str, ...]]:
    if node := _latest(files[GENERIC], "parent"):
        node.fail(f"'{GENERIC}' cannot have a parent")
    ancestors = {}
    for name in files:
        line = [name]
        while line[-1] != GENERIC:
            node = _latest(files[line[-1]], "parent")
            parent = node.choice(files, "platform") if node else GENERIC
            if node and parent in line:
                node.fail(f"these are each other's parents: {' -> '.join([*line, parent])}")
            line.append(parent)
        ancestors[name] = tuple(line[1:])
    return ancestors


def _steps(procedures: ProcedureNames, platform: str, node: Node) -> tuple[FixStep, ...]:
    items = [] if node.yaml.value == [] else node.items()  # a platform may have nothing to do
    return tuple(parse_step(item, procedures, platform) for item in items)


def _alternative(node: Node) -> Text:
    if not node.is_mapping:
        return parse_text(node)
    fields = node.mapping((), ("text", "when"))
    return Text.parse(fields["text"].text(), fields["when"].condition())


def _derivation(node: Node) -> Derivation:
    if not node.is_mapping:
        return Derivation(parse_text(node))
    fields = node.mapping((), ("text", "part"))
    return Derivation(parse_text(fields["text"]), fields["part"].parsed(_pattern))


def _pattern(text: str) -> str:
    try:
        groups = re.compile(text).groups
    except (re.error, RecursionError, OverflowError) as error:
        raise ValueError(f"not a regular expression: {error}") from None
    if groups != 1:
        raise ValueError("'part' needs exactly one group in parentheses")
    return text


def _sign(node: Node, weight: Weight) -> Sign:
    if not node.is_mapping:
        if len(node.text()) < _SHORTEST_SIGN:
            node.fail(f"a sign needs at least {_SHORTEST_SIGN} characters")
        return Sign(weight, node.text())
    fields = node.mapping(("program", "prefix")) or node.fail("expected 'program' or 'prefix'")
    return Sign(
        weight,
        program=fields.one("program", Node.text, ""),
        prefix=fields.one("prefix", lambda item: item.choice(("pod", "host", "docker"), "prefix"), ""),
    )


def _refuse_cycle(references: Mapping[str, list[str]], section: str, files: Sequence[Fields]) -> None:
    try:
        TopologicalSorter(references).prepare()
    except CycleError as error:
        cycle = error.args[1][::-1]
        definitions = [item for file in files for item in file.one(section, Node.mapping, Fields()).items()]
        latest = next(node for name, node in reversed(definitions) if name in cycle)
        latest.fail(f"these refer to each other without end: {' -> '.join(cycle)}")
