# kubeadm, inside a node that "minikube ssh" reaches.
platform: minikube
title: minikube
parent: kubeadm
detect:
  signs: [/var/lib/minikube/, etcd-minikube, .minikube, k8s.io/minikube]

snippets:
  pki-dir: /var/lib/minikube/certs
  default-data-dir: /var/lib/minikube/etcd
  as-root: as root in "minikube ssh"

notes:
  manifest-out: &inside Commands without kubectl or minikube run {as-root}.
  manifest-in: *inside
  data-path: *inside

procedures:
  read-log:
    - {do: Read the logs of the node., run: minikube logs --length=2000, kind: check, on: member}

  check-certificates:
    - do: On {member}, {as-root}, see when the certificates expire.
      run: for file in {pki-dir}/etcd/*.crt {pki-dir}/apiserver-etcd-client.crt; do echo "$file"; openssl x509 -in "$file" -noout -dates; done
      kind: check
      on: member

  edit-config:
    - do: Pass the setting to "minikube start" as --extra-config=etcd.FLAG=VALUE. That writes the manifest anew.
      action: edit-config

  renew-certificates:
    - do: Stop and start minikube, which renews certificates that have expired.
      run: minikube stop && minikube start
      action: renew-certificates

  raise-quota:
    - procedure: raise-quota-centrally

  upgrade:
    - procedure: upgrade-distribution
