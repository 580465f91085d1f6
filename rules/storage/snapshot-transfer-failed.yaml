title: "The leader's snapshot did not reach {member}, so it cannot catch up"
severity: error
match:
  - text: failed to send database snapshot
    without: [to writer, to client]
    subject: remote-peer-id
  - text: "to: {receiver}] failed to be sent out"
    subject: receiver
  - failed to save incoming database snapshot
  - failed to save KV snapshot
until:
  - text: sent database snapshot
    when: message == "sent database snapshot"
    subject: remote-peer-id
  - text: "to: {receiver}] sent out successfully"
    subject: receiver
  - received and saved database snapshot
  - text: removed member
    when: message == "removed member"
    subject: removed-remote-peer-id
quiet: 30m
causes: [learner-not-in-sync, publish-timeout]
why: >-
  A member that is new or far behind gets the leader's whole database in one transfer, which starts over after every failure.
  The receiver was restarted or ran out of disk, or the link is too slow for a database of this size.
details:
  - "The snapshot is {size}, and the transfer ended with: {error}"
unknown: Either end, or the network between them, may be at fault. Read both logs at the time of the failure.
fix:
  - procedure: read-log
  - do: Make sure that the receiver has room for two copies of the database, and that no probe restarts it during the transfer.
    kind: check
  - procedure: defragment
    branch: the database is mostly free pages
  - procedure: verify
examples:
  - fires: '{"level":"warn","msg":"failed to send database snapshot","snapshot-index":900,"remote-peer-id":"b2b2b2b2b2b2b2b2","size":"900 MB","error":"write: broken pipe"}'
    member: b2b2b2b2b2b2b2b2
  - fires: |
      2026-01-05 10:00:00.000000 W | rafthttp: database snapshot [index: 900, to: b2b2b2b2b2b2b2b2] failed to be sent out (i/o timeout)
      2026-01-05 10:00:30.000000 I | rafthttp: database snapshot [index: 950, to: b2b2b2b2b2b2b2b2] sent out successfully
    resolved: true
  - silent: '{"level":"warn","msg":"failed to send database snapshot to writer","size":"90 MB","error":"EOF"}'
  - silent: '{"level":"warn","msg":"snapshotting taking too long to transfer","taking":"31s","size":"900 MB"}'
