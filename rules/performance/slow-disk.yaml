title:
  - {text: "The disk of {member} is slow: 1 in 100 syncs takes over {fsync-p99}", when: fsync-p99 >= 100ms and not logged}
  - {text: "The disk of {member} is slow: 1 in 100 commits takes over {commit-p99}", when: scraped and not logged}
  - {text: "The disk of {member} is slower than etcd advises", when: not (logged or scraped)}
  - {text: "The disks of {affected} were slow at the same time", when: logged and resolved}
  - {text: "The disks of {affected} are slow at the same time", when: logged}
  - {text: "The disk of {member} was slow: {count} syncs took up to {took} each", when: count > 1 and resolved}
  - {text: "The disk of {member} is slow: {count} syncs took up to {took} each", when: count > 1}
  - One disk sync on {member} took {took}
  - "The disk of {member} is slow"
severity:
  error: 10 times within 5m or took > 30s or fsync-p99 >= 1s
  warning: logged or scraped
  info: otherwise
match:
  - {text: [slow fdatasync, "sync duration of {took}, expected less than"], as: logged}
  # The kernel says this of a thread that waits for a disk without interruption.
  - {text: "task etcd:{_} blocked for more than", as: logged}
  - {measure: syncs, when: fsync-p99 >= 100ms or commit-p99 >= 250ms, as: scraped}
  - {measure: syncs, when: fsync-p99 > 10ms or commit-p99 > 25ms}
quiet: 10m
causes: [slow-requests, heartbeat-delayed, readindex-slow, request-timeouts, leader-churn, quorum-lost, apply-backlog, health-check-failed, lease-not-found, clock-drift]
why:
  - >-
    The disks of {affected} became slow together, so they probably share storage or a host. Look there first. Every
    write waits for the disk.
  - >-
    Every write waits until the write-ahead log (WAL) is synced to disk, which should take under 10ms. etcd logs only
    syncs of over a second, so many more may be slow.
details:
  - Since {member} started, the 99th percentile of its WAL syncs is {fsync-p99}. etcd advises under 10ms.
  - The 99th percentile of its database commits is {commit-p99}. etcd advises under 25ms.
docs: https://etcd.io/docs/v3.6/op-guide/hardware/
fix:
  - do: Check how busy the disk of {member} is, and what else writes to it.
    run: iostat -dx 2 5
    kind: check
    except: [no-shell]
  - do: Check for what share of the time programs on {member} wait for a disk.
    run: talosctl -n {address} read /proc/pressure/io
    kind: check
    platform: [talos]
  - do: Check the metric etcd_disk_wal_fsync_duration_seconds. Its p99 should be under 10ms.
    kind: check
  - do: >-
      Move other programs off that disk, or give etcd a local SSD or a volume with more IOPS. Change one member at a
      time.
  - procedure: verify
examples:
  - fires: '{"level":"warn","ts":"2026-02-03T08:00:00Z","caller":"wal/wal.go:805","msg":"slow fdatasync","took":"2.4s","expected-duration":"1s"}'
    severity: warning
  - fires: |
      2026-02-03 08:00:00.000000 W | wal: sync duration of 1.3s, expected less than 1s
      2026-02-03 08:30:00.000000 I | mvcc: store.index: compact 4200
    resolved: true
  - silent: '{"level":"warn","caller":"etcdserver/util.go:170","msg":"apply request took too long","took":"120ms","request":"key:\"slow fdatasync\" "}'
  - fires: "Jan 05 10:00:00 cp1 kernel: INFO: task etcd:70 blocked for more than 120 seconds."
    severity: warning
