title: "{member} is {behind} entries behind the others"
severity:
  warning: not learner
  info: otherwise
match:
  - {measure: lag, when: behind >= 5000 or (behind >= 1000 and asked-later)}
causes: [learner-not-in-sync]
why: >-
  It has a leader, but receives or stores entries more slowly than they are written. Its serializable reads are stale, and
  if another member fails, every write waits for this one.
unknown: One look does not show whether it is catching up, as it does after a start. A second one would.
docs: https://etcd.io/docs/v3.6/op-guide/performance/
fix:
  - procedure: check-status
  - do: If the gap does not shrink, look at the disk latency of {member}, and at the network between it and the leader.
    kind: check
  - procedure: read-log
  - procedure: verify
examples:
  - fires: |
      https://10.0.0.1:2379, 1111aaaa2222bbbb, 3.5.21, 25 MB, true, false, 4, 90000, 90000,
      https://10.0.0.3:2379, 7d3a91c0b2e4f865, 3.5.21, 21 MB, false, false, 4, 88000, 88000,
    member: 7d3a91c0b2e4f865
    severity: warning
  - silent: |
      https://10.0.0.3:2379, 7d3a91c0b2e4f865, 3.5.21, 25 MB, false, false, 4, 88000, 88000,
      https://10.0.0.1:2379, 1111aaaa2222bbbb, 3.5.21, 25 MB, true, false, 4, 90000, 90000,
