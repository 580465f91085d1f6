title:
  - {text: "etcd did not become ready, and systemd gave up waiting", when: late and not backoff and not exit >= 3 and not restart}
  - {text: "systemd reports that etcd has failed", when: unit and not exit and not backoff and not restart}
  - {text: "{member} exited with an error", when: exit and exit < 3 and not backoff and not restart and member}
  - {text: "etcd exited with an error", when: exit and exit < 3 and not backoff and not restart}
  - {text: "{member} exited and was restarted", when: exit and exit < 3 and not backoff and restart < 2}
  - {text: "{member} was restarted with no clean stop", when: restart == 1 and not backoff and not exit}
  - {text: "{member} keeps exiting and being restarted", when: member}
  - etcd keeps exiting and being restarted
severity:
  critical: backoff or (restart >= 2 and 2 times within 10m) or exit >= 3
  error: (exit or unit or late) and not resolved
  warning: restart >= 3
  info: exit or unit or late or restart
symptom: true
match:
  - {measure: restarts, as: restart}
  - text: [CrashLoopBackOff, restarting failed container]
    with:
      - container=etcd pod=
      - 'for "etcd" with'
      - failed container etcd in pod
    from: [supervisor, text, client]
    as: backoff
  - text: "etcd-{_} {_}CrashLoopBackOff"
    subject: cluster
    from: text
    without: [operator, guard, backup, kube-apiserver]
    as: backoff
  - text:
      - "etcd.service: Start request repeated too quickly"
      - start request repeated too quickly for etcd
      - "Error running Containerd(etcd), going to restart forever"
    as: backoff
  - text:
      - "etcd.service: Main process exited, code="
      - "etcd.service: main process exited, code="
      - "etcd-member.service: Main process exited, code="
      - Runner Containerd(etcd) exited without error, going to restart
      - etcd process exited
    without: [status=0/, status=15/, status=143]
    as: exit
  - {text: [respawning in, exit status], with: component=etcd, without: "exit status 0", as: exit}
  - text:
      - "etcd.service: start operation timed out"
      - "etcd.service: Start operation timed out"
      - etcd.service start operation timed out
      - Job for etcd.service failed because a timeout
    as: late
  - text: [Job for etcd.service failed, "ExecStart={_}/etcd {_}(code=exited, status=1/", "ExecStart={_}/etcd {_}(code=exited, status=2/"]
    as: unit
until: ready to serve client requests
quiet: 15m
causes: [peer-unreachable, endpoint-unreachable, publish-timeout]
why: Each run ends without a clean stop, and its supervisor starts it again. The cause is in the last lines of each run.
unknown: >-
  A run that ends with no error was killed from outside, by a liveness probe or for lack of memory. The previous run's log
  and the supervisor's events would show which.
docs: https://etcd.io/docs/v3.6/op-guide/failures/
fix:
  - procedure: read-log
  - do: Mend what the last lines before each exit name. Leave the data directory as it is until you know.
  - procedure: verify
examples:
  - fires: |
      2026-02-03 08:00:00.000000 I | etcdmain: etcd Version: 3.4.30
      2026-02-03 08:00:20.000000 I | etcdmain: etcd Version: 3.4.30
      2026-02-03 08:01:00.000000 I | etcdmain: etcd Version: 3.4.30
    severity: critical
  - fires: 'Feb 03 08:00:00 cp1 kubelet[700]: E0203 08:00:00.000000     700 pod_workers.go:1298] "Error syncing pod, skipping" err="failed to \"StartContainer\" for \"etcd\" with CrashLoopBackOff: \"back-off 5m0s\""'
  - fires: "Feb 03 08:00:00 n1 systemd[1]: etcd.service: start operation timed out. Terminating."
    severity: error
  - fires: "Process: 40 ExecStart=/usr/bin/etcd (code=exited, status=1/FAILURE)"
    severity: error
  - silent: |
      2026-02-03 08:00:00.000000 I | etcdmain: etcd Version: 3.4.30
      2026-02-03 08:00:10.000000 N | pkg/osutil: received terminated signal, shutting down...
      2026-02-03 08:00:20.000000 I | etcdmain: etcd Version: 3.4.30
  - silent: 'Feb 03 08:00:00 cp1 kubelet[700]: E0203 08:00:00.000000     700 pod_workers.go:1298] "Error syncing pod, skipping" err="failed to \"StartContainer\" for \"web\" with CrashLoopBackOff"'
