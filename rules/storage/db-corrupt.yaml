title: "{member} has a damaged database file"
severity: critical
match:
  - text: [invalid database, checksum error, version mismatch, file size too small]
    with: [failed to open database, cannot open database, db file (, Opening bbolt db]
  # containerd and others use the same storage library, and panic in the same words.
  - text:
      - both meta pages are invalid
      - invalid meta pages
      - failed to get all reachable pages
      - (*DB).freepages.func2
      - "page {_} already freed"
      - "invalid freelist page: "
      - "invalid page type: "
      - "Page expected to be: "
      - has unexpected type/flags
      - ) above high water mark (
      - "cannot free page 0 or 1"
      - zero-length inode key
      - zero-length node key
      - "put: zero-length "
      - from a non-freelist page
      - unexpected bucket header flag
      - inline bucket non-zero page access
      - misplaced bucket header
      - circular dependency occurred
    without: containerd/containerd
  - text: [unexpected fault address, "fatal error: fault", SIGBUS, index out of range, slice bounds out of range]
    with: ["bolt.(*Cursor)", "bolt.(*Tx)", "bolt.(*DB)", "bolt.(*freelist)", "bolt.(*node)"]
    without: containerd/containerd
  - text:
      - failed to unmarshal mvccpb.KeyValue
      - cannot unmarshal event
      - "failed to unmarshal 'authpb."
      - failed to unmarshal user struct
      - failed to unmarshal role struct
      - failed to Unmarshal lease proto item
      - failed to unmarshal lease proto item
      - unmarshal confState json retrieved from the backend
      - when getting cluster version from backend
  - text: [failed to find a bucket, "bucket {_} does not exist", "couldn't read members from backend"]
    from: etcd
stops: member
why: >-
  The pages of member/snap/db do not fit together. A power cut on storage that ignores fsync, a failing disk or a copy taken
  while etcd ran can do that. etcd cannot repair the file, but no other member's copy is affected.
fix:
  - do: Do not delete the db file alone. The WAL does not reach back far enough to rebuild it.
    kind: check
  - procedure: replace-member
  - procedure: verify
docs: https://etcd.io/docs/v3.6/op-guide/data_corruption/
examples:
  - fires: '{"level":"panic","msg":"failed to open database","path":"/data/n1/member/snap/db","error":"invalid database"}'
  - fires: "2026-01-05 10:00:00.000000 C | mvcc/backend: cannot open database at /data/n1/member/snap/db (file size too small)"
  - fires: |
      panic: page 77 already freed

      goroutine 12 [running]:
      go.etcd.io/bbolt.(*freelist).free(0xc000100000, 0x9, 0x7f0000000000)
      go.etcd.io/etcd/server/v3/mvcc/backend.(*batchTx).commit(0xc000200000, 0x0)
  - fires: "panic: assertion failed: read: zero-length node key"
  - silent: '{"level":"panic","msg":"failed to open database","path":"/data/n1/member/snap/db","error":"cannot allocate memory"}'
  - silent: |
      panic: page 77 already freed

      goroutine 12 [running]:
      go.etcd.io/bbolt.(*freelist).free(0xc000100000, 0x9, 0x7f0000000000)
      github.com/containerd/containerd/metadata.(*DB).Update(0xc000200000, 0x0)
