"""Who is speaking: etcd, a client of it, a program that names it, or somebody else."""

from collections.abc import Mapping
from functools import lru_cache

from etcdlogdoctor.formats.record import Speaker
from etcdlogdoctor.patterns import lazy
from etcdlogdoctor.programs import embeds_etcd, is_etcd_program, lends_etcds_name, may_host_etcd

# Folders of etcd's source, as zap's caller shows them. Those with common names are listed with their files.
_SERVER_CALLER = lazy(
    r"(?:^|/)(?:(?:etcd(?:server|main|http)|embed|rafthttp|raft|membership|mvcc|wal|snap|traceutil|fileutil|netutil"
    r"|osutil|v[23](?:rpc|alarm|compactor|discovery|http|auth|store|stats)|grpcproxy|tcpproxy|httpproxy|cindex|txn"
    r"|zapgrpc|grpclog|confchange|bbolt@[^/]*"
    r"|(?:v3@[^/]*|\[email.protected\])(?=/(?:raft|node|log|rawnode)))/\w+"
    r"|api/capability|apply/\w+|auth/(?:jwt|range_perm_cache|simple_token|store)|backend/(?:backend|batch_tx|verify)"
    r"|flags/(?:flag|ignored)|lease/lessor|read/read|schedule/schedule|featuregate/feature_gate|verify/verify"
    r"|schema/(?:actions|alarm|auth\w*|confstate|membership|migration|schema)|storage/(?:backend|quota|util)"
    r"|transport/listener\w*|version/(?:downgrade|monitor))\.go"
)
_COMMON_CALLER = lazy(r"(?:wal|snap|auth|apply|txn|read|fileutil|membership|storage|backend|transport)/")
_CLIENT_CALLER = lazy(r"retry_interceptor\.go|clientv3/|^v3[@/]|v3_snapshot\.go|etcd[uc]tl/")
_SERVER_FIELDS = frozenset({"local-member-id", "remote-peer-id", "expected-duration", "etcd-version", "data-dir"})
_SERVER_FIELDS |= {"remote-member-id", "server-name"}
_SERVER_PACKAGE = lazy(
    r"etcdmain|etcdserver|embed|raft|rafthttp|wal|snap|mvcc|auth|lease|pkg|compactor|discovery|membership|api|store"
    r"|v[23]\w+|etcdhttp|traceutil|fileutil|osutil|netutil|flags|proxy|storage|stats|transport"
)
# Kubernetes has secrets, volumes and containers named etcd-client and etcdctl, which say nothing of the kind.
# They are sought in lower case, and each begins with a literal, which is twenty times as fast as one pattern for all.
_CLIENT_SIGNS = [
    lazy(pattern)
    for pattern in (
        r"etcd(?:server[:p]|-endpoints:|exception| client|-client(?:\.crt|\.key|\t))",
        r"2379(?:(?<=:2379)|(?<=port[ =]2379))\b",
        r"etcd(?<!\wetcd)(?:ctl(?![\w/\"\\,-])|\w{0,4}\.[\w.]{0,60}(?:error|xception)|v3\.go"
        r"| (?:watch|endpoint|server|request))",
        r" etcd(?:(?<=\bfrom etcd)|(?<=\bto etcd)|(?<=\bwith etcd))\b(?![-_]|\.\w)",
        r"logger\W{1,6}etcd-client",
        r"clientv3",
        r"retrying of unary invoker",
        r"is unhealthy: failed",
    )
]
# Whoever names etcd beside a network error has called it, unless the line names what was called instead.
_ETCD_AS_A_WORD = lazy(r"etcd(?<![^ \['(]etcd)(?<!container etcd)(?=[ \]:,)']|\.?$|\" )")
_NETWORK_ERRORS = ("deadline exceeded", "connection refused", "no route to host", "i/o timeout", "no such host")
_TLS_ERRORS = ("x509: ", "tls: ")
_ANOTHER_CALLEE = lazy(
    r"image|sandbox|containerd|runtime(?!\.go)|\b(?:s3|upload|download|helm|chart|release |webhook|namespace etcd)"
    r"|(?:(?:tcp |://)[^\s/]{1,253}:|port[ =])(?:22|25|80|[689]?443|3306|5432|6379)\b|:6443"
    r"|https?://(?![\w.-]{0,253}etcd)[\w.-]{1,253}/"
)
_ETCDCTL_ERROR = lazy(
    r"etcd|:2379|^Error: [a-z :]{0,60}"
    r"(?:rpc error|context deadline exceeded|unhealthy cluster|x509|tls:|member|snapshot)"
)
_ETCD_FRAME = lazy(r"(?:go\.etcd\.io|coreos|etcd-io)/(?:raft|etcd/(?!client|api/|vendor/|cmd/vendor/))|etcd/raft\.")
_RAFT_FRAME = lazy(r"/raft[./]")  # a library, which Docker and others use too
_NEUTRAL_FRAME = lazy(
    r"go\.uber\.org/zap|.*/capnslog|.*/b?bolt|google\.golang\.org/|golang\.org/|(?!main\.)(?:[^./]+/|[^/]*$)"
)

