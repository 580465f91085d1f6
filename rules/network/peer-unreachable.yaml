title:
  - {text: "{member} keeps disconnecting: {flapping} times in {span}", when: flapping}
  - {text: "{member} is cut off from {cut-from}", when: absent and not resolved}
  - {text: "{member} was cut off from {cut-from} for {away}", when: absent}
  - {text: "{member} is cut off from all other members", when: isolated and member and absent and not resolved}
  - {text: "{member} was cut off from all other members for {away}", when: isolated and member and absent}
  - {text: "{witnesses} reaches no other member: it is cut off, or all are down", when: isolated and not member and lone and not resolved}
  - {text: "Members cannot reach each other", when: isolated and not member}
  - {text: "{affected} were stopped and have not come back", when: state == "stopped" and absent and not resolved}
  - {text: "{member} was stopped and has not come back", when: state == "stopped" and absent and not resolved}
  - {text: "{affected} were unreachable, and the cluster had no leader for {leaderless}", when: resolved and leaderless > 5s}
  - {text: "{member} was unreachable, and the cluster had no leader for {leaderless}", when: resolved and leaderless > 5s}
  - {text: "{affected} were unreachable for about {away}", when: resolved and away >= 1s}
  - {text: "{member} was unreachable for {away}", when: resolved and away >= 1s}
  - {text: "{affected} are down: their peer ports refuse connections", when: state == "down" and refused and not resolved}
  - {text: "{affected} are down", when: state == "down" and not resolved}
  - {text: "{member} is down: its peer port refuses connections", when: state == "down" and refused and not resolved}
  - {text: "{member} has been down for {away}", when: state == "down" and not (timeout or resolved) and away >= 1s}
  - {text: "{member} was unreachable, and the log does not show its return", when: state == "unknown" and absent and not resolved}
  - {text: "{witnesses} cannot reach {member}", when: absent and not resolved}
  - {text: "The other members cannot reach {member}", when: absent and not resolved}
  - "A connection to {member} was lost"
listed_as: A member is down, or is cut off from the other members
severity:
  error: not resolved and absent and (not planned or away > 10s)
  # To its peers, a member that is restarted in good order is refused for a while, like one that was killed.
  warning: >-
    flapping or away >= 10m
    or (absent and not planned and (timeout or failing >= 2 or restarted or away >= 2m))
    or (dropped >= 20 and not planned and not resolved and state != "removed")
  info: otherwise
subject: [remote-peer-id, peer-id, remote-member-id, id]
match:
  - text: &attempts
      - prober detected unhealthy status
      - health check for peer {id} could not connect
      - health check for peer {id} failed
      - the connection to peer {id} is unhealthy
      - failed to reach the peer URL
      - failed to reach the peerURL({_}) of member {id}
      - failed to get version
      - cannot get the version of member {id}
    from: [etcd, text]
    with: &refusals [connection refused, actively refused]
    when: phase != "stopping"
    stale: 6s
    shows: absence
    as: refused
  - text: *attempts
    from: [etcd, text]
    with: &timeouts [timeout, timed out, deadline exceeded, no route to host, unreachable, host is down]
    when: phase != "stopping"
    stale: 6s
    mutual: true
    shows: silence
    as: timeout
  # A peer that sends a TLS alert was reached.
  - text: *attempts
    from: [etcd, text]
    without: "remote error: tls: "
    when: phase != "stopping"
    stale: 6s
    mutual: true
    shows: silence
    as: failing
  - text:
      - &inactive peer became inactive
      - &inactive-id "peer {id} became inactive"
      - &inactive-old "the connection with {id} became inactive"
      - &lost lost TCP streaming connection with remote peer
      - &lost-id "lost the TCP streaming connection with peer {id}"
      - &dial "failed to dial {id} on stream"
      - &read "failed to read {id} on stream"
      - &write "failed to write {id} on"
      - &beat "failed to heartbeat {id} on stream"
    from: [etcd, text]
    with: *timeouts
    when: phase != "stopping"
    mutual: true
    shows: silence
    as: timeout
  - text: [*inactive, *inactive-id, *inactive-old, *lost, *lost-id, *dial, *read, *write, *beat]
    from: [etcd, text]
    with: *refusals
    when: phase != "stopping"
    shows: absence
    as: refused
  - text: [*inactive, *inactive-id, *inactive-old]
    from: [etcd, text]
    with: [unexpected EOF, connection reset, "(EOF)", failed to find local node]
    when: phase != "stopping"
    shows: disconnect
    as: died
  - text: [*inactive, *inactive-id, *inactive-old]
    from: [etcd, text]
    without: &own-doing [context canceled, request canceled, permanently removed, "remote error: tls: "]
    when: phase != "stopping"
    mutual: true
    shows: disconnect
    as: dropped
  # One of a peer's two streams is often lost and dialled again at once, with no word of it.
  - text: [*lost, *lost-id, *dial, *read, *write, *beat]
    from: [etcd, text]
    with: [unexpected EOF, connection reset]
    when: phase != "stopping"
    as: died
  - text: [*lost, *lost-id, *dial, *read, *write, *beat]
    from: [etcd, text]
    without: *own-doing
    when: phase != "stopping"
    mutual: true
    as: dropped
  - text: sending buffer is full
    when: remote-peer-active == false
    mutual: true
    shows: silence
    as: failing
  # Any other words for a failed call to a peer, as in etcd 2.
  - text: "dial tcp {address}: {_}connection refused"
    with: /raft
    from: [etcd]
    when: phase != "stopping"
    subject: address
    fallback: true
    shows: absence
    as: refused
