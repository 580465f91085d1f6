title: The database of {member} was measured
severity: info
match:
  - {measure: database, when: quota-known}
why: "{size}: {in-use} in use, {unused} or {unused-share} unused; {quota-share} of {quota}."
fix: [{do: Look at the graphs., kind: verify}]
examples:
  - fires: |
      {"level":"info","ts":"2026-03-01T10:00:00.000000Z","caller":"etcdserver/server.go:100","msg":"starting an etcd server","name":"n1","etcd-version":"3.6.14","quota-backend-bytes":1073741824}
      {"level":"info","ts":"2026-03-01T10:05:10.000000Z","caller":"etcdserver/server.go:100","msg":"finished scheduled compaction","compact-revision":900,"took":"20ms","current-db-size-bytes":536870912,"current-db-size-in-use-bytes":134217728}
  - silent: all is well
