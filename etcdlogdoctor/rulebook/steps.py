"""The steps of a fix, as rules and procedures write them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal, TypeVar

from etcdlogdoctor.diagnosis import PLATFORMS, Platform, StepKind
from etcdlogdoctor.rulebook.conditions import ALWAYS, Condition
from etcdlogdoctor.rulebook.texts import Text

T = TypeVar("T")
Target = Literal["member", "healthy", "survivor", "each", "down"]

_BUILT_ON: dict[Platform, Platform] = {"cluster-api": "kubeadm", "rke2": "k3s"}


@dataclass(frozen=True)
class FixStep:
    do: Text | None = None
    run: Text | None = None
    kind: StepKind = "change"
    erases: Text | None = None
    action: str | None = None
    procedure: str | None = None
    on: Target | None = None
    branch: Text | None = None
    when: Condition = ALWAYS
    platforms: frozenset[Platform] = frozenset(PLATFORMS)


class ByPlatform(dict[tuple[Platform, str], T]):
    """Named things, which a platform inherits unless it has its own."""

    def find(self, name: str, platform: Platform) -> T | None:
        for source in (platform, _BUILT_ON.get(platform, "generic"), "generic"):
            if (source, name) in self:
                return self[source, name]
        return None


@dataclass(frozen=True)
class Procedures:
    steps: ByPlatform[tuple[FixStep, ...]] = field(default_factory=ByPlatform)
    snippets: ByPlatform[tuple[Text, ...]] = field(default_factory=ByPlatform)  # alternatives for a piece of a command
    notes: ByPlatform[Text] = field(default_factory=ByPlatform)  # said once, where a snippet or placeholder first shows


def step_texts(steps: Iterable[FixStep]) -> Iterator[Text]:
    return (text for step in steps for text in (step.do, step.run, step.erases, step.branch) if text)
