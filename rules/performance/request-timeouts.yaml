title:
  - {text: "A request to etcd timed out", when: count == 1}
  - "Requests to etcd time out"
severity:
  error: (timeout >= 3 and 3 times within 5m) or final or (gave-up and count >= 2)
  warning: timeout or gave-up or deadline >= 2 or 5 times within 5m
  info: otherwise
symptom: true
subject: cluster
match:
  - text: ["etcdserver: request timed out", "etcdserver: leader changed"]
    with: ["Error: ", Error from server, error execution phase]
    from: [client]
    as: final
  - {text: context deadline exceeded, with: [etcd, ":2379"], when: level == "fatal", from: [client, supervisor], as: final}
  # Any command may print this, so alone it is only a warning.
  - {text: "Error: context deadline exceeded", from: [client], as: gave-up}
  - text: ["etcdserver: request timed out", "etcdserver: timed out waiting for"]
    without: [failed to publish local member, "publish error:"]
    when: phase != "stopping"
    as: timeout
  - "etcdserver: leader changed"
  - text: [context deadline exceeded, DeadlineExceeded, Deadline Exceeded, DEADLINE_EXCEEDED]
    from: client
    without: [while dialing, connection error, "x509:", "tls:"]
    as: deadline
  - text: context deadline exceeded
    with: [etcd status, etcd cluster, etcd member, etcd connection, etcd client, etcd session, "service[etcd]"]
    from: [supervisor, text]
    as: deadline
  - {text: "data store connection: context deadline exceeded", from: [supervisor, text, other], as: deadline}
  - {text: context deadline exceeded, from: etcd, with: [took too long, failed to revoke, linearized read], when: phase != "stopping" and phase != "starting", as: deadline}
until:
  - text: [etcd data store connection OK, "service[etcd](Running): Health check successful"]
    subject: cluster
quiet: 5m
causes: [lease-not-found, health-check-failed]
why: >-
  The cluster did not commit or confirm the request in time: there was no leader, a disk was slow, or the client could
  not get through. A write that timed out may still have been applied.
unknown: A timeout does not name its cause. The logs of all members for that minute would.
docs: https://etcd.io/docs/v3.6/op-guide/failures/
fix:
  - procedure: check-status
  - do: Before repeating a write or a membership change, check whether it took effect.
    kind: check
  - procedure: verify
examples:
  - fires: "Error: etcdserver: request timed out"
    severity: error
  - fires: '{"level":"warn","ts":"2026-01-05T10:00:00Z","logger":"etcd-client","msg":"retrying of unary invoker failed","error":"rpc error: code = Unavailable desc = etcdserver: request timed out"}'
    severity: warning
  - fires: |
      {"level":"warn","ts":"2026-01-05T10:00:00Z","logger":"etcd-client","msg":"retrying of unary invoker failed","error":"rpc error: code = DeadlineExceeded desc = context deadline exceeded"}
      Error: context deadline exceeded
    severity: error
  - fires: 'time="2026-01-05T10:00:00Z" level=fatal msg="etcd cluster join failed: context deadline exceeded"'
    severity: error
  - fires: |
      time="2026-01-05T10:00:00Z" level=info msg="Failed to test data store connection: context deadline exceeded"
      time="2026-01-05T10:00:09Z" level=info msg="etcd data store connection OK"
    resolved: true
  - silent: 'E0203 08:00:00.000000     912 kubelet.go:80] "Failed to pull image" err="context deadline exceeded"'
