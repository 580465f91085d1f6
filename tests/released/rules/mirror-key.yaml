title: The mirror's key on {member} is bad
severity: error
match: mirror key is bad
causes: [mirror-refusing]
why: It is the cause.
fix: [{do: Look at the mirror., kind: verify}]
examples:
  - fires: '{"level":"warn","ts":"2026-03-01T10:00:00Z","caller":"etcdserver/mirror.go:40","msg":"mirror key is bad"}'
  - silent: all is well
