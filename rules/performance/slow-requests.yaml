title:
  - {text: "A client waited {waited} for etcd", when: not max}
  - "Requests on {affected} are slow at the same time"
  - {text: "One request on {member} took {max}", when: count == 1 and max}
  - {text: "Requests on {member} were slow: up to {max}", when: max and resolved}
  - {text: "Requests on {member} are slow: up to {max}", when: max}
  - "Requests on {member} are slow"
severity:
  warning: over-1s >= 3 or max >= 2s or (waited >= 2s and (clients-only or not traced)) or (count >= 100 and per-minute >= 30)
  info: otherwise
symptom: true
match:
  - measure: latency
  # Milvus
  - {text: 'Slow etcd operation {_}"time spent"={waited}]', subject: cluster}
  # The Kubernetes API server traces its slow calls. Beside etcd's own log, that log decides.
  - {text: 'etcd3" {_}(total time: {waited}):', when: waited >= 1s, subject: cluster, as: traced}
quiet: 10m
causes: [request-timeouts, health-check-failed]
why: >-
  etcd logs each request that takes over 100ms, and a few of them are normal. A slow read is usually not the cause. Its
  time includes waiting for the leader and for earlier writes.
unknown:
  - text: >-
      Slow requests do not show their cause. Check the disk and network metrics of the members, and the leader's log.
    when: over-1s
docs: https://etcd.io/docs/v3.6/faq/
fix:
  - procedure: check-status
  - do: >-
      Check the p99 of etcd_disk_wal_fsync_duration_seconds (should be under 10ms) and
      etcd_disk_backend_commit_duration_seconds (under 25ms). Then check CPU throttling, and then the network.
    kind: check
  - procedure: verify
examples:
  - fires: '{"level":"warn","ts":"2026-02-03T08:00:00Z","caller":"etcdserver/util.go:170","msg":"apply request took too long","took":"180ms"}'
    severity: info
  - fires: '2026-02-03 08:00:00.000000 W | etcdserver: read-only range request "key:\"/a\" " with result "range_response_count:1 size:90" took too long (6.2s) to execute'
    severity: warning
  - silent: '{"level":"info","ts":"2026-02-03T08:00:00Z","caller":"mvcc/kvstore_compaction.go:68","msg":"finished scheduled compaction","took":"3s"}'
  - fires: |
      [2026/02/03 08:00:00.000 +00:00] [WARN] [etcd/etcd_kv.go:600] ["Slow etcd operation load"] ["time spent"=3.5s]
    severity: warning
  - fires: 'I0203 08:00:00.000000       1 trace.go:200] Trace[7]: "GuaranteedUpdate etcd3" type:*core.Lease (03-Feb-2026 07:59:55.000) (total time: 4200ms):'
    severity: warning
  - fires: |
      2026-02-03 07:59:50.000000 I | embed: name = n1
      I0203 08:00:00.000000       1 trace.go:200] Trace[7]: "List etcd3" key:/events (03-Feb-2026 07:59:55.000) (total time: 4200ms):
    severity: info
  - silent: 'I0203 08:00:00.000000       1 trace.go:200] Trace[7]: "List etcd3" key:/events (03-Feb-2026 07:59:59.000) (total time: 600ms):'
  - fires: "2026-02-03 08:00:00.000000 W | etcdserver: apply entries took too long [9.5s for 1 entries]"
    severity: warning
