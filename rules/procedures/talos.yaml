# Talos has no shell: everything goes through its API.
platform: talos
title: Talos
traits: [no-shell, no-etcdctl, own-collector, fixed-addresses, own-restore]
detect:
  signs: [/system/secrets/etcd/, "[talos]", "service[etcd](", Containerd(etcd), siderolabs/talos, talos-systems/talos, error validating etcd for upgrade]

# talosctl marks each line with the node's address, which is then all the name that a member has.
values:
  address: ["{address}", {text: "{member}", part: '(\d+\.\d+\.\d+\.\d+)'}]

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
  save-log: talosctl -n {address} logs etcd > etcd-{address}-{timestamp}.log
  config-place: the machine configuration, under cluster.etcd
  # etcd cannot be stopped here and locks its db file, so only a copy can be inspected.
  data-path: "{data-copy}"

notes:
  collect: |
    Talos has no shell. Run these where talosctl works, with all control-plane nodes in place of NODES:
        talosctl -n NODES support --output support.zip    # add --no-encryption if your talosctl has it
        talosctl -n NODES etcd status
        talosctl -n NODES etcd alarm list
        etcdlogdoctor analyze support.zip
  data-copy: <data-copy> is the folder that you copied the data to. Run this on your own machine.
  save-log: The first command saves the log, because a reboot deletes it.
  address: &addresses '"talosctl get members" shows the addresses of the nodes.'
  healthy-address: *addresses
  healthy-addresses: *addresses
  control-plane-address: *addresses
  control-plane-addresses: *addresses
  worker-addresses: *addresses

