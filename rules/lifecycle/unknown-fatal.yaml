title:
  - "{member} crashed: {message}: {error}"
  - "{member} crashed: {message}"
  - "{member} crashed with an error that no rule knows"
severity: critical
match:
  - {when: level == "fatal" or level == "panic", from: etcd, fallback: true}
stops: member
ruled_out_by: [db-corrupt, out-of-memory, raft-log-lost]
why: etcd ended itself, with a message that no rule knows. The message and the lines before it are the best clue.
docs: https://etcd.io/docs/v3.6/reporting_bugs/
fix:
  - procedure: check-status
  - procedure: read-log
  - do: Keep the data directory and the stack trace as they are. Search etcd's issues for the message, and try the newest patch of this minor version.
  - procedure: verify
examples:
  - fires: '{"level":"fatal","ts":"2026-02-03T08:00:00Z","caller":"etcdmain/etcd.go:204","msg":"discovery failed","error":"something nobody has seen"}'
  - fires: |
      panic: runtime error: index out of range [3] with length 3

      goroutine 7 [running]:
      go.etcd.io/etcd/server/v3/etcdserver.(*EtcdServer).run(0xc000100000)
  - silent: |
      panic: runtime error: index out of range [3] with length 3

      goroutine 7 [running]:
      k8s.io/kubernetes/pkg/kubelet.(*Kubelet).syncLoop(0xc000100000)
