"""The steps of a fix, as rules and procedures write them."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from etcdlogdoctor.diagnosis import PLATFORMS, Platform, StepKind
from etcdlogdoctor.rulebook.conditions import ALWAYS, Condition
from etcdlogdoctor.rulebook.texts import Text


@dataclass(frozen=True)
class FixStep:
    do: Text | None = None
    run: Text | None = None
    kind: StepKind = "change"
    procedure: str | None = None
    when: Condition = ALWAYS
    platforms: frozenset[Platform] = frozenset(PLATFORMS)


Procedures = Mapping[str, tuple[FixStep, ...]]


def step_texts(steps: Iterable[FixStep]) -> Iterator[Text]:
    return (text for step in steps for text in (step.do, step.run) if text)
