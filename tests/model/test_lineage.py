"""Who holds the newest data, and which members a plan may touch. These go from logs all the way to steps."""

import re

import pytest

from etcdlogdoctor.verdict.situations import _places_of
from tests.logs import alarms
from tests.story import Story, diagnose_files, model_of


def forced_while_cut_off():
    story = Story().compact(10, 20).cut_off("n3", 30, 60).compact(40, 50, among=["n1", "n2"]).force("n3", 60)
    return story.turn_away("n3", "n1", 70).turn_away("n3", "n2", 70)


def plans(diagnosis):
    return {finding.id: finding.remediation for finding in diagnosis.findings if not finding.resolved}


def commands(diagnosis):
    return "\n".join(step.command or "" for step in diagnosis.findings[0].remediation)


def erases_only_by_choice(steps):
    """After the data was copied and compared, and under a branch that the reader chooses."""
    return all(
        step.branch and {"copy-data", "check-database"} <= {earlier.action for earlier in steps[:at]}
        for at, step in enumerate(steps)
        if step.destructive
    )


def irreplaceable(story, *names):
    return sorted(member.label for member in story.model(*names).lineage.irreplaceable)


def test_removals_after_a_forced_start_are_its_consequences():
    diagnosis = forced_while_cut_off().diagnosis()
    assert alarms(diagnosis)[0] == ("force-new-cluster:n3", "root_cause")
    assert {finding.caused_by for finding in diagnosis.findings if finding.rule == "member-removed"} == {
        ("force-new-cluster:n3",)
    }
    assert (diagnosis.cluster.quorum, diagnosis.findings[0].count) == ("unknown", 1)


def test_no_plan_sets_aside_the_data_of_those_left_behind():
    story = forced_while_cut_off().start("n1", 80, ready=False).expel("n1", 80.5).fail("n2", 90)
    for names in ((), ("n3",)):
        for steps in plans(story.diagnosis(*names)).values():
            assert erases_only_by_choice(steps)


def test_the_forced_member_goes_back_through_those_that_it_left():
    assert "--endpoints=http://10.0.0.1:2379 member remove" in commands(forced_while_cut_off().diagnosis())


def test_a_restart_without_the_flag_does_not_mend_the_split():
    story = forced_while_cut_off().stop("n3", 100).start("n3", 101)
    assert alarms(story.diagnosis())[0] == ("force-new-cluster:n3", "root_cause")


def test_a_forced_start_after_the_others_died_is_a_repair():
    story = Story().compact(10).kill("n2", 20, 60).kill("n3", 20, 60).campaign(["n1"], 22, 60).force("n1", 60)
    diagnosis = story.stop("n1", 70).start("n1", 71).compact(80).diagnosis()
    assert (diagnosis.verdict, diagnosis.cluster.quorum, diagnosis.cluster.voters) == ("recovered", "survives", 1)


def test_a_member_that_died_before_the_last_commit_holds_nothing_newer():
    story = (
        Story()
        .kill("n3", 20, 100, witnesses=["n1"])
        .compact(40, among=["n1", "n2"])
        .kill("n2", 60, 100, witnesses=["n1"])
        .campaign(["n1"], 62, 100)
    )
    assert irreplaceable(story.force("n1", 100)) == ["n2"]


def test_neither_a_member_removed_earlier_nor_one_replaced_since_is_left_behind():
    story = Story(4).remove("n4", 20).force("n1", 100)
    assert irreplaceable(story) == ["n2", "n3"]
    story.ids["n2"] = "f" * 16
    assert irreplaceable(story.add("n2", 200).start("n2", 201, new=True)) == ["n3"]


def test_a_fork_ends_when_the_old_side_has_replaced_the_forced_member():
    story = forced_while_cut_off()
    story.voters, story.leader = ["n1", "n2", "n3"], "n1"
    story.stop("n3", 90).remove("n3", 100)
    story.ids["n3"] = "f" * 16
    assert irreplaceable(story.add("n3", 101)) == ["n1", "n2"]
    assert irreplaceable(story.start("n3", 102, new=True)) == []


