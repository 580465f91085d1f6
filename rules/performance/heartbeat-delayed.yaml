title:
  - {text: "The leader, {member}, sent heartbeats late, by up to {exceeded-duration}", when: member}
  - "The leader sent heartbeats late, by up to {exceeded-duration}"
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
  The delay is measured before sending, so it is not the network. etcd's "slow disk" is a guess: syncs of a few hundred
  milliseconds, which it does not log, and a starved CPU look the same.
unknown: The metric etcd_disk_wal_fsync_duration_seconds and the host's CPU throttling would tell the disk from the CPU.
docs: https://etcd.io/docs/v3.6/faq/
fix:
  - do: Compare the disk's latency and the CPU's load on the leader at those times.
    run: iostat -cdx 2 5
    kind: check
    except: [talos]
  - do: Give etcd a faster disk of its own, or more CPU, whichever is short.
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
