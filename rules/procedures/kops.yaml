# etcd-manager owns the membership, the settings and the certificates. Each node has a main and an events cluster.
platform: kops
title: kOps
traits: [fixed-addresses, replaces-in-one-go, own-restore]
detect:
  signs: [/rootfs/mnt/, etcd-manager, etcd-clients-ca, .etcd-main., .etcd-events.internal, etcdClusterPeerInfo, quarantined_client_urls, "peer{id:"]

values:
  data-dir: [{text: "{data-dir}", part: '(?:/rootfs)?(/.+)'}]

snippets:
  node-kind: control-plane node
  etcd-cluster: [{text: events, when: name contains "events" or healthy-endpoint contains ":4002"}, main]
  log-file: [{text: /var/log/etcd-events.log, when: name contains "events" or healthy-endpoint contains ":4002"}, /var/log/etcd.log]
  etcdctl-program: etcdctl {tls-flags}
  api-server-dir: /srv/kubernetes/kube-apiserver
  tls-flags: --cacert={api-server-dir}/etcd-ca.crt --cert={api-server-dir}/etcd-client.crt --key={api-server-dir}/etcd-client.key
  config-place: the cluster's spec ("kops edit cluster"), under etcdClusters
  etcd-manager-ctl: etcd-manager-ctl --backup-store={backup-store}
  restart-manager: crictl stop $(crictl ps -q --name '^etcd-manager$' --pod "$(crictl pods -q --state ready --name etcd-manager-{etcd-cluster})")
  # etcd cannot be stopped here and locks its db file, so only a copy can be inspected.
  data-path: "{data-copy}"

notes:
  data-copy: <data-copy> is the data directory in the snapshot of that volume. Mount the snapshot, and run this there.
  etcdctl-program: >-
    Run this as root on {healthy-host}. Download etcdctl with an etcd release. In older kOps releases, the
    certificates are in /etc/kubernetes/pki/kube-apiserver.
  healthy-endpoint: &local >-
    On a healthy node, the main cluster is at https://127.0.0.1:4001. The events cluster is at port 4002.
  healthy-endpoints: *local
  backup-store: <backup-store> is STATE-STORE/CLUSTER/backups/etcd/{etcd-cluster}.
  backup-name: <backup-name> is the newest in that list.

procedures:
  read-log:
    - {do: "On {member}, read the log of etcd-manager and etcd.", run: "tail -n 2000 {log-file}", kind: check, on: member}

  check-certificates:
    - do: On {member}, read the dates of the certificates on etcd's volumes.
      run: find /mnt -name '*.crt' -print -exec openssl x509 -noout -dates -in '{{}}' ';'
      kind: check
      on: member

  edit-config:
    - do: >-
        Make the change in {config-place}, as an ETCD_ variable under manager.env. Apply it with this command. Then
        replace the control-plane nodes one at a time, with "kops rolling-update cluster".
      run: kops update cluster --yes
      action: edit-config

  check-data: []

  stop-member:
    - {do: "etcd-manager starts a stopped etcd again at once. Leave {member} as it is.", action: stop-etcd, on: member}

  start-member:
    - do: >-
        Start the node of {member}, with its etcd volumes attached. etcd-manager then starts etcd. If it does not, read
        this log on that node.
      run: tail -n 200 {log-file}
      effect: start
      action: start-etcd
      on: member

  restart-member:
    - do: On {member}, restart etcd-manager. That also restarts etcd. Finish one node before you restart the next.
      run: "{restart-manager}"
      effect: restart
      action: restart-etcd
      on: member

  renew-certificates:
    - do: etcd-manager renews the certificates when it starts. If your release is older than April 2020, update it first.
      action: renew-certificates
    - procedure: restart-member

  swap-member: &hand-over
    - procedure: mind-other-faults
    - procedure: backup
    - procedure: copy-data
    - procedure: add-member

  readmit-member: *hand-over

  copy-data:
    - do: At your cloud provider, take a snapshot of the {etcd-cluster} etcd volume of {member}. If that fails, stop here.
      kind: backup
      action: copy-data
      on: member

  add-member:
    - do: >-
        Delete the instance of {member} and its {etcd-cluster} etcd volume. Then run this command, which creates new
        ones. Do not add or remove members yourself: etcd-manager does that. A release older than April 2026 may never
        add the new member. In that case, see https://kops.sigs.k8s.io/operations/troubleshoot/
      run: kops update cluster --yes
      erases: the instance of {member} and that volume
      effect: replace
      action: erase-data
      on: member

  remove-stale-entry: &managed
    - do: >-
        Do not add or remove members yourself: etcd-manager does that. On the node where etcd-manager is the leader, its
        log shows what it is waiting for.
      run: tail -n 200 {log-file}
      kind: check

  promote-learner: *managed

  announce-survivor:
    - procedure: announce-backup

  restore-cluster:
    - do: List the backups. etcd-manager takes one every 15 minutes.
      run: "{etcd-manager-ctl} list-backups"
      kind: check
    - do: >-
        At your cloud provider, take a snapshot of every etcd volume that still exists. Only these volumes have the
        writes since that backup.
      kind: backup
      action: copy-data
    - do: Tell etcd-manager to restore that backup.
      run: "{etcd-manager-ctl} restore-backup {backup-name}"
      erases: every write since that backup{and-other-side}
      effect: restore
      action: restore
    - do: On every control-plane node, restart etcd-manager. It then builds a new cluster from the backup.
      run: "{restart-manager}"
      effect: restart
      action: restart-etcd
    - procedure: restart-clients

  restart-clients:
    - do: Wait until the API answers. Then replace all nodes, so that the API servers and the kubelets clear their caches.
      run: kops rolling-update cluster --force --yes
      action: restart-clients

  raise-quota:
    - procedure: raise-quota-centrally

  upgrade:
    - procedure: upgrade-distribution
