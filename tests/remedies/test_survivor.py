"""With --survivor, the plan restores the whole cluster from the member that the reader names."""

import json
import re
from pathlib import Path

import pytest

from etcdlogdoctor import DoctorError, analyze
from etcdlogdoctor.remedies import plan
from etcdlogdoctor.remedies.situation import Collected
from etcdlogdoctor.remedies.survivors import with_each_survivor
from tests.cli.kit import run
from tests.remedies.kit import PLATFORMS, actions, command, done_by, member, rule_and_book, situation, whole_plan
from tests.remedies.test_forks import forced, one_on_each_side
from tests.story import Story, diagnose_files

SAMPLES = Path(__file__).parents[2] / "samples"
HASHES = "".join(f"http://10.0.0.{n}:2379, {n}084519789, 4200\n" for n in (1, 2, 3))


def chosen(story, name, **options):
    return whole_plan(diagnose_files(story.files(), survivor=name, **options))


def from_member(name, *members, **more):
    (own,) = (one for one in with_each_survivor(situation(*members, **more)) if one.member.name == name)
    return plan(*rule_and_book("restore-chosen"), own)


def refused_by_two():
    story = Story().compact(20)
    story.cluster_id = "e" * 16
    story.stop("n3", 49).start("n3", 50)
    for at in (55, 155):
        for name in ("n1", "n2"):
            story.say(name, at, "request cluster ID mismatch", "warn", remote_peer_id=story.ids["n3"])
    return story.compact(150)


@pytest.mark.parametrize("story", [forced, one_on_each_side, refused_by_two])
@pytest.mark.parametrize("name", ["n1", "n2", "n3"])
def test_the_plan_has_no_branch_and_no_placeholder(story, name):
    planned = chosen(story(), name)
    assert done_by(planned, "restore") == [name]
    assert sorted(done_by(planned, "promote-member")) == sorted({"n1", "n2", "n3"} - {name})
    assert not [step for step in planned if step.branch or re.search(r"<[a-z-]+>", step.command or "")]


@pytest.mark.parametrize("story", [forced, one_on_each_side, refused_by_two])
def test_every_member_is_stopped_and_copied_before_anything_is_erased(story):
    planned = chosen(story(), "n2")
    before = planned[: next(at for at, step in enumerate(planned) if step.destructive)]
    assert done_by(before, "copy-data") in (["n1", "n2", "n3"], [None])
    assert any(re.search(r"each of n., n. and n.", step.text) for step in before if step.action == "stop-etcd")


@pytest.mark.parametrize("platform", PLATFORMS)
def test_on_every_platform_the_restore_names_the_loss_and_the_member(platform):
    planned = from_member("n2", platform=platform)
    restores = [step for step in planned if step.action == "restore"]
    assert restores
    assert all("only the other members have" in step.erases for step in restores)
    assert {step.member for step in restores} == {"n2"} or any("among those of n2" in step.text for step in planned)


def test_only_the_survivor_is_asked():
    asked = {url for step in from_member("n2") for url in re.findall(r"--endpoints=(\S+)", step.command or "")}
    assert asked == {"http://10.0.0.2:2379"}


def test_an_alarm_in_the_db_file_is_cleared_before_the_clients_return():
    done = actions(from_member("n2"))
    assert done.index("restore") < done.index("disarm") < done.index("start-clients")


def test_a_survivor_that_is_down_replays_its_wal_only_while_the_others_are_stopped():
    done = actions(from_member("n3"))
    assert done.index("stop-etcd") < done.index("copy-data") < done.index("start-etcd") < done.index("replay-wal")
    assert "replay-wal" not in actions(from_member("n2"))
    assert "replay-wal" not in actions(from_member("n3", damaged=frozenset({member(3, "down")})))


def test_a_forced_start_is_turned_off_before_any_member_starts():
    planned = chosen(forced(), "n2")
    assert done_by(planned[: actions(planned).index("start-etcd")], "edit-config") == ["n1"]


def test_an_earlier_identity_of_the_survivor_does_not_have_its_data_moved_aside():
    earlier = member(1, "removed", id="f" * 16)
    planned = from_member("n1", member(1), member(2), earlier, outsiders=frozenset({earlier}))
    assert done_by(planned, "add-member") == ["n2"]


def test_a_member_that_was_removed_can_be_the_survivor():
    removed = member(3, "removed")
    planned = from_member("n3", member(1), member(2), removed, outsiders=frozenset({removed}))
    assert done_by(planned, "add-member") == ["n1", "n2"]


@pytest.mark.parametrize(("survivor", "other"), [("n1", "n2"), ("n2", "n1")])
def test_of_two_members_with_different_cluster_ids_either_can_be_the_survivor(survivor, other):
    foreign = member(2, cluster_id="c2")
    planned = from_member(survivor, member(1), foreign, outsiders=frozenset({foreign}))
    assert done_by(planned, "add-member") == [other]


def test_a_member_with_no_db_file_is_no_choice():
    lost = Collected(without_db=frozenset({member(3, "down")}))
    assert {one.member.name for one in with_each_survivor(situation(collected=lost))} == {"n1", "n2"}


def test_the_usual_plan_offers_the_rare_choice_and_restores_nothing():
    for diagnosis, name in ((refused_by_two().diagnosis(), "n3"), (analyze(HASHES.encode()), "'<best-member>'")):
        planned = whole_plan(diagnosis)
        assert command(planned, "name-survivor") == f"etcdlogdoctor analyze --survivor {name} '<logs>'"
        assert not [step for step in planned if step.action == "restore" and not step.branch]


