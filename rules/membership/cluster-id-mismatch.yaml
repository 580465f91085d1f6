title:
  - {text: "Patroni's etcd endpoints belong to different clusters", when: seen-by-client >= 2}
  - {text: Patroni now reaches a different etcd cluster than before, when: seen-by-client}
  - {text: "{member} has a different cluster id than {others}", when: not refused and member}
  - {text: "The logs come from two clusters: {own-id} and {other-id}", when: not refused}
  - {text: "{member} has a different cluster id, so the other members refuse it", when: member}
  - Members with different cluster ids refuse each other
severity:
  critical: refused
  error: seen-by-client >= 2
  warning: otherwise
match:
  - text: ["failed to dial {id} on {_}cluster ID mismatch", "cluster ID mismatch: remote[{id}]={_}, local="]
    subject: id
    mutual: true
    as: refused
  - text: cluster ID mismatch
    from: [etcd, text]
    without: [failed to dial, failed to write, became inactive]
    subject: [remote-peer-id, remote-peer-server-name, peer-id]
    mutual: true
    as: refused
  - {text: cluster ID mismatch, subject: [peer-id], mutual: true, as: refused}
  - {text: Etcd Cluster ID changed from, subject: cluster, as: seen-by-client}
  - measure: cluster-ids
quiet: 5m
until:
  - {text: [peer became active, "peer {peer-id} became active"], subject: peer-id}
causes: [peer-unreachable, quorum-lost, publish-timeout, member-id-mismatch]
why:
  - text: >-
      The cluster id changed between two answers. If it changed once, the cluster was restored or created again. If it
      keeps changing, the members in Patroni's list are not one cluster, and PostgreSQL can get two primaries.
    when: seen-by-client
  - text: >-
      These may simply be the logs of two clusters, because no member reports an error about it. If they should be one
      cluster, {member} started its own cluster and shares no data with the others.
    when: not refused
  - >-
    Members with different cluster ids can never work together. One side was first started alone, with other settings,
    or with another cluster's data. The id comes from --initial-cluster and --initial-cluster-token at the first start,
    and stays in the data directory.
details:
  - The cluster id of {member} is {own-id}. The cluster id of {others} is {other-id}.
unknown:
  - text: >-
      Both sides log this error, so one log may not show which side is wrong. Look for the member whose cluster id
      differs from the majority.
    when: refused and not own-id and not isolated
docs: https://etcd.io/docs/v3.6/faq/
fix:
  - {procedure: check-status, when: not (refused and member)}
  - procedure: check-members
  - do: >-
      Compare the cluster ids and member lists of all members. Continue only when you know which side holds the data
      that you need. Clients may have written to both sides. The majority may be members that were erased and started empty.
    kind: check
  - {procedure: offer-own-data, branch: "{member} holds the data that you need", when: refused and member}
  - {do: "On every node, keep only the members of that cluster in the etcd hosts of patroni.yml.", when: seen-by-client >= 2}
  - {procedure: rejoin-member, when: refused and member and not pair}
  - {procedure: replace-member, when: refused and member and pair}
  - procedure: verify
examples:
  - fires: '2026-02-03 08:00:00.000000 E | rafthttp: request cluster ID mismatch (got 52be0c7719aa3d41 want 9c04e1d7735b28fa)'
    severity: critical
  - fires: |
      {"level":"warn","ts":"2026-02-03T08:00:00.1Z","caller":"rafthttp/stream.go:653","msg":"request sent was ignored by remote peer due to cluster ID mismatch","remote-peer-id":"1111aaaa2222bbbb","local-member-id":"7d3a91c0b2e4f865"}
      {"level":"warn","ts":"2026-02-03T08:00:00.2Z","caller":"rafthttp/stream.go:653","msg":"request sent was ignored by remote peer due to cluster ID mismatch","remote-peer-id":"3333cccc4444dddd","local-member-id":"7d3a91c0b2e4f865"}
    member: 7d3a91c0b2e4f865
  - fires: |
      2026-02-03 08:00:00.000000 I | etcdserver: restarting member 1111aaaa2222bbbb in cluster 52be0c7719aa3d41 at commit index 9
      2026-02-03 08:00:01.000000 I | etcdserver: restarting member 3333cccc4444dddd in cluster 52be0c7719aa3d41 at commit index 9
      2026-02-03 08:00:02.000000 I | etcdserver: restarting member 7d3a91c0b2e4f865 in cluster 9c04e1d7735b28fa at commit index 4
    severity: warning
    member: 7d3a91c0b2e4f865
  - fires: |
      2026-02-03 08:00:00,100 WARNING: Etcd Cluster ID changed from 1111 to 2222
      2026-02-03 08:01:00,100 WARNING: Etcd Cluster ID changed from 2222 to 1111
    severity: error
  - silent: '2026-02-03 08:00:00.000000 I | etcdserver: starting member 7d3a91c0b2e4f865 in cluster 52be0c7719aa3d41'
  - fires: '{"level":"warn","ts":"2026-02-03T08:00:00.000Z","caller":"rafthttp/peer_status.go:66","msg":"peer became inactive (message send to peer failed)","peer-id":"7d3a91c0b2e4f865","error":"failed to dial 7d3a91c0b2e4f865 on stream Message (cluster ID mismatch)"}'
    member: 7d3a91c0b2e4f865
  - fires: '{"level":"warn","ts":"2026-02-03T08:00:00.000Z","caller":"rafthttp/peer_status.go:66","msg":"peer became inactive (message send to peer failed)","peer-id":"7d3a91c0b2e4f865","error":"failed to write 7d3a91c0b2e4f865 on pipeline (cluster ID mismatch)"}'
    member: 7d3a91c0b2e4f865
  - fires: '2026-02-03 08:00:00.000000 E | rafthttp: request sent was ignored (cluster ID mismatch: remote[7d3a91c0b2e4f865]=c41d09e7f3a2b658, local=9a07e5d1c3b8f246)'
    severity: critical
  - fires: |
      {"level":"warn","ts":"2026-02-03T08:00:00.000Z","caller":"rafthttp/stream.go:654","msg":"request sent was ignored by remote peer due to cluster ID mismatch","remote-peer-id":"7d3a91c0b2e4f865","local-member-id":"1111aaaa2222bbbb","error":"cluster ID mismatch"}
      {"level":"info","ts":"2026-02-03T08:00:03.000Z","caller":"rafthttp/peer_status.go:53","msg":"peer became active","peer-id":"7d3a91c0b2e4f865"}
    resolved: true
  - fires: |
      2026-02-03 08:00:00.000000 E | rafthttp: failed to dial 7d3a91c0b2e4f865 on stream MsgApp v2 (cluster ID mismatch)
      2026-02-03 08:00:03.000000 I | rafthttp: peer 7d3a91c0b2e4f865 became active
    resolved: true
