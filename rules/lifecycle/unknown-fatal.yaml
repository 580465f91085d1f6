title:
  - {text: "etcd crashed: {message}", when: reported and not member}
  - "{member} crashed: {message}: {error}"
  - "{member} crashed: {message}"
  - "{member} crashed with an unknown error"
severity: critical
match:
  - {when: level == "fatal" or level == "panic", from: etcd, without: server is stopping, fallback: true}
  # What the kernel, systemd and shells say of a process that a fault has ended.
  - text:
      - "traps: etcd["
      - "(etcd) of user {_} dumped core"
      - "etcd.service: {_}ain process exited, code=dumped"
      - "Segmentation fault {_}etcd "
      - "Illegal instruction {_}etcd "
      - "Bus error {_}etcd "
      - "Aborted  {_}etcd "
    as: reported
  - {text: "segfault at {_} ip ", from: [etcd, supervisor], as: reported}
  # These do not name etcd, so they count only among its lines.
  - text: [Segmentation fault, Illegal instruction, Bus error, Trace/breakpoint trap, " Aborted  ", Aborted (core dumped), "signal: segmentation fault", "signal: aborted"]
    when: >-
      phase != "" and (message contains "core dumped" or message contains ": line " or message == "Segmentation fault"
      or message contains "signal: ")
    from: [etcd, text]
    as: reported
  # Under systemd, etcd up to 3.4 writes no level into its lines. It ends after each of these.
  - text:
      - "should never fail"
      - "should always be equal to member ID"
      - "type should be either "
      - "cannot begin tx ("
      - "cannot commit tx ("
      - "cannot rollback tx ("
      - "cannot open database at "
      - "cannot create bucket "
      - "cannot put key into bucket ("
      - "create wal error: "
      - "open wal error: "
      - "create snapshot directory error: "
      - "save snapshot error: "
      - "save state and entries"
      - "failed to save Raft snapshot "
      - "failed to purge wal file "
      - "failed to purge snap "
      - "restore KV error: "
      - "recovery store error: "
      - "out of bound"
      - "is out of range [committed("
      - "is unavailable from storage"
      - "unexpected removal of unknown"
      - "unexpected error during txn: "
      - "unexpected error when getting "
    when: not level
    from: etcd
    fallback: true
stops: member
ruled_out_by: [db-corrupt, out-of-memory, raft-log-lost]
why:
  - text: >-
      etcd could not start another thread, because it reached a limit on processes. The limit is pids.max of its
      container, TasksMax of its unit, or ulimit -u. An old seccomp profile can also forbid new threads.
    when: message contains "new OS thread" or message contains "pthread_create"
  - text: The processor does not know an instruction in this build of etcd. Use a build for this processor, without emulation.
    when: message contains "SIGILL" or message contains "Illegal instruction"
  - text: >-
      etcd received a signal that makes it print its stack traces and exit. A person or a watchdog sends it, often
      because etcd seemed to hang.
    when: message contains "SIGABRT" or message contains "SIGQUIT"
  - text: >-
      The etcd process crashed. Possible causes are a damaged database file, a damaged program, bad memory or an
      emulator.
    when: reported or message contains "SIGSEGV:" or message contains "SIGBUS:"
  - etcd exited with an error for which etcdlogdoctor has no rule. Read the message, and the lines just before it.
docs: https://etcd.io/docs/v3.6/reporting_bugs/
fix:
  - procedure: check-status
  - procedure: get-missing-log
  - do: >-
      Keep the data directory and the stack trace unchanged. Search for the message in etcd's bug tracker. Try the
      newest patch release of this minor version.
  - procedure: verify
