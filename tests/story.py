"""Acts out what happens to a cluster, and writes the logs that its members would."""

from functools import cache, lru_cache

import pytest

from etcdlogdoctor.model.cluster import models_of
from etcdlogdoctor.model.runs import runs_of
from etcdlogdoctor.rulebook.load import load_rulebook
from etcdlogdoctor.scan.scanning import Scan
from etcdlogdoctor.sources import Log
from etcdlogdoctor.sources.lines import blocks
from etcdlogdoctor.verdict.diagnose import diagnose
from etcdlogdoctor.verdict.policy import Policy
from tests.logs import START, log, zap

T0 = START.timestamp()
REFUSED, TIMEOUT = "connect: connection refused", "i/o timeout"
CRC = "walpb: crc mismatch"


@cache
def scanner_and_rules():
    rulebook = load_rulebook()
    return Scan(rulebook, T0), rulebook


def summaries_of(files):
    return _scanned(tuple((name, tuple(lines)) for name, lines in files.items()))


@lru_cache(maxsize=8)
def _scanned(files):
    scan, _ = scanner_and_rules()
    scan.outcomes = []
    scan.logs([Log(f"{name}.log", blocks([log(lines)], pytest.fail)) for name, lines in files if lines])
    scan.close()
    return scan.outcomes


def diagnose_files(files, **policy):
    return diagnose(summaries_of(files), scanner_and_rules()[1], Policy(**policy))


def model_of(files):
    summaries = summaries_of(files)
    (model,) = models_of(runs_of(summaries)[0], summaries, scanner_and_rules()[1])
    return model


