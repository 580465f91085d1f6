"""Whether a block may hold state at all. This is all that an input with none pays for."""

from ahocorasick_rs import BytesAhoCorasick, Implementation, MatchKind

from etcdlogdoctor.patterns import lazy
from etcdlogdoctor.sources.layouts import is_named_for_a_resource

_SIGNS = (
    *("ENDPOINT", "PEER ADDRS", "TOTAL KEYS", "etcdctl ", '"alarms"', "etcdutl "),
    *("healthy:", "Failed to get the ", "started, ", "B, true, ", "B, false, ", "379, ", "memberID:"),
    *('"peerURLs"', " has no etcd process", "/ctlv3/", '[{"endpoint"'),
    *('"Endpoint"', '"health"', '"header"', '"ClusterID"', '"totalKey"', '"Keys" : '),
    *("# HELP ", "# TYPE ", "etcd_server_", "etcd_disk_", "etcd_mvcc_", "etcd_network_", "apiserver_storage_"),
    *("advertise-", "ADVERTISE_", "etcd_request"),
    *("]data_corruption ", "]linearizable_read ", "]serializable_read "),
    *("-----BEGIN ", "Not After", "notAfter=", "Serial Number:", "-blocks", "Use%", "%iused"),
    *("ontainerStatuses", "Container ID:", "Last State:", "Restart Count:"),
    *(" ago  ", "HEALTH  ", "]etcd ok", "[-]etcd"),
)
_SEARCH = BytesAhoCorasick([sign.encode() for sign in _SIGNS], MatchKind.LeftmostFirst, Implementation.DFA)
_TIME_FILE = lazy(r"(?:^|[/\\!])(?:(?:date|timestamp)(?:\.txt)?|metadata\.yaml)$")
# State that a log line quotes is left to the rules.
_LOG_LINE = lazy(rb'\{"(?:level|log|ts)"|[IWEF]\d{4} |\d{4}[-/]\d\d|[A-Z][a-z]{2} [ \d]\d |time=|\[pod/')


def notes_time_of_collection(source: str) -> bool:
    return _TIME_FILE.search(source) is not None


def is_named_for_state(source: str) -> bool:
    return notes_time_of_collection(source) or is_named_for_a_resource(source)


def is_log_line(line: bytes) -> bool:
    return _LOG_LINE.match(line) is not None


def may_hold_state(data: bytes) -> bool:
    end = 0
    for _, at, _ in _SEARCH.find_matches_as_indexes(data):
        if at >= end:
            start, end = data.rfind(b"\n", 0, at) + 1, data.index(b"\n", at)
            if not _LOG_LINE.match(data, start):
                return True
    return False
