title:
  - {text: "A client stopped waiting for a defragmentation to finish", when: timed-out and not failed and not crashed}
  - "Defragmentation failed on {member}"
severity:
  critical: crashed
  error: failed
  warning: otherwise
match:
  - text:
      - failed to rename tmp database
      - failed to close tmp database
      - cannot rename database
      - unexpected panic during defrag
    as: crashed
  - text: [failed to defragment, Failed to defragment]
    with: [deadline exceeded, context canceled]
    as: timed-out
  - text: [failed to defragment, Failed to defragment, failed to remove db.tmp after defragmentation]
    as: failed
until:
  - finished defragmenting
  - Finished defragmenting
  - {text: defragmented, from: etcd}
  - ready to serve client requests
causes: [crash-loop]
why:
  - text: >-
      etcdctl waits 5 seconds by default, and a large database takes longer. The member continues to defragment. It
      answers no request until it is done.
    when: timed-out and not failed and not crashed
  - >-
    etcd could not rewrite the database of {member}. Defragmentation writes a second copy of the data, then replaces the
    old file with it. It needs free disk space for the copy, and a database that is fully readable.
details:
  - "etcd says: {error}"
fix:
  - procedure: check-status
  - do: Check the free space on the volume. It must be more than the size in use of the database.
    run: df -h {data-dir}
    kind: check
    except: [no-shell]
  - procedure: start-member
    when: crashed
  - procedure: defragment
    branch: the database has not shrunk
  - procedure: verify
docs: https://etcd.io/docs/v3.6/op-guide/maintenance/
examples:
  - fires: '{"level":"warn","msg":"failed to defragment","error":"write /data/n1/member/snap/db.tmp.1: no space left on device"}'
    severity: error
  - fires: "Failed to defragment etcd member[https://10.0.0.1:2379] (context deadline exceeded)"
    severity: warning
  - silent: '{"level":"info","msg":"defragmenting","path":"/data/n1/member/snap/db"}'
  - fires: |
      {"level":"fatal","ts":"2026-02-03T08:00:00.000Z","caller":"backend/backend.go:552","msg":"failed to close tmp database","error":"close /var/lib/etcd/member/snap/db.tmp.311: bad file descriptor"}
      {"level":"fatal","ts":"2026-02-03T08:00:03.000Z","caller":"backend/backend.go:557","msg":"failed to rename tmp database","error":"rename /var/lib/etcd/member/snap/db.tmp.311 /var/lib/etcd/member/snap/db: device or resource busy"}
      {"level":"fatal","ts":"2026-02-03T08:00:06.000Z","caller":"backend/backend.go:537","msg":"unexpected panic during defrag","panic":"runtime error: invalid memory address or nil pointer dereference"}
      {"level":"info","ts":"2026-02-03T08:05:09.000Z","caller":"embed/serve.go:125","msg":"ready to serve client requests"}
    severity: critical
    resolved: true
  - fires: '2026-02-03 08:00:00.000000 C | mvcc/backend: cannot rename database (rename /var/lib/etcd/member/snap/db.tmp /var/lib/etcd/member/snap/db: device or resource busy)'
    severity: critical
  - fires: |
      {"level":"warn","ts":"2026-02-03T08:00:00.000Z","caller":"v3rpc/maintenance.go:102","msg":"failed to defragment","error":"context canceled"}
      {"level":"info","ts":"2026-02-03T08:05:03.000Z","caller":"backend/backend.go:580","msg":"finished defragmenting directory","path":"/var/lib/etcd/member/snap/db","took":"2s"}
    severity: warning
    resolved: true
  - fires: |
      {"level":"error","ts":"2026-02-03T08:00:00.000Z","caller":"backend/backend.go:536","msg":"failed to remove db.tmp after defragmentation completed","error":"remove /var/lib/etcd/member/snap/db.tmp.311: device or resource busy"}
      {"level":"info","ts":"2026-02-03T08:05:03.000Z","caller":"backend/backend.go:571","msg":"defragmented","path":"/var/lib/etcd/member/snap/db","took":"2s"}
    severity: error
    resolved: true
  - fires: |
      Failed to defragment etcd member[https://10.0.0.11:2379] (context deadline exceeded)
      Finished defragmenting etcd member[https://10.0.0.11:2379]
    resolved: true
