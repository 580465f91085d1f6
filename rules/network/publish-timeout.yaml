title:
  - {text: "{member} had to wait for a leader before it could finish starting", when: resolved}
  - "{member} cannot finish starting: it reaches no leader"
severity:
  critical: not resolved and count >= 3
  error: not resolved
  warning: span > 2m
  info: otherwise
symptom: true
match:
  - text: [failed to publish local member to cluster through raft, "publish error:"]
    from: [etcd, text, client]
    without: [request cancelled, request canceled, server stopped, context canceled]
until:
  - text: [published local member to cluster through raft, "published {{Name:", ready to serve client requests]
  - {measure: standing}
causes: [request-timeouts, health-check-failed, endpoint-unreachable]
why: >-
  {member} serves no clients until it has announced itself to the cluster, and that needs a leader. This is normal while
  the first member of a new cluster waits for the second.
unknown: >-
  This line does not say why {member} reaches no leader. Read the lines just after its start, and the logs of the other
  members.
docs: https://etcd.io/docs/v3.6/op-guide/clustering/
fix:
  - procedure: check-status
  - procedure: check-members
  - do: >-
      Check that a majority of the listed members are running, and can reach each other on their peer URLs. Check that
      the id of {member} is in the member list.
  - procedure: replace-stuck-member
    when: member and not resolved and quorum-seen and quorum == "survives" and voters > 2 and not also-broken
    branch: "{member} is listed and has had a leader for minutes, but receives no snapshot and does not serve"
  - procedure: verify
examples:
  - fires: '2026-02-03 08:00:07.000000 E | etcdserver: publish error: etcdserver: request timed out'
    severity: error
  - silent: '2026-02-03 08:00:07.000000 E | etcdserver: publish error: etcdserver: request cancelled'
  - fires: |
      {"level":"warn","ts":"2026-02-03T08:00:00.000Z","caller":"etcdserver/server.go:2136","msg":"failed to publish local member to cluster through raft","local-member-id":"1111aaaa2222bbbb","error":"etcdserver: request timed out"}
      {"level":"info","ts":"2026-02-03T08:00:03.000Z","caller":"etcdserver/server.go:2126","msg":"published local member to cluster through raft","local-member-id":"1111aaaa2222bbbb"}
      {"level":"info","ts":"2026-02-03T08:00:06.000Z","caller":"embed/serve.go:125","msg":"ready to serve client requests"}
    resolved: true
  - fires: |
      2026-02-03 08:00:00.000000 E | etcdserver: publish error: etcdserver: request timed out
      2026-02-03 08:00:03.000000 I | etcdserver: published {Name:n1 ClientURLs:[https://10.0.0.11:2379]} to cluster c41d09e7f3a2b658
    resolved: true
  - silent: |
      {"level":"warn","ts":"2026-02-03T08:00:00.000Z","caller":"etcdserver/server.go:2136","msg":"failed to publish local member to cluster through raft","error":"etcdserver: server stopped"}
      {"level":"warn","ts":"2026-02-03T08:00:03.000Z","caller":"etcdserver/server.go:2136","msg":"failed to publish local member to cluster through raft","error":"etcdserver: request canceled"}
      {"level":"warn","ts":"2026-02-03T08:00:06.000Z","caller":"etcdserver/server.go:2136","msg":"failed to publish local member to cluster through raft","error":"context canceled"}
