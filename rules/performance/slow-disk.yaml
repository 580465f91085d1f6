title:
  - {text: "The disk of {member} is slow: 1 in 100 WAL syncs takes over {fsync-p99}", when: fsync-p99 >= 100ms and not logged}
  - {text: "The disk of {member} is slow: 1 in 100 commits takes over {commit-p99}", when: scraped and not logged}
  - {text: "The disk of {member} is slower than etcd advises", when: not (logged or scraped)}
  - {text: "The disk of {member} is slow: {count} WAL syncs took up to {took}", when: count > 1}
  - "One WAL sync on {member} took {took}"
  - "The disk of {member} is slow"
severity:
  error: 10 times within 5m or took > 30s or fsync-p99 >= 1s
  warning: logged or scraped
  info: otherwise
match:
  - {text: [slow fdatasync, "sync duration of {took}, expected less than"], as: logged}
  - {measure: syncs, when: fsync-p99 >= 100ms or commit-p99 >= 250ms, as: scraped}
  - {measure: syncs, when: fsync-p99 > 10ms or commit-p99 > 25ms}
quiet: 10m
causes: [slow-requests, heartbeat-delayed, readindex-slow, request-timeouts, leader-churn, quorum-lost, apply-backlog, health-check-failed, lease-not-found, clock-drift]
why: >-
  Every write waits until the WAL is on disk, which should take under 10ms. etcd logs a sync only when it takes over a
  second, so each line is the tip of a much larger problem.
details:
  - "Since its start, the 99th percentile of WAL syncs is {fsync-p99}; etcd advises under 10ms."
  - "That of backend commits is {commit-p99}; etcd advises under 25ms."
docs: https://etcd.io/docs/v3.6/op-guide/hardware/
fix:
  - do: See how busy the disk is, and what else writes to it.
    run: iostat -dx 2 5
    kind: check
    except: [talos]
  - do: Confirm with the metric etcd_disk_wal_fsync_duration_seconds, whose p99 should be under 10ms.
    kind: check
  - do: Move other writers off that disk, or give etcd a local SSD or a volume with more IOPS, one member at a time.
  - procedure: verify
examples:
  - fires: '{"level":"warn","ts":"2026-02-03T08:00:00Z","caller":"wal/wal.go:805","msg":"slow fdatasync","took":"2.4s","expected-duration":"1s"}'
    severity: warning
  - fires: |
      2026-02-03 08:00:00.000000 W | wal: sync duration of 1.3s, expected less than 1s
      2026-02-03 08:30:00.000000 I | mvcc: store.index: compact 4200
    resolved: true
  - silent: '{"level":"warn","caller":"etcdserver/util.go:170","msg":"apply request took too long","took":"120ms","request":"key:\"slow fdatasync\" "}'
