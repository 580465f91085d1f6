title:
  - "{member} cannot start: its database {db-path} is missing"
  - "{member} cannot start: its database file is missing"
severity: critical
match:
  - "database file ({db-path}) of the backend is missing"
  - of the backend is missing
  # A member that died is reported as down. One that was stopped in good order is not.
  - {measure: no-db-file, when: was-stopped, as: looked}
stops: member
stage: wal
causes: [snapshot-missing]
why:
  - text: >-
      The file member/snap/db holds the keys, and it is not in the data directory of {member}. It was deleted or moved, or
      its volume is not mounted. Do not start {member} like this: on an empty directory, it can found a new cluster.
    when: looked
  - >-
    The file member/snap/db holds the keys, and {member} no longer has it. The write-ahead log (WAL) shows that this
    member ran before. The file was deleted, or the directory came from a v2 backup, which does not include it.
fix:
  - do: Find out where the file is. If it was only moved, put it back and start etcd. Then skip the other steps.
    kind: check
    when: not looked
  - {procedure: look-for-data, when: looked}
  - procedure: replace-member
  - procedure: verify
docs: https://etcd.io/docs/v3.6/op-guide/recovery/
examples:
  - fires: '{"level":"fatal","msg":"discovery failed","error":"database file (/data/n1/member/snap/db) of the backend is missing"}'
  - fires: "2026-01-05 10:00:00.000000 C | etcdmain: database file (/data/n1/member/snap/db) of the backend is missing"
  - silent: '{"level":"info","msg":"opened backend db","path":"/data/n1/member/snap/db","took":"2ms"}'
