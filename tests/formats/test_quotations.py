"""A phrase that a line only quotes is no event."""

import json

import pytest

from tests.formats.kit import JOURNAL
from tests.logs import alarms, boot, diagnose, zap

FULL = "etcdserver: mvcc: database space exceeded"
KLOG = "E0301 10:00:09.000000     820 event.go:71] "
CHANGED = "Status for clusteroperator/etcd changed: Degraded message changed"


@pytest.mark.parametrize(
    "line",
    [
        f"+ grep -c '{FULL}' member.log",
        "++ grep alarm:NOSPACE",
        f'kubectl logs etcd-cp1 | grep -i "{FULL}"',
        f'Run ! grep "{FULL}" member.log',
        f'➜  logs grep "{FULL}" member.log',
        f'PS C:\\logs> Select-String "{FULL}" member.log',
        f'$ journalctl -u etcd | grep "{FULL}"',
        f"[ops@cp1 logs]$ rg '{zap(9, 'alarm raised', 'warn', alarm='NOSPACE')}'",
        f"2026-03-01T10:00:09.0000000Z ##[group]Run ./await.sh --until-not '{FULL}'",
        f"{JOURNAL}sudo[77]:  ops : TTY=pts/1 ; PWD=/root ; USER=root ; COMMAND=/usr/bin/grep {FULL} /var/log/syslog",
        f'{JOURNAL}CRON[78]: (root) CMD (check || echo "{FULL}")',
        f"# HELP app_errors_total Counts errors such as {FULL}.",
        f'app_errors_total{{reason="{FULL}"}} 0',
        f'{KLOG}"Unable to write event" err="EOF" event="&Event{{ObjectMeta:{{web.1}},Message:{FULL},Count:1,}}"',
        f'{KLOG}"Failed to update status for pod" err="failed to patch status \\"{{message:{FULL}}}\\" for pod web"',
        json.dumps({"caller": "record/event.go:1", "msg": "Unable to write", "event": f"&Event{{Message:{FULL},}}"}),
        f'{KLOG}{CHANGED} from "InstallerDegraded: {FULL}" to "All is well"',
        f'StaticPodsDegraded: pod/kube-apiserver-cp1 container "kube-apiserver" is terminated: Error: {FULL}',
    ],
)
def test_a_quoted_phrase_raises_nothing(line):
    assert alarms(diagnose([*boot("n1"), line])) == []


@pytest.mark.parametrize(
    "line",
    [
        f"{KLOG}Server rejected event '&v1.Event{{Message:\"Pulled\"}}': '{FULL}' (will not retry!)",
        f'{KLOG}"Error updating node" err="failed to patch status \\"{{ready:true}}\\" for node cp1: {FULL}"',
        f'{KLOG}{CHANGED} from "All is well" to "InstallerDegraded: {FULL}"',
        f"# Error: {FULL}",
    ],
)
def test_a_lines_own_error_beside_the_quotation_counts(line):
    assert [finding.rule for finding in diagnose([*boot("n1"), line]).findings] == ["quota-exceeded"]
