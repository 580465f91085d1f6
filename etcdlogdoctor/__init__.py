"""Reads etcd logs and says what broke, on which member, and how to fix it safely."""

from etcdlogdoctor.analysis import analyze
from etcdlogdoctor.diagnosis import Diagnosis, Finding
from etcdlogdoctor.errors import DoctorError
from etcdlogdoctor.version import __version__

__all__ = ["Diagnosis", "DoctorError", "Finding", "__version__", "analyze"]
