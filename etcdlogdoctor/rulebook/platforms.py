"""Platforms, once loaded: how each is recognised, and its procedures."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct, field

from etcdlogdoctor.errors import DoctorError, suggestion
from etcdlogdoctor.rulebook.steps import FixStep
from etcdlogdoctor.rulebook.texts import Text

GENERIC = "generic"
Weight = Literal["signs", "hints", "needs", "unless"]
# What a step may ask of a platform in place of its name.
Trait = Literal[
    "no-shell",
    "no-etcdctl",
    "no-ssh",
    "own-collector",
    "own-restore",
    "local-start",
    "pod-volumes",
    "fixed-addresses",
    "replaces-in-one-go",
    "stops-before-removal",
]


class Sign(Struct, frozen=True):
    """Words in a line, or else the way that the line was collected."""

    weight: Weight
    text: str = ""
    program: str = ""  # how the name of the program or container begins
    prefix: str = ""  # what the line's prefix names: a pod, a host or a Docker container


class Derivation(Struct, frozen=True):
    """One way to work a value out from others."""

    text: Text
    part: str = ""  # a regular expression that the whole text must match; its group is the value


class Platform(Struct, frozen=True):
    """What a platform does not define is filled in from its parent when it is loaded."""

    name: str
    title: str = ""
    ancestors: tuple[str, ...] = ()  # its parent first
    traits: tuple[Trait, ...] = ()
    programs: tuple[str, ...] = ()  # those that run etcd inside them, and pass its lines on
    signs: tuple[Sign, ...] = ()
    procedures: Mapping[str, tuple[FixStep, ...]] = field(default_factory=dict)
    snippets: Mapping[str, tuple[Text, ...]] = field(default_factory=dict)  # alternatives for a piece of a command
    notes: Mapping[str, Text] = field(default_factory=dict)  # said once, where a snippet or placeholder first shows
    values: Mapping[str, tuple[Derivation, ...]] = field(default_factory=dict)

    @property
    def labels(self) -> tuple[str, ...]:
        return self.name, *self.traits

    def __hash__(self) -> int:
        return hash(self.name)


def platform_named(name: str, platforms: Mapping[str, Platform]) -> Platform:
    if name not in platforms:
        raise DoctorError(f"unknown platform '{name}'. {suggestion(str(name), platforms)}")
    return platforms[name]
