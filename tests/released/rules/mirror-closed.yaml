title: The mirror of {member} is closed
severity: error
match:
  - {text: mirror closed, stale: 10s}
until: mirror opened
why: A later line ends it, although it is repeated for a moment.
fix: [{do: Look at the mirror., kind: verify}]
examples:
  - fires: '{"level":"warn","ts":"2026-03-01T10:00:00Z","caller":"etcdserver/mirror.go:40","msg":"mirror closed"}'
  - silent: all is well