def test_the_one_member_that_kept_the_old_cluster_id_is_not_replaced():
    story = Story().compact(20)
    story.cluster_id = "e" * 16
    story.start("n1", 50).start("n2", 50)
    for peer in ("n1", "n2"):
        for at in (55, 60):
            story.say(peer, at, "request cluster ID mismatch", "warn", remote_peer_id=story.ids["n3"])
    diagnosis = story.diagnosis()
    assert (alarms(diagnosis)[0][0], irreplaceable(story)) == ("cluster-id-mismatch:n3", ["n3"])
    for steps in plans(diagnosis).values():
        assert erases_only_by_choice(steps)


def test_nor_is_it_when_the_others_earlier_logs_are_missing():
    story = Story(founded=False).start("n3", 0)
    story.cluster_id = "e" * 16
    assert irreplaceable(story.start("n1", 50, new=True).start("n2", 50, new=True)) == ["n3"]


def test_one_restored_member_leaves_nobody_behind():
    story = Story().compact(20)
    story.cluster_id = "e" * 16
    assert irreplaceable(story.start("n3", 50)) == []


def test_a_member_that_the_others_went_on_without_is_behind():
    story = (
        Story()
        .cut_off("n1", 30, 120)
        .elect("n2", 32, ["n2", "n3"])
        .compact(50, among=["n2", "n3"])
        .fail("n2", 60)
        .fail("n3", 60)
    )
    model = story.model()
    assert [model.lineage.is_behind(member) for member in model.members.all] == [True, False, False]


def test_a_second_broken_member_is_not_asked():
    story = (
        Story(5)
        .say("n1", 50, "failed to commit tx", "error", error="write /data/member/snap/db: input/output error")
        .compact(200)
    )
    diagnosis = story.fail("n5", 201).diagnosis()
    (steps,) = [steps for finding_id, steps in plans(diagnosis).items() if finding_id == "wal-corrupt:n5"]
    backup = next(step.command for step in steps if step.kind == "backup")
    assert "10.0.0.2:" in backup
    assert "10.0.0.1:" not in backup


def test_a_member_that_joined_after_the_fork_and_was_removed_holds_nothing():
    story = Story(2).force("n1", 100).add("n4", 200).start("n4", 201, new=True).remove("n4", 300)
    assert irreplaceable(story) == ["n2"]


def test_an_excerpt_of_the_forced_member_shows_whom_it_turns_away():
    story = Story(founded=False).say("n3", 60, "forcing restart member", local_member_id=Story().ids["n3"])
    story.say(
        "n3", 20, "rejected stream from remote peer because it was removed", "warn", remote_peer_id_from=story.ids["n2"]
    )
    story.turn_away("n3", "n1", 70)
    assert irreplaceable(story, "n3") == [story.ids["n1"]]
    assert story.diagnosis("n3").findings[0].severity == "critical"


def test_either_sides_word_shows_the_split():
    def severity(story):
        return next(finding.severity for finding in story.diagnosis().findings if finding.rule == "force-new-cluster")

    def forced():
        return Story().force("n3", 60)

    refusal = "rejected stream from remote peer because it was removed", "warn"
    assert severity(forced()) == "warning"
    assert severity(forced().expel("n1", 70)) == "critical"
    assert severity(forced().say("n3", 70, *refusal, remote_peer_id_from=Story().ids["n1"])) == "critical"
    assert severity(forced().say("n3", 30, *refusal, remote_peer_id_from=Story().ids["n1"])) == "warning"


def test_those_that_the_forced_member_listed_are_left_behind_without_their_logs():
    assert irreplaceable(Story().force("n3", 60), "n3") == ["n1", "n2"]


def test_a_commit_just_as_a_member_died_does_not_put_it_behind():
    story = Story().kill("n3", 20, 100, witnesses=["n1"]).compact(21, among=["n1"])
    model = story.model()
    assert not model.lineage.is_behind(model.members.find("n3"))
    assert "n3" in irreplaceable(story.force("n1", 100))


