"""Reads fixes and procedures."""

from collections.abc import Iterable
from typing import get_args

from etcdlogdoctor.diagnosis import PLATFORMS, StepKind
from etcdlogdoctor.rulebook.conditions import ALWAYS
from etcdlogdoctor.rulebook.document import Node
from etcdlogdoctor.rulebook.steps import FixStep, Procedures
from etcdlogdoctor.rulebook.texts import Text


def parse_procedures(documents: Iterable[Node]) -> Procedures:
    return {}


def parse_step(node: Node, procedures: Procedures) -> FixStep:
    fields = node.mapping(("do", "run", "kind", "procedure", "when", "platform", "except"))
    only = fields.many("platform", lambda item: item.choice(PLATFORMS, "platform")) or PLATFORMS
    return FixStep(
        do=fields.one("do", lambda item: Text.parse(item.text()), None),
        run=fields.one("run", lambda item: Text.parse(item.text()), None),
        kind=fields.one("kind", lambda item: item.choice(get_args(StepKind), "kind"), "change"),
        procedure=fields.one("procedure", Node.text, None),
        when=fields.one("when", Node.condition, ALWAYS),
        platforms=frozenset(only) - set(fields.many("except", lambda item: item.choice(PLATFORMS, "platform"))),
    )
