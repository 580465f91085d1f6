"""The examples in the manual run as they are written. Shell functions stand in for kubectl, kind and the installers."""

import re
import shlex
import subprocess
from pathlib import Path

import pytest
import yaml

from tests.cli.kit import COMMAND, FAILING, HEALTHY, PATIENCE, ROOT, SAMPLES, environment, posix_only, run

USAGE, CI = ((ROOT / "docs" / name).read_text(encoding="utf-8") for name in ("usage.md", "ci.md"))


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", page)


GITHUB, GITLAB = map(yaml.safe_load, blocks(CI, "yaml"))
RECIPES = {
    "github": "set -o pipefail\n" + GITHUB["jobs"]["e2e"]["steps"][2]["run"],  # as 'shell: bash' does
    "gitlab": "\n".join(GITLAB["diagnose-etcd"]["script"]),
    "kind": blocks(CI, "sh")[0],
}


def shell(script, logs, *, fetch_status=0):
    folder = shlex.quote(str(logs))
    stand_ins = f"""
        etcdlogdoctor() {{ {shlex.join(COMMAND)} "$@"; }}
        kubectl() {{ for n in n1 n2 n3; do sed "s|^|[pod/$n/etcd] |" {folder}/$n.log; done; return {fetch_status}; }}
        kind() {{ cp -r {folder} "$3"; return {fetch_status}; }}
        pip() {{ :; }}; pipx() {{ :; }}
    """
    env = environment(GITHUB_STEP_SUMMARY="summary.md")
    return subprocess.run(["bash", "-ec", stand_ins + script], env=env, capture_output=True, timeout=PATIENCE)


@posix_only
@pytest.mark.parametrize(("command", "status"), re.findall(r"(?m)^(etcdlogdoctor .*?) +# exits (\d)$", USAGE))
def test_commands_exit_as_stated(command, status):
    Path("samples").symlink_to(SAMPLES)
    assert shell(command, HEALTHY).returncode == int(status)


@posix_only
@pytest.mark.parametrize("name", RECIPES)
@pytest.mark.parametrize(("logs", "fetch_status", "status"), [(HEALTHY, 0, 0), (FAILING, 0, 1), (HEALTHY, 7, 7)])
def test_recipes(name, logs, fetch_status, status):
    assert shell(RECIPES[name], logs, fetch_status=fetch_status).returncode == status
    assert fetch_status or Path("etcd.html").exists()


@posix_only
def test_following():
    (command,) = (block for block in blocks(USAGE, "sh") if "--follow" in block)
    assert b"CRITICAL" in shell(command, FAILING).stdout


def test_python(monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    exec(blocks(USAGE, "python")[0], {})
    assert capsys.readouterr().out.startswith("critical member-removed n2")


def test_the_configuration_file():
    Path(".etcdlogdoctor.toml").write_text(blocks(CI, "toml")[0])
    done = run("analyze", SAMPLES / "slow-disk")
    assert "ignored: The runners share one disk" in " ".join(done.stdout.split())
    assert done.returncode == 0


def test_every_option_is_documented():
    options = set(re.findall(r"--[a-z-]+", run("analyze", "--help").stdout)) - {"--help"}
    assert options == set(re.findall(r"`(--[a-z-]+)", "".join(re.findall(r"(?m)^\| `--.*?\|", USAGE))))
