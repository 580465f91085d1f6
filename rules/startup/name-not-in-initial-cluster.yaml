title:
  - "{member} is not in its own initial-cluster, which names {initial-cluster-names}"
  - "{member} cannot start: its name is not in its own initial-cluster"
severity: critical
match:
  - text: "couldn't find local name \"{local-name}\""
    subject: local-name
  - find local name
  - '" in the initial cluster configuration'
stops: member
stage: cluster
why: >-
  On its first start, a member looks for its --name among the name=URL pairs of --initial-cluster, to learn which of them
  it is. No pair has its name, so it exits. It has written no cluster data yet.
details:
  - "Its name is {member}; its initial-cluster is {initial-cluster}."
fix:
  - do: Make --name and this member's key in --initial-cluster the same. The list needs one name=peer-URL pair for each member.
  - do: >-
      The start script builds the list from the component's Services. If it names a Service and not the pods, give that
      Service a name other than the component's.
    platform: [kubeblocks]
  - procedure: edit-config
  - procedure: restart-member
  - procedure: verify
docs: https://etcd.io/docs/v3.6/op-guide/clustering/
examples:
  - fires: '{"level":"fatal","msg":"discovery failed","error":"couldn''t find local name \"n4\" in the initial cluster configuration"}'
    member: n4
  - fires: '2026-01-05 10:00:00.000000 C | etcdmain: couldn''t find local name "n4" in the initial cluster configuration'
    member: n4
  - silent: '{"level":"fatal","msg":"discovery failed","error":"error setting up initial cluster: cannot find local etcd member \"n4\" in SRV records"}'
  - fires: |
      {"level":"info","ts":"2026-01-05T10:00:00.000Z","caller":"embed/etcd.go:311","msg":"starting an etcd server","name":"n4","initial-cluster":"n1=https://10.0.0.11:2380"}
      {"level":"fatal","ts":"2026-01-05T10:00:00.100Z","caller":"etcdmain/etcd.go:204","msg":"discovery failed","error":"couldn't find local name \"n4\" in the initial cluster configuration"}
      {"level":"info","ts":"2026-01-05T10:05:00.000Z","caller":"embed/etcd.go:311","msg":"starting an etcd server","name":"n4","initial-cluster":"n4=https://10.0.0.11:2380"}
      {"level":"info","ts":"2026-01-05T10:05:01.000Z","caller":"embed/serve.go:103","msg":"ready to serve client requests"}
    member: n4
    resolved: true
