title:
  - {text: "etcd was killed for lack of memory in the pod {pod}", when: container-state and not member}
  - {text: "{member} was killed for lack of memory", when: killed and member}
  - {text: etcd was killed for lack of memory, when: killed}
  - {text: The machine or the container of etcd ran out of memory, when: not failed}
  - {text: "{member} ran out of memory", when: member}
  - etcd ran out of memory
severity:
  critical: killed or failed
  error: otherwise
match:
  - text: ["Killed process {_} (etcd)", "Kill process {_} (etcd)", "oom-kill:{_},task=etcd,"]
    as: killed
  - text: ["/etcd.service due to memory", 'to process {_} "etcd": badness', 'to process {_} "etcd": oom_score']
    as: killed
  - text: [killed by the OOM killer, "result 'oom-kill'", systemd-oomd killed, OOMKilled]
    with: etcd
    without: ['OOMKilled": false', 'OOMKilled":false', "OOMKilled:false"]
    as: killed
  # kubectl describe and docker inspect name the container on another line.
  - text: ["Reason: {_}OOMKilled", "reason: OOMKilled", '"OOMKilled": true']
    from: [text]
    as: killed
  - text: ["fatal error: runtime: out of memory", "fatal error: out of memory", "runtime: cannot allocate memory"]
    from: [etcd, text]
    as: failed
  - text: [cannot allocate memory, The paging file is too small, Not enough memory resources]
    from: [etcd]
    as: failed
  - etcd invoked oom-killer
  - {measure: container, when: last-reason == "OOMKilled" and (past or not serves), as: killed}
  - {text: "Killed process {_} (k3s-server)", when: phase != "", as: killed}
stops: member
causes: [killed-by-signal, health-check-failed]
docs: https://etcd.io/docs/v3.6/op-guide/hardware/
why: >-
  etcd needed more memory than its limit allows, or than its machine has. A large database, large reads, slow watchers
  and the raft entries kept between snapshots all use memory. When the kernel kills etcd, etcd logs nothing.
details:
  - text: >-
      The kernel ran out of memory while etcd was asking for more. Its "Killed process" line says which process it
      ended.
    when: not killed and not failed
fix:
  - do: Check what the kernel killed. Check whether the container's limit or the whole machine ran out of memory.
    run: journalctl -k --grep 'oom-kill|Killed process'
    kind: check
    except: [no-shell]
  - do: Raise etcd's memory limit, or move other work off the machine. Allow enough memory for the whole database file.
  - do: Make clients read large ranges in pages. On 3.5 and older, lower --snapshot-count from 100000 to 10000.
  - procedure: edit-config
  - procedure: start-member
  - procedure: verify
examples:
  - fires: |
      containerStatuses:
      - name: etcd
        state:
          terminated:
            reason: OOMKilled
  - fires: "Jan 05 10:00:00 cp1 kernel: Memory cgroup out of memory: Killed process 2114 (etcd) total-vm:11215360kB, anon-rss:2090112kB"
    severity: critical
  - fires: "Jan 05 10:00:00 cp1 systemd[1]: etcd.service: Failed with result 'oom-kill'."
  - fires: '{"level":"panic","ts":"2026-01-05T10:00:00Z","msg":"failed to open database","path":"/var/lib/etcd/member/snap/db","error":"cannot allocate memory"}'
  - fires: |
      2026-01-05 10:00:00.000000 I | mvcc: store.index: compact 1200
      fatal error: runtime: out of memory
  - fires: |
      Jan 05 10:00:00 cp1 kernel: etcd invoked oom-killer: gfp_mask=0xcc0, order=0
      Jan 05 10:00:00 cp1 kernel: oom-kill:constraint=CONSTRAINT_MEMCG,task=etcd,pid=2114,uid=0
      Jan 05 10:00:00 cp1 kernel: Out of memory: Kill process 2114 (etcd) score 900 or sacrifice child
      Jan 05 10:00:00 cp1 systemd[1]: etcd.service: A process of this unit has been killed by the OOM killer.
      Jan 05 10:00:00 cp1 systemd[1]: etcd.service: systemd-oomd killed 12 process(es) in this unit.
  - fires: |
      etcd-0   0/1   OOMKilled   3   9m
            Reason:       OOMKilled
              reason: OOMKilled
      "OOMKilled": true,
  - fires: |
      2026-01-05 10:00:00.000000 C | mvcc/backend: cannot open database: The paging file is too small for this operation to complete.
      2026-01-05 10:00:10.000000 C | mvcc/backend: cannot open database: Not enough memory resources are available.
  - fires: |
      fatal error: out of memory allocating heap arena metadata
  - fires: |
      fatal error: runtime: cannot allocate memory
  - silent: "Jan 05 10:00:00 cp1 kernel: Out of memory: Killed process 3001 (java) total-vm:9000000kB"
  - silent: "Jan 05 10:00:00 cp1 kernel: [   2114]     0  2114  2803840    20112   401408        0          -997 etcd"
  - silent: |
      etcd state: "OOMKilled": false
      etcd state: "OOMKilled":false
      etcd state: OOMKilled:false
  - fires: |
      Feb 03 08:00:00 n1 k3s[70]: {"level":"info","ts":"2026-02-03T08:00:00Z","caller":"embed/serve.go:98","msg":"ready to serve client requests"}
      Feb 03 08:05:00 n1 kernel: Out of memory: Killed process 70 (k3s-server) total-vm:9000000kB
    severity: critical
  - fires: |
      Killed /system.slice/etcd.service due to memory pressure for /system.slice being 80.00% > 50.00%
      sending SIGKILL to process 70 uid 998 "etcd": badness 900, VmRSS 7000 MiB
      sending SIGKILL to process 71 uid 998 "etcd": oom_score 900, VmRSS 7000 MiB
    severity: critical
  - fires: "Jan 05 10:00:00 cp1 kernel: etcd invoked oom-killer: gfp_mask=0xcc0, order=0"
    severity: error
