platform: kubeadm
title: kubeadm
detect:
  signs: [/etc/kubernetes/pki/etcd/, /etc/kubernetes/pki/apiserver-etcd-client, control-plane-join/etcd, error execution phase, cmd/kubeadm/]
  hints: ["[etcd] Adding etcd member", "[etcd] Promoting a learner", "[etcd] Announced new etcd member", "[check-etcd]", "[upgrade/etcd]"]

snippets:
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
  data-path: ["{data-dir}", "{default-data-dir}"]
  backup-file: ["{healthy-data-dir}/backup-{timestamp}.db", "{default-data-dir}/backup-{timestamp}.db"]
  config-place: /etc/kubernetes/etcd.yaml, the manifest that you moved
  manifest-out: mv --backup=numbered /etc/kubernetes/manifests/etcd.yaml /etc/kubernetes/
  manifest-in: mv -n /etc/kubernetes/etcd.yaml /etc/kubernetes/manifests/

notes:
  in-etcd-container: Run this {as-root} on a control-plane node where etcd is running, if possible a healthy one.
  backup-file: The file lands on that pod's node; copy it somewhere safe.
  etcdutl: Take {etcdutl} from the release archive of your etcd version.

procedures:
  read-log:
    - do: On {member}, read the log of the latest etcd container.
      run: crictl logs --tail 2000 "$(crictl ps -a -q --latest --name '^etcd$')"
      kind: check
      on: member

  check-certificates:
    - do: On {member}, see when the certificates expire.
      run: kubeadm certs check-expiration
      kind: check
      on: member

  edit-config:
    - do: >-
        Make the change in /etc/kubernetes/manifests/etcd.yaml, on one node at a time: saving it restarts etcd.
        Put it in the kubeadm-config ConfigMap too, or an upgrade undoes it.
      action: edit-config
      on: member

  stop-member:
    - do: On {member}, stop etcd by moving its manifest out. Go on only when no container is listed.
      run: "{manifest-out} && sleep 20 && crictl ps --name '^etcd$'"
      action: stop-etcd
      on: member

  start-member:
    - do: On {member}, start etcd. The kubelet does so once it runs and the manifest is in place.
      run: test -e /etc/kubernetes/manifests/etcd.yaml || {manifest-in}
      action: start-etcd
      on: member

  restart-member:
    - do: On {member}, restart etcd unless an edit just did. Deleting the pod would not.
      run: "{manifest-out} && sleep 20 && {manifest-in}"
      action: restart-etcd
      on: member

  renew-certificates:
    - do: On {member}, copy the certificates and renew them. They expire together, so do every control-plane node in turn.
      run: cp -a /etc/kubernetes/pki /etc/kubernetes/pki.old-{timestamp} && kubeadm certs renew all
      action: renew-certificates
      on: member
    - do: Restart etcd, the API server, the controller manager and the scheduler there.
      run: >-
        parked=$(mktemp -d /etc/kubernetes/parked.XXXXXX) && mv /etc/kubernetes/manifests/*.yaml "$parked"
        && sleep 20 && mv "$parked"/*.yaml /etc/kubernetes/manifests/
      action: restart-etcd
      on: member

  restore-cluster:
    - procedure: pause-machines
      platform: [cluster-api]
    - procedure: choose-survivor
    - procedure: restore-survivor
      on: survivor
    - procedure: regrow-cluster
      when: not alone
    - do: Restart the API servers, controller managers, schedulers and kubelets, so that they drop what they cached.
    - procedure: resume-machines
      platform: [cluster-api]
