"""Peer certificates. Namespaces give each member the source address that its certificate names."""

from tests.lab.scenario import REPLACE, scenario
from tests.lab.scenarios.storage import break_wal

OPENSSL = ("namespaces", "openssl", "faketime")
NEW_KEY = ("-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes")


@scenario("cert-expired", absent=("clock-drift", "cert-unknown-authority"), needs=OPENSSL)
def tls_expired(cluster):
    """n3's peer certificate had expired a day before it started."""
    victim = boot_two_with_tls(cluster)
    issue(cluster, victim, days_ago=31)
    return start_and_observe(cluster, victim, "certificate has expired")


@scenario("cert-unknown-authority", absent=("cert-expired", "cert-san-mismatch"), needs=OPENSSL)
def tls_unknown_ca(cluster):
    """n3's peer certificate came from an authority that the others do not trust."""
    victim = boot_two_with_tls(cluster)
    create_authority(cluster, "other-ca")
    issue(cluster, victim, authority="other-ca")
    return start_and_observe(cluster, victim, "unknown authority")


@scenario("cert-san-mismatch", absent=("cert-expired", "cert-unknown-authority", "dns-failure"), needs=OPENSSL)
def tls_wrong_san(cluster):
    """n3's peer certificate named another IP address."""
    victim = boot_two_with_tls(cluster)
    issue(cluster, victim, address=cluster.host.address(99))
    return start_and_observe(cluster, victim, "certificate is valid for")


@scenario("tls-plaintext-mismatch", absent=("cert-expired", "cert-unknown-authority"), needs=OPENSSL)
def tls_plaintext(cluster):
    """n3 advertised an https peer URL but listened on http."""
    victim = boot_two_with_tls(cluster)
    victim.flags["listen_peer_urls"] = victim.peer_url.replace("https:", "http:")
    return start_and_observe(cluster, victim, "does not look like a TLS handshake|HTTP response to HTTPS client")


@scenario("wal-corrupt", absent=("cert-expired", "client-cert-missing"), repair=REPLACE, needs=("openssl", "faketime"))
def corrupt_wal_behind_tls(cluster):
    """A follower has a damaged WAL record, in a cluster that lets in only clients with a certificate."""
    create_authority(cluster, "ca")
    for member in cluster.plan():
        issue(cluster, member)
        member.client_url = member.client_url.replace("http:", "https:")
        member.flags |= {
            "listen_client_urls": member.client_url,
            "advertise_client_urls": member.client_url,
            "cert_file": cluster.host.folder / f"{member.name}.crt",
            "key_file": cluster.host.folder / f"{member.name}.key",
            "trusted_ca_file": cluster.host.folder / "ca.crt",
            "client_cert_auth": "true",
        }
    cluster.client_flags = ("--cacert=ca.crt", "--cert=n1.crt", "--key=n1.key")
    cluster.boot()
    victim = cluster.follower()
    break_wal(cluster, victim)
    return victim


def boot_two_with_tls(cluster):
    """Give three members good certificates, start two, and return the third."""
    n1, n2, n3 = cluster.plan()
    create_authority(cluster, "ca")
    for member in cluster:
        issue(cluster, member)
        peer_url = member.peer_url.replace("http:", "https:")
        member.flags |= {
            "listen_peer_urls": peer_url,
            "initial_advertise_peer_urls": peer_url,
            "peer_cert_file": cluster.host.folder / f"{member.name}.crt",
            "peer_key_file": cluster.host.folder / f"{member.name}.key",
            "peer_trusted_ca_file": cluster.host.folder / "ca.crt",
            "peer_client_cert_auth": "true",
        }
    cluster.boot(n1, n2)
    return n3


def start_and_observe(cluster, victim, reason):
    victim.start(initial_cluster=cluster.initial_cluster())
    cluster["n1"].wait_for(reason)
    victim.wait_for("publish error|failed to publish local member|ready to serve client requests")
    cluster.settle()
    return victim


def create_authority(cluster, name):
    create_certificate(cluster, name, days_ago=100, days=365)


def issue(cluster, member, *, authority="ca", address=None, days_ago=1):
    """Write the member's certificate, valid for 30 days."""
    signer = ("-CA", f"{authority}.crt", "-CAkey", f"{authority}.key")
    extensions = (f"subjectAltName=IP:{address or member.address}", "basicConstraints=CA:FALSE")
    options = [word for extension in extensions for word in ("-addext", extension)]
    create_certificate(cluster, member.name, *signer, *options, days_ago=days_ago, days=30)


def create_certificate(cluster, name, *options, days_ago, days):
    request = ("req", "-x509", *NEW_KEY, "-subj", f"/CN={name}", "-days", days, *options)
    files = ("-keyout", f"{name}.key", "-out", f"{name}.crt")
    cluster.host.run("faketime", "-f", f"-{days_ago}d", "openssl", *request, *files)
