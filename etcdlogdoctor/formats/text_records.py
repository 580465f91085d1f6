"""Makes the record of a line that is not JSON. Each function is for one kind of line."""

from collections.abc import Iterator

from etcdlogdoctor.formats import json_text, panics, speakers
from etcdlogdoctor.formats.headers import ETCD_TEXT_START, Header, level_named
from etcdlogdoctor.formats.prefixes import Wrapper
from etcdlogdoctor.formats.record import Record, Speaker
from etcdlogdoctor.patterns import lazy
from etcdlogdoctor.programs import may_host_etcd

_CONSOLE_BODY = lazy(r"(?:([\w.-]++)(?:\t|#011| ++))??([\w@./-]{1,300}\.go:\d++)(?:\t|#011| ++)")
_LOGFMT = lazy(r'(?:^| )([\w.-]{1,60})=(?:"([^"\\]*+(?>\\.[^"\\]*+)*+)"?|(\S*))')
_LEVEL = lazy(
    r"\b(?:DEBUG|INFO|WARN|WARNING|ERROR|FATAL|CRITICAL)\b"
    r"|(?:(?<=\[)|(?<=level=))(?:debug|info|warn|warning|error|crit|fatal)\b"
)
# Not as part of a key's name, nor as a count of none.
_FAILURE = lazy(
    r"(?i)(?<![/_-])(?<!\b0 )"
    r"(?:error|fail(?!over)|cannot|could not|couldn't|unable|invalid|unexpected|not allowed|exceeded|denied)"
    r"(?![a-z]{0,20}(?:[-_]|[=:] ?(?:0|false|<?nil|null)\b(?!\.)))"
)
_MAX_SEARCHED = 2000
_BARE_PACKAGE = lazy(
    r"(?:etcdmain|rafthttp|embed|pkg/\w+|etcdserver/[\w/]+|mvcc/backend|etcdserver(?=.*took too long)): "
)


def capnslog(text: str, header: Header, program: str) -> Record:
    """Also for the lines of raft, which has a logger of its own."""
    is_etcd = speakers.is_server_package(header.package) or (
        not header.package and (header.kind == "raft" or may_host_etcd(program))
    )
    speaker: Speaker = "etcd" if is_etcd else speakers.speaker_of_foreign(text, program)
    return Record(0, text, header.rest, speaker, header.level)


def console(text: str, header: Header, program: str) -> Record | None:
    """None if no caller follows the level, as it does in zap's console form."""
    body = _CONSOLE_BODY.match(header.rest)
    if body is None:
        return None
    message, fields = header.rest[body.end() :].replace("#011", "\t"), {}
    if tail := next(json_text.objects(message), None):
        message, fields = message[: tail[0]], tail[2]
    fields |= {"logger": body[1] or "", "caller": body[2]}
    speaker = speakers.speaker_of_fields(fields) or speakers.speaker_of_foreign(text, program)
    message = message.strip("\t") if "\t" in message else message.strip()
    return Record(0, text, message, speaker, header.level, fields=fields)


def foreign(text: str, header: Header, program: str) -> Record:
    """For a header that etcd's server does not write."""
    message, fields = header.rest, {}
    if header.kind == "logrus":
        fields = {pair[1]: pair[3] or json_text.unescape(pair[2] or "") for pair in _LOGFMT.finditer(message)}
        message = fields.pop("msg", "")
    elif header.kind == "bitnami" and header.level == "error":
        fields = {"logger": "bitnami"}
    speaker = speakers.speaker_of_foreign(text, program)
    if header.kind == "grpc" and speaker != "client" and may_host_etcd(program):
        speaker = "client" if "addrConn" in text else "text"
    return Record(0, text, message, speaker, header.level, fields=fields)


def panic(text: str, program: str) -> Record:
    message, frames = panics.message_and_frames(text)
    speaker = speakers.speaker_of_panic(frames, program)
    if speaker == "other":  # another program's panic may still be about etcd
        speaker = speakers.speaker_of_foreign(message, "")
    elif speaker == "text" and speakers.speaker_of_foreign(message, "") == "client":
        speaker = "client"
    return Record(0, text, message, speaker, "panic", stack="\n".join(frames) or "\n")


def bare(text: str, wrapper: Wrapper) -> Record:
    if package := _BARE_PACKAGE.match(text):
        return Record(0, text, text[package.end() :], "etcd")
    # In place of a container's log, kubectl and the runtime may print their own error.
    speaker = speakers.speaker_of_bare(text, wrapper.program)
    assumed = (speaker == "etcd" and wrapper.via != "host") or text.startswith("Error from server")
    return Record(0, text, text, speaker, _level(text, wrapper) if speaker == "client" else "", assumed=assumed)


def _level(text: str, wrapper: Wrapper) -> str:
    """Clients log in every format there is, but nearly all put the level near the start. Go's own logger has none."""
    if found := _LEVEL.search(text, 0, 100):
        level = level_named(found[0])
        return "" if level in ("info", "debug") else level
    return "warn" if wrapper.stamp and tells_of_failure(text) else ""


def tells_of_failure(text: str) -> bool:
    return _FAILURE.search(text, 0, _MAX_SEARCHED) is not None


def split_joined(text: str) -> Iterator[str]:
    """The text records of a line that a paste joined. A header between quotes is part of somebody's key."""
    start = at = 0
    if text.count(" | ") + text.count("raft2") > 1:
        quotes = json_text.Braces()
        for found in ETCD_TEXT_START.finditer(text):
            quotes.add(text[at : found.start()])
            at = found.start()
            if at and not quotes.in_string:
                yield text[start:at]
                start = at
    yield text[start:]
