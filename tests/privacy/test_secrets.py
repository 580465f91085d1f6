import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from etcdlogdoctor import analyze
from etcdlogdoctor.privacy import hide_secrets, without_secrets
from etcdlogdoctor.privacy.strings import map_strings
from etcdlogdoctor.reports import FORMATS, render
from tests.formats.kit import zap
from tests.reports.examples import EXAMPLES, INCIDENT, SIMPLE

JWT = "eyJhbGciOiJSUzI1NiJ9.eyJ1c2VybmFtZSI6InJvb3QifQ.c2ln-bmF0_dXJl"
SECRETS = [
    ('{"msg":"invalid auth token","token":"@@"}', "abc.12"),
    ('{"token": "@@', "cut off here"),
    ("auth: invalid auth token: @@", "abc.12"),
    ("auth: invalid jwt token: @@", "garbage"),
    ("auth: deleting token @@ for user root", "qWeRtYuIoPaSdFgH.118"),
    ("auth: authorized root, token is @@", "abc.12"),
    ('authenticate:<name:root simple_token:"@@" >', "qWeRtYuIoPaSdFgH"),
    ("authenticate:<name:root simple_token:@@", "qWeRtYuIoPaSdFgH"),
    ("refused @@ twice", JWT),
    ("Authorization: Bearer @@", "opaque"),
    ('"authorization":"Basic @@"', "cm9vdDpwdw=="),
    ("joining with @@ failed", "K10" + "ab12" * 16 + "::server:hunter2"),
    ("bootstrap token @@ has expired", "9a08jv.c0izixklcxtmnze7"),
    ("kubeadm join --token @@ --v=5", "abcdef.0123456789abcdef"),
    ("kubeadm join --certificate-key @@", "f8902e114ef1"),
    ("k3s server --agent-token=@@ --debug", "plain"),
    ("K3S_TOKEN=@@ k3s server", "plain"),
    ("etcdctl --user root:@@ member list", "p:w@1"),
    ("etcdctl --user='root:@@' member list", "two words"),
    ("etcdctl --user root:'@@' member list", "two words"),
    ("etcdctl -u root:@@ get x", "pw"),
    ('["etcdctl","--user","root:@@","get"]', "pw"),
    ('["etcdctl","--password","@@","get"]', "pw"),
    ("etcdctl --password @@ get x", "hunter"),
    ("etcdctl --new-user-password='@@'", "two words"),
    ('auth_user_add:<name:"app" password:"@@" >', 'a\\"b'),
    ('hashedPassword:"@@"', "$2a$10$abcdef"),
    ('"variable-name":"ETCD_ROOT_PASSWORD","variable-value":"@@"}', "two words"),
    ('"variable-name":"ETCDCTL_USER","variable-value":"root:@@"}', "pw"),
    ("pkg/flags: unrecognized environment variable ETCD_ROOT_PASSWORD=@@", "hunter2"),
    ('{"environment-variable":"ETCD_ROOT_PASSWORD=@@"}', "hunter2"),
    ('{"environment-variable":"ETCD_ROOT_PASSWORD=@@"}', "two words"),
    ("dial https://@@@10.0.0.1:2379 failed", "root:p@ss"),
    ("dial https://@@@10.0.0.1:2379 failed", "root:p/ss"),
    ("dial https://@@@10.0.0.1:2379 failed", "root:p,ss"),
    ("dial https://@@@10.0.0.1:2379 failed", "root:12/ss"),
    ("dial https://@@@10.0.0.1:2379 failed", "root:p/s,s"),
    ("dial https://@@", "root:cutHe"),
    ("etcdctl --username root:@@ ls", "pw"),
    ("etcdctl user add root:@@", "pw"),
    ("login failed for client_secret=@@ today", "s3cr3t"),
    ("login failed for api_key=@@ today", "k3y"),
    ("login failed for user=root;pwd=@@ today", "k3y"),
    ("login failed for --auth root:@@ today", "k3y"),
    ("GET https://bucket.example/db?X-Amz-Signature=@@ failed", "5d41402abc"),
    ("GET https://bucket.example/db?sv=1&sig=@@&se=2 failed", "5d41402abc"),
    ("--datastore-endpoint=mysql://@@@tcp(db:3306)/k3s", "k3s:pw"),
    ("-----BEGIN EC PRIVATE KEY-----@@-----END", "MHcCAQEEI" * 8),
]
HARMLESS = [
    "invalid auth token",
    "etcdserver: authentication failed, invalid user ID or password",
    "simple token is not cryptographically signed",
    "failed to parse jwt token: Token is expired",
    "invalid auth token: rpc error: code = Unauthenticated",
    "invalid password for user root",
    "With authentication on, add --user root:PASSWORD.",
    "Pass --token to the agent, or a Bearer token to the API.",
    "etcdctl --user root:<password> --password=<the password> --token <join-token>",
    'etcdctl --user "root:$ETCD_ROOT_PASSWORD" --password=${PW} --token $(cat /run/token)',
    "etcdctl --user root:$ETCD_ROOT_PASSWORD member list",
    "--key=/etc/etcd/server.key --token-file /var/lib/rancher/k3s/server/token",
    "Keep the token: /var/lib/rancher/k3s/server/token",
    "etcd --initial-cluster-token=etcd-7f3 --auth-token=simple",
    '{"initial-cluster-token":"etcd-cluster","token":"","token-type":"simple"}',
    "docker run --user 1001:1001 etcd; journalctl -u etcd --since 10:00",
    "--endpoints=https://HOST:PORT",
    "https://10.0.0.1:2379/health,https://oak:2379,v3@v3.5.9/x.go, ask admin@example.com",
    "kubectl create secret generic etcd-certs; etcdctl user add root",
    "mv member broken.8e9e05c52164694d",
    "a=https://10.0.0.1:2380,b=https://[fd00::2]:2380 go.etcd.io/etcd/server/v3@v3.5.9/x.go",
]


