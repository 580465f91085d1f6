"""Regular expressions at less cost."""

import re
from functools import lru_cache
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
    """As `re.compile`, but at its first use. Most runs use few, and each takes about a millisecond.

    Call its methods; the functions of `re` do not take it.
    """
    return cast("re.Pattern[AnyStr]", _Uncompiled(pattern, flags))


def spans_of(pattern: bytes, data: bytes) -> list[tuple[int, int]]:
    """For few matches in much data. PCRE2 compiles to machine code, which passes over it five times as fast."""
    import pcre2

    try:
        return [found.span() for found in _in_machine_code(pattern).finditer(data)]
    except pcre2.LibraryError:  # beyond one of its limits, or where no memory may be executed
        return [found.span() for found in re.finditer(pattern, data)]


@lru_cache(maxsize=16)
def _in_machine_code(pattern: bytes) -> Any:
    import pcre2

    return pcre2.compile(b"(*LF)" + pattern)
