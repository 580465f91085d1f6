"""An error that no rule knows is a finding while it goes on, and only where nothing else speaks."""

from tests.logs import alarms, boot, diagnose, zap

ERRORS = [zap(at, "something nobody has seen", "error") for at in range(100, 200, 5)]


def test_errors_up_to_the_end_fail_the_gate_and_stay_listed():
    diagnosis = diagnose(boot("n1") + ERRORS)
    assert (diagnosis.verdict, diagnosis.findings[0].rule) == ("failing", "unknown-errors")
    assert [item.count for item in diagnosis.unexplained] == [len(ERRORS)]


def test_errors_that_stopped_are_only_listed():
    diagnosis = diagnose([*boot("n1"), *ERRORS, zap(900, "finished scheduled compaction")])
    assert diagnosis.verdict == "ok"
    assert [item.count for item in diagnosis.unexplained] == [len(ERRORS)]


def test_a_known_failure_speaks_instead():
    diagnosis = diagnose([*boot("n1"), zap(99, "alarm raised", "warn", alarm="NOSPACE"), *ERRORS])
    assert alarms(diagnosis) == alarms(diagnose([*boot("n1"), zap(99, "alarm raised", "warn", alarm="NOSPACE")]))
