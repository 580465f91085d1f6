title:
  - {text: "{member} cannot start: its data holds v2 content that this release refuses", when: v2-data}
  - "{member} runs etcd {current-server-version}, but its cluster is at {determined-cluster-version}"
  - {text: "{member} runs an older etcd than the one that wrote its data", when: too-old}
  - "A client needs etcd {required}, but the cluster runs {running}"
  - "{member} and its cluster run etcd versions that do not work together"
severity:
  critical: v2-data or too-old or refused
  error: otherwise
match:
  - text: [illegal v2store content, detected disallowed custom content in v2store, detected disallowed v2 WAL]
    as: v2-data
  - text:
      - "current version: {current-server-version} is lower than determined cluster version: {determined-cluster-version})"
      - is lower than determined cluster version
      - cluster cannot be downgraded
      - invalid downgrade;
      - unsupported storage version
      - cannot downgrade storage, WAL contains newer entries
    as: too-old
  - text: 'version "{_}" is not supported'
    from: etcd
    as: too-old
  - text: [incompatible with current running cluster, incomptible with current running cluster]
    as: refused
  - cluster version of remote member is not compatible
  - "the running cluster version({_}) is "
  - due to server version incompatibility
  - (server version incompatible)
  - request version incompatibility
  - failed to check version compatibility
  - failed version compatibility check
  - {text: request sent was ignored by peer, subject: remote-peer-id}
  - {text: Failed to validate schema, from: etcd, fallback: true}
  - {text: "etcd cluster version {running} is less than the required version {required}, ", subject: cluster}
stops: member
why:
  - text: >-
      etcd 3.6 has no v2 API, and stops when it finds v2 keys in a snapshot or v2 requests in the WAL.
      The data is not damaged, and the release that wrote it can still read it.
    when: v2-data
  - >-
    A member cannot be older than its cluster's version, and can be at most one minor version newer.
    A rollback, a floating image tag or a skipped release usually causes this. The data is not damaged.
fix:
  - procedure: check-status
  - do: Run the minor version that wrote the data, or that the other members run. Leave the data directory as it is.
  - procedure: edit-config
  - procedure: restart-member
  - procedure: backup
  - do: >-
      On 3.5, migrate or delete the v2 keys and stop their writers. Upgrade again when "etcdutl check v2store" passes on
      every member.
    when: v2-data
  - do: From there, move one minor version at a time. Go back only with etcd's downgrade procedure, or from a backup.
    when: not v2-data
  - procedure: verify
docs: https://etcd.io/docs/v3.6/upgrades/upgrading-etcd/
examples:
  - fires: '{"level":"fatal","msg":"invalid downgrade; server version is lower than determined cluster version","current-server-version":"3.5.21","determined-cluster-version":"3.6"}'
    severity: critical
  - fires: "2026-01-05 10:00:00.000000 C | etcdserver/membership: cluster cannot be downgraded (current version: 3.3.27 is lower than determined cluster version: 3.4)."
  - fires: '{"level":"fatal","msg":"discovery failed","error":"detected disallowed custom content in v2store for stage --v2-deprecation=write-only"}'
  - fires: '{"level":"error","caller":"etcdserver/bootstrap.go:230","msg":"Failed to validate schema"}'
  - fires: "etcd cluster version 3.2.0 is less than the required version 3.4.0, please upgrade"
    severity: error
  - fires: '{"level":"error","caller":"rafthttp/util.go:90","msg":"request sent was ignored by peer","remote-peer-id":"7d3a91c0b2e4f865"}'
    severity: error
  - silent: '{"level":"warn","msg":"leader found higher-versioned member","local-member-version":"3.5.21","remote-member-id":"b2","remote-member-version":"3.6.4"}'
