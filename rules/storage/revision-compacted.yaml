title:
  - {text: "Clients ask for a future revision: etcd has older data, as after a restore", when: future}
  - "Clients asked for revisions that were already compacted"
listed_as: Clients ask for revisions that are compacted, or do not exist yet
severity:
  error: final
  warning: future >= 2 or 100 times within 5m
  info: otherwise
subject: cluster
match:
  - {text: "Error: etcdserver: mvcc: required revision has been compacted", as: final}
  # The hash check asks peers for a revision that they may not have. No client is involved.
  - text: required revision is a future revision
    without: &hash-check [hashKV, hash KV]
    as: future
  - {text: required revision has been compacted, without: *hash-check}
  # Client libraries that drop etcd's own words.
  - text: ["err: compacted", RevisionCompactedError, CompactedException, EtcdEventIndexCleared, index is outdated and cleared]
    from: [client, supervisor, text, other]
  - {text: index is outdated and cleared, from: etcd}
quiet: 15m
why:
  - text: >-
      The client remembers a higher revision than the member has. The cluster was restored from an older backup, or was
      created again. Or that member is behind, or holds different data.
    when: future
  - >-
    etcd refuses a watch or read that starts before its last compaction. This is normal if it is rare. The client then
    reads all its keys again and continues.
fix:
  - procedure: check-hashes
    when: future
  - procedure: restart-clients
    branch: the members agree
    when: future
  - do: At the next restore, stop the clients first, and pass --bump-revision and --mark-compacted.
    when: future
  - do: >-
      If the client recovers, do nothing. If it repeats the request, make it read all its keys again after this error.
      Or keep more history with --auto-compaction-retention.
    when: not future
  - procedure: verify
docs: https://etcd.io/docs/v3.6/op-guide/maintenance/
examples:
  - fires: "W0105 10:00:00.000000       1 watcher.go:1] watch chan error: etcdserver: mvcc: required revision has been compacted"
    severity: info
  - fires: |
      E0105 10:00:00.000000       1 compact.go:1] etcd: compact failed: etcdserver: mvcc: required revision is a future revision
      E0105 10:05:00.000000       1 compact.go:1] etcd: compact failed: etcdserver: mvcc: required revision is a future revision
    severity: warning
  - fires: "Error: etcdserver: mvcc: required revision has been compacted"
    severity: error
  - silent: '{"level":"info","msg":"compacted Raft logs","compact-index":900}'
  - fires: '2026/02/03 08:00:00 [warn] 40#40: *311 [lua] config_etcd.lua:395: sync_data(): waitdir [/gateway/routes] err: compacted, will read the configuration again via readdir'
    severity: info
  - fires: 'etcd3.exceptions.RevisionCompactedError'
    severity: info
  - fires: 'io.etcd.jetcd.common.exception.CompactedException: etcdserver: mvcc: required revision has been compacted'
    severity: info
  - fires: 'etcd.EtcdEventIndexCleared: The event in requested index is outdated and cleared : the requested history has been cleared [4200/3100]'
    severity: info
  - fires: '2026-02-03 08:00:00.000000 E | etcdserver/api/v2http: got unexpected response error (The event in requested index is outdated and cleared)'
    severity: info
  - silent: |
      W | etcdserver: failed to get hashKV: mvcc: required revision is a future revision
      W | etcdserver: failed to check hash KV: mvcc: required revision has been compacted
