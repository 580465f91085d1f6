title:
  - {text: A client of etcd has run out of file descriptors, when: client and not exhausted and not fatal}
  - {text: "{member} cannot start with a limit of {limit} open files", when: too-low}
  - {text: "{member} has run out of file descriptors", when: exhausted or fatal}
  - "{member} uses {used} of its {limit} file descriptors"
  - "{member} has few file descriptors left"
listed_as: A member or a client has run out of file descriptors
severity:
  critical: fatal or too-low
  error: exhausted or client
  warning: otherwise
match:
  - text: ["file descriptor limit[{limit}] of etcd process is too low", of etcd process is too low]
    as: too-low
  - text: too many open files
    when: level == "fatal" or level == "panic"
    from: [etcd]
    as: fatal
  - text: too many open files
    from: [etcd]
    without: fsnotify
    as: exhausted
  - text: too many open files
    with: [accept tcp, /member/wal, /member/snap, /proc/self/fd]
    as: exhausted
  - {text: "socket: too many open files", from: [client], as: client}
  - text:
      - "of the file descriptor limit is used [used = {used}, limit = {limit}]"
      - of the file descriptor limit is used
      - "% of file descriptors are used"
stops: member
# etcd measures its descriptors every ten minutes.
quiet: 25m
causes: [health-check-failed, cert-file-unreadable, request-timeouts]
why: >-
  At the limit of open files, etcd accepts no new connections. It exits when it next opens a WAL or snapshot file. Each
  connection and each file uses one descriptor. Usually the limit is low, or a client never closes its connections.
fix:
  - do: Check the limit of the running process.
    run: grep 'open files' /proc/"$(pgrep -xo etcd)"/limits
    kind: check
    except: [no-shell]
  - do: Check who holds the connections. If a client holds thousands, restart it or fix it.
    run: ss -tn state established '( sport = :2379 )'
    kind: check
    except: [no-shell]
  - do: Raise the limit to 65536 or more (LimitNOFILE in systemd, --ulimit nofile in Docker).
  - procedure: edit-config
  - procedure: restart-member
  - procedure: verify
examples:
  - fires: '{"level":"fatal","ts":"2026-01-05T10:00:00Z","msg":"failed to purge snap file","error":"open /var/lib/etcd/member/snap: too many open files"}'
    severity: critical
  - fires: "2026/01/05 10:00:00 http: Accept error: accept tcp [::]:2379: accept4: too many open files; retrying in 1s"
    severity: error
  - fires: "2026-01-05 10:00:00.000000 W | etcdserver: 80% of the file descriptor limit is used [used = 850, limit = 1024]"
    severity: warning
  - fires: '{"level":"fatal","ts":"2026-01-05T10:00:00Z","msg":"file descriptor limit of etcd process is too low; please set higher","limit":128}'
  - fires: "Error: dial tcp 10.0.0.1:2379: socket: too many open files"
    severity: error
  - fires: |
      open /data/member/wal/0.tmp: too many open files
      open /data/member/snap/db: too many open files
      open /proc/self/fd: too many open files
      2026-01-05 10:00:00.000000 C | etcdmain: file descriptor limit[128] of etcd process is too low
      {"level":"warn","ts":"2026-01-05T10:00:00Z","msg":"80% of file descriptors are used"}
  - silent: "failed to create fsnotify watcher: too many open files"
  - silent: "Jan 05 10:00:00 cp1 nginx[812]: accept4() failed: too many open files"
  - silent: |
      2026-01-05 10:00:00.000000 W | embed: cannot create fsnotify watcher: too many open files
