title: The mirror's handshake failed
severity: warning
match: mirror handshake failed
ruled_out_by: [mirror-key]
why: A bad key explains it better.
fix: [{do: Look at the mirror., kind: verify}]
examples:
  - fires: '{"level":"warn","ts":"2026-03-01T10:00:00Z","caller":"etcdserver/mirror.go:40","msg":"mirror handshake failed"}'
  - silent: all is well
