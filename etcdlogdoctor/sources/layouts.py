"""What a path says about a log: whose it is, and whether it can matter. When in doubt, it is read."""

import re
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from etcdlogdoctor.patterns import lazy
from etcdlogdoctor.programs import is_bystander, is_named_for_etcd, is_sidecar
from etcdlogdoctor.sources import limits

UNRELATED_POD = "the log of an unrelated pod"

_NAME = r"[^/]+"
_PREVIOUS = r"(?:-previous|-exited)?"
_RANCHER = rf"(?:(?P<node>{_NAME})-\d{{4}}-\d\d-\d\d_\d\d_\d\d_\d\d/)?"
_TALOS_NODE = r"(?P<node>\d+\.\d+\.\d+\.\d+)"
_KIND_NODE = rf"(?P<node>{_NAME}-(?:control-plane|worker)\d*)"
_SOS = r"/sosreport-[^/]*\d{4}-?\d\d-?\d\d[^/]*(?<!\.xz)(?<!\.gz)(?<!\.zip)"  # the folder, not its archive
_UNIT = r"(?P<unit>etcd|k3s|k3s-agent|rke2-server|rke2-agent|kubelet|kube-apiserver|containerd|crio|docker)"

# Each pattern matches the end of a path that has lost its suffixes for rotation and compression. The first one wins.
_LAYOUTS = [
    lazy(f"/{pattern}$")
    for pattern in (
        # must-gather, oc adm inspect
        rf"namespaces/(?P<namespace>{_NAME})/pods/(?P<pod>{_NAME})/(?P<container>{_NAME})/{_NAME}/logs/.+",
        r"host_service_logs/[^/]+/(?P<unit>[^/]+)_service\.log",
        rf"nodes/(?P<node>{_NAME})/{_NAME}_logs_{_UNIT}",
        # /var/log/pods, also as kind, sos and Rancher copy it
        r"(?P<namespace>[a-z0-9-]+)_(?P<pod>[a-z0-9.-]+)_[0-9a-f-]{32,36}/(?P<container>[a-z0-9-]+)/\d+\.log",
        rf"pod(?:log)?s/(?P<namespace>[^/_]+)_(?P<pod>[^/_]+)_[^/_]+/(?P<container>{_NAME})/\d+\.log",
        # /var/log/containers
        r"(?P<pod>[^/_]+)_(?P<namespace>[^/_]+)_(?P<container>[^/_]+)-[0-9a-f]{64}\.log",
        # troubleshoot.sh
        rf"cluster-resources/pods/logs/(?P<namespace>{_NAME})/(?P<pod>{_NAME})/(?P<container>{_NAME}?){_PREVIOUS}\.log",
        rf"host-collectors/journald/{_UNIT}\.txt",
        # talosctl support
        rf"(?P<node>{_NAME})/service-logs/(?P<unit>{_NAME})\.log",
        rf"(?P<node>{_NAME})/kubernetes-logs/{_NAME}/(?P<unit>etcd|kube-apiserver){_PREVIOUS}\.log",
        rf"kubernetes-logs/(?P<namespace>{_NAME})/(?P<pod>{_NAME}?){_PREVIOUS}\.log",
        # the same from an older talosctl, with no folders for the two kinds
        rf"{_TALOS_NODE}/(?P<unit>etcd|machined|kubelet|cri|containerd|apid|trustd|udevd)\.log",
        rf"{_TALOS_NODE}/(?P<namespace>kube-system)/(?P<pod>{_NAME}?){_PREVIOUS}\.log",
        rf"(?P<node>{_NAME})/(?P<unit>controller-runtime)\.log",
        rf"(?:{_TALOS_NODE}|support[^/]*\.zip/(?P<host>{_NAME}))/(?P<unit>dmesg)\.log",
        # support-bundle-kit, as Harvester and Longhorn use it
        rf"supportbundle[^/]*/logs/(?P<namespace>{_NAME})/(?P<pod>{_NAME})/(?P<container>{_NAME})\.log",
        rf"logs/(?P<namespace>[a-z-]+-system)/(?P<pod>{_NAME})/(?P<container>{_NAME})\.log",
        rf"nodes/(?P<node>{_NAME}?)(?:\.zip)?/(?P=node)/logs/(?P<unit>{_NAME}?)(?:-service)?\.log",
        # kind export logs
        rf"{_KIND_NODE}/(?:{_UNIT}|journal|serial)\.log",
        # kubectl cluster-info dump
        rf"kube-system/(?P<pod>{_NAME})/logs\.txt",
        # Rancher's collector
        rf"podlogs/kube-system-(?P<pod>{_NAME}?){_PREVIOUS}",
        rf"{_RANCHER}(?:journald|{_NAME}/containerlogs){_PREVIOUS}/{_UNIT}{_PREVIOUS}",
        # sos
        rf"sos_commands/{_NAME}/journalctl_[^/]*--unit_{_UNIT}(?:\.service)?",
    )
]