until:
  - text: [peer became active, "peer {id} became active", "the connection with {id} became active"]
    subject: [peer-id, id]
  - text: [removed member, "removed member {id} from cluster", removed remote peer]
    without: [from removed member, skipped removing]
    subject: [removed-remote-peer-id, id]
  - {text: "raft.node: {_} elected leader", when: phase != "starting"}
quiet: 45s  # the prober may wait 30 s before it first complains
causes:
  - quorum-lost
  - leader-churn
  - reconfig-rejected
  - learner-not-in-sync
  - too-many-learners
  - slow-network
  - snapshot-transfer-failed
  - readindex-slow
  - request-timeouts
  - slow-requests
  - publish-timeout
  - health-check-failed
  - endpoint-unreachable
why:
  - {text: "{member} comes back each time, and then is lost again. Its process is killed or crashes, or its network fails from time to time.", when: flapping}
  - {text: 'Connections to the peer port were refused for a time. That means that etcd was not running there.', when: refused and resolved}
  - {text: 'The machines of {affected} answer, but nothing listens on the peer port. "Connection refused" means that etcd is not running there.', when: refused}
  - {text: 'The machine of {member} answers, but nothing listens on the peer port. "Connection refused" means that etcd is not running there, or listens on another address.', when: refused}
  - "Packets from {member} to {cut-from} are lost, or the answers are. Look at the firewalls and routes between these machines."
  - {text: "Packets between {member} and the other members are lost, in both directions. The cause is a network partition, a firewall or a frozen process.", when: isolated and member}
  - {text: "Calls to the other members get no answer. The cause is a network partition, a firewall, or machines that are down or frozen.", when: isolated}
  - {text: "Connections to {member} time out. A firewall blocks them, or its machine is down or frozen.", when: timeout}
  - >-
    Other members could not connect to {member}. A timeout means that its machine is down or frozen, or that a firewall
    blocks it. "Connection refused" means that etcd is not running there.
unknown:
  - {text: "One log cannot show whether this member lost the network, or all the others did. Add the logs of the other members.", when: isolated and lone}
  - {text: "The logs of the other members do not show why {member} is unreachable. Look at its own log, and at that of its service or pod.", when: not isolated and not resolved}
docs: https://etcd.io/docs/v3.6/op-guide/failures/
fix:
  - procedure: check-status
  - procedure: get-missing-log
  - do: >-
      Check that the peer port of {member} is open in both directions. Check that its advertised peer URL is still
      correct.
    kind: check
    when: not refused
  - procedure: start-member
    when: >-
      (refused or died) and not (flapping or unseen-learner) and quorum != "lost"
      and not (quorum == "unknown" and leaderless > 5s)
  # A learner that never starts blocks every other join.
  - {procedure: check-members, when: unseen-learner and quorum != "lost"}
  - {procedure: start-member, when: unseen-learner and quorum != "lost", branch: the learner is still meant to join}
  - procedure: drop-stale-entry
    when: unseen-learner and quorum != "lost" and not resolved
    branch: an entry's process is permanently lost or will never start
  - {procedure: restore-quorum, when: quorum == "lost" or (quorum == "unknown" and (isolated or leaderless > 5s))}
  - procedure: verify
