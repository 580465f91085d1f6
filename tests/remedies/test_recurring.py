"""A plan is used again only for a fault that it fits."""

from etcdlogdoctor import analyze
from tests.logs import boot, log, zap

RULE = """{title: t, severity: error, quiet: 1m, why: w, match: [{text: 'job {job} is stuck for {took}'}],
fix: [{do: 'Cancel {job}.', kind: change}, {procedure: verify}], examples: [{fires: a}, {silent: b}]}"""


def test_each_finding_of_a_rule_has_the_steps_for_its_own_values(tmp_path):
    (tmp_path / "stuck.yaml").write_text(RULE)
    jobs = ["a", "b", "a", "a"]
    stuck = [zap(9000 * at, f"job {job} is stuck for {at}s", "warn") for at, job in enumerate(jobs, 1)]
    findings = analyze(log([*boot("n1"), *stuck, zap(90_000, "hello")]), rules=[tmp_path]).findings
    own = sorted((one for one in findings if one.rule == "stuck"), key=lambda one: one.first_seen)
    assert [one.remediation[0].text for one in own] == [f"Cancel {job}." for job in jobs]
    assert own[2].remediation is own[3].remediation
