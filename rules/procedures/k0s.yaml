# k0s runs etcd as its child. etcd serves clients on 127.0.0.1 only, and a controller without data joins by its token.
platform: k0s
title: k0s
traits: [fixed-addresses, local-start]
programs: [k0s]
detect:
  signs: [/var/lib/k0s/, k0scontroller, k0sproject, {program: k0s}]

values:
  logged-k0s-dir: {text: "{any-data-dir}", part: '(/.+)/etcd/?'}

snippets:
  node-kind: controller
  k0s-dir: ["{logged-k0s-dir}", /var/lib/k0s]
  data-path: "{k0s-dir}/etcd"
  etcdctl: "{etcdctl-program} --endpoints=https://127.0.0.1:2379"
  etcdctl-program: etcdctl {tls-flags}
  tls-flags: --cacert={k0s-dir}/pki/etcd/ca.crt --cert={k0s-dir}/pki/apiserver-etcd-client.crt --key={k0s-dir}/pki/apiserver-etcd-client.key
  certificate-files: "{k0s-dir}/pki/etcd/server.crt {k0s-dir}/pki/etcd/peer.crt"
  config-place: /etc/k0s/k0s.yaml, under spec.storage.etcd
  start-etcd: k0s start

notes:
  join-token: <join-token> is what the last command printed.
  etcdctl-program: Run etcdctl as root on {healthy-host}, unless a step says where. k0s has no etcdctl, so download it with an etcd release.
  etcdutl: Download {etcdutl} with the etcd release of your version.

procedures:
  check-status:
    - do: On each controller, see whether its member answers, whether it is the leader, and how large its database is.
      run: "{etcdctl} endpoint status -w table"
      kind: check
      action: check-status

  check-size:
    - procedure: check-status

  check-quorum:
    - do: >-
        On each controller, check the quorum. {majority-answers}, and one must show IS LEADER true. If not,
        {without-majority}.
      run: "{etcdctl} endpoint status -w table"
      kind: check
      action: check-quorum

  check-hashes:
    - do: On one controller, read the revision.
      run: "{etcdctl} endpoint status -w fields | grep Revision"
      kind: check
    - do: On each controller, calculate the hash at that revision. The member with a different hash is the damaged one.
      run: "{etcdctl} endpoint hashkv --rev={revision} -w json"
      kind: check
      action: check-hashes

  read-log:
    - {do: "On {member}, read the log.", run: journalctl -u k0scontroller --no-pager -n 5000, kind: check, on: member}

  back-up-member:
    - do: On {member}, save a snapshot of that member. {may-differ}
      run: "{etcdctl} {save-own-snapshot}"
      kind: backup
      action: back-up-member

  verify:
    - do: On each controller, verify that its member is healthy.
      run: "{etcdctl} endpoint health"
      kind: verify
      retry: true
      action: verify

  edit-config:
    - do: On {member}, make the change in {config-place}. Put etcd's flags under extraArgs.
      action: edit-config
      on: member

  stop-member:
    - {do: "On {member}, stop the controller.", run: k0s stop, action: stop-etcd, on: member}

  start-member:
    - {do: "On {member}, start the controller.", run: "{start-etcd}", effect: start, action: start-etcd, on: member}

  restart-member:
    - do: On {member}, restart the controller. Finish one controller before you restart the next.
      run: k0s stop; k0s start
      effect: restart
      action: restart-etcd
      on: member

  renew-certificates:
    - do: >-
        On {member}, copy the certificates, and restart the controller. It then creates new ones. Finish one controller
        before you begin the next.
      run: cp -a {k0s-dir}/pki {k0s-dir}/pki.old-{timestamp} && k0s stop && k0s start
      effect: restart
      action: renew-certificates
      on: member

  remove-entry: &leave
    - do: On {healthy-host}, remove {member}. If that fails, stop here.
      run: k0s etcd leave --peer-address {address}
      erases: the membership of {member}. Its ID can never be used again
      effect: replace
      action: remove-member

  remove-leftover-entry: *leave

  add-member:
    - do: On {healthy-host}, create a join token.
      run: k0s token create --role=controller --expiry=1h
    - do: >-
        On {member}, write that token into the unit's token file. If that fails, stop here. Without a token, k0s starts a
        new, empty cluster. With one, it adds the member itself.
      run: >-
        if file=$(systemctl show -p ExecStart k0scontroller | grep -oP -e '--token-file[= ]\K/\S+');
        then (umask 077 && echo {join-token} > "$file");
        else echo 'Add --token-file to the unit k0scontroller first, and run systemctl daemon-reload.' >&2; false; fi
      effect: replace
      action: configure-join
      on: member
    - procedure: start-member

  # The API server is a child of the controller too.
  stop-clients: []
  start-clients: []

  restart-clients:
    - procedure: restart-member
      on: all

  defragment-members:
    - do: >-
        On each controller, defragment its member. Do one at a time, and the leader last. A member answers no requests
        during this.
      run: "{etcdctl} --command-timeout=5m defrag"
      action: defragment

  upgrade:
    - procedure: upgrade-distribution
