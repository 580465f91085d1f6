# RKE2 inherits these, with its own snippets.
platform: k3s
title: k3s
detect:
  signs: [/var/lib/rancher/k3s/, /etc/rancher/k3s/, /v1-k3s/, k3s.service, Starting k3s, {program: k3s}]

values:
  node: [{text: "{name}", part: '(.+?)(?:-[0-9a-f]{8})?'}, "{host}"]
  rancher-dir: {text: "{any-data-dir}", part: '(/.*/server)/db/etcd[^/]*/?'}

snippets:
  distribution: k3s
  server-unit: k3s
  stop-server: systemctl stop k3s
  server-dir: ["{rancher-dir}", "/var/lib/rancher/{distribution}/server"]
  data-path: "{server-dir}/db/etcd"
  etcdctl-program: etcdctl {tls-flags}
  tls-flags: --cacert={server-dir}/tls/etcd/server-ca.crt --cert={server-dir}/tls/etcd/client.crt --key={server-dir}/tls/etcd/client.key
  config-place: /etc/rancher/{distribution}/config.yaml

notes:
  etcdctl-program: Run this as root on a server. k3s does not include etcdctl; take it from an etcd release.
  node: <node> is its name in "kubectl get nodes".
  snapshot: Snapshots are in {server-dir}/db/snapshots.

procedures:
  read-log:
    - do: Read the log of {member}.
      run: journalctl -u {server-unit} --no-pager -n 5000
      kind: check
      on: member

  check-certificates:
    - do: On {member}, see when the certificates expire.
      run: "{distribution} certificate check"
      kind: check
      on: member

  backup:
    - do: On {member}, take a backup. If that fails, try etcdctl's "snapshot save"; do not go on without one.
      run: "{distribution} etcd-snapshot save"
      kind: backup
      action: backup
      on: healthy

  edit-config:
    - do: Make the change in {config-place}. etcd's own flags go under etcd-arg.
      action: edit-config
      on: member

  stop-member:
    - {do: "Stop the server on {member}.", run: "{stop-server}", action: stop-etcd, on: member}

  start-member:
    - {do: "Start the server on {member}.", run: "systemctl start --no-block {server-unit}", action: start-etcd, on: member}

  restart-member:
    - do: Restart the server on {member}. Restart only one at a time.
      run: "{stop-server} && systemctl start --no-block {server-unit}"
      action: restart-etcd
      on: member

  renew-certificates:
    - do: On {member}, renew the certificates. Do one server at a time.
      run: "{stop-server} && {distribution} certificate rotate && systemctl start --no-block {server-unit}"
      action: renew-certificates
      on: member

  # Stopping comes first, because a running server that is removed rejoins by itself, under the steps that follow.
  swap-member: &rejoin
    - procedure: mind-other-faults
    - procedure: backup
    - procedure: stop-member
    - do: From another server, delete the Node of {member}, which removes it from etcd.
      run: kubectl delete node {node}
      erases: the Node object of {member}, with its labels, and its etcd membership
      effect: replace
      action: remove-member
    - procedure: check-members
    - procedure: remove-leftover-entry
      branch: "{member} is still listed"
    - do: On {member}, move the old data aside.
      run: mv {data-path} {data-path}.old-{timestamp}
      erases: the data that {member} starts from; the files are kept as etcd.old-*
      effect: replace
      action: move-data
      on: member
    - do: >-
        On {member}, make sure that {config-place} has the token and a "server" line that names a healthy server,
        and no "cluster-init". Otherwise it starts a new, empty cluster.
      action: configure-join
      on: member
    - procedure: start-member

  readmit-member: *rejoin

  restore-survivor:
    - procedure: stop-member
    - do: On {member}, copy the data, the snapshots and the token. If that fails, stop here.
      run: cp -a {server-dir}/. {server-dir}.copy-{timestamp}
      kind: backup
      action: copy-data
    - {procedure: restore-from-database, when: sound}
    - {procedure: restore-from-database, branch: its data is undamaged, when: not sound}
    - {procedure: restore-from-snapshot, branch: its data is damaged, when: not sound}
    - procedure: start-member

  restore-from-database:
    - do: Make {member} a one-member cluster. Comment out any "server" line in {config-place} first.
      run: "{distribution} server --cluster-reset"
      erases: the old membership, and any write that had not reached {member}
      effect: restore
      action: restore

  restore-from-snapshot:
    - do: Restore the latest snapshot. Comment out any "server" line in {config-place} first.
      run: test -s {snapshot} && {distribution} server --cluster-reset --cluster-reset-restore-path={snapshot}
      erases: every write since that snapshot
      effect: restore
      action: restore

  regrow-cluster:
    - do: On each other server in turn, move the data aside and start it, with a "server" line that names the restored one.
      run: mv {server-dir}/db/etcd {server-dir}/db/etcd.old-{timestamp} && systemctl start {server-unit}
      erases: the data that this server starts from; the files are kept as etcd.old-*
      effect: replace
      action: regrow
