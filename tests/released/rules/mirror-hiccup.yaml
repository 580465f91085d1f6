title: The mirror of {member} hiccuped
severity: warning
match: mirror hiccup
quiet: 1m
why: Silence ends it.
fix: [{do: Look at the mirror., kind: verify}]
examples:
  - fires: '{"level":"warn","ts":"2026-03-01T10:00:00Z","caller":"etcdserver/mirror.go:40","msg":"mirror hiccup"}'
  - silent: all is well