examples:
  - fires: '{"level":"fatal","ts":"2026-02-03T08:00:00Z","caller":"etcdmain/etcd.go:204","msg":"discovery failed","error":"something nobody has seen"}'
  - fires: |
      panic: runtime error: index out of range [3] with length 3

      goroutine 7 [running]:
      go.etcd.io/etcd/server/v3/etcdserver.(*EtcdServer).run(0xc000100000)
  - fires: |
      2026-02-03 08:00:00.000000 I | embed: ready to serve client requests
      SIGABRT: abort
      PC=0x470001 m=0 sigcode=0

      goroutine 0 [idle]:
      runtime.futex()
  - fires: |
      Feb 03 08:00:00 n1 kernel: etcd[812]: segfault at 0 ip 0000000000470001 sp 00007ffd00000000 error 4
      Feb 03 08:00:00 n1 kernel: traps: etcd[812] trap invalid opcode ip:470001
      Feb 03 08:00:00 n1 systemd-coredump[900]: Process 812 (etcd) of user 998 dumped core.
      Feb 03 08:00:00 n1 systemd[1]: etcd.service: Main process exited, code=dumped, status=11/SEGV
  - fires: |
      ./run.sh: line 9:    31 Segmentation fault      (core dumped) etcd --name n1
      ./run.sh: line 9:    32 Illegal instruction     (core dumped) etcd --name n1
      ./run.sh: line 9:    33 Bus error               (core dumped) etcd --name n1
      ./run.sh: line 9:    34 Aborted                 (core dumped) etcd --name n1
  - fires: |
      2026-02-03 08:00:00.000000 I | embed: ready to serve client requests
      Segmentation fault (core dumped)
      Illegal instruction (core dumped)
      Bus error (core dumped)
      Trace/breakpoint trap (core dumped)
      ./run.sh: line 9:    31 Aborted                 "$@"
  - silent: |
      panic: runtime error: index out of range [3] with length 3

      goroutine 7 [running]:
      k8s.io/kubernetes/pkg/kubelet.(*Kubelet).syncLoop(0xc000100000)
  - silent: |
      Segmentation fault (core dumped)
  - silent: '{"level":"fatal","ts":"2026-02-03T08:00:00.000Z","caller":"etcdmain/etcd.go:216","msg":"listener failed","error":"server is stopping"}'
  - fires: |
      Feb 03 08:00:00 n1 etcd[70]: unmarshal should never fail (odd)
      Feb 03 08:00:00 n1 etcd[70]: nodeID should always be equal to member ID
      Feb 03 08:00:00 n1 etcd[70]: entry type should be either EntryNormal or EntryConfChange
      Feb 03 08:00:00 n1 etcd[70]: cannot begin tx (odd)
      Feb 03 08:00:00 n1 etcd[70]: cannot commit tx (odd)
      Feb 03 08:00:00 n1 etcd[70]: cannot rollback tx (odd)
      Feb 03 08:00:00 n1 etcd[70]: cannot open database at /data/db (odd)
      Feb 03 08:00:00 n1 etcd[70]: cannot create bucket key (odd)
      Feb 03 08:00:00 n1 etcd[70]: cannot put key into bucket (odd)
      Feb 03 08:00:00 n1 etcd[70]: create wal error: odd
      Feb 03 08:00:00 n1 etcd[70]: open wal error: odd
      Feb 03 08:00:00 n1 etcd[70]: create snapshot directory error: odd
      Feb 03 08:00:00 n1 etcd[70]: raft save snapshot error: odd
      Feb 03 08:00:00 n1 etcd[70]: raft save state and entries error: odd
      Feb 03 08:00:00 n1 etcd[70]: failed to save Raft snapshot odd
      Feb 03 08:00:00 n1 etcd[70]: failed to purge wal file odd
      Feb 03 08:00:00 n1 etcd[70]: failed to purge snap file odd
      Feb 03 08:00:00 n1 etcd[70]: restore KV error: odd
      Feb 03 08:00:00 n1 etcd[70]: recovery store error: odd
      Feb 03 08:00:00 n1 etcd[70]: slice[4,9) out of bound [5,7]
      Feb 03 08:00:00 n1 etcd[70]: after(4) is out of range [committed(9)]
      Feb 03 08:00:00 n1 etcd[70]: entries[4:9) is unavailable from storage
      Feb 03 08:00:00 n1 etcd[70]: unexpected removal of unknown peer '7'
      Feb 03 08:00:00 n1 etcd[70]: unexpected error during txn: odd
      Feb 03 08:00:00 n1 etcd[70]: unexpected error when getting the last term (odd)
    severity: critical
  - fires: |
      2026-02-03 08:00:00.000000 I | embed: ready to serve client requests
      Exception 0xc0000005 0x0 0x10 0x7ff6
  - fires: |
      2026-01-05 10:00:00.000000 I | embed: ready to serve client requests
      Aborted (core dumped)
  - fires: |
      2026-01-05 10:00:00.000000 I | embed: ready to serve client requests
      signal: segmentation fault
  - fires: |
      2026-01-05 10:00:00.000000 I | embed: ready to serve client requests
      signal: aborted
