# etcd-druid owns the settings, and each pod's backup-restore sidecar owns its membership and its data directory.
platform: gardener
title: Gardener
detect:
  signs: [/var/etcd/data/new.etcd, etcd-druid, gardener.cloud, etcd-backup-restore, etcd-wrapper, .etcd-main-peer., .etcd-events-peer.]

values:
  node: "{host}"
  pod: ["{pod}", "{name}"]

snippets:
  etcdctl-program: etcdctl --cacert={etcd-ca-file} --cert={client-cert-file} --key={client-key-file}
  config-place: the Etcd resource, or the Shoot that it is generated from

notes:
  kubectl-here: kubectl must point at the seed cluster.
  etcdctl-program: >-
    The image has no etcdctl. Run this in a pod of your own in that namespace, with the Secrets that the Etcd resource names
    under clientUrlTls.
  etcd-ca-file: &secrets The files in angle brackets are those of these Secrets.
  client-cert-file: *secrets
  client-key-file: *secrets
  namespace: &pods '"kubectl get etcd -A" shows the namespace and the Etcd resources. Their pods are named after them.'
  pod: *pods
  statefulset: *pods
  claim: <claim> is the ClaimName in "kubectl describe pod".

procedures:
  read-log:
    - do: Read the logs of {member} and its sidecar. Add --previous for the run that failed.
      run: "{kubectl-here} logs {pod} --all-containers --prefix --tail=2000"
      kind: check
      on: member

  check-certificates:
    - do: See which Secrets hold the certificates, under clientUrlTls and peerUrlTls, and read their dates.
      run: "{kubectl-here} describe etcd {statefulset}"
      kind: check

  stop-member:
    - {do: "A StatefulSet cannot stop one pod. Go on with {member} as it is.", action: stop-etcd, on: member}

  start-member:
    - do: Kubernetes starts {member} by itself. See what holds it back, and keep its volume.
      run: "{kubectl-here} describe pod {pod}"
      effect: start
      action: start-etcd
      on: member

  restart-member:
    - do: Restart {member}, and only one pod at a time.
      run: "{save-pod-log}; {kubectl-here} delete pod {pod}"
      effect: restart
      action: restart-etcd
      on: member

  renew-certificates:
    - do: Have Gardener reconcile the Shoot, which renews the certificates. An expired CA needs a credentials rotation.
      action: renew-certificates

  swap-member: &hand-over
    - procedure: mind-other-faults
    - do: The sidecar replaces a member whose data it finds damaged. If it is doing so, wait, and skip to the last step.
      run: "{kubectl-here} logs {pod} -c backup-restore --tail=200"
      kind: check
      on: member
    - procedure: backup
    - procedure: keep-volume
    - procedure: add-member

  readmit-member: *hand-over

  add-member:
    - do: >-
        Give {member} an empty volume. Its sidecar then takes it out of the cluster and adds it again, so change no membership
        by hand. If the new pod stays Pending, delete it again.
      run: "{save-pod-log}; {kubectl-here} delete pvc {claim} --wait=false && {kubectl-here} delete pod {pod}"
      erases: the volume claim of {member}; the volume is kept as Released
      effect: replace
      action: erase-data
      on: member

  remove-stale-entry: &managed
    - do: Leave the membership to etcd-druid and the sidecars. The status of the Etcd resource says what they wait for.
      run: "{kubectl-here} describe etcd {statefulset}"
      kind: check

  promote-learner: *managed

  restore-cluster:
    - do: Check that the Etcd resource has a backup store, and when it was last written. Without one, the cluster comes back empty.
      run: "{kubectl-here} describe etcd {statefulset}"
      kind: check
    - procedure: keep-volume
      on: all
    - do: >-
        Follow etcd-druid's guide for your release, which scales to one member and restores it from the backup store:
        https://github.com/gardener/etcd-druid/blob/master/docs/usage/recovering-etcd-clusters.md
      erases: the volume claims of all members, and every write since the last backup
      effect: restore
      action: restore
    - procedure: restart-clients

  raise-quota:
    - procedure: raise-quota-centrally

  upgrade:
    - procedure: upgrade-distribution
