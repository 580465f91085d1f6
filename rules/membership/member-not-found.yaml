title:
  - {text: "{member} crashed: a member id is missing from its stored member list", when: crashed}
  - "A membership change failed: the cluster has no member with that id"
listed_as: A member id is not in the member list
severity:
  critical: crashed
  error: no-row or span >= 5m
  warning: count >= 5
  info: otherwise
match:
  - text:
      - failed to find local ID
      - failed to update; member unknown
      - error updating attributes of unknown member
    as: crashed
  - text: ["membership: ID not found", "membership: ID removed"]
    with: Validation on configuration change failed
    when: shouldApplyV3
    subject: cluster
  - text: ["membership: ID not found", "membership: ID removed"]
    without: Validation on configuration change failed
    subject: cluster
  - text: "etcdserver: member not found"
    with: retrying
    subject: cluster
  - text: ["etcdserver: member not found", "Couldn't find a member in the cluster with an ID"]
    subject: cluster
    as: no-row
until: ready to serve client requests
causes: [crash-loop]
why:
  - text: >-
      The member list in the data directory of {member} does not match its raft log. etcd stops at the same entry at
      every start.
    when: crashed
  - >-
    The id was already removed, was mistyped, or belongs to another cluster. A member that is added again gets a new id.
    The refused request changed nothing.
fix:
  - procedure: check-members
  - do: >-
      If you were removing a member and it is not listed, you are done. Otherwise find the row with that member's own
      peer URL, and use its id. Never use the id of another row: that would change or remove a healthy member.
    when: not crashed
  - do: If no row has its peer URL, the member was removed, and its data cannot be used again. It must join as a new member.
    when: not crashed
  - do: Until then, the start script fails like this at every start, because it uses the id saved on the pod's volume.
    platform: [bitnami]
    when: not crashed
  - do: >-
      If other members are missing that nobody removed, stop here and collect again. One member was then forced to start
      alone, and may lack writes.
    kind: check
    when: no-row and not crashed
  - {procedure: readmit-member, when: no-row and not crashed, branch: "no row has its peer URL, and it is meant to be a member"}
  - procedure: replace-member
    when: crashed
  - procedure: verify
docs: https://etcd.io/docs/v3.6/op-guide/runtime-configuration/
examples:
  - fires: "Error: etcdserver: member not found"
    severity: error
  - fires: '{"level":"panic","msg":"failed to update; member unknown","cluster-id":"c1d2","local-member-id":"a1","unknown-remote-peer-id":"b2"}'
    severity: critical
  - fires: "2026-01-05 10:00:00.000000 C | etcdserver/membership: error updating attributes of unknown member b2"
  - silent: '{"level":"error","msg":"Validation on configuration change failed","shouldApplyV3":false,"error":"membership: ID removed"}'
  - silent: "2026-01-05 10:00:00.000000 E | rafthttp: failed to find member b2 in cluster c1d2"
  - fires: |
      {"level":"panic","ts":"2026-02-03T08:00:00.000Z","caller":"membership/cluster.go:943","msg":"failed to find local ID in cluster members","local-member-id":"1111aaaa2222bbbb"}
      {"level":"info","ts":"2026-02-03T08:05:03.000Z","caller":"embed/serve.go:125","msg":"ready to serve client requests"}
    severity: critical
    resolved: true
  - fires: |
      {"level":"error","ts":"2026-02-03T08:00:00.000Z","caller":"etcdserver/server.go:2422","msg":"Validation on configuration change failed","shouldApplyV3":true,"error":"membership: ID not found"}
      {"level":"error","ts":"2026-02-03T08:00:03.000Z","caller":"etcdserver/server.go:2422","msg":"Validation on configuration change failed","shouldApplyV3":true,"error":"membership: ID removed"}
    severity: info
  - fires: '{"level":"warn","ts":"2026-02-03T08:00:00.000Z","caller":"etcdhttp/peer.go:160","msg":"failed to promote a member","member-id":"7d3a91c0b2e4f865","error":"membership: ID not found"}'
    severity: info
  - fires: '{"level":"warn","ts":"2026-02-03T08:00:00.000Z","logger":"etcd-client","caller":"v3/retry_interceptor.go:63","msg":"retrying of unary invoker failed","error":"rpc error: code = NotFound desc = etcdserver: member not found"}'
    severity: info
  - fires: 'Couldn''t find a member in the cluster with an ID of 7d3a91c0b2e4f865.'
    severity: error
