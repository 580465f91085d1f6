title:
  - {text: "{member} cannot write: its file system is read-only", when: read-only}
  - "{member} gets I/O errors from its disk"
severity: critical
match:
  - text: read-only file system
    from: etcd
    without: [cert directory, self-signed]
    as: read-only
  - text:
      - input/output error
      - structure needs cleaning
      - stale NFS file handle
      - stale file handle
      - cyclic redundancy check
      - I/O device error
    from: etcd
  - text: [": bad message", transport endpoint is not connected]
    with: [member/snap, member/wal, data directory]
  - text: [input/output error, Input/output error, read-only file system, Read-only file system, structure needs cleaning]
    with:
      - member/snap
      - member/wal
      - /var/lib/etcd
      - /bitnami/etcd/data
      - cannot access data directory
      - cannot commit tx
      - failed to commit tx
      - state and entries
      - wal error
      - failed to purge
until: ready to serve client requests
causes:
  - crash-loop
  - peer-unreachable
  - endpoint-unreachable
  - wal-corrupt
  - db-corrupt
  - snap-file-corrupt
  - defrag-failed
  - snapshot-transfer-failed
  - slow-disk
why: >-
  The operating system of {member} could not read or write etcd's files. The disk is failing or detached, or the file
  system is damaged or mounted read-only. Linux makes a file system read-only after such errors.
unknown: etcd's log does not show what happened to the disk. Read the kernel's log.
fix:
  - do: Look for disk and file system errors on the machine of {member}.
    run: dmesg --level=err,warn
    kind: check
    except: [no-shell]
  - do: Look for disk and file system errors on the node of {member}.
    run: talosctl -n {address} dmesg
    kind: check
    platform: [talos]
  - procedure: check-status
  - do: >-
      Attach the volume again or repair it, and mount it writable. Copy the data directory before you repair the file
      system, because a repair can delete damaged files.
  - procedure: start-member
  - do: If etcd now reports damaged files, {member} must be replaced. Run etcdlogdoctor on the new log for the steps.
    kind: check
  - procedure: verify
examples:
  - fires: '{"level":"fatal","msg":"failed to commit tx","error":"input/output error"}'
  - fires: "2026-01-05 10:00:00.000000 C | etcdserver: failed to purge wal file open /data/n1/member/wal/0.wal: read-only file system"
  - silent: 'Jan 05 10:00:00 n1 containerd[70]: time="2026-01-05T10:00:00Z" level=error msg="write /var/lib/containerd/x: input/output error"'
  - silent: '{"level":"warn","msg":"lost TCP streaming connection with remote peer","remote-peer-id":"b2","error":"read tcp 10.0.0.1:4100->10.0.0.2:2380: i/o timeout"}'
  - fires: |
      {"level":"fatal","ts":"2026-02-03T08:00:00.000Z","caller":"backend/batch_tx.go:282","msg":"failed to commit tx","error":"write /var/lib/etcd/member/snap/db: structure needs cleaning"}
      {"level":"fatal","ts":"2026-02-03T08:00:03.000Z","caller":"backend/batch_tx.go:282","msg":"failed to commit tx","error":"write /var/lib/etcd/member/snap/db: stale NFS file handle"}
      {"level":"fatal","ts":"2026-02-03T08:00:06.000Z","caller":"backend/batch_tx.go:282","msg":"failed to commit tx","error":"write /var/lib/etcd/member/snap/db: stale file handle"}
      {"level":"info","ts":"2026-02-03T08:05:09.000Z","caller":"embed/serve.go:125","msg":"ready to serve client requests"}
    resolved: true
  - fires: |
      {"level":"fatal","ts":"2026-02-03T08:00:00.000Z","caller":"backend/batch_tx.go:282","msg":"failed to commit tx","error":"write D:\\etcd\\member\\snap\\db: Data error (cyclic redundancy check)."}
      {"level":"fatal","ts":"2026-02-03T08:00:03.000Z","caller":"backend/batch_tx.go:282","msg":"failed to commit tx","error":"write D:\\etcd\\member\\snap\\db: The request could not be performed because of an I/O device error."}
  - fires: |
      {"level":"panic","ts":"2026-02-03T08:00:00.000Z","caller":"backend/backend.go:201","msg":"failed to open database","error":"open /var/lib/etcd/member/snap/db: bad message"}
      {"level":"fatal","ts":"2026-02-03T08:00:03.000Z","caller":"etcdserver/storage.go:96","msg":"failed to open WAL","error":"open /var/lib/etcd/member/wal: transport endpoint is not connected"}
      {"level":"fatal","ts":"2026-02-03T08:00:06.000Z","caller":"etcdmain/etcd.go:204","msg":"discovery failed","error":"cannot access data directory: stat /data: transport endpoint is not connected"}
  # Without a header, a line must say that it is etcd's.
  - fires: |
      ls: cannot access '/var/lib/etcd/member/snap': Input/output error
      chmod: changing permissions of '/bitnami/etcd/data': Read-only file system
      cannot access data directory: open /data/.touch: structure needs cleaning
      cannot commit tx (input/output error)
      raft save state and entries error: input/output error
      open wal error: input/output error
  - silent: |
      {"level":"warn","ts":"2026-02-03T08:00:00.000Z","caller":"transport/listener.go:231","msg":"cannot create cert directory","error":"mkdir /fixtures: read-only file system"}
      {"level":"fatal","ts":"2026-02-03T08:00:03.000Z","caller":"embed/etcd.go:522","msg":"failed to get peer self-signed certs","error":"mkdir /fixtures: read-only file system"}
