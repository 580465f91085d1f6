"""Faults of etcd in containers. Each returns the hosts whose logs the operator can get."""

import time

from tests.lab.machines import NETWORK
from tests.lab.scenarios.storage import overwrite
from tests.lab.waiting import wait_until

KEY = "precious"


def damaged_member(hosts, name):
    host = hosts[name]
    wal = min(host.data_dir.glob("member/wal/*.wal"))
    overwrite(wal, wal.read_bytes().index(KEY.encode()), b"?" * 8)
    host.run("docker kill etcd && docker start etcd")
    _wait_for(host, "crc mismatch")
    return list(hosts)


def two_members_damaged(hosts):
    for name in ("n2", "n3"):
        damaged_member(hosts, name)
    return list(hosts)


def forced_start(hosts):
    hosts["n3"].with_compose(hosts["n3"].settings | {"force-new-cluster": "true"})
    _wait_for(hosts["n1"], "permanently removed")
    return list(hosts)


def quota_of_live_keys(hosts):
    hosts.fill_quota(lambda number: f"bulk-{number}")
    return list(hosts)


def changed_address(hosts):
    hosts["n2"].take_address(f"{NETWORK}.22")
    hosts.route_to_compose()
    hosts["n2"].run("docker restart etcd")
    _wait_for(hosts["n2"], "cannot assign requested address")
    return list(hosts)


def _wait_for(host, text):
    wait_until(lambda: text in host.log(), f"{host.name} to log {text!r}", interval=1)
    time.sleep(10)
