title:
  - {text: "{member} is killed because its liveness probe fails", when: probe}
  - {text: "{member} was killed with SIGKILL", when: killed}
  - {text: "{member} was told to stop {count} times in {span}", when: count >= 3 and span}
  - "{member} was told to stop, and shut down cleanly"
listed_as: A member is killed, or is stopped again and again
severity:
  error: killed or probe
  warning: 4 times within 15m
  info: otherwise
match:
  - received signal; shutting down
  - received {signal} signal, shutting down
  - {text: "etcd.service: {_}ain process exited, code=killed, status=9/", as: killed, shows: exit}
  - {text: ["(etcd) with signal SIGKILL", "etcd main process {_}killed by KILL"], as: killed, shows: exit}
  # A shell pads the word. Some shells print it alone.
  - {text: [" Killed  {_}etcd", " killed  {_}etcd"], without: [etcdctl, etcdutl], as: killed, shows: exit}
  - {text: Killed, when: message == "Killed" and phase != "", as: killed, shows: exit}
  - text: ["signal: killed", exit status 137]
    when: 'phase != "" and phase != "stopping" and (message == "signal: killed" or message == "exit status 137")'
    from: [etcd, text]
    as: killed
    shows: exit
  - text: ": line {_} Killed  "
    without: [etcdctl, etcdutl]
    when: phase != ""
    from: [etcd, text]
    as: killed
    shows: exit
  - text: "{container} exited with code 137"
    when: container contains "etcd" and phase != "stopping"
    as: killed
    shows: exit
  - {text: [Container etcd failed liveness probe, Container etcd failed startup probe], as: probe}
stops: member
quiet: 15m
why:
  - text: The kubelet restarts etcd when its probe fails. The probe fails when etcd is too slow, or has no quorum.
    when: probe
  - text: >-
      Usually the kernel sends SIGKILL, for lack of memory. systemd or the kubelet sends it when a stop takes too long.
      etcd then ends at once, and logs nothing.
    when: killed
  - >-
    etcd received a signal to stop. If this happens once, it is a restart or an upgrade. If it repeats, the cause is
    usually a liveness probe.
unknown: etcd does not log who sent the signal. Check the events of its service or pod at that time.
docs: https://etcd.io/docs/v3.6/op-guide/monitoring/
fix:
  - procedure: get-missing-log
  - do: Check whether the kernel killed etcd. If it did, give etcd more memory.
    run: journalctl -k --grep 'oom-kill|Killed process'
    kind: check
    when: killed
    except: [no-shell]
  - do: >-
      If nobody wanted to stop {member}, check the events of its service or pod. If a probe failed, fix what made etcd
      slow. Do not just make the probe less strict.
    kind: check
  - procedure: verify
examples:
  - fires: '{"level":"info","ts":"2026-02-03T08:00:00Z","caller":"osutil/interrupt_unix.go:64","msg":"received signal; shutting down","signal":"terminated"}'
    severity: info
  - fires: |
      Normal  Killing  kubelet  Container etcd failed liveness probe, will be restarted
      Normal  Killing  kubelet  Container etcd failed startup probe, will be restarted
    severity: error
  - fires: |
      Feb 03 08:00:00 n1 systemd[1]: etcd.service: Main process exited, code=killed, status=9/KILL
      ./run.sh: line 9:    31 Killed                  /opt/bin/etcd --name n1
      [1]    31 killed     etcd --name n1
      store-etcd-1 exited with code 137
    severity: error
  - fires: |
      2026-02-03 08:00:00.000000 I | embed: ready to serve client requests
      Killed
    severity: error
  - fires: |
      {"level":"info","ts":"2026-02-03T08:00:00Z","caller":"embed/serve.go:104","msg":"ready to serve client requests"}
      ./run.sh: line 9:    31 Killed                  "$@"
    severity: error
  - fires: |
      2026-02-03 08:00:00.000000 N | pkg/osutil: received terminated signal, shutting down...
    severity: info
  - fires: |
      2026-02-03 08:00:00.000000 I | embed: ready to serve client requests
      signal: killed
      exit status 137
    severity: error
  - silent: 'time="2026-02-03T08:00:00Z" level=info msg="received terminated signal, shutting down"'
  - silent: |
      Killed
      ./run.sh: line 9:    31 Killed                  etcdctl watch /app
      ./run.sh: line 9:    31 Killed                  etcdutl defrag
  - fires: |
      Jan 05 10:00:00 n1 systemd[1]: etcd.service: main process exited, code=killed, status=9/KILL
    severity: error
  - fires: "etcd.service: Killing process 70 (etcd) with signal SIGKILL."
    severity: error
  - fires: "init: etcd main process (70) killed by KILL signal"
    severity: error
