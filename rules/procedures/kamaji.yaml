# The kamaji-etcd chart: a plain StatefulSet. No operator changes its membership, and its pods have no shell.
platform: kamaji
title: Kamaji
traits: [no-ssh, pod-volumes, fixed-addresses, own-restore]
detect:
  signs: [initial-cluster-token=kamaji, .kamaji-etcd., .kamaji-system.svc, kamaji-etcd-]

values:
  node: "{host}"
  pod: ["{pod}", "{name}"]

snippets:
  claim: data-{pod}
  client-pod: "{statefulset}-client"
  # That pod presets root's certificate and all endpoints, and etcdctl refuses a flag that shadows a variable.
  etcdctl-program: "{kubectl-here} exec {client-pod} -- env -u ETCDCTL_ENDPOINTS etcdctl"
  save-snapshot: snapshot save /tmp/backup.db && {kubectl-here} cp {client-pod}:/tmp/backup.db {backup-file}
  script-flags: -e {statefulset} -s {statefulset} -n {namespace}
  config-place: the chart's values
  # etcd cannot be stopped here and locks its db file, so only a copy can be inspected.
  data-path: "{data-copy}"
  save-own-snapshot: snapshot save /tmp/backup.db && {kubectl-here} cp {client-pod}:/tmp/backup.db {own-backup-file}

notes:
  data-copy: <data-copy> is the data directory in the snapshot of that volume. Mount the snapshot, and run this there.
  client-pod: First create this pod with scripts/etcd-client.sh from the repository clastix/kamaji-etcd.
  script-flags: The script is in the repository clastix/kamaji-etcd.
  etcdutl: Download {etcdutl} with the etcd release of your version.
  namespace: &pods '"kubectl get statefulsets,pods -A | grep etcd" shows the namespace, the StatefulSet and its pods.'
  pod: *pods
  statefulset: *pods
  snapshot-name: <snapshot-name> is the name of the file in that bucket.
  tenant: &tenants '"kubectl get tenantcontrolplanes -A" shows each tenant, its namespace and its datastore.'
  tenant-namespace: *tenants

procedures:
  read-log:
    - do: Read the log of {member}. Add --previous for the run that failed.
      run: "{kubectl-here} logs {pod} -c etcd --tail=2000"
      kind: check
      on: member

  check-certificates:
    - do: Read the dates, issuer and names of the certificates. With cert-manager, read the Certificate resources instead.
      run: >-
        for file in server peer; do {kubectl-here} get secret {statefulset}-certs -o jsonpath="{.data.$file\.pem}"
        | base64 -d | openssl x509 -noout -dates -issuer -ext subjectAltName; done
      kind: check

  backup:
    - do: Take a backup, and copy it out of the pod. If that fails, stop here.
      run: "{etcdctl} {save-snapshot}"
      kind: backup
      action: backup

  copy-data:
    - do: In your storage system, take a snapshot of the volume of {member}. If that fails, stop here.
      kind: backup
      action: copy-data
      on: member

  edit-config:
    - do: >-
        Make the change in the chart's values, and run "helm upgrade". Put etcd's flags under extraArgs. That also restarts
        the healthy pods, so the cluster can lose its quorum while one pod is down.
      effect: restart
      action: edit-config

  stop-member:
    - do: Kubernetes cannot stop one pod of a StatefulSet. Leave the pod of {member} as it is.
      action: stop-etcd
      on: member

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
        Renew the certificates. The script restarts etcd, and the tenants cannot be reached for about a minute. With
        cert-manager, renew the Certificate resources instead.
      run: ./scripts/certs-renew.sh {script-flags}
      effect: restart
      action: renew-certificates

  # The chart starts every pod with the state "new". Of two equal flags, etcd takes the last.
  join-afresh:
    - procedure: keep-volume
    - do: >-
        Tell new pods to join the existing cluster. This command does not restart the healthy pods. After the repair, change
        the update strategy back to RollingUpdate.
      run: >-
        {kubectl-here} patch statefulset {statefulset} --type=json
        -p '[{"op": "replace", "path": "/spec/updateStrategy", "value": {"type": "OnDelete"} },
        {"op": "add", "path": "/spec/template/spec/containers/0/command/-", "value": "--initial-cluster-state=existing"}]'
      action: configure-join
    - do: >-
        Give {member} an empty volume. Its new pod fails until the next step is done. If the new pod stays Pending, delete
        the pod again.
      run: "{save-pod-log}; {kubectl-here} delete pvc {claim} --wait=false && {kubectl-here} delete pod {pod}"
      erases: the volume claim of {member}. The volume and its data are kept, with the status Released
      effect: replace
      action: erase-data
      on: member
    - procedure: add-member

  configure-join: []

  restore-cluster:
    - do: Save a snapshot from {member}. Without a quorum, this works only if that etcd has not restarted.
      run: "{etcdctl-program} --endpoints={client-url} {save-snapshot}"
      kind: backup
      action: backup
      on: all
    - {procedure: copy-data, on: all}
    - do: >-
        Check each new snapshot, the file member/snap/db on each volume that gave none, and your latest older snapshot.
        Choose the file that can be read and has the highest revision{on-one-side}.
      run: "{etcdutl} snapshot status {snapshot} -w table"
      kind: check
      action: check-database
    - do: Turn that file into a snapshot by adding its checksum. The restore refuses a file without one.
      run: "{seal-database}"
      kind: backup
      branch: that is a copied db file
    - do: >-
        Stop the tenants' control planes. Upload the snapshot to the bucket that is named in the Secret
        backup-storage-secret. Then restore it. The script expects three members.
      run: ./scripts/restore.sh {script-flags} -f {snapshot-name}
      erases: the data on all three volumes, and every write that the snapshot lacks{and-other-side}
      effect: restore
      action: restore
    - procedure: restart-clients

  restart-clients:
    - do: Start or restart the control plane of each tenant that uses this etcd, to clear its cache.
      run: kubectl -n {tenant-namespace} rollout restart deployment {tenant}
      action: restart-clients

  raise-quota:
    - procedure: raise-quota-centrally
