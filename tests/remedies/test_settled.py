"""What collected state settles is neither asked nor branched on."""

import json
import re
from dataclasses import replace

import pytest
from msgspec import structs

from etcdlogdoctor.diagnosis import Database
from etcdlogdoctor.remedies import plan
from etcdlogdoctor.remedies.roles import Roles
from etcdlogdoctor.remedies.situation import Collected
from tests.readings.kit import NOSPACE, active, as_json, asked, dated, members, no_status, read, status
from tests.remedies.kit import actions, command, done_by, member, rule_and_book, situation, steps, whole_plan
from tests.story import Story, diagnose_files

MISSING = "Error: stat /data/member/snap/db: no such file or directory"
CRASH = [
    "panic: freepages: failed to get all reachable pages",
    "",
    "goroutine 7 [running]:",
    "\tbbolt/db.go:1056 +0x99",
]


def db_file(answer):
    """The revision that it has, or what etcdutl printed instead."""
    printed = answer if isinstance(answer, list) else [json.dumps({"hash": 1, "revision": answer, "totalKey": 5})]
    return ["$ etcdutl snapshot status /data/member/snap/db -w json", *printed]


def collected(story, statuses=(), **db_files):
    """A folder for each node, with its log and its state."""
    listed = [f"{story.ids[n]}, started, {n}, {story.url(n)}, {story.url(n)[:-2]}79, false" for n in story.voters]
    files = {}
    for name, lines in story.files().items():
        state = db_file(db_files[name]) if name in db_files else asked("member list", listed)
        if name in statuses:
            item = status("n1", **statuses[name]) | {"Endpoint": f"{story.url(name)[:-2]}79"}
            item["Status"]["header"] |= {"member_id": int(story.ids[name], 16), "cluster_id": int(story.cluster_id, 16)}
            item["Status"] |= {"leader": int(story.ids["n1"], 16)} if "leader" in item["Status"] else {}
            state += asked("endpoint status -w json", as_json([item]))
        files |= {f"{name}/etcd.log": lines, f"{name}/state.txt": [*dated(400), *state]}
    return diagnose_files(files)


def assert_straight(planned):
    assert [step.text for step in planned if step.branch or re.search("<[a-z-]+>", step.command or "")] == []


def test_a_damaged_member_is_replaced_in_a_straight_line():
    planned = whole_plan(collected(Story().kill("n3", 100, 160).fail("n3", 110), {"n1": {}, "n2": {}}, n3=600))
    assert_straight(planned)
    assert actions(planned)[:3] == ["check-members", "backup", "remove-member"]
    listed = ",".join(f"n{number}=http://10.0.0.{number}:2380" for number in (1, 2, 3))
    assert listed in next(step.text for step in planned if step.action == "configure-join")


def test_members_whose_data_was_read_are_only_started():
    planned = whole_plan(
        collected(Story().kill("n2", 100, 160).kill("n3", 100, 160), {"n1": {"leader": None}}, n2=7, n3=7)
    )
    assert_straight(planned)
    assert done_by(planned, "start-etcd") == ["n2", "n3"]
    assert not any(step.destructive for step in planned)


@pytest.mark.parametrize(("revisions", "newest"), [((690, 720), "n3"), ((720, 690), "n2"), ((700, 650), "n1")])
@pytest.mark.parametrize("answers", [True, False], ids=["n1 answers", "no member runs"])
def test_the_survivor_is_the_member_with_the_newest_data(revisions, newest, answers):
    story = Story().fail("n2", 110).fail("n3", 110)
    files = dict(zip(("n2", "n3"), revisions, strict=True)) | ({} if answers else {"n1": 700})
    planned = whole_plan(collected(story, {"n1": {"leader": None, "revision": 700}} if answers else {}, **files))
    assert_straight(planned)
    assert done_by(planned, "restore") == [newest]
    assert (
        actions(planned).index("check-database")
        < actions(planned).index("confirm-survivor")
        < actions(planned).index("restore")
    )


def test_of_the_members_that_answer_the_one_that_has_applied_most_survives():
    story = Story(5).fail("n3", 110).fail("n4", 110).fail("n5", 110)
    statuses = {"n1": {"leader": None}, "n2": {"leader": None, "index": 905}}
    assert done_by(whole_plan(collected(story, statuses, n3=CRASH, n4=CRASH, n5=CRASH)), "restore") == ["n2"]


def test_a_member_that_may_run_and_was_not_measured_leaves_the_survivor_open():
    story = Story().fail("n2", 110).fail("n3", 110).campaign(["n1"], 102, 160)
    assert all(step.branch for step in whole_plan(collected(story, n2=690, n3=720)) if step.action == "restore")


