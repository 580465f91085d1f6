title:
  - {text: "k3s or RKE2 cannot start: its token is not the one that etcd's data was made with", when: token}
  - "k3s or RKE2 cannot start: its key files are newer than their copies in etcd"
severity: critical
match:
  - text: bootstrap data already found and encrypted with different token
    from: &anyone [etcd, client, supervisor, text, other]
    as: token
  - text: newer than datastore and could cause
    from: *anyone
until:
  - {text: [k3s is up and running, rke2 is up and running], from: *anyone}
causes: [crash-loop, endpoint-unreachable, request-timeouts]
why:
  - text: >-
      The cluster's CA keys are kept in etcd, encrypted with the server token. This server has another token, so it
      cannot read them. That often happens when a snapshot is restored on a new machine. It is no sign of damage.
    when: token
  - >-
    The cluster's CA keys and passwords are kept in etcd and copied to each server's disk. The files that the message
    lists were changed on disk, often by a fresh install before a restore. It is no sign of damage.
docs: https://docs.k3s.io/datastore/backup-restore
fix:
  - do: >-
      Find the original token. It is in the file server/token under the data folder of a server of the old cluster, or
      of its backup.
    kind: check
    when: token
  - do: Start the server with that token, on its command line or in config.yaml. If you were restoring, restore again with it.
    when: token
  - do: Move the listed files to another folder and keep them. Start the server again; it writes them anew from etcd.
    when: not token
  - procedure: verify
examples:
  - fires: |
      panic: bootstrap data already found and encrypted with different token

      goroutine 7 [running]:
      github.com/k3s-io/k3s/pkg/cluster.(*Cluster).Start.func1()
  - fires: |
      time="2026-01-05T10:00:00Z" level=fatal msg="/data/server/cred/passwd newer than datastore and could cause a cluster outage"
      time="2026-01-05T10:02:00Z" level=info msg="k3s is up and running"
      time="2026-01-05T10:02:01Z" level=info msg="rke2 is up and running"
    resolved: true
  - silent: 'time="2026-01-05T10:00:00Z" level=warning msg="bootstrap key already exists"'
