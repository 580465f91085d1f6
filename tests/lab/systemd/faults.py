"""Faults of etcd under systemd. Each returns the servers whose journals the operator can get."""

import time

from tests.lab.scenarios.storage import overwrite
from tests.lab.waiting import wait_for_success, wait_until

KEY = "precious"


def damaged_member(servers):
    _damage_wal(servers["n2"])
    return list(servers)


def removed_member(servers):
    wait_for_success(lambda: servers.etcdctl(f"member remove {servers['n3'].ids[0]}"), "the removal", interval=2)
    wait_until(lambda: not servers["n3"].running, "n3 to stop", interval=1)
    servers["n3"].run("systemctl start etcd", check=False)
    time.sleep(5)
    return list(servers)


def two_members_stopped(servers):
    for name in ("n2", "n3"):
        servers[name].run("systemctl stop etcd")
    time.sleep(20)
    return list(servers)


def two_members_damaged(servers):
    """The survivor was restarted as well, so it answers no request and its unit never becomes active."""
    for name in ("n2", "n3"):
        _damage_wal(servers[name])
    servers["n1"].run("systemctl restart --no-block etcd")
    time.sleep(20)
    return [servers["n1"]]


def forced_start(servers):
    servers["n3"].configure(force_new_cluster="true")
    servers["n3"].run("systemctl restart etcd")
    time.sleep(15)
    return list(servers)


def quota_of_history(servers):
    servers.fill_quota(lambda _: "bulk")
    return list(servers)


def quota_of_live_keys(servers):
    servers.fill_quota(lambda number: f"bulk-{number}")
    return list(servers)


def _damage_wal(server):
    """After the kill, it is systemd that starts etcd again."""
    wal = min(server.data_dir.glob("member/wal/*.wal"))
    overwrite(wal, wal.read_bytes().index(KEY.encode()), b"?" * 8)
    server.run("systemctl kill --signal=KILL etcd")
    wait_until(lambda: "crc mismatch" in server.journal(), f"{server.name} to refuse its WAL", interval=1)
    time.sleep(6)
