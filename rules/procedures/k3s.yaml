# RKE2 inherits these, with its own snippets.
platform: k3s
title: k3s
traits: [fixed-addresses, replaces-in-one-go, stops-before-removal, local-start]
programs: [k3s]
detect:
  signs: [/var/lib/rancher/k3s/, /etc/rancher/k3s/, /v1-k3s/, k3s.service, Starting k3s, {program: k3s}]

values:
  node: [{text: "{name}", part: '(.+?)(?:-[0-9a-f]{8})?'}, "{host}"]
  rancher-dir: {text: "{any-data-dir}", part: '(/.*/server)/db/etcd[^/]*/?'}
  own-data-dir: {text: "{rancher-dir}", part: '(?!/var/lib/rancher/(?:k3s|rke2)/server$)(.+)/server'}

snippets:
  node-kind: server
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
  restore-sealed: '{reset} --etcd-s3=false --cluster-reset-restore-path="$snapshot"'
  use-snapshot: run the reset command with --etcd-s3=false, and with its path as --cluster-reset-restore-path
  # systemctl waits until the server is ready. That keeps restarts apart, but never ends without a quorum.
  no-block:
    - {text: --no-block, when: quorum != "survives"}
  start-etcd: systemctl start --no-block {server-unit}
  drop-ins: /etc/rancher/{distribution}/config.yaml.d
  # The unit, its environment and the configuration files, without their comments.
  read-settings: >-
    settings=$( { systemctl cat {server-unit}; cat /etc/systemd/system/{server-unit}.service.env /etc/default/{server-unit}
    /etc/rancher/{distribution}/config.yaml {drop-ins}/*.y*ml 2>/dev/null; } | grep -v '^\s*#')
  will-join: >-
    {read-settings}; echo "$settings" | grep -qE '^server: *\S|--server|(K3S|RKE2)_URL='
    && ! echo "$settings" | grep -iE 'cluster.init' | grep -qv false
    || { echo 'Set "server" and remove "cluster-init" first, or this server starts a new cluster.' >&2; false; }

notes:
  etcdctl-program: Run this as root on {healthy-host}. k3s has no etcdctl, so download it with an etcd release.
  node: <node> is its name in "kubectl get nodes".
  snapshot: Snapshots are in {server-dir}/db/snapshots. If yours is only in S3, download it first.
  reset: >-
    First comment out the "server" line in config.yaml, if there is one. Add the options of the unit to this command,
    except --server.
  etcdutl: Download {etcdutl} with the etcd release of your version.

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
    - do: On {member}, take a backup. If that fails, try "etcdctl snapshot save". If that also fails, stop here.
      run: "{distribution} etcd-snapshot save {data-dir-flag}"
      kind: backup
      action: backup
      on: healthy

  edit-config:
    - do: On {member}, make the change in {config-place}. Put etcd's flags under etcd-arg.
      action: edit-config
      on: member

  stop-member:
    - {do: "On {member}, stop the server.", run: "{stop-server}", action: stop-etcd, on: member}

  start-member:
    - {do: "On {member}, start the server.", run: "{start-etcd}", effect: start, action: start-etcd, on: member}

  restart-member:
    - do: On {member}, restart the server. Finish one server before you restart the next.
      run: systemctl restart {no-block} {server-unit}
      effect: restart
      action: restart-etcd
      on: member

  renew-certificates:
    - do: On {member}, renew the certificates. Finish one server before you begin the next.
      run: systemctl stop {server-unit} && {distribution} certificate rotate {data-dir-flag} && systemctl start {no-block} {server-unit}
      effect: restart
      action: renew-certificates
      on: member

  # Stopping comes first, because a running server that is removed rejoins by itself, under the steps that follow.
  swap-member: &rejoin
    - procedure: mind-other-faults
    - procedure: backup
    - procedure: stop-member
    - do: On {healthy-host}, delete the Node of {member}. That also removes it from etcd.
      run: kubectl delete node {node}
      erases: the Node object of {member}, with its labels, and its etcd membership
      effect: replace
      action: remove-member
    - procedure: check-members
    - procedure: remove-leftover-entry
      branch: "{member} is still listed"
    - {procedure: compare-with-cluster, when: removed or no-row or (cluster-id and not same-cluster)}
    - do: On {member}, rename the old data directory.
      run: mv {data-path} {data-path}.old-{timestamp}
      erases: the old data of {member}. Nothing is deleted. The files move to etcd.old-*
      effect: replace
      action: move-data
      on: member
    - do: >-
        On {member}, check {config-place}. It must have the token, and a "server" line with the address of a healthy
        server. It must not have "cluster-init". Otherwise {member} starts a new, empty cluster. If this check fails,
        stop here.
      run: "{will-join}"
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

  copy-data:
    - do: On {member}, copy the data, the snapshots and the token. If that fails, stop here.
      run: cp -a {server-dir}/. {server-dir}.copy-{timestamp}
      kind: backup
      action: copy-data
      on: member

  restore-survivor:
    - procedure: name-survivor
    - {procedure: copy-data, when: not irreplaceable}
    - {procedure: restore-from-database, when: sound and newest}
    - {procedure: restore-from-newest, when: not (sound and newest) and not (side-open or chosen)}
    - {procedure: drop-raft-log, when: side-open or chosen}
    - procedure: start-member

  # A plain reset is itself a forced start, and would keep the WAL.
  drop-raft-log:
    - do: On {member}, turn a copy of its db file into a snapshot by adding its checksum. Then restore that.
      run: db={data-path}/member/snap/db && {seal} && {restore-sealed}
      erases: &behind >-
        the old membership, and any write that had not reached this file, as in the last moment before a
        crash{or-since-snapshot}{and-other-side}
      effect: restore
      action: restore
      on: member

  # A reset reads the WAL. Any other db file goes in as a snapshot.
  restore-from-newest:
    - {procedure: restore-from-database, branch: "the data of {member} is undamaged and the newest"}
    - {procedure: restore-from-other-database, branch: "the newest db file has a damaged WAL, or is on another server"}
    - {procedure: restore-from-snapshot, branch: a snapshot is newer than any db file that can be read}

  restore-from-database:
    - do: On {member}, reset etcd to a cluster of one member.
      run: "{reset}"
      erases: the old membership, and any write that had not reached {member}, or that it took in the last moment before a crash{and-other-side}
      effect: restore
      action: restore

  restore-from-other-database:
    - do: On {member}, take a copy of that db file. Turn it into a snapshot by adding its checksum. Then restore it.
      run: "{seal-database} && {restore-sealed}"
      erases: *behind
      effect: restore
      action: restore

  restore-from-snapshot:
    - do: >-
        On {member}, restore the latest snapshot. If this is a new machine, add --token with the token of the old
        server.
      run: test -s {snapshot} && {reset} --etcd-s3=false --cluster-reset-restore-path={snapshot}
      erases: every write since that snapshot
      effect: restore
      action: restore

  regrow-cluster:
    - do: >-
        On {member}, check the configuration first. Its "server" line must name the restored server, and it must not
        have "cluster-init". Then rename the old data directory and start the server. Finish one server before you begin
        the next.
      run: "{will-join} && mv {server-dir}/db/etcd {server-dir}/db/etcd.old-{timestamp} && systemctl start {server-unit}"
      erases: the old data of {member}. Nothing is deleted. The files move to etcd.old-*
      effect: replace
      action: regrow
      on: others

  # A key that ends in "+" adds to the list of config.yaml. An option in the unit would replace that list.
  raise-quota:
    - do: On {member}, raise the quota.
      run: >-
        if systemctl cat {server-unit} | grep -qe --etcd-arg; then echo 'The unit sets --etcd-arg, so add the quota there by hand.' >&2;
        false; else mkdir -p {drop-ins} && echo 'etcd-arg+: ["quota-backend-bytes={larger-quota}"]' > {drop-ins}/zz-etcd-quota.yaml; fi
      action: raise-quota
      on: all
    - {procedure: restart-member, on: all}

  upgrade:
    - procedure: upgrade-distribution
