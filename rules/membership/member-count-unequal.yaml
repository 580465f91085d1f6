title: "{member} cannot join: its initial-cluster and the cluster differ in size"
severity: critical
match:
  - member count is unequal
stops: member
stage: cluster
causes: [learner-not-in-sync]
why: >-
  A joining member must list exactly the members that the cluster has, itself, learners and unstarted ones included.
  Either it was never added, or the membership changed after its list was written.
details:
  - "Its initial-cluster names {initial-cluster-names}."
fix:
  - procedure: check-members
  - do: If {member} is listed, set its --initial-cluster to every entry of that list, start it, and skip to the last step.
    kind: check
  - procedure: rejoin-member
  - procedure: verify
docs: https://etcd.io/docs/v3.6/op-guide/runtime-configuration/
examples:
  - fires: '{"level":"fatal","msg":"discovery failed","error":"error validating peerURLs {ClusterID:c1d2 Members:[] RemovedMemberIDs:[]}: member count is unequal"}'
  - fires: "2026-01-05 10:00:00.000000 C | etcdmain: error validating peerURLs {ClusterID:c1d2 Members:[] RemovedMemberIDs:[]}: member count is unequal"
  - silent: "2026-01-05 10:00:00.000000 C | etcdmain: error validating peerURLs {ClusterID:c1d2 Members:[] RemovedMemberIDs:[]}: unmatched member while checking PeerURLs"
