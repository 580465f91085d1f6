title: "{member} ran out of disk space"
severity: critical
match:
  - text: [no space left on device, disk quota exceeded, not enough space on the disk]
    from: etcd
  - text: [no space left on device, No space left on device, disk quota exceeded, not enough space on the disk]
    with:
      - member/snap
      - member/wal
      - /var/lib/etcd
      - /bitnami/etcd
      - cannot access data directory
      - cannot open database
      - cannot commit tx
      - failed to commit tx
      - state and entries
      - wal error
      - new wal file
      - ailed to defragment
      - ErrStartEtcd
until:
  - ready to serve client requests
  - finished defragmenting
causes: [crash-loop, peer-unreachable, endpoint-unreachable, wal-corrupt, snap-file-corrupt, defrag-failed, snapshot-transfer-failed]
why: >-
  The file system of {member} has no free space or no free inodes, and etcd exits when it cannot write. This is the disk
  itself, not etcd's quota. The last record of the write-ahead log (WAL) may now be incomplete.
fix:
  - do: Check whether space or inodes ran out.
    run: df -h {data-dir} && df -i {data-dir}
    kind: check
    except: [no-shell]
  - do: Check how full /var is.
    run: talosctl -n {address} mounts
    kind: check
    platform: [talos]
  - do: >-
      Make the volume larger, or free space outside etcd's "member" folder: logs, images, old backups. Never delete WAL,
      snap or db files. {member} cannot start without them.
  - procedure: start-member
  - procedure: verify
docs: https://etcd.io/docs/v3.6/op-guide/maintenance/
examples:
  - fires: '{"level":"fatal","msg":"failed to save Raft hard state and entries","error":"no space left on device"}'
  - fires: '2026-01-05 10:00:00.000000 C | mvcc/backend: cannot commit tx (write n1.etcd\member\snap\db: There is not enough space on the disk.)'
  - fires: "run server failed: [PD:etcd:ErrStartEtcd]write /pd/.touch: no space left on device"
  - silent: 'Jan 05 10:00:00 n1 kubelet[90]: E0105 10:00:00.000000 90 log.go:1] "Write failed" err="write /var/log/pods/web/0.log: no space left on device"'
  - silent: "Error: etcdserver: mvcc: database space exceeded"
  - fires: |
      {"level":"fatal","ts":"2026-02-03T08:00:00.000Z","caller":"backend/batch_tx.go:282","msg":"failed to commit tx","error":"write /var/lib/etcd/member/snap/db: disk quota exceeded"}
      {"level":"info","ts":"2026-02-03T08:05:03.000Z","caller":"embed/serve.go:125","msg":"ready to serve client requests"}
    resolved: true
  - fires: |
      {"level":"warn","ts":"2026-02-03T08:00:00.000Z","caller":"v3rpc/maintenance.go:102","msg":"failed to defragment","error":"write /var/lib/etcd/member/snap/db.tmp.311: no space left on device"}
      {"level":"info","ts":"2026-02-03T08:05:03.000Z","caller":"backend/backend.go:580","msg":"finished defragmenting directory","path":"/var/lib/etcd/member/snap/db","took":"2s"}
    resolved: true
  # Without a header, a line must say that it is etcd's.
  - fires: |
      failed to commit tx: write /var/lib/etcd/member/snap/db: disk quota exceeded
      cannot access data directory: write /data/.touch: no space left on device
      create wal error: write /data/member/wal.tmp/0.tmp: no space left on device
      failed to allocate space when creating new wal file (no space left on device)
      Failed to defragment etcd member[https://10.0.0.11:2379] (rpc error: code = Unknown desc = no space left on device)
      mkdir: cannot create directory '/bitnami/etcd/data': No space left on device
  - fires: |
      cannot open database at D:\data\db (There is not enough space on the disk.)
