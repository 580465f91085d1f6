# One node. MicroShift runs etcd as its child, and the API server in its own process.
platform: microshift
title: MicroShift
parent: systemd
traits: [fixed-addresses]
programs: [microshift]
detect:
  signs: [/var/lib/microshift/, microshift-etcd, microshift.service, {program: microshift}]

snippets:
  unit: microshift
  data-path: /var/lib/microshift/etcd
  signer: /var/lib/microshift/certs/etcd-signer
  etcdctl-program: etcdctl {tls-flags}
  tls-flags: --cacert={signer}/ca.crt --cert={signer}/apiserver-etcd-client/client.crt --key={signer}/apiserver-etcd-client/client.key
  one-endpoint: https://localhost:2379
  all-endpoints: https://localhost:2379
  certificate-files: "{signer}/etcd-serving/peer.crt {signer}/etcd-peer/peer.crt {signer}/apiserver-etcd-client/client.crt"
  config-place: /etc/microshift/config.yaml (memoryLimitMB is the only etcd setting there)

notes:
  etcdctl-program: Run this as root on the node. MicroShift has no etcdctl, so download it with an etcd release.
  etcdutl: Download {etcdutl} with the etcd release of your version.
  snapshot: <snapshot> is the path of that file. To go back to a backup from "microshift backup", use "microshift restore" instead.

procedures:
  read-log:
    - do: On {member}, read the log of MicroShift and etcd.
      run: journalctl -u microshift -u microshift-etcd.scope --no-pager -n 5000
      kind: check
      on: member

  verify:
    - do: Verify that etcd is healthy.
      run: "{etcdctl} endpoint health"
      kind: verify
      retry: true
      action: verify

  renew-certificates:
    - do: On {member}, copy the certificates, and restart MicroShift. It renews expired certificates when it starts.
      run: cp -a /var/lib/microshift/certs /var/lib/microshift-certs.old-{timestamp} && systemctl restart microshift
      effect: restart
      action: renew-certificates
      on: member

  choose-replacement:
    - procedure: replace-only-member

  end-forced-start:
    - procedure: remove-force-by-hand

  regrow-cluster: []
  stop-clients: []
  start-clients: []

  restart-clients:
    - procedure: restart-member

  raise-quota:
    - do: MicroShift's quota is always 8 GiB. Delete objects that you do not need, and then repeat the steps above.

  upgrade:
    - procedure: upgrade-distribution
