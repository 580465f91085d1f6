title:
  - {text: "A request to etcd failed, because the leader changed", when: count == 1 and election}
  - {text: "Requests to etcd failed, because the leader changed", when: election and not (timeout or deadline or polled or final or gave-up or left-over)}
  - {text: "A request to etcd timed out", when: count == 1}
  - {text: "Requests to etcd timed out", when: resolved}
  - "Requests to etcd time out"
severity:
  error: (timeout >= 3 and 3 times within 5m) or final or left-over or (gave-up and count >= 2)
  warning: >-
    timeout or gave-up or deadline >= 2 or (5 times within 5m and not (polled and resolved))
    or (not resolved and (polled >= 2 or ((deadline or polled) and clients-only and (ongoing or excerpt))))
  info: otherwise
symptom: true
subject: cluster
match:
  - text: ["etcdserver: request timed out", "etcdserver: leader changed"]
    with: ["Error: ", Error from server, error execution phase]
    from: [client]
    as: final
  - text: [context deadline exceeded, "etcdserver: request timed out", "etcdserver: leader changed"]
    with: [etcd, ":2379"]
    when: level == "fatal" or level == "panic"
    from: [client, supervisor]
    as: final
  - text: "failed to reconcile with local datastore: context deadline exceeded"
    as: left-over
  # Any command may print this, so alone it is only a warning.
  - {text: "Error: context deadline exceeded", from: [client], as: gave-up}
  - text: "etcdserver: request timed out"
    without: [failed to publish local member, "publish error:"]
    when: phase != "stopping"
    as: timeout
  - {text: "etcdserver: leader changed", as: election}
  # k3s and RKE2 log this at every start, until their etcd is up.
  - {text: "data store connection: context deadline exceeded", from: [client, supervisor, text, other], as: polled}
  - text: [context deadline exceeded, DeadlineExceeded, Deadline Exceeded, DEADLINE_EXCEEDED, Read timed out]
    from: client
    without: [while dialing, connection error, "x509:", "tls:"]
    as: deadline
  - {text: "etcd: timeout", with: [ailed, rror], from: client, as: deadline}
  - {text: context deadline exceeded, from: etcd, with: [took too long, failed to revoke, linearized read], when: phase != "stopping" and phase != "starting", as: deadline}
until:
  - text: [etcd data store connection OK, Connection to etcd is ready, "service[etcd](Running): Health check successful"]
  # Patroni has read and written its keys.
  - {text: "no action. ", from: [client, supervisor, text, other]}
quiet: 5m
causes: [lease-not-found, health-check-failed, client-gave-up]
why:
  - text: >-
      A new leader was elected while reads were waiting, so etcd failed them. A client can safely repeat them. If this
      happens often, find out why the leader changes.
    when: election and not (timeout or deadline or polled or final or gave-up or left-over)
  - text: >-
      k3s or RKE2 reads its keys from the local etcd when it starts, and it got no answer. On RKE2, an old etcd
      container may still be running without a quorum. Stopping the service does not stop that container.
    when: left-over
  - text: >-
      etcd got the request, but could not finish it in time. There was no leader, or a disk or the network was slow.
      A write that timed out may still have been applied.
    when: timeout
  - >-
    The client got no answer in time: etcd has no leader or is slow, or the client does not reach it. A wrong address or
    wrong TLS settings give this same error. A write that timed out may still have been applied.
unknown: A timeout does not show its cause. Read the logs of all members for that minute.
docs: https://etcd.io/docs/v3.6/op-guide/failures/
fix:
  - procedure: check-status
  - do: >-
      On RKE2, if an old etcd container is still running, stop it with rke2-killall.sh and start rke2-server. The script
      stops all pods of this node.
    when: left-over
  - do: >-
      If that command works, compare its settings with the client's. Check the endpoint, http or https, the CA, the
      certificate and the key.
    kind: check
    when: not timeout and not left-over
  - do: Before you repeat a write or a membership change, check whether the first attempt was applied.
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
  - fires: |
      Error from server: etcdserver: leader changed
      error execution phase upload-config: etcdserver: request timed out
      F0105 10:00:00.000000       1 main.go:40] cannot read from 10.0.0.1:2379: context deadline exceeded
    severity: error
  - fires: |
      preparing server: failed to bootstrap cluster data: failed to reconcile with local datastore: context deadline exceeded
    severity: error
  - fires: |
      get from etcd: Deadline Exceeded
      failed to get from etcd: timeout
      error in a get from etcd: timeout
      get from etcd: StatusCode.DEADLINE_EXCEEDED
      2026-01-05 10:00:00,120 ERROR: Request to server http://10.0.0.1:2379 failed: ReadTimeoutError("Read timed out.")
      2026-01-05 10:00:20,000 INFO: no action. I am (db1), the leader with the lock
    resolved: true
  - fires: |
      time="2026-01-05T10:00:00Z" level=info msg="Failed to test etcd connection: failed to get etcd status: context deadline exceeded"
      time="2026-01-05T10:00:01Z" level=info msg="Failed to list the etcd cluster: context deadline exceeded"
      time="2026-01-05T10:00:02Z" level=info msg="Failed to check an etcd member: context deadline exceeded"
      time="2026-01-05T10:00:03Z" level=info msg="Failed to renew the etcd session: context deadline exceeded"
      time="2026-01-05T10:00:09Z" level=info msg="Connection to etcd is ready"
    resolved: true
  - fires: |
      [talos] service[etcd](Running): Health check failed: context deadline exceeded
      [talos] service[etcd](Running): Health check successful
    resolved: true
  - fires: |
      2026-01-05 10:00:00.000000 W | etcdserver: read-only range request with result "error:context deadline exceeded" took too long (2s) to execute
      2026-01-05 10:00:01.000000 W | etcdserver: failed to revoke 1a2b3c ("context deadline exceeded")
      2026-01-05 10:00:02.000000 W | etcdserver: linearized read failed: context deadline exceeded
  - silent: 'E0203 08:00:00.000000     912 kubelet.go:80] "Failed to pull image" err="context deadline exceeded"'
  - silent: |
      2026-01-05 10:00:00.000000 E | etcdserver: publish error: etcdserver: request timed out
      {"level":"warn","ts":"2026-01-05T10:00:07Z","msg":"failed to publish local member to cluster through raft","error":"etcdserver: request timed out"}
      get from etcd: DeadlineExceeded while dialing
      get from etcd: DeadlineExceeded: last connection error
      get from etcd: DeadlineExceeded: x509: certificate has expired
      get from etcd: DeadlineExceeded: tls: bad certificate
  - silent: "2026/01/05 10:00:00 connecting to etcd: timeout 5s, 3 retries"