def test_a_member_with_no_data_is_replaced_and_never_started_empty():
    planned = whole_plan(collected(Story().kill("n3", 100, 160), {"n1": {}, "n2": {}}, n3=[MISSING]))
    assert_straight(planned)
    assert actions(planned).index("add-member") < actions(planned).index("start-etcd")


def test_an_undated_look_at_a_db_file_does_not_condemn_a_member_that_serves():
    logs = Story().kill("n3", 100, 160).files()
    diagnosis = diagnose_files({f"{name}/etcd.log": logs[name] for name in logs} | {"n2/state.txt": db_file([MISSING])})
    assert not any(step.destructive for step in whole_plan(diagnosis))


def test_a_member_whose_data_has_diverged_is_not_the_survivor():
    everyone = (member(1, "running"), member(2, "running"), member(3, "down"))
    state = Collected(progress={everyone[0]: 900, everyone[1]: 800})
    known = situation(*everyone, quorum="lost", collected=state)
    assert Roles(known).survivor == everyone[0]
    assert Roles(structs.replace(known, diverged=frozenset(everyone[:1]))).survivor != everyone[0]


def test_a_crash_of_etcdutl_is_no_member_and_hides_no_log():
    story = Story().kill("n3", 100, 160).fail("n3", 110)
    assert len(collected(story, {"n1": {}, "n2": {}}, n3=CRASH).members) == 3
    assert "wal-corrupt:n3" in active(read(db_file(CRASH), story.files("n3")["n3"]))


def test_a_member_that_has_rejoined_is_not_removed():
    story = Story().say("n3", 399, "ignored streaming request; ID mismatch", "warn")
    assert not any(step.destructive for step in whole_plan(collected(story, {"n1": {}, "n2": {}, "n3": {}})))


def test_a_member_that_was_restored_alone_has_not_rejoined_although_it_is_listed():
    everyone = (member(1, "leader"), member(2), member(3, "leader", cluster_id="c2"))
    entries = {one.id: one.peer_urls for one in everyone}
    state = Collected(member_lists=(entries, {"3" * 16: everyone[2].peer_urls}), with_data=frozenset(everyone))
    planned = steps("rejoin-member", *everyone, collected=state)
    assert_straight(planned)
    assert command(planned, "remove-member").endswith("3" * 16)
    assert "other side" in next(step.erases for step in planned if step.action == "move-data")


def test_the_kind_of_alarm_is_not_asked_for_again():
    diagnosis = read(
        asked("member list", members()), as_json([status(n, errors=[NOSPACE]) for n in ("n1", "n2", "n3")])
    )
    assert next(step for step in whole_plan(diagnosis) if step.action == "disarm").branch is None


@pytest.mark.parametrize(
    ("remedy", "changes"),
    [("defragment", {"defragment"}), ("compact", {"compact", "defragment"}), ("raise-quota", {"raise-quota"})],
)
@pytest.mark.parametrize("procedure", ["reclaim-space", "shrink-database"])
def test_only_what_frees_space_is_done(procedure, remedy, changes):
    known = situation(member(1, quota=1000), blame=False, collected=Collected(alarms=frozenset({"NOSPACE"})))
    known = structs.replace(known, cluster=replace(known.cluster, database=Database(remedy=remedy)))
    planned = plan(*rule_and_book(procedure), known)
    assert_straight(planned)
    assert {"compact", "defragment", "raise-quota"}.intersection(actions(planned)) == changes


def test_the_status_is_not_asked_for_again():
    diagnosis = read(members(), as_json([status("n1", leader=None)]), no_status("n2"), no_status("n3"))
    assert "check-status" not in actions(whole_plan(diagnosis))


def test_logs_alone_name_the_command_that_settles_most():
    story = Story().kill("n3", 100, 160)
    assert "for node in 10.0.0.1 10.0.0.2 10.0.0.3; do etcdlogdoctor collect" in story.diagnosis().next_evidence.command
    assert collected(story, {"n1": {}, "n2": {}}, n3=600).next_evidence is None
    assert Story().diagnosis().next_evidence is None


def test_only_a_log_that_was_not_read_is_asked_for():
    assert len(steps("get-missing-log", member(1), member(2, "down", records=9))) == 1
    assert "Get the log of n2" in steps("get-missing-log", member(1), member(2, "down", has_log=False))[0].text


def test_only_members_that_answer_are_defragmented():
    defragment = command(steps("defragment", member(1), member(2), member(3, "unknown"), blame=False), "defragment")
    assert "defrag --cluster" not in defragment
    assert "10.0.0.3" not in defragment


