title: The leader changed
severity: {info: 2 times within 10m}
match:
  - {measure: elections, subject: cluster}
why: "It changed without a plan."
fix: [{do: Look at the graphs., kind: verify}]
examples:
  - fires: |
      {"level":"info","ts":"2026-03-01T10:00:00.000000Z","caller":"etcdserver/server.go:100","msg":"raft.node: 1a1a1a1a1a1a1a1a elected leader 2b2b2b2b2b2b2b2b at term 3"}
      {"level":"info","ts":"2026-03-01T10:03:20.000000Z","caller":"etcdserver/server.go:100","msg":"raft.node: 1a1a1a1a1a1a1a1a elected leader 3c3c3c3c3c3c3c3c at term 4"}
      {"level":"info","ts":"2026-03-01T10:06:40.000000Z","caller":"etcdserver/server.go:100","msg":"raft.node: 1a1a1a1a1a1a1a1a elected leader 1a1a1a1a1a1a1a1a at term 5"}
  - silent: all is well