examples:
  - fires: '{"level":"warn","ts":"2026-02-03T08:00:00Z","caller":"rafthttp/probing_status.go:68","msg":"prober detected unhealthy status","remote-peer-id":"7d3a91c0b2e4f865","error":"dial tcp 10.0.0.3:2380: connect: connection refused"}'
    severity: error
    member: 7d3a91c0b2e4f865
  - fires: |
      2026-02-03 08:00:00.000000 W | rafthttp: lost the TCP streaming connection with peer 7d3a91c0b2e4f865 (stream Message reader)
      2026-02-03 08:00:05.000000 W | rafthttp: health check for peer 7d3a91c0b2e4f865 could not connect: dial tcp 10.0.0.3:2380: connect: connection refused
      2026-02-03 08:00:08.000000 I | rafthttp: peer 7d3a91c0b2e4f865 became active
      2026-02-03 08:00:10.000000 W | rafthttp: health check for peer 7d3a91c0b2e4f865 could not connect: dial tcp 10.0.0.3:2380: connect: connection refused
    severity: info
    resolved: true
  - fires: |
      raft2026/02/03 08:00:00 INFO: 7d3a91c0b2e4f865 is starting a new election at term 4
      2026-02-03 08:00:05.000000 W | rafthttp: health check for peer 1111aaaa2222bbbb could not connect: dial tcp 10.0.0.1:2380: i/o timeout
      2026-02-03 08:00:05.100000 W | rafthttp: health check for peer 3333cccc4444dddd could not connect: dial tcp 10.0.0.2:2380: i/o timeout
    member: null
  - silent: '2026-02-03 08:00:00.000000 E | rafthttp: failed to read 7d3a91c0b2e4f865 on stream Message (context canceled)'
  - silent: "2026-02-03 08:00:00.000000 W | rafthttp: health check for peer 7d3a91c0b2e4f865 could not connect: remote error: tls: bad certificate"
  - fires: |
      {"level":"warn","ts":"2026-02-03T08:00:00.000Z","caller":"rafthttp/probing_status.go:69","msg":"prober detected unhealthy status","remote-peer-id":"7d3a91c0b2e4f865","error":"dial tcp 10.0.0.13:2380: connect: no route to host"}
      {"level":"warn","ts":"2026-02-03T08:00:03.000Z","caller":"etcdserver/cluster_util.go:297","msg":"failed to reach the peer URL","address":"https://10.0.0.13:2380/version","remote-member-id":"7d3a91c0b2e4f865","error":"Get \"https://10.0.0.13:2380/version\": dial tcp 10.0.0.13:2380: connect: network is unreachable"}
      {"level":"warn","ts":"2026-02-03T08:00:06.000Z","caller":"etcdserver/cluster_util.go:160","msg":"failed to get version","remote-member-id":"7d3a91c0b2e4f865","error":"Get \"https://10.0.0.13:2380/version\": context deadline exceeded"}
    member: 7d3a91c0b2e4f865
    severity: error
  - fires: |
      2026-02-03 08:00:00.000000 W | etcdserver: failed to reach the peerURL(https://10.0.0.13:2380) of member 7d3a91c0b2e4f865 (dial tcp 10.0.0.13:2380: connect: connection timed out)
      2026-02-03 08:00:03.000000 W | etcdserver: cannot get the version of member 7d3a91c0b2e4f865 (dial tcp 10.0.0.13:2380: connect: host is down)
      2026-02-03 08:00:06.000000 W | rafthttp: health check for peer 7d3a91c0b2e4f865 could not connect: dial tcp 10.0.0.13:2380: connectex: No connection could be made because the target machine actively refused it.
    member: 7d3a91c0b2e4f865
    severity: error
  # etcd 3.0 and 2.3
  - fires: |
      2026-02-03 08:00:00.000000 W | rafthttp: health check for peer 7d3a91c0b2e4f865 failed
      2026-02-03 08:00:03.000000 W | rafthttp: the connection to peer 7d3a91c0b2e4f865 is unhealthy
      2026-02-03 08:00:06.000000 I | rafthttp: the connection with 7d3a91c0b2e4f865 became inactive
    member: 7d3a91c0b2e4f865
  - fires: |
      {"level":"warn","ts":"2026-02-03T08:00:00.000Z","caller":"rafthttp/stream.go:195","msg":"lost TCP streaming connection with remote peer","remote-peer-id":"7d3a91c0b2e4f865","error":"unexpected EOF"}
      {"level":"warn","ts":"2026-02-03T08:00:03.000Z","caller":"rafthttp/stream.go:195","msg":"lost TCP streaming connection with remote peer","remote-peer-id":"7d3a91c0b2e4f865","error":"read tcp 10.0.0.11:41022->10.0.0.13:2380: read: connection reset by peer"}
      {"level":"warn","ts":"2026-02-03T08:00:06.000Z","caller":"rafthttp/peer_status.go:66","msg":"peer became inactive (message send to peer failed)","peer-id":"7d3a91c0b2e4f865","error":"failed to dial 7d3a91c0b2e4f865 on stream Message (dial tcp 10.0.0.13:2380: connect: connection refused)"}
    member: 7d3a91c0b2e4f865
    severity: error
  - fires: |
      2026-02-03 08:00:00.000000 E | rafthttp: failed to read 7d3a91c0b2e4f865 on stream MsgApp v2 (read tcp 10.0.0.11:41022->10.0.0.13:2380: i/o timeout)
      2026-02-03 08:00:03.000000 I | rafthttp: peer 7d3a91c0b2e4f865 became inactive (message send to peer failed)
      2026-02-03 08:00:06.000000 E | rafthttp: failed to write 7d3a91c0b2e4f865 on pipeline (dial tcp 10.0.0.13:2380: i/o timeout)
    member: 7d3a91c0b2e4f865
    severity: error
  - fires: '{"level":"warn","ts":"2026-02-03T08:00:00.000Z","caller":"rafthttp/peer.go:255","msg":"dropped internal Raft message since sending buffer is full","message-type":"MsgHeartbeat","remote-peer-id":"7d3a91c0b2e4f865","remote-peer-active":false}'
    member: 7d3a91c0b2e4f865
  - silent: |
      {"level":"warn","ts":"2026-02-03T08:00:00.000Z","caller":"rafthttp/stream.go:195","msg":"lost TCP streaming connection with remote peer","remote-peer-id":"7d3a91c0b2e4f865","error":"net/http: request canceled"}
      {"level":"warn","ts":"2026-02-03T08:00:03.000Z","caller":"rafthttp/peer_status.go:66","msg":"peer became inactive (message send to peer failed)","peer-id":"7d3a91c0b2e4f865","error":"failed to dial 7d3a91c0b2e4f865 on stream Message (remote error: tls: bad certificate)"}
      {"level":"warn","ts":"2026-02-03T08:00:06.000Z","caller":"rafthttp/peer_status.go:66","msg":"peer became inactive (message send to peer failed)","peer-id":"7d3a91c0b2e4f865","error":"failed to dial 7d3a91c0b2e4f865 on stream Message (the member has been permanently removed from the cluster)"}
  - fires: |
      {"level":"warn","ts":"2026-02-03T08:00:00.000Z","caller":"rafthttp/probing_status.go:69","msg":"prober detected unhealthy status","remote-peer-id":"7d3a91c0b2e4f865","error":"dial tcp 10.0.0.13:2380: i/o timeout"}
      {"level":"info","ts":"2026-02-03T08:00:03.000Z","caller":"rafthttp/peer_status.go:53","msg":"peer became active","peer-id":"7d3a91c0b2e4f865"}
    resolved: true
  - fires: |
      2026-02-03 08:00:00.000000 W | rafthttp: the connection to peer 7d3a91c0b2e4f865 is unhealthy
      2026-02-03 08:00:03.000000 I | rafthttp: the connection with 7d3a91c0b2e4f865 became active
    resolved: true
  - fires: |
      {"level":"warn","ts":"2026-02-03T08:00:00.000Z","caller":"rafthttp/probing_status.go:69","msg":"prober detected unhealthy status","remote-peer-id":"7d3a91c0b2e4f865","error":"dial tcp 10.0.0.13:2380: i/o timeout"}
      {"level":"info","ts":"2026-02-03T08:00:03.000Z","caller":"membership/cluster.go:474","msg":"removed member","cluster-id":"c41d09e7f3a2b658","removed-remote-peer-id":"7d3a91c0b2e4f865"}
      {"level":"info","ts":"2026-02-03T08:00:06.000Z","caller":"rafthttp/transport.go:356","msg":"removed remote peer","removed-remote-peer-id":"7d3a91c0b2e4f865"}
    resolved: true
  - fires: |
      2026-02-03 08:00:00.000000 W | rafthttp: health check for peer 7d3a91c0b2e4f865 could not connect: dial tcp 10.0.0.13:2380: i/o timeout
      2026-02-03 08:00:03.000000 I | etcdserver/membership: removed member 7d3a91c0b2e4f865 from cluster c41d09e7f3a2b658
    resolved: true
  - fires: |
      {"level":"warn","ts":"2026-02-03T08:00:00.000Z","caller":"rafthttp/probing_status.go:69","msg":"prober detected unhealthy status","remote-peer-id":"7d3a91c0b2e4f865","error":"dial tcp 10.0.0.13:2380: i/o timeout"}
      {"level":"warn","ts":"2026-02-03T08:00:03.000Z","caller":"membership/cluster.go:483","msg":"skipped removing already removed member","cluster-id":"c41d09e7f3a2b658","removed-remote-peer-id":"7d3a91c0b2e4f865"}
    resolved: false
  # A log viewer's view, with no fields.
  - fires: |
      prober detected unhealthy status
      rejected Raft message from removed member
    resolved: false
  # The writer was the one cut off, and it has a leader again.
  - fires: |
      {"level":"warn","ts":"2026-02-03T08:00:00.000Z","caller":"rafthttp/probing_status.go:69","msg":"prober detected unhealthy status","local-member-id":"1111aaaa2222bbbb","remote-peer-id":"7d3a91c0b2e4f865","error":"dial tcp 10.0.0.13:2380: i/o timeout"}
      {"level":"warn","ts":"2026-02-03T08:00:03.000Z","caller":"rafthttp/probing_status.go:69","msg":"prober detected unhealthy status","local-member-id":"1111aaaa2222bbbb","remote-peer-id":"5e8f20c4a61b9d37","error":"dial tcp 10.0.0.12:2380: i/o timeout"}
      {"level":"warn","ts":"2026-02-03T08:00:06.000Z","caller":"rafthttp/probing_status.go:69","msg":"prober detected unhealthy status","local-member-id":"1111aaaa2222bbbb","remote-peer-id":"7d3a91c0b2e4f865","error":"dial tcp 10.0.0.13:2380: i/o timeout"}
      {"level":"warn","ts":"2026-02-03T08:00:09.000Z","caller":"rafthttp/probing_status.go:69","msg":"prober detected unhealthy status","local-member-id":"1111aaaa2222bbbb","remote-peer-id":"5e8f20c4a61b9d37","error":"dial tcp 10.0.0.12:2380: i/o timeout"}
      {"level":"info","ts":"2026-02-03T08:00:12.000Z","caller":"raft/node.go:300","msg":"raft.node: 1111aaaa2222bbbb elected leader 7d3a91c0b2e4f865 at term 6"}
    resolved: true
  - fires: |
      {"level":"warn","ts":"2026-02-03T08:00:00.000Z","caller":"rafthttp/peer_status.go:66","msg":"peer became inactive (message send to peer failed)","peer-id":"7d3a91c0b2e4f865","error":"failed to read 7d3a91c0b2e4f865 on stream Message (EOF)"}
      {"level":"info","ts":"2026-02-03T08:00:25.000Z","caller":"mvcc/index.go:214","msg":"compact tree index","revision":4200}
    severity: error
  - fires: |
      {"level":"warn","ts":"2026-02-03T08:00:00.000Z","caller":"rafthttp/peer_status.go:66","msg":"peer became inactive (message send to peer failed)","peer-id":"7d3a91c0b2e4f865","error":"failed to read 7d3a91c0b2e4f865 on stream Message (unexpected EOF)"}
      {"level":"info","ts":"2026-02-03T08:00:25.000Z","caller":"mvcc/index.go:214","msg":"compact tree index","revision":4200}
    severity: error
  - fires: |
      {"level":"warn","ts":"2026-02-03T08:00:00.000Z","caller":"rafthttp/peer_status.go:66","msg":"peer became inactive (message send to peer failed)","peer-id":"7d3a91c0b2e4f865","error":"failed to dial 7d3a91c0b2e4f865 on stream Message (peer 7d3a91c0b2e4f865 failed to find local node 1111aaaa2222bbbb)"}
      {"level":"info","ts":"2026-02-03T08:00:25.000Z","caller":"mvcc/index.go:214","msg":"compact tree index","revision":4200}
    severity: error
  - fires: |
      2026-02-03 08:00:00.000000 E | rafthttp: failed to heartbeat 7d3a91c0b2e4f865 on stream Message (write tcp 10.0.0.1:2380->10.0.0.3:40100: i/o timeout)
  - fires: |
      2016/01/05 10:00:00 rafthttp: roundtripping error: http://n3:2380/raft/stream/message/1a2b: dial tcp 10.0.0.3:2380: connection refused
      2016/01/05 10:00:01 rafthttp: roundtripping error: http://n3:2380/raft/stream/msgapp/1a2b: dial tcp 10.0.0.3:2380: connection refused
    severity: error
