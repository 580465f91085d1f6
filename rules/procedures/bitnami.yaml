platform: bitnami
title: Bitnami
traits: [no-ssh, pod-volumes, fixed-addresses, own-restore]
detect:
  signs: [/bitnami/etcd, Bitnami etcd container, "INFO  ==> ", "WARN  ==> ", "ERROR ==> ", ==> Detected data from previous, ==> Bash debug is]
  # These procedures are the Helm chart's. Outside Kubernetes the image is a Docker container like any other.
  needs:
    [{prefix: pod}, .svc, StatefulSet/, -headless, Headless service, probe failed, kubelet,
     Unable to list members, Member ID wasn't properly stored, Restoring etcd cluster from snapshot,
     ==> Bash debug is, Disaster recovery is, Cluster not responding!]
  unless: [apps.kubeblocks.io, PEER_FQDNS]

values:
  node: "{host}"
  pod: ["{pod}", "{name}"]

snippets:
  claim: data-{pod}
  etcdctl-program: "{kubectl-here} exec {healthy-pod} -c etcd -- etcdctl {tls-flags}"
  config-place: the chart's values
  certificate-files: ["{cert-file}", /opt/bitnami/etcd/certs/client/cert.pem]
  # etcd cannot be stopped here and locks its db file, so only a copy can be inspected.
  data-path: "{data-copy}"
  save-own-snapshot: snapshot save /tmp/backup.db && {kubectl-here} cp -c etcd {healthy-pod}:/tmp/backup.db {own-backup-file}

notes:
  data-copy: <data-copy> is the folder that you copied the data to. Run this on your own machine.
  etcdctl-program: If authentication is on, add --user root:PASSWORD.
  namespace: &pods '"kubectl get pods -A -l app.kubernetes.io/name=etcd" shows the namespace and the pods.'
  pod: *pods
  healthy-pod: *pods
  statefulset: <statefulset> is the pod's name without its number.

procedures:
  # The image's start script deletes data by itself, so nothing can wait until a later step.
  mind-platform:
    - do: >-
        First copy the data of {member}. If its pod does not run, take a snapshot of its volume instead. The pod can
        delete its own data at its next start. Chart 11 and later do that if the member was removed or belongs to
        another cluster. The 3.7 image does it after any fatal error.
      run: &copy "{kubectl-here} cp -c etcd {pod}:/bitnami/etcd/data {pod}-copy-{timestamp}"
      kind: backup
      action: copy-data
      when: blamed and (replaces or not serving)
    - do: >-
        See whether disaster recovery is on. If it is on, starting a pod is dangerous while too few others are healthy.
        The pod then deletes its data and restores the last scheduled snapshot, and the other pods do the same. The 3.7
        image deletes the data and then fails to restore it.
      run: >-
        {kubectl-here} get statefulset {statefulset} -o jsonpath='{..env[?(@.name=="ETCD_DISASTER_RECOVERY")].value}'
      kind: check
    - do: Before any pod starts, copy the data of {member}. If a pod does not run, take a snapshot of its volume instead.
      run: *copy
      kind: backup
      action: copy-data
      branch: that prints yes
      on: all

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
    - do: Take a backup, and copy it out of the pod. If that fails, stop here.
      run: >-
        {etcdctl} snapshot save /tmp/backup.db
        && {kubectl-here} cp -c etcd {healthy-pod}:/tmp/backup.db {backup-file}
      kind: backup
      action: backup

  copy-data:
    - do: Copy the data of {member}. If its pod does not run, take a snapshot of its volume instead.
      run: *copy
      kind: backup
      action: copy-data
      on: member

  edit-config:
    - do: >-
        Make the change in the chart's values, and run "helm upgrade". That also restarts the healthy pods. So if a pod
        is down, add --set updateStrategy.type=OnDelete. If there is no quorum, also add --set
        preUpgradeJob.enabled=false, or chart 11 and later refuse the upgrade.
      effect: restart
      action: edit-config

  stop-member:
    - do: >-
        Kubernetes cannot stop one pod of a StatefulSet. Leave the pod of {member} as it is. Do not scale the
        StatefulSet down, because that can remove members.
      action: stop-etcd
      on: member

  start-member:
    - do: Kubernetes starts {member} by itself. Under Events, see why it does not run. Do not delete its volume.
      run: "{kubectl-here} describe pod {pod}"
      effect: start
      action: start-etcd
      on: member

  restart-member:
    - do: >-
        Restart {member}. Wait until it is ready before you restart another pod. With a chart older than 11, a restart
        also removes the member, unless removeMemberOnContainerTermination is false.
      run: "{save-pod-log}; {kubectl-here} delete pod {pod}"
      effect: restart
      action: restart-etcd
      on: member

  renew-certificates:
    - do: >-
        Keep a copy of the Secrets named in auth.client and auth.peer. Then put new certificates from the same CA into
        them.
      action: renew-certificates
    - procedure: restart-member

  join-afresh:
    - procedure: keep-volume
    - procedure: expect-existing-cluster
    - do: >-
        Give {member} an empty volume. Its start script then adds it to the cluster. If the new pod stays Pending,
        delete the pod again.
      run: "{save-pod-log}; {kubectl-here} delete pvc {claim} --wait=false && {kubectl-here} delete pod {pod}"
      erases: the volume claim of {member}. The volume and its data are kept, with the status Released
      effect: replace
      action: erase-data
      on: member

  add-member:
    - procedure: expect-existing-cluster
    - procedure: restart-member

  # A rolling update would take a healthy pod down while this one is missing.
  expect-existing-cluster:
    - do: >-
        Tell new pods to join the existing cluster. This command does not restart the healthy pods. After the repair,
        set initialClusterState=existing in the values, and change the update strategy back.
      run: >-
        {kubectl-here} patch statefulset {statefulset} -p '{"spec": {"updateStrategy": {"type": "OnDelete", "rollingUpdate": null} } }'
        && {kubectl-here} set env statefulset/{statefulset} -c etcd ETCD_INITIAL_CLUSTER_STATE=existing
      branch: the chart is older than 11
      action: configure-join

  restore-cluster:
    - do: >-
        Save a snapshot from {member}. Without a quorum, this works only if authentication is off and that etcd has not
        restarted.
      run: >-
        {kubectl-here} exec {pod} -c etcd -- etcdctl {tls-flags} --endpoints={client-url} snapshot save /tmp/backup.db
        && {kubectl-here} cp -c etcd {pod}:/tmp/backup.db {pod}-{backup-file}
      kind: backup
      action: backup
      on: all
    - do: If that failed for a pod, copy its db file instead. If the pod does not run, mount its volume in another pod.
      run: "{kubectl-here} cp -c etcd {pod}:/bitnami/etcd/data/member/snap/db {pod}.db"
      kind: backup
      action: copy-data
      on: all
    - do: >-
        Check each of these files, and your latest snapshot. Choose the file that can be read and has the highest
        revision{on-one-side}.
      run: "{etcdutl} snapshot status {snapshot} -w table"
      kind: check
      action: check-database
    - do: Turn that file into a snapshot by adding its checksum. The chart refuses a file without one.
      run: "{seal-database}"
      kind: backup
      branch: that is a copied db file
    - do: >-
        Put the snapshot on a volume. Install a second release with the same credentials, and set enabled, existingClaim
        and snapshotFilename under startFromSnapshot. Point the clients to the new release. Keep the old volumes until
        you have checked the data. Run the remaining commands in a pod of the new release.
      erases: every write that the snapshot lacks{and-other-side}
      effect: restore
      action: restore
    - procedure: restart-clients

  raise-quota:
    - procedure: raise-quota-centrally