# A folder is passed over whole, so a pattern that matches one must hold for all that is in it.
_NO_LOG_ABOUT_ETCD = (
    # must-gather
    r"/cluster-scoped-resources/(?!(?:config\.openshift\.io/(?:clusteroperators/(?:etcd\.yaml)?)?)?$)",
    r"/(?:insights-data|network_logs|ingress_controllers|pod_network_connectivity_check)/",
    r"/monitoring/(?:(?:prometheus|alertmanager)/.*|alerts?)\.(?:json|stderr)$|/(?:must-)?gather(?:-debug)?\.logs$",
    r"/api_priority_and_fairness/|/static-pods/kube-apiserver/|/nodes/[^/]+/sysinfo\.(?:tgz|log)$",
    r"/host_service_logs/[^/]+/(?!kubelet|crio|etcd)[^/]+$",
    # troubleshoot.sh
    r"/cluster-resources/(?!pods/[^/]+$).*\.json$",
    # talosctl support
    r"/service-logs/(?:(?!etcd\.)[^/]+\.state|(?:apid|trustd|udevd|syslogd|auditd|dashboard|registryd|ext-(?!.*etcd)[^/]*)\.log)$",
    r"/dns-resolve-cache\.log$|/\d+\.\d+\.\d+\.\d+/(?:mounts|processes|devices|io|summary|(?!etcd\.)[^/]+\.state)$",
    # support-bundle-kit
    r"/nodes/[^/]+/[^/]+/(?:configs|scc)/|/bundleGenerationError\.log$",
    # sos
    rf"{_SOS}/(?!var/|sos_commands/|sos_strings/|sosreport-)[^/]",
    rf"{_SOS}/var/(?:lib/(?!rancher|etcd|docker)[^/]+|log/(?:apt|anaconda|installer|sa))/",
    r"/sos_commands/(?!etcd|logs/|kernel/(?:dmesg|$)|kube|openshift|microshift|crio|containerd|docker|podman)[^/]+/",
    r"/sos_commands/(?!etcd|logs/|kernel/)(?!.*(?:logs|journalctl)).*[^/]$",
    # Rancher's collector
    r"_\d\d_\d\d_\d\d/(?:networking/|systeminfo/(?!dmesg)[^/]+$|[^/]+/podlogs/(?:cattle|calico|tigera)-(?!.*etcd))",
)
_SETTINGS_AND_KEYS = "ya?ml|toml|conf|crt|key|pem|csr|kubeconfig"
_RESOURCES = (
    r"(?:^|[/\\!])(?:(?<!/core/)(?:[\w.-]*[-_.])?pods?(?:[-_.][\w.-]*)?\.(?:json|ya?ml)"
    r"|pods/etcd-[^/]+/etcd-[^/]+\.yaml|cluster-resources/pods/[^/]+\.json|clusteroperators/etcd\.yaml"
    r"|etcd(?:members|specs)\.etcd\.talos\.dev\.yaml)$"
)
_ETCDS_OWN = "|".join(
    (
        r"/(?:manifests/etcd\.yaml|etcd\.conf(?:\.ya?ml)?)$",
        r"/supportbundle[^/]*/metadata\.yaml$",
        _RESOURCES,
    )
)
# Neither a key, nor a copy that was set aside, nor one of the many others on a Kubernetes node.
_ETCDS_CERTIFICATE = (
    r"(?=.*\.(?:crt|pem)$)"
    r"(?!.*(?:key[^/]*|\b(?:old|bak|backups?|expired)\b[^/]*(?:/[^/]+){0,2})$)"
    r"(?:.*(?:etcd[^/]*(?:/[^/]+){0,2}|/[a-z-]*(?:cert|ca)-file)"
    r"|(?!.*/(?:kubernetes|kubelet|rancher|docker|ssl|pki|\.?minikube)/).*\b(?:peer|server|member|ca)\b[^/]*)"
    r"\.(?:crt|pem)$"
)
_WANTED = rf"(?:.[^/\\!]*+)*?(?:{_ETCDS_OWN})|{_ETCDS_CERTIFICATE}"
_IRRELEVANT = {
    reason: lazy(pattern)
    for reason, pattern in {
        "etcd's data, not a log": r"/member/(?:wal|snap)/|\.(?:db|wal|snap)$",
        "a temporary file": r"\.(?:tmp|swp)$",
        "configuration or a key, not a log": rf"^(?=.*\.(?:{_SETTINGS_AND_KEYS})$)(?!{_WANTED})",
        "an audit log": r"/audit_logs/|/log/audit/|/log/(?:kube|openshift|oauth)-apiserver/audit",
        "a collector's own errors": r"-logs-errors\.log$",
        "not a log": (
            r"/(?:\.git|__MACOSX)/|/\._[^/]*$|/log/(?:[bw]tmp|lastlog)|/\.\w+_history$"
            r"|\.(?:png|jpe?g|gif|svg|css|js|dot|go|py)$"
        ),
        "a part of the bundle that holds no log about etcd": "|".join(_NO_LOG_ABOUT_ETCD),
    }.items()
}

