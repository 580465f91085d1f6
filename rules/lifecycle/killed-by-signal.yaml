title:
  - {text: "{member} is killed because its liveness probe fails", when: probe}
  - {text: "{member} was killed with SIGKILL", when: killed}
  - {text: "{member} was told to stop {count} times in {span}", when: count >= 3 and span}
  - "{member} was told to stop, and shut down cleanly"
severity:
  error: killed or probe
  warning: 4 times within 15m
  info: otherwise
match:
  - received signal; shutting down
  - received {signal} signal, shutting down
  - {text: "etcd.service: Main process exited, code=killed, status=9/", as: killed}
  - {text: [Container etcd failed liveness probe, Container etcd failed startup probe], as: probe}
stops: member
quiet: 15m
why: etcd stops when it is sent a signal. Once, that is a restart or an upgrade. Again and again, it is usually a liveness probe.
unknown: etcd does not log who sent the signal. The events of its supervisor at that time would.
docs: https://etcd.io/docs/v3.6/op-guide/monitoring/
fix:
  - procedure: read-log
  - do: If nobody meant to stop it, look at its supervisor's events. If a probe failed, mend what made etcd slow rather than loosening the probe.
    kind: check
  - procedure: verify
examples:
  - fires: '{"level":"info","ts":"2026-02-03T08:00:00Z","caller":"osutil/interrupt_unix.go:64","msg":"received signal; shutting down","signal":"terminated"}'
    severity: info
  - silent: 'time="2026-02-03T08:00:00Z" level=info msg="received terminated signal, shutting down"'
