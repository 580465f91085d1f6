title: "A bootstrap or join was refused: the node already holds etcd data"
severity: error
match:
  - etcd data directory is not empty
  - text: "DirAvailable--{_}etcd"
    with: ERROR
until: ready to serve client requests
why: >-
  The installer will not found or join a cluster on top of existing data.
  The node is a member already, or an earlier attempt or cluster left its data behind.
fix:
  - procedure: check-members
  - do: If this node is a working member, the step was done before. Do not repeat it, and leave the data alone.
  - do: If the data is left over, keep a copy and move it aside, then repeat the step. It may be the only copy of a cluster.
  - procedure: verify
examples:
  - fires: "[ERROR DirAvailable--var-lib-etcd]: /var/lib/etcd is not empty"
  - fires: "error executing bootstrap: rpc error: code = AlreadyExists desc = etcd data directory is not empty"
  - silent: "[WARNING DirAvailable--var-lib-etcd]: /var/lib/etcd is not empty"
  - fires: |
      [ 100.000000] [talos] service[etcd](Failed): Failed to run pre stage: etcd data directory is not empty
      {"level":"info","ts":"2026-02-03T08:05:03.000Z","caller":"embed/serve.go:125","msg":"ready to serve client requests"}
    resolved: true
