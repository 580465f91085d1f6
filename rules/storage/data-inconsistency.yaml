title:
  - {text: "{member} holds other data than its peers", when: differs}
  - {text: "The members hold different data, and etcd refuses requests (CORRUPT)", when: alarmed}
  - {text: "The members hold different data", when: unattributed}
  - "{member} may have diverged: it keeps being told to compact revisions it lacks"
severity:
  critical: differs or alarmed or unattributed
  error: behind >= 2 and span >= 1m
match:
  - text:
      - found data inconsistency with peers
      - found different hash values from remote peer
      - "'s hash {_} != {_}'s hash"
    as: differs
  - text:
      - same compact revision then hashes must match
      - failed compaction hash check
      - revision from follower must be less than or equal to leader's
    subject: follower-peer-id
    as: differs
  - text: ["from member {suspect}, expected hash", "from member {suspect}, expected at most"]
    subject: suspect
    as: differs
  - text: [found hash mismatch, Detected compaction hash mismatch, "mismatched hashes {_} for revision"]
    subject: cluster
    as: unattributed
  - text: alarm raised
    with: CORRUPT
    subject: cluster
    as: alarmed
  - text:
      - "etcdserver: corrupt cluster"
      - alarm CORRUPT raised
      - "alarm:CORRUPT"
      - "ALARM CORRUPT"
      - "alarm activated: CORRUPT"
      - CORRUPT alarm must be disarmed
    without: [alarm disarmed, DEACTIVATE]
    from: [etcd, client, supervisor, text, other]
    subject: cluster
    as: alarmed
  # Every member applies the same compaction, so one that lacks its revision has missed writes.
  - text: required revision is a future revision
    when: request contains "compaction:" or message contains "compaction"
    from: etcd
    as: behind
until:
  - text: alarm disarmed
    with: CORRUPT
    subject: cluster
  - text: removed member
    when: message == "removed member"
    subject: removed-remote-peer-id
causes: [revision-compacted, health-check-failed, crash-loop, peer-unreachable, endpoint-unreachable]
why: >-
  Members that applied the same log must hold the same keys at the same revision. When they do not, clients get different
  answers from different members, and neither time nor a restart mends it.
details:
  - "The hashes that differ from the leader's are those of {peer-ids}."
  - text: If every member logs these failures, the data may agree, and a client is asking for a wrong revision.
    when: behind and not differs
unknown: The member that etcd names may be the healthy one. Comparing the hashes of all members settles it.
fix:
  - procedure: check-hashes
  - do: Save a snapshot of every member, since each may hold writes that the others lack.
    kind: backup
  - do: >-
      Go on only if {member} is the one that differs from a majority that agrees: a damaged leader accuses sound
      followers. If no majority agrees, keep every copy and restore the whole cluster from the best one.
    kind: check
    when: member
  - do: >-
      Go on only if one member differs from a majority that agrees. Replace that one, and send the commands below to
      another. If no majority agrees, keep every copy and restore the whole cluster from the best one.
    kind: check
    when: not member
  - procedure: replace-member
  - procedure: check-hashes
  - procedure: disarm-alarms
    branch: all hashes now agree
  - procedure: verify
docs: https://etcd.io/docs/v3.6/op-guide/data_corruption/
examples:
  - fires: '{"level":"fatal","msg":"discovery failed","error":"a1 found data inconsistency with peers"}'
    severity: critical
  - fires: "Error: etcdserver: corrupt cluster"
  - fires: |
      2026-01-05 10:00:00.000000 W | etcdserver: alarm CORRUPT raised by peer a1
      2026-01-05 12:00:00.000000 I | embed: ready to serve client requests
    resolved: false
  - fires: |
      {"level":"warn","ts":"2026-01-05T10:00:00Z","msg":"failed to apply request","request":"header:<ID:1 > compaction:<revision:900 > ","error":"mvcc: required revision is a future revision"}
      {"level":"warn","ts":"2026-01-05T10:05:00Z","msg":"failed to apply request","request":"header:<ID:2 > compaction:<revision:990 > ","error":"mvcc: required revision is a future revision"}
    severity: error
  - fires: "2026-01-05 10:00:00.000000 W | etcdserver: revision 912 from member 91bc3c398fb3c146, expected at most 880"
    severity: critical
  - silent: '{"level":"warn","ts":"2026-01-05T10:00:00Z","msg":"failed to apply request","request":"header:<ID:1 > compaction:<revision:900 > ","error":"mvcc: required revision is a future revision"}'
  - silent: '{"level":"warn","msg":"found different compact revision values from remote peer","remote-peer-id":"b2"}'
