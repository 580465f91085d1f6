# etcd-druid owns the settings, and each pod's backup-restore sidecar owns its membership and its data directory.
platform: gardener
title: Gardener
traits: [no-ssh, pod-volumes, fixed-addresses, replaces-in-one-go, own-restore]
detect:
  signs: [/var/etcd/data/new.etcd, etcd-druid, gardener.cloud, etcd-backup-restore, etcd-wrapper, .etcd-main-peer., .etcd-events-peer.]

values:
  node: "{host}"
  pod: ["{pod}", "{name}"]

snippets:
  etcdctl-program: etcdctl --cacert={etcd-ca-file} --cert={client-cert-file} --key={client-key-file}
  unprotected: druid.gardener.cloud/disable-etcd-component-protection
  config-place: the Etcd resource, or the Shoot that it is generated from
  # etcd cannot be stopped here and locks its db file, so only a copy can be inspected.
  data-path: "{data-copy}"

notes:
  data-copy: <data-copy> is the data directory in the snapshot of that volume. Mount the snapshot, and run this there.
  kubectl-here: kubectl must point at the seed cluster.
  etcdctl-program: >-
    The image has no etcdctl. Start your own pod in that namespace, and run this there. Mount the Secrets that are named
    under clientUrlTls in the Etcd resource.
  etcd-ca-file: &secrets The certificate files come from these Secrets.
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
    - do: Find the Secrets named under clientUrlTls and peerUrlTls. Then read the dates of their certificates.
      run: "{kubectl-here} describe etcd {statefulset}"
      kind: check

  copy-data:
    - do: At your cloud provider, take a snapshot of the volume of {member}. If that fails, stop here.
      kind: backup
      action: copy-data
      on: member

  stop-member:
    - {do: "Kubernetes cannot stop one pod of a StatefulSet. Leave the pod of {member} as it is.", action: stop-etcd, on: member}

  start-member:
    - do: Kubernetes starts {member} by itself. Under Events, see why it does not run. Do not delete its volume.
      run: "{kubectl-here} describe pod {pod}"
      effect: start
      action: start-etcd
      on: member

  restart-member:
    - do: Restart {member}. Wait until it is ready before you restart another pod.
      run: "{save-pod-log}; {kubectl-here} delete pod {pod}"
      effect: restart
      action: restart-etcd
      on: member

  renew-certificates:
    - do: >-
        Reconcile the Shoot. Gardener then renews the certificates. If the CA has expired, rotate the Shoot's
        credentials.
      action: renew-certificates

  swap-member: &hand-over
    - procedure: mind-other-faults
    - do: >-
        Read the log of the sidecar of {member}. It replaces a damaged member by itself. If it is doing that now, wait,
        and then skip to the last step.
      run: "{kubectl-here} logs {pod} -c backup-restore --tail=200"
      kind: check
      on: member
    - procedure: backup
    - procedure: keep-volume
    - procedure: add-member

  readmit-member: *hand-over

  add-member:
    - do: Turn off etcd-druid's protection, which refuses to let you delete a volume claim.
      run: "{kubectl-here} annotate --overwrite etcd {statefulset} {unprotected}="
    - do: >-
        Give {member} an empty volume. Its sidecar then removes the member and adds it again. Do not remove or add it
        yourself. If the new pod stays Pending, delete the pod again.
      run: "{save-pod-log}; {kubectl-here} delete pvc {claim} --wait=false && {kubectl-here} delete pod {pod}"
      erases: the volume claim of {member}. The volume and its data are kept, with the status Released
      effect: replace
      action: erase-data
      on: member
    - do: Turn the protection on again.
      run: "{kubectl-here} annotate etcd {statefulset} {unprotected}-"

  remove-stale-entry: &managed
    - do: >-
        Do not add or remove members yourself: etcd-druid and the sidecars do that. The status of the Etcd resource
        shows what they are waiting for.
      run: "{kubectl-here} describe etcd {statefulset}"
      kind: check

  promote-learner: *managed

  announce-survivor:
    - procedure: announce-backup

  restore-cluster:
    - do: >-
        Check that the Etcd resource has a backup store, and see when the last backup was written. Without a backup, the
        restored cluster is empty.
      run: "{kubectl-here} describe etcd {statefulset}"
      kind: check
    - procedure: keep-volume
      on: all
    - do: >-
        Follow the guide of your etcd-druid release. It scales down to one member and restores it from the backup store:
        https://github.com/gardener/etcd-druid/blob/master/docs/usage/recovering-etcd-clusters.md
      erases: the volume claims of all members, and every write since the last backup{and-other-side}
      effect: restore
      action: restore
    - procedure: restart-clients

  restart-clients:
    - do: Restart the API server, the controller manager and the scheduler of the Shoot, to clear their caches.
      run: "{kubectl-here} rollout restart deployment kube-apiserver kube-controller-manager kube-scheduler"
      action: restart-clients

  raise-quota:
    - procedure: raise-quota-centrally

  upgrade:
    - procedure: upgrade-distribution
