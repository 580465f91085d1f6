# kubeadm, inside a node that "minikube ssh" reaches.
platform: minikube
title: minikube
parent: kubeadm
traits: [no-ssh, fixed-addresses]
detect:
  signs: [/var/lib/minikube/, etcd-minikube, .minikube, k8s.io/minikube]

snippets:
  pki-dir: /var/lib/minikube/certs
  default-data-dir: /var/lib/minikube/etcd
  as-root: as root in "minikube ssh"

notes:
  manifest-out: &inside Run commands that begin with kubectl or minikube on your own machine. Run all others {as-root}.
  manifest-in: *inside
  data-path: *inside

procedures:
  mind-platform: []

  read-log:
    - {do: Read the logs of the node., run: minikube logs --length=2000, kind: check, on: member}

  check-certificates:
    - do: On {member}, {as-root}, see when the certificates expire.
      run: for file in {pki-dir}/etcd/*.crt {pki-dir}/apiserver-etcd-client.crt; do echo "$file"; openssl x509 -in "$file" -noout -dates; done
      kind: check
      on: member

  edit-config:
    - do: Run "minikube start" with the setting, as --extra-config=etcd.FLAG=VALUE. minikube then writes a new manifest.
      action: edit-config

  renew-certificates:
    - do: Stop minikube, and start it again. It renews expired certificates when it starts.
      run: minikube stop && minikube start
      action: renew-certificates

  raise-quota:
    - do: Raise the quota. minikube writes a new manifest, which restarts etcd.
      run: minikube start --extra-config=etcd.quota-backend-bytes={larger-quota}
      action: raise-quota

  upgrade:
    - procedure: upgrade-distribution