def escaped(text, depth):
    for _ in range(depth):
        text = json.dumps(text)[1:-1]
    return text


@pytest.mark.parametrize("depth", [0, 1, 2])
@pytest.mark.parametrize(("template", "secret"), SECRETS)
def test_the_secret_goes_and_the_rest_stays(template, secret, depth):
    hidden = escaped(template.replace("@@", "<hidden>", 1), depth)
    assert hide_secrets(escaped(template.replace("@@", secret, 1), depth)) == hidden
    assert hide_secrets(hidden) == hidden


@pytest.mark.parametrize("text", HARMLESS)
def test_what_is_no_secret_stays(text):
    assert hide_secrets(text) == text


@given(st.text(), st.integers(0, 2))
def test_any_quoted_password_goes(password, depth):
    record = escaped(json.dumps({"password": f"Zq{password}Zq", "n": 1}), depth)
    assert "Zq" not in hide_secrets(record)


@pytest.mark.parametrize(
    "unit", ["a", "\\", "-", " ", "://", "://a:", "token:", "token: a ", '--user "', "eyJ", "password=<", "token=$("]
)
def test_long_repetitive_text_is_got_through(unit):
    assert hide_secrets("key " + unit * 20_000 + "\n--token abc1").endswith("--token <hidden>")


@pytest.mark.parametrize("format", FORMATS)
def test_no_field_keeps_a_secret(format):
    leaky = map_strings(INCIDENT, lambda text, _: f"{text} password=hunter2")
    assert "hunter2" not in render(without_secrets(leaky), format, verbose=True)


@pytest.mark.parametrize("level", ["warn", "fatal"])
def test_a_password_goes_wherever_its_message_is_clipped(level):
    url = "https://root:Zq,ZqZqZqZqZqZqZqZq@db.example:2379"
    log = "\n".join(zap("odd", level=level, error=f"{'b' * length} {url} c") for length in range(200, 320, 7))
    assert "Zq" not in render(analyze(log.encode()), "json")


def test_a_diagnosis_without_secrets_is_unchanged():
    assert all(
        without_secrets(diagnosis) == diagnosis for diagnosis in [*EXAMPLES.values(), replace(SIMPLE, findings=())]
    )
