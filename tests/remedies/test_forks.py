"""After a forced start or a restore, the plan goes on to a whole cluster with the side that the reader chooses."""

import pytest

from etcdlogdoctor.remedies.situation import Collected
from tests.remedies.kit import PLATFORMS, actions, command, done_by, member, steps, whole_plan
from tests.remedies.test_settled import MISSING, collected
from tests.story import Story, diagnose_files

OLD, NEW = (member(1), member(2)), member(3, "leader", cluster_id="c2")
RESTORED = {"blame": False, "irreplaceable": frozenset(OLD), "restored": frozenset({NEW})}


def one_on_each_side():
    story = Story().compact(20).kill("n1", 30, 160).campaign(["n2"], 52, 160)
    story.cluster_id = "e" * 16
    story.stop("n3", 49).start("n3", 50)
    for at in (55, 155):
        story.say("n2", at, "request cluster ID mismatch", "warn", remote_peer_id=story.ids["n3"])
    return story


def forced(size=3):
    story = Story(size).compact(20)
    left_behind = story.others("n1")
    story.stop("n1", 49).force("n1", 50)
    for name in left_behind:
        story.turn_away("n1", name, 51)
    return story


def under(planned, branch):
    return [step for step in planned if (step.branch or "").startswith(branch)]


def test_the_old_side_of_a_restore_is_only_started_while_it_may_have_a_majority():
    planned = under(whole_plan(one_on_each_side().diagnosis()), "you go on with n1 and n2")
    assert "remains only in their old files" in planned[0].text
    assert done_by(planned, "start-etcd") == ["n1"]
    assert not any(step.destructive for step in planned)


def test_whoever_restored_on_purpose_has_the_steps_for_that_side():
    planned = under(whole_plan(one_on_each_side().diagnosis()), "you need the restored side")
    assert "n3" in done_by(planned, "restore")
    assert {"n1", "n2"} <= set(done_by(planned, "promote-member"))


def test_with_a_majority_on_neither_side_any_member_that_has_a_db_file_can_be_the_survivor():
    planned = whole_plan(collected(one_on_each_side(), n1=[MISSING]))
    restores = [step for step in planned if step.action == "restore"]
    assert [(step.member, step.branch) for step in restores] == [(n, f"{n} is the survivor") for n in ("n2", "n3")]
    assert all("other side" in step.erases for step in restores)


def test_each_member_but_the_survivor_joins_by_name():
    planned = steps("restore-one-side", *OLD, NEW, **RESTORED)
    moved = [step for step in planned if "member.old" in (step.command or "")]
    assert [(step.branch, step.command.split()[1]) for step in moved] == [
        (f"{name} is not the survivor", f"/data/{name}/member") for name in ("n1", "n2", "n3")
    ]


def test_nothing_that_depends_on_the_survivor_is_guessed():
    planned = steps("restore-one-side", *OLD, NEW, platform="systemd", **RESTORED)
    assert "'<healthy-endpoint>'" in command(planned, "add-member")
    assert "<printed-cluster>" in command(planned, "configure-join")


def test_members_that_the_logs_do_not_name_are_not_left_out():
    planned = steps("restore-one-side", *OLD, NEW, voters=5, **RESTORED)
    assert done_by(planned, "restore") == done_by(planned, "add-member") == [None]


def test_a_member_that_only_the_initial_cluster_names_is_stopped_and_compared_too():
    story = Story(founded=False).begin("n2", 1).begin("n3", 1)
    for name in ("n2", "n3"):
        story.say(name, 2, "starting local member", local_member_id=story.ids[name], cluster_id=story.cluster_id)
    story.say("n3", 50, "forcing restart member", local_member_id=story.ids["n3"], cluster_id=story.cluster_id)
    story.turn_away("n3", "n2", 55)
    planned = whole_plan(story.diagnosis())
    assert done_by(planned, "copy-data") == done_by(planned, "check-database") == [None]
    assert any("do not show the side of the other members" in step.text for step in planned)


@pytest.mark.parametrize("platform", ["generic", "k3s", "openshift"])
def test_every_member_is_copied_once_before_the_comparison(platform):
    planned = steps("restore-one-side", *OLD, NEW, platform=platform, **RESTORED)
    assert done_by(planned, "copy-data") in (["n1", "n2", "n3"], [None])
    assert "copy-data" not in actions(planned)[actions(planned).index("check-database") :]


