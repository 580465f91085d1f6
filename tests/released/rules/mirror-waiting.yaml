title: The mirror waits for a leader
severity:
  critical: quorum == "lost" and leaderless > 20s
  info: quorum == "unknown"
subject: cluster
match: mirror waits for a leader
why: It needs a quorum.
fix:
  - {do: "Start {member}.", on: down}
  - {procedure: show-cluster}
  - {do: "Keep {member}.", on: survivor, kind: verify}
examples:
  - fires: '{"level":"warn","ts":"2026-03-01T10:00:00Z","caller":"etcdserver/mirror.go:40","msg":"mirror waits for a leader"}'
  - silent: all is well
