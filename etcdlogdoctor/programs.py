"""What the name of a pod, a container or a unit says about its lines. Paths, headings and prefixes give such names."""

import re
from collections.abc import Iterable
from functools import lru_cache

from etcdlogdoctor.patterns import lazy

# OpenShift runs these beside each member. They poll it, and fail by design whenever it starts or is replaced.
_SIDECAR = lazy(r"etcd-(?:metrics|readyz|rev|health-monitor)")
# Jobs and tools that are named after etcd, and only work on it.
_NAMESAKES = (
    r"operator|guard|druid|dashboard|keeper|browser|exporter|metrics|backup|snapshot|defrag|compact|renew|cleanup|cron"
    r"|health-?check|pre-upgrade|etcd-init\b|ensure-env-vars|resources-copy"
)
_NAMESAKE = lazy(_NAMESAKES)
_ETCD = lazy(rf"(?!.*(?:manager|ctl|utl|{_NAMESAKES})).*etcd")
# These pass on what etcd writes under their own name.
_HOST = lazy(
    r"|(?:ba|\S*\.)?sh|docker(?!d$)\S*|podman|journal|rkt|[0-9a-f]{12}"
    r"|(?!python|php|perl|ruby|apache)\S*\d"
)
# An API server is etcd's client; the containers beside it and its operator are only its own.
_ABOUT_ETCD = lazy(r"etcd|apiserver$|kubeadm|patroni|vcluster")
_BYSTANDER = lazy(
    r"etcd-(?:quorum-)?guard|kube-apiserver-guard|(?:installer|revision-pruner)-\d"
    r"|(?:rke2-)?(?:coredns|kube-proxy|kube-scheduler|(?:kube|cloud)-controller-manager|metrics-server"
    r"|kindnet|(?:kube-)?flannel|calico|canal|ingress-nginx|traefik|helm-install|local-path-provisioner)(?!.*etcd)"
)
_PLATFORM_NAMESPACE = lazy(r"kube-|openshift-|cattle-")

_embedding = "(?!)"  # the programs that run etcd inside them, as alternatives of a pattern


def set_embedding_programs(names: Iterable[str]) -> None:
    """The platforms' files name them. It holds for the whole process, since every parser asks."""
    global _embedding
    _embedding = "|".join(map(re.escape, names)) or "(?!)"
    may_host_etcd.cache_clear()


def embeds_etcd(program: str) -> bool:
    return re.fullmatch(rf"(?:{_embedding})(?:[-._]\S*)?", program) is not None


@lru_cache(maxsize=256)
def is_sidecar(program: str) -> bool:
    return _SIDECAR.fullmatch(program) is not None


def lends_etcds_name(program: str) -> bool:
    """Whether all of its lines are about etcd, also those that do not name it."""
    return "etcd" in program


def is_namesake(name: str) -> bool:
    return "etcd" in name and _NAMESAKE.search(name) is not None


@lru_cache(maxsize=256)
def is_etcd_program(program: str) -> bool:
    return _ETCD.match(program) is not None and not is_sidecar(program)


@lru_cache(maxsize=256)
def may_host_etcd(program: str) -> bool:
    return is_etcd_program(program) or embeds_etcd(program) or _HOST.fullmatch(program) is not None


def is_named_for_etcd(namespace: str, pod: str, container: str) -> bool:
    """Whether the names are those of etcd, of a client or of a supervisor."""
    names = f"{namespace}/{pod}/{container}"
    # A distribution's add-ons bear its name too, as rke2-multus does.
    return bool(_ABOUT_ETCD.search(names) or re.search(rf"(?:{_embedding})(?:-server|(?!-))", names))


def is_bystander(namespace: str, pod: str, container: str) -> bool:
    """Whether it surely hears of etcd only through the API server. Any pod of a user's could be or use an etcd."""
    if container != "etcd" and _BYSTANDER.match(pod):
        return True
    if not container and pod.startswith("kube-apiserver"):
        return False
    return bool(_PLATFORM_NAMESPACE.match(namespace)) and not is_named_for_etcd(namespace, pod, container)
