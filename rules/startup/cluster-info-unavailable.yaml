title:
  - {text: "{member} cannot join: no member in its initial-cluster answered", when: gave-up}
  - "{member} could not get the member list from {address}"
  - "{member} could not get the member list from a peer"
severity:
  critical: gave-up
  warning: not resolved
  info: otherwise
match:
  - text: [cannot fetch cluster info from peer urls, could not retrieve cluster information from the given]
    as: gave-up
  - "could not get cluster response from {address}: "
  - failed to get cluster response
until:
  - ready to serve client requests
  - starting local member
  - "starting member {_} in cluster"
causes: [crash-loop, endpoint-unreachable]
why: >-
  With no data and --initial-cluster-state=existing, a member first asks the others for the member list.
  They are down or cannot be reached, its list names no other member, or there is no cluster yet.
details:
  - "Its initial-cluster is {initial-cluster}."
unknown: If etcd asked a peer, the "cluster response" warning before the exit says why that peer did not answer.
fix:
  - procedure: check-status
  - do: If the cluster is running, make sure that --initial-cluster names its members, and that their peer ports can be reached from here.
  - do: >-
      Only if this cluster has never run, set --initial-cluster-state=new on all its members.
      On a cluster that had data, that can found a second, empty one.
  - procedure: edit-config
  - procedure: restart-member
  - procedure: verify
docs: https://etcd.io/docs/v3.6/op-guide/runtime-configuration/
examples:
  - fires: '{"level":"fatal","msg":"discovery failed","error":"cannot fetch cluster info from peer urls: could not retrieve cluster information from the given URLs"}'
    severity: critical
  - fires: |
      2026-01-05 10:00:00.000000 W | etcdserver: could not get cluster response from http://10.0.0.2:2380: Get http://10.0.0.2:2380/members: EOF
      2026-01-05 10:00:01.000000 I | etcdserver: starting member a1 in cluster c1d2
    severity: info
    resolved: true
  - silent: '{"level":"warn","msg":"failed to get version","remote-member-id":"b2","error":"EOF"}'
  - fires: |
      {"level":"warn","ts":"2026-02-03T08:00:00.000Z","caller":"etcdserver/cluster_util.go:84","msg":"failed to get cluster response","address":"https://10.0.0.12:2380/members","error":"Get \"https://10.0.0.12:2380/members\": EOF"}
      {"level":"info","ts":"2026-02-03T08:00:03.000Z","caller":"etcdserver/raft.go:508","msg":"starting local member","local-member-id":"7d3a91c0b2e4f865","cluster-id":"c41d09e7f3a2b658"}
      {"level":"info","ts":"2026-02-03T08:00:06.000Z","caller":"embed/serve.go:125","msg":"ready to serve client requests"}
    severity: info
    resolved: true
