title:
  - {text: "{member} holds different data from the other members", when: differs}
  - {text: "The members hold different data, and etcd refuses requests (CORRUPT)", when: alarmed}
  - {text: "The members hold different data", when: unattributed}
  - "{member} may hold different data: it lacks revisions that it must compact"
listed_as: The members hold different data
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
  # With a majority that agrees, the leader names the rest. It may be among them itself.
  - text: Detected compaction hash mismatch
    when: quorum-exist and peer-ids and not peer-ids contains ","
    subject: peer-ids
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
    without: DEACTIVATE
    from: [etcd, client, supervisor, text, other]
    subject: cluster
    as: alarmed
  # Every member applies the same compaction, so one that lacks its revision has missed writes.
  - text: required revision is a future revision
    when: request contains "compaction:" or message contains "compaction"
    from: etcd
    as: behind
  - {measure: alarm, when: alarm == "CORRUPT", subject: cluster, as: alarmed}
  - {measure: hashes, when: outvoted, as: differs}
  - {measure: hashes, subject: cluster, as: unattributed}
until:
  - text: alarm disarmed
    with: CORRUPT
    subject: cluster
  - text: removed member
    when: message == "removed member"
    subject: removed-remote-peer-id
causes: [revision-compacted, health-check-failed, crash-loop, peer-unreachable, endpoint-unreachable]
why: >-
  Clients can get different answers from different members. All members must hold the same keys at the same revision.
  Waiting or restarting does not repair a difference.
details:
  - At revision {revision}, the hash of {odd-endpoint} differs from the hash of the majority.
  - {text: "A majority of the members agree with each other. They do not agree with {peer-ids}.", when: quorum-exist}
  - {text: "No majority of the members agree. One group with the same hash is {peer-ids}.", when: not quorum-exist}
  - text: If every member logs these failures, the data may be the same. Then a client is asking for a wrong revision.
    when: behind and not differs
unknown: The member that etcd names may be the healthy one. Compare the hashes of all members to be sure.
fix:
  - procedure: check-hashes
  - procedure: back-up-each
  - do: >-
      Continue only if a majority has the same hash, and {member} has a different one. A damaged leader reports healthy
      followers as damaged.
    kind: check
    when: member
  - do: >-
      Continue only if a majority has the same hash, and one member has a different one. Replace that member, and send
      the commands below to another member.
    kind: check
    when: not member
  - {procedure: offer-best-data, branch: "no majority has the same hash, or you trust the data of the odd member more"}
  - procedure: replace-member
  - procedure: check-hashes
  - procedure: disarm-alarms
    branch: all hashes now agree
  - procedure: verify
