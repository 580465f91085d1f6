"""What the name of a container, a unit or a program says about its lines. Paths and prefixes both give such names."""

import re
from functools import lru_cache

# OpenShift runs these beside each member. They poll it, and fail by design whenever it starts or is replaced.
_SIDECAR = re.compile(r"etcd-(?:metrics|readyz|rev|health-monitor)")
_ETCD = re.compile(
    r"(?!.*(?:operator|guard|manager|backup|ctl|utl|metrics|druid|defrag|dashboard|keeper|exporter"
    r"|ensure-env-vars|resources-copy)).*etcd"
)
# These pass on what etcd writes under their own name.
_HOST = re.compile(
    r"|(?:ba|\S*\.)?sh|docker(?!d$)\S*|podman|journal|rkt|k3s\S*|rke2\S*|k0s|[0-9a-f]{12}"
    r"|(?!python|php|perl|ruby|apache)\S*\d"
)


@lru_cache(maxsize=256)
def is_sidecar(program: str) -> bool:
    return _SIDECAR.fullmatch(program) is not None


@lru_cache(maxsize=256)
def is_etcd_program(program: str) -> bool:
    return _ETCD.match(program) is not None and not is_sidecar(program)


@lru_cache(maxsize=256)
def may_host_etcd(program: str) -> bool:
    return is_etcd_program(program) or _HOST.fullmatch(program) is not None
