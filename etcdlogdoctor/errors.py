"""Errors whose message is meant for the user."""

from collections.abc import Iterable
from difflib import get_close_matches


class DoctorError(Exception):
    """No verdict can be given, for the reason in the message."""


class RuleError(DoctorError):
    """A rule file is wrong. The message starts with its path and line."""


def suggestion(word: str, choices: Iterable[str]) -> str:
    """A sentence that points from a mistyped word to the right one."""
    known = sorted(choices)
    if close := get_close_matches(word, known, n=1):
        return f"Did you mean '{close[0]}'?"
    return f"Choose from: {', '.join(known)}." if 0 < len(known) <= 20 else ""
