# Raft and the streams between members. A peer that stays away is reported from the failed probes.
- reason: A stream to another member was opened, replaced or closed. This happens at every restart of either member.
  match:
    - TCP streaming connection with
    - failed to close connection with remote peer
    - failed to close remote peer connection
    - connection close error
  examples:
    - fires: |
        W | etcdserver: closed TCP streaming connection with remote peer
        W | etcdserver: failed to close connection with remote peer
        W | etcdserver: failed to close remote peer connection
        W | etcdserver: peer 91bc3c398fb3c146 (reader) connection close error: a
- reason: The member closed its own stream to a peer, because it is stopping or the peer was removed.
  match:
    - text: [on stream Message, on stream MsgApp, rate limit on stream reader, rate limiter error]
      with: context canceled
  examples:
    - fires: |
        W | etcdserver: failed to read 91bc3c398fb3c146 on stream MsgApp v2 (context canceled)
        W | etcdserver: failed to read 91bc3c398fb3c146 on stream Message (context canceled)
        W | etcdserver: rate limit on stream reader with remote peer: context canceled
        W | etcdserver: streaming with peer 91bc3c398fb3c146 (stream Message reader) rate limiter error: context canceled
- reason: The leader asks every peer for its version. The line just before this one says why a peer did not answer.
  match:
    - failed to get version
    - cannot get the version of member
    - failed to get downgrade enabled status
  examples:
    - fires: |
        N | pkg/osutil: received terminated signal, shutting down...
        W | etcdserver: failed to get version
        W | etcdserver: cannot get the version of member 91bc3c398fb3c146 (an error)
        W | etcdserver: failed to get downgrade enabled status
- reason: A change for a member that is already removed was replayed from the log and skipped.
  match:
    - skipped attributes update of removed member
    - skipped updating attributes of removed member
    - skipped removing already removed
  examples:
    - fires: |
        W | etcdserver: skipped attributes update of removed member
        W | etcdserver: skipped updating attributes of removed member 91bc3c398fb3c146
        W | etcdserver: skipped removing already removed peer
- reason: A membership change that was refused long ago was replayed from the log at a start.
  match: [{text: Validation on configuration change failed, when: shouldApplyV3 == false}]
  examples:
    - fires: '{"level":"error","caller":"etcdserver/server.go:2000","msg":"Validation on configuration change failed","shouldApplyV3":false,"error":"membership: ID exists"}'
- reason: The member does not start an election while it is a learner, or still has a membership change to apply.
  match: ["cannot campaign at term {_} pending configuration changes", is unpromotable and can not campaign]
  examples:
    - fires: |
        W | etcdserver: 91bc3c398fb3c146 cannot campaign at term 7 since there are still pending configuration changes to apply
        W | etcdserver: 91bc3c398fb3c146 is unpromotable and can not campaign
- reason: Leadership moved, and the new leader takes over the leases.
  match:
    - text: isn't a leader
      with: [Current member, Ignore the]
  examples:
    - fires: |
        W | etcdserver: Current member isn't a leader
        W | etcdserver: Ignore the lease revoking request because current member isn't a leader
- reason: etcd already probes this peer.
  match:
    - text: into prober
      with: "probing: id already exists"
  examples:
    - fires: |
        W | etcdserver: failed to add peer into prober: probing: id already exists
- reason: Members run different versions, as they do during a rolling upgrade or downgrade.
  match:
    - leader found higher-versioned member
    - has a higher version
    - "the local etcd version {_} is not up-to-date"
    - remotes server has mismatching etcd version
  examples:
    - fires: |
        W | etcdserver: leader found higher-versioned member
        W | etcdserver: member 91bc3c398fb3c146 has a higher version 3.5.21
        W | etcdserver: the local etcd version 3.5.21 is not up-to-date
        W | etcdserver: remotes server has mismatching etcd version
- reason: >-
    The hash check skipped a member that was unreachable or at another revision. It found no difference in the data.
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
  examples:
    - fires: |
        W | etcdserver: found different compact revision values from remote peer
        W | etcdserver: cannot fetch hash from slow remote peer
        W | etcdserver: 91bc3c398fb3c146 cannot check hash of peer(91bc3c398fb3c146): peer has a different compact revision 7 (revision:7)
        W | etcdserver: 91bc3c398fb3c146 cannot check the hash of peer(91bc3c398fb3c146) at revision 7: peer is lagging behind("a")
        W | etcdserver: failed hash kv request
        W | etcdserver: 91bc3c398fb3c146 hash-kv error "a" on peer 91bc3c398fb3c146 with revision 7
        W | etcdserver: 91bc3c398fb3c146 failed to create client to peer 91bc3c398fb3c146 for hash checking ("a")
        W | etcdserver: failed to create client to peer URL
        W | etcdserver: Skipped peer's hash
        W | etcdserver: skipped revision in compaction hash check; was not able to check all peers
        W | etcdserver: failed to get hashKV: mvcc: required revision has been compacted
        W | etcdserver: failed to check hash KV: mvcc: required revision has been compacted
- reason: A peer disconnected in the middle of one message. Raft sends the message again.
  match:
    - text: [failed to read Raft message, failed to read raft message]
      with: [unexpected EOF, connection reset by peer, client disconnected]
  examples:
    - fires: |
        W | etcdserver: failed to read Raft message: unexpected EOF
        W | etcdserver: failed to read raft message (connection reset by peer)
        W | etcdserver: failed to read raft message (client disconnected)
