title: A transaction has more operations than etcd accepts
severity: error
subject: cluster
match:
  - too many operations in txn request
quiet: 10m
docs: https://etcd.io/docs/v3.6/op-guide/configuration/
why: >-
  A transaction may hold at most --max-txn-ops comparisons or operations in a branch, 128 by default, and nested ones
  count. etcd refuses the whole transaction, so nothing of it was applied.
fix:
  - do: Find the client that sends it, and how many operations it puts in one transaction.
    kind: check
  - do: Have it send smaller batches. If they must be atomic, raise --max-txn-ops on every member, one at a time.
  - procedure: edit-config
  - procedure: verify
examples:
  - fires: "save failed: rpc error: code = InvalidArgument desc = etcdserver: too many operations in txn request"
  - silent: "Error: etcdserver: too many requests"
