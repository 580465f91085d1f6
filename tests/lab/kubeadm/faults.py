"""Faults of a kubeadm control plane. Each returns the nodes whose logs the operator can get."""

import time
from itertools import count

from tests.lab.machines import NETWORK
from tests.lab.scenarios.storage import overwrite
from tests.lab.waiting import wait_for_success, wait_until

OBJECT = "precious"
UNDONE = "undone"  # an object that a restore takes out of etcd
PKI = "/etc/kubernetes/pki"


def damaged_member(plane):
    _damage_wal(plane["cp2"])
    return list(plane)


def removed_member(plane):
    wait_for_success(lambda: plane.etcdctl(f"member remove {plane['cp3'].ids[0]}"), "the removal", interval=2)
    time.sleep(20)
    return list(plane)


def two_nodes_dead(plane):
    """Dials to them time out. When the repair begins they are reachable again, but their etcd cannot start."""
    plane.switch("ip link set cp2 down && ip link set cp3 down")
    for name in ("cp2", "cp3"):
        _damage_wal(plane[name])
    time.sleep(20)
    plane.switch("ip link set cp2 up && ip link set cp3 up")
    return [plane["cp1"]]


def forced_start(plane):
    edit = r"sed 's|^\( *- \)--name=.*|&\n\1--force-new-cluster|' /etc/kubernetes/manifests/etcd.yaml"
    plane["cp3"].run(
        f"{edit} > /etc/kubernetes/forced && mv /etc/kubernetes/forced /etc/kubernetes/manifests/etcd.yaml"
    )
    _wait_for(plane["cp1"], "permanently removed", timeout=180)
    return list(plane)


def quota_of_history(plane):
    _fill(plane, lambda _: "create secret generic bulk --from-file=/root/bulk && kubectl delete secret bulk")
    return list(plane)


def quota_of_live_objects(plane):
    _fill(plane, lambda number: f"create secret generic bulk-{number} --from-file=/root/bulk")
    return list(plane)


def expired_api_server_certificate(plane):
    _expire(plane["cp1"], "apiserver-etcd-client.crt")
    _kill(plane["cp1"], "kube-apiserver")
    time.sleep(30)
    return list(plane)


def expired_peer_certificate(plane):
    _expire(plane["cp2"], "etcd/peer.crt")
    _kill(plane["cp2"], "etcd")  # connections that are open outlive the certificate
    _wait_for(plane["cp1"], "certificate has expired")
    return list(plane)


def restore_under_the_api_server(plane):
    """Every member goes back to an old snapshot, with no revision bump. The API server keeps its newer cache."""
    plane.etcdctl(f"snapshot save {plane.folder}/old.db")
    _restore_all(plane, "--bump-revision=1000000 --mark-compacted")  # stands in for weeks of writes
    wait_for_success(lambda: plane.kubectl(f"create configmap {UNDONE}"), "the API server", timeout=240, interval=2)
    wait_until(lambda: UNDONE in plane.cached_config_maps(), "the API server's cache", interval=2)
    _restore_all(plane)
    # It notices when it compares its cache with etcd, every five minutes.
    _wait_for(plane["cp1"], "future revision", pod="kube-apiserver", timeout=420)
    assert UNDONE in plane.cached_config_maps()
    return list(plane)


def changed_address(plane):
    plane["cp2"].take_address(f"{NETWORK}.22")
    _kill(plane["cp2"], "etcd")
    _wait_for(plane["cp2"], "cannot assign requested address")
    return list(plane)


def _restore_all(plane, flags=""):
    """The manifests stay, since a kubelet can take minutes to create a pod while its API server hangs."""
    members = ",".join(f"{node.name}={node.peer_url}" for node in plane)
    for node in plane:
        identity = f"--name={node.name} --initial-advertise-peer-urls={node.peer_url} --initial-cluster={members}"
        node.run(f"etcdutl snapshot restore {plane.folder}/old.db --data-dir=/var/lib/restored {identity} {flags}")
    for node in plane:
        _kill(node, "etcd", "STOP")
        node.run("cd /var/lib && rm -r etcd/member && mv restored/member etcd/")
    for node in plane:
        _kill(node, "etcd")


def _damage_wal(node):
    wal = min(node.data_dir.glob("member/wal/*.wal"))
    overwrite(wal, wal.read_bytes().index(OBJECT.encode()), b"?" * 8)
    _kill(node, "etcd")
    _wait_for(node, "crc mismatch")


def _fill(plane, request):
    plane["cp1"].run("head -c 500000 /dev/urandom > /root/bulk")
    numbers = count()

    def is_refused():
        return "database space exceeded" in plane.kubectl(request(next(numbers)), check=False).stderr

    wait_until(is_refused, "the quota to fill", timeout=300)


def _expire(node, file):
    """Signs the same certificate again, with an end date of yesterday."""
    request = (
        f"openssl x509 -x509toreq -in {PKI}/{file} -key {PKI}/{file.removesuffix('.crt')}.key -copy_extensions copy"
    )
    sign = f"openssl x509 -req -CA {PKI}/etcd/ca.crt -CAkey {PKI}/etcd/ca.key -days -1 -copy_extensions copy"
    node.run(f"{request} -out /root/request.pem && {sign} -in /root/request.pem -out {PKI}/{file}")


def _kill(node, container, signal="KILL"):
    """If that ends it, the kubelet starts it again."""
    chosen = f"""ctr -n k8s.io containers list --quiet 'labels."io.kubernetes.container.name"=={container}'"""
    node.run(f"for id in $({chosen}); do ctr -n k8s.io tasks kill --signal {signal} $id; done", check=False)


def _wait_for(node, text, pod="etcd", timeout=90):
    def is_logged():
        return any(text in log.read_text() for log in node.logs(pod))

    wait_until(is_logged, f"{node.name} to log {text!r}", timeout=timeout, interval=1)
    time.sleep(10)
