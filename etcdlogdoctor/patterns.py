"""Regular expressions that are compiled when first used. Most runs use few, and each takes about a millisecond."""

import re
from typing import Any, AnyStr, cast


class _Uncompiled:
    def __init__(self, pattern: str | bytes, flags: int) -> None:
        self.pattern, self._flags = pattern, flags

    def __getattr__(self, name: str) -> Any:
        """Keeps the compiled pattern's method, so that only its first use comes here."""
        if name.startswith("_"):
            raise AttributeError(name)
        method = vars(self)[name] = getattr(re.compile(self.pattern, self._flags), name)
        return method


def lazy(pattern: AnyStr, flags: int = 0) -> re.Pattern[AnyStr]:
    """As `re.compile`. Call its methods; the functions of `re` do not take it."""
    return cast("re.Pattern[AnyStr]", _Uncompiled(pattern, flags))
