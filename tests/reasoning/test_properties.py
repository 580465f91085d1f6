"""What must not matter: one member's clock, another cluster in the input, and the time between incidents."""

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.story import Story, diagnose_files

LENGTH = 40


def killed(story, name, at, back):
    story.kill(name, at, at + LENGTH, back=back)


def damaged(story, name, at, back):
    story.kill(name, at, at + LENGTH, back=back).fail(name, at + 1).fail(name, at + 11)


def cut_off(story, name, at, back):
    story.cut_off(name, at, at + LENGTH, back=back)


def outage(story, name, at, back):
    for dead in story.others("n1"):
        story.kill(dead, at, at + LENGTH, back=back, witnesses=["n1"])
    story.campaign(["n1"], at + 2, at + LENGTH)
    if back:
        story.follow(["n1"], at + LENGTH + 0.3)


def full(story, name, at, back):
    story.say(story.voters, at, "alarm raised", "warn", alarm="NOSPACE")
    if back:
        story.say(story.voters, at + LENGTH, "alarm disarmed", "warn", alarm="NOSPACE")


def restarted(story, name, at, back):
    story.stop(name, at - 0.1).kill(name, at, at + LENGTH, back=back)


faults = st.tuples(st.sampled_from([killed, damaged, cut_off, outage, full, restarted]), st.sampled_from(["n2", "n3"]))
plots = st.tuples(st.sampled_from([3, 5]), faults, faults, st.booleans())


def acted(plot, pause=1200):
    """The first fault heals. The second comes after the pause, and may."""
    size, (first, one), (second, other), heals = plot
    story = Story(size).compact(50, 90)
    first(story, one, 100, True)
    story.compact(200, 190 + pause)
    second(story, other, 200 + pause, heals)
    return story.compact(300 + pause) if heals else story


def essence(diagnosis):
    active = [
        one for one in diagnosis.findings if not one.resolved and one.severity != "info" and one.role != "advisory"
    ]
    causes = [(one.rule, one.member, one.role, one.severity) for one in active]
    roots = [incident.findings[0].partition("@")[0] for incident in diagnosis.incidents]
    return causes, roots, diagnosis.cluster.quorum, diagnosis.gate.exit_status


@settings(max_examples=25)
@given(
    plots, st.sampled_from(["n1", "n2", "n3"]), st.integers(-50_000, 50_000).filter(lambda seconds: abs(seconds) > 1)
)
def test_shifting_one_members_clock_changes_nothing(plot, name, seconds):
    story = acted(plot)
    assert essence(story.diagnosis(ahead={name: seconds})) == essence(story.diagnosis())


@settings(max_examples=25)
@given(plots, st.sampled_from([1, 3, 5]), st.integers(1, 500_000))
def test_adding_another_cluster_changes_nothing(plot, size, runs_until):
    story, other = acted(plot), Story(size, net=9).compact(runs_until)
    both = diagnose_files(story.files() | other.files())
    assert essence(both) == essence(story.diagnosis())
    assert not any("10.9." in (step.command or "") for finding in both.findings for step in finding.remediation)


@settings(max_examples=25)
@given(plots, st.integers(1, 30))
def test_putting_days_between_two_incidents_changes_nothing(plot, days):
    assert essence(acted(plot, days * 86_400).diagnosis()) == essence(acted(plot).diagnosis())
