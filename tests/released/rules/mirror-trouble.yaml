title: The mirror reports trouble
severity: warning
match:
  - {text: mirror trouble, fallback: true, as: worded}
  - {when: level == "error" and component == "mirror", as: graded}
why: "{worded} by its words and {graded} by its level."
fix: [{do: Look at the mirror., kind: verify}]
examples:
  - fires: '{"level":"warn","ts":"2026-03-01T10:00:00Z","caller":"etcdserver/mirror.go:40","msg":"mirror trouble"}'
  - silent: all is well
