title: The mirror of {member} refuses work
severity: error
symptom: true
match: mirror refuses work
why: It is the effect.
fix: [{do: Look at the mirror., kind: verify}]
examples:
  - fires: '{"level":"warn","ts":"2026-03-01T10:00:00Z","caller":"etcdserver/mirror.go:40","msg":"mirror refuses work"}'
  - silent: all is well