docs: https://etcd.io/docs/v3.6/op-guide/data_corruption/
examples:
  - fires: |
      https://10.0.0.1:2379, 1084519789, 4200
      https://10.0.0.2:2379, 1084519789, 4200
      https://10.0.0.3:2379, 2920135513, 4200
  - silent: |
      https://10.0.0.1:2379, 1084519789, 4200
      https://10.0.0.3:2379, 2920135513, 4201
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
  - fires: |
      {"level":"error","ts":"2026-02-03T08:00:00Z","msg":"Detected compaction hash mismatch","leader-id":"5f1e0c2b7a93d4e6","peer-ids":"5f1e0c2b7a93d4e6","quorum-exist":true}
    member: 5f1e0c2b7a93d4e6
  - silent: '{"level":"warn","ts":"2026-01-05T10:00:00Z","msg":"failed to apply request","request":"header:<ID:1 > compaction:<revision:900 > ","error":"mvcc: required revision is a future revision"}'
  - silent: '{"level":"warn","msg":"found different compact revision values from remote peer","remote-peer-id":"b2"}'
  - fires: '{"level":"warn","ts":"2026-02-03T08:00:00.000Z","caller":"etcdserver/corrupt.go:125","msg":"found different hash values from remote peer","local-member-id":"1111aaaa2222bbbb","remote-peer-id":"7d3a91c0b2e4f865"}'
    severity: critical
  - fires: |
      2026-02-03 08:00:00.000000 E | etcdserver: 1111aaaa2222bbbb's hash 2810457 != 7d3a91c0b2e4f865's hash 9034118 (revision 4200, peer revision 4200, compact revision 4000)
      2026-02-03 08:00:03.000000 W | etcdserver: mismatched hashes 2810457 and 9034118 for revision 4200
    severity: critical
  - fires: |
      {"level":"warn","ts":"2026-02-03T08:00:00.000Z","caller":"etcdserver/corrupt.go:261","msg":"same compact revision then hashes must match","leader-hash":2810457,"follower-hash":9034118,"follower-peer-id":"7d3a91c0b2e4f865"}
      {"level":"warn","ts":"2026-02-03T08:00:03.000Z","caller":"etcdserver/corrupt.go:239","msg":"revision from follower must be less than or equal to leader's","leader-revision":4200,"follower-revision":4300,"follower-peer-id":"7d3a91c0b2e4f865"}
      {"level":"error","ts":"2026-02-03T08:00:06.000Z","caller":"etcdserver/corrupt.go:300","msg":"failed compaction hash check","revision":4200,"follower-peer-id":"7d3a91c0b2e4f865"}
    severity: critical
    member: 7d3a91c0b2e4f865
  - fires: '2026-02-03 08:00:00.000000 W | etcdserver: hash 9034118 at revision 4200 from member 7d3a91c0b2e4f865, expected hash 2810457'
    severity: critical
    member: 7d3a91c0b2e4f865
  - fires: |
      {"level":"warn","ts":"2026-02-03T08:00:00.000Z","caller":"etcdserver/corrupt.go:218","msg":"found hash mismatch","revision-1":4200,"hash-1":2810457,"revision-2":4200,"hash-2":9034118}
      {"level":"error","ts":"2026-02-03T08:00:03.000Z","caller":"etcdserver/corrupt.go:360","msg":"Detected compaction hash mismatch but cannot identify the corrupted members, so intentionally set the memberID as 0","leader-id":"1111aaaa2222bbbb"}
    severity: critical
  - fires: 'memberID:9023685060211308645 alarm:CORRUPT'
    severity: critical
  - fires: |
      {"level":"warn","ts":"2026-02-03T08:00:00.000Z","caller":"etcdhttp/health.go:100","msg":"/health error","output":"{\"health\":\"false\",\"reason\":\"ALARM CORRUPT\"}","status-code":503}
      {"level":"warn","ts":"2026-02-03T08:00:03.000Z","caller":"etcdhttp/health.go:370","msg":"Health check error","path":"/readyz","reason":"[-]data_corruption failed: alarm activated: CORRUPT","status-code":503}
    severity: critical
  - fires: 'time="2026-02-03T08:00:00Z" level=info msg="Failed to test data store connection: failed to report and disarm etcd alarms: CORRUPT alarm must be disarmed manually"'
    severity: critical
  - fires: |
      {"level":"warn","ts":"2026-02-03T08:00:00.000Z","caller":"etcdserver/apply.go:753","msg":"alarm raised","alarm":"CORRUPT","from":"7d3a91c0b2e4f865"}
      {"level":"warn","ts":"2026-02-03T08:05:03.000Z","caller":"etcdserver/apply.go:776","msg":"alarm disarmed","alarm":"CORRUPT","from":"7d3a91c0b2e4f865"}
    resolved: true
  - fires: |
      {"level":"warn","ts":"2026-02-03T08:00:00.000Z","caller":"etcdserver/corrupt.go:261","msg":"same compact revision then hashes must match","leader-hash":2810457,"follower-hash":9034118,"follower-peer-id":"7d3a91c0b2e4f865"}
      {"level":"info","ts":"2026-02-03T08:05:03.000Z","caller":"membership/cluster.go:474","msg":"removed member","cluster-id":"c41d09e7f3a2b658","removed-remote-peer-id":"7d3a91c0b2e4f865"}
    resolved: true
  - silent: '2026-02-03 08:00:00.000000 W | etcdserver: request "header:<ID:7 > alarm:<action:DEACTIVATE memberID:9023685060211308645 alarm:CORRUPT > " with result "size:41" took too long (120ms) to execute'
