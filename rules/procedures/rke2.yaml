platform: rke2
title: RKE2
parent: k3s
programs: [rke2]
detect:
  signs: [/var/lib/rancher/rke2/, /etc/rancher/rke2/, /v1-rke2/, rke2-server, Starting rke2, rke2 is up, {program: rke2}]

snippets:
  distribution: rke2
  server-unit: rke2-server
  stop-server: systemctl stop rke2-server && rke2-killall.sh
  rke2-crictl: /var/lib/rancher/rke2/bin/crictl --config /var/lib/rancher/rke2/agent/etc/crictl.yaml
  etcdctl-program: "{in-etcd-pod} etcdctl {tls-flags}"
  in-etcd-pod:
    - {text: "kubectl -n kube-system exec {healthy-pod} --", when: quorum == "survives" and not alone}
    - "{in-etcd-container}"
  in-etcd-container: '{rke2-crictl} exec "$({rke2-crictl} ps -q --name ''^etcd$'')"'
  tls-flags: >-
    --cacert={server-dir}/tls/etcd/server-ca.crt --cert={server-dir}/tls/etcd/server-client.crt
    --key={server-dir}/tls/etcd/server-client.key
  # The pod shares only its data directory with the node.
  own-backup-file: "{data-path}/backup-{member}-{timestamp}.db"

notes:
  own-backup-file: The file is written on the node of that etcd pod. Copy it to another machine.
  etcdctl-program: Run this as root on {healthy-host}. {or-elsewhere}
  stop-server: etcd keeps running when the unit stops. rke2-killall.sh stops etcd, and all other containers on that node.

procedures:
  read-log:
    - do: On {member}, read the log of the etcd pod.
      run: tail -n 2000 /var/log/pods/kube-system_etcd-*/etcd/*.log
      kind: check
      on: member

  # A restart of the unit leaves each static pod running whose manifest has not changed.
  restart-member:
    - do: On {member}, restart etcd and the server. Finish one server before you restart the next.
      run: >-
        {rke2-crictl} stop $({rke2-crictl} ps -q --name '^etcd$'); systemctl restart {no-block} {server-unit}
      effect: restart
      action: restart-etcd
      on: member

  restart-clients:
    - do: >-
        On every server, one at a time, stop the API server, the controller manager and the scheduler. The kubelet starts
        them again, with empty caches.
      run: >-
        {rke2-crictl} stop $({rke2-crictl} ps -q --name '^kube-(apiserver|controller-manager|scheduler)$')
      action: restart-clients
