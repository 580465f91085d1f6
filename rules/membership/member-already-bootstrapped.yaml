title: "{member} has lost its data and is trying to start as a new member"
severity: critical
match:
  - text: "member {_} has already been bootstrapped"
  - {text: has already been bootstrapped, from: etcd}
  # OpenShift's start script finds this out first, and does not start etcd.
  - text: dataDir has been destroyed and must be removed from the cluster
    from: [etcd, client, supervisor, text, other]
stops: member
stage: cluster
why: >-
  It found no WAL, so it tried to found the cluster, but its peers remember it as a member that has run before.
  Its data directory was emptied, is not mounted, or is now at another path.
fix:
  - do: Look for the original data directory. If it exists, mount it or point --data-dir at it, start etcd, and stop here.
    kind: check
  - do: >-
      Otherwise it needs a new member id. Do not just switch --initial-cluster-state to "existing": that keeps the old
      id, and etcd then panics over its missing raft log.
  - procedure: replace-member
  - procedure: verify
docs: https://etcd.io/docs/v3.6/op-guide/runtime-configuration/
examples:
  - fires: '{"level":"fatal","msg":"discovery failed","error":"member 5f1e0c2b7a93d4e6 has already been bootstrapped"}'
  - fires: "2026-01-05 10:00:00.000000 C | etcdmain: member 5f1e0c2b7a93d4e6 has already been bootstrapped"
  - fires: |
      member "https://10.0.0.1:2380" dataDir has been destroyed and must be removed from the cluster
  - silent: "2026-01-05 10:00:00.000000 N | etcdmain: the server is already initialized as member before, starting as etcd member..."
