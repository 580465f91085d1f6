"""The steps of a fix, as rules and procedures write them."""

from collections.abc import Collection, Iterable, Iterator
from typing import Literal

from msgspec import Struct

from etcdlogdoctor.diagnosis import StepKind
from etcdlogdoctor.rulebook.conditions import ALWAYS, Condition
from etcdlogdoctor.rulebook.texts import Text

Target = Literal["member", "healthy", "survivor", "all", "each", "down", "stopped", "peers", "others", "forced"]
# What the planner has to know about a step in order to keep the plan safe.
Effect = Literal["start", "restart", "replace", "restore"]
REPLACING: frozenset[Effect] = frozenset({"replace", "restore"})

# Files from before `effect` existed say it with these actions.
EFFECT_OF_ACTION: dict[str, Effect] = {
    "start-etcd": "start",
    "restart-etcd": "restart",
    "remove-member": "replace",
    "add-member": "replace",
    "move-data": "replace",
    "erase-data": "replace",
    "restore": "restore",
}


class FixStep(Struct, frozen=True):
    do: Text | None = None
    run: Text | None = None
    kind: StepKind = "change"
    erases: Text | None = None
    effect: Effect | None = None
    action: str | None = None
    retry: bool = False  # the command may fail until an earlier change has taken effect
    procedure: str | None = None
    on: Target | None = None
    branch: Text | None = None
    when: Condition = ALWAYS
    only_for: tuple[str, ...] = ()
    not_for: tuple[str, ...] = ()

    def is_for(self, labels: Collection[str]) -> bool:
        """`labels` are a platform's name and its traits."""
        is_named = not self.only_for or any(label in labels for label in self.only_for)
        return is_named and not any(label in labels for label in self.not_for)


def step_texts(steps: Iterable[FixStep]) -> Iterator[Text]:
    return (text for step in steps for text in (step.do, step.run, step.erases, step.branch) if text)