_MAX_SEARCHED = 32_768

# k3s calls etcd its managed database or its local datastore, and runs it in its own process.
_IN_K3S = ("managed database", "with local datastore", "k3s.service: Main", "(k3s-server)")
ETCD_NAMES = ("etcd", "Etcd", "ETCD", ":2379", ":2380", *_IN_K3S)
_NAMES_ETCD = lazy(rf"(?:{'|'.join(ETCD_NAMES)})(?!(?<=\d)\d)")


def is_server_package(package: str) -> bool:
    return _SERVER_PACKAGE.fullmatch(package.partition("/")[0]) is not None


def speaker_of_fields(fields: Mapping[str, object]) -> Speaker | None:
    """What a structured record's own logger, caller and fields prove."""
    caller = fields.get("caller")
    caller = caller[:300] if isinstance(caller, str) else ""
    if _is_server_caller(caller) or fields.get("logger") in ("raft", "bbolt"):
        return "etcd"
    if fields.get("logger") == "etcd-client" or _CLIENT_CALLER.search(caller):
        return "client"
    return None if _SERVER_FIELDS.isdisjoint(fields) else "etcd"


@lru_cache(maxsize=1024)
def _is_server_caller(caller: str) -> bool:
    return _SERVER_CALLER.search(caller) is not None


def is_only_namesake(fields: Mapping[str, object]) -> bool:
    """Whether all that points to etcd is a source folder with a name that other programs use too."""
    return _SERVER_FIELDS.isdisjoint(fields) and _COMMON_CALLER.match(str(fields.get("caller"))) is not None


def speaker_of_foreign(text: str, program: str) -> Speaker:
    """For a line under another program's header."""
    if not (lends_etcds_name(program) or "etcd" in text[:_MAX_SEARCHED] or _NAMES_ETCD.search(text, 0, _MAX_SEARCHED)):
        return "other"
    return "client" if _has_client_sign(text) else "supervisor"


def speaker_of_bare(text: str, program: str) -> Speaker:
    """For a line with no header."""
    if is_etcd_program(program):
        return "client" if text.startswith("Error: ") else "etcd"
    if not may_host_etcd(program) or text.startswith("[talos]"):
        return speaker_of_foreign(text, program)
    return "client" if _has_client_sign(text) and not _is_loose_error(text) else "text"


def _has_client_sign(text: str) -> bool:
    lower = text[:_MAX_SEARCHED].lower()
    return text.startswith("Error: ") or any(sign.search(lower) for sign in _CLIENT_SIGNS) or _failed_to_call(lower)


def _failed_to_call(lower: str) -> bool:
    return (
        _ETCD_AS_A_WORD.search(lower.replace('="etcd ', " etcd ")) is not None
        and any(error in lower for error in (*_NETWORK_ERRORS, *_TLS_ERRORS))
        and not _ANOTHER_CALLEE.search(lower)
    )


def _is_loose_error(text: str) -> bool:
    """Any command may print "Error:", and Helm prints it about a chart named etcd."""
    if not text.startswith("Error: "):
        return False
    lower = text[:_MAX_SEARCHED].lower()
    is_anothers = _ANOTHER_CALLEE.search(lower) and not any(sign.search(lower) for sign in _CLIENT_SIGNS)
    return bool(is_anothers) or not _ETCDCTL_ERROR.search(text, 0, _MAX_SEARCHED)


def speaker_of_panic(frames: list[str], program: str) -> Speaker:
    """`text` when neither the stack nor the prefix says whose it is."""
    telling = frames if may_host_etcd(program) else [frame for frame in frames if not _RAFT_FRAME.search(frame)]
    if is_etcd_program(program) or any(map(_ETCD_FRAME.search, telling)):
        return "etcd"
    if not may_host_etcd(program) or not all(map(_NEUTRAL_FRAME.match, frames)):
        return "other"
    if any("bolt" in frame for frame in frames):
        return "etcd"
    return "supervisor" if embeds_etcd(program) else "text"
