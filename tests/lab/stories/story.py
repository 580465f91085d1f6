"""One story, from its seed to its outcome."""

import json
import random
import re
import subprocess
import time
from collections import Counter
from dataclasses import dataclass, field

from etcdlogdoctor import DoctorError, analyze
from tests.lab.cluster import Cluster
from tests.lab.host import Host
from tests.lab.on_call import Halt, Operator
from tests.lab.stories.evidence import COLLECTED, VIEWS, gather
from tests.lab.stories.faults import ACCIDENTS, OLD_SNAPSHOT, QUOTA, WRONG_REPAIRS
from tests.lab.stories.writes import Writer, keys_in, keys_on_disk, keys_served
from tests.lab.waiting import LabError, wait_until

MAX_ROUNDS = 6
SYMPTOMS_SHOW = 6  # seconds; members probe each other every five


class Impatient(Operator):
    """Retries sooner than the command says, and gives up on one that hangs."""

    def run(self, command, step, member):
        seconds = 15 if step["kind"] == "verify" else 40
        return self.cluster.host.run(
            "timeout", seconds, "sh", "-c", f"sleep() {{ command sleep 1.5; }}; {command}", check=False
        )


class Choosing(Impatient):
    """Names the survivor with --survivor where a step offers that, and follows the new plan from its first step."""

    def __init__(self, cluster, finding, clients, files):
        super().__init__(cluster, finding, clients)
        self._files = files

    def _take(self, step, members):
        if "again with --survivor" not in step["text"] or not self.revisions:
            return super()._take(step, members)
        try:
            report = analyze(self._files, survivor=self._newest().name).to_dict()
        except DoctorError as error:
            raise Halt(str(error)) from None
        # Only a fork excuses the loss of what the other members have.
        self.erased += [one["erases"] for one in self.steps if "only the other side has" in (one["erases"] or "")][:1]
        again = Impatient(self.cluster, _first_plan(report), self._clients)
        again.done, again.erased = self.done, self.erased
        self.done.append("name-survivor")
        again.follow()
        raise Halt("the plan for the survivor has ended")


@dataclass
class Outcome:
    seed: int
    events: list = field(default_factory=list)
    is_healthy: bool = False
    lost_as_said: int = 0  # a step that was taken said that it erases such writes
    lost_silently: int = 0
    seconds: float = 0

    def __str__(self):
        ending = "LOST WRITES" if self.lost_silently else "healthy" if self.is_healthy else "not healthy"
        counts = (
            f"{self.lost_silently} writes lost silently, {self.lost_as_said} as the plan said; {self.seconds:.0f} s"
        )
        return "\n  ".join([f"seed {self.seed}: {ending}; {counts}", *self.events])


def tell(seed, etcd, folder, plot=None):
    """The logs and reports are left in `folder`.

    A `plot` strikes three members in place of the random faults. It returns the writes whose loss no step excuses.
    """
    dice, outcome, began = random.Random(seed), Outcome(seed), time.monotonic()
    folder.mkdir(parents=True, exist_ok=True)
    inexcusable = set()
    with Host(etcd) as host:
        cluster = Cluster(host, etcd)
        cluster.plan(size=3 if plot else dice.choice([1, 3, 3, 3, 5]))
        cluster.boot(quota_backend_bytes=QUOTA)
        with Writer(cluster) as writer:
            time.sleep(1)
            cluster.etcdctl("snapshot", "save", OLD_SNAPSHOT)
            time.sleep(1)
            if plot:
                inexcusable = plot(cluster, writer)
            else:
                _break(cluster, dice, outcome)
            time.sleep(SYMPTOMS_SHOW)
            before = set(writer.acknowledged)
            in_databases = keys_on_disk(cluster, "member/snap/db")
            in_wals = Counter(key for member in cluster for key in keys_on_disk([member], "member/wal/*.wal"))
            beyond_help = before - in_databases - in_wals.keys()
            erased = _repair(cluster, writer, dice, outcome, folder)
        excused = before - in_databases if "had not reached this file" in erased else set()
        if "every write since that snapshot" in erased:
            excused |= before - keys_in(host.folder / OLD_SNAPSHOT)
        if "only the other side has" in erased:  # as long as they do stay in the files that were set aside
            excused |= keys_on_disk(cluster, "member.*/snap/db") | keys_on_disk(cluster, "member.*/wal/*.wal")
        if re.search(r"the writes that only \S+ has", erased):
            excused |= {key for key, count in in_wals.items() if count == 1}
        _judge(cluster, writer.acknowledged - beyond_help, excused - inexcusable, outcome)
    outcome.seconds = time.monotonic() - began
    return outcome


