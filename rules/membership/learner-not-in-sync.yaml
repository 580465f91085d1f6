title:
  - {text: "A learner's promotion had to wait until it caught up", when: resolved}
  - "A learner has been stuck at raft index {stalled-index} for {stalled-for}"
  - "A learner cannot be promoted: it has not caught up with the leader"
severity:
  error: final or span >= 5m
  warning: stalled-for >= 1m or span >= 2m or (not resolved and span >= 30s)
  info: otherwise
subject: cluster
symptom: true
match:
  - rejecting promote learner
  - text: "stalled at RaftAppliedIndex={stalled-index} for {stalled-for}"
    from: [supervisor, text, other]
  - text: ["promote a learner member which", "learner member which is in sync"]
    with:
      - retrying
      - "rpc error: code"
      - failed to promote a member
      - error promoting member
      - Promoting the learner
      - Unable to promote learner
    without: ["Error: ", error execution phase]
  - text: ["promote a learner member which", "learner member which is in sync"]
    as: final
until:
  - {text: promote member, when: message == "promote member"}
  - "promote member {_} in cluster"
  - promoted in cluster
  - successfully promoted etcd member
  - The learner was promoted as a voting member
  - {text: Promoted learner, from: [supervisor, text, other]}
quiet: 10m
causes: [too-many-learners, learner-rpc-unsupported]
why: >-
  The leader promotes a learner only once it holds 90% of the raft log, so a few refusals are part of every join.
  If they go on, the learner is not running, cannot be reached, or fails to receive its snapshot.
unknown: The refusal does not say why the learner lags. The learner's own log does.
fix:
  - procedure: check-members
  - do: >-
      Read the learner's log. Make sure that it is running, and that the leader can reach its peer URL and
      trusts its certificate.
    kind: check
  - procedure: settle-learner
  - procedure: verify
docs: https://etcd.io/docs/v3.6/learning/design-learner/
examples:
  - fires: "Error: etcdserver: can only promote a learner member which is in sync with leader"
    severity: error
  - fires: |
      [talos] retrying error: etcdserver: can only promote a learner member which is in sync with leader
      [talos] successfully promoted etcd member
    severity: info
    resolved: true
  - fires: |
      {"level":"error","ts":"2026-01-05T10:00:00Z","msg":"rejecting promote learner: learner is not ready","learner-ready-percent":0,"ready-percent-threshold":0.9}
      {"level":"error","ts":"2026-01-05T10:03:00Z","msg":"rejecting promote learner: learner is not ready","learner-ready-percent":0,"ready-percent-threshold":0.9}
    severity: warning
  - silent: "Error: etcdserver: can only promote a learner member"
