"""Which files were collected together."""

import re
from collections.abc import Iterator

from etcdlogdoctor.patterns import lazy

_WITHIN_A_NODE = lazy(r"(?:^|[/\\!])(?:pki|etcd|certs?|certificates|ssl|tls|state|kubernetes)[/\\]$")


def folder_of(source: str) -> str:
    return re.sub(r"[^/\\!]*$", "", source)


def surroundings(source: str) -> Iterator[str]:
    """The file and the folders around it, nearest first, as far as they may be one node's."""
    yield source
    folder = folder_of(source)
    yield folder
    while "!" in folder[:-1] or _WITHIN_A_NODE.search(folder):
        folder = folder_of(folder[:-1])
        yield folder


def lies_in(source: str, place: str) -> bool:
    return source == place or (place == folder_of(place) and source.startswith(place))
