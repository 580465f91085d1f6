title:
  - {text: "{member} exited, and the log does not say why", when: exited}
  - {text: "{member} failed to start before, and its latest start has not got to serving either", when: failed-before}
  - "{member} has been starting for {waited}, and does not serve yet"
severity:
  error: exited or failed-before or waited >= 2m
symptom: true
match:
  - {measure: not-serving, fallback: true}
why:
  - {text: "etcd stopped by itself, with a fatal line that names no cause. The lines just before it may.", when: exited}
  - >-
    The log ends before the member is ready, and no line says what it waits for. A member serves only once it has read
    its data and found a leader.
unknown: A later log would show whether it got there. The other members' logs would show whether they have a leader.
docs: https://etcd.io/docs/v3.6/op-guide/failures/
fix:
  - procedure: read-log
  - procedure: check-status
  - procedure: verify
examples:
  - fires: |
      {"level":"info","ts":"2026-03-01T10:00:00.000Z","msg":"starting an etcd server","name":"n1"}
      {"level":"info","ts":"2026-03-01T10:04:00.000Z","msg":"opened backend db","took":"4m0s"}
    member: n1
    severity: error
  - silent: |
      {"level":"info","ts":"2026-03-01T10:00:00.000Z","msg":"starting an etcd server","name":"n1"}
      {"level":"info","ts":"2026-03-01T10:00:00.200Z","msg":"opened backend db","took":"200ms"}
  - fires: '{"level":"fatal","ts":"2026-03-01T10:00:00.000Z","caller":"etcdmain/etcd.go:216","msg":"listener failed","error":"server is stopping"}'
