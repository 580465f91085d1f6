title:
  - {text: "etcd keeps exiting and restarting in the pod {pod}", when: container-state and backoff and not member}
  - {text: "{member} was stopped {short} times, each within {longest-run} of its start", when: short}
  - {text: "etcd did not become ready, and what started it stopped waiting", when: late and not backoff and not exit >= 3 and not restart}
  - {text: "systemd reports that etcd has failed", when: unit and not exit and not backoff and not restart}
  - {text: "etcd exits with status 0, and is started again", when: clean and not exit and not backoff}
  - {text: "{member} exited with an error", when: exit and exit < 3 and not backoff and not restart and member}
  - {text: "etcd exited with an error", when: exit and exit < 3 and not backoff and not restart}
  - {text: "{member} exited and was restarted", when: exit and exit < 3 and not backoff and restart < 2}
  - {text: "{member} was restarted without a clean stop", when: restart == 1 and not backoff and not exit}
  - {text: "{member} exited and restarted several times", when: member and resolved}
  - {text: "{member} keeps exiting and restarting", when: member}
  - etcd keeps exiting and restarting
severity:
  critical: backoff or (restart >= 2 and 2 times within 10m) or exit >= 3 or clean >= 3
  error: (exit or clean or unit or late or short) and not resolved
  warning: short or restart >= 3
  info: exit or clean or unit or late or restart
symptom: true
match:
  - {measure: restarts, as: restart}
  - {measure: short-runs, as: short}
  - {measure: container, when: reason == "CrashLoopBackOff" and not serves, as: backoff}
  - {measure: container, when: exit-code > 0 and exit-code != 143 and (past or not serves), as: exit}
  # crictl shows only that it has exited, and after how many attempts.
  - measure: container
    when: container-state == "terminated" and restarts >= 3 and not reason and not exit-code >= 0 and not serves
    as: backoff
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
      - "etcd{_}.service: Start request repeated too quickly"
      - start request repeated too quickly for etcd
      - "Error running Containerd(etcd), going to restart forever"
      - "gave up: etcd entered FATAL state"
    shows: exit
    as: backoff
  - text: ["{service}.service: Main process exited, code=", "{service}.service: main process exited, code="]
    when: service contains "etcd"
    without: [status=0/, status=15/, status=143]
    shows: exit
    as: exit
  - text:
      - etcd process exited
      - "etcd exited: "
      - "exited: etcd ({_}not expected"
      - "Container {{Name:etcd {_}is dead, but RestartPolicy"
    shows: exit
    as: exit
  - {text: "Runner Containerd(etcd) exited without error, going to restart", as: clean}
  # Docker and Compose
  - text: ["{container} exited with code {status}", "container {container} exited ({status})", "container die {_}exitCode={status}, {_}name={container})"]
    when: container contains "etcd" and status > 0 and status != 143
    shows: exit
    as: exit
  # go run and other wrappers do not name etcd, so this counts only among its lines.
  - text: ["exit status 1", "exit status 2"]
    when: phase != "" and (message == "exit status 1" or message == "exit status 2")
    from: [etcd, text]
    shows: exit
    as: exit
  # Any wrapper's own words.
  - text:
      - "etcd exited with {_}status {status}"
      - "etcd: exit status {status}"
      - "etcd failed with exit code {status}"
      - "etcd terminated {_}exit code {status}"
      - "etcd main process {_}terminated with status {status}"
      - "/etcd, pid {_}exited with return code {status}"
      - "+  Exit {status}  {_}etcd "
    when: status > 0 and status != 143
    fallback: true
    shows: exit
    as: exit
  - text: [etcd process died, etcd died, etcd has died, etcd exited unexpectedly, etcd stopped unexpectedly, "'etcd' process is not running"]
    fallback: true
    shows: exit
    as: exit
  # What docker ps, kubectl and systemctl status print of it.
  - {text: ["etcd{_} Exited ({status})"], when: status > 0 and status != 143, from: [text], subject: cluster, fallback: true, as: exit}
  - text: "etcd{_}  Restarting"
    without: [operator, guard, backup, defrag, snapshot, keeper]
    from: [text, client]
    subject: cluster
    fallback: true
    as: backoff
  - text: ["command terminated with exit code {status}"]
    when: phase != "" and phase != "stopping" and status > 0 and status != 143
    from: [etcd, text]
    fallback: true
    shows: exit
    as: exit
  - {text: "Active: failed (Result", when: phase != "", from: [etcd, text], fallback: true, shows: exit, as: unit}
  # kubectl get pods
  - text: ["etcd-{_} 0/1 {_}Error ", "etcd-{_}/{_}  Error  "]
    subject: cluster
    from: text
    without: [operator, guard, backup, defrag, snapshot]
    fallback: true
    as: exit
  # k0s
  - {text: [respawning in, exit status], with: component=etcd, without: "exit status 0", shows: exit, as: exit}
  - {text: [Process terminated unexpectedly, Failed to wait for process], when: component == "etcd", shows: exit, as: exit}
  - text:
      - "etcd.service: start operation timed out"
      - "etcd.service: Start operation timed out"
      - etcd.service start operation timed out
      - Job for etcd.service failed because a timeout
      - timeout waiting for process etcd to start
    shows: exit
    as: late
  - text: [Job for etcd.service failed, "ExecStart={_}/etcd {_}(code=exited, status=1/", "ExecStart={_}/etcd {_}(code=exited, status=2/"]
    shows: exit
    as: unit
  # A wrapper such as docker passes a clean stop on as a failure.
  - text: ["{service}.service: Failed with result '", "{service}.service: Watchdog timeout"]
    when: service contains "etcd" and phase != "stopping"
    fallback: true
    shows: exit
    as: unit
  - text: [Failed to start etcd, Dependency failed for etcd, Failed to start Etcd, Unit etcd.service entered failed state]
    without: [backup, defrag, snapshot, start etcd cluster]
    from: [client, supervisor, text]
    fallback: true
    shows: exit
    as: unit
  # etcd 2 and 3.0 to 3.3 say this only when a start fails. The reason follows, in the journal with no level.
  - {text: stopping listening for peers on, when: not level, from: etcd, fallback: true, shows: exit, as: exit}
  # goreman says this when a process has ended, for whatever reason.
  - text: Terminating {container}
    when: container contains "etcd" and not level and (phase == "starting" or phase == "serving")
    from: [etcd, text]
    fallback: true
    shows: exit
    as: exit
  # etcd runs inside the process of k3s.
  - text: "k3s.service: Main process exited, code="
    without: [status=0/, status=15/]
    when: phase == "starting" or phase == "serving"
    shows: exit
    as: exit
