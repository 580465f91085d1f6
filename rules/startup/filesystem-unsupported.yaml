title: "{member} cannot start: its file system is not suitable for etcd"
severity: critical
match:
  - text:
      - errno 524  # ENOTSUPP, for which Go has no text
      - operation not supported
      - function not implemented
      - no locks available
      - no such device
      - invalid argument
      - inappropriate ioctl for device
      - Incorrect function
    with:
      - failed to open database
      - cannot open database
      - failed to lock db file
      - failed to map db file
      - failed to create WAL
      - create wal error
      - failed to open WAL
      - open wal error
      - an initial WAL file
      - failed to fsync the parent data directory
stops: member
stage: data-dir
why: >-
  etcd needs file locks, memory mapping and fsync, and the file system of {member} refused one of them. That is typical
  of NFS, SMB, FUSE and folders shared with a virtual machine. This error does not mean that the data is damaged.
fix:
  - do: Check which file system holds the data.
    run: findmnt --target {data-dir}
    kind: check
    except: [no-shell]
  - do: >-
      While etcd is stopped, copy the data directory to a local or block volume with ext4 or XFS. Set --data-dir to the
      copy.
  - procedure: edit-config
  - procedure: start-member
  - procedure: verify
docs: https://etcd.io/docs/v3.6/op-guide/hardware/
examples:
  - fires: '{"level":"panic","msg":"failed to open database","path":"/share/n1/member/snap/db","error":"no locks available"}'
  - fires: "2026-01-05 10:00:00.000000 C | mvcc/backend: cannot open database at /share/n1/member/snap/db (invalid argument)"
  - silent: '{"level":"panic","msg":"failed to open database","path":"/data/n1/member/snap/db","error":"invalid database"}'
  - fires: |
      {"level":"panic","ts":"2026-02-03T08:00:00.000Z","caller":"backend/backend.go:201","msg":"failed to open database","path":"/var/lib/etcd/member/snap/db","error":"errno 524"}
      {"level":"panic","ts":"2026-02-03T08:00:03.000Z","caller":"backend/backend.go:201","msg":"failed to open database","path":"C:\\etcd\\member\\snap\\db","error":"Incorrect function."}
  - fires: |
      {"level":"error","ts":"2026-02-03T08:00:00.000Z","caller":"bbolt@v1.4.3/db.go:248","msg":"failed to lock db file (/var/lib/etcd/member/snap/db), readonly: false, error: function not implemented"}
      {"level":"error","ts":"2026-02-03T08:00:03.000Z","caller":"bbolt@v1.4.3/db.go:296","msg":"failed to map db file (/var/lib/etcd/member/snap/db): no such device"}
  - fires: |
      {"level":"warn","ts":"2026-02-03T08:00:00.000Z","caller":"wal/wal.go:132","msg":"failed to flock an initial WAL file","error":"function not implemented"}
      {"level":"warn","ts":"2026-02-03T08:00:03.000Z","caller":"wal/wal.go:221","msg":"failed to fsync the parent data directory file","error":"invalid argument"}
      {"level":"panic","ts":"2026-02-03T08:00:06.000Z","caller":"etcdserver/raft.go:492","msg":"failed to create WAL","error":"operation not supported"}
      {"level":"fatal","ts":"2026-02-03T08:00:09.000Z","caller":"etcdserver/storage.go:96","msg":"failed to open WAL","error":"no locks available"}
  - fires: |
      2026-02-03 08:00:00.000000 C | etcdserver: create wal error: inappropriate ioctl for device
      2026-02-03 08:00:03.000000 C | etcdserver: open wal error: no locks available
