title:
  - {text: "etcd refuses a membership change: too few members have started", when: unstarted}
  - "etcd refuses a membership change that could cost it its quorum"
# For five seconds after a member starts, a healthy cluster refuses too.
severity:
  error: final or span >= 1m or (not resolved and (unstarted or span >= 10s))
  warning: not resolved and (refused or count >= 2)
  info: otherwise
subject: cluster
match:
  - text: ["etcdserver: unhealthy cluster", re-configuration failed due to not enough started members]
    with: ["Error: ", error execution phase]
    as: final
  - text:
      - not enough started members
      - request; not enough healthy members
      - started member will be less than quorum
      - will be less than the quorum number of the cluster
    as: unstarted
  - text:
      - rejecting member add request
      - rejecting member remove request
      - reconfigure breaks active quorum
      - not healthy for reconfigure
    as: refused
  - text: "etcdserver: unhealthy cluster"
    with: [retrying, "rpc error: code", Waiting for other members, "[etcd] Failed to"]
  # A stopping leader gets the same error when no peer can take over.
  - text: "etcdserver: unhealthy cluster"
    without: transfer
    as: final
until:
  - text: [added member, removed member]
    when: message == "added member" or message == "removed member"
  - text: ["added member {_} to cluster", "removed member {_} from cluster"]
    without: from store
  - "Member {_} added to cluster"
  - "Member {_} removed from cluster"
  - successfully promoted etcd member
  - etcd data store connection OK
  - Announced new etcd member joining
quiet: 10m
why: >-
  etcd changes its membership only when enough members have started and have been connected for five seconds.
  One refusal just after a start is harmless. Lasting refusals mean that a listed member is down or never started.
unknown: The refusal does not name the member that is missing. The member list and each member's status do.
fix:
  - procedure: check-members
  - procedure: check-status
  - do: Bring back any member that is only down. Leave --strict-reconfig-check on, since it is what protects the quorum.
  - procedure: remove-stale-member
  - do: Wait five seconds, then repeat the change.
  - procedure: verify
docs: https://etcd.io/docs/v3.6/op-guide/runtime-configuration/
examples:
  - fires: "Error: etcdserver: re-configuration failed due to not enough started members"
    severity: error
  - fires: '2026-01-05 10:00:00.000000 W | etcdserver: not healthy for reconfigure, rejecting member add {ID:b2}'
    severity: warning
  - fires: |
      {"level":"warn","ts":"2026-01-05T10:00:00Z","msg":"rejecting member add request; local member has not been connected to all peers, reconfigure breaks active quorum","error":"etcdserver: unhealthy cluster"}
      {"level":"info","ts":"2026-01-05T10:00:04Z","msg":"added member","added-peer-id":"b2"}
    severity: info
    resolved: true
  - fires: |
      {"level":"warn","ts":"2026-01-05T10:00:00Z","logger":"etcd-client","msg":"retrying of unary invoker failed","error":"rpc error: code = Unavailable desc = etcdserver: unhealthy cluster"}
      {"level":"warn","ts":"2026-01-05T10:00:20Z","logger":"etcd-client","msg":"retrying of unary invoker failed","error":"rpc error: code = Unavailable desc = etcdserver: unhealthy cluster"}
    severity: error
  - silent: '{"level":"warn","msg":"leadership transfer failed","local-member-id":"a1","error":"etcdserver: unhealthy cluster"}'
  - silent: "Error: unhealthy cluster"
