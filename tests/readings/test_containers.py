import json

import pytest
import yaml

from etcdlogdoctor import analyze
from tests.logs import IDS, log, zap
from tests.readings.kit import active, as_json, asked, everyone, members, notes, read

FATAL = zap(50, "discovery failed", "fatal", error="walpb: crc mismatch")


def at(seconds):
    return json.loads(zap(seconds, ""))["ts"][:19] + "Z"


def ended(reason="Error", code=1, message=None):
    said = {"message": message} if message else {}
    return {"terminated": {"exitCode": code, "finishedAt": at(50), "reason": reason} | said}


def pod(state, last=None, *, name="etcd-n2", container="etcd", is_ready=None):
    status = {"image": "registry.example/etcd:3.5.21", "lastState": last or {}, "name": container}
    status |= {"ready": "running" in state if is_ready is None else is_ready, "restartCount": 7, "state": state}
    metadata = {"name": name, "ownerReferences": [{"kind": "Node", "name": "other"}]}
    spec = {"containers": [{"command": ["sh", "-c", "echo ready"], "name": container}]}
    return {
        "apiVersion": "v1",
        "kind": "Pod",
        "metadata": metadata,
        "spec": spec,
        "status": {"containerStatuses": [status]},
    }


def listed(pods):
    return {"apiVersion": "v1", "items": pods, "kind": "List"}


def described(pods):
    lines = []
    for one in pods:
        status = one["status"]["containerStatuses"][0]
        lines += [f"Name:         {one['metadata']['name']}", "Containers:", f"  {status['name']}:"]
        for title, key in (("State", "state"), ("Last State", "lastState")):
            for state, fields in status[key].items():
                lines += [f"    {title}:    {state.title()}"]
                names = {"reason": "Reason", "message": "Message", "exitCode": "Exit Code", "finishedAt": "Finished"}
                lines += [f"      {name}:    {fields[key]}" for key, name in names.items() if key in fields]
        lines += [f"    Ready:    {status['ready']}", "    Restart Count:  7", "Events:   <none>", ""]
    return "\n".join(lines)


FORMS = {
    "json": lambda pods: json.dumps(listed(pods), indent=4),
    "one-line": lambda pods: json.dumps(listed(pods)),
    "yaml": lambda pods: yaml.safe_dump(json.loads(json.dumps(listed(pods)))),
    "describe": described,
}
RUNNING, BACKOFF = {"running": {"startedAt": at(60)}}, {"waiting": {"reason": "CrashLoopBackOff"}}
OTHERS = [pod(BACKOFF, ended("OOMKilled", 137), name="web-0", container="web"), pod(ended(), name="etcd-backup-1")]


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
@pytest.mark.parametrize(
    ("one", "root", "verdict"),
    [
        (pod(RUNNING), None, "unknown"),
        (pod(RUNNING, ended("Unknown", 255)), None, "unknown"),
        (pod(RUNNING, is_ready=False), "container-not-ready", "degraded"),
        (pod(BACKOFF, ended()), "crash-loop", "failing"),
        (pod(BACKOFF, ended("OOMKilled", 137)), "out-of-memory", "failing"),
        (pod(BACKOFF, ended(message=f"{zap(49, 'opened backend db')}\n{FATAL}\n")), "wal-corrupt", "failing"),
        (pod({"waiting": {"reason": "ImagePullBackOff"}}), "launch-failed", "failing"),
        (pod(ended("Completed", 0)), "container-not-ready", "failing"),
    ],
)
def test_a_pods_status_alone_can_give_a_finding_and_never_a_pass(form, one, root, verdict):
    diagnosis = read([form([OTHERS[0], one, OTHERS[1]])])
    roots = [finding.rule for finding in diagnosis.findings if finding.role == "root_cause" and not finding.resolved]
    assert (roots, diagnosis.verdict) == ([root] if root else [], verdict)
    assert diagnosis.input.complete and diagnosis.gate.exit_status != 0


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_an_end_that_a_ready_container_followed_is_over(form):
    diagnosis = read(members(), as_json(everyone()), [form([pod(RUNNING, ended("OOMKilled", 137, FATAL))])])
    assert (diagnosis.verdict, diagnosis.findings[0].id) == ("recovered", "out-of-memory:n2")


