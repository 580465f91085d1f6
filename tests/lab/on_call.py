"""Follows a report's fix as a person would: pastes its commands, reads what they print, and does the manual steps."""

import re

from tests.lab.waiting import LabError, wait_until

TRIED_AGAIN = ("promote-member", "verify")


class Operator:
    def __init__(self, cluster, finding):
        self.cluster = cluster
        self.steps = finding["remediation"]
        self.culprit = self._member(finding["member"])
        self.done = []  # the actions of the steps that were taken
        self._printed = {}  # by action, what its latest command printed
        self._failed = set()
        self._answers = {}

    def follow(self):
        for step in self.steps:
            if step["branch"] and not all(map(self._holds, step["branch"].split("; and "))):
                continue
            if step["command"]:
                self._paste(step)
            elif step["action"]:
                self._by_hand(step["action"], self._member(step["member"]) or self.culprit)
            self.done.append(step["action"])
        return self

    # Commands

    def _paste(self, step):
        command = re.sub(r"<([a-z-]+)>", lambda placeholder: self._look_up(placeholder[1]), step["command"])
        action = step["action"]
        if action in ("remove-member", "add-member"):
            self.cluster.settle()  # a person is slower than etcd's five-second guard

        def succeeds():
            done = self.cluster.host.run("sh", "-c", command, check=False)
            self._printed[action] = done.stdout + done.stderr
            return done.returncode == 0

        if action in TRIED_AGAIN:
            wait_until(succeeds, command, interval=1)
        elif not succeeds():
            self._failed.add(action)
            nothing_to_move = action == "move-data" and self.culprit and not has_data(self.culprit)
            if step["kind"] != "check" and not nothing_to_move:
                raise LabError(f"{command} failed: {self._printed[action]}")

    def _look_up(self, name):
        """A placeholder's value, from where the step's text says it is."""
        others = [member.client_url for member in self.cluster if member is not self.culprit]
        sources = {
            "new-id": lambda: re.search(r"Member +(\w+) added", self._printed["add-member"])[1],
            "listed-id": lambda: self._rows(self.culprit.peer_url)[0][0],
            "stale-id": lambda: self._rows("unstarted")[0][0],
            "learner-id": lambda: self._rows("true")[0][0],
            "healthy-endpoint": lambda: others[0],
            "healthy-endpoints": lambda: ",".join(others),
            "name": lambda: self.culprit.name,
            "peer-url": lambda: self.culprit.peer_url,
            "data-dir": lambda: str(self.culprit.data_dir),
            "snapshot": lambda: "backup.db",
        }
        return sources[name]()

    def _rows(self, cell, action="check-members"):
        """The rows of the table printed by that check which have this cell."""
        rows = ([text.strip() for text in line.split("|")[1:-1]] for line in self._printed[action].splitlines())
        return [row for row in rows if cell in row]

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
            ".*a majority is gone for good": lambda: not self._leader_seen() and not self._intact(),
            ".* is still listed|.* is listed": lambda: self._rows(self.culprit.peer_url),
            ".* is not listed": lambda: not self._rows(self.culprit.peer_url),
            "a learner is listed as started.*": lambda: any("started" in row for row in self._rows("true")),
            "an entry's process is gone for good or will never start": lambda: self._rows("unstarted"),
            "NOSPACE is the only kind of alarm listed": lambda: self._alarms() == {"NOSPACE"},
            "it can be read, and no snapshot .*": lambda: "check-database" not in self._failed,
            "it cannot be read, or a snapshot is newer": lambda: "check-database" in self._failed,
            "its data is only unmounted or elsewhere": lambda: False,  # no scenario hides data
            "its data is lost": lambda: True,
        }
        for wording, answer in questions.items():
            if re.fullmatch(wording, condition):
                return answer()
        raise LabError(f"the operator cannot tell whether {condition}")

    def _leader_seen(self):
        """A leader that has just lost its majority still says that it leads, so count who answers too."""
        check = "check-quorum" if "check-quorum" in self._printed else "check-status"
        answering = self._rows("false", check)  # under IS LEARNER
        return self._rows("true", check) and 2 * len(answering) > len(self.cluster.members)

    def _alarms(self):
        return set(re.findall(r"alarm:(\w+)", self._printed["check-alarms"]))

    def _intact(self):
        """Whether a majority still has its data, which only a look at the machines can tell."""
        damaged = self.culprit if "check-quorum" in self._printed else None
        return 2 * sum(has_data(member) for member in self.cluster if member is not damaged) > len(self.cluster.members)

    # Manual steps

    def _by_hand(self, action, member):
        match action:
            case "stop-etcd":
                member.stop()
            case "start-etcd":
                self._start([member] if member else self.cluster)
            case "restart-etcd":
                self._start([member.stop()])
            case "stop-others":
                for other in self.cluster.running:
                    if other is not member:
                        other.stop()
            case "start-others":
                self._start(other for other in self.cluster if other is not self.culprit)
                self.cluster.leader()
                self._paste(next(step for step in self.steps if step["action"] == "check-quorum"))
            case "edit-config":
                member.flags |= member.correct_flags
            case "configure-join":
                self._configure(member)
            case "regrow":
                self._regrow()
            case "check-machines":
                pass  # answered by _intact
            case _:
                raise LabError(f"the operator does not know how to {action}")

    def _start(self, members):
        for member in members:
            if not member.running:
                member.start()

    def _configure(self, member):
        listed = re.search(r'ETCD_INITIAL_CLUSTER="(.*)"', self._printed["add-member"])[1]
        member.flags |= {"initial_cluster": listed, "initial_cluster_state": "existing"}

    def _regrow(self):
        """This step is a sentence, not a command. Do what it says."""
        (restored,) = self.cluster.running
        restored.wait_ready()
        for member in self.cluster:
            if member is not restored:
                if member.data_dir.exists():
                    member.data_dir.rename(member.data_dir.with_suffix(".old"))
                self.cluster.settle()
                add = ("member", "add", member.name, "--learner", f"--peer-urls={member.peer_url}")
                self._printed["add-member"] = self.cluster.etcdctl(*add, via=restored).stdout
                self._configure(member)
                member.start().wait_ready()
                promote = f"etcdctl --endpoints={restored.client_url} member promote <new-id>"
                self._paste({"command": promote, "action": "promote-member"})

    def _member(self, label):
        named = (member for member in self.cluster if label in (member.name, member.flags["name"]))
        return next(named, None) or next((member for member in self.cluster if label and label in member.ids), None)


def has_data(member):
    return (member.data_dir / "member").exists()