def test_former_members_that_no_log_shows_join_after_the_restore():
    story = Story(1).compact(20).stop("n1", 49).force("n1", 50)
    assert "--survivor n1" in command(whole_plan(story.diagnosis()), "name-survivor")
    planned = chosen(story, "n1")
    assert done_by(planned, "restore") == ["n1"]
    assert done_by(planned, "add-member") == [None]


def test_a_member_can_be_named_by_its_id():
    story = forced()
    assert done_by(chosen(story, story.ids["n3"]), "restore") == ["n3"]


@pytest.mark.parametrize("sample", ["healthy", "slow-disk", "quota-exceeded"])
def test_a_cluster_that_needs_no_restore_gets_none(sample):
    with pytest.raises(DoctorError, match="no fault in this input calls for a restore"):
        analyze(SAMPLES / sample, survivor="n1")


def test_the_flag_changes_the_plan_and_not_the_verdict():
    usual, named = (run("analyze", SAMPLES / "quorum-lost", "--format=json", *more) for more in ([], ["--survivor=n1"]))
    assert usual.returncode == named.returncode == 1
    assert "restores it from n1" in json.dumps(json.loads(named.stdout)["findings"][0]["remediation"])


@pytest.mark.parametrize(
    ("options", "said"),
    [(["--survivor=n9"], "n1, n2 and n3"), (["--survivor="], "is empty"), (["--survivor=n1", "-f"], "--follow")],
)
def test_a_choice_that_cannot_be_met_is_an_error(options, said):
    done = run("analyze", SAMPLES / "quorum-lost", *options)
    assert (done.returncode, said in done.stderr) == (2, True)


@pytest.mark.parametrize("voters", [3, 5])
@pytest.mark.parametrize("action", ["copy-data", "check-database"])
def test_a_default_does_not_stand_in_for_data_directories_that_differ(action, voters):
    own = [step for step in from_member("n2", platform="kubeadm", voters=voters) if step.action == action]
    assert all(f"/data/{step.member}/" in step.command for step in own[:3])
    assert ["each other member" in step.text for step in own[3:]] == [True] * (voters > 3)


@pytest.mark.parametrize("platform", ["generic", "kubeadm", "systemd", "docker", "k3s", "k0s"])
def test_a_survivor_that_is_down_is_not_started_on_an_empty_directory(platform):
    planned = from_member("n3", platform=platform)
    look = planned[position_of(planned, "start-etcd") - 1]
    assert (look.member, "/member/snap/db" in (look.command or ""), "stop here" in look.text) == ("n3", True, True)


def position_of(planned, action):
    return [step.action for step in planned].index(action)


@pytest.mark.parametrize("platform", ["kops", "gardener", "kubeblocks"])
def test_a_restore_from_a_backup_store_does_not_promise_the_data_of_the_member(platform):
    said = " ".join(step.text for step in from_member("n2", platform=platform))
    assert "restores it from n2" not in said
    assert "cannot restore from n2" in said


def test_what_speaks_against_the_survivor_is_said_before_anything_is_stopped():
    learner, broken = member(3, learner=True), member(3, "down")
    for planned, said in (
        (from_member("n3", member(1), member(2), learner), "n3 is a learner"),
        (from_member("n3", damaged=frozenset({broken})), "n3 is damaged"),
    ):
        assert any(said in step.text for step in planned[: position_of(planned, "stop-clients")])
    assert not [step for step in from_member("n2") if re.search("n2 is (a learner|damaged)", step.text)]


@pytest.mark.parametrize("platform", PLATFORMS)
def test_the_alarms_are_cleared_once(platform):
    assert actions(from_member("n2", platform=platform)).count("disarm") == 1


def test_the_members_without_a_name_join_once():
    nameless = member(3, name=None, id=None)
    assert done_by(from_member("n1", member(1), member(2), nameless, voters=5), "add-member") == ["n2", None]


def test_a_member_that_the_logs_of_a_fork_do_not_show_is_not_forgotten():
    planned = chosen(forced(), "n2")
    assert any("does not name, stop here" in step.text for step in planned[: position_of(planned, "stop-clients")])


@pytest.mark.parametrize("platform", ["talos", "openshift", "rke1"])
def test_a_side_of_a_forced_start_can_be_chosen_where_the_restore_is_the_platforms_own(platform):
    assert "restore" in actions(chosen(forced(), "n2", platform=platform))


def test_an_offer_that_the_input_cannot_meet_says_what_to_add():
    with pytest.raises(DoctorError, match=r"names no member that may have a db file\. Add the members' logs"):
        analyze(HASHES.encode(), survivor="n1")


def test_an_offer_keeps_the_other_options():
    (offer,) = (step for step in whole_plan(refused_by_two().diagnosis()) if step.action == "name-survivor")
    assert "files and options" in offer.text


def test_the_error_names_no_member_under_redact():
    done = run("analyze", SAMPLES / "quorum-lost", "--redact", "--survivor=member-1")
    assert (done.returncode, "n2" in done.stderr, "real name" in done.stderr) == (2, False, True)


@pytest.mark.parametrize("platform", ["kubeadm", "k3s", "rke2", "k0s", "docker"])
def test_after_the_restore_etcdctl_is_run_where_the_survivor_is(platform):
    planned = chosen(forced(), "n2", platform=platform)
    hosts = [host for step in planned for host in re.findall(r"Run .*? on (?:the host of )?([\w -]+)[.,]", step.text)]
    assert hosts[-1] == "n2"
