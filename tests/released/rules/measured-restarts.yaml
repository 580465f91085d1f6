title: "{member} restarted uncleanly"
severity: info
match:
  - {measure: restarts, as: unclean}
why: "{unclean} times."
fix: [{do: Look at the graphs., kind: verify}]
examples:
  - fires: |
      {"level":"info","ts":"2026-03-01T10:00:00.000000Z","caller":"etcdserver/server.go:100","msg":"starting an etcd server","name":"n1","etcd-version":"3.6.14"}
      {"level":"info","ts":"2026-03-01T10:01:00.000000Z","caller":"etcdserver/server.go:100","msg":"starting an etcd server","name":"n1","etcd-version":"3.6.14"}
  - silent: all is well
