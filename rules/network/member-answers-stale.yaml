title: "A member answered Patroni from term {term}, although the cluster had reached term {known-term}"
severity:
  error: count >= 5 and not resolved
  warning: not resolved or count >= 5
  info: otherwise
symptom: true
subject: cluster
match:
  - Connected to Etcd node with term {term}. Old known term {known-term}
until:
  - {text: "no action. ", from: [client, supervisor, text, other]}
quiet: 5m
causes: [endpoint-unreachable]
why: >-
  The term rises with every election. A member with a lower term has missed one, so it is cut off from the others and its
  data may be old. Patroni does not trust it, and tries another member. Once, during an election, that is normal.
docs: https://etcd.io/docs/v3.6/op-guide/failures/
fix:
  - procedure: check-status
  - do: If one member stays at a lower term, mend its connection to the others on TCP port 2380.
  - do: If all members have the same term, restart Patroni, which then forgets the old one. Pause it first, so that it does not fail over.
  - procedure: verify
examples:
  - fires: "2026-01-05 10:00:00,120 WARNING: Connected to Etcd node with term 6. Old known term 7. Switching to another node."
    severity: warning
  - fires: |
      2026-01-05 10:00:00,120 WARNING: Connected to Etcd node with term 6. Old known term 7. Switching to another node.
      2026-01-05 10:00:00,300 INFO: no action. I am (db1), the leader with the lock
    severity: info
    resolved: true
  - silent: "2026-01-05 10:00:00,120 INFO: Selected new etcd server http://10.0.0.1:2379"
