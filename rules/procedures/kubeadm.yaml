platform: kubeadm
title: kubeadm
traits: [local-start]
detect:
  signs: [/etc/kubernetes/pki/etcd/, /etc/kubernetes/pki/apiserver-etcd-client, control-plane-join/etcd, error execution phase, cmd/kubeadm/]
  hints: ["[etcd] Adding etcd member", "[etcd] Promoting a learner", "[etcd] Announced new etcd member", "[check-etcd]", "[upgrade/etcd]"]

snippets:
  node-kind: control-plane node
  new-peer-url: https://{new-address}:2380
  new-client-url: https://127.0.0.1:2379
  etcdctl-program: "{in-etcd-pod} {etcdctl-v3} {tls-flags}"
  # kubectl needs the API server, which needs a quorum, and is stopped while the sides of a fork are compared.
  in-etcd-pod:
    - {text: "kubectl -n kube-system exec {healthy-pod} --", when: quorum == "survives" and not alone and not irreplaceable}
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
  new-machine: skip its steps and delete its Node. Then add a new machine with "kubeadm join --control-plane"
  save-log: tar -czhf /var/tmp/etcd-logs-{timestamp}.tar.gz /var/log/pods/kube-system_etcd-*
  own-release: --kubernetes-version="$(kubeadm version -o short)"
  edit-manifest: sed -i /etc/kubernetes/etcd.yaml
  manifest-out: >-
    {save-log}; mv --backup=numbered /etc/kubernetes/manifests/etcd.yaml /etc/kubernetes/
  manifest-in: mv -n /etc/kubernetes/etcd.yaml /etc/kubernetes/manifests/
  start-etcd: test -e /etc/kubernetes/manifests/etcd.yaml || {manifest-in}
  own-backup-file: ["{healthy-data-dir}/backup-{member}-{timestamp}.db", "{default-data-dir}/backup-{member}-{timestamp}.db"]

notes:
  in-etcd-container: Run this {as-root} on {healthy-host}. {or-elsewhere}
  backup-file: &on-node The file is written on the node of that etcd pod. Copy it to another machine.
  own-backup-file: *on-node
  save-log: The tar command saves etcd's logs first, because the kubelet deletes them with the pod.
  etcdutl: Download {etcdutl} with the etcd release of your version.

