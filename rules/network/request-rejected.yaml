title:
  - {text: etcd refuses a step of a downgrade, when: downgrade}
  - {text: "A request that only the leader can serve went to another member", when: follower}
  - etcd refuses a client's request as invalid
severity:
  error: final
  warning: downgrade or 5 times within 5m
  info: otherwise
symptom: true
subject: cluster
match:
  - text:
      - reject downgrade request
      - Cannot downgrade from
      - downgrade target version
      - downgrade job in progress
      - no inflight downgrade job
      - cluster version not found during downgrade
    as: downgrade
  - text: ["etcdserver: not leader", "etcdserver: bad leader transferee"]
    from: [client]
    as: follower
  - text: &invalid
      - "etcdserver: key is not provided"
      - "etcdserver: value is provided"
      - "etcdserver: lease is provided"
      - "etcdserver: duplicate key given in txn request"
      - "etcdserver: invalid sort option"
      - "etcdserver: too large lease TTL"
      - "etcdserver: given member URLs are invalid"
      - "etcdserver: invalid client api version"
      - "etcdserver: not capable"
      - "etcdserver: user name not found"
      - "etcdserver: role name not found"
      - "etcdserver: role name is empty"
      - "etcdserver: permission not given"
    with: "Error: "
    as: final
  - text: *invalid
quiet: 10m
docs: https://etcd.io/docs/v3.6/learning/api/
why: >-
  etcd is running and answered, but the request is malformed or does not fit the cluster's state. Nothing was changed,
  and sending it again gives the same answer.
fix:
  - procedure: check-status
    when: follower or downgrade
  - do: Send the request to the leader, and name a voter as the target.
    when: follower
  - do: Downgrade by one minor version, written as 3.5, and cancel an earlier downgrade first.
    when: downgrade
  - do: Correct the request in the client. The error in the evidence names the part that is wrong.
    when: not follower and not downgrade
  - procedure: verify
examples:
  - fires: "Error: etcdserver: duplicate key given in txn request"
    severity: error
  - fires: "move failed: etcdserver: not leader"
    severity: info
  - fires: '{"level":"warn","caller":"etcdserver/v3_server.go:980","msg":"reject downgrade request"}'
    severity: warning
  - silent: "Error: etcdserver: no leader"
