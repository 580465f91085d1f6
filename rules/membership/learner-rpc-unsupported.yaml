title: "Clients are talking to a learner, which refuses their requests"
severity:
  error: final or span >= 5m or failing-for >= 5m
  warning: span >= 1m or (reported and not resolved)
  info: otherwise
subject: cluster
match:
  - text: rpc not supported for learner
    with: ["Error: ", error execution phase]
    as: final
  - text: rpc not supported for learner
    with: retrying
  # Talos's table of services says for how long.
  - text: rpc not supported for learner
    with: "{failing-for} ago "
    as: reported
  - text: rpc not supported for learner
    as: reported
until:
  - {text: promote member, when: message == "promote member"}
  - "promote member {_} in cluster"
  - promoted in cluster
  - successfully promoted etcd member
  - The learner was promoted as a voting member
  - "service[etcd](Running): Health check successful"
  - {text: Promoted learner, from: [supervisor, text, other]}
quiet: 10m
causes: [health-check-failed]
why: >-
  A learner answers only status calls and serializable reads.
  That is normal for the moments between its start and its promotion. If it lasts, the member was never promoted.
fix:
  - procedure: promote-learner
  - do: Take it out of the clients' endpoints.
    branch: it is meant to stay a learner
  - procedure: verify
docs: https://etcd.io/docs/v3.6/learning/design-learner/
examples:
  - fires: "Error: etcdserver: rpc not supported for learner"
    severity: error
  - fires: |
      [talos] service[etcd](Running): Health check failed: etcdserver: rpc not supported for learner
      [talos] service[etcd](Running): Health check successful
    severity: info
    resolved: true
  - fires: "cp2   etcd   Running   Fail   21m4s ago   Health check failed: etcdserver: rpc not supported for learner"
    severity: error
  - silent: '{"level":"info","msg":"added member","added-peer-id":"b2","added-peer-is-learner":true}'
