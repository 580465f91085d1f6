"""Every pattern from which the scan learns a fact is proven by a line, in etcd's two log formats."""

import pytest

from etcdlogdoctor.formats.record import Record
from etcdlogdoctor.scan import facts
from etcdlogdoctor.scan.episodes import LogLine
from etcdlogdoctor.scan.summary import Run

A, B = "1a1a1a1a1a1a1a1a", "2b2b2b2b2b2b2b2b"
URL = "http://10.0.0.2:2380"
REMOVED = "the member has been permanently removed from the cluster"
LINES = [
    ("Running http and grpc server on single port.", {}, set()),
    ("unrecognized environment variable", {}, set()),
    ("recognized and used environment variable ETCD_NAME=n1", {}, {"name=n1"}),
    ("recognized and used environment variable", {"variable-name": "ETCD_NAME", "variable-value": "n1"}, {"name=n1"}),
    ("Running: ", {"args": ["etcd", "--name", "n1", "--force-new-cluster"]}, {"name=n1", "force-new-cluster=true"}),
    ("configuring peer listeners", {}, {"stage flags"}),
    ("etcd Version: 3.4.23", {}, {"stage flags", "version=3.4.23"}),
    ("starting an etcd server", {"etcd-version": "3.6.6"}, {"stage listeners", "version=3.6.6"}),
    ("name = n1", {}, {"stage listeners", "name=n1"}),
    ("starting local member", {"cluster-id": "c1"}, {"stage cluster"}),
    ("forcing restart member", {"cluster-id": "c1"}, {"stage cluster", "forced"}),
    (f"restarting member {A} in cluster c1 at commit index 9", {}, {"stage cluster"}),
    (f"forcing restart of member {A} in cluster c1 at commit index 9", {}, {"stage cluster", "forced"}),
    ("data dir = /data", {}, {"data-dir=/data"}),
    ("opened backend db", {"path": "/data/member/snap/db"}, set()),
    ("dedicated WAL dir = /wal", {}, {"wal-dir=/wal"}),
    ("election = 5000ms", {}, {"election-timeout=5000ms"}),
    (f"advertise client URLs = {URL}", {}, {f"advertise-client-urls={URL}"}),
    (f"initial cluster = n2={URL}", {}, {f"initial-cluster=n2={URL}"}),
    (f"initial advertise peer URLs = {URL}", {}, {f"initial-advertise-peer-urls={URL}"}),
    ("enabled backend quota", {"quota-size-bytes": 9}, {"quota-backend-bytes=9"}),
    ("starting server... [version: 3.4.23, cluster version: 3.4]", {}, {"version=3.4.23"}),
    ("peerTLS: cert = /p.crt, key = /p.key", {}, {"peer-cert-file=/p.crt", "peer-key-file=/p.key"}),
    ("starting with client TLS", {"tls-info": "cert = /s.crt"}, {"cert-file=/s.crt"}),
    ("published {Name:n1 ClientURLs:[]} to cluster c1", {}, {"name=n1"}),
    ("the data-dir used by this member must be removed.", {}, {f"expelled {A}"}),
    (REMOVED, {}, {f"expelled {A}"}),
    ("server error", {"error": REMOVED}, {f"expelled {A}"}),
    ("server error", {"error": "something else"}, set()),
    ("closing etcd server", {}, {"stop"}),
    ("serving client traffic securely", {}, set()),
    ("ready to serve client requests", {}, {"ready"}),
    ("received signal; shutting down", {}, {"stop"}),
    ("received terminated signal, shutting down...", {}, {"stop"}),
    (f"{A} [logterm: 1, index: 3, vote: 0] cast MsgVote for {B} [logterm: 1, index: 3] at term 2", {}, {f"vote {B} 2"}),
    (f"raft.node: {A} elected leader {B} at term 2", {}, {f"leader {B} 2"}),
    (f"raft.node: {A} changed leader from {A} to {B} at term 3", {}, {f"leader {B} 3"}),
    (f"raft.node: {A} lost leader {B} at term 3", {}, {"no-leader 3"}),
    (f"{A} is starting a new election at term 3", {}, {"no-leader 3"}),
    (f"{A} no leader at term 3; dropping index reading msg", {}, {"no-leader 3"}),
    (f"{A} stepped down to follower since quorum is not active", {}, {"no-leader"}),
    (f"{A} [term 3] received MsgTimeoutNow from {B}", {}, {"handover"}),
    (f"{A} [term 3] starts to transfer leadership to {B}", {}, {"handover"}),
    ("leadership transfer starting", {}, {"handover"}),
    (f"peer {B} became active", {}, {f"met {B}"}),
    ("peer became active", {"peer-id": B}, {f"met {B}"}),
    ("compact tree index", {"revision": 70}, {"commit 70"}),
    ("store.index: compact 70", {}, {"commit 70"}),
    ("finished scheduled compaction at 70 (took 1ms)", {}, {"commit 70"}),
    ("finished scheduled compaction", {"compact-revision": 70}, {"commit 70"}),
    ("triggering snapshot", {}, {"commit"}),
    ("start to snapshot (applied: 10001, lastsnap: 0)", {}, {"commit"}),
    ("/health OK (status code 200)", {}, {"commit"}),
    (f"{A} switched to configuration voters=({int(A, 16)}) learners=({int(B, 16)})", {}, {f"listed {A}", f"listed {B}"}),
    (f"added member {B} [{URL}] to cluster c1 from store", {}, {f"peer {B} {URL}"}),
    (f"failed to reach the peerURL({URL}) of member {B} (timeout)", {}, {f"peer {B} {URL}"}),
    ("added remote peer", {"remote-peer-id": B, "remote-peer-urls": [URL]}, {f"peer {B} {URL}"}),
    ("recovered/added member from store", {"recovered-remote-peer-id": B, "recovered-remote-peer-urls": [URL]}, {f"peer {B} {URL}"}),
    ("updated member", {"updated-remote-peer-id": B, "updated-remote-peer-urls": [URL]}, {f"peer {B} {URL}"}),
    (f"added member {B} [{URL}] to cluster c1", {}, {f"added {B}", f"peer {B} {URL}"}),
    ("added member", {"added-peer-id": B}, {f"added {B}"}),
    (f"removed member {B} from cluster c1", {}, {f"removed {B}"}),
    ("removed member", {"removed-remote-peer-id": B}, {f"removed {B}"}),
    ("rejected stream from remote peer because it was removed", {"remote-peer-id-from": B}, {f"turned-away {B}"}),
    ("rejected Raft message from removed member", {"removed-member-id": B}, {f"turned-away {B}"}),
    (f"rejected the stream from peer {B} since it was removed", {}, {f"turned-away {B}"}),
]  # fmt: skip


