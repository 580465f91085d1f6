title:
  - {text: "{member} sent heartbeats up to {exceeded-duration} late while it was the leader", when: member}
  - The leader sent heartbeats up to {exceeded-duration} late
  - "The leader sent heartbeats late"
severity:
  warning: 6 times within 5m or exceeded-duration > 500ms
  info: otherwise
symptom: true
match:
  - leader failed to send out heartbeat on time
  - failed to send out heartbeat on time (exceeded the {_} timeout for {exceeded-duration}
  - failed to send out heartbeat on time (deadline exceeded for {exceeded-duration})
  - failed to send out heartbeat on time
  - {text: server is likely overloaded, from: [etcd, text], fallback: true}
quiet: 5m
causes: [slow-requests, readindex-slow, request-timeouts, leader-churn]
why: >-
  The leader's disk is slow, or it gets too little CPU. Late heartbeats can cause an election. The network is not the
  cause, because etcd measures the delay before it sends. The words "slow disk" in etcd's message are only a guess.
unknown: >-
  The log does not show whether it is the disk or the CPU. Check the metric etcd_disk_wal_fsync_duration_seconds, and
  CPU throttling on the machine.
docs: https://etcd.io/docs/v3.6/faq/
fix:
  - do: Check the disk latency and the CPU load on the leader at those times.
    run: iostat -cdx 2 5
    kind: check
    except: [no-shell]
  - do: If the disk is slow, give etcd a faster disk of its own. If the CPU is busy, give etcd more CPU.
  - procedure: verify
examples:
  - fires: '{"level":"warn","caller":"etcdserver/raft.go:416","msg":"leader failed to send out heartbeat on time; took too long, leader is overloaded likely from slow disk","exceeded-duration":"40.5ms"}'
    severity: info
  - fires: '2026-02-03 08:00:00.000000 W | etcdserver: failed to send out heartbeat on time (exceeded the 100ms timeout for 900ms)'
    severity: warning
  - fires: "2026-01-05 10:00:00.000000 W | etcdserver: failed to send out heartbeat on time (deadline exceeded for 900ms)"
    severity: warning
  - silent: '2026-02-03 08:00:00.000000 I | embed: heartbeat = 100ms'
  - fires: '2026-02-03 08:00:00.000000 W | etcdserver: server is likely overloaded'
    severity: info
