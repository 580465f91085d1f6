"""Reads fixes and procedures."""

from collections.abc import Iterable
from graphlib import CycleError, TopologicalSorter
from typing import get_args

from etcdlogdoctor.diagnosis import PLATFORMS, Platform, StepKind
from etcdlogdoctor.rulebook.conditions import ALWAYS
from etcdlogdoctor.rulebook.document import Fields, Node
from etcdlogdoctor.rulebook.steps import ByPlatform, FixStep, Procedures, Target
from etcdlogdoctor.rulebook.texts import Text

_OWN_KEYS = ("do", "run", "kind", "erases", "action")
STEP_KEYS = (*_OWN_KEYS, "procedure", "on", "branch", "when", "platform", "except")


def parse_procedures(documents: Iterable[Node]) -> Procedures:
    """What a later file defines for a platform replaces what an earlier one did."""
    nodes = {section: ByPlatform[Node]() for section in ("procedures", "snippets", "notes")}
    for document in documents:
        fields = document.mapping(("platform", *nodes))
        platform: Platform = fields.one("platform", _platform, "generic")
        for section, named in nodes.items():
            for name, node in fields.one(section, Node.mapping, Fields()).items():
                named.pop((platform, name), None)  # the latest comes last, where a cycle's blame falls
                named[platform, name] = node

    procedures = Procedures()
    procedures.steps.update(dict.fromkeys(nodes["procedures"], ()))  # so that steps can name later procedures
    for key, node in nodes["procedures"].items():
        procedures.steps[key] = tuple(parse_step(item, procedures, key[0]) for item in node.items())
    procedures.snippets.update({key: _alternatives(node) for key, node in nodes["snippets"].items()})
    procedures.notes.update({key: _text(node) for key, node in nodes["notes"].items()})

    calls = {key: [step.procedure for step in steps if step.procedure] for key, steps in procedures.steps.items()}
    uses = {key: [name for text in texts for name in text.names] for key, texts in procedures.snippets.items()}
    _refuse_cycles(ByPlatform(calls), nodes["procedures"])
    _refuse_cycles(ByPlatform(uses), nodes["snippets"])
    return procedures


def parse_step(node: Node, procedures: Procedures, written_for: Platform = "generic") -> FixStep:
    fields = node.mapping(STEP_KEYS)
    if "procedure" in fields and (extra := [key for key in _OWN_KEYS if key in fields]):
        node.fail(f"a step that names a 'procedure' cannot have '{extra[0]}'. Make that a step of its own.")
    if "procedure" not in fields and "do" not in fields:
        node.fail("a step needs 'do' or 'procedure'")
    if "erases" in fields and fields.one("kind", Node.text, "change") != "change":
        node.fail("a step that 'erases' is of the kind 'change'")
    only = fields.many("platform", _platform)

    def procedure(item: Node) -> str:
        names = {name for _, name in procedures.steps}
        places = only or (written_for,)
        return item.choice(
            (name for name in names if all(procedures.steps.find(name, place) is not None for place in places)),
            "procedure",
        )

    return FixStep(
        do=fields.one("do", _text, None),
        run=fields.one("run", _text, None),
        kind=fields.one("kind", lambda item: item.choice(get_args(StepKind), "kind"), "change"),
        erases=fields.one("erases", _text, None),
        action=fields.one("action", Node.text, None),
        procedure=fields.one("procedure", procedure, None),
        on=fields.one("on", lambda item: item.choice(get_args(Target), "target"), None),
        branch=fields.one("branch", _text, None),
        when=fields["when"].condition() if "when" in fields else ALWAYS,
        platforms=frozenset(only or PLATFORMS) - set(fields.many("except", _platform)),
    )


def _platform(node: Node) -> Platform:
    return node.choice(PLATFORMS, "platform")


def _text(node: Node) -> Text:
    return Text.parse(node.text())


def _alternatives(node: Node) -> tuple[Text, ...]:
    def alternative(item: Node) -> Text:
        if not item.is_mapping:
            return _text(item)
        fields = item.mapping((), ("text", "when"))
        return Text.parse(fields["text"].text(), fields["when"].condition())

    return tuple(map(alternative, node.items()))


def _refuse_cycles(references: ByPlatform[list[str]], nodes: ByPlatform[Node]) -> None:
    for platform in PLATFORMS:
        try:
            TopologicalSorter({name: references.find(name, platform) or () for _, name in references}).prepare()
        except CycleError as error:
            cycle = error.args[1][::-1]
            latest = next(node for key, node in reversed(nodes.items()) if key[1] in cycle)
            latest.fail(f"these refer to each other without end: {' -> '.join(cycle)}")