def n2_log(*lines):
    return log([zap(0, "starting an etcd server", name="n2"), zap(1, "ready to serve client requests"), *lines])


@pytest.mark.parametrize("message", [None, FATAL])
def test_a_status_that_the_log_has_outlived_is_said_to_be_old(message):
    later = [zap(900, "starting an etcd server", name="n2"), zap(901, "ready to serve client requests")]
    diagnosis = analyze(n2_log(*later), FORMS["yaml"]([pod(BACKOFF, ended(message=message))]).encode())
    assert not active(diagnosis)
    assert "older than the log" in notes(diagnosis)


def test_a_container_that_is_down_says_what_a_quiet_log_cannot():
    diagnosis = analyze(n2_log(), FORMS["json"]([pod(ended("OOMKilled", 137))]).encode())
    assert diagnosis.findings[0].id == "out-of-memory:n2"
    assert [member.state for member in diagnosis.members] == ["down"]


def test_a_status_that_is_cut_off_is_no_pass():
    text = FORMS["json"]([pod(BACKOFF)])
    diagnosis = read(as_json(everyone()), [text[: text.index('"restartCount"')]])
    assert diagnosis.gate.exit_status == 2 and "status of a pod" in diagnosis.input.skipped[0].reason


def bundle(root, files):
    for path, text in files.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_bytes(text if isinstance(text, bytes) else text.encode())
    return analyze(root)


@pytest.mark.parametrize(
    "path",
    ["kube-system/pods.json", "namespaces/openshift-etcd/pods/etcd-n2/etcd-n2.yaml", "cluster-resources/pods/kv.json"],
)
def test_bundles_give_their_pods_and_nothing_in_a_spec_is_a_log(tmp_path, path):
    one = pod(BACKOFF, ended())
    one["spec"]["containers"][0]["command"] += ["echo 'etcdserver: mvcc: database space exceeded'"]
    text = json.dumps(one, indent=2) if path.endswith("json") else yaml.safe_dump(one)
    assert active(bundle(tmp_path, {path: text, "n2.log": n2_log()})) == {"crash-loop:n2"}


def test_a_log_that_is_named_like_a_pod_is_still_a_log(tmp_path):
    assert "wal-corrupt:n2" in active(bundle(tmp_path, {"etcd-pod.json": n2_log(FATAL)}))


@pytest.mark.parametrize(("state", "found"), [("True", {"health-check-failed"}), ("False", set())])
def test_openshifts_operator_counts_when_it_is_degraded(tmp_path, state, found):
    message = "EtcdMembersDegraded: 2 of 3 members are available, and the one on the node n3 is unhealthy since a while"
    conditions = [{"message": message, "status": state, "type": "Degraded"}, {"status": "True", "type": "Available"}]
    operator = yaml.safe_dump({"apiVersion": "v1", "metadata": {"name": "etcd"}, "status": {"conditions": conditions}})
    path = "cluster-scoped-resources/config.openshift.io/clusteroperators/etcd.yaml"
    assert active(bundle(tmp_path, {path: operator, "n2.log": n2_log()})) == found


@pytest.mark.parametrize(("end", "is_old"), [(100, True), (990, False)])
def test_a_bundles_timestamp_dates_its_state(tmp_path, end, is_old):
    stamps = "".join(f"{at(time)[:19].replace('T', ' ')}.123456789 +0000 UTC m=+0.25\n" for time in (10, end))
    files = {"timestamp": stamps, "image/etcd_info/endpoint_status.json": as_json(everyone())[0]}
    diagnosis = bundle(tmp_path, files | {"image/n2.log": n2_log(zap(1000, "compact tree index"))})
    assert ("older than the log" in notes(diagnosis)) == is_old


