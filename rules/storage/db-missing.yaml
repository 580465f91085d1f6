title:
  - "{member} cannot start: its database file {db-path} is missing"
  - "{member} cannot start: its database file is missing"
severity: critical
match:
  - "database file ({db-path}) of the backend is missing"
  - of the backend is missing
stops: member
stage: wal
causes: [snapshot-missing]
why: >-
  Its WAL shows that it has run before, but member/snap/db, which holds the keys, is not there.
  The file was deleted, or the directory came from a v2 backup, which leaves it out.
fix:
  - do: Find out where the file went. If it was only moved, put it back, start etcd, and stop here.
    kind: check
  - procedure: replace-member
  - procedure: verify
docs: https://etcd.io/docs/v3.6/op-guide/recovery/
examples:
  - fires: '{"level":"fatal","msg":"discovery failed","error":"database file (/data/n1/member/snap/db) of the backend is missing"}'
  - fires: "2026-01-05 10:00:00.000000 C | etcdmain: database file (/data/n1/member/snap/db) of the backend is missing"
  - silent: '{"level":"info","msg":"opened backend db","path":"/data/n1/member/snap/db","took":"2ms"}'
