title:
  - {text: "{member} was added and has never started", when: unstarted}
  - {text: "{member} is down: its client port refuses connections", when: condition == "refused"}
  - {text: "{member} does not answer at {endpoint}, although other members do", when: condition == "silent"}
  - {text: "{member} answers, but cannot serve a read that needs the quorum", when: condition == "stalled"}
  - {text: "{member} has no connection to its peers", when: listed}
  - "A member has no connection to {member}, which is down or was removed"
severity:
  error: (failing or unstarted or listed) and not learner
  warning: otherwise
symptom: true
match:
  - measure: standing
    when: is-member and others-answer and condition != "serving" and condition != "leaderless"
    fallback: true
    as: failing
  - {measure: unstarted, fallback: true, as: unstarted}
  - {measure: lost-peer, fallback: true}
causes: [quorum-lost, endpoint-unreachable, request-timeouts, health-check-failed]
why:
  - text: A member votes from the moment it is added, unless it is a learner. Until it runs, it counts as one that has failed.
    when: unstarted
  - text: Its process runs, but it gets no answer from the leader in time. Its peer traffic is blocked, or a disk is very slow.
    when: condition == "stalled"
  - Its process is stopped, is still starting, or cannot be reached. The cluster has one spare fewer.
details:
  - "It is listed with the peer URL {listed-url}."
  - "etcdctl said: {error}"
unknown:
  - text: Before 3.6, a scrape shows a removed peer and a dead one alike. The member list would tell them apart.
    when: not (failing or unstarted or listed)
  - The state does not show why. The member's own log would.
docs: https://etcd.io/docs/v3.6/op-guide/failures/
fix:
  - procedure: read-log
  - {procedure: check-members, when: not (failing or unstarted or listed)}
  - do: Check that its client and peer ports are open, and that the URLs in the member list are still this member's.
    kind: check
    when: not (condition == "refused")
  - {procedure: start-member, when: condition == "refused" and not unstarted}
  - procedure: verify
examples:
  - fires: |
      $ etcdctl member list
      1111aaaa2222bbbb, started, n1, https://10.0.0.1:2380, https://10.0.0.1:2379, false
      3333cccc4444dddd, started, n2, https://10.0.0.2:2380, https://10.0.0.2:2379, false
      7d3a91c0b2e4f865, started, n3, https://10.0.0.3:2380, https://10.0.0.3:2379, false
      $ etcdctl endpoint health --cluster
      https://10.0.0.1:2379 is healthy: successfully committed proposal: took = 4.1ms
      https://10.0.0.2:2379 is healthy: successfully committed proposal: took = 5.2ms
      https://10.0.0.3:2379 is unhealthy: failed to commit proposal: context deadline exceeded
    member: n3
    severity: error
  - fires: |
      1111aaaa2222bbbb, started, n1, https://10.0.0.1:2380, https://10.0.0.1:2379, false
      7d3a91c0b2e4f865, unstarted, , https://10.0.0.3:2380, , true
    member: 7d3a91c0b2e4f865
    severity: warning
  - fires: |
      etcd_network_active_peers{Local="1111aaaa2222bbbb",Remote="7d3a91c0b2e4f865"} 0
      etcd_server_has_leader 1
    severity: warning
  # When none answers, the fault may be in the endpoints or the certificates that etcdctl was given.
  - silent: |
      https://10.0.0.1:2379 is unhealthy: failed to commit proposal: context deadline exceeded
      https://10.0.0.2:2379 is unhealthy: failed to commit proposal: context deadline exceeded
