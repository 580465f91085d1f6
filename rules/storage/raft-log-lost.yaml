title:
  - "{member} lost its raft log: it ends at entry {last-index}, not {expected-index}"
  - "{member} lost raft log entries that it had confirmed"
severity: critical
match:
  - "tocommit({expected-index}) is out of range [lastIndex({last-index})]"
  - "tocommit({_}) is out"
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
  {member} has less data than it confirmed to the leader, so it cannot continue under its old member id. It must be
  removed from the cluster and added again.
details:
  - text: >-
      The raft log of {member} is almost empty. Its data directory was erased or not mounted, and it was started under
      its old id.
    when: last-index <= 10
  - text: "{member} still has a part of its raft log. Its disk lost confirmed writes, or was reset to an older copy."
    when: last-index > 10
fix:
  - do: >-
      If the real data directory of {member} is only unmounted or at another path, correct that and start etcd. Then
      skip the other steps.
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
