title: "A program reports an unknown error about etcd: {message}"
severity:
  # Beside etcd's own log, such a line adds little and is often about a start or a stop.
  warning: clients-only and ongoing
symptom: true
subject: cluster
match:
  # As a word of its own. Kubernetes also has pods, volumes and secrets with etcd in their names.
  - when: level == "error"
    with: [" etcd ", " etcd:", " Etcd ", " ETCD ", "[etcd]", /var/etcd/]
    without: [context canceled, "container etcd", "container=etcd"]
    from: supervisor
    fallback: true
  - {text: [ailed, "nable to", "annot ", "ould not", unexpected], when: level == "warn", from: client, unexplained: true}
  # k3s and RKE2 log this as information, whatever the error.
  - {text: ["Failed to test data store connection: ", "Failed to test etcd connection: "], fallback: true}
quiet: 6m
ruled_out_by: [unknown-errors]
why: >-
  A program that starts or uses etcd logs this error at the end of its log. etcdlogdoctor has no rule for it, so it
  may be serious or harmless.
unknown: This line does not show whether etcd itself has a problem. Read the logs of the members.
docs: https://etcd.io/docs/v3.6/op-guide/failures/
fix:
  - procedure: check-status
  - procedure: get-missing-log
  - do: If etcd is healthy, fix the problem in the message. The last part of the message is usually the cause.
  - procedure: verify
examples:
  - fires: |
      time="2026-01-05T10:00:00Z" level=error msg="Failed to record the etcd snapshot: odd answer"
      time="2026-01-05T10:00:01Z" level=error msg="Failed to prepare etcd: odd answer"
      time="2026-01-05T10:00:02Z" level=error msg="The Etcd plane is odd"
      time="2026-01-05T10:00:03Z" level=error msg="The ETCD plane is odd"
      ERRO[0004] [etcd] odd answer
      time="2026-01-05T10:00:05Z" level=error msg="Failed initialization: cannot empty /var/etcd/data"
    severity: warning
  - silent: |
      time="2026-01-05T10:00:00Z" level=error msg="Failed to prepare etcd: context canceled"
      E0105 10:00:01.000000     812 kubelet.go:100] "Failed creating a mirror pod" pod="kube-system/etcd-cp1"
      E0105 10:00:02.000000     812 kubelet.go:100] no statistics for container etcd yet
      E0105 10:00:03.000000     812 kubelet.go:100] no statistics for the etcd pod, container=etcd
  - silent: |
      time="2026-01-05T10:00:00Z" level=error msg="Failed to prepare etcd: odd answer"
      2026-01-05 10:00:01.000000 I | embed: ready to serve client requests
  - fires: |
      2026/01/05 10:00:00 [warn] 7#7: failed to read from etcd: odd answer
      2026-01-05 10:00:01,000 WARNING: unable to read from etcd: odd answer
      2026/01/05 10:00:02 cannot read from etcd: odd answer
      2026/01/05 10:00:03 could not read from etcd: odd answer
      2026/01/05 10:00:04 unexpected answer from etcd
      time="2026-01-05T10:00:05Z" level=info msg="Failed to test etcd connection: odd answer"
      time="2026-01-05T10:00:06Z" level=info msg="Failed to test data store connection: odd answer from etcd"
    severity: warning
  - silent: "2026-01-05 10:00:00,000 INFO: read 0 failed jobs from etcd"
