title:
  - "{affected} froze at the same time, with no sign of a slow disk"
  - "{member} froze for {exceeded-duration}, with no sign of a slow disk"
  - "{member} froze for many seconds"
severity: warning
match:
  - A tick missed to fire
  - text: [leader failed to send out heartbeat on time, "failed to send out heartbeat on time (exceeded the {_} timeout for {exceeded-duration}"]
    when: exceeded-duration > 1500ms
ruled_out_by: [slow-disk, defrag-stall]
quiet: 10m
causes: [heartbeat-delayed, leader-churn, quorum-lost, peer-unreachable, slow-requests, readindex-slow, request-timeouts, clock-drift, lease-not-found, health-check-failed]
why: >-
  The etcd process of {member} did not get to run. The cause is CPU throttling, swapping, a paused VM or a paused
  container. A disk this slow would have caused a "slow sync" warning, and the log has none.
unknown: The log does not show which of these it was. Check the machine's metrics for that minute.
docs: https://etcd.io/docs/v3.6/faq/
fix:
  - do: Look for swapping (si, so) and stolen CPU time (st) on the machine of {member}.
    run: vmstat 2 5
    kind: check
    except: [no-shell]
  - do: Check the CPU limit and throttling of {member}. Check whether a VM snapshot or migration ran at that time.
    kind: check
  - do: Reserve CPU and memory for etcd, remove its CPU limit, and turn swap off.
  - procedure: verify
examples:
  - fires: 'raft2026/02/03 08:00:00 WARN: 7d3a91c0b2e4f865 (leader true) A tick missed to fire. Node blocks too long!'
  - fires: '2026-02-03 08:00:00.000000 W | etcdserver: failed to send out heartbeat on time (exceeded the 100ms timeout for 4.1s, to 1111aaaa2222bbbb)'
  - silent: |
      2026-02-03 08:00:00.000000 W | wal: sync duration of 4.2s, expected less than 1s
      2026-02-03 08:00:00.100000 W | etcdserver: failed to send out heartbeat on time (exceeded the 100ms timeout for 4.1s, to 1111aaaa2222bbbb)
  - fires: '{"level":"warn","ts":"2026-02-03T08:00:00.000Z","caller":"etcdserver/raft.go:429","msg":"leader failed to send out heartbeat on time; took too long, leader is overloaded likely from slow disk","to":"7d3a91c0b2e4f865","heartbeat-interval":"100ms","exceeded-duration":"4.2s"}'
