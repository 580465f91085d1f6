title:
  - {text: "{member} logged an unknown error: {message}: {error}", when: own == 1}
  - {text: "{member} logged an unknown error: {message}", when: own == 1}
  - {text: "{member} keeps logging an unknown error: {message}: {error}", when: own}
  - {text: "{member} keeps logging an unknown error: {message}", when: own}
  - "A client of etcd logs an unknown error: {error}"
  - "A client of etcd logs an unknown error: {message}"
  - A client of etcd logs an unknown error
listed_as: A member or a client keeps logging an unknown error
severity:
  error: own >= 10 and span >= 1m and ongoing
  # Where only a client's log or a few lines were given, somebody wants to know about their errors.
  warning: not resolved and (count >= 10 or (ongoing and (count >= 3 or clients-only or excerpt)))
symptom: true
match:
  - {when: level == "error", from: etcd, unexplained: true, as: own}
  - {when: level == "error", from: client, unexplained: true}
  - {text: retrying of unary invoker failed, from: client, unexplained: true}
quiet: 6m
why: >-
  etcdlogdoctor has no rule for this error, so it may be serious or harmless. It is reported because it repeats, or
  continues to the end of the log.
details:
  - text: The program uses an etcd client that it has already closed. That is a bug in the program, not in etcd.
    when: error contains "the client connection is closing"
unknown: Only the quoted lines are known. The lines just before the first one may show the cause.
docs: https://etcd.io/docs/v3.6/reporting_bugs/
fix:
  - procedure: check-status
  - procedure: check-alarms
  - do: >-
      Search for the message in the bug tracker of the program that logs it. If it is harmless, add it to a file under
      harmless/ in your own rules folder.
  - procedure: verify
examples:
  - fires: |
      2026-01-05 10:00:00.000000 E | etcdserver: something nobody has seen
      2026-01-05 10:00:10.000000 E | etcdserver: something nobody has seen
      2026-01-05 10:00:20.000000 E | etcdserver: something nobody has seen
    severity: warning
  - fires: "2026/01/05 10:00:00 [error] 7#7: cannot fetch from etcd: something nobody has seen"
    severity: warning
  - fires: '{"level":"warn","ts":"2026-01-05T10:00:00Z","logger":"etcd-client","msg":"retrying of unary invoker failed","error":"something nobody has seen"}'
  - fires: "2026-01-05 10:00:00.000000 E | etcdserver: something nobody has seen"
    severity: warning
  - fires: '{"level":"warn","logger":"etcd-client","msg":"retrying of unary invoker failed","attempt":99,"error":"grpc: the client connection is closing"}'
  - silent: |
      2026-01-05 10:00:00.000000 E | etcdserver: something nobody has seen
      2026-01-05 10:00:10.000000 E | etcdserver: something nobody has seen
      2026-01-05 10:00:20.000000 E | etcdserver: something nobody has seen
      2026-01-05 10:05:00.000000 I | mvcc: finished scheduled compaction at 1200 (took 2ms)
  - silent: |
      2026-01-05 10:00:00.000000 E | etcdserver: cannot monitor file descriptor usage (not supported)
      2026-01-05 10:00:10.000000 E | etcdserver: cannot monitor file descriptor usage (not supported)
      2026-01-05 10:00:20.000000 E | etcdserver: cannot monitor file descriptor usage (not supported)
  - silent: |
      cannot watch from etcd: required revision has been compacted
      [error] cannot fetch from etcd: something nobody has seen