procedures:
  read-log:
    - do: On {member}, read the log of the latest etcd container.
      run: crictl logs --tail 2000 "$(crictl ps -a -q --latest --name '^etcd$')"
      kind: check
      on: member

  mind-platform:
    - do: >-
        If Cluster API manages these nodes, stop here. Run etcdlogdoctor again with --platform cluster-api, because its
        controller also adds and removes members.
      kind: check
      when: replaces

  # A node's certificates expire together, and those of all nodes within minutes of each other.
  check-certificates:
    - {procedure: check-expiration, on: member, when: blamed}
    - {procedure: check-expiration, on: all, when: not blamed}

  check-expiration:
    - do: >-
        On {member}, see when the certificates expire. etcd uses etcd-server and etcd-peer. The API server uses
        {pki-dir}/apiserver-etcd-client.crt.
      run: kubeadm certs check-expiration
      kind: check

  edit-config:
    - do: >-
        On {member}, run this command. Then make the change in /etc/kubernetes/manifests/etcd.yaml. etcd restarts when
        you save the file, so change one node at a time. Make the same change in the ConfigMap kubeadm-config, or the
        next upgrade removes it.
      run: "{save-log}"
      effect: restart
      action: edit-config
      on: member

  configure-join:
    - do: On {member}, edit the manifest that you moved, so that etcd joins the existing cluster.
      run: >-
        {edit-manifest} -e '/- --initial-cluster-state=/d'
        -e 's|^\( *- \)--initial-cluster=.*|\1--initial-cluster={printed-cluster}\n\1--initial-cluster-state=existing|'
      action: configure-join
      on: member

  raise-quota:
    - do: >-
        On {member}, raise the quota. This restarts etcd, so change one node at a time. Make the same change in the
        ConfigMap kubeadm-config, or the next upgrade removes it.
      run: >-
        {manifest-out} && {edit-manifest} -e '/- --quota-backend-bytes=/d'
        -e 's|^\( *- \)--name=.*|&\n\1--quota-backend-bytes={larger-quota}|' && sleep 20 && {manifest-in} && sleep 20
      effect: restart
      action: raise-quota
      on: all

  end-forced-start:
    - do: On {member}, take --force-new-cluster out of the manifest. This restarts etcd.
      run: "{manifest-out} && {edit-manifest} -e '/- --force-new-cluster/d' && sleep 20 && {manifest-in}"
      effect: restart
      action: edit-config
      on: member

  take-new-address:
    - procedure: stop-member
    - do: >-
        On {member}, move etcd's old certificates to a new folder, and create new ones. kubeadm creates them for the
        address of the node's default route.
      run: >-
        old=$(mktemp -d {pki-dir}/etcd/old.XXXXXX) && mv {pki-dir}/etcd/peer.* {pki-dir}/etcd/server.* "$old"
        && kubeadm init phase certs etcd-peer {own-release} && kubeadm init phase certs etcd-server {own-release}
      action: renew-certificates
      on: member
    - do: >-
        On {member}, write the new address into etcd's manifest. The manifest and the certificate of the API server also
        need the new address.
      run: "{edit-manifest} -e 's|//{address}:|//{new-address}:|g'"
      action: edit-config
      on: member
    - procedure: start-member

  stop-member:
    - do: On {member}, stop etcd by moving its manifest away. The command waits until the kubelet has stopped it.
      run: "{manifest-out} && sleep 20 && while crictl ps -q --name '^etcd$' | grep -q .; do sleep 2; done"
      action: stop-etcd
      on: member

  start-member:
    - do: On {member}, start etcd by moving its manifest back. The kubelet must be running.
      run: "{start-etcd}"
      effect: start
      action: start-etcd
      on: member

  restart-member:
    - do: >-
        On {member}, restart etcd. Skip this step if you just edited its manifest. "kubectl delete pod" does not restart
        a static pod.
      run: "{manifest-out} && sleep 20 && {manifest-in}"
      effect: restart
      action: restart-etcd
      on: member

  renew-certificates:
    - {procedure: renew-node, on: member, when: blamed}
    - {procedure: renew-node, on: all, when: not blamed}

  renew-node:
    - do: >-
        On {member}, copy the certificates, and renew them. Those of the other control-plane nodes usually expire on the
        same day, so check them afterwards.
      run: cp -a {pki-dir} {pki-dir}.old-{timestamp} && kubeadm certs renew all
      action: renew-certificates
    - do: >-
        On {member}, restart etcd, the API server, the controller manager and the scheduler. Finish one node before you
        begin the next.
      run: >-
        {save-log}; parked=$(mktemp -d /etc/kubernetes/parked.XXXXXX) && mv /etc/kubernetes/manifests/*.yaml "$parked"
        && sleep 20 && mv "$parked"/*.yaml /etc/kubernetes/manifests/ && sleep 20
      effect: restart
      action: restart-etcd

  stop-clients:
    - do: >-
        On every control-plane node that is up, stop the API server, the controller manager and the scheduler. The
        command waits until the kubelet has stopped the API server, which can take a minute.
      run: >-
        mkdir -p /etc/kubernetes/parked && mv /etc/kubernetes/manifests/kube-[acs]*.yaml /etc/kubernetes/parked/
        && while crictl ps -q --name '^kube-apiserver$' | grep -q .; do sleep 2; done && sleep 5
      action: stop-clients

  start-clients:
    - do: >-
        On every control-plane node that is up, start the API server, the controller manager and the scheduler again.
        Then restart the kubelet on every worker node, to clear its cache.
      run: mv -n /etc/kubernetes/parked/*.yaml /etc/kubernetes/manifests/ && systemctl restart kubelet
      action: start-clients

  restart-clients:
    - procedure: stop-clients
    - procedure: start-clients