def test_a_member_is_behind_from_when_it_lost_its_leader_and_not_from_its_crash():
    story = Story().campaign(["n3"], 20, 60).compact(40, among=["n1", "n2"]).fail("n3", 60)
    model = story.model()
    assert model.lineage.is_behind(model.members.find("n3"))


def test_a_stranger_among_older_members_was_not_left_behind():
    for new, at in ((False, 50), (True, -50)):
        story = Story(founded=False).start("n3", 0)
        story.cluster_id = "e" * 16
        assert irreplaceable(story.start("n1", at, new=new).start("n2", at, new=new)) == []


def test_a_fork_is_the_answer_while_the_partition_still_hides_it():
    story = Story().compact(10).cut_off("n3", 30, 60).force("n3", 60).probe(["n1", "n2"], "n3", 62, 100, "i/o timeout")
    diagnosis = story.diagnosis()
    assert alarms(diagnosis)[0] == ("force-new-cluster:n3", "root_cause")
    assert [member.state for member in diagnosis.members[:2]] == ["leader", "follower"]


def test_forcing_a_member_that_is_known_to_lack_writes_is_critical():
    story = Story().cut_off("n3", 30, 60).compact(50, among=["n1", "n2"]).fail("n1", 55).fail("n2", 55).force("n3", 60)
    assert {finding.rule: finding.severity for finding in story.diagnosis().findings}["force-new-cluster"] == "critical"


def test_a_fork_is_seen_in_logs_with_no_times():
    files = {
        name: [re.sub('"ts":"[^"]*",', "", line) for line in lines]
        for name, lines in forced_while_cut_off().files().items()
    }
    for view in (files, {"n3": files["n3"]}):
        assert alarms(diagnose_files(view))[0] == ("force-new-cluster:n3", "root_cause")


def test_a_forced_member_of_three_is_put_back_as_one_of_three():
    steps = forced_while_cut_off().diagnosis().findings[0].remediation
    put_back = [step.action for step in steps if "the data of n1 and n2" in (step.branch or "")]
    assert "restore" not in put_back
    assert "remove-member" in put_back


def test_the_majority_is_not_blamed_for_having_had_no_leader_while_a_restored_member_had_one():
    story = Story().compact(20).kill("n1", 30, 100, back=True).campaign(["n2"], 52, 99)
    old_id, story.cluster_id = story.cluster_id, "e" * 16
    story.stop("n3", 49).start("n3", 50).elect("n3", 51, among=["n3"]).compact(70, 150, among=["n3"])
    story.cluster_id = old_id
    story.elect("n2", 102, among=["n1", "n2"]).compact(150, among=["n1", "n2"])
    for at in (55, 75, 95):
        story.say("n2", at, "request cluster ID mismatch", "warn", remote_peer_id=story.ids["n3"])
    blamed = {finding.member for finding in story.diagnosis().findings if finding.rule == "cluster-id-mismatch"}
    assert "n2" not in blamed


@pytest.mark.parametrize(
    ("prefix", "place"), [("[pod/etcd-a/etcd] ", {"pod": "etcd-a"}), ("Mar 01 10:00:00 cp1 etcd[7]: ", {"host": "cp1"})]
)
def test_a_plan_knows_the_pod_or_host_from_the_prefix(prefix, place):
    (member,) = model_of({"n1": [prefix + line for line in Story(1).files()["n1"]]}).members.all
    assert _places_of(member) == place


def test_a_mismatch_that_names_no_peer_ends_when_its_writer_joins_another_cluster():
    def is_active(story):
        return any(name.startswith("cluster-id-mismatch") for name, _ in alarms(story.diagnosis()))

    story = Story(2).say("n2", 50, "request cluster ID mismatch", "warn").stop("n2", 51).start("n2", 52)
    assert is_active(story)
    story.cluster_id = "e" * 16
    assert not is_active(story.start("n1", 60).start("n2", 60, new=True))
