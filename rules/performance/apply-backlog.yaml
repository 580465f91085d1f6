title:
  - {text: "{member} is too far behind in applying writes and refuses more", when: member}
  - etcd is too far behind in applying writes and refuses more
severity:
  error: not routine  # a start replays its log faster than it applies it
  info: otherwise
match:
  - "etcdserver: too many requests"
  - {measure: lag, when: unapplied > 5000}
until: ready to serve client requests
quiet: 5m
causes: [request-timeouts, slow-requests, lease-not-found, health-check-failed]
docs: https://etcd.io/docs/v3.6/op-guide/performance/
why: >-
  A member refuses writes while more than 5,000 committed entries wait to be applied. This is no rate limit and has no
  setting: writes arrive faster than the member can apply them, or applying is stuck.
unknown: >-
  This error does not say what holds up applying. The member's own log may: look for slow syncs, a defragmentation, or
  many leases expiring at once.
fix:
  - procedure: check-status
  - do: Find the member whose applied index trails its raft index, and look at its disk latency and CPU.
    kind: check
  - do: Slow down or batch the heaviest writer, and have clients back off on this error. The backlog then drains.
  - procedure: verify
examples:
  - fires: '{"level":"warn","ts":"2026-01-05T10:00:00Z","msg":"failed to revoke lease","lease-id":"694d7a1c","error":"etcdserver: too many requests"}'
  - fires: "put failed: rpc error: code = ResourceExhausted desc = etcdserver: too many requests"
  - silent: "Error from server (TooManyRequests): Too many requests, please try again later (get pods etcd-0)"
  - fires: |
      {"level":"warn","ts":"2026-01-05T10:00:00.100Z","msg":"failed to revoke lease","lease-id":"694d7a1c","error":"etcdserver: too many requests"}
      {"level":"info","ts":"2026-01-05T10:00:00.900Z","caller":"embed/serve.go:125","msg":"ready to serve client requests"}
    severity: info
    resolved: true
