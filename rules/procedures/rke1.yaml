# Docker, with a container named etcd on each node. "rke up" owns its settings and the membership.
platform: rke1
title: RKE1
parent: docker
traits: [fixed-addresses, replaces-in-one-go, own-restore]
detect:
  signs: [/var/lib/rancher/etcd, /etc/kubernetes/ssl/kube-etcd-, Building up etcd plane, Failed to bring up Etcd Plane, started etcd plane, "[etcd] host ["]

values:
  node: [{text: "{name}", part: '(?:etcd-)?(.+)'}, "{host}"]

snippets:
  node-kind: node
  container: etcd
  healthy-container: etcd
  # The container presets the certificates and an endpoint, and etcdctl refuses a flag that shadows a variable.
  etcdctl-program: docker exec etcd env -u ETCDCTL_ENDPOINTS -u ETCDCTL_ENDPOINT etcdctl
  data-path: /var/lib/etcd
  certificate-files: /etc/kubernetes/ssl/kube-etcd-*[^y].pem
  config-place: cluster.yml, under services.etcd.extra_args

notes:
  etcdctl-program: Run this on {healthy-host}. {or-elsewhere}
  container: The container is called etcd on every node.
  data-path: If cluster.yml has a prefix_path, put it before /var/lib/etcd.
  snapshot-name: <snapshot-name> is the name of that file, without .zip.

procedures:
  edit-config:
    - do: >-
        Make the change in {config-place}, and apply it with this command. If Rancher manages the cluster, make the
        change in Rancher instead.
      run: rke up
      action: edit-config

  end-forced-start:
    - procedure: remove-force-by-hand

  start-member:
    - {do: "On {member}, start etcd.", run: docker start etcd, effect: start, action: start-etcd, on: member}

  restart-member:
    - do: >-
        On {member}, restart etcd. Skip this step if you just ran "rke up". Finish one member before you restart the
        next.
      run: docker restart etcd
      effect: restart
      action: restart-etcd
      on: member

  renew-certificates:
    - do: Keep a copy of cluster.rkestate, and renew all certificates. They all expire on the same day.
      run: cp -p cluster.rkestate cluster.rkestate.old-{timestamp} && rke cert rotate
      action: renew-certificates

  swap-member: &reconcile
    - procedure: mind-other-faults
    - procedure: backup
    - procedure: stop-member
    - procedure: copy-data
    - do: >-
        In cluster.yml, remove the etcd role from {node}. If it has no other role, remove the whole node. Then apply the
        change.
      run: rke up
      erases: the membership of {member}, and /var/lib/etcd on its node
      effect: replace
      action: remove-member
      on: member
    - procedure: check-members
    - procedure: remove-leftover-entry
      branch: "{member} is still listed"
    - procedure: add-member

  readmit-member: *reconcile

  add-member:
    - do: >-
        Check that /var/lib/etcd is empty on {node}. In cluster.yml, give {node} the etcd role again. Then apply the
        change.
      run: rke up
      effect: replace
      action: add-member

  restore-cluster:
    - do: On each etcd node that still exists, list its snapshots.
      run: ls -lt /opt/rke/etcd-snapshots
      kind: check
    - do: On each of these nodes, stop etcd and copy its data, because the restore deletes it. If that fails, stop here.
      run: docker stop etcd && cp -a {data-path}/. {data-path}.copy-{timestamp}
      kind: backup
      action: copy-data
    - do: On each of these nodes, note the revision of the db file.
      run: "{etcdutl} snapshot status {data-path}/member/snap/db -w table"
      kind: check
      action: check-database
    - do: Take the db file with the highest revision{on-one-side}. Turn it into a snapshot, by adding its checksum.
      run: "{seal-database}"
      kind: backup
      branch: a db file can be read, and is newer than the snapshots
    - do: >-
        Remove the lost nodes from cluster.yml. Copy the snapshot to /opt/rke/etcd-snapshots on each etcd node. Then
        restore it.
      run: rke etcd snapshot-restore --name {snapshot-name}
      erases: /var/lib/etcd on every etcd node, and every write that the snapshot lacks{and-other-side}
      effect: restore
      action: restore

  restart-clients:
    - do: On every control-plane node, one at a time, restart the Kubernetes containers to clear their caches.
      run: docker restart kube-apiserver kube-controller-manager kube-scheduler kubelet
      action: restart-clients

  raise-quota:
    - procedure: raise-quota-centrally

  upgrade:
    - procedure: upgrade-distribution
