"""Which files to pass over for what they hold, and whether that is a loss."""

import re

from etcdlogdoctor.patterns import lazy
from etcdlogdoctor.sources.layouts import UNRELATED_POD, is_named_for_a_resource, place_of, unrotated

_ADVICE = {
    "age": "is encrypted with age; decrypt it with `age --decrypt`, or run `talosctl support --no-encryption`",
    "other archive": "is packed in a format that is not supported; unpack it first",
    "journal": "is a binary systemd journal; pipe in the output of `journalctl --file <file> -o short-iso`",
    "etcd data": "is etcd's data, not a log",
    "binary": "is binary, not a log",
}
_PROMISES_A_LOG = lazy(r"\.(?:log|tar|tgz|zip|age)$")
_NAMED_AS_AN_ARCHIVE = lazy(r"\.(?:tar(?:\.\w+)?|tgz|zip)$")
_SIGN_OF_ETCD = lazy(rb"etcd|ETCD|raft|mvcc|fdatasync|v3rpc")
_RESOURCE = lazy(rb'\s*\{\s*"(?:apiVersion|kind)":\s*"[^"]*",\s*"(?:apiVersion|kind|items|metadata)"')
_OTHERS_METRICS = lazy(rb"# HELP (?!etcd_|apiserver_|aggregator_|apiextensions_)")  # they come in order of name
_PAGE = lazy(rb"\s*<(?:!doctype|html|\?xml)", re.IGNORECASE)

_VERDICT = rb"(?:OK|RECOVERED|DEGRADED|FAILING|UNKNOWN)"
_OWN_REPORT = lazy(
    rb"(?:\x1b\[[\d;]*m| )*%(verdict)b(?:\x1b\[[\d;]*m)*  |## %(verdict)b: "
    rb'|\{\s*"schema_version": \d+,\s*"(?:verdict|input)"|\{"event": "(?:opened|resolved|report)", "(?:finding|report)"'
    rb'|<\?xml[^>]*>\s*<testsuites name="etcdlogdoctor"|<!DOCTYPE html>.{0,1000}<title>%(verdict)b: '
    rb"|[\d,]+ records?(?: from \d+ members?|, \d{4}-|, etcd )"  # a timeline
    rb"|::(?:error|warning|notice) title=[a-z-]+[%%,:]" % {b"verdict": _VERDICT},
    re.DOTALL,
)


def is_own_report(head: bytes) -> bool:
    return _OWN_REPORT.match(head) is not None


def refusal(kind: str, head: bytes, path: str, named: bool) -> tuple[str, bool] | None:
    """The reason not to read this as a log, and whether etcd's records may be lost by that."""
    if kind != "text":
        return _ADVICE[kind], named or _may_hold_a_log(kind, path)
    if _NAMED_AS_AN_ARCHIVE.search(path) and not _SIGN_OF_ETCD.search(head):
        what = "is empty" if not head else "holds text, and no archive"
        return f"{what}, so the command that was to write it has failed", True
    # These two quote failures in bulk, and come along when a shell expands a pattern.
    if is_own_report(head):
        return "a report of etcdlogdoctor's, not a log", False
    if path.endswith("/event-filter.html"):
        return "a page of Kubernetes events, not a log", False
    if named:
        return None
    if _PAGE.match(head) or head.startswith(b"#!/"):
        return "a page or a script, not a log", False
    if head and place_of(path).doubtful and not _SIGN_OF_ETCD.search(head):
        return UNRELATED_POD, False
    if unrotated(path).endswith(".json") and _RESOURCE.match(head) and not is_named_for_a_resource(path):
        return "a Kubernetes resource, not a log", False
    if _OTHERS_METRICS.match(head) and b"\n# TYPE " in head and not unrotated(path).endswith(".log"):
        return "another program's metrics, not a log", False
    return None


def _may_hold_a_log(kind: str, path: str) -> bool:
    if kind == "journal":
        return "/log/journal/" not in path  # there it merely came along with the rest of /var/log
    if kind == "binary":
        return bool(_PROMISES_A_LOG.search(unrotated(path)))
    return kind != "etcd data"
