"""Audits a rule's fix on every platform and in every kind of cluster."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from functools import cache
from itertools import product
from typing import get_args

from msgspec.structs import replace

from etcdlogdoctor.diagnosis import Cluster, Member, Quorum
from etcdlogdoctor.patterns import lazy
from etcdlogdoctor.remedies.outline import Placed, Scope, outline
from etcdlogdoctor.remedies.roles import Roles
from etcdlogdoctor.remedies.shell import open_quote
from etcdlogdoctor.remedies.situation import Situation
from etcdlogdoctor.remedies.wording import Wording
from etcdlogdoctor.rulebook.conditions import ALWAYS
from etcdlogdoctor.rulebook.model import Rule, Rulebook
from etcdlogdoctor.rulebook.platforms import Platform
from etcdlogdoctor.rulebook.steps import EFFECT_OF_ACTION, FixStep
from etcdlogdoctor.rulebook.texts import Text

_PLACEHOLDER = lazy(r"<([\w-]+)>")
_DELETES = lazy(r"""(?<![\w.-])(rm|shred|unlink)["']?(\s|$)|\s--?delete\b|--remove-(source-)?files\b|\brmtree\b""")
_KEPT_AS_IMAGE = lazy(r'(docker commit ("\$\w+") [^;]*&& )docker rm \2(?= [|&]|;|$)')  # its volumes stay as well
_DATA = r"(/member\b|/var/lib/(etcd|rancher)|/bitnami/etcd|/db\b|<(data|wal)-dir)"
_RESTORES = lazy(  # not where the flag is turned off, or deleted with sed
    r"snapshot\s+restore|(?i:force.new.cluster)(?!=false|/d')|cluster-reset|(quorum|cluster)-restore|--recover-from"
)
_DESTROYS = lazy(
    rf"""{_RESTORES.pattern} | member\s+remove | remove-member | etcd\s+leave | -uninstall\.sh
    | \bhelm\b[^|;&]*\s(uninstall|delete)\b | \s(volume|system)\s+prune | compose\b[^|;&]*\sdown\b
    | etcdctl\b[^|;&]*\s(del|compact|compaction|revoke|delete)(\s|$) | (kubeadm|talosctl)\b[^|;&]*\s(reset|wipe)\b
    | \b(kubectl|oc)\b[^|;&]*\sdelete\s(?!pods?\s) | (?<![\w.-])(truncate|mkfs|wipefs)\b | \bdd\s.*of=
    | (\b(mv|tee|sed\s+-i)\s[^|;&]*|(\s|:)>\s*\S*){_DATA}
    | \b(cp|rsync)\s[^|;&]*\s\S*(/member\b|/db\b)\S*\s*($|[|;&])""",
    re.VERBOSE,
)
_RM_IN_PROSE = lazy(r"(?<![\w.-])rm\s+-\w")


def safety_problems(rule: Rule, rulebook: Rulebook) -> list[str]:
    fix = [_as_branch(step) for step in rule.fix]
    places: dict[str, dict[str, None]] = {}
    for name, platform in rulebook.platforms.items():
        commands: dict[FixStep, str] = {}
        for scope in _scopes(platform):
            chosen = outline(fix, scope)
            problems = list(_order_problems(chosen))
            for placed in chosen:
                step = placed.step
                if step not in commands:
                    commands[step] = Wording(placed, scope).command(step.run) if step.run else ""
                    problems += _command_problems(step, commands[step])
                restores = step.effect == "restore" or _RESTORES.search(commands[step])
                if restores and not placed.branches and scope.roles.quorum_without == "survives":
                    problems.append(f"{_quoted(step)} restores even when a quorum survives. Use 'replace-member'.")
            for problem in problems:
                places.setdefault(problem, {})[name] = None
    return [
        problem if len(platforms) == len(rulebook.platforms) else f"on {', '.join(platforms)}, {problem}"
        for problem, platforms in places.items()
    ]


def _as_branch(step: FixStep) -> FixStep:
    """A condition on the finding may go either way, so its step protects only steps with the same condition."""
    if step.when == ALWAYS:
        return step
    return replace(step, when=ALWAYS, branch=replace(step.branch or Text.parse(""), when=step.when))


def _order_problems(chosen: list[Placed]) -> Iterator[str]:
    for at, placed in enumerate(chosen):
        if placed.step.erases:
            done = {other.step.kind for other in chosen[:at] if set(other.branches) <= set(placed.branches)}
            for kind in ("check", "backup"):
                if kind not in done:
                    yield f"{_quoted(placed.step)} is destructive, and no {kind} is sure to come before it"
    if not chosen or chosen[-1].step.kind != "verify" or chosen[-1].branches:
        yield "the fix does not end with how to verify. Add '- procedure: verify'."


def _command_problems(step: FixStep, command: str) -> Iterator[str]:
    for bare in _PLACEHOLDER.finditer(command):
        if not open_quote(command[: bare.start()]):
            yield f"{_quoted(step)} has {bare[0]}, which a shell takes for redirections. Write {{{bare[1]}}}."
    if step.action and not step.effect and (meant := get_close_matches(step.action, EFFECT_OF_ACTION, 1, 0.9)):
        yield f"{_quoted(step)} has no 'effect', so the plan is not guarded. Did you mean the action '{meant[0]}'?"
    if _DELETES.search(_KEPT_AS_IMAGE.sub(r"\1", command)) or (
        step.do and _RM_IN_PROSE.search(" ".join(step.do.literals))
    ):
        yield f"{_quoted(step)} deletes files. Move them aside instead."
    elif _DESTROYS.search(command) and not step.erases:
        yield f"{_quoted(step)} runs a destructive command. Say what it 'erases', or use a procedure."


def _quoted(step: FixStep) -> str:
    text = step.do.fill(lambda name: f"{{{name}}}") if step.do else ""
    return f"the step '{text if len(text) <= 50 else text[:50] + '…'}'"


@cache
def _scopes(platform: Platform) -> tuple[Scope, ...]:
    situations = [Situation(platform.name)]
    for size, quorum in product((1, 2, 3), get_args(Quorum)):
        members = tuple(Member(f"n{n}", f"{n}", state="follower" if n else "down") for n in range(size))
        situations.append(Situation(platform.name, Cluster(quorum, voters=size), members, members[0]))
    return tuple(Scope(platform, Roles(situation)) for situation in situations)
