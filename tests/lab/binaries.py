"""Finding the etcd programs to test against."""

import os
import re
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from tests.lab.waiting import LabError

HOW_TO_GET_ETCD = """The lab needs etcd and etcdctl in one folder. Either
  - install them (Debian, Ubuntu: apt-get install etcd-server etcd-client), or
  - unpack a release from https://github.com/etcd-io/etcd/releases and set ETCD_DIR to its folder."""


@dataclass(frozen=True)
class Etcd:
    folder: Path
    version: str

    @property
    def minor(self):
        return tuple(int(part) for part in self.version.split(".")[:2])

    @property
    def programs(self):
        return [path for name in ("etcd", "etcdctl", "etcdutl") if (path := self.folder / name).exists()]


def find_etcd():
    """The etcd in ETCD_DIR if that is set, else the one on PATH."""
    folder = os.environ.get("ETCD_DIR") or None
    if etcd := _search(folder):
        return etcd
    raise LabError(f"No etcd and etcdctl {f'in ETCD_DIR ({folder})' if folder else 'on PATH'}.\n{HOW_TO_GET_ETCD}")


def find_older_etcd(than):
    """The etcd on PATH, if it belongs to an earlier minor release."""
    etcd = _search(None)
    return etcd if etcd and etcd.minor < than.minor else None


def clean_environment():
    """Our environment without the settings that would steer etcd, or send its traffic off this machine."""
    kept = {name: value for name, value in os.environ.items() if not re.search("^ETCD|_PROXY$", name.upper())}
    return kept | {"TZ": "UTC"}


def _search(folder):
    server = shutil.which("etcd", path=folder)
    if not server or not Path(server).with_name("etcdctl").exists():
        return None
    answer = subprocess.run([server, "--version"], capture_output=True, text=True, env=clean_environment())
    if not (version := re.search(r"etcd Version: (\S+)", answer.stdout)):
        raise LabError(f"{server} does not run: {answer.stderr.strip()}\n{HOW_TO_GET_ETCD}")
    return Etcd(Path(server).absolute().parent, version[1])
