# RKE2 inherits these, with its own snippets.
platform: k3s
title: k3s
detect:
  signs: [/var/lib/rancher/k3s/, /etc/rancher/k3s/, /v1-k3s/, k3s.service, Starting k3s, {program: k3s}]

values:
  node: [{text: "{name}", part: '(.+?)(?:-[0-9a-f]{8})?'}, "{host}"]
  rancher-dir: {text: "{any-data-dir}", part: '(/.*/server)/db/etcd[^/]*/?'}
  own-data-dir: {text: "{rancher-dir}", part: '(?!/var/lib/rancher/(?:k3s|rke2)/server$)(.+)/server'}

snippets:
  distribution: k3s
  server-unit: k3s
  stop-server: systemctl stop k3s
  server-dir: ["{rancher-dir}", "/var/lib/rancher/{distribution}/server"]
  data-path: "{server-dir}/db/etcd"
  etcdctl-program: etcdctl {tls-flags}
  tls-flags: --cacert={server-dir}/tls/etcd/server-ca.crt --cert={server-dir}/tls/etcd/client.crt --key={server-dir}/tls/etcd/client.key
  one-endpoint: ["{healthy-endpoint}", "https://127.0.0.1:2379"]
  config-place: /etc/rancher/{distribution}/config.yaml or the unit ("systemctl cat {server-unit}" shows its options)
  # Options in the unit do not reach a command that is typed by hand.
  data-dir-flag:
    - {text: "--data-dir={own-data-dir}", when: own-data-dir}
  reset: "{distribution} server --cluster-reset {data-dir-flag}"

notes:
  etcdctl-program: Run this as root on a server that works. k3s does not include etcdctl; take it from an etcd release.
  node: <node> is its name in "kubectl get nodes".
  snapshot: Snapshots are in {server-dir}/db/snapshots. Download one that is only in S3.
  reset: Add the options that the unit passes, except --server, and comment out any "server" line in config.yaml first.
  etcdutl: Take {etcdutl} from the release archive of your etcd version.

procedures:
  read-log:
    - do: On {member}, read the log.
      run: journalctl -u {server-unit} --no-pager -n 5000
      kind: check
      on: member

  check-certificates:
    - do: On {member}, see when the certificates expire.
      run: "{distribution} certificate check {data-dir-flag}"
      kind: check
      on: member

  backup:
    - do: On {member}, take a backup. If that fails, try etcdctl's "snapshot save"; do not go on without one.
      run: "{distribution} etcd-snapshot save {data-dir-flag}"
      kind: backup
      action: backup
      on: healthy

  edit-config:
    - do: On {member}, make the change in {config-place}. etcd's own flags go under etcd-arg.
      action: edit-config
      on: member

  stop-member:
    - {do: "Stop the server on {member}.", run: "{stop-server}", action: stop-etcd, on: member}

  start-member:
    - {do: "Start the server on {member}.", run: "systemctl start --no-block {server-unit}", effect: start, action: start-etcd, on: member}

  restart-member:
    - do: Restart the server on {member}. Restart only one at a time.
      run: systemctl restart --no-block {server-unit}
      effect: restart
      action: restart-etcd
      on: member

  renew-certificates:
    - do: On {member}, renew the certificates. Do one server at a time.
      run: systemctl stop {server-unit} && {distribution} certificate rotate {data-dir-flag} && systemctl start --no-block {server-unit}
      effect: restart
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
    - {procedure: compare-with-cluster, when: removed or (cluster-id and not same-cluster)}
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

  # The API server is part of the server's process.
  stop-clients: []
  start-clients: []

  restart-clients:
    - procedure: restart-member
      on: all

  restore-survivor:
    - do: >-
        The survivor is the undamaged server whose db file has the highest revision. If that is not {member}, swap the two
        in the steps below.
      kind: check
      when: member and not alone
    - {do: The survivor is the undamaged server whose db file has the highest revision., kind: check, when: not member}
    - do: On {member}, copy the data, the snapshots and the token. If that fails, stop here.
      run: cp -a {server-dir}/. {server-dir}.copy-{timestamp}
      kind: backup
      action: copy-data
    - {procedure: restore-from-database, when: sound}
    - {procedure: restore-from-database, branch: its data is undamaged, when: not sound}
    - {procedure: restore-from-other-database, branch: "only its WAL is damaged, and its db file is newer than any snapshot", when: not sound}
    - {procedure: restore-from-snapshot, branch: its db file is damaged or older than a snapshot, when: not sound}
    - procedure: start-member

  restore-from-database:
    - do: Make {member} a one-member cluster.
      run: "{reset}"
      erases: the old membership, and any write that had not reached {member}
      effect: restore
      action: restore

  restore-from-other-database:
    - do: On {member}, make a snapshot of the copied db file by appending its checksum, and restore that.
      run: >-
        {seal-database}
        && {reset} --etcd-s3=false --cluster-reset-restore-path="$snapshot"
      erases: the old membership, and any write that had not reached this file, as in the last moment before a crash
      effect: restore
      action: restore

  restore-from-snapshot:
    - do: On {member}, restore the latest snapshot. On a new host, add --token with the old server's token.
      run: test -s {snapshot} && {reset} --etcd-s3=false --cluster-reset-restore-path={snapshot}
      erases: every write since that snapshot
      effect: restore
      action: restore

  regrow-cluster:
    - do: >-
        On {member}, make sure that a "server" line names the restored server and that there is no "cluster-init". Then move
        the data aside and start it. Do one server at a time.
      run: mv {server-dir}/db/etcd {server-dir}/db/etcd.old-{timestamp} && systemctl start {server-unit}
      erases: the data that this server starts from; the files are kept as etcd.old-*
      effect: replace
      action: regrow
      on: others

  upgrade:
    - procedure: upgrade-distribution