_STATIC_POD = lazy(r"(etcd|kube-apiserver)(?:-|$)(?!operator|backup|defrag|snapshot)")

_COMPRESSION = r"(?:\.(?:gz|bz2|xz|zstd?))*$"
_ROTATION = lazy(
    rf"(?:(?<=\.log)|(?<=/syslog)|(?<=/messages))(?:\.\d+|[.-]\d{{4}}-?\d\d-?\d\d(?:-?\d+)?){_COMPRESSION}"
    rf"|-\d{{4}}-\d\d-\d\dT\d\d-\d\d-\d\d\.\d{{3}}(?=\.log{_COMPRESSION})"  # by etcd's --enable-log-rotation
    rf"|{_COMPRESSION}"
)
_ROTATED_ENDS = (*"0123456789", ".log", ".gz", ".bz2", ".xz", ".zst", ".zstd")


class Place(Struct, frozen=True):
    origin: str | None = None
    program: str | None = None
    irrelevant: str | None = None  # the reason to skip it, unless the user named it
    doubtful: bool = False  # nothing in the pod's names speaks of etcd, but it could run one all the same


@lru_cache(maxsize=1)  # each path is asked about several times in a row
def place_of(path: str) -> Place:
    """`path` has forward slashes, and ends in one for a folder."""
    irrelevant = _irrelevance_of(path)
    path = "/" + unrotated(path[-limits.PATH_CHARACTERS :])
    match = next(filter(None, (layout.search(path) for layout in _LAYOUTS)), None)
    if not match or path.endswith("/"):
        return Place(irrelevant=irrelevant)
    parts = match.groupdict()
    if not (pod := parts.get("pod")):
        return Place(parts.get("node") or parts.get("host"), parts.get("unit"), irrelevant)
    place = _pod_place(parts.get("namespace", ""), pod, parts.get("container"))
    return replace(place, irrelevant=irrelevant or place.irrelevant)


def is_named_for_a_resource(path: str) -> bool:
    """Of those that say how etcd stands."""
    return path.endswith((".json", ".yaml", ".yml")) and re.search(_RESOURCES, path.replace("\\", "/")) is not None


def reason_to_skip(path: str) -> str | None:
    """The same as its place gives, but sooner for most files of a bundle."""
    return _irrelevance_of(path) or place_of(path).irrelevant


@lru_cache(maxsize=1)
def _irrelevance_of(path: str) -> str | None:
    path = "/" + unrotated(path[-limits.PATH_CHARACTERS :])
    return next((reason for reason, pattern in _IRRELEVANT.items() if pattern.search(path)), None)


def unrotated(path: str) -> str:
    """The path that a rotated or compressed log had while it was written."""
    name = max(0, path.rfind("/"))
    return path[:name] + _ROTATION.sub("", path[name:]) if path.endswith(_ROTATED_ENDS) else path


def _pod_place(namespace: str, pod: str, container: str | None) -> Place:
    if container and is_sidecar(container):
        return Place(pod, container, "the log of a container that only polls etcd")
    if is_bystander(namespace, pod, container or ""):
        return Place(pod, container, UNRELATED_POD)
    if container is None:  # the file holds all of the pod's containers
        static = _STATIC_POD.match(pod)
        return Place(pod, static[1] if static else None)
    return Place(pod, container, doubtful=not is_named_for_etcd(namespace, pod, container))