def test_talos_names_the_member_of_a_log_with_no_start(tmp_path):
    def resource(kind, spec):
        return yaml.safe_dump({"metadata": {"type": f"{kind}.etcd.talos.dev"}, "spec": spec}, indent=4).replace(
            "    - ", "        - "
        )

    files = {
        "resources/etcdmembers.etcd.talos.dev.yaml": resource("EtcdMembers", {"memberID": IDS["n2"]}),
        "resources/etcdspecs.etcd.talos.dev.yaml": resource(
            "EtcdSpecs", {"name": "top", "advertisedAddresses": ["10.9.0.2"]}
        ),
        "service-logs/etcd.log": log([zap(0, "triggering snapshot", **{"local-member-id": IDS["n2"]})]),
        "service-logs/etcd.state": "ID       etcd\nSTATE    Waiting\nHEALTH   ?\nEVENTS   [Waiting]: Waiting for time sync (4m ago)\n",
    }
    diagnosis = bundle(tmp_path / "10.9.0.2", files)
    assert active(diagnosis) == {"container-not-ready:top"}
    assert [member.peer_urls for member in diagnosis.members] == [("https://10.9.0.2:2380",)]


def test_minikubes_list_counts_the_latest_container():
    row = '{}   0f1e2d3c4b5a   "etcd --name…"   9 minutes ago   {}   k8s_etcd_etcd-n2_kube-system_0a1b_{}'.format
    old, heading = row("aaaabbbbcccc", "Exited (255) 8 minutes ago", 3), "==> container status <=="
    assert not active(read([heading, row("ddddeeeeffff", "Up 7 minutes", 4), old]))
    assert active(read([heading, old])) == {"crash-loop"}
    assert not active(read(["==> Last Start <==", old]))


READYZ = ["[+]ping ok", "[-]etcd failed: reason withheld", "[+]etcd-readiness ok", "readyz check failed"]


@pytest.mark.parametrize(
    ("lines", "verdict"),
    [
        (READYZ, "failing"),
        (["me@cp1:~$ kubectl get --raw /readyz", *READYZ], "failing"),
        (['Error from server (InternalError): an error on the server ("' + "\\n".join(READYZ) + '")'], "failing"),
        (["I0105 10:00:00.000000       1 healthz.go:261] etcd check failed: readyz", *READYZ], "degraded"),
        (["me@cp1:~$ curl", *READYZ, "me@cp1:~$ curl", "[+]etcd ok"], "unknown"),
    ],
)
def test_the_api_servers_answer_is_an_error_and_one_line_of_its_log_a_warning(lines, verdict):
    assert read(lines).verdict == verdict


def test_a_check_that_passes_hides_none_that_fails():
    assert read(asked("x", ["[-]linearizable_read failed: timed out", "[+]serializable_read ok"])).verdict == "failing"


def test_what_has_merely_completed_beside_etcd_is_not_etcd():
    one = pod(RUNNING)
    one["status"]["initContainerStatuses"] = [{"name": "wait-for-etcd", "state": ended("Completed", 0)}]
    others = [pod(ended(), name="kv-etcd-defrag-1"), pod(ended(), name="certs", container="etcd-certs")]
    assert not active(read([FORMS["json"]([one, *others])]))
    assert active(read([FORMS["json"]([pod(BACKOFF, name="etcd-ctl-manager-1")])])) == {"crash-loop"}


def test_a_member_that_serves_is_not_down_by_its_pods_status():
    assert read(members(), as_json(everyone()), [FORMS["json"]([pod(BACKOFF, ended())])]).verdict == "ok"


def test_the_events_of_a_pod_that_is_ready_again_are_over():
    event = "  Warning  BackOff  9m (x8 over 12m)  kubelet  Back-off restarting failed container etcd in pod etcd-n2"
    assert not active(read([described([pod(RUNNING)]), event]))
    assert "crash-loop" in active(read([described([pod(RUNNING, is_ready=False)]), event]))


def test_redaction_hides_the_pods_name():
    assert "rack7" not in json.dumps(read([described([pod(BACKOFF, name="etcd-rack7")])], redact=True).to_dict())


def test_a_description_that_ends_before_the_count_of_restarts():
    excerpt = described([pod(BACKOFF, ended())]).partition("    Restart Count:")[0]
    lines = [line for line in excerpt.split("\n") if "Container ID" not in line]
    assert analyze("\n".join(lines).encode()).findings[0].rule == "crash-loop"


def test_a_described_pod_of_bitnamis_chart_is_no_docker_container():
    lines = [
        "Controlled By:  StatefulSet/kv-etcd",
        "Containers:",
        "  etcd:",
        "    Image:  docker.io/bitnami/etcd:3.5.21",
    ]
    assert analyze("\n".join(lines).encode()).platform == "bitnami"
