"""Reads the steps of a fix or a procedure."""

from collections.abc import Collection, Mapping
from typing import get_args

from etcdlogdoctor.diagnosis import StepKind
from etcdlogdoctor.rulebook.conditions import ALWAYS
from etcdlogdoctor.rulebook.document import Node
from etcdlogdoctor.rulebook.platforms import GENERIC, Trait
from etcdlogdoctor.rulebook.steps import EFFECT_OF_ACTION, Effect, FixStep, Target
from etcdlogdoctor.rulebook.texts import Text

_OWN_KEYS = ("do", "run", "kind", "erases", "effect", "action", "retry")
STEP_KEYS = (*_OWN_KEYS, "procedure", "on", "branch", "when", "platform", "except")

ProcedureNames = Mapping[str, Collection[str]]  # by platform


def parse_step(node: Node, procedures: ProcedureNames, written_for: str = GENERIC) -> FixStep:
    fields = node.mapping(STEP_KEYS)
    if "procedure" in fields and (extra := [key for key in _OWN_KEYS if key in fields]):
        node.fail(f"a step that names a 'procedure' cannot have '{extra[0]}'. Make that a step of its own.")
    if "procedure" not in fields and "do" not in fields:
        node.fail("a step needs 'do' or 'procedure'")
    if "erases" in fields and fields.one("kind", Node.text, "change") != "change":
        node.fail("a step that 'erases' is of the kind 'change'")

    def platform(item: Node) -> str:
        return item.choice([*procedures, *get_args(Trait)], "platform")

    def procedure(item: Node) -> str:
        first, *others = (set(procedures.get(place, procedures[written_for])) for place in only_for or (written_for,))
        return item.choice(first.intersection(*others), "procedure")

    only_for = fields.many("platform", platform)
    action = fields.one("action", Node.text, None)
    return FixStep(
        do=fields.one("do", parse_text, None),
        run=fields.one("run", parse_text, None),
        kind=fields.one("kind", lambda item: item.choice(get_args(StepKind), "kind"), "change"),
        erases=fields.one("erases", parse_text, None),
        effect=fields.one(
            "effect", lambda item: item.choice(get_args(Effect), "effect"), EFFECT_OF_ACTION.get(action or "")
        ),
        action=action,
        retry=fields.one("retry", Node.flag, False),
        procedure=fields.one("procedure", procedure, None),
        on=fields.one("on", lambda item: item.choice(get_args(Target), "target"), None),
        branch=fields.one("branch", parse_text, None),
        when=fields["when"].condition() if "when" in fields else ALWAYS,
        only_for=only_for,
        not_for=fields.many("except", platform),
    )


def parse_text(node: Node) -> Text:
    return Text.parse(node.text())
