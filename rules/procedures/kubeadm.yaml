platform: kubeadm
title: kubeadm
detect:
  signs: [/etc/kubernetes/pki/etcd/, /etc/kubernetes/pki/apiserver-etcd-client, control-plane-join/etcd, error execution phase, cmd/kubeadm/]
  hints: ["[etcd] Adding etcd member", "[etcd] Promoting a learner", "[etcd] Announced new etcd member", "[check-etcd]", "[upgrade/etcd]"]

snippets:
  new-peer-url: https://{new-address}:2380
  new-client-url: https://127.0.0.1:2379
  etcdctl-program: "{in-etcd-pod} {etcdctl-v3} {tls-flags}"
  # kubectl needs the API server, which needs a quorum.
  in-etcd-pod:
    - {text: "kubectl -n kube-system exec {healthy-pod} --", when: quorum == "survives" and not alone}
    - "{in-etcd-container}"
  in-etcd-container: crictl exec "$(crictl ps -q --name '^etcd$')"
  tls-flags:
    - --cacert={ca-cert} --cert={client-cert} --key={client-key}
    - --cacert={pki-dir}/etcd/ca.crt --cert={pki-dir}/etcd/peer.crt --key={pki-dir}/etcd/peer.key
  pki-dir: /etc/kubernetes/pki
  default-data-dir: /var/lib/etcd
  as-root: as root
  data-path: ["{data-dir}", "{any-data-dir}", "{default-data-dir}"]
  backup-file: ["{healthy-data-dir}/backup-{timestamp}.db", "{default-data-dir}/backup-{timestamp}.db"]
  config-place: /etc/kubernetes/etcd.yaml, the manifest that you moved
  one-endpoint: ["{healthy-endpoint}", "https://127.0.0.1:2379"]
  new-machine: skip its steps, delete its Node, and join a new one with "kubeadm join --control-plane"
  save-log: tar -czhf /var/tmp/etcd-logs-{timestamp}.tar.gz /var/log/pods/kube-system_etcd-*
  own-release: --kubernetes-version="$(kubeadm version -o short)"
  edit-manifest: sed -i /etc/kubernetes/etcd.yaml
  manifest-out: >-
    {save-log}; mv --backup=numbered /etc/kubernetes/manifests/etcd.yaml /etc/kubernetes/
  manifest-in: mv -n /etc/kubernetes/etcd.yaml /etc/kubernetes/manifests/

notes:
  in-etcd-container: Run this {as-root} on a control-plane node where etcd is running, if possible a healthy one.
  backup-file: The file lands on that pod's node; copy it somewhere safe.
  save-log: The tar command saves etcd's logs, which the kubelet deletes with the pod.
  printed-cluster: <printed-cluster> is the value of ETCD_INITIAL_CLUSTER that "member add" printed.
  new-address: <new-address> is the node's address now.
  etcdutl: Take {etcdutl} from the release archive of your etcd version.