def _break(cluster, dice, outcome):
    outcome.events.append(f"{len(cluster.members)} members")
    for _ in range(dice.randint(1, 3)):
        fault, member = dice.choice([*ACCIDENTS, *WRONG_REPAIRS]), dice.choice(list(cluster))
        pause = dice.choice([0, 4])
        outcome.events.append(f"{fault.__name__.replace('_', ' ')} on {member.name}, then {pause} s")
        fault(cluster, member, dice)
        time.sleep(pause)


def _repair(cluster, writer, dice, outcome, folder):
    """Asks and follows until the report finds nothing. Only the first view of the evidence is partial."""
    erased, attempts = [], []
    view = dice.choice(VIEWS)
    for round_ in range(MAX_ROUNDS):
        files = gather(cluster, view, dice, folder / f"round-{round_}")
        report = analyze(files).to_dict()
        (folder / f"round-{round_}.json").write_text(json.dumps(report, indent=1))
        finding = next(filter(_needs_repair, report["findings"]), None)
        outcome.events.append(f"{view}: {finding['id'] if finding else report['verdict']}")
        if finding:
            finding = _first_plan(report)
            given = cluster, finding, writer.may_write
            operator = Choosing(*given, files) if outcome.seed % 2 else Impatient(*given)
            try:
                operator.follow()
            except (LabError, subprocess.TimeoutExpired) as error:
                outcome.events.append(
                    f"  {'halted' if isinstance(error, Halt) else 'stuck'}: {str(error).strip()[-200:]}"
                )
            outcome.events.append(f"  did: {' '.join(filter(None, operator.done))}")
            erased += operator.erased
            attempts.append((view, finding["id"], operator.done))
            if attempts.count(attempts[-1]) > 1:
                break
            time.sleep(1)
        elif view == COLLECTED:
            break
        view = COLLECTED
    return " ".join(erased)


def _first_plan(report):
    finding = next(filter(_needs_repair, report["findings"]))
    return next((one for one in report["findings"] if one["id"] == finding["planned_in"]), finding)


def _needs_repair(finding):
    is_active = finding["role"] != "advisory" and not finding["resolved"]
    return is_active and (finding["severity"] in ("error", "critical") or finding["rule"] == "force-new-cluster")


def _judge(cluster, owed, excused, outcome):
    """A cluster that is not healthy has lost only what is on no disk any more, not even in a copy that a step made."""
    try:
        cluster.wait_healthy(timeout=10)
        listed = cluster.ask("member", "list")["members"]
        if not len(listed) == len(cluster.running) == len(cluster.members):
            raise LabError(f"{len(listed)} members are listed and {len(cluster.running)} run")
        wait_until(lambda: len({_hash(cluster, member) for member in cluster}) == 1, "equal hashes", timeout=10)
        lost = owed - set.intersection(*(keys_served(cluster, member) for member in cluster))
        outcome.is_healthy = True
    except LabError as error:
        outcome.events.append(f"at the end: {str(error).strip()[-200:]}")
        lost = owed - keys_on_disk(cluster, "member*/snap/db") - keys_on_disk(cluster, "member*/wal/*.wal")
    outcome.lost_as_said, outcome.lost_silently = len(lost & excused), len(lost - excused)


def _hash(cluster, member):
    return cluster.ask("endpoint", "hashkv", via=member)[0]["HashKV"]["hash"]