@pytest.mark.parametrize("platform", PLATFORMS)
def test_on_every_platform_a_fork_ends_in_a_restore_that_names_the_loss(platform):
    planned = steps("compare-forks", *OLD, NEW, platform=platform, **RESTORED)
    restores = [step for step in planned if step.action == "restore"]
    assert restores
    assert all("only the other side has" in step.erases for step in restores)


@pytest.mark.parametrize("platform", ["talos", "bitnami", "kamaji", "rke1"])
def test_a_platforms_own_restore_does_not_take_the_highest_revision_of_both_sides(platform):
    told = [step.text for step in steps("compare-forks", *OLD, NEW, platform=platform, **RESTORED)]
    assert any("highest revision, on the side that you need" in text for text in told)


def test_the_side_that_was_left_behind_is_only_started():
    done = actions(under(whole_plan(forced().diagnosis()), "the data of n2 and n3"))
    assert "remove-member" in done
    assert "restore" not in done


def test_nobody_joins_a_forced_member_by_replaying_its_wal():
    kept = under(whole_plan(forced().diagnosis()), "the data of n1")
    assert done_by(kept, "restore") == ["n1"]
    assert actions(kept).index("restore") < actions(kept).index("add-member")


@pytest.mark.parametrize("platform", ["k3s", "rke2"])
@pytest.mark.parametrize("story", [forced, lambda: grown()], ids=["alone", "grown"])
def test_nor_on_k3s_where_a_plain_reset_would_keep_that_wal(platform, story):
    restores = [
        step for step in whole_plan(diagnose_files(story().files(), platform=platform)) if step.action == "restore"
    ]
    assert "n1" in done_by(restores, "restore")
    assert all("member/snap/db" in step.command and "restore-path" in step.command for step in restores)


@pytest.mark.parametrize("platform", ["talos", "openshift", "bitnami"])
def test_a_platform_that_keeps_that_wal_says_which_writes_can_be_lost(platform):
    kept = under(whole_plan(diagnose_files(forced().files(), platform=platform)), "the data of n1")
    assert "on the members that join, the last writes" in kept[0].erases


def grown():
    """n4 and n5 join the forced n1, and go on after it has died."""
    story = forced()
    for name, at in (("n4", 60), ("n5", 70)):
        story.add(name, at).start(name, at + 1, new=True)
    story.compact(80).turn_away("n1", "n2", 85).kill("n1", 90, 200)
    return story.elect("n4", 92, among=["n4", "n5"]).compact(120, 190, among=["n4", "n5"])


@pytest.mark.parametrize("logs", [(), ("n1", "n2", "n3"), ("n1",)])
def test_those_that_joined_a_forced_member_may_have_newer_data_than_it(logs):
    planned = whole_plan(grown().diagnosis(*logs))
    assert len(done_by(planned, "restore")) == len(done_by(planned, "add-member")) == 5
    assert "remove-member" not in actions(planned)


def test_those_that_a_second_forced_start_threw_out_are_a_side_of_their_own():
    story = grown().force("n1", 201)
    planned = whole_plan(story.turn_away("n1", "n4", 202).turn_away("n1", "n5", 202).diagnosis())
    assert len(done_by(planned, "restore")) == 5
    assert any(step.text.endswith("The sides are: n2 and n3; n4 and n5; n1.") for step in planned)


def two_forced():
    story = forced(5)
    story.voters = ["n1", "n2", "n3", "n4", "n5"]
    return story.force("n2", 60)


@pytest.mark.parametrize(
    ("story", "sides"),
    [
        (grown, "n2 and n3; n1, n4 and n5."),
        (two_forced, "n3, n4 and n5; n1; n2."),
        (one_on_each_side, "n1 and n2; n3."),
    ],
)
def test_the_reader_who_chooses_is_told_the_sides_and_what_misleads(story, sides):
    planned = whole_plan(story().diagnosis())
    choice = next(step.text for step in planned if step.text.startswith("Choose a side"))
    assert choice.endswith(f"The sides are: {sides}")
    assert "a billion" in choice
    assert all(
        "with a snapshot in its place, all writes" in step.erases for step in planned if step.action == "restore"
    )


def test_a_member_whose_side_is_unknown_is_put_on_none():
    planned = steps(
        "restore-one-side", *OLD, member(4, cluster_id=None), NEW, sides=(frozenset(OLD), frozenset({NEW})), **RESTORED
    )
    assert any("do not show the side of n4" in step.text for step in planned)


