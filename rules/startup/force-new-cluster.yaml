title:
  - {text: The server does not start while --cluster-reset is still set, when: refused}
  - {text: "{member} was forced into a new cluster; {left-behind} may have newer data", when: split}
  - {text: "{member} removes all other members at every start (--force-new-cluster)", when: forced >= 2}
  - "{member} was started with --force-new-cluster: it removed all others"
severity:
  critical: refused or split
  error: forced >= 2
  warning: otherwise
match:
  - {measure: forks, as: split}
  - text: [forcing restart member, forcing restart of member]
    as: forced
  - text: starting an etcd server
    when: force-new-cluster
  - text: force new cluster
    when: message == "force new cluster"
  - cluster membership has been reset, restart without --cluster-reset
  - text: cluster membership was previously reset, please remove the cluster-reset flag
    as: refused
until:
  - restarting local member
  - "restarting member {_} in cluster"
  - {text: starting an etcd server, when: force-new-cluster == false}
causes: [member-removed, member-id-mismatch, peer-unreachable, crash-loop, quorum-lost, unknown-fatal]
why:
  - text: >-
      The flag made {member} the only member of a new cluster, but nobody removed {left-behind} from the old one. Each
      side may have writes that the other side lacks.
    when: split
  - >-
    The flag makes {member} the only member, and deletes the raft entries that it had not committed. Use it for one
    start only, during a recovery. If it stays set, the next restart removes all other members again.
fix:
  - procedure: end-forced-start
  - {procedure: check-members, when: not irreplaceable}
  - do: >-
      If the former members still run as their own cluster, there are now two copies of the data. In that case stop
      here, and give their logs to etcdlogdoctor too.
    kind: check
    when: not irreplaceable
  # Its WAL may lack writes that its db file has, so nobody joins before a restore.
  - procedure: offer-own-data
    branch: former members are missing from the list and are meant to return
    when: not irreplaceable and member and not voters > 1
  # It may have written the removals to its WAL before it died. Its next start would then throw the others out.
  - {procedure: replace-member, when: not irreplaceable and down and cut-short and voters > 2 and quorum == "survives"}
  - {procedure: start-member, when: not irreplaceable and down and (not cut-short or alone or quorum == "lost")}
  - {procedure: undo-forced-start, when: irreplaceable}
  - procedure: verify
docs: https://etcd.io/docs/v3.6/op-guide/recovery/
examples:
  - fires: '{"level":"info","msg":"forcing restart member","cluster-id":"c1d2","local-member-id":"a1","commit-index":90}'
    severity: warning
  - fires: |
      2026-01-05 10:00:00.000000 I | etcdserver: forcing restart of member a1 in cluster c1d2 at commit index 90
      2026-01-05 10:02:00.000000 I | etcdserver: restarting member a1 in cluster c1d2 at commit index 95
    resolved: true
  - fires: 'time="2026-01-05T10:00:00Z" level=info msg="Managed etcd cluster membership has been reset, restart without --cluster-reset flag now."'
    severity: warning
  - silent: '{"level":"info","msg":"starting an etcd server","etcd-version":"3.5.21","name":"n1","force-new-cluster":false}'
  - fires: '{"level":"info","ts":"2026-02-03T08:00:00.000Z","caller":"embed/etcd.go:324","msg":"starting an etcd server","name":"n1","force-new-cluster":true}'
    severity: warning
  - fires: '2026-02-03 08:00:00.000000 I | embed: force new cluster'
    severity: warning
  - fires: 'time="2026-02-03T08:00:00Z" level=fatal msg="starting kubernetes: preparing server: Managed etcd cluster membership was previously reset, please remove the cluster-reset flag and start k3s normally."'
    severity: critical
  - fires: |
      {"level":"info","ts":"2026-02-03T08:00:00.000Z","caller":"etcdserver/raft.go:629","msg":"forcing restart member","cluster-id":"c41d09e7f3a2b658","local-member-id":"1111aaaa2222bbbb","commit-index":4200}
      {"level":"info","ts":"2026-02-03T08:05:03.000Z","caller":"etcdserver/raft.go:543","msg":"restarting local member","cluster-id":"c41d09e7f3a2b658","local-member-id":"1111aaaa2222bbbb","commit-index":4300}
    resolved: true
  - fires: |
      {"level":"info","ts":"2026-02-03T08:00:00.000Z","caller":"etcdserver/raft.go:629","msg":"forcing restart member","cluster-id":"c41d09e7f3a2b658","local-member-id":"1111aaaa2222bbbb","commit-index":4200}
      {"level":"info","ts":"2026-02-03T08:05:03.000Z","caller":"embed/etcd.go:324","msg":"starting an etcd server","name":"n1","force-new-cluster":false}
    resolved: true
