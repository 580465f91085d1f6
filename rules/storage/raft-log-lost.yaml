title:
  - "{member} lost its raft log: it ends at {last-index}, the leader expects {expected-index}"
  - "{member} has lost raft log entries that it once acknowledged"
severity: critical
match:
  - "tocommit({expected-index}) is out of range [lastIndex({last-index})]"
  - "tocommit({_}) is out of range"
  - Was the raft log corrupted, truncated, or lost
  - "state.commit {_} is out of range"
  - conflict with committed entry
  - "missing log entry [last: "
  - unexpected committed entry index
  - first index of committed entry
  - "applied({_}) is out of range [prevApplied"
stops: member
stage: raft
causes: [publish-timeout]
why: >-
  The cluster remembers how far this member's log reached, and the member now has less.
  It cannot catch up under its old id, so it has to be removed and added again.
details:
  - text: Its log is all but empty, so its data directory was wiped or not mounted, and it was started under its old id.
    when: last-index <= 10
  - text: It kept part of its log, so its disk lost synced writes or was rolled back to an older copy.
    when: last-index > 10
fix:
  - do: If its real data directory is only unmounted or at another path, put that right, start etcd, and stop here.
    kind: check
  - procedure: replace-member
  - procedure: verify
docs: https://etcd.io/docs/v3.6/op-guide/runtime-configuration/
examples:
  - fires: '{"level":"panic","logger":"raft","msg":"tocommit(900) is out of range [lastIndex(0)]. Was the raft log corrupted, truncated, or lost?"}'
  - fires: "2026-01-05 10:00:00.000000 C | raft: a1 state.commit 950 is out of range [800, 900]"
  - silent: '{"level":"info","logger":"raft","msg":"found conflict at index 900 [existing term: 4, conflicting term: 5]"}'
  - fires: |
      {"level":"panic","ts":"2026-02-03T08:00:00.000Z","caller":"raft/log.go:96","msg":"entry 4100 conflict with committed entry [committed(4200)]"}
      {"level":"panic","ts":"2026-02-03T08:00:03.000Z","caller":"raft/storage.go:269","msg":"missing log entry [last: 4100, append at: 4200]"}
      {"level":"panic","ts":"2026-02-03T08:00:06.000Z","caller":"raft/log.go:225","msg":"applied(4300) is out of range [prevApplied(4100), committed(4200)]"}
      {"level":"panic","ts":"2026-02-03T08:00:09.000Z","caller":"etcdserver/server.go:1472","msg":"unexpected committed entry index","current-applied-index":4100,"first-committed-entry-index":4200}
  - fires: '2026-02-03 08:00:00.000000 C | etcdserver: first index of committed entry[4200] should <= appliedi[4100] + 1'
