title: Reads on {member} were large
severity: info
match:
  - measure: large-reads
why: "{keys} keys and {bytes} under {prefix} for {client}, in {max}."
fix: [{do: Look at the graphs., kind: verify}]
examples:
  - fires: |
      {"level":"warn","ts":"2026-03-01T10:00:00.000000Z","caller":"etcdserver/server.go:100","msg":"apply request took too long","took":"3s","expected-duration":"100ms","prefix":"read-only range ","request":"key:\"/registry/pods/a/b\" ","response":"range_response_count:3000 size:8000000"}
  - silent: all is well