@pytest.mark.parametrize(("own_id", "removed"), [("3" * 16, ["3" * 16]), ("9" * 16, [])])
def test_a_member_with_the_peer_url_of_another_does_not_get_that_one_removed(own_id, removed):
    entries = {one.id: one.peer_urls for one in map(member, (1, 2, 3))}
    copied = member(3, "down", id=own_id, peer_urls=member(2).peer_urls)
    state = Collected(member_lists=(entries,))
    planned = steps("replace-member", member(1, "leader"), member(2), copied, collected=state)
    assert [step.command.split()[-1] for step in planned if step.action == "remove-member"] == removed


@pytest.mark.parametrize("prompt", ["n3$", "[root@n3 ~]#", "n1$ ssh n3", "$ kubectl exec etcd-n3 --"])
def test_a_db_file_of_another_node_does_not_condemn_the_member_whose_log_lies_beside_it(prompt):
    state = [*dated(400), db_file([])[0].replace("$", prompt), MISSING]
    diagnosis = diagnose_files(Story().kill("n3", 100, 160).files("n1") | {"state.txt": state})
    assert not any(step.destructive for step in whole_plan(diagnosis))


def test_a_stopped_cluster_is_not_fine_if_a_db_file_is_gone():
    story = Story().stop("n1", 100).stop("n2", 100).stop("n3", 100)
    assert collected(story, n1=7, n2=7, n3=7).verdict == "ok"
    diagnosis = collected(story, n1=7, n2=7, n3=[MISSING])
    assert (diagnosis.verdict, diagnosis.findings[0].id) == ("failing", "db-missing:n3")
    assert done_by(whole_plan(diagnosis), "start-etcd") == ["n1", "n2", "n3"]
    assert "add-member" in actions(whole_plan(diagnosis))


@pytest.mark.parametrize("fault", ["damaged", "removed"])
def test_an_old_log_does_not_get_the_successor_of_its_member_removed(fault):
    story = Story().fail("n3", 110) if fault == "damaged" else Story().expel("n3", 110)
    log, story.ids["n3"] = story.files("n3"), "f" * 16
    listed = [f"{story.ids[n]}, started, {n}, {story.url(n)}, {story.url(n)[:-2]}79, false" for n in story.voters]
    planned = whole_plan(diagnose_files(log | {"state": asked("member list", listed)}))
    assert not any(step.destructive for step in planned)
    assert actions(planned)[-2:] == ["verify", "collect-again"]

    listed[2] = f"{story.ids['n3']}, unstarted, , {story.url('n3')}, , false"
    assert "remove-member" in actions(whole_plan(diagnose_files(log | {"state": asked("member list", listed)})))


def test_a_forced_member_that_died_while_starting_is_replaced_and_never_started_on_its_data():
    story = Story().stop("n3", 99).kill("n3", 100, 160).compact(150, among=["n1", "n2"])
    story.say("n3", 101, "starting an etcd server", name="n3", force_new_cluster=True)
    done = actions(whole_plan(story.diagnosis()))
    assert done.index("edit-config") < done.index("move-data") < done.index("start-etcd")


@pytest.mark.parametrize(("later_id", "verdict"), [("3" * 16, "ok"), ("f" * 16, "failing")])
def test_a_member_list_is_outdated_only_by_one_of_its_own_cluster(later_id, verdict):
    first = [
        f"{'1' * 16}, started, n1, http://a:2380, http://a:2379, false",
        f"{'3' * 16}, unstarted, , http://c:2380, , false",
    ]
    later = [f"{later_id}, started, n3, http://c:2380, http://c:2379, false"]
    assert (
        read(asked("member list", first), asked("member list", later)).verdict.replace("degraded", "failing") == verdict
    )


def test_a_blamed_member_that_answers_counts_in_the_check_of_the_quorum():
    everyone = (member(1, "leader"), member(2), member(3, "down"))
    state = Collected(with_data=frozenset(everyone[:2]))
    planned = steps("replace-member", *everyone, faulty=frozenset(everyone[1:]), collected=state)
    assert "10.0.0.2:" in command(planned, "check-quorum")
    assert "10.0.0.2:" not in command(planned, "backup")


def test_a_member_that_never_serves_beside_a_quorum_is_replaced_only_once_state_shows_that_quorum():
    story = Story().stop("n3", 110).start("n3", 111, ready=False).follow(["n3"], 112)
    for at in range(120, 400, 7):
        story.say("n3", at, "failed to publish local member to cluster through raft", "warn")
    assert "remove-member" not in actions(whole_plan(story.diagnosis()))
    branch = [step for step in whole_plan(collected(story, {"n1": {}, "n2": {}})) if step.branch]
    assert "lose the writes that only n3 has" in branch[0].text
    assert done_by(branch, "move-data") == ["n3"]
