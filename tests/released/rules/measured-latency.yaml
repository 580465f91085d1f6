title: Requests on {member} were slow
severity: info
match:
  - {measure: latency, when: max > 1s and per-minute >= 1}
details: [{text: The percentiles are known., when: p50 > 100ms and p99 >= 2s}]
why: "At most {max}, {over-1s} over 1 s."
fix: [{do: Look at the graphs., kind: verify}]
examples:
  - fires: |
      {"level":"warn","ts":"2026-03-01T10:00:00.000000Z","caller":"etcdserver/server.go:100","msg":"apply request took too long","took":"3s","expected-duration":"100ms","prefix":"read-only range ","request":"key:\"/registry/pods/a/b\" ","response":"range_response_count:1 size:90"}
  - silent: all is well
