"""A scenario breaks a cluster, returns the member at fault, and says what the diagnosis must be."""

import os
import shutil
from collections.abc import Callable
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from tests.lab.binaries import find_older_etcd
from tests.lab.cluster import Cluster
from tests.lab.host import Host, can_isolate

SCENARIOS = {}
REPLACE = ("remove-member", "move-data", "add-member")
RESTORE = ("copy-data", "restore")
REGROW = (*RESTORE, "add-member")


@dataclass(frozen=True)
class Incident:
    cluster: Cluster  # still running, and still broken
    logs: list[Path]
    expected: dict


@dataclass(frozen=True)
class Scenario:
    name: str
    inject: Callable
    root: tuple[str, ...]  # any of these rules is right as the first finding; none means a healthy run
    resolved: bool | None = False  # None, here and for `exit`, accepts either outcome
    exit: int | None = 1
    require: tuple[str, ...] = ()  # rules that must be among the findings
    absent: tuple[str, ...] = ()  # rules that must not be an active warning or worse
    repair: tuple[str, ...] = ()  # the actions by which following the report must make the cluster healthy
    quick: bool = False  # steady, fast and unprivileged, so CI runs it
    timing: bool = False  # a busy machine changes what it logs, so it gets the machine to itself
    needs: tuple[str, ...] = ()  # "root", "namespaces", "older etcd" or a program

    def reason_to_skip(self, etcd):
        checks = {
            "root": ("root", lambda: os.geteuid() == 0),
            "namespaces": ("root, iproute2 and the right to create namespaces", can_isolate),
            "older etcd": ("an etcd on PATH that is older than the one in ETCD_DIR", lambda: find_older_etcd(etcd)),
        }
        for need in self.needs:
            description, available = checks.get(need, (need, lambda program=need: shutil.which(program)))
            if not available():
                return f"needs {description}"
        return None

    @contextmanager
    def run(self, etcd, folder):
        """Inject the fault into a new cluster, and copy the logs as they then stand into `folder`."""
        with Host(etcd) as host:
            if "namespaces" in self.needs:
                host.isolate()
            cluster = Cluster(host, etcd)
            folder.mkdir(parents=True, exist_ok=True)
            try:
                culprit = self.inject(cluster)
            finally:  # the logs also show why a scenario failed
                logs = [Path(shutil.copy(log, folder)) for log in sorted(host.folder.glob("*.log"))]
            yield Incident(cluster, logs, self._expected(etcd, culprit))

    def _expected(self, etcd, culprit):
        expected = {
            "what": " ".join(self.inject.__doc__.split()),
            "etcd_version": etcd.version,
            "root": list(self.root),
            "member": culprit and culprit.name,
            "resolved": self.resolved,
            "exit": self.exit,
            "require": list(self.require),
            "absent": list(self.absent),
        }
        return {key: value for key, value in expected.items() if value is not None}


def scenario(*root, **details):
    """Register a fault under its function's name. The docstring says what was done."""

    def register(inject):
        name = inject.__name__.replace("_", "-")
        SCENARIOS[name] = Scenario(name, inject, root, **details)
        return inject

    return register


def healthy(**details):
    """Register a run in which nothing may be reported as an active warning or worse."""
    return scenario(resolved=None, exit=0, **details)