until: [ready to serve client requests, "service[etcd](Running): Health check successful"]
quiet: 15m
causes: [peer-unreachable, endpoint-unreachable, publish-timeout, client-gave-up]
why:
  - text: >-
      etcd exits with status 0, although nobody stopped it. A member does that when it learns that it was removed from
      the cluster. Its own log shows whether that happened.
    when: clean and not exit and not backoff
  - text: A member is not ready until it reaches a majority of the cluster. systemd waits only a limited time for that.
    when: late and not exit and not backoff
  - text: Each time, etcd shuts down cleanly because something tells it to stop. That is often a liveness probe.
    when: short
  - etcd ended without a clean stop. The cause is usually in etcd's own log, in the last lines before each exit.
details:
  - {text: "The container was restarted {restarts} times.", when: restarts > 1}
  - The container last ended with exit code {exit-code} ({last-reason}).
  - "The container's last message was: {last-message}"
  - "etcd's last line before the exit may be the cause: {last-words}"
unknown:
  - text: >-
      If the log ends with no error, etcd was killed: by a liveness probe, or for lack of memory. Check the log from
      before the restart, and the events of the service or pod.
    when: not clean and not late and not short and not last-words
docs: https://etcd.io/docs/v3.6/op-guide/failures/
fix:
  - procedure: read-log
  - do: If other members are not running yet, start them too, and open TCP port 2380 between all members.
    when: late
  - do: Fix the error in the last lines before each exit. Do not change the data directory until you know the cause.
    when: not short
  - do: >-
      Find out what stops {member}, in the events of its service or pod. If a probe fails, fix what makes etcd slow. Do
      not change the data directory until you know the cause.
    when: short
  - procedure: verify
