"""A platform is one file: how it is declared, and how it is recognised."""

import pytest

from etcdlogdoctor import DoctorError, analyze
from etcdlogdoctor.errors import RuleError
from etcdlogdoctor.remedies import plan
from tests.remedies.kit import PLATFORMS, command, member, platforms, rule_and_book, situation, steps

OURS = """
platform: ours
title: Our appliance
parent: systemd
detect: {signs: /opt/ours/}
values: {slot: {text: "{name}", part: 'n(\\d+)'}}
procedures: {stop-member: {do: Park it., run: "ours park {slot}", action: stop-etcd, on: member}}
"""
JOURNAL = "Mar 03 08:00:00 box-1 {}[71]: "


def started(data_dir, url="http://10.4.0.1:2380"):
    return f'{{"level":"info","ts":"2026-03-03T08:00:00Z","caller":"embed/etcd.go:1","msg":"starting an etcd server","name":"a","data-dir":"{data_dir}","initial-advertise-peer-urls":["{url}"],"initial-cluster":"a={url}"}}\n'


@pytest.mark.parametrize(
    ("log", "platform"),
    [
        (started("/srv/etcd"), "generic"),
        (started("/var/lib/k0s/etcd"), "k0s"),
        (started("/var/lib/rancher/etcd/"), "rke1"),
        (started("/rootfs/mnt/master-vol-1/data/x"), "kops"),
        (started("/var/etcd/data/new.etcd"), "gardener"),
        (started("/var/lib/minikube/etcd") + started("/etc/kubernetes/pki/etcd/") * 3, "minikube"),
        (started("/var/lib/microshift/etcd") + started("/etc/kubernetes/static-pod-certs/") * 3, "microshift"),
        (JOURNAL.format("microshift") + started("/srv/etcd"), "microshift"),
        (started("/var/run/etcd", "https://store-0.store.kamaji-system.svc.cluster.local:2380"), "kamaji"),
        (started("/bitnami/etcd/data"), "docker"),
        (started("/bitnami/etcd/data", "http://a.store-headless.db.svc:2380"), "bitnami"),
        ("[pod/a-0/etcd] " + started("/bitnami/etcd/data"), "bitnami"),
        ("[pod/a-0/etcd] " + started("/etcd-data"), "generic"),
        (JOURNAL.format("etcd") + started("/srv/etcd"), "systemd"),
        ((JOURNAL.format("etcd") + started("/srv/etcd")) * 3 + started("/var/lib/k0s/etcd"), "k0s"),
        (JOURNAL.format("k0s") + started("/srv/etcd"), "k0s"),
        ("I0303 08:00:00.000000 9 local.go:1] [etcd] Adding etcd member: https://10.4.0.2:2380\n", "kubeadm"),
    ],
)
def test_the_platform_is_recognised(log, platform):
    assert analyze(log.encode()).platform == platform


def test_another_programs_line_decides_only_when_nothing_else_does():
    nearby = 'time="2026-03-03T08:00:00Z" level=info msg="Waiting for https://127.0.0.1:9345/v1-rke2/readyz"\n'
    assert analyze((nearby + started("/srv/etcd")).encode()).platform == "rke2"
    assert analyze((nearby + started("/etcd-data")).encode()).platform == "docker"
    assert analyze((nearby.replace("9345", "9345/registry") + started("/srv/etcd")).encode()).platform == "generic"


def test_a_members_own_log_outweighs_that_of_its_host():
    host = (
        JOURNAL.format("k3s") + 'E0303 08:00:00.000000 9 pod_workers.go:1] "Error syncing pod" pod="db/etcd-0"\n'
    ) * 9
    own = started("/bitnami/etcd/data", "http://a.store-headless.db.svc:2380")
    assert analyze(host.encode(), own.encode()).platform == "bitnami"


def test_a_fix_for_an_unknown_platform_mentions_the_flag():
    def mentions(log, **options):
        return any("--platform" in note for note in analyze(log.encode(), **options).input.notes)

    refusal = "Error: etcdserver: mvcc: database space exceeded\n"
    assert mentions(refusal)
    assert not mentions(refusal, platform="generic")
    assert not mentions(started("/var/lib/k0s/etcd") + refusal)
    assert not mentions(started("/srv/etcd"))


def test_a_file_adds_a_platform_that_inherits_the_rest():
    planned = plan(*rule_and_book("replace-member", OURS), situation(platform="ours"))
    assert command(planned, "stop-etcd") == "ours park 3"
    assert "systemctl start" in command(planned, "start-etcd")


