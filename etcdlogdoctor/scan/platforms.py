"""Recognises the platform by the paths and names that etcd and the programs around it log."""

from collections.abc import Collection

from ahocorasick_rs import AhoCorasick

from etcdlogdoctor.diagnosis import Platform
from etcdlogdoctor.formats.record import Record
from etcdlogdoctor.programs import is_etcd_program

# Most specific first: Cluster API runs kubeadm, and any of them may run under systemd or Docker.
_SIGNS: dict[Platform, tuple[str, ...]] = {
    "talos": ("/system/secrets/etcd/", "[talos]", "service[etcd](", "Containerd(etcd)"),
    "openshift": ("/etc/kubernetes/static-pod-certs/", "etcd-all-certs", "openshift-etcd"),
    "rke2": ("/var/lib/rancher/rke2/", "<rke2"),
    "k3s": ("/var/lib/rancher/k3s/", "<k3s"),
    "kubeblocks": ("/var/run/etcd/default.etcd", "/var/run/etcd/etcd.conf", "PEER_FQDNS", "apps.kubeblocks.io"),
    "bitnami": ("/bitnami/etcd", "Bitnami etcd container", "INFO  ==> ", "WARN  ==> ", "ERROR ==> "),
    "cluster-api": ('"kubeadmcontrolplane"', "controlplane.cluster.x-k8s.io", "KubeadmControlPlane"),
    "kubeadm": ("/etc/kubernetes/pki/etcd/", "control-plane-join/etcd", "error execution phase"),
    "systemd": ("etcd.service", "<etcd under a host>"),
    "docker": ("/etcd-data", "<docker>"),
}
_PLATFORM_OF = [platform for platform, signs in _SIGNS.items() for _ in signs]
_SEARCH = AhoCorasick([sign for signs in _SIGNS.values() for sign in signs])
_HOSTED: frozenset[Platform] = frozenset({"systemd", "docker"})


def platform_signs(record: Record, text: str) -> set[str]:
    carrier = f"<{record.program}><{record.via}>"
    if record.via == "host" and record.speaker == "etcd" and is_etcd_program(record.program):
        carrier += "<etcd under a host>"
    head = record.raw[:40] if record.speaker == "supervisor" else ""
    text = f"{carrier}{head}{record.fields.get('args', '')}".encode(errors="replace").decode() + text
    signs: set[str] = {_PLATFORM_OF[match[0]] for match in _SEARCH.find_matches_as_indexes(text, overlapping=True)}
    return signs | {"pod"} if record.via == "pod" else signs


def platform_of(signs: Collection[str]) -> Platform:
    found = (platform for platform in _SIGNS if platform in signs and not (platform in _HOSTED and "pod" in signs))
    return next(found, "generic")