def fact_in(message, fields):
    return facts.find_fact(Record(1, message, message, fields=fields))


@pytest.mark.parametrize(("message", "fields", "learnt"), LINES, ids=[line[0][:40] for line in LINES])
def test_what_a_line_teaches(message, fields, learnt):
    run = Run(id=A, phase="serving", is_new_member=True)
    fact, values = fact_in(message, fields)
    fact.handle(run, values, LogLine("a.log", 1, 1, None, message, message))
    found = {
        " ".join(map(str, filter(None, (event.kind, event.about, event.number))))
        for event in (*run.events, *run.commits)
    }
    found |= {f"{name}={value}" for name, value in run.settings.items()}
    found |= {f"listed {member}" for member in run.listed_ids} | {
        f"peer {peer} {urls[0]}" for peer, urls in run.peer_urls.items()
    }
    assert found == learnt


def test_no_pattern_goes_unproven():
    reached = {fact_in(message, fields)[0].pattern for message, fields, _ in LINES}
    assert [pattern for pattern, *_ in facts._TABLE if pattern not in reached] == []


@pytest.mark.parametrize(
    ("folder", "phase", "is_throwaway"), [("etcd-tmp", "", True), ("etcd", "", False), ("etcd-tmp", "serving", False)]
)
def test_the_throw_away_etcd_is_known_by_its_database(folder, phase, is_throwaway):
    run = Run(phase=phase)
    fact, values = fact_in("opened backend db", {"path": f"/var/lib/rancher/rke2/server/db/{folder}/member/snap/db"})
    fact.handle(run, values, LogLine("a.log", 1, 1, None, "", ""))
    assert run.is_throwaway == is_throwaway
