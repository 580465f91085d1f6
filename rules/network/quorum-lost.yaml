title:
  - {text: "The cluster had no leader for {leaderless}", when: resolved and leaderless}
  - {text: "The cluster has lost quorum: it has no leader and accepts no writes", when: quorum == "lost" and not resolved}
  - {text: "An election began, and the log does not show its result", when: count == 1 and campaign and not resolved}
  - {text: "{witnesses} cannot find a leader", when: witnesses and (campaign or deposed or waiting)}
  - {text: "A member has no leader", when: not resolved}
  - "A member had no leader"
listed_as: "The cluster has lost quorum: it has no leader and accepts no writes"
severity:
  critical: not resolved and quorum == "lost" and (campaign or deposed or refusal or span > 30s)
  error: >-
    (not resolved and quorum != "survives" and (campaign >= 3 or deposed or refusal or (waiting >= 3 and span > 10s)))
    or (resolved and not routine and leaderless > 30s and (campaign or deposed))
  warning: >-
    (resolved and not routine and leaderless > 5s and (campaign or deposed or leaderless > 2m))
    or (not resolved and quorum == "unknown" and (campaign >= 2 or (campaign and excerpt and not just-started)))
  info: refusal or deposed or (not resolved and (campaign or waiting >= 3))
subject: cluster
match:
  # A starting member's first election is no news.
  - {text: &election is starting a new election at term, when: phase == "starting", after: *election, as: waiting}
  - {text: "; fast-forwarding ", when: phase == "", as: just-started}
  - {text: *election, when: phase != "starting", as: campaign}
  - {text: stepped down to follower since quorum is not active, as: deposed}
  - text:
      - no leader at term
      - "etcdserver: no leader"
      - raft proposal dropped
      - "/health false; no leader"
      - "/health error; no leader"
      - RAFT NO LEADER
      - "etcd member {_} has no leader"
    when: phase != "stopping"
    as: refusal
  - {measure: standing, when: condition == "leaderless" and quorum != "survives", as: refusal}
until:
  - {measure: standing}
  - "raft.node: {_} elected leader"
  - "raft.node: {_} changed leader"
  - became leader at term
quiet: 2m
causes: [publish-timeout, readindex-slow, request-timeouts, slow-requests, health-check-failed, lease-not-found, reconfig-rejected, join-waiting, endpoint-unreachable, storage-requests-failing]
why:
  - text: >-
      With no leader, all writes and all consistent reads fail. A leader needs {majority} of the {voters} voting members
      (the quorum). The cluster recovers by itself when that many can reach each other.
    when: voters > 1
  - >-
    With no leader, all writes and all consistent reads fail. A leader needs a majority of the voting members (the
    quorum). The cluster recovers by itself when a majority can reach each other.
unknown:
  - text: One log shows only that this member reaches no majority. The others may still have a leader. Add their logs.
    when: quorum == "unknown" and not resolved
docs: https://etcd.io/docs/v3.6/op-guide/failures/
fix:
  - procedure: restore-quorum
  - procedure: verify
examples:
  - fires: |
      raft2026/02/03 08:00:00 INFO: 7d3a91c0b2e4f865 is starting a new election at term 4
      raft2026/02/03 08:00:02 INFO: 7d3a91c0b2e4f865 is starting a new election at term 5
      raft2026/02/03 08:00:04 INFO: 7d3a91c0b2e4f865 is starting a new election at term 6
    severity: error
  - fires: "Error: etcdserver: no leader"
  - fires: "2026-02-03 08:00:00.000000 W | raft: 7d3a91c0b2e4f865 stepped down to follower since quorum is not active"
    severity: error
  - fires: "client: etcd member http://10.0.0.1:2379 has no leader"
    severity: error
  - silent: |
      raft2026/02/03 08:00:00 INFO: 7d3a91c0b2e4f865 is starting a new election at term 4
      raft2026/02/03 08:00:00 INFO: raft.node: 7d3a91c0b2e4f865 elected leader 7d3a91c0b2e4f865 at term 5
  - fires: |
      2026-02-03 08:00:00.000000 I | etcdserver: restarting member 1111aaaa2222bbbb in cluster c41d09e7f3a2b658 at commit index 4200
      raft2026/02/03 08:00:03 INFO: 1111aaaa2222bbbb is starting a new election at term 5
      raft2026/02/03 08:00:06 INFO: 1111aaaa2222bbbb is starting a new election at term 6
      raft2026/02/03 08:00:09 INFO: 1111aaaa2222bbbb is starting a new election at term 7
      raft2026/02/03 08:00:12 INFO: 1111aaaa2222bbbb is starting a new election at term 8
  - fires: |
      raft2026/02/03 08:00:00 INFO: 1111aaaa2222bbbb no leader at term 5; dropping index reading msg
      2026-02-03 08:00:03.000000 W | etcdserver/api/etcdhttp: /health error; no leader (status code 503)
  - fires: |
      {"level":"warn","ts":"2026-02-03T08:00:00.000Z","caller":"etcdhttp/health.go:233","msg":"serving /health false; no leader"}
      {"level":"warn","ts":"2026-02-03T08:00:03.000Z","caller":"etcdhttp/health.go:100","msg":"/health error","output":"{\"health\":\"false\",\"reason\":\"RAFT NO LEADER\"}","status-code":503}
      {"level":"warn","ts":"2026-02-03T08:00:06.000Z","caller":"etcdserver/v3_server.go:1068","msg":"failed to get read index from Raft","error":"raft proposal dropped"}
  - fires: |
      raft2026/02/03 08:00:00 INFO: 1111aaaa2222bbbb no leader at term 5; dropping proposal
      raft2026/02/03 08:00:03 INFO: 1111aaaa2222bbbb became leader at term 6
      raft2026/02/03 08:00:06 INFO: raft.node: 1111aaaa2222bbbb elected leader 1111aaaa2222bbbb at term 6
      raft2026/02/03 08:00:09 INFO: raft.node: 1111aaaa2222bbbb changed leader from 1111aaaa2222bbbb to 7d3a91c0b2e4f865 at term 7
    resolved: true
  - fires: |
      2026-02-03 08:00:00.000000 I | etcdserver: 1111aaaa2222bbbb as single-node; fast-forwarding 9 ticks (election ticks 10)
      raft2026/02/03 08:00:01 INFO: 1111aaaa2222bbbb is starting a new election at term 1
    severity: info
