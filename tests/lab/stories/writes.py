"""A client that writes throughout a story, and remembers what etcd acknowledged."""

import base64
import json
import re
import threading
from contextlib import suppress
from http.client import HTTPConnection, HTTPException
from itertools import count

from tests.lab.host import CLIENT_PORT

PREFIX = "/story/"
_KEY = re.compile(rf"{PREFIX}\d{{6}}".encode())


class Writer:
    def __init__(self, cluster):
        self.acknowledged = set()
        self.may_write = threading.Event()
        self.may_write.set()
        self._cluster = cluster
        self._numbers = count()
        self._finished = threading.Event()
        # One for each member, so that a member that hangs does not hold up the writes to the others.
        self._threads = [threading.Thread(target=self._write, args=[member]) for member in cluster]

    def __enter__(self):
        for thread in self._threads:
            thread.start()
        return self

    def __exit__(self, *_):
        self._finished.set()
        for thread in self._threads:
            thread.join()

    def write_now(self, member, times):
        """Returns the keys that it acknowledged."""
        keys = {key for _ in range(times) if _put(member, key := self._next_key())}
        self.acknowledged.update(keys)
        return keys

    def _next_key(self):
        return f"{PREFIX}{next(self._numbers):06}"

    def _write(self, member):
        while not self._finished.wait(0.25):
            if self.may_write.is_set():
                self.write_now(member, 1)


def _put(member, key):
    connection = HTTPConnection(member.address, CLIENT_PORT, timeout=3)
    with suppress(OSError, HTTPException):
        try:
            connection.request("POST", "/v3/kv/put", json.dumps({"key": base64.b64encode(key.encode()).decode()}))
            return connection.getresponse().status == 200
        finally:
            connection.close()
    return False


def keys_in(path):
    """Whether or not etcd can still read the file."""
    with path.open("rb") as file:
        return {key.decode() for key in _KEY.findall(file.read(16 * 2**20))}  # the rest is preallocated


def keys_on_disk(cluster, pattern):
    """The keys that stand in these files of any member."""
    return {key for member in cluster for path in member.data_dir.glob(pattern) for key in keys_in(path)}


def keys_served(cluster, member):
    return set(cluster.etcdctl("get", "--prefix", PREFIX, "--keys-only", via=member).stdout.split())