@pytest.mark.parametrize("platform", ["docker", "systemd", "kubeadm"])
def test_no_sentence_asks_for_what_the_next_command_does(platform):
    planned = whole_plan(diagnose_files(forced().files(), platform=platform))
    assert [bool(step.command) for step in planned if "--force-new-cluster" in step.text] == [True]
    assert not any("Start n2 and n3" in step.text for step in planned)


@pytest.mark.parametrize("platform", ["systemd", "k3s"])
def test_a_member_that_has_no_row_is_compared_and_added_but_not_removed(platform):
    story = Story().compact(20).say("n1", 60, "Error: etcdserver: member not found", "error")
    planned = whole_plan(diagnose_files(story.files(), platform=platform))
    assert not any("member remove" in (step.command or "") for step in planned)
    assert actions(planned).index("compare-revisions") < actions(planned).index("move-data")


def test_a_member_that_is_stopped_is_not_stopped_again():
    assert done_by(whole_plan(forced().diagnosis()), "stop-etcd") == [None]
    again = "[{procedure: stop-member, on: all}, {procedure: start-member}, {procedure: stop-member}]"
    assert done_by(steps(again), "stop-etcd") == [None, "n3"]


@pytest.mark.parametrize("damaged", ["n1", "n2"])
def test_a_side_that_damage_keeps_from_starting_can_be_restored(damaged):
    planned = whole_plan(forced().start(damaged, 60, ready=False).fail(damaged, 61).diagnosis())
    assert done_by(planned, "restore") == ["n1", "n2", "n3"]
    assert done_by(planned, "edit-config") == ["n1"]


def test_a_side_with_too_few_machines_left_can_be_restored():
    members = (member(2, "down"), member(3, "unknown"), member(1, "leader"))
    state = Collected(with_data=frozenset(members[:1]))
    planned = steps("undo-forced-start", *members, irreplaceable=frozenset(members[:2]), collected=state)
    assert "n2" in done_by(planned, "restore")


def test_the_reader_chooses_also_where_the_other_side_has_not_been_heard_since():
    members = (member(2, "removed"), member(3, "removed"), member(1, "leader"))
    planned = steps("undo-forced-start", *members, irreplaceable=frozenset(members[:2]))
    assert done_by(planned, "restore") == ["n1", "n2", "n3"]


def test_every_forced_start_is_ended_before_a_member_is_stopped_or_started():
    planned = whole_plan(two_forced().diagnosis())
    assert sorted(done_by(planned[: actions(planned).index("stop-etcd") + 2], "edit-config")) == ["n1", "n2"]
    assert done_by(planned, "restore") == ["n1", "n2", "n3", "n4", "n5"]


def test_kubectl_is_not_used_while_the_api_servers_are_stopped():
    planned = whole_plan(diagnose_files(forced().files(), platform="kubeadm"))
    assert "crictl exec" in command(planned, "remove-member")


def left_out_of_a_restore(*, is_removed):
    story = Story().compact(20)
    if is_removed:
        story.remove("n3", 30).expel("n3", 30.1).start("n3", 35, ready=False).expel("n3", 36)
    else:
        story.kill("n3", 30, 40).start("n3", 41, ready=False).fail("n3", 42)
    story.stop("n1", 48).stop("n2", 48)
    story.cluster_id, story.voters = "e" * 16, ["n1", "n2"]
    return story.start("n1", 50).start("n2", 50).configure(story.voters, 51).elect("n1", 52).compact(150)


def test_a_removed_member_that_a_restore_left_out_just_joins_again():
    planned = whole_plan(left_out_of_a_restore(is_removed=True).diagnosis())
    assert done_by(planned, "stop-etcd") == done_by(planned, "move-data") == ["n3"]
    assert "only the other side has" in next(step.erases for step in planned if step.action == "move-data")
    assert any("restored from older data than that of n3" in step.text for step in planned)


def test_one_that_was_a_member_until_the_restore_is_a_side():
    assert "keep-data" in actions(whole_plan(left_out_of_a_restore(is_removed=False).diagnosis()))


def test_only_the_forced_starts_own_plan_touches_the_data_of_those_left_behind():
    first, *others = (finding for finding in forced().diagnosis().findings if not finding.resolved)
    removed = [finding for finding in others if finding.rule == "member-removed"]
    assert first.rule == "force-new-cluster" and removed
    for finding in removed:
        assert finding.remediation[0].action == "keep-data"
        assert not any(step.destructive for step in finding.remediation)
