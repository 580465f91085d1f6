title:
  - "{member} has the wrong member id: the others expect {mismatch-member-id}"
  - "{member} has the wrong member id: the others expect {remote-peer-id-header}"
  - {text: "{member} has a different member id than the others expect", when: misaddressed}
  - "{member} refuses a peer that it does not know: {remote-peer-id-from}"
  - "{member} refuses a peer that it does not know"
listed_as: A member has a different member id than the others expect
severity:
  # A member that joins replays old entries, and for a moment calls the ids of members that were replaced.
  error: (misaddressed and (not resolved or count >= 20)) or (not resolved and span >= 1m and count >= 10)
  warning: (span >= 30s and count >= 10) or (excerpt and ongoing and count >= 3 and not planned)
  info: not resolved and not planned
match:
  - text:
      - message to mismatch member
      - ignored streaming request; ID mismatch
      - streaming request ignored (ID mismatch
    as: misaddressed
  # A member forgets its peers as it stops, and learns of a new one a moment after the others.
  - text: [failed to find remote peer in cluster, "failed to find member {remote-peer-id-from} in cluster"]
    when: not (phase == "stopping")
  - text: "peer {refuser} failed to find local node {remote-peer-id-from}"
    subject: refuser
quiet: 10s  # a peer dials again ten times a second
causes: [peer-unreachable, publish-timeout, learner-not-in-sync]
ruled_out_by: [member-orphaned, member-removed, cluster-id-mismatch]
why:
  - text: >-
      The process at this peer URL is not the member that the member list has there. Usually the member was added again
      but kept its old data directory. Or two members use the same URL. The cluster id is correct.
    when: misaddressed
  - >-
    {member} and the peer that connects to it have different member lists. This is normal for a few seconds while a
    member joins, starts or stops. If it continues, one of the two has an old list.
fix:
  - procedure: check-members
  - do: >-
      Compare that list with the local-member-id in each member's log. If two entries lead to the same process, correct
      the address or the DNS record. Then skip the other steps.
    kind: check
  - do: >-
      Continue only if the id that {member} runs with is not in the list. The entry to remove is the one with the peer
      URL of {member}.
    kind: check
    when: misaddressed
  - procedure: rejoin-member
    when: misaddressed
  - do: Stop any etcd process whose id is not in the list. It must join as a new member.
    when: not misaddressed
  - procedure: verify
docs: https://etcd.io/docs/v3.6/op-guide/runtime-configuration/
examples:
  - fires: '{"level":"warn","msg":"rejected Raft message to mismatch member","local-member-id":"a1","mismatch-member-id":"b2"}'
    severity: error
  - fires: '{"level":"warn","msg":"ignored streaming request; ID mismatch","local-member-id":"a1","remote-peer-id-header":"b2"}'
  - fires: "2026-01-05 10:00:00.000000 E | rafthttp: streaming request ignored (ID mismatch got b2 want a1)"
    severity: error
  - fires: "2026-01-05 10:00:00.000000 E | rafthttp: failed to find member b2 in cluster c1d2"
    severity: info
  - silent: "2026-01-05 10:00:00.000000 E | rafthttp: streaming request ignored (cluster ID mismatch got c1d2 want e3f4)"
  - silent: |
      {"level":"info","ts":"2026-01-05T10:00:00Z","msg":"received signal; shutting down","signal":"terminated"}
      {"level":"warn","ts":"2026-01-05T10:00:01Z","msg":"failed to find remote peer in cluster","local-member-id":"a1","remote-peer-id-from":"b2"}
  - fires: '{"level":"warn","ts":"2026-02-03T08:00:00.000Z","caller":"rafthttp/http.go:414","msg":"failed to find remote peer in cluster","local-member-id":"1111aaaa2222bbbb","remote-peer-id-from":"7d3a91c0b2e4f865","cluster-id":"c41d09e7f3a2b658"}'
    severity: info
  - fires: '2026-02-03 08:00:00.000000 E | rafthttp: failed to dial 7d3a91c0b2e4f865 on stream Message (peer 7d3a91c0b2e4f865 failed to find local node 1111aaaa2222bbbb)'
    member: 7d3a91c0b2e4f865
  - fires: |
      2026-01-05 10:00:00.000000 E | rafthttp: failed to find member 91bc3c398fb3c146 in cluster 5d0a7c31e2b94f68
      2026-01-05 10:00:00.100000 E | rafthttp: failed to find member 91bc3c398fb3c146 in cluster 5d0a7c31e2b94f68
      2026-01-05 10:00:00.200000 E | rafthttp: failed to find member 91bc3c398fb3c146 in cluster 5d0a7c31e2b94f68
    severity: warning
