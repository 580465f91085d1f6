"""What `rules check` refuses in a fix, and what loading refuses in steps and procedures."""

import pytest

from etcdlogdoctor.errors import RuleError
from etcdlogdoctor.remedies import plan, safety_problems
from tests.remedies.kit import platforms, rule_and_book, situation

CHECK, BACKUP, VERIFY = ("{procedure: " + name + "}" for name in ("check-members", "backup", "verify"))
ERASE = "{do: Wipe it., erases: everything}"


def problems(*steps):
    return " ".join(safety_problems(*rule_and_book(f"[{', '.join(steps)}]")))


def test_a_guarded_destructive_step_passes():
    assert problems(CHECK, BACKUP, ERASE, VERIFY) == ""


@pytest.mark.parametrize(
    ("steps", "complaint"),
    [
        ((BACKUP, ERASE, VERIFY), "no check"),
        ((CHECK, ERASE, BACKUP, VERIFY), "no backup"),
        ((CHECK, "{procedure: backup, when: count > 3}", ERASE, VERIFY), "no backup"),
        ((CHECK, "{procedure: backup, branch: you like}", ERASE, VERIFY), "no backup"),
        ((CHECK, "{procedure: backup, except: [talos]}", ERASE, VERIFY), "on talos, "),
        ((CHECK, "{procedure: restore-cluster}", VERIFY), "even when a quorum survives"),
        ((CHECK, BACKUP, "{do: x, run: etcd --force-new-cluster, erases: y}", VERIFY), "even when a quorum survives"),
        (("{do: Run rm -rf on the data.}", VERIFY), "deletes files"),
        ((CHECK,), "does not end with how to verify"),
        (("{do: x, run: ls <path>}", VERIFY), "Write {path}"),
        (("{do: x, action: remove-membr}", VERIFY), "has no 'effect'"),
    ],
)
def test_a_bad_order_is_refused(steps, complaint):
    assert complaint in problems(*steps)


@pytest.mark.parametrize(
    ("rest", "is_refused"), [('&& docker rm "$c"', False), ('; docker rm "$c"', True), ('&& docker rm "$c" -v', True)]
)
def test_a_container_may_be_removed_once_it_is_kept_as_an_image(rest, is_refused):
    found = problems(f"""{{do: x, run: 'docker commit "$c" old {rest}'}}""", VERIFY)
    assert ("deletes files" in found) == is_refused


def test_a_backup_protects_steps_under_the_same_condition():
    assert problems(CHECK, "{procedure: backup, when: big}", "{do: x, erases: all, when: big}", VERIFY) == ""


@pytest.mark.parametrize(
    "run",
    ["rm -rf {data-dir}", "sudo /bin/rm x", "find . -delete", "ls | xargs rm", "rsync --delete a/ b", "docker rm etcd"],
)
def test_deleting_is_refused_even_when_marked(run):
    assert "deletes files" in problems(CHECK, BACKUP, f'{{do: x, run: "{run}", erases: all}}', VERIFY)


@pytest.mark.parametrize(
    "run",
    [
        "{etcdctl} member remove 1",
        "{etcdctl} del --prefix /",
        "etcd --force-new-cluster",
        "kubeadm reset",
        "kubectl -n x delete pvc data-0",
        "mv {data-dir} /tmp",
        "cp backup.db {data-dir}/member/snap/db",
        "ETCD_FORCE_NEW_CLUSTER=true etcd",
        "docker compose down -v",
        "k3s-uninstall.sh",
        "helm -n x uninstall etcd",
    ],
)
def test_a_destructive_command_must_be_marked(run):
    assert "Say what it 'erases'" in problems(CHECK, BACKUP, f'{{do: x, run: "{run}"}}', VERIFY)


@pytest.mark.parametrize(
    ("fix", "complaint"),
    [
        ("- do: x\n- procedure: replace-membr", r"mine.yaml:2: unknown procedure .* Did you mean 'replace-member'"),
        ("- procedure: pause-machines", "unknown procedure"),
        ("- {procedure: verify, do: x}", "cannot have 'do'"),
        ("- run: ls", "needs 'do' or 'procedure'"),
        ("- {do: x, erases: y, kind: check}", "of the kind 'change'"),
    ],
)
def test_a_bad_step_is_refused_at_load(fix, complaint):
    with pytest.raises(RuleError, match=complaint):
        rule_and_book(fix)


@pytest.mark.parametrize(
    "file",
    [
        "platform: talos\nprocedures: {backup: {procedure: replace-member}}",
        "\nsnippets: {etcdctl-program: '{etcdctl}'}",
    ],
)
def test_a_cycle_is_refused_at_load(file):
    with pytest.raises(RuleError, match=r"mine.yaml:2: these refer to each other"):
        platforms(file)


def test_a_later_file_overrides_a_procedure_for_its_platform():
    mine = rule_and_book(
        "backup", "platform: systemd\nprocedures: {backup: {do: Ours., run: our-backup, kind: backup}}"
    )
    assert plan(*mine, situation(platform="systemd"))[0].command == "our-backup"
    assert plan(*mine, situation(platform="generic"))[0].command != "our-backup"
