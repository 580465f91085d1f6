"""Where a member can be reached."""

from collections.abc import Iterable
from urllib.parse import urlsplit

from etcdlogdoctor.diagnosis import Member
from etcdlogdoctor.patterns import lazy
from etcdlogdoctor.remedies.situation import Situation

_THIS_HOST = ("localhost", "127.0.0.1", "::1")
_ANY_HOST = ("0.0.0.0", "::")
_ONE_HOST = lazy(r"[\w.:%-]+")  # talosctl would take "a,b" for two nodes


def host_and_port(url: str) -> tuple[str, int | None]:
    try:
        parts = urlsplit(url)
        return parts.hostname or "", parts.port
    except ValueError:
        return "", None


def address(member: Member) -> str | None:
    """The member's machine, as others reach it."""
    hosts = (host_and_port(url)[0] for url in (*member.peer_urls, *member.client_urls))
    return next((host for host in hosts if _ONE_HOST.fullmatch(host) and host not in _THIS_HOST + _ANY_HOST), None)


def client_url(member: Member, situation: Situation) -> str | None:
    """A URL that reaches this member and no other."""
    taken = {url for other in situation.members if other != member for url in _advertised(other, situation)}
    own = [url for url in _advertised(member, situation) if host_and_port(url)[0] not in ("", *_ANY_HOST)]
    elsewhere = address(member) is not None and len(situation.members) > 1
    usable = [url for url in own if host_and_port(url)[0] not in _THIS_HOST]
    if not elsewhere:
        usable += [url for url in own if url not in taken]
    return next(iter(usable), None) or (None if own else _beside_peer_url(member, situation))


def _advertised(member: Member, situation: Situation) -> Iterable[str]:
    flag = situation.settings.get(member, {}).get("advertise-client-urls")
    return member.client_urls or (str(flag).split(",") if flag else ())


def _beside_peer_url(member: Member, situation: Situation) -> str | None:
    """Members are set up alike: one with the same peer port shows the client port. Failing that, 2380 means 2379."""
    if not member.peer_urls or not (host := address(member)):
        return None
    peer_port = host_and_port(member.peer_urls[0])[1]
    models = [
        url
        for other in situation.members
        if other.peer_urls and host_and_port(other.peer_urls[0])[1] == peer_port
        for url in _advertised(other, situation)
    ]
    port = host_and_port(models[0])[1] if models else {2380: 2379}.get(peer_port or 0)
    scheme = (models or list(member.peer_urls))[0].partition(":")[0]
    return f"{scheme}://{f'[{host}]' if ':' in host else host}:{port}" if port else None
