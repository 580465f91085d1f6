# Talos has no shell: everything goes through its API.
platform: talos
title: Talos
detect:
  signs: [/system/secrets/etcd/, "[talos]", "service[etcd](", Containerd(etcd), siderolabs/talos, talos-systems/talos]

snippets:
  ask-talos: talosctl -n {healthy-address}
  list-members: "{ask-talos} etcd members"
  remove-by-id: "{ask-talos} etcd remove-member"
  all-addresses: ["{addresses}", "{healthy-addresses}"]
  nodes-to-reset:
    - {text: "{address}", when: alone}
    - "{control-plane-addresses}"
  reset-flags: --graceful=false --reboot --system-labels-to-wipe
  wipe-flags: "{reset-flags}=EPHEMERAL"
  save-log: talosctl -n {address} logs etcd > etcd-{timestamp}.log
  config-place: the machine configuration, under cluster.etcd

notes:
  save-log: The first command saves the log, which does not outlast a reboot.
  address: &addresses '"talosctl get members" shows the addresses of the nodes.'
  healthy-address: *addresses
  healthy-addresses: *addresses
  control-plane-address: *addresses
  control-plane-addresses: *addresses
  worker-addresses: *addresses

procedures:
  check-status:
    - do: See which members answer, which one leads, and how large their databases are.
      run: talosctl -n {all-addresses} etcd status
      kind: check
      action: check-status

  check-quorum:
    - do: Check the quorum. {majority-answers}, and agree on a leader. If not, {without-majority}.
      run: talosctl -n {healthy-addresses} etcd status
      kind: check
      action: check-quorum

  check-alarms:
    - do: List the alarms. CORRUPT means that the members' data differs, and comes before any other repair.
      run: "{ask-talos} etcd alarm list"
      kind: check
      action: check-alarms

  check-hashes:
    - do: Talos cannot compare hashes. Look for the member that an alarm names, or whose size in use stands out.
      run: talosctl -n {all-addresses} etcd status
      kind: check
      action: check-hashes

  check-certificates:
    - do: Talos issues etcd's certificates itself, so check the clock of {member}.
      run: talosctl -n {address} time
      kind: check
      on: member

  read-log:
    - {do: "Read the log of {member}.", run: "talosctl -n {address} logs etcd", kind: check, on: member}

  backup:
    - do: Take a backup. If that fails, stop here.
      run: "{ask-talos} etcd snapshot {backup-file}"
      kind: backup
      action: backup

  verify:
    - do: Once the nodes are up, verify that every member answers, with the same leader and no errors.
      run: talosctl -n {all-addresses} etcd status
      kind: verify
      action: verify

  edit-config:
    - do: Make the change in {config-place}. It takes effect at the next reboot.
      run: talosctl -n {address} edit machineconfig
      action: edit-config
      on: member

  stop-member:
    - {do: "Talos cannot stop etcd alone. Go on with {member} as it is.", action: stop-etcd, on: member}

  start-member:
    - do: Power {member} on if it is off. If it is on and etcd stays down, reboot it.
      run: "{save-log}; talosctl -n {address} reboot"
      effect: start
      action: start-etcd
      on: member

  restart-member:
    - do: Reboot {member}, as Talos cannot restart etcd alone. Reboot only one node at a time.
      run: "{save-log}; talosctl -n {address} reboot"
      effect: restart
      action: restart-etcd
      on: member

  renew-certificates:
    - do: Reboot {member} once its clock is right. Talos then issues new certificates.
      run: "{save-log}; talosctl -n {address} reboot"
      action: renew-certificates
      on: member

  join-afresh:
    - procedure: copy-data
      when: removed or not same-cluster
    - procedure: check-partition
    - do: Reset {member}, so that it joins afresh.
      run: "{save-log}; talosctl -n {address} reset {wipe-flags}"
      erases: all of /var on {member} (etcd data, images, logs, local volumes)
      branch: &shared ETCD is not listed, or is no partition
      effect: replace
      action: erase-data
      on: member
    - do: Wipe that partition of {member}, so that it joins afresh.
      run: "{save-log}; talosctl -n {address} reset {reset-flags}=ETCD"
      erases: the etcd data of {member}
      branch: &own ETCD is a partition
      effect: replace
      action: erase-data
      on: member

  check-partition:
    - do: See whether etcd has a partition of its own on {member}, which Talos allows from 1.14.
      run: talosctl -n {address} get volumestatus ETCD
      kind: check
      on: member

  add-member:
    - do: Reboot {member}. Talos adds it to the cluster itself.
      run: "{save-log}; talosctl -n {address} reboot"
      effect: replace
      action: add-member
      on: member

  copy-data:
    - do: Copy the data off {member}. If that fails and you have no snapshot, stop here.
      run: talosctl -n {address} cp /var/lib/etcd etcd-copy-{timestamp}
      kind: backup
      action: copy-data
      on: member

  promote-learner:
    - do: Talos promotes a learner once it has caught up. See whether it still is one.
      run: "{ask-talos} etcd members"
      kind: check
      action: check-members

  compact:
    - do: >-
        Talos has no command to compact, and the API server cannot do it while the alarm stands. See how much is in use:
        defragmenting frees only the rest.
      run: talosctl -n {all-addresses} etcd status
      kind: check

  defragment-members:
    - do: Defragment {member}, which serves nothing meanwhile.
      run: talosctl -n {address} etcd defrag
      action: defragment
      on: each
    - do: Do the same on any other control-plane node, one at a time.
      when: not all-known

  disarm-alarms:
    - {do: Clear the alarms., run: "{ask-talos} etcd alarm disarm", action: disarm}

  restore-cluster:
    - do: >-
        Check that no node is of the type "init", which would found an empty cluster once it is wiped. Change such a node to
        "controlplane" first.
      run: talosctl -n {nodes-to-reset} get machinetype
      kind: check
    - do: Try to take a snapshot from {member}. A copy of the files of a running etcd may be inconsistent.
      run: talosctl -n {address} etcd snapshot {backup-file}
      kind: backup
      action: backup
      on: all
    - do: Copy the data off {member}, as far as it answers. All are wiped below.
      run: "{save-log}; talosctl -n {address} cp /var/lib/etcd etcd-copy-{timestamp}"
      kind: backup
      action: copy-data
      on: all
    - do: >-
        On your own machine, check each of these snapshots, member/snap/db in each copy, and your latest earlier snapshot.
        Take the readable one with the highest revision, a snapshot if they are equal. If none can be read, stop here.
      run: "{etcdutl} snapshot status {snapshot} -w table"
      kind: check
      action: check-database
    - {procedure: check-partition, on: all}
    - do: Reset every control-plane node that is left, and wait until "talosctl service etcd" shows Preparing on each.
      run: test -s {snapshot} && talosctl -n {nodes-to-reset} reset {wipe-flags}
      erases: all of /var on every control-plane node, so that file becomes the only copy of the data
      branch: *shared
      effect: replace
      action: erase-data
    - do: Wipe that partition on every control-plane node that is left, and wait until "talosctl service etcd" shows Preparing on each.
      run: test -s {snapshot} && talosctl -n {nodes-to-reset} reset {reset-flags}=ETCD
      erases: the etcd data of every control-plane node, so that file becomes the only copy
      branch: *own
      effect: replace
      action: erase-data
    - do: Recover on one node; the others join by themselves. For a copied db file, add --recover-skip-hash-check.
      run: talosctl -n {address} bootstrap --recover-from={snapshot}
      erases: every write that the file lacks
      effect: restore
      action: restore
      on: survivor
    - do: This restore does not raise the revision. On each worker, restart the kubelet, and then the controllers that run there.
      run: talosctl -n {worker-addresses} service kubelet restart
      action: restart-clients

  upgrade:
    - procedure: upgrade-distribution