class Story:
    """A cluster that was founded at 0, with n1 as its leader. `net` makes it another cluster."""

    def __init__(self, size=3, *, net=0, election="1s", founded=True):
        self.net, self.election = net, election
        self.voters = [f"n{number}" for number in range(1, size + 1)]
        self.ids = {f"n{number}": f"{number}{net:x}" + "ab" * 7 for number in range(1, 8)}
        self.cluster_id = f"c{net:x}" + "cd" * 7
        self.leader, self.term = "n1", 2
        self.records = {}
        for name in self.voters if founded else ():
            self.start(name, 0, new=True)
            self.say(
                name,
                0.25,
                f"{self.ids[name]} [logterm: 1, index: 3, vote: 0] cast MsgVote for {self.ids['n1']} [logterm: 1, index: 3] at term 2",
            )

    def url(self, name):
        return f"http://10.{self.net}.0.{name[1]}:2380"

    def others(self, *names):
        return [name for name in self.voters if name not in names]

    def say(self, names, at, message, level="info", **fields):
        for name in [names] if isinstance(names, str) else names:
            self.records.setdefault(name, []).append((at, message, level, fields))
        return self

    def begin(self, name, at):
        listed = ",".join(f"{member}={self.url(member)}" for member in self.voters)
        settings = {
            "etcd_version": "3.6.14",
            "data_dir": "/data",
            "initial_cluster": listed,
            "election_timeout": self.election,
        }
        urls = {"initial_advertise_peer_urls": [self.url(name)], "advertise_client_urls": [self.url(name)[:-2] + "79"]}
        self.say(name, at, "starting an etcd server", **settings, **urls)
        self.records[name][-1][3]["name"] = name
        return self

    def start(self, name, at, *, new=False, ready=True, how=None):
        self.begin(name, at)
        how = how or ("starting local member" if new else "restarting local member")
        self.say(name, at + 0.1, how, local_member_id=self.ids[name], cluster_id=self.cluster_id, commit_index=9)
        self.configure([name], at + 0.1)
        for peer in self.others(name):
            self.say(
                name, at + 0.2, "added remote peer", remote_peer_id=self.ids[peer], remote_peer_urls=[self.url(peer)]
            )
        if ready:
            self.follow([name], at + 0.3).say(name, at + 0.4, "ready to serve client requests")
        return self

    def configure(self, names, at, learners=()):
        voters, others = (" ".join(str(int(self.ids[one], 16)) for one in group) for group in (self.voters, learners))
        for name in names:
            self.say(name, at, f"{self.ids[name]} switched to configuration voters=({voters}) learners=({others})")
        return self

    def follow(self, names, at):
        for name in names:
            self.say(
                name, at, f"raft.node: {self.ids[name]} elected leader {self.ids[self.leader]} at term {self.term}"
            )
        return self

    def elect(self, leader, at, among=None):
        self.leader, self.term = leader, self.term + 1
        return self.follow(among or self.voters, at)

    def compact(self, *times, among=None):
        for at in times:
            self.say(among or self.voters, at, "compact tree index", revision=int(at) + 1)
        return self

    def campaign(self, names, start, end):
        for name in names:
            for at in range(start, end, 2):
                self.say(name, at, f"{self.ids[name]} is starting a new election at term {self.term}")
        return self

    def drop(self, witnesses, peer, at, error="unexpected EOF"):
        error = f"failed to read {self.ids[peer]} on stream Message ({error})"
        return self.say(
            witnesses,
            at,
            "peer became inactive (message send to peer failed)",
            "warn",
            peer_id=self.ids[peer],
            error=error,
        )

    def probe(self, witnesses, peer, start, end, error=REFUSED):
        for at in range(start, end, 5):
            self.say(
                witnesses,
                at,
                "prober detected unhealthy status",
                "warn",
                remote_peer_id=self.ids[peer],
                error=f"dial tcp: {error}",
            )
        return self

    def regain(self, witnesses, peer, at):
        return self.say(witnesses, at, "peer became active", peer_id=self.ids[peer])

    def kill(self, name, at, until, *, back=False, witnesses=None):
        witnesses = witnesses or self.others(name)
        self.drop(witnesses, name, at).probe(witnesses, name, at + 2, until)
        return self.start(name, until).regain(witnesses, name, until + 0.2) if back else self

    def stop(self, name, at):
        return self.say(name, at, "received signal; shutting down", signal="terminated")

    def fail(self, name, at, error=CRC):
        return self.begin(name, at).say(name, at + 0.05, "discovery failed", "fatal", error=error)

    def cut_off(self, name, at, until, *, back=False):
        self.probe(self.others(name), name, at + 2, until, TIMEOUT).campaign([name], at + 1, until)
        for peer in self.others(name):
            self.probe([name], peer, at + 2, until, TIMEOUT)
            if back:
                self.regain([name], peer, until).regain([peer], name, until)
        return self.follow([name], until + 0.1) if back else self

    def add(self, name, at, *, learner=False):
        witnesses = list(self.voters)
        self.voters += [] if learner else [name]
        self.configure(witnesses, at, [name] if learner else ())
        return self.say(
            witnesses, at, "added member", added_peer_id=self.ids[name], added_peer_peer_urls=[self.url(name)]
        )

    def remove(self, name, at, witnesses=None):
        self.voters.remove(name)
        witnesses = witnesses or self.voters
        return self.configure(witnesses, at).say(witnesses, at, "removed member", removed_remote_peer_id=self.ids[name])

    def expel(self, name, at):
        return self.say(
            name, at, "server error", "warn", error="the member has been permanently removed from the cluster"
        )

    def force(self, name, at):
        dropped, self.voters, self.leader, self.term = self.others(name), [name], name, self.term + 1
        self.start(name, at, how="forcing restart member")
        for peer in dropped:
            self.say(name, at + 0.15, "removed member", removed_remote_peer_id=self.ids[peer])
        return self

    def turn_away(self, name, peer, at):
        message = "rejected stream from remote peer because it was removed"
        return self.say(name, at, message, "warn", remote_peer_id_from=self.ids[peer]).expel(peer, at + 0.01)

    def files(self, *names, ahead=None, warnings_only=False):
        def lines(name):
            records = sorted(self.records[name], key=lambda record: record[0])
            kept = (record for record in records if record[2] != "info" or not warnings_only)
            return [
                zap(at + (ahead or {}).get(name, 0), message, level, **fields) for at, message, level, fields in kept
            ]

        return {f"{self.net or ''}{name}": lines(name) for name in names or self.records}

    def diagnosis(self, *names, **view):
        return diagnose_files(self.files(*names, **view))

    def model(self, *names, **view):
        return model_of(self.files(*names, **view))
