title:
  - {text: "The database of {member} is at {quota-share} of its {quota} quota", when: quota-known}
  - "The database of {member} is at {quota-share} of the default quota of {quota}"
  - "The database of {member} is near its quota"
severity: warning
match:
  - measure: database
    when: quota-share >= 80%
ruled_out_by: [quota-exceeded]
why: At the quota etcd raises the NOSPACE alarm, and the whole cluster refuses writes. It gives no warning before.
details:
  - "The file has {size}, of which {in-use} is in use."
unknown:
  - {text: "The log does not show the quota, which may have been raised. The start-up lines would.", when: not quota-known}
docs: https://etcd.io/docs/v3.6/op-guide/maintenance/
fix:
  - procedure: defragment
  - do: If it stays large, turn on auto-compaction, delete what is not needed, or raise --quota-backend-bytes (up to 8 GiB) on every member.
  - procedure: verify
examples:
  - fires: '{"level":"info","caller":"mvcc/kvstore_compaction.go:68","msg":"finished scheduled compaction","current-db-size-bytes":2000000000,"current-db-size-in-use-bytes":1900000000}'
  - silent: |
      {"level":"info","caller":"etcdserver/quota.go:117","msg":"enabled backend quota","quota-size-bytes":8589934592}
      {"level":"info","caller":"mvcc/kvstore_compaction.go:68","msg":"finished scheduled compaction","current-db-size-bytes":2000000000,"current-db-size-in-use-bytes":1900000000}