def test_only_a_declared_platform_can_be_chosen(tmp_path):
    log = started("/srv/etcd").encode()
    with pytest.raises(DoctorError, match="unknown platform 'ours'"):
        analyze(log, platform="ours")
    (tmp_path / "procedures").mkdir()
    (tmp_path / "procedures" / "ours.yaml").write_text(OURS)
    assert analyze(log, platform="ours", rules=tmp_path).platform == "ours"
    assert analyze(started("/opt/ours/data").encode(), rules=tmp_path).platform_title == "Our appliance"


BOXED = """
platform: boxed
title: A box
traits: [no-shell, fixed-addresses]
programs: [boxd]
detect: {signs: {program: boxd}}
"""


@pytest.mark.parametrize("filler", [0, 40_000], ids=["one process", "workers"])
def test_a_file_adds_a_platform_whose_program_embeds_etcd(tmp_path, filler):
    (tmp_path / "procedures").mkdir()
    (tmp_path / "procedures" / "boxed.yaml").write_text(BOXED)
    chatter = JOURNAL.format("cron") + "I0303 08:00:00.000000 9 jobs.go:1] nothing is due\n"
    crash = ["panic: freepages: failed to get all reachable pages", "", "goroutine 7 [running]:"]
    crash += ["go.etcd.io/bbolt.(*DB).freepages.func2()", "\t/go/bbolt/db.go:1056 +0x99"]
    log = tmp_path / "journal.log"
    own = [JOURNAL.format("boxd") + line for line in (started("/srv/etcd"), *(f"{line}\n" for line in crash))]
    log.write_text("".join([own[0], chatter * filler, *own[1:]]))

    diagnosis = analyze(log, rules=tmp_path / "procedures", jobs=2)
    assert (diagnosis.platform, [finding.rule for finding in diagnosis.findings]) == ("boxed", ["db-corrupt"])
    assert not analyze(log, jobs=2).findings  # without the file, the panic is another program's


def test_a_platform_gets_the_steps_for_its_traits_and_those_of_its_parent():
    child = "{platform: crate, title: A crate, parent: boxed}"
    planned = plan(*rule_and_book("change-address", BOXED, child), situation(platform="crate"))
    assert "cannot give a member another address" in planned[0].text
    assert command(steps("change-address"), "update-member")


def test_the_shared_procedures_name_no_platform():
    shared = [step for own in platforms()["generic"].procedures.values() for step in own]
    assert {label for step in shared for label in (*step.only_for, *step.not_for)}.isdisjoint(PLATFORMS)


@pytest.mark.parametrize(
    ("file", "complaint"),
    [
        ("traits: no-shel", "Did you mean 'no-shell'"),
        ("programs: /usr/bin/boxd", "with no path"),
        ("platform: sytemd", "Did you mean 'systemd'"),
        ("{platform: Our Own, title: x}", "lower-case"),
        ("{platform: ours, title: x, parent: dockr}", "Did you mean 'docker'"),
        ("{platform: k3s, parent: rke2}", "each other's parents"),
        ("parent: k3s", "cannot have a parent"),
        ("detect: {sings: /opt/x}", "Did you mean 'signs'"),
        ("detect: {signs: k8s}", "at least 4"),
        ("detect: {signs: {} }", "expected 'program' or 'prefix'"),
        ("values: {x: {text: y, part: '('}}", "not a regular expression"),
        ("values: {x: {text: y, part: '.*'}}", "exactly one group"),
        ("procedures: {x: {do: y, effect: replce}}", "Did you mean 'replace'"),
    ],
)
def test_a_bad_file_is_refused(file, complaint):
    with pytest.raises(RuleError, match=rf"\.yaml:\d+: .*{complaint}"):
        platforms(file)


@pytest.mark.parametrize("said", ["effect: replace", "action: move-data"])
def test_a_step_that_replaces_keeps_the_plan_from_asking_the_member_at_fault(said):
    def backup(extra):
        fix = f"[{{procedure: backup}}, {{do: Swap it., {extra}}}]"
        return command(steps(fix, member(3), quorum="unknown", voters=3), "backup")

    assert "10.0.0.3" in backup("action: other")
    assert "10.0.0.3" not in backup(said)


@pytest.mark.parametrize("platform", sorted(set(PLATFORMS) - {"generic"}))
def test_every_platform_has_a_title_and_signs(platform):
    assert platforms()[platform].title
    assert platforms()[platform].signs
