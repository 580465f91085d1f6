platform: bitnami
title: Bitnami
detect:
  signs: [/bitnami/etcd, Bitnami etcd container, "INFO  ==> ", "WARN  ==> ", "ERROR ==> ", ==> Detected data from previous]
  # These procedures are the Helm chart's. Outside Kubernetes the image is a Docker container like any other.
  needs:
    [{prefix: pod}, .svc, -headless, Headless service, probe failed, kubelet,
     Unable to list members, Member ID wasn't properly stored, Restoring etcd cluster from snapshot]
  unless: [apps.kubeblocks.io, PEER_FQDNS]

values:
  node: "{host}"
  pod: ["{pod}", "{name}"]

snippets:
  claim: data-{pod}
  etcdctl-program: "{kubectl-here} exec {healthy-pod} -c etcd -- etcdctl {tls-flags}"
  config-place: the chart's values
  certificate-files: ["{cert-file}", /opt/bitnami/etcd/certs/client/cert.pem]

notes:
  etcdctl-program: With authentication on, add --user root:PASSWORD.
  namespace: &pods '"kubectl get pods -A -l app.kubernetes.io/name=etcd" shows the namespace and the pods.'
  pod: *pods
  healthy-pod: *pods
  statefulset: <statefulset> is the pod's name without its number.

procedures:
  read-log:
    - do: Read the log of {member}. Add --previous for the run that failed.
      run: "{kubectl-here} logs {pod} -c etcd --tail=2000"
      kind: check
      on: member

  check-certificates:
    - do: Read the dates, issuer and names of the certificate of {member}.
      run: >-
        {kubectl-here} exec {pod} -c etcd -- cat {certificate-files}
        | openssl x509 -noout -dates -issuer -ext subjectAltName
      kind: check
      on: member

  backup:
    - do: Take a backup and copy it out of the pod. If that fails, stop here.
      run: >-
        {etcdctl} snapshot save /tmp/backup.db
        && {kubectl-here} cp -c etcd {healthy-pod}:/tmp/backup.db {backup-file}
      kind: backup
      action: backup

  edit-config:
    - do: >-
        Make the change in the chart's values and run "helm upgrade". That restarts the healthy pods too, so while one
        is down, set updateStrategy.type=OnDelete with it.
      action: edit-config

  stop-member:
    - do: A StatefulSet cannot stop one pod. Do not scale it down, which may remove members.
      action: stop-etcd
      on: member

  start-member:
    - do: Kubernetes starts {member} by itself. See what holds it back, and keep its volume.
      run: "{kubectl-here} describe pod {pod}"
      action: start-etcd
      on: member

  restart-member:
    - do: >-
        Restart {member}, and only one pod at a time. Before chart 11 this also removes the member, unless
        removeMemberOnContainerTermination is false.
      run: "{kubectl-here} delete pod {pod}"
      action: restart-etcd
      on: member

  renew-certificates:
    - do: Put new certificates from the same CA in the Secrets that auth.client and auth.peer name. Keep the old ones.
      action: renew-certificates
    - procedure: restart-member

  join-afresh:
    - procedure: keep-volume
    - procedure: expect-existing-cluster
    - do: Give {member} an empty volume. Its start script then adds it. If the new pod stays Pending, delete it again.
      run: "{kubectl-here} delete pvc {claim} --wait=false && {kubectl-here} delete pod {pod}"
      erases: the volume claim of {member}; the volume is kept as Released
      effect: replace
      action: erase-data
      on: member

  add-member:
    - procedure: expect-existing-cluster
    - procedure: restart-member

  # A rolling update would take a healthy pod down while this one is missing.
  expect-existing-cluster:
    - do: >-
        Make new pods join the existing cluster, without restarting the healthy ones. When all is well again, set
        initialClusterState=existing in the values and put the update strategy back.
      run: >-
        {kubectl-here} patch statefulset {statefulset} -p '{"spec": {"updateStrategy": {"type": "OnDelete", "rollingUpdate": null} } }'
        && {kubectl-here} set env statefulset/{statefulset} -c etcd ETCD_INITIAL_CLUSTER_STATE=existing
      branch: the chart is older than 11
      action: configure-join

  restore-cluster:
    - do: The survivor is the undamaged member with the highest RAFT INDEX. If there is none, use your latest snapshot.
      kind: check
      on: survivor
      when: not sound
    - do: Save a snapshot from {member}, which needs no quorum. If that fails, use your latest snapshot.
      run: >-
        {kubectl-here} exec {pod} -c etcd -- etcdctl {tls-flags} --endpoints={client-url} snapshot save /tmp/backup.db
        && {kubectl-here} cp -c etcd {pod}:/tmp/backup.db {backup-file}
      kind: backup
      action: backup
      on: survivor
    - do: >-
        Put the snapshot on a volume and install a second release from it, with startFromSnapshot.enabled,
        .existingClaim and .snapshotFilename and the same credentials. Move the clients over, and keep the old
        release's volumes until you have checked the data. Send the last command to a pod of the new release.
      erases: every write that the snapshot lacks
      effect: restore
      action: restore
