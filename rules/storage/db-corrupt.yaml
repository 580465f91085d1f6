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
      - bolt.(*DB).freepages.func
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
      - "invalid page allocation: "
      - detected duplicated free
      - detected overlapped free page
      - was allocated by the same transaction
      - "leading element count {_} overflows int"
      - "inode overflow: "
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
  etcd cannot read or repair the file member/snap/db of {member}. Common causes are a power cut, a failing disk, or a
  copy made while etcd was running.
fix:
  - do: Do not delete any file. etcd cannot rebuild the db file from its write-ahead log (WAL).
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
  - fires: |
      {"level":"error","ts":"2026-02-03T08:00:00.000Z","caller":"bbolt@v1.4.3/db.go:560","msg":"both meta pages are invalid, meta0: checksum error, meta1: version mismatch"}
      {"level":"error","ts":"2026-02-03T08:00:03.000Z","caller":"bbolt@v1.4.3/db.go:296","msg":"failed to map db file (/var/lib/etcd/member/snap/db): checksum error"}
      {"level":"error","ts":"2026-02-03T08:00:06.000Z","caller":"bbolt@v1.4.3/db.go:206","msg":"Opening bbolt db (/var/lib/etcd/member/snap/db) failed: version mismatch"}
  - fires: |
      panic: freepages: failed to get all reachable pages (page 311: multiple references)

      goroutine 88 [running]:
      go.etcd.io/bbolt.(*DB).freepages.func2()
  # The first line of a panic is enough.
  - fires: |
      panic: bolt.DB.meta(): invalid meta pages
      panic: invalid freelist page: 311, page type is leaf
      panic: invalid page type: 311: 10
      panic: assertion failed: Page expected to be: 311, but self identifies as 0
      panic: assertion failed: page 311: has unexpected type/flags: 0
      panic: pgid (9001) above high water mark (4200)
      panic: cannot free page 0 or 1: 0
      panic: assertion failed: read: zero-length inode key
      panic: put: zero-length old key
      panic: assertion failed: can't get freelist page count from a non-freelist page: 02
      panic: unexpected bucket header flag: 0
      panic: inline bucket non-zero page access(2): 311 != 0
      panic: misplaced bucket header: 6b6579 -> 6d657461
      panic: assertion failed: write: circular dependency occurred
  - fires: |
      unexpected fault address 0x7f3a5c011000
      fatal error: fault
      [signal SIGBUS: bus error code=0x2 addr=0x7f3a5c011000 pc=0x8c41d2]

      goroutine 88 [running]:
      go.etcd.io/bbolt.(*Cursor).search(0xc0001, {0xc0002, 0x3, 0x3}, 0x137)
      go.etcd.io/bbolt.(*Tx).Bucket(...)
  - fires: |
      panic: runtime error: index out of range [0] with length 0

      goroutine 88 [running]:
      go.etcd.io/bbolt.(*node).rebalance(0xc0001)
  - fires: |
      panic: runtime error: slice bounds out of range [:9001] with capacity 512

      goroutine 88 [running]:
      go.etcd.io/bbolt.(*freelist).read(0xc0001, 0xc0002)
      go.etcd.io/bbolt.(*DB).loadFreelist(0xc0003)
  - fires: |
      {"level":"fatal","ts":"2026-02-03T08:00:00.000Z","caller":"mvcc/kvstore.go:507","msg":"failed to unmarshal mvccpb.KeyValue","error":"unexpected EOF"}
      {"level":"panic","ts":"2026-02-03T08:00:03.000Z","caller":"auth/store.go:984","msg":"failed to unmarshal 'authpb.Role'","error":"unexpected EOF"}
      {"level":"panic","ts":"2026-02-03T08:00:06.000Z","caller":"membership/confstate.go:58","msg":"Cannot unmarshal confState json retrieved from the backend","error":"unexpected end of JSON input"}
      {"level":"panic","ts":"2026-02-03T08:00:09.000Z","caller":"schema/confstate.go:56","msg":"unexpected number of key: confState when getting cluster version from backend","number-of-key":2}
      {"level":"fatal","ts":"2026-02-03T08:00:12.000Z","caller":"backend/batch_tx.go:153","msg":"failed to find a bucket","bucket-name":"key"}
      {"level":"panic","ts":"2026-02-03T08:00:15.000Z","caller":"membership/store.go:130","msg":"couldn't read members from backend","error":"unexpected end of JSON input"}
  - fires: |
      2026-02-03 08:00:00.000000 C | mvcc: cannot unmarshal event: unexpected EOF
      2026-02-03 08:00:03.000000 C | auth: failed to unmarshal user struct (name: app): unexpected EOF
      2026-02-03 08:00:06.000000 C | auth: failed to unmarshal role struct (name: app): unexpected EOF
      2026-02-03 08:00:09.000000 C | mvcc/backend: bucket key does not exist
  - fires: |
      panic: failed to unmarshal lease proto item
      panic: failed to Unmarshal lease proto item; lease ID=694d7e1b0c5a3f02
  - silent: |
      panic: invalid page type: 311: 10

      goroutine 1 [running]:
      github.com/containerd/containerd/vendor/go.etcd.io/bbolt.(*Cursor).search(0xc0001, 0x137)
  - fires: |
      2026-01-05 10:00:00.000000 C | mvcc: invalid page allocation: 1
      2026-01-05 10:00:10.000000 C | mvcc: detected duplicated free page ID: 7
      2026-01-05 10:00:20.000000 C | mvcc: detected overlapped free page ID: 7
      2026-01-05 10:00:30.000000 C | mvcc: free: freed page (7) was allocated by the same transaction (9)
      2026-01-05 10:00:40.000000 C | mvcc: leading element count 18446744073709551615 overflows int
      2026-01-05 10:00:50.000000 C | mvcc: inode overflow: 65535 (pgid=7)
