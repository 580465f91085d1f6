title: This replaces the built-in rule, on {member}
severity: warning
match: [slow fdatasync, sync duration of]
why: A file with a built-in rule's id replaces it.
fix: [{do: Look at the mirror., kind: verify}]
examples:
  - fires: '{"level":"warn","ts":"2026-03-01T10:00:00Z","caller":"etcdserver/mirror.go:40","msg":"slow fdatasync"}'
  - silent: all is well
