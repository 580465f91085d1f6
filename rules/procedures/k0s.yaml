# k0s runs etcd as its child. etcd serves clients on 127.0.0.1 only, and a controller without data joins by its token.
platform: k0s
title: k0s
detect:
  signs: [/var/lib/k0s/, k0scontroller, k0sproject, {program: k0s}]

values:
  logged-k0s-dir: {text: "{any-data-dir}", part: '(/.+)/etcd/?'}

snippets:
  k0s-dir: ["{logged-k0s-dir}", /var/lib/k0s]
  data-path: "{k0s-dir}/etcd"
  etcdctl: "{etcdctl-program} --endpoints=https://127.0.0.1:2379"
  etcdctl-program: etcdctl {tls-flags}
  tls-flags: --cacert={k0s-dir}/pki/etcd/ca.crt --cert={k0s-dir}/pki/apiserver-etcd-client.crt --key={k0s-dir}/pki/apiserver-etcd-client.key
  certificate-files: "{k0s-dir}/pki/etcd/server.crt {k0s-dir}/pki/etcd/peer.crt"
  config-place: /etc/k0s/k0s.yaml, under spec.storage.etcd

notes:
  etcdctl-program: Run this as root on a controller that works. k0s does not include etcdctl; take it from an etcd release.
  etcdutl: Take {etcdutl} from the release archive of your etcd version.

procedures:
  check-status:
    - do: On each controller, see whether its member answers, whether it leads, and how large its database is.
      run: "{etcdctl} endpoint status -w table"
      kind: check
      action: check-status

  check-quorum:
    - do: Run this on each controller. A majority of all members must answer, and one must lead. If not, {without-majority}.
      run: "{etcdctl} endpoint status -w table"
      kind: check
      action: check-quorum

  check-hashes:
    - do: On one controller, read the revision.
      run: "{etcdctl} endpoint status -w fields | grep Revision"
      kind: check
    - do: On each controller, hash the data at that revision. The odd one out is the damaged one.
      run: "{etcdctl} endpoint hashkv --rev={revision} -w json"
      kind: check
      action: check-hashes

  read-log:
    - {do: "On {member}, read the log.", run: journalctl -u k0scontroller --no-pager -n 5000, kind: check, on: member}

  verify:
    - do: On each controller, verify that its member is healthy.
      run: "{etcdctl} endpoint health"
      kind: verify
      retry: true
      action: verify

  edit-config:
    - do: On {member}, make the change in {config-place}. etcd's own flags go under extraArgs.
      action: edit-config
      on: member

  stop-member:
    - {do: "On {member}, stop the controller.", run: k0s stop, action: stop-etcd, on: member}

  start-member:
    - {do: "On {member}, start the controller.", run: k0s start, effect: start, action: start-etcd, on: member}

  restart-member:
    - do: On {member}, restart the controller. Restart only one at a time.
      run: k0s stop; k0s start
      effect: restart
      action: restart-etcd
      on: member

  renew-certificates:
    - do: On {member}, copy the certificates and restart the controller, which issues new ones. Do one at a time.
      run: cp -a {k0s-dir}/pki {k0s-dir}/pki.old-{timestamp} && k0s stop && k0s start
      effect: restart
      action: renew-certificates
      on: member

  remove-entry: &leave
    - do: On a controller that works, remove {member}. If that fails, stop here.
      run: k0s etcd leave --peer-address {address}
      erases: the membership of {member}; its id can never be used again
      effect: replace
      action: remove-member

  remove-leftover-entry: *leave

  add-member:
    - do: On a controller that works, create a join token.
      run: k0s token create --role=controller --expiry=1h
    - do: >-
        On {member}, put that token in the file that k0s is given as --token-file ("systemctl cat k0scontroller" shows it).
        The first controller has no such flag: add it, or k0s starts a new, empty cluster. It then adds the member itself.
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
    - do: On each controller in turn, the leader last, defragment its member. It serves nothing meanwhile.
      run: "{etcdctl} --command-timeout=5m defrag"
      action: defragment

  upgrade:
    - procedure: upgrade-distribution
