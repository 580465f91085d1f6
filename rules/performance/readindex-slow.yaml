title: "Reads on {member} wait for the leader to confirm with a majority"
severity:
  warning: expired or 5 times within 5m
  info: otherwise
symptom: true
match:
  - {text: [timed out waiting for read index response, failed to get read index, timed out sending read state], as: expired}
  - waiting for ReadIndex response took too long
  - ignored out-of-date read index response
quiet: 5m
causes: [slow-requests, request-timeouts, health-check-failed]
why: >-
  A consistent read needs the leader to hear from a majority first. That is slow when there is no leader, when a disk
  holds up the leader or this member, or when the network is slow; etcd's hint at the network is a guess.
unknown: The leader's log at the same time would show which.
docs: https://etcd.io/docs/v3.6/op-guide/performance/
fix:
  - procedure: check-status
  - do: Compare the metrics etcd_disk_wal_fsync_duration_seconds and etcd_network_peer_round_trip_time_seconds on this member and the leader, and mend the slow one.
  - procedure: verify
examples:
  - fires: '2026-02-03 08:00:00.000000 W | etcdserver: timed out waiting for read index response (local node might have slow network)'
    severity: warning
  - silent: '{"level":"info","caller":"traceutil/trace.go:171","msg":"trace[7] linearizableReadLoop","duration":"120ms","steps":["trace[7] ''read index received''  (duration: 119ms)"]}'
  - fires: |
      {"level":"warn","ts":"2026-02-03T08:00:00.000Z","caller":"etcdserver/v3_server.go:1068","msg":"failed to get read index from Raft","error":"context deadline exceeded"}
      {"level":"warn","ts":"2026-02-03T08:00:03.000Z","caller":"etcdserver/raft.go:216","msg":"timed out sending read state","timeout":"1s"}
    severity: warning
  - fires: |
      {"level":"warn","ts":"2026-02-03T08:00:00.000Z","caller":"etcdserver/v3_server.go:1026","msg":"waiting for ReadIndex response took too long, retrying","sent-request-id":4200,"retry-timeout":"500ms"}
      {"level":"warn","ts":"2026-02-03T08:00:03.000Z","caller":"etcdserver/v3_server.go:1002","msg":"ignored out-of-date read index response; local node read indexes queueing up and waiting to be in sync with leader","sent-request-id":4201,"received-request-id":4200}
    severity: info