examples:
  - fires: |
      containerStatuses:
      - name: etcd
        state:
          waiting:
            reason: CrashLoopBackOff
    severity: critical
  - fires: |
      containerStatuses:
      - name: etcd
        state:
          terminated:
            exitCode: 1
    severity: error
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
  - fires: |
      E0203 08:00:00.000000     700 pod_workers.go:191] Error syncing pod: back-off 5m0s restarting failed container=etcd pod=etcd-cp1
      Warning  BackOff  kubelet  Back-off restarting failed container etcd in pod etcd-cp1
      kube-system   etcd-cp1   0/1   CrashLoopBackOff   7   20m
      Feb 03 08:00:00 n1 systemd[1]: etcd.service: Start request repeated too quickly.
      Feb 03 08:00:00 n1 systemd[1]: start request repeated too quickly for etcd.service
      2026-02-03 08:00:00,100 INFO gave up: etcd entered FATAL state, too many start retries too quickly
    severity: critical
  - fires: |
      Feb 03 08:00:00 n1 systemd[1]: etcd.service: Main process exited, code=exited, status=1/FAILURE
      Feb 03 08:00:01 n1 systemd[1]: etcd.service: main process exited, code=exited, status=1/FAILURE
      Feb 03 08:00:02 n1 systemd[1]: etcd-member.service: Main process exited, code=exited, status=1/FAILURE
      Feb 03 08:00:03 n1 systemd[1]: etcd-events.service: Main process exited, code=exited, status=2/INVALIDARGUMENT
      Feb 03 08:00:04 n1 systemd[1]: etcd2.service: Main process exited, code=exited, status=1/FAILURE
    severity: critical
  - fires: |
      W0203 08:00:00.000000     700 etcdprocess.go:300] etcd process exited (datadir /data): exit status 1
      time="2026-02-03T08:00:00Z" level=error msg="etcd exited: unexpected answer"
      2026-02-03 08:00:00,100 INFO exited: etcd (exit status 1; not expected)
  - fires: |
      store-etcd-1 exited with code 1
      dependency failed to start: container store-etcd-1 exited (1)
    severity: error
  - fires: |
      msg="exit status 1" component=etcd
      msg="respawning in 5s" component=etcd
      time="2026-02-03 08:00:00" level=error msg="Process terminated unexpectedly: signal: killed" component=etcd
      time="2026-02-03 08:00:09" level=error msg="Failed to wait for process: signal: killed" component=etcd
  - fires: |
      [talos] service[etcd](Waiting): Runner Containerd(etcd) exited without error, going to restart it
      [talos] service[etcd](Waiting): Error running Containerd(etcd), going to restart forever: exit code 1
      [talos] service[etcd](Running): Health check successful
    resolved: true
  - fires: |
      Feb 03 08:00:00 n1 systemd[1]: etcd.service: Start operation timed out. Terminating.
      Feb 03 08:00:00 n1 systemd[1]: etcd.service start operation timed out. Terminating.
      Job for etcd.service failed because a timeout was exceeded.
      Job for etcd.service failed because the control process exited with error code.
      Process: 40 ExecStart=/usr/bin/etcd (code=exited, status=2/INVALIDARGUMENT)
  - fires: |
      Feb 03 08:00:00 n1 systemd[1]: Failed to start Etcd Server.
      Feb 03 08:00:00 n1 systemd[1]: Failed to start etcd - highly-available key value store.
      Feb 03 08:00:00 n1 systemd[1]: Unit etcd.service entered failed state.
      Feb 03 08:00:30 n1 etcd[812]: ready to serve client requests
    severity: info
    resolved: true
  - fires: |
      Feb 03 08:00:00 n1 systemd[1]: etcd.service: Watchdog timeout (limit 30s)!
      Feb 03 08:00:01 n1 systemd[1]: etcd.service: Failed with result 'watchdog'.
    severity: error
  - fires: |
      container die 0123456789ab (exitCode=1, image=registry.example/etcd:3.5.21, name=store-etcd)
    severity: error
  - fires: |
      2026-02-03 08:00:00.000000 I | embed: ready to serve client requests
      exit status 2
      exit status 1
    severity: error
  - silent: exit status 2
  - fires: |
      etcd exited with status 1
      wait for etcd: exit status 2
      etcd failed with exit code 1
      etcd terminated unexpectedly with exit code 2
  - fires: |
      etcd process died
      etcd died
      etcd has died
      etcd exited unexpectedly
      etcd stopped unexpectedly
  - fires: "etcd-0   0/1   Error   3   5m"
    severity: error
  - fires: "Feb 03 08:00:00 n1 systemd[1]: Dependency failed for etcd."
  - silent: |
      etcd exited with status 0
      etcd exited with status 143
      etcd-defrag-0   0/1   Error   0   5m
      etcd-snapshot-0   0/1   Error   0   5m
      etcd-operator-0   0/1   Error   0   5m
      etcd-guard-0   0/1   Error   0   5m
      etcd-backup-0   0/1   Error   0   5m
  - silent: |
      2026-02-03 08:00:00.000000 I | etcdmain: etcd Version: 3.4.30
      2026-02-03 08:00:10.000000 N | pkg/osutil: received terminated signal, shutting down...
      2026-02-03 08:00:20.000000 I | etcdmain: etcd Version: 3.4.30
  - silent: 'Feb 03 08:00:00 cp1 kubelet[700]: E0203 08:00:00.000000     700 pod_workers.go:1298] "Error syncing pod, skipping" err="failed to \"StartContainer\" for \"web\" with CrashLoopBackOff"'
  - silent: |
      openshift-etcd-operator   etcd-operator-0   0/1   CrashLoopBackOff
      openshift-etcd   etcd-guard-cp1   0/1   CrashLoopBackOff
      kube-system   etcd-backup-0   0/1   CrashLoopBackOff
      etcd-cp1 1/1 Running, kube-apiserver-cp1 0/1 CrashLoopBackOff
  - silent: |
      Feb 03 08:00:00 n1 systemd[1]: etcd.service: Main process exited, code=exited, status=0/SUCCESS
      Feb 03 08:00:00 n1 systemd[1]: etcd.service: Main process exited, code=killed, status=15/TERM
      Feb 03 08:00:00 n1 systemd[1]: etcd.service: Main process exited, code=exited, status=143/n/a
      Feb 03 08:00:00 n1 systemd[1]: Failed to start etcd backup.
      Feb 03 08:00:00 n1 systemd[1]: Failed to start etcd defragmentation.
      Feb 03 08:00:00 n1 systemd[1]: Failed to start etcd snapshot upload.
      msg="exit status 0" component=etcd
      store-etcd-1 exited with code 0
      Feb 03 08:00:00 n1 systemd[1]: etcd-backup.service: Main process exited, code=exited, status=1/FAILURE
      Feb 03 08:00:00 n1 systemd[1]: etcd-defrag.service: Main process exited, code=exited, status=1/FAILURE
      Feb 03 08:00:00 n1 systemd[1]: etcd-snapshot.service: Main process exited, code=exited, status=1/FAILURE
      Feb 03 08:00:00 n1 systemd[1]: etcd-exporter.service: Main process exited, code=exited, status=1/FAILURE
  - fires: "4f2a91c0b2e4   quay.io/coreos/etcd:v3.5.16   \"etcd\"   2 hours ago   Exited (2) 5 minutes ago   kv1"
  - silent: "4f2a91c0b2e4   quay.io/coreos/etcd:v3.5.16   \"etcd\"   2 hours ago   Exited (0) 5 minutes ago   kv1"
  - fires: |
      {"level":"info","ts":"2026-02-03T08:00:00.000Z","caller":"embed/serve.go:103","msg":"ready to serve client requests"}
      command terminated with exit code 137
  - fires: |
      {"level":"info","ts":"2026-02-03T08:00:00.000Z","caller":"embed/serve.go:103","msg":"ready to serve client requests"}
           Active: failed (Result: exit-code) since Tue 2026-02-03 08:10:00 UTC; 5min ago
  - fires: |
      08:00:00 etcd1 | 2026-02-03 08:00:00.000000 I | embed: ready to serve client requests
      08:00:09 etcd1 | Terminating etcd1
    severity: error
  - silent: |
      08:00:00 etcd1 | 2026-02-03 08:00:00.000000 I | embed: ready to serve client requests
      08:00:09 etcd1 | 2026-02-03 08:00:09.000000 N | pkg/osutil: received interrupt signal, shutting down...
      08:00:09 etcd1 | Terminating etcd1
  - fires: |
      Feb 03 08:00:00 n1 k3s[70]: {"level":"info","ts":"2026-02-03T08:00:00Z","caller":"embed/serve.go:98","msg":"ready to serve client requests"}
      Feb 03 08:05:00 n1 systemd[1]: k3s.service: Main process exited, code=exited, status=1/FAILURE
    severity: error
  - silent: |
      Feb 03 08:00:00 n1 k3s[70]: {"level":"info","ts":"2026-02-03T08:00:00Z","caller":"embed/serve.go:98","msg":"ready to serve client requests"}
      Feb 03 08:05:00 n1 systemd[1]: k3s.service: Main process exited, code=exited, status=0/SUCCESS
      Feb 03 08:05:00 n1 systemd[1]: k3s.service: Main process exited, code=killed, status=15/TERM
  - fires: |
      etcd-cp2.example.test   3/4     Error       9          2h
    severity: error
  - fires: |
      0a1b2c3d4e5f6   1122334455667   2 minutes ago   Exited   etcd   12   6f5e4d3c2b1a0   etcd-cp1
    severity: critical
  - silent: |
      0a1b2c3d4e5f6   1122334455667   2 minutes ago   Exited   etcd   0   6f5e4d3c2b1a0   etcd-cp1
  - fires: |
      Jan 05 10:00:00 n1 etcd2[40]: 2016/01/05 10:00:00 etcd: stopping listening for peers on http://10.0.0.1:2380
      Jan 05 10:00:00 n1 etcd2[40]: 2016/01/05 10:00:00 etcd: something nobody has seen
    severity: error
  - fires: |
      store-etcd-1   "etcd --name n1"   Restarting (1) 9 seconds ago
    severity: critical
  - silent: |
      store-etcd-operator-1   "run"   Restarting (1) 9 seconds ago
      store-etcd-guard-1   "run"   Restarting (1) 9 seconds ago
      store-etcd-backup-1   "run"   Restarting (1) 9 seconds ago
      store-etcd-defrag-1   "run"   Restarting (1) 9 seconds ago
      store-etcd-snapshot-1   "run"   Restarting (1) 9 seconds ago
      store-etcd-keeper-1   "run"   Restarting (1) 9 seconds ago
  - fires: |
      I0105 10:00:00.000000     812 kuberuntime_manager.go:500] Container {Name:etcd Image:registry.example/etcd:3.3.27} is dead, but RestartPolicy says that we should restart it.
      etcd2.service: Failed with result 'exit-code'.
      etcd-member.service: Failed with result 'exit-code'.
    severity: error
  - fires: "etcd-events.service: Failed with result 'timeout'."
  - silent: |
      etcd-cert-renew.service: Start request repeated too quickly.
      etcd-healthcheck.service: Main process exited, code=exited, status=1/FAILURE
      backup-etcd.service: Failed with result 'exit-code'.
      etcd-snapshotter-2891-x7k2p   0/1   CrashLoopBackOff   7   3d
      kv   etcd-pre-upgrade-x7k2p   0/1   Error   0   3d
  - fires: "init: etcd main process (70) terminated with status 2"
  - fires: "/usr/bin/etcd, pid 70, exited with return code 2"
  - fires: "[1]+  Exit 1                  nohup etcd --name n1"
  - fires: "'etcd' process is not running"
  - fires: timeout waiting for process etcd to start
  - fires: "etcd-manager-main-i-0a1b   0/1   CrashLoopBackOff   7   3d"
  - fires: "etcd-ctl01   0/1   CrashLoopBackOff   7   3d"
  - silent: |
      etcdkeeper exited with code 1
      store-etcd-init-1 exited with code 1
      Failed to start etcd certificate renewal.
      Failed to start etcd cluster: the installer's check failed
