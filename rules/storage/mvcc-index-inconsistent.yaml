title: "{member} crashed: its database contradicts its own key index"
severity: critical
match:
  - range failed to find revision pair
  - range cannot find rev
  - unexpected smaller revision
  - got an unexpected empty keyIndex
  - "store.keyindex: "
  - got an unexpected non-empty generations
  - failed to tombstone an existing key
  - cannot tombstone an existing key
  - failed to delete during compaction
  - unexpected delete failure during compaction
stops: member
why: >-
  The database file opens, but a revision that the index points to is absent or out of order.
  A restart rebuilds the index and may hide the fault, while this member's data still differs from its peers'.
fix:
  - procedure: check-hashes
  - do: If this member starts and its hash equals the others', move to the newest patch release and stop here.
    kind: check
  - procedure: replace-member
  - procedure: verify
docs: https://etcd.io/docs/v3.6/op-guide/data_corruption/
examples:
  - fires: '{"level":"fatal","msg":"range failed to find revision pair","revision-main":900,"revision-sub":0}'
  - fires: "2026-01-05 10:00:00.000000 C | mvcc: store.keyindex: put with unexpected smaller revision [{900 0} / {905 0}]"
  - silent: "2026-01-05 10:00:00.000000 I | mvcc: store.index: compact 900"
  - fires: |
      {"level":"panic","ts":"2026-02-03T08:00:00.000Z","caller":"mvcc/key_index.go:137","msg":"'tombstone' got an unexpected empty keyIndex","key":"/app/a"}
      {"level":"panic","ts":"2026-02-03T08:00:03.000Z","caller":"mvcc/key_index.go:111","msg":"'restore' got an unexpected non-empty generations","generations-size":1}
      {"level":"fatal","ts":"2026-02-03T08:00:06.000Z","caller":"mvcc/kvstore_txn.go:291","msg":"failed to tombstone an existing key","key":"/app/a","error":"mvcc: revision not found"}
      {"level":"panic","ts":"2026-02-03T08:00:09.000Z","caller":"mvcc/index.go:228","msg":"failed to delete during compaction"}
  - fires: |
      2026-02-03 08:00:00.000000 C | mvcc: range cannot find rev (4200,0)
      2026-02-03 08:00:03.000000 C | mvcc: cannot tombstone an existing key (/app/a): mvcc: revision not found
      2026-02-03 08:00:06.000000 C | mvcc: store.index: unexpected delete failure during compaction
