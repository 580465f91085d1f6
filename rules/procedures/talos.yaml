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
  wipe-flags: --graceful=false --reboot --system-labels-to-wipe=EPHEMERAL
  config-place: the machine configuration, under cluster.etcd

notes:
  address: &addresses '"talosctl get members" shows the addresses of the nodes.'
  healthy-address: *addresses
  healthy-addresses: *addresses
  control-plane-address: *addresses
  control-plane-addresses: *addresses

procedures:
  check-status:
    - do: See which members answer, which one leads, and how large their databases are.
      run: talosctl -n {all-addresses} etcd status
      kind: check
      action: check-status

  check-quorum:
    - do: Check that a majority of all members answers here, and agrees on a leader. If not, {without-majority}.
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
    - do: Verify that every member answers, with the same leader and no errors.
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
      run: talosctl -n {address} reboot
      action: start-etcd
      on: member

  restart-member:
    - do: Reboot {member}, as Talos cannot restart etcd alone. Reboot only one node at a time.
      run: talosctl -n {address} reboot
      action: restart-etcd
      on: member

  renew-certificates:
    - do: Reboot {member} once its clock is right. Talos then issues new certificates.
      run: talosctl -n {address} reboot
      action: renew-certificates
      on: member

  join-afresh:
    - procedure: copy-data
      when: not same-cluster
    - do: Reset {member}, so that it joins afresh.
      run: talosctl -n {address} reset {wipe-flags}
      erases: all of /var on {member} (etcd data, images, logs, local volumes)
      effect: replace
      action: erase-data
      on: member

  add-member:
    - do: Reboot {member}. Talos adds it to the cluster itself.
      run: talosctl -n {address} reboot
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
    - do: The API server compacts every five minutes, and Talos has no command for it. See how much is in use.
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
    - do: The survivor is the undamaged member with the highest RAFT INDEX. If there is none, take any.
      kind: check
      on: survivor
      when: not member
    - procedure: copy-data
      on: survivor
    - do: Copy /var/lib/etcd off every other control-plane node that answers, in the same way. They are wiped below.
      kind: backup
      when: not alone
    - do: >-
        On your own machine, check member/snap/db in that copy, and your latest snapshot. Take the readable one with
        the higher revision. If neither can be read, stop here.
      run: "{etcdutl} snapshot status {snapshot} -w table"
      kind: check
      action: check-database
    - do: Reset every control-plane node that is left, and wait until "talosctl service etcd" shows Preparing on each.
      run: test -s {snapshot} && talosctl -n {nodes-to-reset} reset {wipe-flags}
      erases: all of /var on every control-plane node, so that file becomes the only copy of the data
      effect: replace
      action: erase-data
    - do: Recover on one node; the others join by themselves. For a copied db file, add --recover-skip-hash-check.
      run: talosctl -n {address} bootstrap --recover-from={snapshot}
      erases: every write that the file lacks
      effect: restore
      action: restore
      on: survivor
