"""What peer URLs and addresses say."""

from collections.abc import Iterable

from etcdlogdoctor.patterns import lazy
from etcdlogdoctor.scan.facts import ID
from etcdlogdoctor.scan.summary import Run

_HOST = lazy(r"(?:\w+://)?(?:\[([^\]]+)\]|([^/:]+))")
_DEFAULT_URL = lazy(r"\w+://(?:localhost|127\.0\.0\.1|0\.0\.0\.0):(?:2380|7001)$")
_POD_DOMAIN = lazy(r"\w+://([a-z0-9-]+-\d+)\.[a-z0-9-]+(?:\.[a-z0-9-]+\.svc\b|:\d+$)")
_ID = lazy(ID)

EVERYONES_NAMES = ("", "default", "localhost", "127.0.0.1", "0.0.0.0")


def host_of(address: str) -> str:
    found = _HOST.match(address)
    return address if not found or ("::" in address and "[" not in address) else found[1] or found[2]


def pod_of(url: str) -> str | None:
    """The pod of a StatefulSet that the URL leads to."""
    found = _POD_DOMAIN.match(url)
    return found[1] if found else None


def is_default(url: str) -> bool:
    """Every cluster of one with default settings has this URL."""
    return _DEFAULT_URL.match(url) is not None


def is_member_id(text: str) -> bool:
    return _ID.fullmatch(text) is not None and (len(text) > 5 or not text.isdigit())


def own_urls(run: Run) -> list[str]:
    return str(run.settings.get("initial-advertise-peer-urls", "")).replace(",", " ").split()


def unique(items: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(items))
