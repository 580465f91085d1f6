import re
from dataclasses import replace

import pytest

from etcdlogdoctor.privacy import Redactor
from etcdlogdoctor.privacy.strings import map_strings
from etcdlogdoctor.reports import FORMATS, render
from tests.reports.examples import EMPTY, INCIDENT, LATENCY, REMOVED, SIMPLE


def redacted(text, diagnosis=EMPTY):
    return Redactor().apply(replace(diagnosis, input=replace(diagnosis.input, notes=(text,)))).input.notes[0]


def renamed(name):
    return map_strings(SIMPLE, lambda text, _: text.replace("cp-3", name))


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("diagnosis", [INCIDENT, LATENCY])
def test_nothing_private_is_left(format, diagnosis):
    report = render(Redactor().apply(diagnosis), format, verbose=True)
    assert [name for name in ("cp-1", "cp-2", "cp-3", "10.4.0.", "/registry") if name in report] == []


def test_references_still_join_up():
    result = Redactor().apply(INCIDENT)
    root, effect = result.findings[:2]
    assert (root.id, root.member, root.evidence[0].source) == ("wal-corrupt:member-3", "member-3", "member-3.log")
    assert effect.caused_by == result.gate.tripped_by[:1] == (root.id,)
    assert result.members[0].peer_urls == ("https://ip-1:2380",)
    assert "--endpoints=https://ip-1:2379 " in root.remediation[0].command


def test_stand_ins_last_between_calls():
    redactor = Redactor()
    first = redactor.apply(SIMPLE)
    assert redactor.apply(INCIDENT).members[2].name == first.members[0].name == "member-1"
    assert redactor.apply(SIMPLE) == first


@pytest.mark.parametrize("name", ["etcd", "default", "n1", "member", "cluster", "a", "1"])
def test_a_common_name_breaks_no_word(name):
    result = Redactor().apply(renamed(name))
    (finding,) = result.findings
    assert (finding.id, finding.summary) == ("member-removed:member-1", "member-1 was removed from the cluster")
    assert (finding.rule, finding.docs, finding.explanation) == (REMOVED.rule, REMOVED.docs, REMOVED.explanation)
    assert finding.remediation[2].command == REMOVED.remediation[2].command


@pytest.mark.parametrize("name", ["removed", "critical"])
def test_enum_values_and_rule_ids_stay(name):
    result = Redactor().apply(renamed(name))
    assert (result.members[0].state, result.findings[0].severity) == ("removed", "critical")
    assert redacted("explain member-removed", renamed(name)) == "explain member-removed"


def test_names_are_whole_words():
    assert redacted("n1 etcd-n1.log n12 open1", renamed("n1")) == "member-1 etcd-member-1.log n12 open1"
    assert redacted('"name":"etcd" etcd --name etcd', renamed("etcd")) == '"name":"member-1" etcd --name member-1'


def test_aliases_go_and_ids_stay():
    member = replace(SIMPLE.members[0], aliases=("rack7", "91bc3c398fb3c146"))
    assert redacted("rack7 91bc3c398fb3c146", replace(SIMPLE, members=(member,))) == "host-1 91bc3c398fb3c146"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("10.0.0.1:5->10.0.0.12:6, 10.0.0.1.", "ip-1:5->ip-2:6, ip-1."),
        ("https://[fd00:1::2]:2380 from fd00:1::2: refused", "https://[ip-1]:2380 from ip-1: refused"),
        ("2001:db8:0:0:0:0:0:7 and ::ffff:10.1.2.3", "ip-2 and ::ffff:ip-1"),
        ("https://db7.acme.example:2380 lookup db8 on x", "https://host-1:2380 lookup host-2 on x"),
        ("cannot reach etcd-0.etcd.shop.svc.cluster.local.", "cannot reach host-1."),
        (
            "--initial-cluster=ant=http://h1:1,bee=http://h2:1",
            "--initial-cluster=member-2=http://host-1:1,member-1=http://host-2:1",
        ),
        (
            "certificate is valid for localhost, web1, web2, not web3",
            "certificate is valid for localhost, host-1, host-2, not host-3",
        ),
        ('"dns-names":["localhost","web1"]', '"dns-names":["localhost","host-1"]'),
        ('"user-name":"alice" and alice again', '"user-name":"user-1" and user-1 again'),
        (
            "etcd --name ant --x; etcdctl --user bob:<hidden>",
            "etcd --name member-1 --x; etcdctl --user user-1:<hidden>",
        ),
        ("invalid password for user bob", "invalid password for user user-1"),
        ('key:\\"/pay/roll\\" range_end:\\"/pay/rolm\\"', 'key:\\"key-1\\" range_end:\\"key-2\\"'),
        (
            "{range_begin:/pay/roll; range_end:; response_count:1; }",
            "{range_begin:key-1; range_end:; response_count:1; }",
        ),
        ('key:"save" snapshot save', 'key:"key-1" snapshot save'),
        ('key:"/var" in /var/lib', 'key:"key-1" in /var/lib'),
    ],
)
def test_names_known_only_from_the_text(text, expected):
    assert redacted(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "etcd 3.5.16 at 2025-03-09T02:10:00Z, 12:30:45.123, server.go:2042",
        "http://127.0.0.1:2379 http://localhost:2380 0.0.0.0:2379 [::]:2379",
        "https://etcd.io/docs/v3.5/ go.etcd.io/etcd node-role.kubernetes.io/control-plane",
        "Compare --name and the list, and pass --user or a certificate.",
        "--endpoints=https://<address>:2379 --name <name>",
    ],
)
def test_what_names_nobody_stays(text):
    assert redacted(text) == text


def test_the_host_in_a_grpc_target_goes_and_the_pointer_stays():
    assert Redactor().hide("etcd-endpoints://0xc0001/cp1:2379") == "etcd-endpoints://0xc0001/host-1:2379"


@pytest.mark.parametrize(
    ("template", "name"),
    [
        ('header:<ID:1 username:"@@" auth_revision:5 >', "kim@birch.example.nl"),
        ("no route to @@ today", "store.birch.nl"),
        ("no route to @@:2380 today", "store.birchnet"),
        ("no route to @@:2380 today", "store.birch-dc1"),
        ("PUT ?ttl=5&value=@@&prevExist=true", "birch%20value"),
        ('ID:1 Method:"PUT" Path:"@@" ', "/1/service/birch/leader"),
        ('ID:1 Method:"PUT" Val:"@@" ', "birch value"),
        ("GET http://127.0.0.1:2379/v2/keys@@?recursive=true", "/service/birch"),
        ('while trying to verify candidate authority certificate "@@")', "Birch Root CA"),
        ("subject CN=@@,O=system", "Birch Client"),
        ("joining https://discovery.etcd.io/@@ failed", "b17c4b17c4b17c4b17c4b17c4b17c400"),
    ],
)
def test_names_by_shape_or_place(template, name):
    before, after = template.split("@@")
    result = redacted(before + name + after)
    assert result.startswith(before) and re.match(r"(user|host|key)-1", result[len(before) :])
    assert not re.search("(?i)birch|b17c4|example", result)


def test_files_code_and_units_are_no_hosts():
    text = (
        "wal/wal.go:805 n1.log:12 snap.db run.sh etcd.tar.gz etcd@main.service .status.phase bbolt.(*DB).page raft.go:7"
    )
    assert redacted(text) == text
