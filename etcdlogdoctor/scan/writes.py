"""Who writes what. etcd logs a write only when it is slow or refused, so this is a sample."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct, field

from etcdlogdoctor.patterns import lazy

MAX_NAMES = 500
OTHERS = "(others)"

By = Literal["prefix", "user"]
Figure = Literal["large", "bytes", "refused"]

_LARGE = lazy(r"value_size: ?\d{6}")  # from 100 kB
_PUT = lazy(r'put: ?[<{]key: ?\\*"([^"\\]{1,1000}+)(?:.{0,1000}?value_size: ?(\d{1,10}))?')
_PREFIX = lazy(r"/?[^/]{1,80}(?:/[^/]{1,80}(?=/))?(?=/)|\D{1,80}(?=\d)|.{1,80}")
_USER = lazy(r'username: ?\\*"([^"\\]{1,200}+)')


class WriteStats(Struct):
    totals: Counter[tuple[By, str, Figure]] = field(default_factory=Counter)

    def add_slow(self, texts: Sequence[str]) -> None:
        for text in filter(_LARGE.search, texts):
            self._add(text, is_refused=False)

    def add_refused(self, text: str) -> None:
        self._add(text, is_refused=True)

    def absorb(self, other: "WriteStats") -> None:
        for key, amount in other.totals.items():
            self._count(*key, amount)

    def _add(self, text: str, *, is_refused: bool) -> None:
        user = _USER.search(text)
        for key, size in _PUT.findall(text):
            is_large = len(size) >= 6
            prefix = _PREFIX.match(key)
            names: dict[By, str | None] = {"prefix": prefix and prefix[0], "user": user and user[1]}
            amounts: dict[Figure, int] = {"large": is_large, "bytes": int(size or 0) * is_large, "refused": is_refused}
            for by, name in names.items():
                for figure, amount in amounts.items():
                    if name and amount:
                        self._count(by, name, figure, amount)

    def _count(self, by: By, name: str, figure: Figure, amount: int) -> None:
        is_kept = (by, name, figure) in self.totals or len(self.totals) < MAX_NAMES
        self.totals[by, name if is_kept else OTHERS, figure] += amount
