"""What the folder that `collect` makes says in its name: the node, and the node's time and zone."""

from datetime import datetime, timedelta
from typing import NamedTuple

from etcdlogdoctor.patterns import lazy

_FOLDER = lazy(r"(?:^|[/\\!])etcd-collect-([A-Za-z0-9.-]{1,253})-(\d{8}T\d{6}[-+]\d{4})[/\\](.*)")


class Collected(NamedTuple):
    node: str
    time: datetime  # when the collection began, in the node's zone
    is_index: bool  # the file that lists what failed

    @property
    def zone(self) -> float:
        return (self.time.utcoffset() or timedelta()).total_seconds()


def collected(source: str) -> Collected | None:
    """None for a file that is in no such folder."""
    if not (found := _FOLDER.search(source)):
        return None
    try:
        return Collected(found[1], datetime.fromisoformat(found[2]), found[3] == "collection.txt")
    except ValueError:
        return None