procedures:
  read-log:
    - do: On {member}, read the log of the latest etcd container.
      run: crictl logs --tail 2000 "$(crictl ps -a -q --latest --name '^etcd$')"
      kind: check
      on: member

  mind-platform:
    - do: >-
        If Cluster API manages these nodes, stop here and run etcdlogdoctor with --platform cluster-api. Its controller changes
        the membership too.
      kind: check
      platform: [kubeadm]
      when: replaces

  # A node's certificates expire together, and those of all nodes within minutes of each other.
  check-certificates:
    - {procedure: check-expiration, on: member, when: blamed}
    - {procedure: check-expiration, on: all, when: not blamed}

  check-expiration:
    - do: >-
        On {member}, see when the certificates expire. etcd's own are etcd-server and etcd-peer. One that is refused
        from 127.0.0.1 is the API server's on that node, {pki-dir}/apiserver-etcd-client.crt.
      run: kubeadm certs check-expiration
      kind: check

  edit-config:
    - do: >-
        On {member}, run this and then make the change in /etc/kubernetes/manifests/etcd.yaml. Saving it restarts etcd, so
        do one node at a time. Put it in the kubeadm-config ConfigMap too, or an upgrade undoes it.
      run: "{save-log}"
      effect: restart
      action: edit-config
      on: member

  configure-join:
    - do: On {member}, make the manifest that you moved join the existing cluster.
      run: >-
        {edit-manifest} -e '/- --initial-cluster-state=/d'
        -e 's|^\( *- \)--initial-cluster=.*|\1--initial-cluster={printed-cluster}\n\1--initial-cluster-state=existing|'
      action: configure-join
      on: member

  raise-quota:
    - do: >-
        On {member}, raise the quota. This restarts etcd, so do one node at a time. Put it in the kubeadm-config ConfigMap
        too, or an upgrade undoes it.
      run: >-
        {manifest-out} && {edit-manifest} -e '/- --quota-backend-bytes=/d'
        -e 's|^\( *- \)--name=.*|&\n\1--quota-backend-bytes={larger-quota}|' && sleep 20 && {manifest-in} && sleep 20
      effect: restart
      action: raise-quota
      on: all

  take-new-address:
    - procedure: stop-member
    - do: On {member}, set etcd's certificates aside and issue new ones. kubeadm puts in the address of the default route.
      run: >-
        old=$(mktemp -d {pki-dir}/etcd/old.XXXXXX) && mv {pki-dir}/etcd/peer.* {pki-dir}/etcd/server.* "$old"
        && kubeadm init phase certs etcd-peer {own-release} && kubeadm init phase certs etcd-server {own-release}
      action: renew-certificates
      on: member
    - do: On {member}, put the new address in etcd's manifest. The API server's manifest and certificate need it too.
      run: "{edit-manifest} -e 's|//{address}:|//{new-address}:|g'"
      action: edit-config
      on: member
    - procedure: start-member

  stop-member:
    - do: On {member}, stop etcd by moving its manifest out. Go on only when no container is listed.
      run: "{manifest-out} && sleep 20 && crictl ps --name '^etcd$'"
      action: stop-etcd
      on: member

  start-member:
    - do: On {member}, start etcd. The kubelet does so once it runs and the manifest is in place.
      run: test -e /etc/kubernetes/manifests/etcd.yaml || {manifest-in}
      effect: start
      action: start-etcd
      on: member

  restart-member:
    - do: On {member}, restart etcd unless an edit just did. Deleting the pod would not.
      run: "{manifest-out} && sleep 20 && {manifest-in}"
      effect: restart
      action: restart-etcd
      on: member

  renew-certificates:
    - {procedure: renew-node, on: member, when: blamed}
    - {procedure: renew-node, on: all, when: not blamed}

  renew-node:
    - do: On {member}, copy the certificates and renew them. They expire together, so do every control-plane node.
      run: cp -a /etc/kubernetes/pki /etc/kubernetes/pki.old-{timestamp} && kubeadm certs renew all
      action: renew-certificates
    - do: On {member}, restart etcd, the API server, the controller manager and the scheduler. Do one node at a time.
      run: >-
        {save-log}; parked=$(mktemp -d /etc/kubernetes/parked.XXXXXX) && mv /etc/kubernetes/manifests/*.yaml "$parked"
        && sleep 20 && mv "$parked"/*.yaml /etc/kubernetes/manifests/ && sleep 20
      effect: restart
      action: restart-etcd

  stop-clients:
    - do: On every control-plane node that is up, stop the API server, the controller manager and the scheduler.
      run: mkdir -p /etc/kubernetes/parked && mv /etc/kubernetes/manifests/kube-[acs]*.yaml /etc/kubernetes/parked/ && sleep 20
      action: stop-clients

  start-clients:
    - do: >-
        On every control-plane node that is up, start the API server, the controller manager and the scheduler again.
        Restart the kubelet on the workers too, so that it drops what it cached.
      run: mv -n /etc/kubernetes/parked/*.yaml /etc/kubernetes/manifests/ && systemctl restart kubelet
      action: start-clients

  restart-clients:
    - procedure: stop-clients
    - procedure: start-clients

  restore-cluster:
    - procedure: pause-machines
      platform: [cluster-api]
    - procedure: rebuild-cluster
    - procedure: resume-machines
      platform: [cluster-api]
