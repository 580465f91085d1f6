"""Follows a report's fix as a person would: pastes its commands, reads what they print, and does the manual steps."""

import re
import shutil
import threading
from itertools import groupby

from tests.lab.member import READY
from tests.lab.waiting import LabError

NEED_DATA = ("move-data", "copy-data", "back-up-member")  # they fail on a member that has none
NOTHING_TO_DO = ("check-machines", "mind-quorum", "mind-own-writes", "keep-data", "choose-side", "restart-clients")


class Halt(LabError):
    """The plan said to stop here."""


class Operator:
    def __init__(self, cluster, finding, clients=None):
        self.cluster = cluster
        self._clients = clients or threading.Event()  # set while they may write
        self.steps = finding["remediation"]
        self.culprit = self._member(finding["member"])
        self.done = []  # the actions of the steps that were taken
        self.erased = []  # what they said that they erase
        self.revisions = {}  # of the members whose db file can be read
        self._printed = {}  # by action, what its latest command printed
        self._answers = {}
        self._survivor = None
        self._joined = []
        self._not_to_start = set()

    def follow(self):
        for for_the_rest, steps in groupby(self.steps, key=lambda step: "each other member" in step["text"]):
            steps = list(steps)
            if not for_the_rest:
                for step in filter(self._applies, steps):
                    self._take(step, self._places(step))
            elif self._applies(steps[0]):
                for member in [member for member in self.cluster if member not in (self._survivor, *self._joined)]:
                    for step in steps:
                        self._take(step, [member])
        return self

    def _applies(self, step):
        return not step["branch"] or all(map(self._holds, step["branch"].split("; and ")))

    def _places(self, step):
        """The members on which the step says that it is done."""
        if step["member"]:
            return [self._member(step["member"]) or self.culprit]  # whose name a step may have corrected
        if step["action"] == "start-etcd" and ("each member" in step["text"] or "the member" in step["text"]):
            return [member for member in self.cluster if has_data(member) and not member.gave_up]
        if step["action"] == "start-peer":
            return [member for member in self.cluster if member is not self.culprit]
        if step["action"] == "replay-wal" and step["command"]:
            return [member for member in self.cluster if not member.running]
        if re.search("(on|On|for) (every member|each of )", step["text"]):
            return list(self.cluster)
        named = [member for member in self.cluster if re.search(rf"\b{member.name}\b", step["text"])]
        return [self._newest() if "the survivor" in step["text"] else named[0] if len(named) == 1 else self.culprit]

    def _take(self, step, members):
        if step["action"] == "collect-again":  # whoever runs the lab does that, without ssh
            return
        if step["action"] == "look-up-restore":
            raise Halt("the restore needs the state")
        if step["action"] == "confirm-survivor":
            if not self._is_newest(step["member"]):
                raise Halt(f"{step['member']} does not have the highest revision")
            return
        for member in members:
            if step["action"] == "start-etcd" and member in self._not_to_start:
                continue
            if not member and step["action"] in ("stop-etcd", "start-etcd", "restart-etcd", "edit-config"):
                raise Halt("the plan does not say which member it means")
            if step["command"]:
                self._paste(step, member)
            elif step["action"]:
                self._by_hand(step, member)
        if step["action"] in ("restore", "choose-side"):
            (self._survivor,) = members
        elif step["action"] == "add-member":
            self._joined += members
        self.done.append(step["action"])
        self.erased += filter(None, [step["text"] if step["action"] == "mind-own-writes" else step["erases"]])

    # Commands

    def run(self, command, step, member):
        return self.cluster.host.run("sh", "-c", command, check=False)

    def _paste(self, step, member):
        command = re.sub(r"<([a-z-]+)>", lambda found: str(self._look_up(found[1], member)), step["command"])
        action = step["action"]
        if action == "remove-member":
            self.cluster.settle()  # a person is slower than etcd's five-second guard
        done = self.run(command, step, member)
        self._printed[action] = done.stdout + done.stderr
        is_done_already = action == "compact" and "has been compacted" in done.stderr
        is_needless = is_done_already or (action in NEED_DATA and not (member and has_data(member)))
        if action == "back-up-member" and done.returncode and has_data(member):
            shutil.copytree(member.data_dir, f"{member.data_dir}.copy", dirs_exist_ok=True)
            return
        if done.returncode and step["kind"] != "check" and not is_needless:
            raise (Halt if "stop here" in step["text"] else LabError)(f"{command} failed: {self._printed[action]}")
        if action == "check-data" and done.returncode:
            self._not_to_start.add(member)
        if action == "await-quorum" and done.returncode:
            raise Halt("the cluster does not serve")
        if action in ("check-database", "compare-revisions") and not done.returncode:
            revision = int(self._rows(action=action)[-1][1])
            self.revisions |= {member: revision} if revision else {}  # an empty file is older than any snapshot
        if action == "compare-revisions" and self.revisions.get(member, 0) > self._cluster_revision():
            raise Halt(f"{member.name} has newer data than the cluster")
        if "has rejoined and is healthy, skip" in step["text"] and self._has_rejoined(member):
            raise Halt(f"{member.name} has rejoined")
        if action == "check-quorum" and "If not, stop here" in step["text"] and not self._leader_seen():
            raise Halt("there is no quorum")

    def _has_rejoined(self, member):
        listed = member and self._rows(member.peer_url)
        return listed and "started" in listed[0] and member.running and listed[0][0] == member.ids[-1]

    def _cluster_revision(self):
        return int(re.search(r"^\d+$|\Z", self._printed["check-revision"], re.MULTILINE)[0] or 0)

    def _look_up(self, name, member):
        """A placeholder's value, from where the step's text says it is."""
        working = (
            [self._survivor] if self._survivor else [one for one in self.cluster.running if one is not self.culprit]
        )
        others = [one.client_url for one in working or self.cluster]
        sources = {
            "printed-cluster": self._printed_cluster,
            "listed-id": lambda: self._rows(member.peer_url)[0][0],
            "stale-id": lambda: self._rows("unstarted")[0][0],
            "learner-id": lambda: self._rows("true")[0][0],
            "healthy-endpoint": lambda: others[0],
            "healthy-endpoints": lambda: ",".join(others),
            "client-url": lambda: member.client_url,
            "name": lambda: member.name,
            "peer-url": lambda: member.peer_url,
            "data-dir": lambda: member.data_dir,
            "snapshot": lambda: "backup.db",
            "newest-db": lambda: shutil.copy(self._newest().data_dir / "member/snap/db", self.cluster.host.folder),
        }
        try:
            return sources[name]()
        except (LookupError, AttributeError, TypeError):
            raise LabError(f"the operator cannot find <{name}>") from None

    def _printed_cluster(self):
        return re.search(r'ETCD_INITIAL_CLUSTER="(.*)"', self._printed["add-member"])[1]

    def _rows(self, cell=None, action="check-members"):
        """The rows of the table printed by that check which have this cell."""
        lines = self._printed[action].splitlines()
        rows = ([text.strip() for text in re.split("[|│]", line)[1:-1]] for line in lines)
        return [row for row in rows if row and cell in (None, *row)]

    # Branches

    def _holds(self, condition):
        """Each condition is judged once, when the reader first comes to it."""
        if condition not in self._answers:
            self._answers[condition] = bool(self._judge(condition))
        return self._answers[condition]

    def _judge(self, condition):
        questions = {
            "the others have a leader": self._leader_seen,
            "there is no leader": lambda: not self._leader_seen(),
            "there is no leader, but other members are only down": lambda: not self._leader_seen() and self._intact(),
            "they are only down or cut off, with their data intact": self._intact,
            ".*a majority is permanently lost": lambda: not self._leader_seen() and not self._intact(),
            "(.*?) is (?:still )?listed": lambda label: self._rows((self._member(label) or self.culprit).peer_url),
            ".* is not listed": lambda: not self._rows(self.culprit.peer_url),
            "a learner is listed as started.*": lambda: any("started" in row for row in self._rows("true")),
            "an entry's process is permanently lost or will never start": lambda: self._rows("unstarted"),
            "NOSPACE is the only kind of alarm listed": lambda: self._alarms() == {"NOSPACE"},
            "a database still takes more than half of the quota": self._is_full,
            "the db file of another member is the newest": lambda: self.revisions and not any(self._own_file_answers()),
            "the db file of (.*) is the newest that can be read": self._is_newest,
            "a snapshot is newer than any db file that can be read": lambda: not self.revisions,
            "the data of (.*) is the one that you need": lambda side: (
                self._newest() in map(self._member, re.split(", | and ", side))
            ),
            "etcd does not run there, and its log ends with no error": lambda: True,
            "the learner is still meant to join": lambda: False,  # no scenario starts one late
            "its data is only unmounted or elsewhere": lambda: False,  # no scenario hides data
            "all hashes now agree": lambda: len(set(re.findall(r'"hash":(\d+)', self._printed["check-hashes"]))) == 1,
            "you did not restore the cluster": lambda: "restore" not in self.done,
            "you know which side you need": lambda: True,
            r"(\S+) is the survivor": lambda label: self._member(label) is self._newest(),
            r"(\S+) is not the survivor": lambda label: self._member(label) is not self._newest(),
            "you go on with .*, as they were before the restore": lambda: True,
            "you need the restored side, or must compare the two first": lambda: False,
            "no row has its peer URL, and it is meant to be a member": lambda: False,  # no scenario names one
            r"(\S+) is listed and has had a leader for minutes, .*": lambda label: self._is_stuck(self._member(label)),
            "its data is lost": lambda: True,
            # test_survivor.py takes these three.
            ".* holds the data that you need": lambda: False,
            "no majority has the same hash, .*": lambda: False,
            "former members are missing from the list and are meant to return": lambda: False,
        }
        for wording, answer in questions.items():
            if found := re.fullmatch(wording, condition):
                return answer(*found.groups())
        raise LabError(f"the operator cannot tell whether {condition}")

    def _is_stuck(self, member):
        log = member.output()
        return member.running and self._rows(member.peer_url) and "elected leader" in log and READY not in log

    def _newest(self):
        return max(self.revisions, key=self.revisions.get, default=None) or next(iter(self.cluster))

    def _is_newest(self, label):
        member = self._member(label) or self._newest()
        return member in self.revisions and self.revisions[member] == max(self.revisions.values())

    def _own_file_answers(self):
        return (answer for condition, answer in self._answers.items() if condition.endswith("newest that can be read"))

    def _leader_seen(self):
        """A leader that has just lost its majority still says that it leads, so count who answers too."""
        check = "check-quorum" if "check-quorum" in self._printed else "check-status"
        if check not in self._printed:  # the report has said that there is none
            return False
        answering = self._rows("false", check)  # under IS LEARNER
        return self._rows("true", check) and 2 * len(answering) > len(self.cluster.members)

    def _alarms(self):
        return set(re.findall(r"alarm:(\w+)", self._printed["check-alarms"]))

    def _is_full(self):
        sizes = re.findall(r"([\d.]+) ([kM])B", self._printed["check-status"])
        largest = max(float(number) * {"k": 1e3, "M": 1e6}[unit] for number, unit in sizes)
        return 2 * largest > self._quota()

    def _quota(self):
        return self.cluster.running[0].flags["quota_backend_bytes"]

    def _intact(self):
        """Whether a majority still has its data, which only a look at the machines can tell."""
        damaged = self.culprit if "check-quorum" in self._printed else None
        sound = [member for member in self.cluster if member is not damaged and has_data(member) and not member.gave_up]
        return 2 * len(sound) > len(self.cluster.members)

    # Manual steps

    def _by_hand(self, step, member):
        match step["action"]:
            case "stop-etcd":
                member.stop()
            case "start-etcd":
                self._start([member])
            case "restart-etcd":
                self._start([member.stop()])
                self.cluster.settle()
            case "start-others":
                self._start(other for other in self.cluster if other is not self.culprit and has_data(other))
                self.cluster.leader()
                for check in [step for step in self.steps if step["action"] == "check-quorum"][:1]:
                    self._paste(check, None)
            case "replay-wal":
                if self._start(other for other in self.cluster if has_data(other) and not other.gave_up):
                    self.cluster.settle()
            case "stop-clients":
                self._clients.clear()
            case "start-clients":
                self._clients.set()
            case "edit-config":
                member.flags |= member.correct_flags
            case "raise-quota":
                for other in self.cluster:
                    other.correct_flags["quota_backend_bytes"] = 2 * self._quota()
            case "configure-join":
                member.flags |= {"initial_cluster": self._printed_cluster(), "initial_cluster_state": "existing"}
            case action if action not in NOTHING_TO_DO:
                raise LabError(f"the operator does not know how to {action}")

    def _start(self, members):
        return [member.start() for member in members if not member.running]

    def _member(self, label):
        named = (member for member in self.cluster if label in (member.name, member.flags["name"]))
        return next(named, None) or next((member for member in self.cluster if label and label in member.ids), None)


def has_data(member):
    return (member.data_dir / "member").exists()
