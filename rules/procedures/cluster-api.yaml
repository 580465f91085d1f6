# The controller owns the membership, so members are replaced by deleting their Machines.
platform: cluster-api
title: Cluster API
parent: kubeadm
detect:
  signs: ['"kubeadmcontrolplane"', KubeadmControlPlane]
  hints: [controlplane.cluster.x-k8s.io, /run/cluster-api/]

notes:
  machine: &machines '"kubectl get machines -A" shows the Machine, its namespace and its cluster.'
  machine-namespace: *machines
  cluster: *machines

procedures:
  edit-config:
    - do: >-
        Make the change in the KubeadmControlPlane, under kubeadmConfigSpec.clusterConfiguration.etcd. That replaces
        the Machines, which needs a healthy etcd; until then, edit /etc/kubernetes/manifests/etcd.yaml on the node.
      action: edit-config

  swap-member: &delete-machine
    - procedure: mind-other-faults
    - procedure: backup
    - do: If {member} can be reached, copy {data-path} and /var/log/pods off it. It may hold data that the others never had.
      kind: backup
      on: member
    - do: >-
        Only with the backup in a safe place: on the management cluster, delete the Machine of {member}.
        The controller removes the member and creates a new one.
      run: kubectl -n {machine-namespace} delete machine {machine}
      erases: the whole machine of {member}, with its disks
      effect: replace
      action: erase-data
      on: member

  readmit-member: *delete-machine

  pause-machines:
    - do: On the management cluster, pause the cluster, so that no Machine is deleted while it holds the last copy.
      run: >-
        kubectl -n {machine-namespace} patch cluster {cluster} --type=merge -p '{"spec": {"paused": true} }'

  regrow-cluster:
    - do: Leave the other control-plane Machines stopped. Delete them after the last step, and they are replaced.
      action: regrow

  resume-machines:
    - do: When the API server answers, end the pause.
      run: >-
        kubectl -n {machine-namespace} patch cluster {cluster} --type=merge -p '{"spec": {"paused": false} }'

  raise-quota:
    - procedure: raise-quota-centrally
