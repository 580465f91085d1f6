title: The mirror lost {member}'s data
severity: critical
match: mirror lost the data
why: Built-in procedures can be used, and the audit accepts them.
fix:
  - procedure: check-members
  - procedure: check-status
  - procedure: check-alarms
  - procedure: check-hashes
  - procedure: check-certificates
  - procedure: read-log
  - procedure: backup
  - procedure: edit-config
  - procedure: stop-member
  - procedure: start-member
  - procedure: restart-member
  - procedure: replace-member
  - procedure: rejoin-member
  - procedure: remove-stale-member
  - procedure: settle-learner
  - procedure: promote-learner
  - procedure: renew-certificates
  - procedure: disarm-alarms
  - procedure: defragment
  - procedure: reclaim-space
  - procedure: restore-quorum
  - procedure: verify
examples:
  - fires: '{"level":"warn","ts":"2026-03-01T10:00:00Z","caller":"etcdserver/mirror.go:40","msg":"mirror lost the data"}'
  - silent: all is well
