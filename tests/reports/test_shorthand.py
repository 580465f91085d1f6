"""A shell function stands for a long prefix, and the commands still do the same."""

import subprocess
from dataclasses import replace

import pytest

from etcdlogdoctor.diagnosis import Step
from etcdlogdoctor.reports.shorthand import definitions_by_step, shortened
from tests.cli.kit import posix_only
from tests.remedies.kit import steps

STAND_INS = "".join(
    f'{name}() {{ printf "[%s]" {name} "$@" >&2; echo 7; }}\n' for name in ("kubectl", "crictl", "date", "etcdctl")
)


def calls(script):
    return subprocess.run(["sh", "-c", STAND_INS + script], capture_output=True, text=True, check=True).stderr


@posix_only
@pytest.mark.parametrize("quorum", ["survives", "unknown"])
@pytest.mark.parametrize(
    "command", ["{etcdctl} alarm list", "x=$({etcdctl} get 'a b') && {etcdctl} put $x", "if {etcdctl} a; then :; fi"]
)
def test_a_short_command_calls_the_same(quorum, command):
    whole = steps(f'[{{do: Look., run: "{command}"}}]', platform="kubeadm", quorum=quorum)
    definitions, short = shortened(whole)
    assert len(definitions) == 1 and "--cacert" not in short[0].command
    assert calls(f"{definitions[0]}\n{short[0].command}") == calls(whole[0].command) != ""


@pytest.mark.parametrize("command", ["timeout 5 {etcdctl} a", "{etcdctl} a | xargs {etcdctl} b", "sh -c '{etcdctl} a'"])
def test_no_function_where_another_program_runs_the_command(command):
    whole = steps(f'[{{do: Look., run: "{command}"}}, {{do: List., run: "{{etcdctl}} b"}}]', platform="kubeadm")
    assert shortened(whole)[1][0] == whole[0]


def test_a_short_prefix_or_a_single_use_stays():
    long = "kubectl -n kube-system exec etcd-cp1 -- etcdctl"
    plan = (
        Step("", "etcdctl a", prefix="etcdctl"),
        Step("", "etcdctl b", prefix="etcdctl"),
        Step("", long, prefix=long),
    )
    assert shortened(plan) == ((), plan)


def test_a_function_is_defined_where_it_is_first_needed_but_never_inside_a_branch():
    long = "kubectl -n kube-system exec etcd-cp1 -- etcdctl"
    plain, call = Step("", "date"), Step("", long, prefix=long)
    in_branch = replace(call, conditions=("if it leads",))
    assert list(definitions_by_step([plain, plain, call, call])) == [3]
    assert list(definitions_by_step([plain, plain, in_branch, call])) == [2]


@pytest.mark.parametrize(("platform", "subject"), [("docker", "'<container>'"), ("systemd", "etcd")])
def test_a_function_that_commands_define_is_printed_once(platform, subject):
    whole = steps("[{procedure: end-forced-start}, {procedure: configure-join}]", platform=platform)
    (definition,), short = shortened(whole)
    changes = [(long.command, one.command) for long, one in zip(whole, short, strict=True) if long != one]
    assert len(changes) == 2
    assert all(own.startswith(f"set_etcd {subject} ") and long == f"{definition}; {own}" for long, own in changes)