procedures:
  check-status:
    - do: See which members answer, which one is the leader, and how large their databases are.
      run: talosctl -n {all-addresses} etcd status
      kind: check
      action: check-status

  check-size:
    - procedure: check-status

  check-quorum:
    - do: Check the quorum. {majority-answers}, and all of them must name the same leader. If not, {without-majority}.
      run: talosctl -n {healthy-addresses} etcd status
      kind: check
      action: check-quorum

  check-alarms:
    - do: List the alarms. CORRUPT means that the members have different data. Repair that before anything else.
      run: "{ask-talos} etcd alarm list"
      kind: check
      action: check-alarms

  check-hashes:
    - do: >-
        Talos cannot compare hashes. Look for a member that is named in an alarm, or whose IN USE differs much from the
        others.
      run: talosctl -n {all-addresses} etcd status
      kind: check
      action: check-hashes

  check-certificates:
    - do: Check the clock of {member}. Talos creates etcd's certificates itself, so a wrong clock is the usual cause.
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

  back-up-member:
    - do: Save a snapshot of {member}. {may-differ}
      run: talosctl -n {address} etcd snapshot {own-backup-file}
      kind: backup
      action: back-up-member

  verify:
    - do: Wait until the nodes are up. Then verify that every member answers, names the same leader, and shows no errors.
      run: talosctl -n {all-addresses} etcd status
      kind: verify
      action: verify

  edit-config:
    - do: >-
        Make the change for {member} in {config-place}. Put etcd's flags under extraArgs. The change applies after the
        next reboot.
      run: talosctl -n {address} edit machineconfig
      action: edit-config
      on: member

  stop-member:
    - {do: "Talos cannot stop only etcd. Leave {member} as it is.", action: stop-etcd, on: member}

  start-member:
    - do: If {member} is off, turn it on. If it is on and etcd does not run, reboot it with this command.
      run: "{save-log}; talosctl -n {address} reboot"
      effect: start
      action: start-etcd
      on: member

  restart-member:
    - do: Reboot {member}, because Talos cannot restart only etcd. Wait until it is back before you reboot another node.
      run: "{save-log}; talosctl -n {address} reboot"
      effect: restart
      action: restart-etcd
      on: member

  renew-certificates:
    - do: Correct the clock of {member}, and then reboot it. Talos creates new certificates when it starts.
      run: "{save-log}; talosctl -n {address} reboot"
      action: renew-certificates
      on: member

  join-afresh:
    - procedure: copy-data
      when: removed or not same-cluster
    - procedure: check-partition
    - do: Reset {member}. It then joins as a new member.
      run: "{save-log}; talosctl -n {address} reset {wipe-flags}"
      erases: all of /var on {member} (etcd data, images, logs, local volumes)
      branch: &shared ETCD is not listed, or is no partition
      effect: replace
      action: erase-data
      on: member
    - do: Wipe that partition of {member}. It then joins as a new member.
      run: "{save-log}; talosctl -n {address} reset {reset-flags}=ETCD"
      erases: the etcd data of {member}
      branch: &own ETCD is a partition
      effect: replace
      action: erase-data
      on: member

  check-partition:
    - do: See whether etcd has its own partition on {member}. That is possible in Talos 1.14 and later.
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
    - do: Copy the data of {member} to your own machine. If that fails and you have no snapshot, stop here.
      run: talosctl -n {address} cp /var/lib/etcd etcd-copy-{address}-{timestamp}
      kind: backup
      action: copy-data
      on: member

  promote-learner:
    - do: Talos promotes a learner when it has all the data. See whether the member is still a learner.
      run: "{ask-talos} etcd members"
      kind: check
      action: check-members

  compact:
    - do: >-
        Compare DB SIZE with IN USE. Defragmenting frees only the difference. Talos has no command to compact, and the
        API server cannot compact until the alarm is cleared.
      run: talosctl -n {all-addresses} etcd status
      kind: check

  defragment-members:
    - do: Defragment {member}. It answers no requests during this.
      run: talosctl -n {address} etcd defrag
      action: defragment
      on: each
    - do: Do the same on each other control-plane node, one at a time.
      when: not all-known

  raise-quota:
    - do: Raise the quota of {member}. The change applies after the next reboot.
      run: >-
        talosctl -n {address} patch machineconfig --mode=staged
        --patch '{"cluster": {"etcd": {"extraArgs": {"quota-backend-bytes": "{larger-quota}"} } } }'
      action: raise-quota
      on: all
    - {procedure: restart-member, on: all}

  disarm-alarms:
    - {do: Clear the alarms., run: "{ask-talos} etcd alarm disarm", action: disarm}

  restore-cluster:
    - do: >-
        Check that no node has the type "init". After a reset, such a node starts a new, empty cluster. If you find one,
        change its type to "controlplane" first.
      run: talosctl -n {nodes-to-reset} get machinetype
      kind: check
    - do: Try to take a snapshot from {member}. A snapshot is safer than a copy of the files of a running etcd.
      run: talosctl -n {address} etcd snapshot {address}-{backup-file}
      kind: backup
      action: backup
      on: all
    - do: >-
        Copy the data of {member} to your own machine. Skip a node only if it does not answer. A later step wipes all
        nodes.
      run: "{save-log}; talosctl -n {address} cp /var/lib/etcd etcd-copy-{address}-{timestamp}"
      kind: backup
      action: copy-data
      on: all
    - do: >-
        On your own machine, check each new snapshot, the file member/snap/db in each copy, and your latest older
        snapshot. Choose the file that can be read and has the highest revision{on-one-side}. If two are equal, choose the snapshot.
        If no file can be read, stop here.
      run: "{etcdutl} snapshot status {snapshot} -w table"
      kind: check
      action: check-database
    - {procedure: check-partition, on: all}
    - do: Reset every control-plane node that still exists. Wait until "talosctl service etcd" shows Preparing on each.
      run: test -s {snapshot} && talosctl -n {nodes-to-reset} reset {wipe-flags}
      erases: all of /var on every control-plane node, so that file becomes the only copy of the data
      branch: *shared
      effect: replace
      action: erase-data
    - do: >-
        Wipe that partition on every control-plane node that still exists. Wait until "talosctl service etcd" shows
        Preparing on each.
      run: test -s {snapshot} && talosctl -n {nodes-to-reset} reset {reset-flags}=ETCD
      erases: the etcd data of every control-plane node, so that file becomes the only copy
      branch: *own
      effect: replace
      action: erase-data
    - do: >-
        Restore on one node only. The others then join by themselves. If the file is a copied db file, add
        --recover-skip-hash-check.
      run: talosctl -n {address} bootstrap --recover-from={snapshot}
      erases: every write that the file lacks{and-other-side}
      effect: restore
      action: restore
      on: survivor
    - procedure: restart-kubelets # this restore does not raise the revision

  restart-clients:
    - {procedure: restart-member, on: all}
    - procedure: restart-kubelets

  restart-kubelets:
    - do: >-
        Restart the kubelet on each worker node, to clear its cache. Then restart the controllers and operators that run
        on the workers.
      run: talosctl -n {worker-addresses} service kubelet restart
      action: restart-clients

  upgrade:
    - procedure: upgrade-distribution
