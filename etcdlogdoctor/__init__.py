"""Reads etcd logs and says what broke, on which member, and how to fix it safely."""

from importlib import import_module
from typing import TYPE_CHECKING

from etcdlogdoctor.version import __version__

if TYPE_CHECKING:
    from etcdlogdoctor.analysis import analyze
    from etcdlogdoctor.diagnosis import Diagnosis, Finding
    from etcdlogdoctor.errors import DoctorError

__all__ = ["Diagnosis", "DoctorError", "Finding", "__version__", "analyze"]

_HOMES = {"analyze": "analysis", "Diagnosis": "diagnosis", "Finding": "diagnosis", "DoctorError": "errors"}


def __getattr__(name: str) -> object:
    """Imports on first use, so that the command can handle Ctrl-C from its first moment."""
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
