# Raft and the streams between members. A peer that stays away is reported from the failed probes.
- reason: A stream to a peer was opened, replaced or closed, as happens whenever either member restarts.
  match:
    - TCP streaming connection with
    - failed to close connection with remote peer
    - failed to close remote peer connection
    - connection close error
- reason: The member closed its own stream to a peer, because it is stopping or the peer was removed.
  match:
    - text: [on stream M, rate limit on stream reader, rate limiter error]
      with: context canceled
- reason: The leader asks every peer for its version. The line just before this one says why a peer did not answer.
  match:
    - failed to get version
    - cannot get the version of member
    - failed to get downgrade enabled status
- reason: A message was still on its way when its sender was removed from the cluster.
  match: [cannot process message from removed member]
- reason: A change for a member that is already removed was replayed from the log and skipped.
  match:
    - skipped attributes update of removed member
    - skipped updating attributes of removed member
    - skipped removing already removed
- reason: The member does not stand for election while it is a learner or still has a membership change to apply.
  match: ["cannot campaign at term {_} pending configuration changes", is unpromotable and can not campaign]
- reason: Leadership moved, and the new leader takes over the leases.
  match:
    - text: isn't a leader
      with: [Current member, Ignore the]
- reason: The peer is being probed already.
  match:
    - text: into prober
      with: "probing: id already exists"
- reason: Members run different versions, as they do during a rolling upgrade or downgrade.
  match:
    - leader found higher-versioned member
    - has a higher version
    - "the local etcd version {_} is not up-to-date"
    - remotes server has mismatching etcd version
- reason: The hash check skipped a peer that was away or at another revision. It found no difference in the data.
  match:
    - found different compact revision values from remote peer
    - cannot fetch hash from
    - cannot check hash of peer
    - cannot check the hash of peer
    - failed hash kv request
    - hash-kv error
    - for hash checking
    - failed to create client to peer URL
    - Skipped peer's hash
    - skipped revision in compaction hash check
    - text: [failed to get hashKV, failed to check hash KV]
      with: required revision
- reason: A peer hung up in the middle of one message. Raft sends again what was lost.
  match:
    - text: [failed to read Raft message, failed to read raft message]
      with: [unexpected EOF, connection reset by peer, client disconnected]
