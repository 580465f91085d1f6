"""Who is at fault where either end of a connection may be."""

import re

import pytest

from etcdlogdoctor.rulebook.load import BUILTIN
from tests.logs import diagnose
from tests.story import TIMEOUT, Story

UNTRUSTED = "x509: certificate signed by unknown authority"


def blamed(story, *names, rule="peer-unreachable"):
    findings = story.diagnosis(*names).findings
    return {finding.member for finding in findings if finding.rule == rule}


def test_of_two_members_one_word_that_nobody_answers_stands():
    assert blamed(Story(2).probe(["n1"], "n2", 20, 60, TIMEOUT)) == {"n2"}


def test_one_that_blames_all_its_live_peers_is_at_fault_although_it_has_a_leader():
    story = Story().probe(["n3"], "n1", 20, 60, TIMEOUT).probe(["n3"], "n2", 24, 60, TIMEOUT).compact(58)
    assert blamed(story) == {"n3"}


def test_one_that_refuses_all_its_peers_is_at_fault_by_its_own_log():
    story = Story().probe(["n3"], "n1", 20, 60, UNTRUSTED).probe(["n3"], "n2", 20, 60, UNTRUSTED)
    assert blamed(story, "n3", rule="cert-unknown-authority") == {"n3"}


def test_peers_that_were_stopped_keep_the_blame():
    story = Story().stop("n1", 19.5).stop("n2", 19.5).say(["n1", "n2"], 21, "closed etcd server")
    assert blamed(story.probe(["n3"], "n1", 20, 60, TIMEOUT).probe(["n3"], "n2", 20, 60, TIMEOUT)) == {"n1", "n2"}


def test_a_partition_that_healed_is_judged_by_its_middle():
    story = Story().probe(["n3"], "n1", 20, 61, TIMEOUT).campaign(["n3"], 18, 56).follow(["n3"], 57).compact(90)
    assert blamed(story) == {"n3"}


@pytest.mark.parametrize("log_goes_on", [True, False])
def test_a_moment_without_a_leader_puts_nobody_on_the_losing_side(log_goes_on):
    story = Story().probe(["n3"], "n2", 20, 61, TIMEOUT).campaign(["n3"], 59, 60).compact(64, among=["n1", "n2"])
    if log_goes_on:
        story.elect("n1", 61).compact(90)
    assert blamed(story) == {"n2"}


def test_another_members_commit_just_after_the_last_probe_shows_who_lost():
    story = Story().probe(["n3"], "n2", 20, 61, TIMEOUT).campaign(["n3"], 18, 60).compact(63, among=["n1"])
    assert blamed(story) == {"n3"}


def test_a_commit_from_before_the_probes_failed_shows_no_other_peer():
    story = Story(founded=False).follow(["n3"], 0).compact(19, among=["n3"])
    assert blamed(story.probe(["n3"], "n1", 20, 60, TIMEOUT).probe(["n3"], "n2", 20, 60, TIMEOUT)) == {None}


def test_a_rule_that_does_not_ask_for_it_still_blames_the_lone_witness(tmp_path):
    built_in = (BUILTIN / "network" / "peer-unreachable.yaml").read_text(encoding="utf-8")
    (tmp_path / "peer-unreachable.yaml").write_text(re.sub(r" +shows: .*\n", "", built_in), encoding="utf-8")
    alone = diagnose(*Story().cut_off("n3", 20, 60).files("n3").values(), rules=[tmp_path])
    assert alone.findings[0].id == "peer-unreachable:n3"
    dead = Story().kill("n2", 20, 60).kill("n3", 20, 60).campaign(["n1"], 22, 60)
    assert diagnose(*dead.files("n1").values(), rules=[tmp_path]).cluster.quorum == "lost"


def test_a_leader_that_stays_one_is_not_cut_off():
    story = Story().probe(["n1"], "n2", 20, 60, TIMEOUT).probe(["n1"], "n3", 20, 60, TIMEOUT).compact(58)
    assert blamed(story) == {"n2", "n3"}
