# The controller owns the membership, so members are replaced by deleting their Machines.
platform: cluster-api
title: Cluster API
parent: kubeadm
traits: [fixed-addresses, replaces-in-one-go, own-restore]
detect:
  signs: ['"kubeadmcontrolplane"', KubeadmControlPlane]
  hints: [controlplane.cluster.x-k8s.io, /run/cluster-api/]

notes:
  machine: &machines '"kubectl get machines -A" shows the Machine, its namespace and its cluster.'
  machine-namespace: *machines
  cluster: *machines

procedures:
  mind-platform: []

  edit-config:
    - do: >-
        Make the change in the KubeadmControlPlane, under kubeadmConfigSpec.clusterConfiguration.etcd. The controller
        then replaces the Machines, but only while etcd is healthy. If it is not, first edit
        /etc/kubernetes/manifests/etcd.yaml on the node.
      action: edit-config

  swap-member: &delete-machine
    - procedure: mind-other-faults
    - procedure: backup
    - do: >-
        If you can log in to {member}, copy {data-path} and /var/log/pods to another machine. {member} may have data
        that the other members do not have.
      kind: backup
      on: member
    - do: >-
        First copy the backup to another machine. Then, on the management cluster, delete the Machine of {member}. The
        controller removes the member and creates a new Machine.
      run: kubectl -n {machine-namespace} delete machine {machine}
      erases: the whole machine of {member}, with its disks
      effect: replace
      action: erase-data
      on: member

  readmit-member: *delete-machine

  restore-cluster:
    - procedure: pause-machines
    - procedure: rebuild-cluster
    - procedure: resume-machines

  disarm-after-restore: []  # rebuild-cluster has done that

  pause-machines:
    - do: >-
        On the management cluster, pause the cluster. Otherwise the controller may delete the Machine that has the last
        copy of the data.
      run: >-
        kubectl -n {machine-namespace} patch cluster {cluster} --type=merge -p '{"spec": {"paused": true} }'

  regrow-cluster:
    - do: >-
        Leave the other control-plane Machines stopped. After the last step, delete them. The controller then creates
        new ones.
      action: regrow

  resume-machines:
    - do: Wait until the API server answers. Then, on the management cluster, end the pause.
      run: >-
        kubectl -n {machine-namespace} patch cluster {cluster} --type=merge -p '{"spec": {"paused": false} }'

  raise-quota:
    - procedure: raise-quota-centrally
