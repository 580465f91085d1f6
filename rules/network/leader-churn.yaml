title:
  - "The etcd operator counted {changes} leader changes in five minutes"
  - {text: "The leader changed {count} times in {span}, unplanned", when: count > 1 and span}
  - "A leader was elected with no handover"
severity:
  error: 10 times within 5m
  warning: 3 times within 10m or changes
  info: otherwise
symptom: true
match:
  - measure: elections
  - {text: "Detected leader change increase of {changes} over", subject: cluster}
quiet: 10m
causes: [request-timeouts, readindex-slow, slow-requests, lease-not-found, quorum-lost]
why: >-
  Followers call an election when they miss the leader's heartbeats, and writes fail until it is over. Repeated elections
  come from a slow disk, a stalled process or a poor network. Handovers, clean stops and starts are not counted.
unknown: The logs of the deposed leaders, just before each election, would show which it is.
docs: https://etcd.io/docs/v3.6/tuning/
fix:
  - procedure: check-status
  - do: Compare the metrics etcd_disk_wal_fsync_duration_seconds (p99 under 10ms) and etcd_network_peer_round_trip_time_seconds across members.
    kind: check
  - do: Mend the slow part. Raise --heartbeat-interval and --election-timeout, alike on all members, only for a network that is slow by nature.
  - procedure: verify
examples:
  - fires: |
      raft2026/02/03 08:00:00 INFO: raft.node: 7d3a91c0b2e4f865 elected leader 1111aaaa2222bbbb at term 5
      raft2026/02/03 08:01:00 INFO: raft.node: 7d3a91c0b2e4f865 changed leader from 1111aaaa2222bbbb to 3333cccc4444dddd at term 6
      raft2026/02/03 08:02:00 INFO: raft.node: 7d3a91c0b2e4f865 elected leader 1111aaaa2222bbbb at term 7
    severity: warning
  - fires: 'Warning EtcdLeaderChangeMetrics Detected leader change increase of 6 over 5 minutes on "None"'
    severity: warning
  - silent: |
      raft2026/02/03 08:00:00 INFO: 7d3a91c0b2e4f865 [term 4] received MsgTimeoutNow from 1111aaaa2222bbbb and starts an election to get leadership.
      raft2026/02/03 08:00:00 INFO: raft.node: 7d3a91c0b2e4f865 elected leader 7d3a91c0b2e4f865 at term 5
