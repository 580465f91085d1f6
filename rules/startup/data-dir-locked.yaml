title:
  - {text: "{member} took over 10 seconds to open its database", when: resolved and not refused}
  - "{member} cannot start: another process seems to lock its data"
severity:
  critical: refused or not resolved
  info: otherwise
match:
  - text: ["fileutil: file already locked", "another process has locked a portion of the file"]
    without: [failed to lock file, failed to purge]
    as: refused
  - text: [failed to open database, cannot open database]
    when: error == "timeout" or message contains "(timeout)"
    as: refused
  - db file is flocked by another process
  - another etcd process is using
  - another etcd process is running with the same data dir
until:
  - ready to serve client requests
  - restore consistentIndex
  - recovered v2 store from snapshot
  - recovered store from snapshot
  - recovered v3 backend
  - Recovering WAL from scratch
  - starting local member
  - "starting member {_} in cluster"
  - restored mvcc store
  - finished restoring mvcc store
causes: [crash-loop, peer-unreachable, endpoint-unreachable]
why: >-
  Only one process at a time can use etcd's files, and etcd waits for the database lock forever. A large database on a
  slow disk gives the same message, but then the start continues by itself.
fix:
  - do: Check which process holds the lock.
    run: lslocks --output PID,COMMAND,PATH
    kind: check
    except: [no-shell]
  - do: If no other process holds the lock, the database is still loading. Wait, and do not let a probe kill etcd.
  - do: >-
      If a second etcd, an old container or a backup tool holds the lock, stop the one that should not run. If two
      members share the directory, give each its own. There is no lock file to delete.
  - procedure: verify
examples:
  - fires: '{"level":"info","msg":"db file is flocked by another process, or taking too long","path":"/data/n1/member/snap/db","took":"10.001s"}'
    severity: critical
  - fires: |
      2026-01-05 10:00:10.000000 W | etcdserver: another etcd process is using "/data/n1/member/snap/db" and holds the file lock, or loading backend file is taking >10 seconds
      2026-01-05 10:00:14.000000 I | etcdserver: recovered store from snapshot at index 900009
    severity: info
    resolved: true
  - fires: '{"level":"fatal","msg":"failed to open WAL","error":"fileutil: file already locked"}'
  - fires: "2026-01-05 10:00:00.000000 C | mvcc/backend: cannot open database at /data/member/snap/db (timeout)"
    severity: critical
  - silent: '{"level":"warn","msg":"failed to lock file","path":"/data/n1/member/wal/0000000000000001-0000000000000900.wal","error":"fileutil: file already locked"}'
  - fires: '{"level":"fatal","ts":"2026-02-03T08:00:00.000Z","caller":"etcdserver/storage.go:96","msg":"failed to open WAL","error":"the process cannot access the file because another process has locked a portion of the file"}'
    severity: critical
  - fires: '{"level":"panic","ts":"2026-02-03T08:00:00.000Z","caller":"backend/backend.go:201","msg":"failed to open database","path":"/var/lib/etcd/member/snap/db","error":"timeout"}'
    severity: critical
  - fires: |
      {"level":"info","ts":"2026-02-03T08:00:00.000Z","caller":"etcdserver/backend.go:86","msg":"db file is flocked by another process, or taking too long","path":"/var/lib/etcd/member/snap/db","took":"10.000s"}
      {"level":"info","ts":"2026-02-03T08:00:03.000Z","caller":"etcdserver/server.go:628","msg":"restore consistentIndex","index":4200}
      {"level":"info","ts":"2026-02-03T08:00:06.000Z","caller":"etcdserver/server.go:514","msg":"recovered v2 store from snapshot","snapshot-index":4000}
      {"level":"info","ts":"2026-02-03T08:00:09.000Z","caller":"etcdserver/server.go:527","msg":"recovered v3 backend from snapshot","backend-size":"20 kB"}
      {"level":"info","ts":"2026-02-03T08:00:12.000Z","caller":"embed/serve.go:125","msg":"ready to serve client requests"}
    severity: info
    resolved: true
  - fires: |
      {"level":"info","ts":"2026-02-03T08:00:00.000Z","caller":"etcdserver/backend.go:86","msg":"db file is flocked by another process, or taking too long","path":"/var/lib/etcd/member/snap/db","took":"10.000s"}
      {"level":"info","ts":"2026-02-03T08:00:03.000Z","caller":"etcdserver/server.go:534","msg":"No snapshot found. Recovering WAL from scratch!"}
      {"level":"info","ts":"2026-02-03T08:00:06.000Z","caller":"etcdserver/raft.go:543","msg":"restarting local member","cluster-id":"c41d09e7f3a2b658","local-member-id":"1111aaaa2222bbbb","commit-index":4200}
    severity: info
    resolved: true
  # A snapshot from the leader is opened in the same way.
  - fires: |
      {"level":"info","ts":"2026-02-03T08:00:00.000Z","caller":"etcdserver/backend.go:86","msg":"db file is flocked by another process, or taking too long","path":"/var/lib/etcd/member/snap/db","took":"10.000s"}
      {"level":"info","ts":"2026-02-03T08:00:03.000Z","caller":"etcdserver/server.go:1398","msg":"restored mvcc store","consistent-index":4200}
    severity: info
    resolved: true
  - fires: |
      2026-02-03 08:00:00.000000 W | etcdserver: another etcd process is running with the same data dir and holding the file lock.
      2026-02-03 08:00:03.000000 I | etcdserver: restarting member 1111aaaa2222bbbb in cluster c41d09e7f3a2b658 at commit index 4200
      2026-02-03 08:00:06.000000 I | etcdserver: finished restoring mvcc store
    severity: info
    resolved: true
  - silent: '{"level":"fatal","ts":"2026-02-03T08:00:00.000Z","caller":"etcdserver/server.go:910","msg":"failed to purge wal file","error":"fileutil: file already locked"}'
